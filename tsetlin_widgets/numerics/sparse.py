"""The stationary distribution of a sparse, irreducible chain, without subtraction or overflow.

Each round removes a set of unlinked states at once. If what is left has filled in, and plain
floats can be shown to hold it, the dense elimination finishes the job at the speed of BLAS.
"""

import numpy as np

from . import dense
from .sparse_kernels import (
    EXPONENT_BITS,
    Array,
    Matrix,
    choose_pivots,
    remove_pivots,
    restore_pivots,
)
from .work import Limits, NoExactResult, Work, quietly

# Dense rates are scaled up by this, since products that underflow are a hundred times slower.
_HEADROOM_BITS = 800
_NARROWEST = 1e-280
_STEPS_PER_SLICE = 200_000


def stationary(
    matrix: Matrix, limits: Limits, steps: int, among: slice = slice(None)
) -> Work[Array]:
    """The long-run shares of the states `among`, scaled to sum to 1.

    It is refused unless the chain can be brought down to `limits.dense_states` within
    `limits.sparse_steps`, of which `steps` are already spent.
    """
    rounds = []
    tried_dense = False
    weights, exponents = np.ones(1), np.zeros(1, np.int64)
    while (count := len(matrix[0]) - 1) > 1:
        entries = len(matrix[1])
        renamed, kept, products = choose_pivots(*matrix[:2])
        steps_before, steps = steps, steps + entries + products
        exhausted = steps + 3 * entries > limits.sparse_steps
        filled_in = count > 100 and entries * 12 > count**2
        if (filled_in or exhausted) and count <= limits.dense_states and not tried_dense:
            tried_dense = True
            if (solved := (yield from _in_floats(matrix))) is not None:
                weights, exponents = solved
                break
        if exhausted and count > limits.dense_states:
            raise NoExactResult("its chain is too densely linked to eliminate")
        matrix, visits = remove_pivots(matrix, renamed, kept, products)
        rounds.append((renamed, visits))
        if steps // _STEPS_PER_SLICE > steps_before // _STEPS_PER_SLICE:
            yield
    for renamed, visits in reversed(rounds):
        weights, exponents = restore_pivots(weights, exponents, renamed, visits)
    fractions, bits = np.frexp(weights[among])
    bits = bits + EXPONENT_BITS * exponents[among]
    shares = _scaled(fractions, bits - bits.max())
    return shares / shares.sum()


def _scaled(mantissas: Array, bits: Array) -> Array:
    return np.ldexp(mantissas, np.maximum(bits, -2_000).astype(np.int32))


def _in_floats(matrix: Matrix) -> Work[tuple[Array, Array] | None]:
    """Wide weights by dense elimination, or None if underflow may have changed them."""
    starts, columns, mantissas, exponents = matrix
    count = len(starts) - 1
    rows = np.repeat(np.arange(count), np.diff(starts))
    # Slowing a state's clock by some factor multiplies its weight by the same.
    slowed = np.maximum.reduceat(exponents, starts[:-1]).astype(np.int64)
    entries = _scaled(mantissas, EXPONENT_BITS * (exponents - slowed[rows]) + _HEADROOM_BITS)
    rates = np.bincount(rows * count + columns, entries, count**2).reshape(count, count)
    leaving = rates.sum(axis=1)
    weights = yield from quietly(dense.balance(rates))
    with np.errstate(all="ignore"):
        # Underflow drops at most 10^-308 of a state's flow at a time. That is nothing beside the
        # flow through each state as it was removed, which is what decides its weight.
        shares = weights / weights.sum()
        narrowest = (shares * np.tril(rates, -1).sum(axis=1))[1:].min() / (shares @ leaving)
    return (weights, -slowed) if narrowest > _NARROWEST < shares.min() else None
