"""Every control of every explorer, in Chromium, in turn with the `interact` baseline."""

import os
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from tests.harness import Visitor, chromium
from tests.servers import dashboard_server, plain_voila

from .measure import heading, ms, row, times
from .pages import BASELINE, Baseline, start_clock, timed

MOVES = int(os.environ.get("MOVES", 6))
# They change no picture; exports are among the functions.
UNTIMED = {
    "Plays per second",
    "Link",
    "Figure",
    "Data",
    "Code",
    "HTML",
    "Undo",
    "Your own table…",
    "Play",
    "Restart",
}


class Control(NamedTuple):
    """Its inputs take it `reach` steps away from where it stands, and as many back."""

    name: str
    element: Any
    away: Callable[[], None]
    back: Callable[[], None]
    reach: int = 1

    def inputs(self, count):
        self.element.focus()
        reach = min(self.reach, count // 2)
        return ([self.away] * reach + [self.back] * reach) * (count // 2 // reach)


def controls_of(visitor):
    explorer, keyboard = visitor.explorer, visitor.page.keyboard
    label = "el => el.ariaLabel ?? el.labels?.[0]?.innerText ?? el.innerText"

    def pressing(element, keys, reach=1):
        return Control(
            element.evaluate(label), element, *(partial(keyboard.press, key) for key in keys), reach
        )

    def enter(field, text):
        field.evaluate(
            "(el, text) => { el.select(); document.execCommand('insertText', 0, text) }", text
        )
        keyboard.press("Enter")

    found = []
    for handle in explorer.get_by_role("slider").all():
        low, now, high = handle.evaluate("el => [el.min, el.value, el.max].map(Number)")
        keys = ["ArrowRight", "ArrowLeft"][:: 1 if high - now >= now - low else -1]
        found.append(pressing(handle, keys, max(high - now, now - low)))
    for menu in explorer.get_by_role("combobox").all():
        at_end = menu.evaluate("el => el.selectedIndex == el.length - 1")
        found.append(pressing(menu, ["ArrowDown", "ArrowUp"][:: -1 if at_end else 1]))
    found += [pressing(box, ["Space"] * 2) for box in explorer.get_by_role("checkbox").all()]
    for name, text in (("Seed", "2"), ("ow 2, column 2", "0.35")):
        for field in explorer.get_by_label(name).all()[:1]:
            texts = (text, field.input_value())
            found.append(
                Control(
                    field.evaluate(label), field, *(partial(enter, field, own) for own in texts)
                )
            )
    found += [pressing(button, ["Enter"] * 2) for button in explorer.get_by_role("button").all()]
    return [control for control in found if control.name not in UNTIMED]


def time_controls(visitor, baseline, title):
    # The example comes last, since it changes everything else.
    for control in sorted(controls_of(visitor), key=lambda control: control.name == "Example"):
        own, peer = [], []
        if control.name == "Example":
            visitor.pause()
        for number, act in enumerate(control.inputs(MOVES)):
            own.append(timed(visitor, act, quiet=200, wait=1_500))
            if number % 3 == 1:
                peer.append(baseline.move())
        if any(own):
            first, last = (median(found[end] for found in own if found) for end in (0, 1))
            ratios = (times(median(peer) / seconds) for seconds in (first, last))
            row(title, control.name, ms(first), ms(last), ms(median(peer)), *ratios)
        if control.name in ("Start", "Horizon"):
            visitor.play_to_end()


def frame_rate(visitor):
    visitor.button("Restart").click()
    visitor.page.wait_for_timeout(400)
    if visitor.button("Play").count():
        visitor.button("Play").click()
    visitor.page.wait_for_timeout(500)
    visitor.page.evaluate("clock.reset()")
    visitor.page.wait_for_timeout(3_000)
    frames = visitor.page.evaluate("clock.frames.size")
    visitor.pause()
    return round(frames / 3)


@contextmanager
def side_by_side():
    """A visitor of the dashboard, with a clock in the page, and the baseline."""
    with (
        dashboard_server("--preheat=0") as server,
        plain_voila(BASELINE) as peer_server,
        chromium() as browser,
    ):
        baseline, visitor = Baseline(browser, peer_server.url), Visitor(browser, server.url)
        start_clock(visitor, ".tw-stage")
        yield visitor, baseline
        assert visitor.errors == []


def report():
    rates = {}
    columns = ("First change, ms", "Last, ms", "interact, ms", "Ratio, first", "Ratio, last")
    heading("Controls, at each tab's first example", "Tab", "Control", *columns)
    with side_by_side() as (visitor, baseline):
        for title in visitor.tabs():
            visitor.tab(title)
            if title == "Any game":
                for key in ["End", *["ArrowLeft"] * 5]:
                    visitor.slider("Plays per second").press(key)
            rates[title] = frame_rate(visitor)
            visitor.play_to_end()
            # Its controls come and go as they are used, so they have the section `edits`.
            if title != "Design":
                time_controls(visitor, baseline, title)
        visitor.tab("Collective")
        visitor.choose("Example", "A thousand voters")
        rates["1,000 voters"] = frame_rate(visitor)
    heading("Frames a second", *rates)
    row(*rates.values())
