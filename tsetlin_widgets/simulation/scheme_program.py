"""What the players that keep numbers need besides their words: room for those, and their rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from ..checks import Refusal
from ..learners import Learner, Scheme
from ..learners.own_scheme import apply, require_probabilities
from ..lineup import Lineup
from .draws import CERTAIN, Array, cumulative
from .own_rules import like_compiled, own_rule
from .rules import BuiltInRule
from .step import (
    ANSWER,
    CHECK,
    DESK_WORDS,
    FAILED_ACTION,
    FAILED_CHANCE,
    FAILED_PLAY,
    FAILED_REWARD,
    FAILED_RUN,
    Numbers,
)


def play_cost(learner: Learner) -> int:
    """The work of one play, in moves of one automaton."""
    return _rule_of(learner.scheme).cost if learner.scheme else 1


def _rule_of(scheme: Scheme) -> Any:
    return own_rule(scheme.update, scheme.actions) if scheme.update else BuiltInRule(scheme)


class SchemeProgram:
    """The schemes' probabilities lie end to end, `width` in all, each player's from its entry of
    `first_chances` on. `first_choices` has thresholds for those whose first action is not uniform.

    `is_graded` says that a scheme gets rewards between 0 and 1.
    """

    def __init__(self, lineup: Lineup) -> None:
        self.first_chances, self.width = np.zeros(len(lineup.players), np.int64), 0
        self.first_choices: dict[int, Array] = {}
        self._firsts: dict[Scheme, list[int]] = {}
        for index, learner in enumerate(lineup.players):
            if own := learner.scheme:
                self._firsts.setdefault(own, []).append(self.width)
                self.first_chances[index] = self.width
                self.width += own.actions
                if own.first_choice is not None:
                    self.first_choices[index] = cumulative(own.first_choice).astype(np.int64)
        self.may_fail = any(own.update for own in self._firsts)
        self._quantiles = lineup.game.reward_quantiles if self.width else None
        self.is_graded = self._quantiles is not None

    def __getstate__(self) -> dict[str, Any]:
        """An address holds in one process only."""
        return {
            name: own for name, own in vars(self).items() if name not in ("_rules", "_addresses")
        }

    @cached_property
    def _rules(self) -> dict[Scheme, Any]:
        return {own: _rule_of(own) for own in self._firsts}

    @cached_property
    def _addresses(self) -> Array:
        addresses = np.zeros(self.width, np.uintp)
        for own, firsts in self._firsts.items():
            addresses[firsts] = self._rules[own].address
        return addresses

    @cached_property
    def cost(self) -> int:
        """Of one play of one run, in moves of one automaton."""
        return sum(self._rules[own].cost * len(firsts) for own, firsts in self._firsts.items())

    def opening_numbers(self, runs: int) -> Numbers:
        first_row = np.zeros(self.width + self.is_graded)
        settings = np.zeros((self.width, max([1, *(len(own.settings) for own in self._firsts)])))
        for own, firsts in self._firsts.items():
            first_row[np.add.outer(firsts, np.arange(own.actions))] = own.first_probabilities
            settings[firsts, : len(own.settings)] = own.settings
        return Numbers(
            chances=first_row[None].repeat(runs, axis=0),
            counts=np.zeros((runs, 2 * self.width)),
            passages=np.zeros((runs, 0), np.int64),
            level=1.0,
            rules=np.zeros(0, np.uintp),
            settings=settings,
            quantiles=np.zeros((0, 2, 0)) if self._quantiles is None else self._quantiles.copy(),
            desk=np.zeros(DESK_WORDS, np.int64),
        )

    def with_rules(self, numbers: Numbers) -> Numbers:
        return numbers._replace(rules=self._addresses)

    @contextmanager
    def watched(self, numbers: Numbers) -> Iterator[None]:
        """Around a call of the kernel: raises if a user's update failed in it."""
        with like_compiled(any(own.update and own.update.uses_chance for own in self._firsts)):
            yield
            if numbers.desk[FAILED_PLAY]:
                self._report(numbers)

    def _report(self, numbers: Numbers) -> None:
        desk = numbers.desk.tolist()
        first, run, when = desk[FAILED_CHANCE], desk[FAILED_RUN], f"play {desk[FAILED_PLAY]:,}"
        scheme = next(own for own, firsts in self._firsts.items() if first in firsts)
        rule, p = self._rules[scheme], numbers.chances[run, first:][: scheme.actions]
        error, rule.error = rule.error, None
        if error is None and desk[ANSWER] == CHECK:
            require_probabilities(p, when)
        if error is None:
            # Machine code keeps no exception, so Python makes the same call to get one.
            counts = numbers.counts[run, 2 * first :][: 2 * len(p)].reshape(2, -1)
            reward = np.float64(desk[FAILED_REWARD] / CERTAIN)
            try:
                apply(scheme.update.function, p, desk[FAILED_ACTION], reward, *counts)
            except Exception as raised:
                error = raised
        if not isinstance(error, Exception | None):
            raise error
        why = f"raised {error!r}" if error else "was cut short"
        raise Refusal(f"At {when}, your update {why}.") from error
