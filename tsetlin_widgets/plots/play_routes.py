"""The way that an arrow takes from one cell of a matrix to another. Points are complex, in ems."""

from functools import lru_cache

import numpy as np

from ..checks import Ints
from .arrows import Points, arc, loop, point_on

_BENDS = (0.06, 0.2, -0.2, 0.3, -0.3, 0.42, -0.42, 0.55, -0.55)


def routes(moves: Ints, centres: Points, cell: complex, radius: float) -> Points:
    """The least bent curve that keeps clear of the other plays, for each of the `moves`.

    A move is the row and column that it leaves, and the row and column that it reaches.
    """
    rows, columns = centres.shape
    curves = np.zeros((len(moves), 4), complex)
    steps, step_of = np.unique(moves[:, 2:] - moves[:, :2], axis=0, return_inverse=True)
    for number, (down, right) in enumerate(steps.tolist()):
        own = np.flatnonzero(step_of.ravel() == number)
        options, near_rows, near_columns, gaps = _options(down, right, cell, radius)
        row, column = moves[own, 0], moves[own, 1]
        passed_rows = row[:, None, None] + near_rows
        passed_columns = column[:, None, None] + near_columns
        inside = (passed_rows >= 0) & (passed_rows < rows)
        inside &= (passed_columns >= 0) & (passed_columns < columns)
        # An arrow that leaves the grid would cross its headings.
        best = np.where(inside, gaps, 0.9 * radius).min(axis=2).round(2).argmax(axis=1)
        curves[own] = centres[row, column, None] + options[best]
    return curves


@lru_cache(maxsize=512)
def _options(down: int, right: int, cell: complex, radius: float) -> tuple[np.ndarray, ...]:
    """Curves from 0; and for points along each, the nearest cell and the gap to its centre."""
    end = complex(right * cell.real, -down * cell.imag)
    if end:
        unit = min(cell.real, cell.imag)
        options = np.array([arc(0, end, unit * bend, (radius, radius)) for bend in _BENDS])
    else:
        options = np.array([loop(0, (1 + 1j) / 2**0.5, radius, 0.7 * radius)])
    points = point_on(options, np.linspace(0, 1, 40))
    rows, columns = np.rint(-points.imag / cell.imag), np.rint(points.real / cell.real)
    nearest = columns * cell.real - 1j * rows * cell.imag
    is_own = (nearest == 0) | (nearest == end)
    gaps = np.where(is_own, np.inf, abs(points - nearest)).clip(max=1.25 * radius)
    return options, rows, columns, gaps
