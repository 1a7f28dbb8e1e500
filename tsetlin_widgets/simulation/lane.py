"""One learner's runs in a race, of which only the means over the runs are kept."""

import numpy as np

from ..checks import Ints
from ..lineup import Lineup
from ..numerics.statistics import Course
from .program import Program
from .records import Passage
from .track import Track, keys_of


class Lane:
    """The same runs as `simulate` makes with this seed, measured after each of `stops` plays.

    It also watches for the first probability to reach `level`, if the learner keeps any.
    """

    def __init__(self, lineup: Lineup, stops: Ints, runs: int, seed: int, level: float) -> None:
        program = Program(lineup)
        self._track = Track(program, keys_of(program, runs, seed), scored=True)
        self._stops, self._actions = stops, lineup.players[0].actions
        if lineup.players[0].keeps_probabilities:
            self._track.numbers = self._track.numbers.watching(level)
        # `[stop]`: the mean regret, its mean square about that, and the share on a best action.
        self._measured: list[tuple[float, float, float]] = []

    def advance(self, plays: int) -> None:
        """Play on to `plays`, unless it has come that far already."""
        track = self._track
        for stop in self._stops[len(self._measured) : self._stops.searchsorted(plays, "right")]:
            track.advance(int(stop) - 1)
            on_best = track.on_best()
            track.advance(int(stop))
            mean = track.regret.sum() / len(on_best)
            spread = track.regret - mean
            share = np.count_nonzero(on_best) / len(on_best)
            self._measured.append((mean, spread @ spread / len(on_best), share))
        track.advance(plays)

    def courses(self, plays: int) -> tuple[Course, Course]:
        """The regret and the chance of a best action, at the stops up to `plays`."""
        count = int(self._stops.searchsorted(plays, "right"))
        regret, variance, share = np.array(self._measured[:count]).reshape(-1, 3).T
        freedom = len(self._track.runs) - 1 or np.nan
        return (
            Course(self._stops[:count], regret, np.sqrt(variance / freedom)),
            Course(self._stops[:count], share, np.sqrt(share * (1 - share) / freedom)),
        )

    def passage(self, plays: int) -> Passage:
        passages = self._track.numbers.passages[:, : self._actions]
        return Passage.earliest(np.where(passages <= plays, passages, -1))
