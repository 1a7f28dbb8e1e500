"""The changing state of some runs, and the calls to the kernel that move it on."""

import copy
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..numerics.work import interruptible
from . import kernel, short_cut
from .draws import CERTAIN, Array, opening
from .program import Program
from .word_layout import KEY, PLAYERS, REGIME, STATES, WEIGHT

# Runs times players, where a scheme counts once more for each of its probabilities.
MAX_PLAYERS_IN_RUNS = 1_000_000


def keys_of(program: Program, runs: int, seed: int) -> Array:
    """A key for each run, which does not depend on how many there are."""
    per_run = len(program.lineup.players) + program.schemes.width
    runs = checks.whole("runs", runs, 1, max(1, MAX_PLAYERS_IN_RUNS // per_run))
    return np.random.SeedSequence(seed).generate_state(runs, np.uint64)


class Placement(NamedTuple):
    """After so many `plays`, a `player` of the first run was put in a `state`."""

    plays: int
    player: int
    state: int


class Log(NamedTuple):
    """Copies of a track's `runs` and `chances`, one for each of `stops`.

    A *brief* log keeps only the odd words of a record: the regime, then each player's wins.
    """

    stops: Ints
    runs: Array
    chances: Floats


class Track:
    """`runs` has a record for each run. `words` is the program's, with the tallies filled in.

    `numbers` are those that the schemes keep. A *scored* track in a medium adds up each run's
    `regret`. That slows the fastest kernels, so only a scheme's track is scored unasked.

    A track made from the same `keys` and `placements` repeats the same plays. So no history is
    stored: whoever needs it makes a new track and replays.
    """

    def __init__(
        self,
        program: Program,
        keys: Array,
        placements: Sequence[Placement] = (),
        scored: bool = False,
    ) -> None:
        game, start = program.lineup.game, program.lineup.start
        self.program, self.placements = program, placements
        # The kernel itself counts the plays, so that Ctrl-C cannot put the count out of step.
        self.clock = np.zeros(1, np.int64)
        choices = np.array([*game.actions, game.regimes])
        for player in program.schemes.first_choices:
            choices[player] = CERTAIN
        with interruptible():
            drawn = opening(keys, choices)
        for player, thresholds in program.schemes.first_choices.items():
            drawn[:, player] = np.searchsorted(thresholds, drawn[:, player], side="right")
        if start is not None:
            drawn[:, :-1] = start
        self.runs = np.zeros((len(keys), PLAYERS + 2 * game.players), np.uint64)
        self.runs[:, KEY], self.runs[:, REGIME] = keys, drawn[:, -1]
        self.runs[:, STATES] = program.starting_positions(drawn[:, :-1])
        self.words = program.words.copy()
        self._pair_tables: short_cut.PairTables | None = None
        self.numbers = program.schemes.opening_numbers(len(keys))
        self.scored = scored or (game.players == 1 and self.chances.size > 0)
        self.regret = np.zeros(len(keys) * self.scored)
        self._gaps = program.gaps if self.scored else None

    @property
    def chances(self) -> Floats:
        return self.numbers.chances

    @property
    def played(self) -> int:
        return int(self.clock[0])

    @property
    def plays_per_call(self) -> int:
        """Some 10 ms of work, so that Ctrl-C soon gets in."""
        return max(1, 8_000_000 // (self.runs.size + self.program.schemes.cost * len(self.runs)))

    def between(self, first: int, end: int) -> Sequence[Placement]:
        """The placements made after at least `first` plays, and fewer than `end`."""
        begin, stop = (bisect_left(self.placements, (plays,)) for plays in (first, end))
        return self.placements[begin:stop]

    def apply_placements(self) -> None:
        """Make those of the present play. Making them twice, as after Ctrl-C, does no harm."""
        for _, player, state in self.between(self.played, self.played + 1):
            self.runs[0, STATES][player] = self.program.position(player, state)

    def on_best(self) -> Array:
        """In a medium, which runs are about to play a best action."""
        gaps = self.program.gaps
        self.apply_placements()
        rows = self.words[self.runs[:, PLAYERS] + WEIGHT]
        if self.program.switch is not None:
            rows += self.runs[:, REGIME] * self.program.switch[1]
        return gaps[rows] == 0

    def fork(self, runs: Any = slice(None)) -> "Track":
        """A copy, by default of all the runs, that can play on while this one stays where it is."""
        twin = copy.copy(self)
        twin.clock, twin.words = self.clock.copy(), self.words.copy()
        twin.runs, twin.numbers = self.runs[runs].copy(), self.numbers.of_runs(runs)
        twin.regret = self.regret[runs].copy() if self.scored else self.regret
        return twin

    def blank_log(self, stops: Ints, brief: bool = False) -> Log:
        runs = np.empty(
            (len(stops), len(self.runs), self.runs.shape[1] // (2 if brief else 1)), np.uint64
        )
        return Log(stops, runs, np.empty((len(stops), *self.chances.shape)))

    def advance(self, goal: int, log: Log | None = None) -> None:
        """Play on to `goal`, filling in the stops of `log` that come on the way."""
        log = log or self.blank_log(np.zeros(0, np.int64))
        while self.played < goal:
            end = min(goal, self.played + self.plays_per_call)
            if self.placements:
                self.apply_placements()
                end = next((own.plays for own in self.between(self.played + 1, end)), end)
            if self.program.schemes.may_fail:
                # A user's update may fail, or be interrupted, in the middle of a play.
                trial = self.fork()
                with self.program.schemes.watched(trial.numbers):
                    trial._play(end, log)
                vars(self).update(vars(trial))
            else:
                self._play(end, log)

    def _play(self, end: int, log: Log) -> None:
        program = self.program
        due = slice(*np.searchsorted(log.stops, [self.played, end], side="right"))
        stops, runs = np.append(log.stops[due], end), self.runs.reshape(-1)
        logged = log.runs[due].reshape(-1, len(self.runs) * log.runs.shape[2])
        if not self.scored and short_cut.pays(
            program, end - self.played, len(self.runs), len(stops)
        ):
            self._pair_tables = self._pair_tables or short_cut.tabulated(program)
            short_cut.play(self.clock, stops, self._pair_tables, self.words, runs, logged)
            return
        kernel.play(
            self.clock,
            stops,
            program.roster,
            program.picks,
            program.joint,
            program.common,
            program.own_columns,
            program.switch,
            program.personal,
            program.schemes.with_rules(self.numbers) if program.has_lotteries else None,
            (self._gaps, self.regret) if self.scored else None,
            self.words,
            runs,
            logged,
            log.chances[due],
        )
