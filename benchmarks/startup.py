"""Importing, the command line, and one visitor's wait for the first picture."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from statistics import median

from tests.harness import ROOT, Visitor, chromium
from tests.servers import dashboard_server, plain_voila, serving

from .measure import heading, interleaved, ms, row, times
from .pages import BASELINE, open_baseline

FIRST_W = (
    "import tsetlin_widgets as tw; s = tw.System(tw.medium(win=[.8, .6]), tw.linear(2, 5)); s."
)


def python(*arguments):
    return lambda: subprocess.run(
        [sys.executable, *arguments], check=True, capture_output=True, cwd=ROOT
    )


def first_picture(browser, url):
    with Visitor(browser) as visitor:
        began = time.perf_counter()
        visitor.page.goto(url, wait_until="commit")
        visitor.page.locator(".tw-panels svg path").first.wait_for(state="attached")
        return time.perf_counter() - began


def very_first_start(browser, server, first_picture):
    """Seconds from the command to a picture, with nothing in numba's or matplotlib's cache."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        with server(env={"NUMBA_CACHE_DIR": folder, "MPLCONFIGDIR": folder}) as started:
            return time.perf_counter() - began + first_picture(browser, started.url)


def baseline_picture(browser, url):
    visitor, seconds = open_baseline(browser, url)
    visitor.context.close()
    return seconds


def until_serving(server):
    def start():
        with server():
            durations.append(time.perf_counter() - began)

    durations = []
    for _ in range(3):
        began = time.perf_counter()
        start()
    return median(durations)


def report():
    heading("Start-up", "Task", "ms", "Peer", "Peer, ms", "Ratio")
    for name, arguments in (
        ("import", ["-c", "import tsetlin_widgets"]),
        ("import and first W", ["-c", FIRST_W + "payoff()"]),
        ("import and first simulation", ["-c", FIRST_W + "simulate(1000)"]),
        (
            "tsetlin-widgets link",
            ["-m", "tsetlin_widgets", "link", "--repo=a/b", "--ref", "0" * 40],
        ),
    ):
        own, peer = interleaved(python(*arguments), python("-c", "import quantecon"), rounds=3)
        row(name, ms(own), "import quantecon", ms(peer), times(peer / own))
    with tempfile.TemporaryDirectory() as folder:
        for name, own, peer_name, peer in (
            (
                "tsetlin-widgets, until it serves",
                dashboard_server,
                "voila",
                lambda: plain_voila(BASELINE),
            ),
            (
                "tsetlin-widgets lab, until it serves",
                lambda: serving("tsetlin_widgets", "lab", folder, "--ip=127.0.0.1"),
                "jupyter lab",
                lambda: serving("jupyterlab", "--ip=127.0.0.1"),
            ),
        ):
            seconds, other = until_serving(own), until_serving(peer)
            row(name, ms(seconds), peer_name, ms(other), times(other / seconds))

    with chromium() as browser:
        own = very_first_start(browser, dashboard_server, first_picture)
        peer = very_first_start(browser, partial(plain_voila, BASELINE), baseline_picture)
        row(
            "Very first start, to the first picture",
            ms(own),
            "interact",
            ms(peer),
            times(peer / own),
        )

    with (
        dashboard_server() as server,
        plain_voila(ROOT / "notebooks" / "dashboard.ipynb") as plain,
        plain_voila(BASELINE) as peer_server,
        chromium() as browser,
    ):
        server.wait_until_warm()
        served, cold, peer = [], [], []
        for _ in range(3):
            peer.append(baseline_picture(browser, peer_server.url))
            cold.append(first_picture(browser, plain.url))
            served.append(first_picture(browser, server.url))
        for name, own in (("First picture", served), ("The same under plain voila", cold)):
            row(
                name,
                ms(median(own)),
                "interact",
                ms(median(peer)),
                times(median(peer) / median(own)),
            )

        with Visitor(browser, server.url) as visitor:
            visitor.settle()
            for title in visitor.page.get_by_role("tab").all_inner_texts()[1:]:
                began = time.perf_counter()
                visitor.tab(title.strip())
                row(f"Opening {title.strip()}", ms(time.perf_counter() - began), "", "", "")
