"""The dashboard under other people's servers: plain Voilà, Binder's, and behind a token."""

import json
import os
import sys
import urllib.error
import urllib.request
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.harness import ROOT, Visitor
from tests.servers import dashboard_server, plain_voila, serving

EXAMPLE = json.loads((ROOT / "tests" / "data" / "links-1.json").read_text("utf-8"))[1]
LAUNCH = {
    "BINDER_LAUNCH_HOST": "https://binder.test/",
    "BINDER_PERSISTENT_REQUEST": "v2/gh/owner/name/" + "c" * 40,
}


def test_plain_voila(browser):
    with (
        plain_voila(ROOT / "notebooks" / "dashboard.ipynb") as server,
        Visitor(browser, server.url) as visitor,
    ):
        visitor.slider("Memory depth n").press("Home")
        visitor.until(lambda: visitor.cards()[0] == "0.4667")
        # Stock Voilà asks the internet for an icon font that the dashboard does not use.
        assert [error for error in visitor.errors if "fontawesome" not in error] == []


def test_a_share_link_as_binder_opens_it(browser):
    """BINDER_PYTHON is an environment made from binder/requirements.txt; `.ci/run` sets it."""
    options = ["--ip=127.0.0.1", "--ServerApp.base_url=/user/x/", "--IdentityProvider.token=secret"]
    python = os.environ.get("BINDER_PYTHON", sys.executable)
    root = f"--ServerApp.root_dir={ROOT}"
    with serving("jupyter_server", *options, root, python=python, env=LAUNCH) as server:
        path = f"voila/render/notebooks/dashboard.ipynb?s={EXAMPLE['link']}"
        with Visitor(browser, f"{server.url}user/x/{path}&token=secret") as visitor:
            visitor.until(lambda: visitor.cards() == EXAMPLE["cards"])
            visitor.button("Link").click()
            link = visitor.until(visitor.explorer.get_by_label("Link to this view").input_value)
    assert link.startswith("https://binder.test/v2/gh/owner/name/" + "c" * 40 + "?")
    assert "secret" not in link
    assert parse_qs(urlsplit(link).query).keys() == {"urlpath"}
    assert parse_qs(urlsplit(link).query)["urlpath"][0].startswith(path.split("=")[0] + "=2-")


def test_a_token_is_required_and_never_passed_on(browser):
    with dashboard_server("--token=secret", "--preheat=1") as server:
        with Visitor(browser) as stranger:
            stranger.page.goto(server.url)
            assert "/login" in stranger.page.url
            stranger.page.goto(f"{server.url}?token=secre&s={EXAMPLE['link']}")
            assert stranger.page.get_by_role("heading").inner_text() == "That token is not right"
            stranger.page.get_by_label("Token").fill("secret")
            stranger.page.keyboard.press("Enter")
            stranger.ready()
            stranger.until(lambda: stranger.cards() == EXAMPLE["cards"])
        with Visitor(browser, f"{server.url}?token=secret") as student:
            student.button("Link").click()
            link = student.until(student.explorer.get_by_label("Link to this view").input_value)
            assert link.startswith(f"{server.url}?s=2-")
            assert "secret" not in link
        assert f"Hand out this link: {server.url}?token=secret" in server.log.read_text()
        with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
            urllib.request.urlopen(f"{server.url}voila/files/dashboard.ipynb?token=secret")


def test_the_address_can_ask_for_the_dark_theme(browser, server):
    with Visitor(browser, f"{server.url}?theme=dark") as visitor:
        background = "getComputedStyle(document.body).backgroundColor"
        assert visitor.page.evaluate(background) == "rgb(17, 17, 17)"
        assert visitor.errors == []
