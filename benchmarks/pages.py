"""Pages with a clock in them, and the `interact` baseline that they are measured against."""

import random
import time
from pathlib import Path

from playwright.sync_api import TimeoutError as PageTimeout

from tests.harness import Visitor

HERE = Path(__file__).parent
BASELINE = HERE / "interact-baseline.ipynb"
_jitter = random.Random(0)


def start_clock(visitor, pictures):
    visitor.page.evaluate((HERE / "page_clock.js").read_text(), pictures)


def timed(visitor, act, quiet=250, wait=8_000):
    """Seconds from `act` to the first change and to the last; None if nothing changed."""
    visitor.page.evaluate("clock.reset()")
    # Or every input would come at the same phase of the animation frames.
    time.sleep(_jitter.uniform(0, 0.017))
    act()
    found = visitor.page.evaluate(f"clock.result({quiet}, {wait})")
    return found and [part / 1000 for part in found]


def open_baseline(browser, url):
    """A visitor and the seconds to its first picture. A load that hangs is tried again."""
    for _ in range(25):
        visitor, began = Visitor(browser), time.perf_counter()
        visitor.page.goto(url, wait_until="commit")
        try:
            visitor.page.locator(".widget-output img").wait_for(timeout=8_000)
        except PageTimeout:
            visitor.context.close()
        else:
            return visitor, time.perf_counter() - began
    raise RuntimeError("The baseline did not load.")


class Baseline:
    def __init__(self, browser, url):
        self.visitor, self._moves = open_baseline(browser, url)[0], 0
        self.visitor.page.locator(".noUi-handle").first.focus()
        start_clock(self.visitor, ".widget-output")

    def move(self):
        self._moves += 1
        key = "ArrowRight" if self._moves // 10 % 2 else "ArrowLeft"
        return timed(self.visitor, lambda: self.visitor.page.keyboard.press(key), quiet=150)[1]
