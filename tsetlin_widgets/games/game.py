"""A game: the chance of each outcome of each play.

A *play* is one action per player. An *outcome* says who won; as an index, it is the binary number
`won_1 … won_ν`. A medium is a game with one player, and a changing medium one with several regimes.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..checks import MAX_CELLS, Floats, Ints, read_only
from ..spec import Spec

Labels = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Independent:
    """Players win independently, with `odds[regime, key, player, won]`.

    The key of a play is Σ weights[player, action]. A player axis of length 1 serves everyone.
    """

    weights: Ints
    odds: Floats

    def odds_of(self, plays: Ints) -> Floats:
        return self.odds[:, np.take_along_axis(self.weights, plays.T, axis=1).sum(axis=0)]


@dataclass(frozen=True, eq=False)
class Joint:
    """One draw decides for all, from `table[play, outcome]`: the paper's P(f; s)."""

    weights: Ints
    table: Floats


@dataclass(frozen=True, eq=False)
class Sharing:
    """Those who pick a strategy share its value, and then win independently."""

    values: Floats
    common_fund: bool

    def odds_of(self, plays: Ints) -> Floats:
        company = (plays[:, :, None] == plays[:, None, :]).sum(axis=2)
        payoff = self.values[plays] / company
        if self.common_fund:
            payoff = payoff.mean(axis=1, keepdims=True)
        return np.stack([1 - payoff, 1 + payoff], axis=-1)[None] / 2


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """Immutable. Made by `medium`, `zero_sum`, `game`, `switching_medium`, `goore` and so on.

    `win` and `payoff` have the shape that the factory took. `labels[player][action]` is None
    for a game without labels. `switch[regime, action, won, next]` is None for a single regime.
    """

    actions: tuple[int, ...]
    rule: Independent | Joint | Sharing
    win: Floats
    payoff: Floats
    spec: Spec
    labels: Labels | None = None
    switch: Floats | None = None

    def __post_init__(self) -> None:
        for owner in (vars(self), vars(self.rule), self.spec.arguments):
            for value in owner.values():
                if isinstance(value, np.ndarray):
                    read_only(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies and pickles forget that an array is read-only."""
        vars(self).update(state)
        self.__post_init__()

    def __repr__(self) -> str:
        return str(self.spec)

    @property
    def kind(self) -> str:
        """The name of the factory that made it."""
        return self.spec.factory

    @property
    def players(self) -> int:
        return len(self.actions)

    @property
    def regimes(self) -> int:
        return 1 if self.switch is None else len(self.switch)

    @property
    def is_medium(self) -> bool:
        """Whether it is a stationary medium: one player and one regime."""
        return self.players == 1 and self.regimes == 1

    @cached_property
    def is_zero_sum(self) -> bool:
        """Whether two players play, and exactly one of them wins every play."""
        return self.kind == "zero_sum" or (self.players == 2 and not self.outcomes[..., ::3].any())

    def label(self, player: int, action: int) -> str:
        return self.labels[player][action] if self.labels else str(action + 1)

    @property
    def outcome_cells(self) -> int:
        """The size of `outcomes`, to be checked before asking for it."""
        return self.regimes * math.prod(self.actions) * 2**self.players

    @cached_property
    def outcomes(self) -> Floats:
        """P[regime, play, outcome], with the plays in row-major order."""
        if isinstance(self.rule, Joint):
            return self.rule.table[None]
        if self.outcome_cells > 2 * MAX_CELLS:
            raise ValueError(
                f"A game of {self.players:,} players has too many plays and outcomes to list: the "
                f"limit is {2 * MAX_CELLS:,} entries. Use simulate."
            )
        plays = np.indices(self.actions).reshape(self.players, -1).T
        odds = self.rule.odds_of(plays)
        table = odds[:, :, 0].copy()
        for player in range(1, self.players):
            own = odds[:, :, player % odds.shape[2]]
            table = (table[..., None] * own[:, :, None]).reshape(self.regimes, len(plays), -1)
        return read_only(table)

    def gains(self, player: int) -> Floats:
        """The player's payoff, −1 or +1, in each outcome."""
        return _gains(self.players, player)

    def expected(self, player: int) -> Floats:
        """The player's expected payoff, `[regime, action_1, …, action_ν]`."""
        return (self.outcomes @ self.gains(player)).reshape(self.regimes, *self.actions)


@lru_cache(maxsize=16)
def _gains(players: int, player: int) -> Floats:
    return read_only(2.0 * (np.arange(2**players) >> (players - 1 - player) & 1) - 1)


@lru_cache(maxsize=64)
def place_values(actions: tuple[int, ...]) -> Ints:
    """Weights under which the key of a play is its row-major index."""
    strides = [math.prod(actions[player + 1 :]) for player in range(len(actions))]
    return read_only(np.outer(strides, np.arange(max(actions))))
