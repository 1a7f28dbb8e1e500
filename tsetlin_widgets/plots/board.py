"""Several plots on one figure: an explorer's pictures, on the screen or on paper."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ..simulation import Run
from ..studies.analysis import Analysis
from .plot import Frame, Plot
from .svg_renderer import CannotDraw
from .theme import default_style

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
# Panels above one another, and their width.
Stack = tuple[list[Panel], float]


def arrange(rows: Rows, width: float) -> list[Frame]:
    """Panels stand side by side; those that are half as tall as the first, above one another."""
    return frames_of(lines_of(rows, width))


def lines_of(rows: Rows, width: float, least_width: float = 0) -> list[list[Stack]]:
    """A row breaks into several lines where a panel would be too narrow."""
    lines = []
    for row in filter(None, rows):
        waiting = _stacks(row)
        while waiting:
            line = list(waiting)
            while len(line) > 1 and _is_cramped(line, width, least_width):
                line.pop()
            del waiting[: len(line)]
            if len(line) == 1:
                tallest = max(1.05 * width, 24)
                line = [[panel._replace(height=min(panel.height, tallest)) for panel in line[0]]]
            lines.append(list(zip(line, _widths(line, width), strict=True)))
    return lines


def frames_of(lines: list[list[Stack]]) -> list[Frame]:
    frames: list[Frame] = []
    top = 0.0
    for line in lines:
        left = bottom = 0.0
        for stack, width in line:
            below = top
            for panel in stack:
                frames.append((left, below, width, panel.height))
                below += panel.height
            left, bottom = left + width + _GUTTER, max(bottom, below)
        top = bottom
    return frames


def _stacks(row: Sequence[Panel]) -> list[list[Panel]]:
    stacks = [[row[0]]]
    for panel in row[1:]:
        if sum(above.height for above in stacks[-1]) + panel.height <= row[0].height + 1e-9:
            stacks[-1].append(panel)
        else:
            stacks.append([panel])
    return stacks


def _is_cramped(line: list[list[Panel]], width: float, least_width: float) -> bool:
    widths = zip(line, _widths(line, width), strict=True)
    return any(own < max(stack[0].plot.least_width, least_width) for stack, own in widths)


def _widths(line: list[list[Panel]], width: float) -> list[float]:
    room = width - _GUTTER * (len(line) - 1)
    return [room * stack[0].share / sum(other[0].share for other in line) for stack in line]


class Board:
    """A figure whose font is `em` points. Plots are dear to make, so it keeps and reuses them.

    It sets the user's matplotlib style aside, but for the font if it is to `keep_font`.
    """

    def __init__(self, em: float, keep_font: bool = False) -> None:
        self.em, self._keep_font = em, keep_font
        with default_style(keep_font):
            self.figure = Figure(dpi=72, layout="none")
        self.plots: list[Plot] = []
        self.frames: list[Frame] = []
        self.width = self.height = 0.0
        self._spare: list[Plot] = []

    def update(self, rows: Rows, width: float, analysis: Analysis) -> None:
        """Show `rows`, `width` ems wide."""
        self.show(list(chain(*rows)), arrange(rows, width), width, analysis)

    def show(
        self, panels: list[Panel], frames: list[Frame], width: float, analysis: Analysis
    ) -> None:
        with default_style(self._keep_font):
            self._lay_out([panel.plot for panel in panels], frames, width)
            for plot, panel in zip(self.plots, panels, strict=True):
                plot.for_print = self._keep_font
                plot.update(analysis, **panel.options)
        own = {self.figure.patch, *(plot.ax for plot in (*self.plots, *self._spare))}
        for stray in set(self.figure.get_children()) - own:
            raise CannotDraw(stray, "it is on the figure, but a plot draws on its own axes alone")

    def follow(self, run: Run | None) -> None:
        with default_style(self._keep_font):
            for plot in self.plots:
                plot.follow(run)

    def _lay_out(self, kinds: list[type[Plot]], frames: list[Frame], width: float) -> None:
        if (frames, kinds) != (self.frames, [type(plot) for plot in self.plots]):
            self.frames, self.width = frames, width
            self.height = max(top + height for _, top, _, height in frames)
            self.figure.set_size_inches(width * self.em / 72, self.height * self.em / 72)
            self._spare[:0] = self.plots
            self.plots = list(map(self._plot, kinds, frames))
            for plot in self._spare:
                plot.ax.set_visible(False)

    def _plot(self, kind: type[Plot], frame: Frame) -> Plot:
        box = kind.box(frame, self.width, self.height)
        plot = next((spare for spare in self._spare if type(spare) is kind), None)
        if plot is None:
            plot = kind(self.figure.add_axes(box, facecolor="none"), self.em)
            if not self._keep_font:
                plot.surround.go_live()
            return plot
        self._spare.remove(plot)
        plot.ax.set_visible(True)
        plot.move_to(box)
        return plot
