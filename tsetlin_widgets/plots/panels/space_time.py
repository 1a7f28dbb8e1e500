"""The history of a network in one run: a column for each node, and a row for each play."""

from collections.abc import Iterator

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...checks import Ints
from ...simulation import Run
from ...studies.analysis import Analysis
from ..network_plot import NetworkPlot, network_of
from ..plot import Record
from ..style import counted

# More columns than this would be narrower than the pixels of a panel.
_USUAL_NODES = 300
# Each frame replays the window for all the nodes, shown or not.
_USUAL_REPLAY = 200_000


def extent(players: int, window: int | None = None, nodes: int | None = None) -> tuple[int, int]:
    """How many rows and columns the picture has."""
    usual = min(max(2 * players // 3, 30), 120, max(_USUAL_REPLAY // players, 10))
    return window or usual, min(nodes or _USUAL_NODES, players)


def _history(run: Run, rows: int, columns: int) -> Ints:
    """The actions `[row, node]` of the latest plays, and last those of the coming play."""
    plays = range(max(run.plays - rows + 2, 1), run.plays + 1)
    past = [run.trace(plays).actions[:, :columns]] if plays else []
    return np.vstack([*past, run.position()[1][:columns]])


class SpaceTime(NetworkPlot):
    function = "space_time"
    caption = "History"
    axis_labels = ("node", "plays ago")
    margins = (4.9, 3.4, 1.2, 3.6)

    def create(self) -> None:
        super().create()
        self.ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:,.0f}"))
        self.ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:,.0f}" if y else "now"))

    def update(
        self, analysis: Analysis, window: int | None = None, nodes: int | None = None
    ) -> None:
        game = analysis.system.game
        players = network_of(game).nodes
        rows, columns = self._extent = extent(players, window, nodes)
        whose = "run 1" if columns == players else f"the first {columns:,} nodes"
        self.title(f"The history of {whose}", "History")
        self.action_key(game, "s")
        if self.changed("axes", rows, columns):
            for axis, room in zip((self.ax.xaxis, self.ax.yaxis), self.size, strict=True):
                count = min(max(2, int(room // 4.5)), 6)
                axis.set_major_locator(MaxNLocator(count, steps=[1, 2, 5, 10], integer=True))
            self.ax.set(xlim=(0.5, columns + 0.5), ylim=(-0.5, rows - 0.5))
        self.description = (
            f"The actions of {counted(columns, 'node')}, side by side, over the last "
            f"{counted(rows, 'play')}. Time runs downwards."
        )

    def follow(self, run: Run | None) -> None:
        history = None if run is None else _history(run, *self._extent)
        rows = 1 if history is None else len(history)
        if self.changed("cells", rows, self._extent):
            self.place_cells(0.5, -0.5, self._extent[1] + 0.5, rows - 0.5)
        self.show_cells(history)

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, **options: int | None
    ) -> Iterator[Record]:
        if run is not None:
            history = _history(run, *extent(len(run.system.players), **options))
            for play, actions in enumerate((history + 1).tolist(), run.plays + 2 - len(history)):
                when = {"quantity": "action", "run": 1, "plays": play}
                yield from ({**when, "player": n, "value": own} for n, own in enumerate(actions, 1))

    @classmethod
    def statements(
        cls, analysis: Analysis, run: bool = True, **options: int | None
    ) -> Iterator[str]:
        rows, _ = extent(len(analysis.system.players), **options)
        if run and rows > 1:
            plays = f"range(max(run.plays - {rows - 2}, 1), run.plays + 1)"
            yield f"history = run.trace({plays}).actions  # [play, node]"
