"""Random numbers that depend only on where they are used.

A *draw* is 64 random bits: SplitMix64's hash of a run's key and a counter. The counter stands for
the play and the purpose. So a result depends neither on how the plays are split into calls nor on
the other runs, and a small change to the game changes few outcomes.

With ν players, play t (from 1) owns 2ν + 1 counters from t(2ν + 1) on: one for each player's
outcome, one for each player's lottery, and one for the next regime. Those from 0 pick the start.
Printed links rely on this numbering: changing it changes every simulated digit.

A draw's *luck* is its top 53 bits. An event of probability p happens when the luck is below the
event's *threshold*, p · CERTAIN, so the kernel compares integers only.
"""

from typing import Any

import numpy as np

from ..checks import Floats
from ..numerics.jit import jit

Array = np.ndarray[Any, Any]
U: Any = np.uint64

CERTAIN = 2**53
# What SplitMix64 adds to its state at each count.
INCREMENT = 0x9E3779B97F4A7C15


@jit
def draw_at(key: int, counter: int) -> Any:
    z = key + counter * U(INCREMENT)
    z = (z ^ z >> U(30)) * U(0xBF58476D1CE4E5B9)
    z = (z ^ z >> U(27)) * U(0x94D049BB133111EB)
    return z ^ z >> U(31)


@jit
def luck_of(draw: int) -> Any:
    return draw >> U(11)


@jit
def first_counter(played: int, players: int) -> Any:
    """Of the play that follows `played` others."""
    return U(played + 1) * (U(2) * players + U(1))


@jit
def picked(draw: int, ways: int) -> Any:
    """One of so many equally likely `ways`, and a draw that serves for another such pick.

    Read as a fraction, the draw's low 32 bits times `ways` has the pick for its whole part, and
    leaves a fresh fraction. Unlike a lottery, this has no branch to mispredict.
    """
    product = (draw & U(0xFFFFFFFF)) * U(ways)
    return product >> U(32), product


@jit
def opening(keys: Array, choices: Array) -> Array:
    """For each run, a uniform pick below each of `choices`."""
    picks = np.empty((len(keys), len(choices)), np.int64)
    for run, key in enumerate(keys):
        for counter, count in enumerate(choices):
            picks[run, counter] = int(luck_of(draw_at(key, U(counter))) / CERTAIN * count)
    return picks


def threshold(chances: Floats) -> Array:
    return np.ascontiguousarray(np.round(np.minimum(chances, 1) * CERTAIN), np.uint64)


def cumulative(chances: Floats) -> Array:
    """Thresholds between the alternatives on the last axis.

    The number of them that a luck reaches is the alternative drawn, never an impossible one.
    """
    running = chances.cumsum(axis=-1)
    return threshold(running[..., :-1] / running[..., -1:])
