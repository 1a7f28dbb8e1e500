"""The seeded simulation of a clause."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..checks import MAX_TABLE_ENTRIES, Floats, Ints, Refusal
from ..simulation.draws import cumulative
from .clause_kernel import train_clauses
from .clause_setting import ClauseSetting
from .feedback import TYPE_I, TYPE_II
from .literals import packed, rule_text, unpacked
from .runs import MARKS, LearningRuns, keys_of

MAX_RULES_TALLIED = 100_000
_MOVES_PER_SLICE = 1_000_000


class ClauseStep(NamedTuple):
    """An example's row, the clause's output on it, its feedback, and each automaton's move."""

    row: int
    output: bool
    feedback: int
    moves: Ints


class ClauseRun(LearningRuns):
    """Its results are averages over the examples so far. `states[run, literal]` is the present."""

    def __init__(self, clause: ClauseSetting, runs: int, seed: int | None) -> None:
        super().__init__(runs, seed)
        self.clause, count = clause, len(clause.literals)
        if (size := count * max(self.runs, 2 * clause.depth)) > MAX_TABLE_ENTRIES:
            raise Refusal(
                f"The simulation needs {size:,} counters, but the limit is {MAX_TABLE_ENTRIES:,}.",
                "Use fewer runs or inputs, or a smaller depth.",
            )
        literals, weights = packed(clause.literal_values), clause.shares.copy()
        self.states = np.full((self.runs, count), clause.depth - 1)
        self._examples = literals, clause.labels.copy(), weights, cumulative(weights)
        self._keys, self._clock = keys_of(self.seed, self.runs), np.zeros(1, np.int64)
        self._rules = np.zeros((self.runs, len(literals)), np.uint64)
        self._visits = np.zeros((count, 2 * clause.depth), np.int64)
        self._earned, self._history = np.zeros(self.runs), np.zeros((len(MARKS), self.runs))
        self._shown, self._moved = np.zeros((self.runs, 2), np.int64), np.zeros_like(self.states)
        self._time_held: Counter[bytes] = Counter()

    @property
    def plays(self) -> int:
        return int(self._clock[0])

    def occupancy(self) -> Floats:
        """The share of the time in each state, `[literal, state]`, over all runs."""
        self._require_plays()
        return self._visits / (self.plays * self.runs)

    def rules(self) -> dict[str, float]:
        """The share of the time for which each rule was held, the commonest first."""
        self._require_plays()
        if len(self._time_held) > MAX_RULES_TALLIED:
            raise Refusal(
                f"The runs have held more than {MAX_RULES_TALLIED:,} rules, too many to list.",
                "Use held() for the present ones, or occupancy().",
            )
        total, held = self._time_held.total(), self._time_held.most_common()
        return {self._text(np.frombuffer(rule, np.uint64)): time / total for rule, time in held}

    def held(self, run: int = 0) -> str:
        """The rule that a run holds now."""
        return self._text(self._rules[run])

    def accuracy(self) -> Floats:
        """For each run, the accuracy of the rule held, averaged over the examples so far."""
        self._require_plays()
        return self._earned / self.plays

    @property
    def latest(self) -> ClauseStep | None:
        """What the last example did to the first run."""
        row, output = self._shown[0].tolist()
        kind = TYPE_I if self.clause.labels[row] else TYPE_II
        return ClauseStep(row, bool(output), kind, self._moved[0].copy()) if self.plays else None

    def _text(self, rule: Ints) -> str:
        return rule_text(np.flatnonzero(unpacked(rule, self.states.shape[1])), self.clause.names)

    def _require_plays(self) -> None:
        if not self.plays:
            raise ValueError("The runs have seen no example yet. Call advance first.")

    def _recorded(self, marks: int) -> Floats:
        return self._history[:marks] / MARKS[:marks, None]

    def _go_towards(self, goal: int) -> None:
        clause, words = self.clause, self._rules.shape[1]
        cost = self.states.size + self.runs * words * len(clause.labels) // 16
        steps = min(goal - self.plays, max(1, _MOVES_PER_SLICE // cost))
        rules = np.empty((steps * self.runs, words), np.uint64)
        lengths = np.empty(len(rules), np.int64)
        spells = train_clauses(
            (self._keys, self.states, self._rules),
            self._examples,
            (clause.depth, clause.s, clause.boost),
            self._clock,
            steps,
            (self._visits, self._earned, MARKS, self._history),
            (rules, lengths),
            (self._shown, self._moved),
        )
        if len(self._time_held) <= MAX_RULES_TALLIED:
            # Numbers sort far faster than strings of bytes.
            whole = rules[:spells].view(np.uint64 if words == 1 else f"V{8 * words}").ravel()
            distinct = np.unique(whole)
            times = np.bincount(np.searchsorted(distinct, whole), lengths[:spells])
            for rule, time in zip(distinct, times.tolist(), strict=True):
                self._time_held[rule.tobytes()] += int(time)
