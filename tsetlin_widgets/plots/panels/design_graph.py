"""The state graph of a design, whose states stay where they are while it is edited."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba

from ...checks import Floats
from ...simulation import Run
from ...studies.analysis import Analysis
from ...studies.score import Flaws, flaws, win_chances
from ..arrows import Arrows, xy
from ..design_layout import DesignLayout, place_name
from ..design_routes import Routes, Way
from ..lettering import SMALL, one_line
from ..plot import Plot, Record
from ..shapes import Discs, boxes
from ..style import (
    DASHED,
    EXACT,
    FAINT,
    INK,
    LOSS,
    MUTED,
    PANEL,
    PAPER,
    SIMULATED,
    counted,
    decimal,
    percent,
)
from .state_graph import StateGraph

# How wide a name may be, in radii of its disc.
_NAME_ROOM = 1.75


class DesignGraph(Plot):
    """`layout` says where the states are, for the controls that lie over them."""

    function = StateGraph.function
    caption = StateGraph.caption
    least_width = 21
    margins = (0.1, 1.5, 0.1, 3.6)

    def create(self) -> None:
        self._bands = self.shape(facecolor=PANEL, zorder=0)
        self._arrows = {True: Arrows(self, EXACT), False: Arrows(self, LOSS, linestyle=DASHED)}
        disc = {"marker": "o", "mfc": PAPER, "zorder": 3}
        rims = ((INK, self.em / 14), (FAINT, self.em / 28), (LOSS, self.em / 4))
        self._plain, self._unreachable, self._trapped = (
            self.line(colour, 0, mew=width, **disc) for colour, width in rims
        )
        self._shades = Discs(self.ax, zorder=4)
        self._crosses = self.line(FAINT, 0, marker="x", mew=self.em / 20, zorder=4)
        self._starts = self.line(INK, 0, marker=">", ms=0.55 * self.em, mew=0, zorder=4)
        self._ring = self.line(SIMULATED, 0, marker="o", mfc="none", mew=self.em / 4.5, zorder=5)
        now, trap = (
            self.sample(colour, 0, marker="o", mfc="none", mew=self.em / 4.5, ms=size * self.em)
            for colour, size in ((SIMULATED, 0.5), (LOSS, 0.8))
        )
        self._key = [
            *((self._arrows[won].sample, "win" if won else "loss") for won in (True, False)),
            (self._starts, "start"),
            (now, "now"),
            (trap, "trap"),
            (self.sample(FAINT, 0, marker="x", ms=0.7 * self.em), ("unreachable", "unused")),
        ]
        self.run_marks = (now,)
        self._headings, self._names = self.texts(), self.texts()
        self._feet, self._chances = self.texts(SMALL), self.texts(SMALL)

    def update(self, analysis: Analysis, places: tuple[int, ...]) -> None:
        diagram, long_run = analysis.system.players[0].diagram, analysis.long_run().value
        name = f"{diagram.name}, {counted(diagram.states, 'state')}"
        self.title(f"{name}, with the exact share of the time in each", name)
        self.key(self._key)
        self.least_axes_height = 15
        if self.changed("graph", diagram, places, self.surround.room):
            self._flaws = flaws(diagram)
            labels, routes = self._lay_out(diagram, places)
            self._draw_states(diagram, labels)
            self._draw_arrows(routes)
        self._draw_bands(diagram, win_chances(analysis.system.game))
        self._show_shares(diagram.own_shares(long_run.occupancy[0]) if long_run else None)
        self.description = f"State graph of {name}. Solid arrows are wins and dashed ones losses."

    def _lay_out(self, diagram: Any, places: tuple[int, ...]) -> tuple[list[str], Routes]:
        """Names that do not fit are spelt out below, and in print so are the arrows' labels."""
        width = _NAME_ROOM * DesignLayout(places, *self.surround.room).radius
        labels, notes = [], []
        for short, name in zip(map(place_name, places), diagram.state_names(), strict=True):
            labels.append(self.font.folded(name, width / SMALL, 1 + (width > 2.2)) or short)
            notes += [f"{short}: {name}"] * (one_line(labels[-1]) != name)
        spelt: list[Way] = []
        while True:
            self.notes(notes, keep=11)
            self.layout = DesignLayout(places, *self.size)
            routes = Routes(diagram, self.layout, self.font, spelt)
            if not (self.for_print and routes.unplaced):
                return labels, routes
            spelt += routes.unplaced
            for way in routes.unplaced:
                start, end = (one_line(labels[places.index(own)]) for own in way[:2])
                notes.append(f"{start} → {end}, {'win' if way[2] else 'loss'}: {routes.words[way]}")

    def _draw_states(self, diagram: Any, labels: list[str]) -> None:
        layout, places = self.layout, self.layout.places
        centres = self._centres = np.array([layout.centre(place) for place in places])
        unreachable, trapped = self._flaws
        plain = [state for state in range(len(places)) if state not in unreachable + trapped]
        for line, states, size in (
            (self._plain, plain, 2),
            (self._unreachable, unreachable, 2),
            (self._trapped, trapped, 2),
            (self._crosses, unreachable, 1.41),
        ):
            line.set_data(*xy(centres[states]).T)
            line.set_markersize(size * layout.radius * self.em)
        self._ring.set_markersize((2 * layout.radius + 0.45) * self.em)
        starts = centres[[diagram.initial_state(action) for action in (0, 1)]]
        self._starts.set_data(*xy(starts - layout.radius - 0.3).T)
        self._shades.place(xy(centres), 2 * layout.radius)
        width = _NAME_ROOM * layout.radius
        scales = np.clip([width / self.font.width(text) for text in labels], SMALL, 1.05)
        self._names.show(
            (at.real, at.imag, text, {"size": (SMALL if "\n" in text else scale) * self.em})
            for at, text, scale in zip(centres.tolist(), labels, scales.tolist(), strict=True)
        )

    def _draw_arrows(self, routes: Routes) -> None:
        for won, arrows in self._arrows.items():
            own = [curve for way, curve in routes.curves.items() if way[2] == won]
            arrows.show(own, head=min(0.7, 0.25 + 0.3 * self.layout.radius))
        self._chances.show(
            (at.real, at.imag, text, {"color": EXACT if way[2] else LOSS})
            for way, (at, text) in routes.labels.items()
        )

    def _draw_bands(self, diagram: Any, wins: list[float]) -> None:
        """Neighbours that choose their action alike stand on one band."""
        layout, half = self.layout, self.layout.pitch / 2 - 0.12
        bands: list[list] = []
        for floor, across, state in sorted(
            (layout.floor(place), layout.centre(place).real, state)
            for state, place in enumerate(layout.places)
        ):
            first = diagram.draws(state).get(0, 0)
            if not bands or bands[-1][:2] != [floor, first] or across - bands[-1][3] > 1.5 * half:
                bands.append([floor, first, across - half, 0])
            bands[-1][3] = across + half
        floors, _, lefts, rights = np.array(bands).T
        top = layout.row_height - 0.15
        self._bands.set_path(boxes(lefts, floors, rights, floors + top))
        headings = []
        for floor, first, left, right in bands:
            forms = _band_names(first, wins)
            text = self.font.first_fitting(forms, (right - left) / 0.9) or forms[-1]
            style = {"size": 0.9 * self.em}
            headings.append(((left + right) / 2, floor + top - 0.7, text, style))
        self._headings.show(headings)

    def _show_shares(self, shares: Floats | None) -> None:
        layout = self.layout
        colours = np.tile(to_rgba(EXACT), (len(layout.places), 1))
        colours[:, 3] = 0 if shares is None else 0.6 * np.sqrt(shares)
        self._shades.set_facecolor(colours)
        feet = []
        for state, place in enumerate(layout.places):
            share = "" if shares is None else percent(shares[state], int(layout.pitch > 4))
            forms, colour = _foot(state, share, self._flaws)
            text = self.font.first_fitting(forms, layout.pitch / SMALL) or forms[-1]
            at = layout.centre(place).real, layout.floor(place) + 0.6
            feet.append((*at, text, {"color": colour}))
        self._feet.show(feet)

    def follow(self, run: Run | None) -> None:
        now = self._centres[[] if run is None else [int(run.position()[0][0])]]
        self._ring.set_data(now.real, now.imag)

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None, places: Any) -> Iterator[Record]:
        return StateGraph.records(analysis, run)

    @classmethod
    def statements(cls, analysis: Analysis, places: Any, run: bool = True) -> Iterator[str]:
        return StateGraph.statements(analysis, run=run)

    @classmethod
    def call(cls, analysis: Analysis, run: Run | None, **options: Any) -> str:
        return StateGraph.call(analysis, run)


def _band_names(first: float, wins: list[float]) -> list[str]:
    if 0 < first < 1:
        share = percent(first)
        return [f"Draws action 1 with {share}", f"Draws 1: {share}", "1 or 2", "1|2"]
    action = 1 + (first == 0)
    return [
        f"Action {action}, p = {decimal(wins[action - 1])}",
        f"Action {action}",
        f"plays {action}",
        str(action),
    ]


def _foot(state: int, share: str, found: Flaws) -> tuple[list[str], str]:
    if state in found.unreachable:
        return ["unreachable", "unused", "—"], MUTED
    if state in found.trapped:
        return [f"trap {share}".strip(), "trap"], LOSS
    return [share], MUTED
