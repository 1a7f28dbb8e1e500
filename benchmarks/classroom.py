"""Thirty visitors on one server within a minute, all on loopback, and what they leave behind."""

import os
import time
from statistics import median

from tests.harness import Visitor, chromium, wait_for
from tests.servers import dashboard_server
from tsetlin_widgets.setups import TABS

from .measure import heading, row

VISITORS, ARRIVING, PATIENCE, SPARE = 30, 55, 400, 2
PREHEATED = int(os.environ.get("PREHEAT", SPARE))
# Each page does its own part, so that nobody waits for the script.
SCRIPT = """
const watch = setInterval(() => {
  const value = document.querySelector(".tw-value")?.textContent;
  const handle = document.querySelector('[aria-label="Memory depth n"]');
  if (!value || !handle) return;
  if (!window.pictured) {
    window.pictured = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
  } else if (value === "0.4667") {
    window.answered = performance.now() - window.pictured;
    [...document.querySelectorAll("button")].find((one) => one.innerText === "Pause")?.click();
    clearInterval(watch);
  }
}, 50);
"""


def cpu_share(processes, seconds=5):
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(seconds)
    after = sum(sum(process.cpu_times()[:2]) for process in processes)
    return f"{(after - before) / seconds / len(processes):.2%}"


def megabytes(kernels):
    return f"{max(kernel.memory_info().rss for kernel in kernels) / 1e6:.0f} MB"


def report():
    heading(f"A class on one server, --preheat {PREHEATED}", "Measure", "Result")
    with dashboard_server(f"--preheat={PREHEATED}") as server, chromium() as browser:
        time.sleep(8 + 2 * PREHEATED)
        visitors = [Visitor(browser) for _ in range(VISITORS)]
        began = time.monotonic()
        for number, visitor in enumerate(visitors):
            time.sleep(max(0, began + number * ARRIVING / (VISITORS - 1) - time.monotonic()))
            visitor.page.add_init_script(SCRIPT)
            visitor.page.evaluate("url => setTimeout(() => (location.href = url))", server.url)
        row("Arrivals took", f"{time.monotonic() - began:.0f} s")
        waits = []
        for visitor in visitors:
            left = max(1, began + PATIENCE - time.monotonic())
            visitor.page.wait_for_function("window.answered", timeout=1000 * left, polling=500)
            waits.append(visitor.page.evaluate("[window.pictured / 1000, window.answered / 1000]"))
        served = sum(not visitor.errors for visitor in visitors)
        row("Visitors served without an error", f"{served} of {VISITORS}")
        for name, own in zip(
            ("First picture", "First slider move"), zip(*waits, strict=True), strict=True
        ):
            row(f"{name}, median and worst", f"{median(own):.1f} s, {max(own):.1f} s")

        time.sleep(20)
        row("CPU per paused kernel", cpu_share(server.kernels()))
        together = sum(kernel.memory_full_info().pss for kernel in server.kernels())
        row("All kernels, shared pages counted once", f"{together / 1e9:.1f} GB")
        first = visitors[0]
        first.button("Play").click()
        for tab in TABS[1:]:
            first.tab(tab.title)
            first.page.wait_for_timeout(1_500)
        row("Largest kernel, every tab opened", megabytes(server.kernels()))
        first.pause()
        busiest = max(server.kernels(), key=lambda kernel: kernel.memory_info().rss)
        row("Its CPU, with four playing tabs hidden", cpu_share([busiest]))

        for visitor in visitors:
            visitor.context.close()
        left = time.monotonic()
        wait_for(lambda: len(server.kernels()) <= SPARE, 200, "the kernels to end")
        row(
            "Kernels after all have left",
            f"{len(server.kernels())}, in {time.monotonic() - left:.0f} s",
        )
