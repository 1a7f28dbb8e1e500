"""A sweep's table as a heat map."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.ticker import FuncFormatter

from .style import FAINT, INK, MUTED, signed
from .theme import adapted

if TYPE_CHECKING:
    import pandas as pd

_MOST_NUMBERED_CELLS = 100


def heat_map(
    table: "pd.DataFrame", x: str, y: str, value: str | None = None, ax: Axes | None = None
) -> Axes:
    """The column `value` of a sweep against two of its parameters. It defaults to the result."""
    import matplotlib.pyplot as plt

    value = value or ("payoff" if "payoff" in table else "value")
    for argument, name in (("x", x), ("y", y), ("value", value)):
        if name not in table:
            raise ValueError(f"{argument} is {name!r}, but the columns are {list(table.columns)}.")
    if table.duplicated([x, y]).any():
        raise ValueError(
            f"The table has several rows for one pair of {x} and {y}. Select one value of each "
            "other parameter first, like table[table.depth == 3]."
        )
    grid = table.pivot(index=y, columns=x, values=value)
    ax = ax or plt.figure(layout="constrained").add_subplot()
    with adapted(ax):
        mesh = _draw_cells(ax, grid, x, y)
        bar = ax.figure.colorbar(mesh, ax=ax, format=FuncFormatter(lambda at, _: _tick(at)))
    with adapted(bar.ax):
        bar.set_label(value, parse_math=False, color=INK)
        bar.ax.tick_params(colors=FAINT, labelcolor=MUTED)
    return ax


def _tick(value: float) -> str:
    return f"{round(value, 12):z,.6g}".replace("-", "−")


def _draw_cells(ax: Axes, grid: "pd.DataFrame", x: str, y: str) -> QuadMesh:
    values = grid.to_numpy(float)
    ax.grid(False)
    # Its lightness rises evenly, so it reads in greyscale.
    mesh = ax.pcolormesh(values, cmap="cividis")
    for axis, name, ticks in ((ax.xaxis, x, grid.columns), (ax.yaxis, y, grid.index)):
        shown = np.arange(0, len(ticks), -(-len(ticks) // 10))
        labels = [f"{tick:.3g}" if isinstance(tick, float) else str(tick) for tick in ticks[shown]]
        axis.set_ticks(shown + 0.5, labels, parse_math=False)
        axis.set_label_text(name, parse_math=False, color=INK)
    ax.tick_params(colors=FAINT, labelcolor=MUTED)
    ax.spines[:].set_visible(False)
    if values.size <= _MOST_NUMBERED_CELLS:
        decimals = 0 if np.array_equal(values, values.round(), equal_nan=True) else 3
        for (row, column), number in np.ndenumerate(values):
            if np.isfinite(number):
                style = {
                    "color": "#000" if mesh.norm(number) > 0.55 else "#fafafa",
                    "size": "small",
                }
                ax.annotate(
                    signed(number, decimals),
                    (column + 0.5, row + 0.5),
                    ha="center",
                    va="center",
                    **style,
                )
    return mesh
