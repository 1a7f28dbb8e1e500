"""A real Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
LAPTOP, PROJECTOR = {"width": 1366, "height": 768}, {"width": 1024, "height": 768}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def wait_for(condition, seconds=30, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(0.05)
    return result


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    # Nothing but loopback resolves, so every page is tried as if offline.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[offline])
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One page in a browser context of its own, driven as a user would drive it."""

    def __init__(self, browser, url=None, viewport=LAPTOP, **options):
        self.context = browser.new_context(viewport=viewport, **options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        if url:
            self.page.goto(url, wait_until="commit")
            self.ready()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location.get('url')})")

    @property
    def explorer(self):
        return self.page.locator(".tw-explorer:visible").first

    def ready(self):
        self.explorer.locator(".tw-panels svg path").first.wait_for(state="attached")
        self.explorer.get_by_role("slider", name="Runs").wait_for()

    def until(self, condition, what="the page", seconds=30):
        """Unlike `wait_for`, this lets the browser's events through."""
        return wait_for(lambda: self.page.wait_for_timeout(1) or condition(), seconds, what)

    def tabs(self):
        return self.page.get_by_role("tab").all_inner_texts()

    def tab(self, title):
        self.page.get_by_role("tab", name=title, exact=True).click()
        self.page.get_by_role("tab", name=title, exact=True, selected=True).wait_for()
        self.ready()

    def button(self, name):
        return self.explorer.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.explorer.get_by_role("slider", name=name, exact=True)

    def field(self, name):
        """A cell, the seed, or the number beside a slider."""
        return self.explorer.get_by_role(
            "textbox", name=re.compile(f"^{re.escape(name)}(, typed)?$")
        )

    def type_into(self, name, value):
        self.field(name).fill(str(value))
        self.field(name).press("Enter")

    def errors_shown(self):
        return " ".join(self.explorer.locator(".tw-error").all_inner_texts()).strip()

    def link(self):
        self.button("Link").click()
        return self.until(self.explorer.get_by_label("Link to this view").input_value)

    def download(self, label):
        with self.page.expect_download() as waiting:
            self.button(label).click()
        return Path(waiting.value.path()).read_bytes()

    def choose(self, label, option):
        self.explorer.get_by_label(label, exact=True).select_option(value=option)

    def cards(self):
        return self.explorer.locator(".tw-value").all_inner_texts()

    def progress(self):
        return self.explorer.locator(".tw-note").nth(1).inner_text()

    def words(self):
        return self.explorer.locator(".tw-words").inner_text()

    def pictures(self):
        return self.explorer.locator(".tw-panels").inner_html()

    def pause(self):
        self.button("Step").click()
        self.button("Play").wait_for()
        self.settle()

    def play_to_end(self):
        self.slider("Plays per second").press("End")
        self.page.wait_for_timeout(200)
        if self.button("Play").count():
            self.button("Play").click()
        self.settle()

    def settle(self, pace=350):
        """Wait until nothing is pending and the page has stopped changing."""
        seen = [None]

        def still():
            self.page.wait_for_timeout(pace)
            seen.append(self.explorer.locator(".tw-stage").inner_html())
            return seen[-1] == seen[-2] and "…" not in self.cards()

        self.until(still, "the page to settle", 60)
