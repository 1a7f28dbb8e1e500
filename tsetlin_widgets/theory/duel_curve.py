"""Equation (9) for a large duel at the depths 1, 2, 3… in turn, in floats.

`duel_shares` needs Decimals because its formulas cancel. From one depth to the next they are sums
of positive terms instead. With ρ the lesser of λ and 1/λ, and S(n) = 1 + ρ + … + ρⁿ, a cell's node
flows to the other at the rate 1/S(n) if its player is the weaker there, and otherwise at ρⁿ/S(n).
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..checks import Floats, Ints
from ..lineup import Lineup
from ..numerics.work import IN_CODE, finish
from .closed_forms import MAX_STRATEGIES, duel_depths, win_and_loss

# Below this, Decimals are done before the compiled elimination is loaded.
_FEWEST_CELLS = 200


def duel_curve(lineup: Lineup) -> Iterator[Floats] | None:
    """Endless batches of long-run shares `[depth, 1, row, column]`; None if it does not apply."""
    if len(duel_depths(lineup)) != 1 or sum(lineup.game.actions) > MAX_STRATEGIES:
        return None
    win, loss = win_and_loss(lineup.game)
    # Where a row or a column never loses, the start may have a say.
    if win.size < _FEWEST_CELLS or not (loss.any(axis=1).all() and win.any(axis=0).all()):
        return None
    return _shares(win, loss)


def _between_nodes(row_to_column: np.ndarray, column_to_row: np.ndarray) -> np.ndarray:
    rows, columns = row_to_column.shape
    table = np.zeros((rows + columns, rows + columns), row_to_column.dtype)
    table[:rows, rows:], table[rows:, :rows] = row_to_column, column_to_row.T
    return table


def _recurrent(linked: np.ndarray) -> Ints:
    """Each row is linked with each column one way or the other, so one class is closed."""
    reaches = linked | np.eye(len(linked), dtype=bool)
    for _ in range(len(linked).bit_length()):
        reaches = reaches @ reaches
    return np.flatnonzero(reaches.all(axis=0))


def _shares(win: Floats, loss: Floats) -> Iterator[Floats]:
    from ..numerics.sparse import stationary
    from ..numerics.sparse_kernels import EXPONENT_BITS

    linked = _between_nodes(loss > 0, win > 0)
    kept = _recurrent(linked)
    sources, targets = np.nonzero(linked[np.ix_(kept, kept)])
    starts = np.searchsorted(sources, np.arange(len(kept) + 1))
    links = kept[sources], kept[targets]

    row_is_weaker = win <= loss

    def by_player(weaker: Any, stronger: Any) -> tuple[np.ndarray, np.ndarray]:
        return np.where(row_is_weaker, weaker, stronger), np.where(row_is_weaker, stronger, weaker)

    ratio = np.minimum(win, loss) / np.maximum(win, loss)
    power, bits = np.ones_like(win), np.zeros(win.shape, np.int64)
    total, weaker_time, stronger_time = np.ones_like(win), np.zeros_like(win), np.zeros_like(win)
    weights = np.zeros(len(linked))
    while True:
        weaker_time, stronger_time = weaker_time + total, ratio * stronger_time + total
        total = 1 + ratio * total
        power, extra = np.frexp(power * ratio)
        bits += extra
        exponents, rest = np.divmod(bits + EXPONENT_BITS // 2, EXPONENT_BITS)
        rare = np.ldexp(power, (rest - EXPONENT_BITS // 2).astype(np.int32)) / total
        matrix = (
            starts,
            targets.astype(np.int32),
            _between_nodes(*by_player(1 / total, rare))[links],
            _between_nodes(*by_player(0, exponents))[links].astype(np.int32),
        )
        weights[kept] = finish(stationary(matrix, IN_CODE, 0))
        from_row, from_column = by_player(weaker_time, stronger_time)
        shares = weights[: len(win), None] * from_row + weights[len(win) :] * from_column
        shares /= total * np.maximum(win, loss)
        yield (shares / shares.sum())[None, None]
