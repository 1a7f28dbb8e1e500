"""What the players that keep numbers need besides their words: room for those, and their rules."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..learners import Scheme
from ..lineup import Lineup
from .draws import Array, cumulative
from .rules import compiled_rule
from .step import DESK_WORDS, Numbers


class SchemeProgram:
    """The schemes' probabilities lie end to end, `width` in all, each player's from its entry of
    `first_chances` on. `first_choices` has thresholds for those whose first action is not uniform.
    """

    def __init__(self, lineup: Lineup) -> None:
        self._players: dict[int, Scheme] = {
            index: own.scheme for index, own in enumerate(lineup.players) if own.scheme
        }
        self.first_chances, self.width = np.zeros(len(lineup.players), np.int64), 0
        self.first_choices = {
            index: cumulative(own.first_choice).astype(np.int64)
            for index, own in self._players.items()
            if own.first_choice is not None
        }
        self._firsts: dict[Scheme, list[int]] = {}
        for index, own in self._players.items():
            self._firsts.setdefault(own, []).append(self.width)
            self.first_chances[index] = self.width
            self.width += own.actions
        self.may_fail = any(own.update for own in self._firsts)
        self.cost = 16 * self.width
        self._quantiles = np.zeros((0, 2, 0))
        self._rules: Array | None = None

    def __getstate__(self) -> dict[str, object]:
        """An address holds in one process only."""
        return {**vars(self), "_rules": None}

    def opening_numbers(self, runs: int) -> Numbers:
        chances = np.zeros((runs, self.width + bool(len(self._quantiles))))
        settings = np.zeros(
            (self.width, max((len(own.settings) for own in self._firsts), default=0))
        )
        for index, own in self._players.items():
            first = self.first_chances[index]
            chances[:, first : first + own.actions] = own.first_probabilities
            settings[first, : len(own.settings)] = own.settings
        return Numbers(
            chances,
            counts=np.zeros((runs, 2 * self.width)),
            passages=np.zeros((runs, 0), np.int64),
            level=1.0,
            rules=np.zeros(0, np.uintp),
            settings=settings,
            quantiles=self._quantiles,
            desk=np.zeros(DESK_WORDS, np.int64),
        )

    def with_rules(self, numbers: Numbers) -> Numbers:
        if self._rules is None:
            rules = np.zeros(self.width, np.uintp)
            for own, firsts in self._firsts.items():
                rules[firsts] = compiled_rule(own.rule).address
            self._rules = rules
        return numbers._replace(rules=self._rules)

    @contextmanager
    def watched(self, numbers: Numbers) -> Iterator[None]:
        yield
