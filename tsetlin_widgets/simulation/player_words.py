"""One player translated into the words that the kernel reads.

A state is known by its position, which is even. There stand its weight, its count of visits, and
for each of `picks` equally likely cases a move on a loss and on a win. A move is the position of
the next state, or else the odd position of a *lottery*: pairs of an upper threshold and a state.

A scheme has one state per action. Its lotteries read 0, its first state, its place in the array
of probabilities, the action, and the number of actions.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..checks import Floats, Ints
from ..learners import Automaton, Scheme
from ..lineup import Player
from .kernel import CERTAIN, MOVES, Array

_MAX_PICKS = 8
_SCHEME_LOTTERY_WORDS = 6


class Machine(NamedTuple):
    """`words` as if they began at position 0. The masks say which are positions and places."""

    words: Ints
    positions: Array
    places: Array
    picks: int
    action_of: Ints
    initial: Ints

    @property
    def stride(self) -> int:
        return MOVES + 2 * self.picks

    @property
    def has_lotteries(self) -> bool:
        return len(self.words) > self.stride * len(self.action_of)

    def column(self, word: int) -> slice:
        """Where one of the words of every state stands."""
        return slice(word, self.stride * len(self.action_of), self.stride)


def threshold(chances: Floats) -> Array:
    return np.ascontiguousarray(np.round(np.minimum(chances, 1) * CERTAIN), np.uint64)


def cumulative(chances: Floats) -> Array:
    """Thresholds between the alternatives on the last axis. An impossible one is never drawn."""
    running = chances.cumsum(axis=-1)
    return threshold(running[..., :-1] / running[..., -1:])


def state_count(player: Player) -> int:
    return player.states if isinstance(player, Automaton) else player.actions


def machine(player: Player) -> Machine:
    if isinstance(player, Scheme):
        return _of_scheme(player)
    return _of_small_automaton(player) if player.states <= 1_000 else _of_automaton(player)


def _of_scheme(scheme: Scheme) -> Machine:
    actions = np.arange(scheme.actions)
    end = (MOVES + 2) * scheme.actions
    words = np.zeros(end + _SCHEME_LOTTERY_WORDS * scheme.actions, np.int64)
    positions, places = np.zeros((2, len(words)), bool)
    moves: Ints = (MOVES + 2) * actions[:, None] + [MOVES, MOVES + 1]
    lotteries = end + 1 + _SCHEME_LOTTERY_WORDS * actions
    words[moves] = lotteries[:, None]
    words[lotteries + 3], words[lotteries + 4] = actions, scheme.actions
    positions[moves] = positions[lotteries + 1] = places[lotteries + 2] = True
    return Machine(words, positions, places, 1, actions, actions)


def _of_automaton(automaton: Automaton) -> Machine:
    action_of, initial, row_starts, targets, chances = automaton.tables
    firsts, widths = row_starts[:-1], np.diff(row_starts)
    even = np.maximum.reduceat(chances, firsts) == np.minimum.reduceat(chances, firsts)
    picks = math.lcm(*np.unique(widths[even]).tolist())
    if picks > _MAX_PICKS:
        picks, even = 1, widths == 1
    stride = MOVES + 2 * picks
    end = stride * automaton.states
    lengths = np.where(even, 0, 2 * widths)
    lotteries = end + 1 + lengths.cumsum() - lengths
    words = np.zeros(end + (0 if even.all() else 2 + lengths.sum()), np.int64)
    positions = np.zeros(len(words), bool)
    positions[:end].reshape(-1, stride)[:, MOVES:] = True
    for pick in range(picks):
        moves = np.where(even, stride * targets[firsts + pick % widths], lotteries)
        words[:end].reshape(-1, stride)[:, MOVES + 2 * pick :][:, :2] = moves.reshape(-1, 2)
    for width in np.unique(widths[~even]):
        rows = np.flatnonzero(~even & (widths == width))
        moves = firsts[rows, None] + np.arange(width)
        pairs = lotteries[rows, None] + 2 * np.arange(width)
        # A threshold of 0 would mark a scheme.
        words[pairs[:, :-1]] = np.maximum(cumulative(chances[moves]), 1)
        words[pairs[:, -1]] = CERTAIN
        words[pairs + 1], positions[pairs + 1] = stride * targets[moves], True
    return Machine(words, positions, np.zeros_like(positions), picks, action_of, initial)


_of_small_automaton = lru_cache(maxsize=64)(_of_automaton)
