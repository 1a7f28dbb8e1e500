"""The ways in which a play decides who wins.

Most rules reduce a play to a *key*, the sum of `weights[player, action]`, and look that up. A rule
offers one of `odds`, `joint_table`, `shared_values` and `local_odds`, and the others are None.
With `one_draw`, the players' outcomes come from a single random number.
"""

import math
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from ..checks import Floats, Ints, read_only


@dataclass(frozen=True, eq=False)
class Independent:
    """Players win independently, with `odds[regime, key, player, won]`.

    A player axis of length 1 serves everyone.
    """

    weights: Ints
    odds: Floats
    joint_table = shared_values = local_odds = None
    one_draw = False

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        return _multiplied(self.odds[:, _every_key(self.weights, actions)], len(actions))


@dataclass(frozen=True, eq=False)
class Common:
    """All win or all lose, with `odds[regime, key, 0, won]`."""

    weights: Ints
    odds: Floats
    joint_table = shared_values = local_odds = None
    one_draw = True

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        odds = self.odds[:, _every_key(self.weights, actions), 0]
        table = np.zeros((*odds.shape[:2], 2 ** len(actions)), odds.dtype)
        table[..., [0, -1]] = odds
        return table


@dataclass(frozen=True, eq=False)
class Joint:
    """One draw decides for all, from `joint_table[key, outcome]`: the paper's P(f; s)."""

    weights: Ints
    joint_table: Floats
    odds = shared_values = local_odds = None
    one_draw = True

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        return self.joint_table[None]


@dataclass(frozen=True, eq=False)
class Sharing:
    """Those who pick a strategy share its value, and then win independently.

    It has too many plays for keys, so a player's weight is simply its strategy.
    """

    shared_values: Floats
    common_fund: bool
    odds = joint_table = local_odds = None
    one_draw = False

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


@dataclass(frozen=True, eq=False)
class Local:
    """Each player has a key of its own, and wins independently, with `local_odds[key, won]`.

    A player's *terms* run from its entry of `starts` to the next. Its key is its entry of
    `first_keys`, plus each term's stride times the action of that term's source. The first source
    is the player itself, and the others are its neighbours. A weight is simply an action.
    """

    weights: Ints
    first_keys: Ints
    starts: Ints
    sources: Ints
    strides: Ints
    local_odds: Floats
    odds = joint_table = shared_values = None
    one_draw = False

    def outcomes(self, actions: tuple[int, ...]) -> Floats:
        terms = _every_play(actions)[:, self.sources] * self.strides
        keys = self.first_keys + np.add.reduceat(terms, self.starts[:-1], axis=1)
        return _multiplied(self.local_odds[None, keys], len(actions))


OutcomeRule = Independent | Common | Joint | Sharing | Local


@lru_cache(maxsize=64)
def place_values(actions: tuple[int, ...]) -> Ints:
    """Weights under which the key of a play is its row-major index."""
    strides = [math.prod(actions[player + 1 :]) for player in range(len(actions))]
    return read_only(np.outer(strides, np.arange(max(actions))))


def _every_play(actions: tuple[int, ...]) -> Ints:
    return np.indices(actions).reshape(len(actions), -1).T


def _every_key(weights: Ints, actions: tuple[int, ...]) -> Ints:
    own = (weights[player, :count] for player, count in enumerate(actions))
    return reduce(lambda keys, more: np.add.outer(keys, more).ravel(), own)


def _multiplied(odds: Floats, players: int) -> Floats:
    """`[regime, play, outcome]` from independent `odds[regime, play, player, won]`."""
    table = odds[:, :, 0].copy()
    for player in range(1, players):
        own = odds[:, :, player % odds.shape[2]]
        table = (table[..., None] * own[:, :, None]).reshape(*odds.shape[:2], -1)
    return table
