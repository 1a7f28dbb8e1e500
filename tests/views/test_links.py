import base64
import json
import random
import zlib
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tests.systems import FITTING, flip
from tsetlin_widgets import links
from tsetlin_widgets.presets import EXAMPLES
from tsetlin_widgets.tabs import TABS
from tsetlin_widgets.widgets.experiment import Experiment
from tsetlin_widgets.widgets.playback import Moment

# Printed links. These must open unchanged for ever: add to the files, never edit them.
DATA = Path(__file__).parents[1] / "data"
FORMAT_1, FORMAT_2 = (json.loads((DATA / f"links-{n}.json").read_text("utf-8")) for n in (1, 2))


def packed(payload, number=1):
    return f"{number}-" + base64.urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")


def unpacked(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(links.value_in(link)[2:] + "==")))


@pytest.mark.parametrize("example", FORMAT_1 + FORMAT_2, ids=lambda example: example["tab"])
def test_a_printed_link_shows_the_same_digits(example):
    page = StandIn(tw.from_link(example["link"])).paint()
    assert page.explorer.live.tab.title == example["tab"]
    assert page.explorer.system == eval(example["system"], {"tw": tw})
    # A dash may give way to a number that could not be worked out before.
    for shown, printed in zip(page.cards(), example["cards"], strict=True):
        assert printed in (shown, "—")


@pytest.mark.parametrize("preset", EXAMPLES, ids=lambda preset: preset.name)
def test_a_link_is_short_and_restores_everything(preset):
    tab = preset.tab.but(seed=987, runs=2)
    value = Experiment(tab, Moment(123, True)).link_value()
    opened = Experiment.of_link(value)
    assert (opened.tab, opened.playback.moment) == (tab, Moment(123, False))
    assert len(value) < 420


def test_a_link_gives_the_same_curves():
    page = paused(tw.explore("A safe row"), plays=777).set("Seed", 5).set("Rows", 3)
    opened = StandIn(tw.from_link(page.explorer.link())).paint()
    assert opened.cards() == page.cards()
    assert sorted(opened.pictures().split("<")) == sorted(page.pictures().split("<"))


def test_a_link_taken_while_playing_shows_the_same_digits_on_arrival():
    page = StandIn(tw.explore(speed=300)).paint(most=5)
    assert "Pause" in page
    page.click("Link")
    opened = StandIn(tw.from_link(page["Link to this view"])).paint()
    assert (opened.cards(), opened.text("card1")) == (page.cards(), page.text("card1"))


@pytest.mark.parametrize("system", [system for own in FITTING.values() for system in own])
def test_a_link_carries_any_system_that_is_plain_data(system):
    page = paused(tw.explore(system), plays=200)
    opened = StandIn(tw.dashboard(), link=page.explorer.link()).paint()
    assert opened.explorer.explorer.system == page.explorer.system
    assert opened.cards() == page.cards()


def test_a_link_keeps_the_names_of_states_and_refuses_only_a_function():
    graph = nx.relabel_nodes(flip(1).graph(), {0: "nervous <left>", 1: ("right", 2)})
    opened = tw.from_link(tw.explore(tw.automaton(graph, name="Mine")).link())
    (automaton,) = opened.system.players
    assert (list(automaton.graph()), automaton.name) == (list(graph), "Mine")
    assert "Use the Code button" in paused(tw.explore(flip)).click("Link").errors()


def test_a_setting_can_be_added_without_a_new_format(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Later(TABS["one"]):
        shading: bool = False

    old_links = [FORMAT_1[0]["link"], tw.explore().link()]
    with monkeypatch.context() as patch:
        patch.setitem(TABS, "one", Later)
        assert [Experiment.of_link(link).tab.shading for link in old_links] == [False, False]
        new_link = Experiment(Later(shading=True)).link_value()
        assert Experiment.of_link(new_link).tab.shading
    with pytest.raises(ValueError, match=r"'shading' is unknown.*newer"):
        tw.from_link(new_link)


def test_it_is_found_in_an_address_a_binder_link_or_a_line_of_a_paper():
    view = links.View("one", {"seed": 2}, 5, True)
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
        (FORMAT_1[0]["link"][:-5], "damaged"),
        ("", "damaged"),
        ("3-abc", "format 3, from a newer"),
        ("1-" + "A" * 40_000, "too long"),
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
    page = paused(dashboard, link=link)
    assert page.errors().endswith("This is the default view.")
    assert page.cards()[0] == "0.5924"


@pytest.mark.parametrize("value", [FORMAT_1[1]["link"], FORMAT_2[1]["link"]], ids=[1, 2])
def test_a_changed_character_never_gives_other_settings(value):
    chance = random.Random(1)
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


ODD = [None, True, -1, 0, 1, 0.5, 2.5, 10**9, 10**400, float("nan"), float("inf")]
ODD += ["", "L", "own", "win", "\ud800", [], {}, {"a": 1}, {"kind": "own"}, {"kind": []}]
ODD += [[[]], [0, 1], [1], ["a", "b"], [["a"], None], [[[0.5]]], [[[[[[1]]]]]], [[0, 99]]]


@pytest.mark.parametrize(("number", "printed"), [(1, FORMAT_1), (2, FORMAT_2)], ids=[1, 2])
def test_any_content_gives_a_working_explorer_or_a_clear_error(number, printed):
    chance, opened = random.Random(2), 0
    for _ in range(3_000):
        content = unpacked(chance.choice(printed)["link"])
        places = range(len(content)) if number == 1 else [*content, "by_hand"]
        for place in chance.sample(places, chance.choice([1, 1, 2])):
            content[place] = chance.choice(ODD)
        link = packed(json.dumps(content).encode(), number)
        try:
            Experiment.of_link(link)
        except ValueError as error:
            assert str(error).startswith("This link")
            continue
        opened += 1
        if opened % 8 == 0:
            page = StandIn(tw.from_link(link)).paint(most=2)
            assert page.errors() == "", content
            page.explorer.close()
    assert opened > 100
