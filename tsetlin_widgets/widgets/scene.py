"""The right-hand side of an explorer as HTML: key numbers, sentences and pictures.

A scene is a skeleton with named, empty parts, and the content of each part.
"""

from functools import cache
from html import escape
from itertools import chain
from typing import NamedTuple

from ..plots.board import Board, Panel, Rows
from ..plots.svg import SCALE, Layers
from .controls import Button, Form, element
from .experiment import Experiment
from .results import Card
from .room import EM, Room

_WORDS = (
    '<div class="tw-said"><div class="tw-words" tabindex="-1">'
    '<p class="tw-error" role="alert" data-part="error"></p>'
    '<p class="tw-sentence" data-part="sentence"></p><p class="tw-aside" data-part="aside"></p>'
    '</div><div class="tw-offers tw-controls" data-part="offers"></div></div>'
)


class Scene(NamedTuple):
    skeleton: str
    parts: dict[str, str]
    descriptions: dict[str, str]

    def since(self, shown: "Scene | None") -> dict:
        """What a page that shows `shown` must be sent."""
        if shown is None or self.skeleton != shown.skeleton:
            return self._asdict()
        return {
            "parts": dict(self.parts.items() - shown.parts.items()),
            "descriptions": dict(self.descriptions.items() - shown.descriptions.items()),
        }


class Painter:
    """Keeps the pictures of one experiment, and redraws what has changed."""

    def __init__(self) -> None:
        self.board = Board(EM)
        self.offers: list[Button] = []
        self._layers_of = cache(Layers)
        self._drawn: tuple = ()
        self._followed: tuple = ()
        self._verdict = self._said = ""
        self._rows: Rows = []
        self._longest_narration = 0

    def scene(
        self,
        experiment: Experiment,
        room: Room,
        aside: str = "",
        error: str = "",
        form: Form | None = None,
        narration: str = "",
    ) -> Scene:
        """Without a `form` nothing is there to answer, so no controls lie over the pictures.

        A `narration` of the latest play follows the `aside`, or on a phone takes its place.
        """
        tab, results = experiment.tab, experiment.results()
        # The cards ask first, so that W gets the frame's time before any picture does.
        parts = {f"card{number}": _card(card) for number, card in enumerate(tab.cards(results))}
        cards = "".join(element("div", class_="tw-card", data_part=name) for name in parts)
        state = (experiment, experiment.version, room, results.refusal)
        if state != self._drawn:
            self._verdict, sentence = tab.sentence(results)
            rows, width = room.fit(tab.rows(results))
            self.board.update(rows, width, results.analysis)
            self._said = " ".join(filter(None, [sentence, *tab.caveats(results), results.refusal]))
            self.offers, self._drawn, self._rows = tab.offers(results), state, rows
            self._followed = ()
        runs = (results.run, results.run and results.run.plays, experiment.playback.moment)
        if runs != self._followed:
            self.board.follow(results.run)
            self._followed = runs
        is_short = form and not experiment.playback.playing and results.plays < tab.horizon
        verdict = (is_short and tab.stopped_short(results)) or self._verdict
        said = f"{self._said} {tab.news_of_runs(results)}".rstrip()
        parts.update(
            sentence=f"<b>{escape(verdict)}</b> {escape(said)}",
            aside=self._aside(aside, narration),
            error=escape(error),
        )
        parts["offers"] = "".join(offer.html(Form()) for offer in self.offers)

        pictures, descriptions, panels = [], {}, list(chain(*self._rows))
        for number, plot in enumerate(self.board.plots):
            layers = enumerate(self._layers_of(plot.ax))
            own = {f"{number}.{depth}": fragment for depth, fragment in layers}
            groups = "".join(f'<g aria-hidden="true" data-part="{name}"></g>' for name in own)
            place, across = self._place(number, room), self.board.frames[number][2]
            pictures.append(
                f'<svg role="img" data-part="{number}" data-picture="{panels[number].name}" '
                f'viewBox="{self._view_box(number)}" style="{place};--tw-across:{across:.0f}">'
                f"{groups}</svg>"
            )
            if form and (overlay := tab.overlay(plot, form)):
                name, axes = f"over{number}", self._axes_place(number)
                about = {"class_": "tw-over tw-controls", "data_tab": tab.name, "style": place}
                pictures.append(element("div", data_part=name, **about))
                own[name] = element("div", overlay, class_="tw-axes", style=axes)
            parts.update(own)
            descriptions[str(number)] = plot.description
        skeleton = f'<div class="tw-cards">{cards}</div>{_WORDS}'
        return Scene(skeleton + self._around("".join(pictures), panels, room), parts, descriptions)

    def _aside(self, aside: str, narration: str) -> str:
        """A narration keeps the room of the longest so far, so that Step stays under the finger."""
        self._longest_narration = max(self._longest_narration, len(narration)) if narration else 0
        if not narration:
            return escape(aside)
        style = f"--tw-longest:{self._longest_narration}"
        told = element("span", escape(narration), class_="tw-narration", style=style)
        return element("span", escape(aside), class_="tw-claim") + told

    def _around(self, pictures: str, panels: list[Panel], room: Room) -> str:
        board = self.board
        aspect = (
            f"--tw-aspect:{(board.frames[0][3] if room.strip else board.height) / board.width:.4f}"
        )
        if not room.strip:
            return f'<div class="tw-panels" style="{aspect}">{pictures}</div>'
        pager = "".join(
            element(
                "button", escape(own.caption), data_shows=own.name, aria_current=str(not at).lower()
            )
            for at, own in enumerate(panels)
        )
        return (
            f'<div class="tw-panels tw-strip" style="{aspect}">{pictures}</div>'
            f'<div class="tw-pager">{pager}</div>'
        )

    def _view_box(self, number: int) -> str:
        left, top, width, height = self.board.frames[number]
        box = (left, top - self.board.height, width, height)
        return " ".join(f"{SCALE * EM * ems:.0f}" for ems in box)

    def _place(self, number: int, room: Room) -> str:
        if room.strip:
            return f"left:{number:.0%};top:0;width:100%;height:100%"
        board = self.board
        left, top, width, height = board.frames[number]
        return (
            f"left:{left / board.width:.3%};top:{top / board.height:.3%};"
            f"width:{width / board.width:.3%};height:{height / board.height:.3%}"
        )

    def _axes_place(self, number: int) -> str:
        """The picture's size, and its axes' lower left corner as seen from its middle, in ems."""
        board = self.board
        (left, top, across, down), box = board.frames[number], board.plots[number].ax.get_position()
        corner = {
            "left": box.x0 * board.width - left - across / 2,
            "bottom": (1 - box.y0) * board.height - top - down / 2,
        }
        lengths = {"across": across, "down": down, **corner}
        return ";".join(f"--tw-{name}:{ems:.2f}" for name, ems in lengths.items())


def failure(error: Exception) -> Scene:
    message = f"These settings cannot be shown: {error}. Try others."
    return Scene(_WORDS, {"error": escape(message)}, {})


def _card(card: Card) -> str:
    label, value, note, tone, digits = map(escape, card)
    return (
        f'<div class="tw-label">{label}</div>'
        f'<div class="tw-value tw-{tone or "plain"}" title="{digits}">{value}</div>'
        f'<div class="tw-note" title="{note}">{note}</div>'
    )
