"""Kernels of the sparse elimination, on numbers that neither overflow nor underflow.

A *wide* number is `mantissa · 2^(300 · exponent)`, with the mantissa between 2^-150 and 2^150. A
matrix is compressed by rows: `(starts, columns, mantissas, exponents)`.
"""

from typing import Any

import numpy as np

from .jit import jit

Array = np.ndarray[Any, Any]
Matrix = tuple[Array, Array, Array, Array]

EXPONENT_BITS = 300
_UP, _DOWN = 2.0**EXPONENT_BITS, 2.0**-EXPONENT_BITS
_HIGH, _LOW = 2.0**150, 2.0**-150


@jit
def _wide(mantissa: float, exponent: int) -> tuple[float, int]:
    while 0 < mantissa < _LOW:
        mantissa, exponent = mantissa * _UP, exponent - 1
    while mantissa >= _HIGH:
        mantissa, exponent = mantissa * _DOWN, exponent + 1
    return mantissa, exponent


@jit
def _add(a: float, a_exponent: int, b: float, b_exponent: int) -> tuple[float, int]:
    if a_exponent == b_exponent:
        return _wide(a + b, a_exponent)
    if a == 0 or (b != 0 and b_exponent > a_exponent):
        a, a_exponent, b, b_exponent = b, b_exponent, a, a_exponent
    return _wide(a + b * _DOWN if a_exponent - b_exponent == 1 else a, a_exponent)


@jit
def restrict(
    starts: Array, targets: Array, chances: Array, members: Array, renamed: Array
) -> Matrix:
    """The rows `members` of a chain as a wide matrix, columns `renamed`, without self-loops."""
    room = 0
    for state in members:
        room += starts[state + 1] - starts[state]
    new_starts, columns = np.zeros(len(members) + 1, np.int64), np.empty(room, np.int32)
    mantissas, exponents = np.empty(room), np.empty(room, np.int32)
    used = 0
    for row, state in enumerate(members):
        for edge in range(starts[state], starts[state + 1]):
            if renamed[targets[edge]] != row:
                columns[used] = renamed[targets[edge]]
                mantissas[used], exponents[used] = _wide(chances[edge], 0)
                used += 1
        new_starts[row + 1] = used
    return new_starts, columns[:used], mantissas[:used], exponents[:used]


@jit
def choose_pivots(starts: Array, columns: Array) -> tuple[Array, int, int]:
    """Pick unlinked states whose removal is cheap: Markowitz's in-degree × out-degree.

    Returns each state's number afterwards (−1 if picked), the count kept, and the products needed.
    """
    count = len(starts) - 1
    cost = np.zeros(count, np.int64)
    for column in columns:
        cost[column] += 1
    least, mean_root = 1 << 62, 0.0
    for state in range(count):
        cost[state] *= starts[state + 1] - starts[state]
        least = min(least, cost[state])
        mean_root += np.sqrt(cost[state]) / count
    ceiling = max(least, 1.5 * mean_root**2)

    renamed, blocked = np.zeros(count, np.int32), np.zeros(count, np.bool_)
    products = 0
    for bound in (max(least, ceiling / 4), max(least, ceiling / 2), ceiling + 0.5):
        for state in range(count):
            if blocked[state] or cost[state] > bound:
                continue
            blocked[state] = True
            free = True
            for edge in range(starts[state], starts[state + 1]):
                free &= renamed[columns[edge]] == 0
            if free:
                renamed[state] = -1
                products += cost[state]
                for edge in range(starts[state], starts[state + 1]):
                    blocked[columns[edge]] = True
    kept = 0
    for state in range(count):
        if renamed[state] == 0:
            renamed[state] = kept
            kept += 1
    return renamed, kept, products


@jit
def remove_pivots(
    matrix: Matrix, renamed: Array, kept: int, products: int
) -> tuple[Matrix, Matrix]:
    """The chain watched only on the states kept, and the visits to each pivot per visit to them."""
    starts, columns, mantissas, exponents = matrix
    count = len(renamed)
    totals, total_exponents = np.zeros(count), np.zeros(count, np.int64)
    entering = 0
    for state in range(count):
        for edge in range(starts[state], starts[state + 1]):
            entering += renamed[columns[edge]] < 0
            if renamed[state] < 0:
                totals[state], total_exponents[state] = _add(
                    totals[state],
                    total_exponents[state],
                    mantissas[edge],
                    np.int64(exponents[edge]),
                )

    room = min(len(columns) + products, kept * kept)
    new_starts, new_columns = np.zeros(kept + 1, np.int64), np.empty(room, np.int32)
    new_mantissas, new_exponents = np.empty(room), np.empty(room, np.int32)
    visit_starts, pivots = np.zeros(kept + 1, np.int64), np.empty(entering, np.int32)
    visits, visit_exponents = np.empty(entering), np.empty(entering, np.int32)
    place = np.zeros(kept, np.int64)  # One past where a column last stood in the new matrix.
    used = visited = 0
    for state in range(count):
        row = renamed[state]
        if row < 0:
            continue
        row_start = used
        for edge in range(starts[state], starts[state + 1]):
            via = columns[edge]
            scale, scale_exponent, first, last = 1.0, 0, edge, edge + 1
            if renamed[via] < 0:
                scale, scale_exponent = _wide(
                    mantissas[edge] / totals[via], exponents[edge] - total_exponents[via]
                )
                pivots[visited], visits[visited] = via, scale
                visit_exponents[visited] = scale_exponent
                visited += 1
                first, last = starts[via], starts[via + 1]
            for onward in range(first, last):
                column = renamed[columns[onward]]
                if column == row:
                    continue
                rate, exponent = _wide(
                    scale * mantissas[onward], scale_exponent + exponents[onward]
                )
                at = place[column] - 1
                if at >= row_start:
                    rate, exponent = _add(
                        rate, exponent, new_mantissas[at], np.int64(new_exponents[at])
                    )
                else:
                    at, used = used, used + 1
                    place[column], new_columns[at] = used, column
                new_mantissas[at], new_exponents[at] = rate, exponent
        new_starts[row + 1], visit_starts[row + 1] = used, visited
    return (
        (new_starts, new_columns[:used], new_mantissas[:used], new_exponents[:used]),
        (visit_starts, pivots, visits, visit_exponents),
    )


@jit
def restore_pivots(
    weights: Array, exponents: Array, renamed: Array, visits: Matrix
) -> tuple[Array, Array]:
    """Extend wide stationary weights from the states kept to the pivots."""
    starts, pivots, counts, count_exponents = visits
    full, full_exponents = np.zeros(len(renamed)), np.zeros(len(renamed), np.int64)
    for state, row in enumerate(renamed):
        if row < 0:
            continue
        weight, exponent = _wide(weights[row], exponents[row])
        full[state], full_exponents[state] = weight, exponent
        for edge in range(starts[row], starts[row + 1]):
            pivot = pivots[edge]
            flow, flow_exponent = _wide(weight * counts[edge], exponent + count_exponents[edge])
            full[pivot], full_exponents[pivot] = _add(
                full[pivot], full_exponents[pivot], flow, flow_exponent
            )
    return full, full_exponents
