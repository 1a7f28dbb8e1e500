"""Several plots on one figure: an explorer's pictures, on the screen or on paper."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ..simulation import Run
from ..studies.findings import Findings
from .plot import Frame, Plot

_GUTTER = 1.2


class Panel(NamedTuple):
    """A plot with its options, its share of a row's width, and its height in ems."""

    plot: type[Plot]
    options: dict[str, Any]
    share: float = 1
    height: float = 24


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
    """A figure `width` ems wide, whose font is `em` points."""

    def __init__(self, rows: Rows, width: float, em: float, figure: Figure | None = None) -> None:
        self.frames, self.width = arrange(rows, width), width
        self.height = max(top + height for _, top, _, height in self.frames)
        self.figure = figure or Figure(dpi=72, layout="none")
        self.figure.set_size_inches(width * em / 72, self.height * em / 72)
        self.plots: list[Plot] = []
        for panel, frame in zip(_flat(rows), self.frames, strict=True):
            box = panel.plot.box(frame, width, self.height)
            self.plots.append(panel.plot(self.figure.add_axes(box, facecolor="none"), em))

    def suits(self, rows: Rows, width: float) -> bool:
        kinds = [type(plot) for plot in self.plots]
        return kinds == [panel.plot for panel in _flat(rows)] and self.frames == arrange(
            rows, width
        )

    def update(self, rows: Rows, findings: Findings) -> None:
        for plot, panel in zip(self.plots, _flat(rows), strict=True):
            plot.update(findings, **panel.options)

    def follow(self, run: Run | None) -> None:
        for plot in self.plots:
            plot.follow(run)


def _flat(rows: Rows) -> list[Panel]:
    return [panel for row in rows for panel in row]
