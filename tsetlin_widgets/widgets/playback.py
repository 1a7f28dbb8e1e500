"""An explorer's runs: playing, pausing, and replaying up to the same play after a change."""

import math
from time import perf_counter
from typing import Any, NamedTuple

from ..checks import cause_of
from .tab import Tab

# Moves of one automaton between looks at the clock: about two milliseconds.
_SLICE = 600_000
# The share of a frame's time after which a replay's pace is judged.
_TRIAL_SHARE = 0.25
# A page that was hidden or busy resumes where it was, and does not jump ahead.
_LONGEST_GAP = 0.25


class Moment(NamedTuple):
    """How many plays the runs have made, and whether they go on.

    `by_hand` lists the plays after which a person put the first run in a state, and that state.
    """

    plays: int
    playing: bool
    by_hand: tuple[tuple[int, int], ...] = ()


class Playback:
    """`reached` is the play on show. After a change, `run` may need some frames to catch up.

    `run` is None, and `refusal` says why, if the system is too large to simulate live.
    """

    def __init__(self, moment: Moment) -> None:
        self.reached, self.playing = moment.plays, moment.playing
        self.by_hand = dict(moment.by_hand)
        self.run: Any = None
        self.refusal = ""
        self._owed, self._last_time, self._per_slice = 0.0, perf_counter(), 1

    @property
    def moment(self) -> Moment:
        return Moment(self.reached, self.playing, tuple(sorted(self.by_hand.items())))

    @property
    def behind(self) -> bool:
        return self.run is not None and self.run.plays < self.reached

    def load(self, system: Any, tab: Tab) -> None:
        self.run, self.refusal = None, ""
        self._per_slice = max(1, _SLICE // tab.cost(system))
        try:
            self.run = tab.simulation(system)
        except ValueError as refusal:
            self.refusal = f"Nothing is simulated. {cause_of(refusal)}"
        else:
            self._move_by_hand()

    def cut(self, plays: int) -> None:
        """Go no further than `plays`. The runs must be loaded again."""
        self.reached = min(self.reached, plays)
        self.by_hand = {at: state for at, state in self.by_hand.items() if at <= plays}

    def play(self) -> None:
        self.playing, self._owed, self._last_time = True, 1.0, perf_counter()

    def place(self, state: int) -> None:
        """Put the first run in `state`, now and in every replay."""
        self.by_hand[self.reached] = state
        self._move_by_hand()

    def advance(self, tab: Tab, deadline: float = math.inf) -> float | None:
        """Catch up, then make the plays that are due. Returns the seconds until more are."""
        now = perf_counter()
        elapsed, self._last_time = now - self._last_time, now
        if self.run is None:
            return None
        goal, slow = self.reached, tab.speed < 60
        if self.playing and not self.behind:
            self._owed += tab.speed * min(elapsed, _LONGEST_GAP + slow / tab.speed)
            goal = min(goal + int(self._owed), tab.horizon)
            self._owed %= 1
        if self.behind and not self.run.plays:
            # A replay that will not fit in this frame anyway must not hold up the first picture.
            self.catch_up(goal, now + _TRIAL_SHARE * (deadline - now))
            deadline = deadline if self.run.plays >= _TRIAL_SHARE * goal else now
        self.catch_up(goal, deadline)
        self.playing &= self.reached < tab.horizon
        if self.behind:
            return 0
        if not self.playing:
            return None
        return (1 - self._owed) / tab.speed if slow else 0

    def catch_up(self, goal: int, deadline: float = math.inf) -> None:
        if (run := self.run) is None:
            return
        while run.plays < goal and perf_counter() < deadline:
            stops = [goal, run.plays + self._per_slice, *self.by_hand]
            run.advance(min(stop for stop in stops if stop > run.plays) - run.plays)
            self._move_by_hand()
        self.reached = max(self.reached, run.plays)

    def _move_by_hand(self) -> None:
        if self.run.plays in self.by_hand:
            self.run.place(self.by_hand[self.run.plays])
