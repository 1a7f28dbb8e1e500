"""What game theory says that a zero-sum game is worth to players who know its matrix.

The simplex method runs in floats first. Any two mixed strategies enclose the value between what
they guarantee, which shows whether that was enough. If not, it runs on a rescaled game, and in the
last resort in Decimals.
"""

import decimal
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..checks import Floats, Ints, Refusal
from ..games import Game
from ..numerics.work import Work

_DECIMALS = 15
_ATTEMPTS = 20


@dataclass(frozen=True)
class Value:
    """The guarantees of pure strategies, and the value in mixed ones, for the first player."""

    max_min: float
    von_neumann: float
    min_max: float


def value(game: Game) -> Work[Value]:
    if not game.is_zero_sum:
        raise Refusal(
            "Only a zero-sum game has a value: exactly one of two players must win every play. "
            f"This one, made by {game.spec.name}, is not such a game.",
            "Use zero_sum.",
        )
    payoffs = game.expected(0)[0]
    lower, upper = payoffs.min(axis=1).max(), payoffs.max(axis=0).min()
    mixed = lower
    if upper - lower > 10**-_DECIMALS / 2:
        mixed = yield from _in_floats(payoffs)
    if mixed is None:
        mixed = yield from _in_decimals(payoffs)
    lower, mixed, upper = np.round([lower, min(max(mixed, lower), upper), upper], _DECIMALS) + 0.0
    return Value(float(lower), float(mixed), float(upper))


def _in_floats(payoffs: Floats) -> Work[float | None]:
    """None unless the strategies found prove it."""
    least, most = payoffs.min(), payoffs.max()
    scaled, row_scales, column_scales = payoffs, 1.0, 1.0
    for _ in range(_ATTEMPTS):
        try:
            rows, columns = yield from _strategies(scaled)
        except np.linalg.LinAlgError:
            return None
        rows, columns = rows / row_scales, columns / column_scales
        least = max(least, (rows @ payoffs).min() / rows.sum())
        most = min(most, (payoffs @ columns).max() / columns.sum())
        if most - least <= 10**-_DECIMALS:
            return float(least + most) / 2
        # Less its value, a game is fair, and stays so whatever a row or a column is multiplied by.
        scaled = payoffs - (least + most) / 2
        row_scales = np.abs(scaled).max(axis=1).clip(10**-_DECIMALS)
        scaled /= row_scales[:, None]
        column_scales = np.abs(scaled).max(axis=0).clip(10**-_DECIMALS)
        scaled /= column_scales
    return None


def _strategies(payoffs: Floats) -> Work[tuple[Floats, Floats]]:
    """A mixture of the rows and one of the columns, as near to the best as floats get."""
    spread = (payoffs - payoffs.min()) / np.ptp(payoffs)
    for pivots, in_use in enumerate(_simplex(_tableau(1 + spread, 1e-12), 1e-12)):
        rows, columns = in_use
        if pivots > 50 * sum(payoffs.shape):  # Rounding has led it in circles.
            break
        yield
    support = payoffs[np.ix_(rows, columns)]
    return (
        np.bincount(rows, _equalising(support.T), len(payoffs)),
        np.bincount(columns, _equalising(support), payoffs.shape[1]),
    )


def _equalising(payoffs: Floats) -> Floats:
    """The mixture of columns against which all rows earn the same."""
    size = len(payoffs)
    equations = np.ones((size + 1, size + 1))
    equations[:size, :size], equations[size, size] = payoffs, 0
    total = np.arange(size + 1) == size
    mixture = np.linalg.solve(equations, total)
    mixture += np.linalg.solve(equations, total - equations @ mixture)
    return mixture[:size].clip(0)


def _in_decimals(payoffs: Floats) -> Work[float]:
    precise = decimal.Context(prec=100)
    with decimal.localcontext(precise):
        positive = np.vectorize(decimal.Decimal, [object])(payoffs) + 2
        tableau = _tableau(positive, decimal.Decimal("1e-30"))
    pivots = _simplex(tableau, decimal.Decimal("1e-60"))
    while True:
        # A context that lasted over a yield would leak into other work.
        with decimal.localcontext(precise):
            if next(pivots, None) is None:
                return float(1 / tableau[-1, -1] - 2)
        yield


def _tableau(positive: NDArray[Any], nudge: Any) -> NDArray[Any]:
    """For the greatest total y with Ay ≤ 1, which is one over the value.

    Each bound is nudged by its own amount, so that no two tie and every pivot is a gain.
    """
    rows, columns = positive.shape
    tableau = np.zeros((rows + 1, columns + 1), positive.dtype)
    tableau[:rows, :columns], tableau[rows, :columns] = positive, -1
    shuffled = np.random.default_rng(0).integers(2**52, size=rows).astype(positive.dtype)
    tableau[:rows, columns] = 1 + nudge * shuffled / 2**52
    return tableau


def _simplex(tableau: NDArray[Any], tiny: Any) -> Iterator[tuple[Ints, Ints]]:
    """Pivot in place, along the steepest edge. Yields the rows and the columns that are in use."""
    rows, columns = len(tableau) - 1, tableau.shape[1] - 1
    # The variables of the columns count from 0, and the slacks of the rows follow them.
    free, basic = np.arange(columns), np.arange(columns, columns + rows)
    while len(gaining := np.flatnonzero(tableau[rows, :columns] < -tiny)):
        edges = tableau[:, gaining].astype(float)
        column = gaining[(edges[rows] / np.sqrt(1 + (edges[:rows] ** 2).sum(axis=0))).argmin()]
        entering = tableau[:, column].copy()
        bounding = np.flatnonzero(entering[:rows] > tiny)
        if not len(bounding):
            return
        row = bounding[(tableau[bounding, columns] / entering[bounding]).argmin()]
        tableau[:, column] = 0
        tableau[row, column] = 1
        leaving = tableau[row] / entering[row]
        tableau -= np.outer(entering, leaving)
        tableau[row] = leaving
        free[column], basic[row] = basic[row], free[column]
        yield free[free >= columns] - columns, basic[basic < columns]
