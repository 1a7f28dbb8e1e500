"""The three ways in which a play decides who wins.

Each rule reduces a play to a *key*, the sum of `weights[player, action]`, and looks that up. A rule
offers one of `odds`, `joint_table` and `shared_values`, and the other two are None.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..checks import Floats, Ints, read_only


@dataclass(frozen=True, eq=False)
class Independent:
    """Players win independently, with `odds[regime, key, player, won]`.

    A player axis of length 1 serves everyone.
    """

    weights: Ints
    odds: Floats
    joint_table = shared_values = None

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        keys = np.take_along_axis(self.weights, _every_play(actions).T, axis=1).sum(axis=0)
        return _multiplied(self.odds[:, keys], len(actions))


@dataclass(frozen=True, eq=False)
class Joint:
    """One draw decides for all, from `joint_table[key, outcome]`: the paper's P(f; s)."""

    weights: Ints
    joint_table: Floats
    odds = shared_values = None

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        return self.joint_table[None]


@dataclass(frozen=True, eq=False)
class Sharing:
    """Those who pick a strategy share its value, and then win independently.

    It has too many plays for keys, so a player's weight is simply its strategy.
    """

    shared_values: Floats
    common_fund: bool
    odds = joint_table = None

    @property
    def weights(self) -> Ints:
        """One row, which serves everyone."""
        return np.arange(len(self.shared_values))[None]

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        plays = _every_play(actions)
        company = (plays[:, :, None] == plays[:, None, :]).sum(axis=2)
        payoff = self.shared_values[plays] / company
        if self.common_fund:
            payoff = payoff.mean(axis=1, keepdims=True)
        return _multiplied(np.stack([1 - payoff, 1 + payoff], axis=-1)[None] / 2, len(actions))


@lru_cache(maxsize=64)
def place_values(actions: tuple[int, ...]) -> Ints:
    """Weights under which the key of a play is its row-major index."""
    strides = [math.prod(actions[player + 1 :]) for player in range(len(actions))]
    return read_only(np.outer(strides, np.arange(max(actions))))


def _every_play(actions: tuple[int, ...]) -> Ints:
    return np.indices(actions).reshape(len(actions), -1).T


def _multiplied(odds: Floats, players: int) -> Floats:
    """`[regime, play, outcome]` from independent `odds[regime, play, player, won]`."""
    table = odds[:, :, 0].copy()
    for player in range(1, players):
        own = odds[:, :, player % odds.shape[2]]
        table = (table[..., None] * own[:, :, None]).reshape(*odds.shape[:2], -1)
    return table
