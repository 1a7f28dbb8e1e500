"""The exact results that pictures and explorers ask for, worked out within a deadline.

A figure for a paper sets no deadline and gets whole answers. An explorer gets what fits in a
frame, and calls `work` in later frames for the rest.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from time import perf_counter
from typing import Generic

import numpy as np

from ..checks import Floats, Ints
from ..exact import Horizon, LongRun
from ..learners import Classical
from ..numerics.work import IN_CODE, Limits, NoExactResult, Result, Work
from ..system import System
from .depth import Build, depth_curve

# Ten round counts of plays to a decade, up to 10^15.
ROUND_COUNTS = np.unique(
    np.outer(10 ** np.arange(15), [10, 13, 16, 20, 25, 30, 40, 50, 60, 80, 100]) // 10
)


class Job(Generic[Result]):
    """`value` is None until something is known, and may be partial until `done`."""

    def __init__(self, work: Work[Result]) -> None:
        self._work = work
        self.value: Result | None = None
        self.refusal = ""
        self.done = False

    def step(self) -> bool:
        """Do one slice, and say whether it brought news."""
        try:
            known = next(self._work)
        except StopIteration as end:
            self.value, self.done = end.value, True
        except NoExactResult as refusal:
            self.refusal, self.done = str(refusal), True
        else:
            if known is None:
                return False
            self.value = known
        return True


class Analysis:
    """`build` and `depth` place the system in a family of depths; without one, `depth` is None."""

    def __init__(
        self,
        system: System,
        build: Build,
        depth: int | None = None,
        limits: Limits = IN_CODE,
        earlier: "Analysis | None" = None,
    ) -> None:
        self.system, self.build, self.depth, self.limits = system, build, depth, limits
        self.deadline = math.inf
        self._jobs: dict[Hashable, Job] = {}
        # A curve against the depth outlives a move of the depth slider.
        self._curves: dict[Hashable, Job] = {}
        self._inherited = earlier._curves if earlier else {}

    @classmethod
    def of(
        cls, system: System, vary: int | None, limits: Limits, earlier: "Analysis | None" = None
    ) -> "Analysis":
        """In the family where the depth of the player `vary`, or of all, is what changes."""
        players = system.players if vary is None else [system.players[system.index(vary)]]
        depth = next((own.depth for own in players if isinstance(own, Classical)), None)
        build = (lambda _: system) if depth is None else partial(system.at_depth, player=vary)
        return cls(system, build, depth, limits, earlier)

    @cached_property
    def limit(self) -> float | None:
        """Where W(n) is heading: the system's limit, if `build` varies all depths and no more."""
        payoff = self.system.limit().payoff
        if payoff is None or _fingerprint(self.build) != _fingerprint(self.system.at_depth):
            return None
        return payoff

    @property
    def symbol(self) -> str:
        """W(5), or plain W where no one short number is the depth."""
        depths = {getattr(player, "depth", self.depth) for player in self.system.players[:4]}
        return (
            f"W({self.depth})" if depths == {self.depth} and 0 < (self.depth or 0) < 1000 else "W"
        )

    @property
    def pending(self) -> bool:
        return not all(job.done for job in self._jobs.values())

    def work(self) -> bool:
        """Give the unfinished jobs turns until the deadline, and say whether there is news."""
        news = False
        while self.pending and perf_counter() < self.deadline:
            key = next(key for key, job in self._jobs.items() if not job.done)
            self._jobs[key] = job = self._jobs.pop(key)
            news |= job.step()
        return news

    def ask(self, key: Hashable, begin: Callable[[], Work[Result]]) -> Job[Result]:
        if key not in self._jobs:
            job = self._jobs[key] = self._curves.get(key) or Job(begin())
            while not job.done and perf_counter() < self.deadline:
                job.step()
        return self._jobs[key]

    def payoff(self, player: int = 0) -> Job[float]:
        return self.ask(("payoff", player), lambda: self.system.solve_payoff(player, self.limits))

    def mean_payoff(self, player: int | None) -> float | None:
        """One player's W or the mean of all, if known."""
        if player is not None or self.payoff().value is None:
            return self.payoff(player or 0).value
        plays, game = self.plays().value, self.system.game
        payoffs = np.mean([game.expected(seat) for seat in range(game.players)], axis=0)
        return None if plays is None else float(np.vdot(plays, payoffs))

    def plays(self) -> Job[Floats]:
        return self.ask("plays", lambda: self.system.solve_plays(self.limits))

    def long_run(self) -> Job[LongRun]:
        return self.ask("long run", lambda: self.system.solve(self.limits))

    def horizon(
        self, player: int | None = 0, system: System | None = None, farthest: int = 10**15
    ) -> Job[Horizon]:
        """Of this system, or of a rival."""
        own: System = system or self.system
        steps: Ints = ROUND_COUNTS[: np.searchsorted(ROUND_COUNTS, farthest) + 1]
        key = ("horizon", player, own.players[:2], farthest)
        return self.ask(key, lambda: own.solve_horizon(steps, player, self.limits))

    def curve(self, build: Build, depths: Sequence[int], player: int = 0) -> Job[Floats]:
        key = ("curve", _fingerprint(build), tuple(depths), player)
        if key in self._inherited:
            self._curves[key] = self._inherited[key]
        self._curves[key] = self.ask(key, lambda: depth_curve(build, depths, player, self.limits))
        return self._curves[key]


def _fingerprint(build: Build) -> Hashable:
    """Two members tell a family from any other that an explorer's controls can make of it."""
    try:
        return repr(build(2)), repr(build(3))
    except ValueError:
        return build
