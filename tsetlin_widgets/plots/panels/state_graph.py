"""An automaton's state graph, with exact occupancy against simulated."""

import numpy as np
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgba

from ...checks import Floats
from ...games import Game
from ...learners import Automaton, Classical
from ...simulation import Run
from ...studies.analysis import Analysis
from ..arrows import Arrows, beside, xy
from ..plot import CHARACTER, Plot, Texts, boxes, fitting, strands
from ..state_layout import GAP, StateLayout, state_layout
from ..style import (
    DASHED,
    EXACT,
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

MOST_ACTIONS = 16
# Past this many, the probabilities beside a stochastic automaton's arrows would be clutter.
_MOST_ARROW_LABELS = 24


class StateGraph(Plot):
    function = "state_graph"
    caption = "State graph"
    margins = (0.1, 0.3, 0.1, 3.6)

    def create(self) -> None:
        self._layout: StateLayout | None = None
        self._player = 0
        self._bands = self.shape(facecolor=PANEL, zorder=0)
        self._arrows = {True: Arrows(self, EXACT), False: Arrows(self, LOSS, linestyle=DASHED)}
        self._discs = self.line(INK, 0, marker="o", mfc=PAPER, mew=self.em / 14, zorder=3)
        self._hub = self.line(LOSS, 0, marker="D", mfc=PAPER, ms=self.em, mew=self.em / 10)
        self._shades = EllipseCollection(
            1, 1, 0, units="x", offset_transform=self.ax.transData, linewidths=0, zorder=4
        )
        self.ax.add_collection(self._shades, autolim=False)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.55)
        self._ticks = self.line(INK, 1.7, zorder=3, solid_capstyle="butt")
        self._ring = self.line(SIMULATED, 0, marker="o", mfc="none", mew=self.em / 4.5, zorder=5)
        self._ring_sample = self.line(SIMULATED, 0, marker="o", mfc="none", mew=2, ms=0.7 * self.em)
        self._blank = self.line(INK, 0)
        self.run_marks = (self._ring_sample, self._bars)
        self._headings, self._names = Texts(self, 0.96), Texts(self)
        self._chances = Texts(self, 0.75, color=MUTED)

    def update(self, analysis: Analysis, player: int = 0) -> None:
        system = analysis.system
        automaton = system.players[player]
        assert isinstance(automaton, Automaton)
        self._player = player
        layout = self.show(automaton)
        plays, long_run = analysis.plays().value, analysis.long_run().value
        shares = None
        if plays is not None:
            shares = np.moveaxis(plays, 1 + player, 0).reshape(automaton.actions, -1).sum(axis=1)
        self._head_bands(layout, system.game, shares)
        self._show_occupancy(
            layout, layout.totals(long_run.occupancy[player]) if long_run else None
        )

        whose = f"Player {player + 1}: " if len(system.players) > 1 else ""
        self.title(
            f"{whose}{automaton.name}, {counted(automaton.states, 'state')}", whose + automaton.name
        )
        self.key(
            [
                *self._arrow_key,
                (self._ring_sample, "now"),
                (self._ticks, "exact"),
                (self._bars, "runs"),
                (self._blank, "time in each state, square-root scale"),
            ]
        )
        if shares is not None:
            listed = (f"{system.game.label(player, a)}: {percent(s)}" for a, s in enumerate(shares))
            self.description += f" The exact share of each action is {', '.join(listed)}."

    @property
    def _arrow_key(self) -> list:
        return [(self._arrows[True].sample, "win"), (self._arrows[False].sample, "loss")]

    def show_alone(self, automaton: Automaton) -> None:
        """The bare graph, outside any game."""
        self._head_bands(self.show(automaton, bars=False), None, None)
        self.title(f"{automaton.name}, {counted(automaton.states, 'state')}")
        self.key(self._arrow_key)

    def show(self, automaton: Automaton, bars: bool = True) -> StateLayout:
        if automaton.actions > MOST_ACTIONS:
            raise ValueError(
                f"The automaton has {automaton.actions} actions, but a drawing holds "
                f"{MOST_ACTIONS}. Its graph() method gives the whole graph."
            )
        layout = state_layout(automaton, *self.size / self.em, bars)
        self.description = (
            f"State graph of {automaton.name}, with {counted(automaton.actions, 'action')} and "
            f"{counted(automaton.states, 'state')}. Solid arrows are wins and dashed ones losses."
        )
        if layout is not self._layout:
            self._layout = layout
            self._draw_nodes(layout)
            self._draw_arrows(layout)
        return layout

    def _draw_nodes(self, layout: StateLayout) -> None:
        near, far = layout.band_corners, layout.band_corners + layout.band_size
        self._bands.set_path(boxes(near.real, near.imag, far.real, far.imag))
        solid = np.array(layout.labels) != GAP
        self._discs.set_data(*xy(layout.centres[solid]).T)
        self._discs.set_markersize(2 * layout.radius * self.em)
        self._ring.set_markersize((2 * layout.radius + 0.35) * self.em)
        self._shades.set_offsets(xy(layout.centres))
        self._shades.set_widths(2 * layout.radius * solid)
        self._shades.set_heights(2 * layout.radius * solid)
        self._shades.set_facecolor("none")
        hubs = np.array([] if layout.hub is None else [layout.hub])
        self._hub.set_data(hubs.real, hubs.imag)
        names = [(hub.real, hub.imag, "?", {"size": 0.8 * self.em}) for hub in hubs]
        for centre, label in zip(layout.centres, layout.labels, strict=True):
            scale = min(
                1, 1.25 * layout.radius, 1.45 * layout.radius / CHARACTER / max(len(label), 1)
            )
            text = fitting([label], 2.0 * layout.radius / 0.5)
            names.append((centre.real, centre.imag, text, {"size": max(scale, 0.5) * self.em}))
        self._names.show(names)

    def _draw_arrows(self, layout: StateLayout) -> None:
        chances = []
        for won, arrows in self._arrows.items():
            moves = layout.arrows(won)
            arrows.show([curve for curve, _ in moves], head=min(0.62, 0.3 + 0.3 * layout.radius))
            for curve, chance in moves if not isinstance(layout.automaton, Classical) else ():
                if chance < 1:
                    at, colour = beside(curve), {"color": EXACT if won else LOSS}
                    chances.append((at.real, at.imag, f"{chance:.2g}", colour))
        self._chances.show(chances if len(chances) <= _MOST_ARROW_LABELS else [])

    def _head_bands(self, layout: StateLayout, game: Game | None, shares: Floats | None) -> None:
        room = (layout.band_size.real - layout.crossing) / 0.96
        forms = [self._headings_of(action, game, shares) for action in range(len(layout.sides))]
        # All bands take the same form: the fullest that fits every one.
        fits = [CHARACTER * max(map(len, form)) <= room for form in zip(*forms, strict=True)]
        form = fits.index(True) if any(fits) else -1
        drop = min(0.16 * layout.band_size.imag, 1.3)
        tops = layout.band_corners + complex(
            layout.band_size.real / 2, layout.band_size.imag - drop
        )
        tops = tops + layout.crossing / 2 * np.array(layout.sides)
        self._headings.show(
            (top.real, top.imag, fitting([own[form]], room))
            for top, own in zip(tops, forms, strict=True)
        )

    def _headings_of(self, action: int, game: Game | None, shares: Floats | None) -> list[str]:
        name = game.label(self._player, action) if game and game.labels else f"Action {action + 1}"
        chance = [f"p = {decimal(game.outcomes[0, action, 1])}"] if game and game.is_medium else []
        played = []
        if shares is not None:
            whole = 1 - 1e-9 * (np.count_nonzero(shares) > 1)
            played = [percent(min(shares[action], whole))]
        forms = [
            [
                name,
                *(f"wins with {p}" for p in chance),
                *(f"played {s} of the time" for s in played),
            ],
            [name, *chance, *(f"played {s}" for s in played)],
            [name, *chance, *played],
            [name, *played],
            [name],
        ]
        return [" · ".join(parts) for parts in forms]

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
        """Ring one state."""
        assert self._layout is not None
        centres = self._layout.centres[[] if state is None else [self._layout.node_of(state)]]
        self._ring.set_data(centres.real, centres.imag)


def _bar_tops(layout: StateLayout, shares: Floats) -> Floats:
    """On a square-root scale, so that rare states still show."""
    return layout.bar_bases + layout.bar_height * np.sqrt(shares)


def graph_height(actions: int) -> float:
    """In ems. Up to four actions it stays the same, so that a slider moves nothing else."""
    return max(19.5, 3.9 + 6.5 * ((min(actions, MOST_ACTIONS) + 1) // 2))
