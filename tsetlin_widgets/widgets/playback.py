"""An explorer's runs: playing, pausing, and replaying up to the same play after a change."""

import math
from time import perf_counter

from ..learners import Automaton
from ..setups import Setup
from ..setups.base import at_most
from ..simulation import Run
from ..system import System

MAX_LIVE_STATES = 500_000
# Plays of one player between looks at the clock: about two milliseconds.
_SLICE = 600_000
# A page that was hidden or busy resumes where it was, and does not jump ahead.
_LONGEST_GAP = 0.25


class Playback:
    """`reached` is the play on show. After a change, `run` may need some frames to catch up.

    `run` is None, and `refusal` says why, if the system is too large to simulate live.
    """

    def __init__(self, reached: int, playing: bool) -> None:
        self.reached, self.playing = reached, playing
        self.run: Run[System] | None = None
        self.refusal = ""
        self._owed, self._last_time = 0.0, perf_counter()

    def load(self, system: System, setup: Setup) -> None:
        self.run, self.refusal = None, ""
        self.reached = min(self.reached, setup.horizon)
        states = sum(own.states for own in set(system.players) if isinstance(own, Automaton))
        try:
            at_most("states among the players", states, MAX_LIVE_STATES)
            self.run = system.simulate(0, setup.runs, setup.seed)
        except ValueError as refusal:
            self.refusal = f"Nothing is simulated. {refusal}"

    @property
    def behind(self) -> bool:
        return self.run is not None and self.run.plays < self.reached

    def play(self) -> None:
        self.playing, self._owed, self._last_time = True, 1.0, perf_counter()

    def advance(self, setup: Setup, deadline: float = math.inf) -> float | None:
        """Catch up, then make the plays that are due. Returns the seconds until more are."""
        now, run = perf_counter(), self.run
        elapsed, self._last_time = now - self._last_time, now
        if run is None:
            return None
        goal = self.reached
        if self.playing and not self.behind:
            self._owed += setup.speed * min(
                elapsed, _LONGEST_GAP + 1 / setup.speed * (setup.speed < 60)
            )
            goal = min(goal + int(self._owed), setup.horizon)
            self._owed %= 1
        self.catch_up(goal, deadline)
        self.playing &= self.reached < setup.horizon
        if self.behind:
            return 0
        if not self.playing:
            return None
        return (1 - self._owed) / setup.speed if setup.speed < 60 else 0

    def catch_up(self, goal: int, deadline: float = math.inf) -> None:
        if run := self.run:
            per_slice = max(1, _SLICE // (run.runs * len(run.system.players)))
            while run.plays < goal and perf_counter() < deadline:
                run.advance(min(goal - run.plays, per_slice))
            self.reached = max(self.reached, run.plays)
