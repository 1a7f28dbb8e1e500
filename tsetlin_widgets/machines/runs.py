"""What the seeded runs of a clause and of a machine share."""

from typing import Self

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..numerics.statistics import standard_error

MAX_EXAMPLES_SEEN, MAX_LEARNING_RUNS = 10**15, 10_000
SECONDS_BEFORE_BAR = 2
# The counts of examples at which accuracy is recorded. The last is never reached.
MARKS = np.unique(np.round(10 ** (np.arange(16 * 16) / 16)).astype(np.int64))


def keys_of(seed: int, runs: int) -> Ints:
    """A run's key does not depend on how many runs there are."""
    return np.random.SeedSequence(seed).generate_state(runs, np.uint64)


def marks_up_to(last: int) -> Ints:
    return np.append(MARKS[: np.searchsorted(MARKS, last)], last) if last else MARKS[:0]


class LearningRuns:
    """Independent runs, each of which has seen `plays` examples."""

    def __init__(self, runs: int, seed: int | None) -> None:
        self.runs = checks.whole("runs", runs, 1, MAX_LEARNING_RUNS)
        self.seed = checks.seed(seed)

    @property
    def plays(self) -> int:
        raise NotImplementedError

    def advance(self, steps: int) -> Self:
        """Go on for `steps` examples. The result is the same however they are split."""
        goal = self.plays + checks.whole("steps", steps, 0, MAX_EXAMPLES_SEEN - self.plays)
        while self.plays < goal:
            self._go_towards(goal)
        return self

    def accuracy(self) -> Floats:
        raise NotImplementedError

    def standard_error(self) -> float:
        """That of the mean of `accuracy()`; NaN for one run."""
        return standard_error(self.accuracy())

    def history(self) -> tuple[Ints, Floats]:
        """Counts of examples up to the present one, and `accuracy()` at each, `[count, run]`."""
        marks = marks_up_to(self.plays)
        if not self.plays:
            return marks, np.zeros((0, self.runs))
        return marks, np.vstack([self._recorded(len(marks) - 1), self.accuracy()])

    def _go_towards(self, goal: int) -> None:
        """Do a slice of the work, short enough for Ctrl-C to get in."""
        raise NotImplementedError

    def _recorded(self, marks: int) -> Floats:
        """The accuracy at so many of the `MARKS`."""
        raise NotImplementedError

    def __repr__(self) -> str:
        own = f"runs={self.runs}, plays={self.plays}, seed={self.seed}"
        return f"<{type(self).__name__}: {own}>"
