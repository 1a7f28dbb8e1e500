"""Edits of a design, in Chromium, in turn with the `interact` baseline."""

from functools import partial
from statistics import median

from .controls import MOVES, side_by_side
from .measure import heading, ms, row, times
from .pages import timed


def by_dragging(visitor, move):
    """Each of these gets an edit ready, and returns the input that makes it."""
    visitor.button("State a1").hover()
    visitor.button("Arrow of a1 after a win").hover()
    visitor.page.mouse.down()
    box = visitor.button(f"State a{2 + move % 2}").bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    return visitor.page.mouse.up


def in_the_table(visitor, move):
    visitor.explorer.get_by_label("a2 after a loss", exact=True).focus()
    return partial(visitor.page.keyboard.press, "ArrowUp" if move % 2 else "ArrowDown")


def by_a_slider(visitor, move):
    visitor.slider("Win probability p₂").focus()
    return partial(visitor.page.keyboard.press, "ArrowLeft")


EDITS = {
    "An arrow dragged in the graph": by_dragging,
    "An arrow chosen in the table": in_the_table,
    "Win probability p₂": by_a_slider,
}


def report():
    heading("Edits of a design", "States", "Edit", "ms", "interact, ms", "Ratio")
    with side_by_side() as (visitor, baseline):
        visitor.tab("Design")
        for depth in (3, 8):
            visitor.choose("Start from", f"Krinsky D, depth {depth}")
            visitor.play_to_end()
            for name, prepare in EDITS.items():
                own, peer = [], []
                for move in range(MOVES):
                    own.append(timed(visitor, prepare(visitor, move), quiet=200)[1])
                    peer.append(baseline.move())
                ratio = times(median(peer) / median(own))
                row(2 * depth, name, ms(median(own)), ms(median(peer)), ratio)
