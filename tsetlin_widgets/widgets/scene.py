"""The right-hand side of an explorer as HTML: key numbers, sentences and pictures.

A scene is a skeleton with named, empty parts, and the content of each part. Users' text is escaped
here and in `svg`, and nowhere else.
"""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from ..plots.board import Board
from ..plots.svg import SCALE, Layers

# The font size of the pictures, in CSS pixels when they are not scaled.
EM = 13
PENDING = "…"


class Card(NamedTuple):
    """A key number. `tone` is "exact", "simulated" or empty; `digits` show on hovering."""

    label: str
    value: str
    note: str
    tone: str = ""
    digits: str = ""


class Words(NamedTuple):
    """A `verdict` in bold, the `sentence` that it opens, an `aside`, and any `error`."""

    verdict: str
    sentence: str
    aside: str = ""
    error: str = ""


class Scene(NamedTuple):
    skeleton: str
    parts: dict[str, str]
    descriptions: dict[str, str]


class Painter:
    def __init__(self) -> None:
        self.board = Board(EM)
        self._layers_of = cache(Layers)

    def scene(self, cards: Sequence[Card], words: Words) -> Scene:
        parts = {f"card{number}": _card(card) for number, card in enumerate(cards)}
        skeleton = [
            '<div class="tw-cards">',
            *(f'<div class="tw-card" data-part="{name}"></div>' for name in parts),
            '</div><div class="tw-words"><p class="tw-error" role="alert" data-part="error"></p>'
            '<p class="tw-sentence" data-part="sentence"></p>'
            '<p class="tw-aside" data-part="aside"></p></div>',
        ]
        parts["error"], parts["aside"] = escape(words.error), escape(words.aside)
        parts["sentence"] = f"<b>{escape(words.verdict)}</b> {escape(words.sentence)}"
        board, descriptions = self.board, {}
        skeleton.append(
            f'<div class="tw-panels" style="aspect-ratio:{board.width / board.height}">'
        )
        for number, plot in enumerate(board.plots):
            layers = self._layers_of(plot.ax)
            own = {f"{number}.{depth}": fragment for depth, fragment in enumerate(layers)}
            groups = "".join(f'<g aria-hidden="true" data-part="{name}"></g>' for name in own)
            skeleton.append(
                f'<svg role="img" data-part="{number}" {self._place(number)}>{groups}</svg>'
            )
            parts.update(own)
            descriptions[str(number)] = plot.description
        return Scene("".join(skeleton) + "</div>", parts, descriptions)

    def _place(self, number: int) -> str:
        board = self.board
        left, top, width, height = board.frames[number]
        box = " ".join(
            f"{SCALE * EM * ems:.0f}" for ems in (left, top - board.height, width, height)
        )
        return (
            f'viewBox="{box}" style="left:{left / board.width:.3%};top:{top / board.height:.3%};'
            f'width:{width / board.width:.3%};height:{height / board.height:.3%}"'
        )


def failure(error: Exception) -> Scene:
    skeleton = '<div class="tw-words"><p class="tw-error" role="alert" data-part="error"></p></div>'
    message = f"These settings cannot be shown: {error}. Try others."
    return Scene(skeleton, {"error": escape(message)}, {})


def _card(card: Card) -> str:
    label, value, note, tone, digits = map(escape, card)
    return (
        f'<div class="tw-label">{label}</div>'
        f'<div class="tw-value tw-{tone or "plain"}" title="{digits}">{value}</div>'
        f'<div class="tw-note">{note}</div>'
    )
