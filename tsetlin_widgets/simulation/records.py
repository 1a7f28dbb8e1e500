"""What a replay of a run reports."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..checks import Floats, Ints
from .draws import Array


@dataclass(frozen=True, eq=False)
class Trace:
    """Single plays of one run, numbered in `plays` from 1, and the medium's regime in each.

    `states`, `actions` and `won` are `[play, player]`.
    """

    plays: Ints
    regimes: Ints
    states: Ints
    actions: Ints
    won: Array


@dataclass(frozen=True, eq=False)
class Passage:
    """For each run, after how many `plays` and for which `action`. Whole numbers, if all finished.

    A run that has not got there yet has infinite `plays`, and NaN for its `action`. So the mean of
    `plays` is infinite until every run has finished: unlike NaN, nothing skips infinity. Its median
    is right once more than half have.
    """

    plays: Floats
    action: Floats

    @classmethod
    def earliest(cls, passages: Ints) -> Self:
        """From the play at which each `[run, action]` passed, negative if it has not."""
        times = np.where(passages < 0, np.inf, passages)
        plays, action = times.min(axis=1), times.argmin(axis=1)
        if np.isfinite(plays).all():
            return cls(plays.astype(np.int64), action)
        return cls(plays, np.where(np.isfinite(plays), action, np.nan))

    @property
    def finished(self) -> Array:
        """Which runs have got there."""
        return np.isfinite(self.plays)
