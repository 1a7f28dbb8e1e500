"""Several plots on one figure: an explorer's pictures, on the screen or on paper."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ..simulation import Run
from ..studies.analysis import Analysis
from .plot import Frame, Plot

_GUTTER = 1.2


class Panel(NamedTuple):
    """A plot with its options, its share of a row's width, and its height in ems."""

    plot: type[Plot]
    options: dict[str, Any]
    share: float = 1
    height: float = 24

    @property
    def name(self) -> str:
        """Such as "state_graph", or "state_graph_2" for the second player's."""
        player = self.options.get("player")
        return f"{self.plot.function}_{player + 1}" if player else self.plot.function

    @property
    def caption(self) -> str:
        player = self.options.get("player")
        return f"{self.plot.caption}, player {player + 1}" if player else self.plot.caption


Rows = Sequence[Sequence[Panel]]


def arrange(rows: Rows, width: float) -> list[Frame]:
    """Panels stand side by side; those that are half as tall as the first, above one another."""
    frames: list[Frame] = []
    top = 0.0
    for row in filter(None, rows):
        waiting = _stacks(row)
        while waiting:
            line = list(waiting)
            while len(line) > 1 and _is_cramped(line, width):
                line.pop()
            del waiting[: len(line)]
            left = bottom = 0.0
            for stack, own in zip(line, _widths(line, width), strict=True):
                below = top
                for panel in stack:
                    height = (
                        min(panel.height, max(1.05 * own, 24)) if len(line) == 1 else panel.height
                    )
                    frames.append((left, below, own, height))
                    below += height
                left, bottom = left + own + _GUTTER, max(bottom, below)
            top = bottom
    return frames


def _stacks(row: Sequence[Panel]) -> list[list[Panel]]:
    stacks = [[row[0]]]
    for panel in row[1:]:
        if sum(above.height for above in stacks[-1]) + panel.height <= row[0].height:
            stacks[-1].append(panel)
        else:
            stacks.append([panel])
    return stacks


def _is_cramped(line: list[list[Panel]], width: float) -> bool:
    widths = zip(line, _widths(line, width), strict=True)
    return any(own < stack[0].plot.least_width for stack, own in widths)


def _widths(line: list[list[Panel]], width: float) -> list[float]:
    room = width - _GUTTER * (len(line) - 1)
    return [room * stack[0].share / sum(other[0].share for other in line) for stack in line]


class Board:
    """A figure whose font is `em` points. Plots are dear to make, so it keeps and reuses them."""

    def __init__(self, em: float, figure: Figure | None = None) -> None:
        self.em, self.figure = em, figure or Figure(dpi=72, layout="none")
        self.plots: list[Plot] = []
        self.frames: list[Frame] = []
        self.width = self.height = 0.0
        self._spare: list[Plot] = []

    def lay_out(self, rows: Rows, width: float) -> list[Plot]:
        """Make room for `rows`, `width` ems wide."""
        frames, kinds = arrange(rows, width), [panel.plot for panel in chain(*rows)]
        if (frames, kinds) != (self.frames, [type(plot) for plot in self.plots]):
            self.frames, self.width = frames, width
            self.height = max(top + height for _, top, _, height in frames)
            self.figure.set_size_inches(width * self.em / 72, self.height * self.em / 72)
            self._spare[:0] = self.plots
            self.plots = list(map(self._plot, kinds, frames))
            for plot in self._spare:
                plot.ax.set_visible(False)
        return self.plots

    def _plot(self, kind: type[Plot], frame: Frame) -> Plot:
        box = kind.box(frame, self.width, self.height)
        plot = next((spare for spare in self._spare if type(spare) is kind), None)
        if plot is None:
            return kind(self.figure.add_axes(box, facecolor="none"), self.em)
        self._spare.remove(plot)
        plot.ax.set(position=box, visible=True)
        plot.fit()
        return plot

    def update(self, rows: Rows, width: float, analysis: Analysis) -> None:
        for plot, panel in zip(self.lay_out(rows, width), chain(*rows), strict=True):
            plot.update(analysis, **panel.options)

    def follow(self, run: Run | None) -> None:
        for plot in self.plots:
            plot.follow(run)
