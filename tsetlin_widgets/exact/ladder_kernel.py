"""The compiled loops of `ladder_curve`. Every array is a stack of small matrices."""

import math

import numpy as np

from ..checks import Floats, Ints
from ..numerics.jit import jit

# Longer times are rescaled.
_LONGEST_TIME = 1e100


@jit
def until_exit(table: Floats, exits: int) -> None:
    """Solve a stack of chains in place.

    A row holds a state's chances of moving to each state and of taking each of the `exits`, and
    then its times. Those last two become where it leaves in the end, and its total times.
    """
    chains, states, width = table.shape
    for chain in range(chains):
        for state in range(states):
            leaving = 0.0
            for to in range(state + 1, states + exits):
                leaving += table[chain, state, to]
            for to in range(state + 1, width):
                table[chain, state, to] /= leaving
            for other in range(states):
                share = table[chain, other, state] * (other != state)
                for to in range(state + 1, width):
                    table[chain, other, to] += share * table[chain, state, to]


@jit
def climb(back: Floats, deeper: Floats, stays: Floats, bits: Ints) -> None:
    """From the stays at depth 0, `[depth, action, regime, exits and then times]`, fill in the rest.

    `bits[depth, action]` is the power of two by which the times must be multiplied.
    """
    actions, regimes, _ = back.shape
    table = np.empty((actions, regimes, 3 * regimes))
    for depth in range(1, len(stays)):
        for action in range(actions):
            for first in range(regimes):
                for last in range(regimes):
                    returns, time = 0.0, 0.5 ** bits[depth - 1, action] * (first == last)
                    for below in range(regimes):
                        down = deeper[action, first, below]
                        returns += down * stays[depth - 1, action, below, last]
                        time += down * stays[depth - 1, action, below, regimes + last]
                    table[action, first, last] = returns
                    table[action, first, regimes + last] = back[action, first, last]
                    table[action, first, 2 * regimes + last] = time
        until_exit(table, regimes)
        for action in range(actions):
            longest = 0.0
            for first in range(regimes):
                for last in range(regimes):
                    longest = max(longest, table[action, first, 2 * regimes + last])
            extra = math.frexp(longest)[1] if longest > _LONGEST_TIME else 0
            bits[depth, action] = bits[depth - 1, action] + extra
            for first in range(regimes):
                for at in range(2 * regimes):
                    scale = 0.5**extra if at >= regimes else 1.0
                    stays[depth, action, first, at] = scale * table[action, first, regimes + at]
