"""Seeded runs of a Tsetlin machine, which can be watched example by example."""

import copy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats, Ints, shown
from .inputs import bit_table
from .runs import MARKS, LearningRuns, keys_of
from .teams import Teams, require_room


class Task:
    """A machine's settings, the examples that it is to learn from, and those that score it.

    `machine` is a copy that knows the inputs and classes, and has learned nothing. `names` are
    the inputs', for an X that has none.
    """

    def __init__(self, machine: Any, X: Any, y: Any, test: Any = None, names: Any = None) -> None:
        self.machine = type(machine)(**machine.get_params())
        self.examples = self.test = self.machine.start(X, y, names=names)
        self.inputs = bit_table("X", X)[0]
        if test is not None:
            if not isinstance(test, tuple | list) or len(test) != 2:
                raise ValueError(f"test is {shown(test)}, but it must be a pair like (X, y).")
            self.test = self.machine.examples(*test)

    @cached_property
    def _ceiling(self) -> float:
        literals, labels, _ = self.test
        order = np.lexsort(literals)
        rows = np.append(0, np.diff(literals[:, order]).any(axis=0).cumsum())
        counts = np.zeros((rows[-1] + 1, len(self.machine.classes_)))
        np.add.at(counts, (rows, labels[order]), 1)
        return float(counts.max(axis=1).sum() / len(labels))

    def best_accuracy(self) -> float:
        """The most that any classifier can score: rows with equal inputs get one answer."""
        return self._ceiling

    def chance(self) -> float:
        """The accuracy of always giving the commonest class."""
        return float(np.bincount(self.test.labels).max() / len(self.test.labels))

    def __repr__(self) -> str:
        return repr(self.machine)


class MachineStep(NamedTuple):
    """What an example did: its row, and for its own class and one other, the number and the sum.

    `feedback[class, clause]` is 0, or the type, 1 or 2. `moves[class, clause, literal]` is 1 for
    up and −1 for down. The sums are from before the moves, and not clipped. They include
    `empty_votes[class]`, the net vote of the empty clauses, which count as 1 while learning.
    """

    row: int
    own_class: int
    own_sum: int
    other_class: int
    other_sum: int
    feedback: Ints
    moves: Ints
    empty_votes: Ints


class MachineRun(LearningRuns):
    """`machines` has a fitted machine for each run. The first is what `fit` gives for the seed."""

    def __init__(self, task: Task, runs: int, seed: int | None) -> None:
        super().__init__(runs, seed)
        self.task, self._learning = task, task.machine.learning()
        blank, classes = task.machine.teams_, len(task.machine.classes_)
        require_room(classes, blank.clauses, len(blank.names), self.runs)
        self.machines = [copy.copy(task.machine) for _ in range(self.runs)]
        for machine, key in zip(self.machines, keys_of(self.seed, self.runs), strict=True):
            machine.teams_ = Teams(classes, blank.clauses, blank.names, blank.depth, key)
        self._examples = [
            task.examples._replace(order=task.examples.order.copy()) for _ in self.machines
        ]
        self._scores: list[Floats] = []
        self._before, self._present = blank, (-1, np.zeros(0))

    @property
    def plays(self) -> int:
        # The last run is the last to move, so after Ctrl-C the next `advance` levels them.
        return self.machines[-1].teams_.seen

    def accuracy(self) -> Floats:
        """For each run, the present accuracy on the test examples."""
        if self._present[0] != self.plays:
            scores = [machine.teams_.accuracy(self.task.test) for machine in self.machines]
            self._present = self.plays, np.array(scores)
        return self._present[1].copy()

    def training_accuracy(self) -> Floats:
        """For each run, the present accuracy on the examples that it learns from."""
        return np.array([own.teams_.accuracy(self.task.examples) for own in self.machines])

    @property
    def latest(self) -> MachineStep | None:
        """What the last example did to the first run."""
        if not self.plays:
            return None
        teams = self.machines[0].teams_
        row, own, own_sum, other, other_sum = teams.judged.tolist()
        moves = teams.states() - self._before.states()
        empty = ~self._before.included().any(axis=2) @ np.repeat([1, -1], teams.clauses // 2)
        return MachineStep(row, own, own_sum, other, other_sum, teams.given.copy(), moves, empty)

    def _recorded(self, marks: int) -> Floats:
        return np.reshape(self._scores[:marks], (marks, self.runs))

    def _go_towards(self, goal: int) -> None:
        if self.plays == MARKS[len(self._scores)]:
            self._scores.append(self.accuracy())
        first = self.machines[0].teams_
        stop = min(goal, int(MARKS[len(self._scores)]), self.plays + first.slice_steps)
        if stop == goal > first.seen:
            first.learn(self._examples[0], self._learning, goal - 1 - first.seen)
            self._before = copy.deepcopy(first)
        for machine, examples in zip(self.machines, self._examples, strict=True):
            if (steps := stop - machine.teams_.seen) > 0:
                machine.teams_.learn(examples, self._learning, steps)
