import os

import pytest

from tests.harness import CHROMIUM, Visitor, chromium
from tests.servers import dashboard_server


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        reason = "Chromium is not on the PATH. Install it, or set CHROMIUM to its executable."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with dashboard_server("--preheat=1") as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visitor(browser, server):
    with Visitor(browser, server.url) as visitor:
        yield visitor
        assert visitor.errors == []
