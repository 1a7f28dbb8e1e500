import base64
import json
import random
import zlib
from dataclasses import fields, replace
from pathlib import Path

import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tsetlin_widgets import links
from tsetlin_widgets.presets import PRESETS
from tsetlin_widgets.setups import TABS

# Printed links. These must open unchanged for ever: add to the file, never edit it.
VERSION_1 = json.loads((Path(__file__).parents[1] / "data" / "links-1.json").read_text("utf-8"))


def packed(payload):
    return "1-" + base64.urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")


@pytest.mark.parametrize("example", VERSION_1, ids=lambda example: example["tab"])
def test_a_version_1_link_shows_the_same_digits(example):
    page = StandIn(tw.from_link(example["link"])).paint()
    assert page.explorer.setup.title == example["tab"]
    assert " ".join(repr(page.explorer.system).split()) == example["system"]
    assert page.cards() == example["cards"]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_a_link_is_short_and_restores_everything(preset):
    view = links.View(replace(preset.setup, seed=987, runs=2), 123, False)
    value = links.encode(view)
    assert links.decode(value) == view
    assert len(value) < 200


@pytest.mark.parametrize("tab", TABS)
def test_no_setting_is_left_out_of_the_format(tab):
    (names,) = [names for kind, names in links._LAYOUTS.values() if kind is tab]
    assert set(names) == {field.name for field in fields(tab)} - {"own"}


def test_a_link_gives_the_same_curves():
    page = paused(tw.explore("A safe row"), plays=777).set("Seed", 5).set("Rows", 3)
    opened = StandIn(tw.from_link(page.explorer.link())).paint()
    assert opened.cards() == page.cards()
    assert sorted(opened.pictures().split("<")) == sorted(page.pictures().split("<"))


def test_it_is_found_in_an_address_a_binder_link_or_a_line_of_a_paper():
    view = links.View(PRESETS[0].setup, 5, True)
    value = links.encode(view)
    for text in (
        f"http://localhost:8866/?token=abc&s={value}#top",
        links.binder_link("https://mybinder.org/v2/gh/o/r/c", value) + "&token=abc",
        f" {value[:30]}\n{value[30:]}.",
    ):
        assert links.decode(text) == view


def test_the_address_never_carries_a_token_or_a_users_server():
    page = "https://hub.test/user/ann/voila/render/dashboard.ipynb?token=secret&s=old#x"
    hub = {"JUPYTERHUB_SERVICE_PREFIX": "/user/ann/", "JUPYTERHUB_BASE_URL": "/"}
    binder = {
        **hub,
        "BINDER_LAUNCH_HOST": "https://b.test/",
        "BINDER_PERSISTENT_REQUEST": "v2/gh/o/r/abc",
    }
    assert links.share_link("1-x", page, {}) == page.split("?")[0] + "?s=1-x"
    assert links.share_link("1-x", page, hub) == (
        "https://hub.test/hub/user-redirect/voila/render/dashboard.ipynb?s=1-x"
    )
    assert links.share_link("1-x", page, binder) == (
        "https://b.test/v2/gh/o/r/abc?urlpath=voila%2Frender%2Fnotebooks%2Fdashboard.ipynb%3Fs%3D1-x"
    )


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (VERSION_1[0]["link"][:-5], "damaged"),
        ("", "damaged"),
        ("2-abc", "format 2, from a newer"),
        ("1-" + "A" * 7_000, "too long"),
        (packed(b"[" + b" " * 2_000_000 + b"]"), "damaged"),
        (packed(b"[" * 100_000), "damaged"),
        (
            packed(b'["one",0,true,"L",5,0.1,12,1000,1,1,false,null,[1.3],null,false]'),
            r"win\[0\] is 1.3",
        ),
    ],
    ids=range(7),
)
def test_a_bad_link_gives_a_message_and_the_default_view(link, message):
    with pytest.raises(ValueError, match=message):
        tw.from_link(link)
    dashboard = tw.dashboard()
    page = paused(dashboard.explorer, link=link)
    assert page.text("error").endswith("This is the default view.")
    assert page.cards()[0] == "0.5924"


def test_an_automaton_from_code_is_not_silently_dropped():
    own = tw.automaton(action_of=[0, 1], on_win=[0, 1], on_loss=[1, 0])
    assert "Use the Code button" in paused(tw.explore(own)).click("Link").paint().text("error")


def test_a_changed_character_never_gives_other_settings():
    chance, value = random.Random(1), VERSION_1[1]["link"]
    view, refused = links.decode(value), 0
    for _ in range(3_000):
        at = chance.randrange(len(value))
        try:
            damaged = links.decode(
                value[:at] + chance.choice(["", "A", "-", "é", "%", "zz"]) + value[at + 1 :]
            )
        except ValueError:
            refused += 1
        else:
            assert damaged == view
    assert refused > 2_800


ODD = [
    None,
    True,
    -1,
    0,
    1,
    0.5,
    2.5,
    10**9,
    10**400,
    float("nan"),
    float("inf"),
    "",
    "L",
    "own",
    "win",
]
ODD += [
    "\ud800",
    [],
    {},
    {"a": 1},
    [[]],
    [0, 1],
    [1],
    ["a", "b"],
    [["a"], None],
    [[[0.5]]],
    [[[[[[1]]]]]],
]


def test_any_content_gives_a_working_explorer_or_a_clear_error():
    chance, opened = random.Random(2), 0
    for number in range(4_000):
        value = chance.choice(VERSION_1)["link"]
        values = json.loads(zlib.decompress(base64.urlsafe_b64decode(value[2:] + "==")))
        for _ in range(chance.choice([1, 1, 2])):
            values[chance.randrange(len(values))] = chance.choice(ODD)
        try:
            view = links.decode(packed(json.dumps(values).encode()))
        except ValueError as error:
            assert str(error).startswith("This link")
            continue
        if number % 12 == 0:
            opened += 1
            explorer = tw.from_link(links.encode(view))
            page = StandIn(explorer).paint(most=2)
            assert page.text("error") == "", values
            explorer.close()
    assert opened > 20
