"""An automaton's state graph, with exact occupancy against simulated."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba

from ...checks import Floats
from ...games import Game
from ...learners import Diagram
from ...simulation import Run
from ...studies.analysis import Analysis
from ..arrows import Arrows, beside, xy
from ..band_headings import headings_of
from ..lettering import SMALL, one_line
from ..plot import Plot, Record, printing
from ..shapes import Discs, boxes, strands
from ..state_layout import LEAST_BAND, StateLayout, radius_around, state_layout
from ..state_order import GAP
from ..style import DASHED, EXACT, INK, LOSS, MUTED, PANEL, PAPER, SIMULATED, counted, percent

MOST_ACTIONS = 16
# Past this many letters in all, the labels beside a stochastic automaton's arrows would be clutter.
_MOST_LABEL_LETTERS = 130


class StateGraph(Plot):
    function = "state_graph"
    caption = "State graph"
    least_width = 21
    margins = (0.1, 0.3, 0.1, 3.6)

    def create(self) -> None:
        self._layout: StateLayout | None = None
        self._player = 0
        self._bands = self.shape(facecolor=PANEL, zorder=0)
        self._arrows = {True: Arrows(self, EXACT), False: Arrows(self, LOSS, linestyle=DASHED)}
        self._discs = self.line(INK, 0, marker="o", mfc=PAPER, mew=self.em / 14, zorder=3)
        self._hub = self.line(LOSS, 0, marker="D", mfc=PAPER, ms=self.em, mew=self.em / 10)
        self._shades = Discs(self.ax, zorder=4)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.55)
        self._ticks = self.line(INK, 1.7, zorder=3, solid_capstyle="butt")
        ring = {"marker": "o", "mfc": "none", "mew": self.em / 4.5}
        self._ring = self.line(SIMULATED, 0, zorder=5, **ring)
        self._ring_sample = self.sample(SIMULATED, 0, ms=0.7 * self.em, **ring)
        self.run_marks = (self._ring_sample, self._bars)
        self._headings, self._names, self._gaps = self.texts(), self.texts(), self.texts()
        self._captions = self.texts(SMALL)
        self._chances = self.texts(SMALL, color=MUTED)
        self._arrow_key = [(self._arrows[True].sample, "win"), (self._arrows[False].sample, "loss")]
        self._ringed: tuple = ()

    def update(self, analysis: Analysis, player: int = 0) -> None:
        system, self._player = analysis.system, player
        automaton = system.players[player].diagram
        shares, long_run = analysis.shares(player).value, analysis.long_run().value
        whose = f"Player {player + 1}: " if len(system.players) > 1 else ""
        name = whose + automaton.name
        self.title(f"{name}, {counted(automaton.states, 'state')}", name)
        exact = ("exact time in each state, square-root scale", "exact, √ scale")
        runs = [(self._ring_sample, "now"), (self._bars, "runs")]
        self.key([*self._arrow_key, *runs, (self._ticks, exact)])
        layout = self._show(automaton, system.game, shares)
        occupancy = automaton.own_shares(long_run.occupancy[player]) if long_run else None
        self._show_occupancy(layout, None if occupancy is None else layout.totals(occupancy))
        if shares is not None:
            listed = (f"{system.game.label(player, a)}: {percent(s)}" for a, s in enumerate(shares))
            self.description += f" The exact share of each action is {', '.join(listed)}."

    def show_alone(self, automaton: Diagram) -> None:
        """The bare graph, outside any game."""
        self.title(f"{automaton.name}, {counted(automaton.states, 'state')}")
        self.key(self._arrow_key)
        self._show(automaton, None, None)
        self.point_at(None)

    def _show(self, automaton: Diagram, game: Game | None, shares: Floats | None) -> StateLayout:
        if automaton.actions > MOST_ACTIONS:
            raise ValueError(
                f"The automaton has {automaton.actions} actions, but a drawing holds "
                f"{MOST_ACTIONS}. Its graph() method gives the whole graph."
            )
        bars = game is not None
        layout = state_layout(automaton, *self.surround.room, bars, self.font)
        room = layout.heading_room
        headings = headings_of(automaton.actions, game, self._player, shares, room, self.font)
        # Notes take height from the discs, whose names may then need notes too.
        notes: list[str] = headings.notes + layout.notes
        for _ in range(2):
            is_spelt = self.notes(notes, keep=4.2 * layout.rows)
            layout = state_layout(automaton, *self.size, bars, self.font)
            if not layout.notes or notes == (notes := headings.notes + layout.notes):
                break
        if headings.notes and not is_spelt:
            headings = headings._replace(texts=headings.cut_names, scale=SMALL)
        self.least_axes_height = layout.rows * (LEAST_BAND + 0.4) - 0.4 + 2 * (layout.rows == 1)
        is_legible = layout.band_size.imag >= 3.3 and layout.radius >= 0.5
        self.leave_out("the names of the states", not is_legible)
        if layout is not self._layout:
            self._layout = layout
            self._draw_nodes(layout, is_legible)
            self._draw_arrows(layout)
            self._captions.show((at.real, at.imag, line, {}) for at, line in layout.captions())

        scale = headings.scale if layout.band_size.imag > 5 else SMALL
        placed = list(zip(layout.heading_places.tolist(), headings.texts, strict=True))
        if game is None and automaton.draws_actions:
            placed = [(layout.heading_places[:2].mean(), "The actions that each state draws")]
        self._headings.show(
            (at.real, at.imag, own, {"size": scale * self.em}) for at, own in placed
        )
        self.description = (
            f"State graph of {automaton.name}, with {counted(automaton.actions, 'action')} and "
            f"{counted(automaton.states, 'state')}. Solid arrows are wins and dashed ones losses."
        )
        return layout

    def _draw_nodes(self, layout: StateLayout, with_names: bool) -> None:
        near, far = layout.band_corners, layout.band_corners + layout.band_size
        self._bands.set_path(boxes(near.real, near.imag, far.real, far.imag))
        solid = np.array(layout.labels) != GAP
        self._discs.set_data(*xy(layout.centres[solid]).T)
        self._discs.set_markersize(2 * layout.radius * self.em)
        self._ring.set_markersize((2 * layout.radius + 0.35) * self.em)
        self._shades.place(xy(layout.centres), 2 * layout.radius * solid)
        hubs = np.array([] if layout.hub is None else [layout.hub])
        self._hub.set_data(hubs.real, hubs.imag)
        names = [(hub.real, hub.imag, "?", {"size": SMALL * self.em}) for hub in hubs]
        shown = zip(layout.centres, layout.labels, strict=True)
        named = [(at, label) for at, label in shown if label != GAP and with_names]
        widest = max((radius_around(label, self.font) for _, label in named), default=1)
        self._name_scale = max(SMALL, min(1, 1.1 * layout.radius, (layout.radius - 0.12) / widest))
        size = {"size": self._name_scale * self.em}
        self._names.show(names + [(at.real, at.imag, label, size) for at, label in named])

    def _draw_arrows(self, layout: StateLayout) -> None:
        chances = []
        for won, arrows in self._arrows.items():
            moves = layout.arrows(won)
            arrows.show([curve for curve, _ in moves], head=min(0.62, 0.25 + 0.3 * layout.radius))
            chances += [(curve, text, won) for curve, text in moves if text]
        labels: list[tuple] = []
        letters = sum(len(text) for _, text, _ in chances)
        for curve, text, won in chances if letters <= _MOST_LABEL_LETTERS else ():
            half = complex(SMALL * self.font.width(text) / 2, SMALL / 2)
            places = (beside(curve, along) for along in (0.5, 0.35, 0.65, 0.25, 0.75))
            at = next((at for at in places if self._is_free(layout, at, half, labels)), None)
            if at is not None:
                labels.append((at.real, at.imag, text, {"color": EXACT if won else LOSS}))
        self._chances.show(labels)

    def _is_free(self, layout: StateLayout, at: complex, half: complex, labels: list) -> bool:
        """Whether a label there is inside the picture, and off the discs, headings and labels."""
        width, height = self.size
        headings = layout.band_corners.imag + layout.band_size.imag - layout.heading_drop
        to_discs = np.maximum(abs(xy(layout.centres - at)) - (half.real, half.imag), 0)
        return (
            half.real < at.real < width - half.real
            and half.imag < at.imag < height - half.imag
            and np.hypot(*to_discs.T).min() > 0.85 * layout.radius
            and abs(headings - at.imag).min() > 0.9
            and all(
                abs(y - at.imag) > 0.9
                or abs(x - at.real) > half.real + SMALL * self.font.width(text) / 2 + 0.2
                for x, y, text, _ in labels
            )
        )

    def _show_occupancy(self, layout: StateLayout, shares: Floats | None) -> None:
        if shares is None:
            self._ticks.set_data([], [])
            self._shades.set_facecolor("none")
            return
        across = layout.centres.real[:, None] + layout.radius * np.array([-0.95, 0.95])
        self._ticks.set_data(*strands(across, _bar_tops(layout, shares)[:, None]))
        colours = np.tile(to_rgba(EXACT), (len(shares), 1))
        colours[:, 3] = 0.6 * np.sqrt(shares)
        self._shades.set_facecolor(colours)

    def follow(self, run: Run | None) -> None:
        layout = self._layout
        assert layout is not None
        self.point_at(None if run is None else int(run.position()[0][self._player]))
        shares = np.zeros(len(layout.nodes))
        if run is not None and run.plays:
            shares = layout.totals(run.occupancy(self._player))
        x, half = layout.centres.real, 0.6 * layout.radius
        self._bars.set_path(boxes(x - half, layout.bar_bases, x + half, _bar_tops(layout, shares)))

    def point_at(self, state: int | None) -> None:
        """Ring one state. If it is one of those that are merged, say which."""
        layout = self._layout
        assert layout is not None
        if self._ringed == (layout, state):
            return
        self._ringed, ringed = (layout, state), None if state is None else layout.node_of(state)
        centres = layout.centres[[] if ringed is None else [ringed]]
        self._ring.set_data(centres.real, centres.imag)
        gaps = {node: GAP for node, label in enumerate(layout.labels) if label == GAP}
        status = []
        if state is not None and ringed in gaps:
            gaps[ringed] = name = layout.name_of(state)
            if layout.notes or not (name.isdigit() or SMALL * self.font.width(name) < 2.2):
                gaps[ringed], status = str(state + 1), [f"now: {name}"]
        self.surround.show_status(status)
        size = {"size": self._name_scale * self.em}
        labels = [(layout.centres[at], text) for at, text in gaps.items()]
        if ringed in gaps:
            # The dots stay, below the ring, or the node would pass for that one state.
            labels.append((layout.centres[ringed] - (layout.radius + 0.6) * 1j, GAP))
        self._gaps.show((at.real, at.imag, text, size) for at, text in labels)

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None, player: int = 0) -> Iterator[Record]:
        game, automaton = analysis.system.game, analysis.system.players[player].diagram
        long_run, played = analysis.long_run().value, run if run and run.plays else None
        by_action: dict[str, Any] = {
            "exact share": analysis.shares(player).value,
            "simulated share": played and played.frequencies(player),
            "win probability": game.outcomes[0, :, 1] if game.is_medium else None,
        }
        by_state: dict[str, Any] = {
            "exact occupancy": long_run and automaton.own_shares(long_run.occupancy[player]),
            "simulated occupancy": played and played.occupancy(player),
        }
        actions = [game.label(player, action) for action in range(automaton.actions)]
        states = list(map(one_line, automaton.state_titles())) if long_run or played else []
        for tables, labels in ((by_action, actions), (by_state, states)):
            for name, values in tables.items():
                for label, value in () if values is None else zip(labels, values, strict=True):
                    yield {"quantity": name, "player": player + 1, "label": label, "value": value}

    @classmethod
    def statements(cls, analysis: Analysis, player: int = 0, run: bool = True) -> Iterator[str]:
        whose = f"player {player + 1}"
        for what, method, job in (
            ("action", "frequencies", analysis.shares(player)),
            ("state", "occupancy", analysis.long_run()),
        ):
            if job.value is not None:
                yield printing(f"Exact share of each {what}, {whose}", f"system.{method}({player})")
            if run:
                yield printing(f"In the runs, each {what}, {whose}", f"run.{method}({player})")


def _bar_tops(layout: StateLayout, shares: Floats) -> Floats:
    """On a square-root scale, so that rare states still show."""
    return layout.bar_bases + layout.bar_height * np.sqrt(shares)


def graph_height(actions: int) -> float:
    """In ems. Up to four actions it stays the same, so that a slider moves nothing else."""
    return max(19.5, 3.9 + 6.5 * ((min(actions, MOST_ACTIONS) + 1) // 2))
