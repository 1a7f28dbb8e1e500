"""The players of a network game in one run: cells if they fill a grid, and otherwise dots."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.lines import Line2D

from ...checks import Ints
from ...games import Game, graphs, network_rules
from ...simulation import Run
from ...studies.analysis import Analysis
from ..lettering import SMALL
from ..network_layout import MOST_EDGES_DRAWN, laid_out
from ..network_plot import NetworkPlot, action_colours, network_of
from ..plot import Record
from ..shapes import NOTHING, strands
from ..style import FAINT, INK, PAPER, counted, percent

# In ems: the least cell that has lines around it, and the least dot that has its number.
_RULED_CELL, _NUMBERED_DOT = 0.45, 1.4


class Headline(NamedTuple):
    """The share that sums up the actions `of` a network, and its `code` in a script."""

    name: str
    short_forms: tuple[str, ...]
    of: Callable[[Ints], Any]
    code: str


def headlines(game: Game) -> list[Headline]:
    """The one that matters most comes first."""
    code = "system.game.network.agreement(run.position()[1])"
    forms = ("of neighbours agree", "agree")
    agreeing = Headline("neighbours who agree", forms, network_of(game).agreement, code)
    if game.labels and game.labels[0] == network_rules.CELL_LABELS:
        return [Headline("live cells", ("alive",), np.mean, "run.position()[1].mean()"), agreeing]
    return [agreeing]


class Network(NetworkPlot):
    function = "network"
    caption = "Network"
    margins = (0.1, 0.4, 0.1, 3.6)

    def create(self) -> None:
        super().create()
        self._rules = self.line(PAPER, 0.8, solid_capstyle="butt")
        self._edges = self.shape(1.0, fill=False, edgecolor=FAINT)
        self._numbers = self.texts(SMALL, color=INK, ha="center", va="center", zorder=4)
        # The first holds every node, and never changes. Each other holds one action's.
        self._dots: list[Line2D] = []
        self._places = np.zeros((2, 0))

    def update(self, analysis: Analysis) -> None:
        game = analysis.system.game
        network = self._network = network_of(game)
        self._headline = headlines(game)[0]
        whole = network.grid or network.is_ring or network.edges <= MOST_EDGES_DRAWN
        sampled = ("The network of run 1, with some of its edges", "Run 1, with some edges")
        self.title(*(["The network of run 1"] if whole else sampled))
        self.action_key(game, "s" if network.grid else "o")
        self.least_axes_height = 9
        if self.changed("places", game.actions[0], *(own.tobytes() for own in network.arrays)):
            self._clear()
            self.use_cells(bool(network.grid))
            if network.grid:
                self._lay_out_cells(*network.grid)
            else:
                self._lay_out_dots(network, game.actions[0])
        self.description = (
            f"{counted(network.nodes, 'player')} on a network, each a "
            f"{'cell' if network.grid else 'dot'} in the colour of its action."
        )

    def _clear(self) -> None:
        self._rules.set_data([], [])
        self._edges.set_path(NOTHING)
        self._is_numbered = False
        while self._dots:
            self._dots.pop().remove()

    def _lay_out_cells(self, rows: int, columns: int) -> None:
        width, height = self.size
        cell = min(width / columns, height / rows, 3)
        x = width / 2 + cell * (np.arange(columns + 1) - columns / 2)
        y = height / 2 + cell * (np.arange(rows + 1) - rows / 2)
        self.place_cells(x[0], y[0], x[-1], y[-1])
        if cell >= _RULED_CELL:
            upright, level = strands(x[:, None], y[[0, -1]]), strands(x[[0, -1]], y[:, None])
            self._rules.set_data(*np.hstack([upright, level]))

    def _lay_out_dots(self, network: graphs.Network, actions: int) -> None:
        layout = laid_out(network, *self.size)
        self._places = layout.places.T
        self._edges.set_path(layout.edges)
        # Many edges are fainter, or they would merge into a blot.
        self._edges.set_alpha(np.clip(1.5 * np.prod(self.size) / (layout.length + 1), 0.25, 0.9))
        size = layout.dot * self.em
        self._dots = [
            self.line(colour, 0, marker="o", mew=0, ms=size, zorder=3)
            for colour in action_colours(actions)
        ]
        self._dots[0].set_data(*self._places)
        # With more actions, no one ink shows on every colour.
        self._is_numbered = layout.dot >= _NUMBERED_DOT and network.nodes < 100 and actions == 2

    def follow(self, run: Run | None) -> None:
        network = self._network
        actions = np.zeros(network.nodes, int) if run is None else run.position()[1]
        if network.grid:
            self.show_cells(actions.reshape(network.grid))
        for action, dots in enumerate(self._dots[1:], 1):
            dots.set_data(*self._places[:, actions == action])
        numbered = zip(*self._places, actions, strict=True) if self._is_numbered else ()
        self._numbers.show(
            (x, y, str(node), {"color": PAPER if action else INK})
            for node, (x, y, action) in enumerate(numbered, 1)
        )
        forms = []
        if run is not None and network.edges:
            share = percent(self._headline.of(actions), 0)
            forms = [f"{share} {words}" for words in self._headline.short_forms]
        self.surround.show_status(forms)

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        if run is not None:
            game, actions = analysis.system.game, run.position()[1]
            now, share = {"run": 1, "plays": run.plays}, headlines(game)[0]
            yield {"quantity": f"share of {share.name} now", **now, "value": share.of(actions)}
            for node, action in enumerate(actions.tolist()):
                whose = {"player": node + 1, "label": game.label(node, action)}
                yield {"quantity": "action now", **whose, **now, "value": action + 1}

    @classmethod
    def statements(cls, analysis: Analysis, run: bool = True) -> Iterator[str]:
        if run:
            share = headlines(analysis.system.game)[0]
            yield f"print('Share of {share.name}:', {share.code})"
            yield "actions = run.position()[1]  # Of each node in run 1, in the coming play."
