"""Arithmetic on large tables that respects the decimals in which their numbers were typed."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Entrywise = Callable[[NDArray[Any]], NDArray[Any]]

_BLOCK = 2**13
_TENS = 10.0 ** np.arange(50)
# For each exponent of a float32, the least power of ten above the gap between neighbours.
_COARSE = np.floor(np.log10(2.0 ** (np.arange(256).clip(1) - 150))).astype(int) + 1


def in_blocks(function: Entrywise) -> Entrywise:
    """A function of each entry, applied to pieces whose temporary arrays fit the cache."""

    @functools.wraps(function)
    def applied(values: NDArray[Any]) -> NDArray[Any]:
        if values.size <= _BLOCK:
            return function(values.reshape(-1)).reshape(values.shape)
        result = np.empty(values.shape)
        source, target = values.reshape(-1), result.reshape(-1)
        for first in range(0, len(source), _BLOCK):
            target[first : first + _BLOCK] = function(source[first : first + _BLOCK])
        return result

    return applied


@in_blocks
@np.errstate(over="ignore", invalid="ignore")
def as_printed(singles: NDArray[Any]) -> NDArray[Any]:
    """Each float32 as the shortest decimal that rounds to it: 0.6, and not 0.6000000238.

    That is the nearest multiple of the coarse power of ten, or else of the next finer one.
    """
    powers = _COARSE.take(singles.view(np.uint32) >> 23 & 255)
    doubles = singles.astype(float)
    coarse, fine = _rounded(doubles, powers), _rounded(doubles, powers - 1)
    return np.where(coarse.astype(np.float32) == singles, coarse, fine)


def _rounded(values: NDArray[Any], powers: NDArray[Any]) -> NDArray[Any]:
    """To multiples of 10^powers. It divides by 10 and never multiplies by 0.1, which is inexact."""
    up = _TENS.take(-powers, mode="clip")
    if powers.max() <= 0:
        return np.rint(values * up) / up
    down = _TENS.take(powers, mode="clip")
    return np.rint(values * up / down) * down / up
