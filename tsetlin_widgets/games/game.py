"""A game: the chance of each outcome of each play.

A *play* is one action per player. An *outcome* says who won; as an index, it is the binary number
`won_1 … won_ν`. A medium is a game with one player, and a changing medium one with several regimes.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from .. import checks
from ..checks import MAX_TABLE_ENTRIES, Floats, Refusal, read_only
from ..spec import Spec, Specified
from .graphs import Network
from .outcome_rules import OutcomeRule

Labels = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False, repr=False)
class Game(Specified):
    """Immutable. Made by `medium`, `zero_sum`, `game`, `switching_medium`, `goore` and so on.

    `win` and `payoff` have the shape that the factory took. `labels[player][action]` is None
    for a game without labels. `switch[regime, action, won, next]` is None for a single regime.
    `reward_quantiles[action]` is None unless rewards lie between 0 and 1: see `rewards`.
    """

    role = "game"

    actions: tuple[int, ...]
    rule: OutcomeRule
    win: Floats
    payoff: Floats
    spec: Spec
    labels: Labels | None = None
    switch: Floats | None = None
    reward_quantiles: Floats | None = None

    def __post_init__(self) -> None:
        for owner in (vars(self), vars(self.rule)):
            for value in owner.values():
                if isinstance(value, np.ndarray):
                    read_only(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies and pickles forget that an array is read-only."""
        vars(self).update(state)
        self.__post_init__()

    @property
    def title(self) -> str:
        return self.spec.kind.title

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
        return self.players == 2 and not self.outcomes[..., ::3].any()

    @property
    def exchangeable(self) -> bool:
        """Whether the game treats all its players alike, so that they need only be counted."""
        return False

    @property
    def network(self) -> Network | None:
        """If each player is paid by its own and its neighbours' actions, who these are."""
        return None

    @property
    def is_crowd(self) -> bool:
        """Whether no player has a part of its own, so that pictures follow their mean."""
        return self.exchangeable or self.network is not None

    @property
    def vote_rewards(self) -> Floats | None:
        """If only the count of yes votes matters, the chance of a win at each count."""
        return None

    @property
    def key_shape(self) -> tuple[int, ...] | None:
        """How the keys of its rule are laid out in a table of plays; None if it has no keys."""
        return self.actions

    def chance(self, player: int | None = 0) -> float:
        """W₀: the payoff if all pick their actions at random. None is the mean of all players."""
        if self.regimes > 1:
            raise Refusal(
                "In a medium with several regimes, chance depends on how long each one lasts.",
                "Use System.chance.",
            )
        return self._chance(self._checked(player))

    def payoff_range(self, player: int | None = 0) -> tuple[float, float]:
        """Bounds on the expected payoff of one play. None is the mean of all players."""
        payoffs = self._payoffs(self._checked(player))
        return float(payoffs.min()), float(payoffs.max())

    def _checked(self, player: int | None) -> int | None:
        return None if player is None else checks.whole("player", player, 0, self.players - 1)

    def _payoffs(self, player: int | None) -> Floats:
        """The player's own part of `payoff`."""
        return self.payoff

    def _chance(self, player: int | None) -> float:
        return float(self._payoffs(player).mean())

    def label(self, player: int, action: int) -> str:
        return self.labels[player][action] if self.labels else str(action + 1)

    @property
    def outcome_cells(self) -> int:
        """The size of `outcomes`, to be checked before asking for it."""
        return self.regimes * math.prod(self.actions) * 2**self.players

    @cached_property
    def outcomes(self) -> Floats:
        """P[regime, play, outcome], with the plays in row-major order."""
        if self.outcome_cells > 2 * MAX_TABLE_ENTRIES and self.rule.joint_table is None:
            raise Refusal(
                f"A game of {self.players:,} players has too many plays and outcomes to list: the "
                f"limit is {2 * MAX_TABLE_ENTRIES:,} entries.",
                "Use simulate.",
            )
        return read_only(self.rule.outcomes(self.actions))

    def gains(self, player: int) -> Floats:
        """The player's payoff, −1 or +1, in each outcome."""
        return _gains(self.players, player)

    def expected(self, player: int) -> Floats:
        """The player's expected payoff, `[regime, action_1, …, action_ν]`."""
        return (self.outcomes @ self.gains(player)).reshape(self.regimes, *self.actions)


@lru_cache(maxsize=16)
def _gains(players: int, player: int) -> Floats:
    return read_only(2.0 * (np.arange(2**players) >> (players - 1 - player) & 1) - 1)
