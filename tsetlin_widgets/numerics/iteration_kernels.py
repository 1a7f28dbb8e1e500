"""The compiled loops of `iteration`."""

import math

import numpy as np

from .jit import jit
from .sparse_kernels import Array

# Without this floor the method stalls where a chain drifts (Sleijpen and van der Vorst, 1995).
_LEAST_COSINE = 0.7


@jit
def bicgstab_round(
    starts: Array, columns: Array, jumps: Array, vectors: Array, overlap: float
) -> tuple[float, float]:
    """Move `vectors` on in place. Returns the new overlap of the shadow with the residual, and the
    residual's length. If the method breaks down, that is NaN and x stays as it was."""
    x, residual, direction = vectors[0], vectors[1], vectors[2]
    shadow, pushed, turned = vectors[3], vectors[4], vectors[5]
    alpha = overlap / _less_jumps(starts, columns, jumps, direction, pushed, shadow)[0]
    left = 0.0
    for state in range(len(x)):
        residual[state] -= alpha * pushed[state]
        left += residual[state] ** 2
    along, square = _less_jumps(starts, columns, jumps, residual, turned, residual)
    along = math.copysign(max(abs(along), _LEAST_COSINE * math.sqrt(left * square)), along)
    omega = along / square if square else 0.0
    if not np.isfinite(alpha * omega):
        return overlap, np.nan
    later = square = 0.0
    for state in range(len(x)):
        x[state] += alpha * direction[state] + omega * residual[state]
        residual[state] -= omega * turned[state]
        later += shadow[state] * residual[state]
        square += residual[state] ** 2
    beta = later / overlap * alpha / omega
    for state in range(len(x)):
        direction[state] = residual[state] + beta * (direction[state] - omega * pushed[state])
    return later, np.sqrt(square)


@jit
def _less_jumps(
    starts: Array, columns: Array, jumps: Array, vector: Array, result: Array, other: Array
) -> tuple[float, float]:
    """Set `result` to vector − jumps·vector, and return its products with `other` and itself."""
    along = square = 0.0
    for state in range(len(vector)):
        jumped = 0.0
        for edge in range(starts[state], starts[state + 1]):
            jumped += jumps[edge] * vector[columns[edge]]
        result[state] = left = vector[state] - jumped
        along += left * other[state]
        square += left * left
    return along, square


@jit
def _halves(value: float) -> tuple[float, float]:
    """Dekker's split into two floats of 26 bits, whose products are exact."""
    scaled = 134_217_729.0 * value
    high = scaled - (scaled - value)
    return high, value - high


@jit
def _add_exactly(sums: Array, at: int, value: float, small: float) -> None:
    """`sums[1]` gathers what rounding drops from `sums[0]`."""
    total = sums[0, at] + value
    taken = total - sums[0, at]
    sums[1, at] += (sums[0, at] - (total - taken)) + (value - taken) + small
    sums[0, at] = total


@jit
def add_flows(starts: Array, columns: Array, rates: Array, shares: Array, sums: Array) -> None:
    """Add each state's inflow less its outflow, to 32 digits: nearly all of it cancels."""
    for state, share in enumerate(shares):
        high, low = _halves(share)
        for edge in range(starts[state], starts[state + 1]):
            flow, (rate_high, rate_low) = share * rates[edge], _halves(rates[edge])
            small = high * rate_high - flow + high * rate_low + low * rate_high + low * rate_low
            _add_exactly(sums, columns[edge], flow, small)
            _add_exactly(sums, state, -flow, -small)
