"""Many lines or outlines as the data of one artist, which is far quicker to draw than many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..checks import Floats

NOTHING = Path(np.zeros((0, 2)))


class Shape(PathPatch):
    """A patch that knows when it needs drawing again, as lines and texts do."""

    def set_path(self, path: Path) -> None:
        super().set_path(path)
        self.stale = True


class Discs(EllipseCollection):
    """Each has a size and a colour of its own. Sizes are in the units of the x axis."""

    def __init__(self, ax: Axes, zorder: float) -> None:
        style = {"linewidths": 0, "zorder": zorder}
        super().__init__(1, 1, 0, units="x", offset_transform=ax.transData, **style)
        ax.add_collection(self, autolim=False)

    def place(self, centres: Floats, diameters: Any) -> None:
        """They have no colour until they are given one."""
        diameters = np.broadcast_to(diameters, len(centres))
        self.set(offsets=centres, widths=diameters, heights=diameters, facecolor="none")


def strands(x: Any, y: Any) -> tuple[Floats, Floats]:
    """Many polylines, `[line, point]`, as the data of one line."""
    x, y = np.broadcast_arrays(x, y)
    gaps = np.full((len(x), 1), np.nan)
    return np.hstack([x, gaps]).ravel(), np.hstack([y, gaps]).ravel()


def outlines(corners: Floats, codes: Sequence[int]) -> Path:
    """One path from shapes `[shape, corner, xy]` that all have the same drawing codes."""
    if not len(corners):
        return NOTHING
    return Path(corners.reshape(-1, 2), np.tile(np.array(codes, np.uint8), len(corners)))


def boxes(left: Any, bottom: Any, right: Any, top: Any) -> Path:
    left, bottom, right, top = (np.ravel(v) for v in np.broadcast_arrays(left, bottom, right, top))
    corners = [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
    codes = [Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY]
    return outlines(np.array(corners, float).transpose(2, 0, 1), codes)
