"""Grassmann–Taksar–Heyman elimination on a dense matrix, of floats or of Decimals.

Removing state k adds rate[i, k] · rate[k, j] / (k's total rate) to rate[i, j]. The total is a sum
of rates, never 1 minus a diagonal, so nothing cancels however rarely the chain leaves a group.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .work import Work

_BLOCK = 48


def balance(rates: NDArray[Any]) -> Work[NDArray[Any]]:
    """Stationary weights, relative to state 0, which every state must be able to reach.

    The diagonal is ignored, and `rates` is overwritten with the factors.
    """
    for end in range(len(rates), 1, -_BLOCK):
        start = max(end - _BLOCK, 1)
        for k in range(end - 1, start - 1, -1):
            removed = slice(k + 1, end)
            if k + 1 < end:
                rates[k, :k] += rates[k, removed] @ rates[removed, :k]
                rates[:k, k] += rates[:k, removed] @ rates[removed, k]
            rates[:k, k] /= rates[k, :k].sum()
        for first in range(0, start if start > 1 else 0, 512):
            rows = slice(first, min(first + 512, start))
            rates[rows, :start] += rates[rows, start:end] @ rates[start:end, :start]
        yield
    weights = np.ones(len(rates), rates.dtype)
    for k in range(1, len(rates)):
        weights[k] = weights[:k] @ rates[:k, k]
    return weights
