"""The exact results of one system that pictures and explorers ask for, as jobs.

`player=None` stands for the mean of all players.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..checks import Floats, Ints
from ..exact import Cycle, Horizon, LongRun
from ..numerics.work import IN_CODE, Limits
from ..system import TOLERANCE, System
from ..theory import Value, value
from .curves import payoffs_at
from .depth import Found, search_best_depth
from .family import Family
from .jobs import Job, Jobs

if TYPE_CHECKING:
    import networkx as nx

# Ten round counts of plays to a decade, up to 10^15.
ROUND_COUNTS = np.unique(
    np.outer(10 ** np.arange(15), [10, 13, 16, 20, 25, 30, 40, 50, 60, 80, 100]) // 10
)


class Analysis(Jobs):
    """The system is the member of `family` at `depth`, which is None if it has no place there.

    What belongs to the family is taken over from `earlier`, and so outlives a change of depth.
    """

    def __init__(
        self,
        system: System,
        family: Family | None = None,
        depth: int | None = None,
        limits: Limits = IN_CODE,
        earlier: "Analysis | None" = None,
    ) -> None:
        super().__init__(earlier)
        self.system, self.depth, self.limits = system, depth, limits
        self.family = family or Family.of(system)

    @classmethod
    def of(
        cls,
        system: System,
        vary: int | None = None,
        limits: Limits = IN_CODE,
        earlier: "Analysis | None" = None,
    ) -> "Analysis":
        """In the family where the depth of the player `vary`, or of all, is what changes."""
        family = Family.of(system, vary)
        return cls(system, family, family.depth, limits, earlier)

    @property
    def limit(self) -> float | None:
        """Where the first player's W(n) is heading, if that is known."""
        return None if self.family.limit is None else self.family.limit.payoff

    @property
    def symbol(self) -> str:
        """W(5), or plain W where no one short number is the depth."""
        depths = {own.depth or self.depth for own in self.system.players[:4]}
        return (
            f"W({self.depth})" if depths == {self.depth} and 0 < (self.depth or 0) < 1000 else "W"
        )

    def payoff(self, player: int | None = 0) -> Job[float]:
        return self.ask(("payoff", player), lambda: self.system.solve_payoff(player, self.limits))

    def plays(self) -> Job[Floats]:
        """The share of each play, `[regime, action_1, …]`."""
        return self.ask("plays", lambda: self.system.solve_plays(self.limits))

    def shares(self, player: int = 0) -> Job[Floats]:
        """The share of each of the player's actions."""
        return self.ask(("shares", player), lambda: self.system.solve_shares(player, self.limits))

    def votes(self) -> Job[Floats]:
        """The share of the plays with each count of yes votes."""
        return self.ask("votes", lambda: self.system.solve_votes(self.limits))

    def spread(self) -> Job[Floats]:
        """The mean number of players on each action."""
        return self.ask("spread", lambda: self.system.solve_spread(self.limits))

    def long_run(self) -> Job[LongRun]:
        return self.ask("long run", lambda: self.system.solve(self.limits))

    def horizon(
        self, player: int | None = 0, system: System | None = None, farthest: int = 10**15
    ) -> Job[Horizon]:
        """At round counts of plays, for this system or for a rival."""
        own: System = system or self.system
        steps: Ints = ROUND_COUNTS[: np.searchsorted(ROUND_COUNTS, farthest) + 1]
        key = ("horizon", player, own, farthest)
        return self.ask(key, lambda: own.solve_horizon(steps, player, self.limits))

    def waiting_time(self, player: int | None = 0) -> Job[int | None]:
        """As `System.waiting_time`. Done, unrefused and None means more than 10^15 plays."""
        return self.ask(
            ("waiting time", player),
            lambda: self.system.solve_waiting_time(TOLERANCE, player, self.limits),
        )

    def curve(self, family: Family, depths: Sequence[int], player: int | None = 0) -> Job[Floats]:
        """W at the first of `depths`, as far as the limits allow: for `self.family`, or a rival."""
        limits = self.limits
        return self.ask(
            ("curve", family.key, tuple(depths), player),
            lambda: payoffs_at(family, depths, player, limits),
            lasting=True,
        )

    def best_depth(self, player: int | None = 0) -> Job[Found]:
        """As `tw.best_depth`. It has no value until it is done."""
        family, limits = self.family, self.limits
        return self.ask(
            ("best depth", family.key, player),
            lambda: search_best_depth(family, None, player, limits),
            lasting=True,
        )

    def value(self) -> Job[Value]:
        """Of a zero-sum game."""
        game = self.system.game
        return self.ask(("value", game), lambda: value(game), lasting=True)

    def cycles(self, system: System | None = None) -> Job[list[Cycle]]:
        """Of this system, or of another such as its twin without noise."""
        own: System = system or self.system
        return self.ask(("cycles", own), lambda: own.solve_cycles(self.limits))

    def play_graph(self) -> Job["nx.DiGraph"]:
        return self.ask("play graph", lambda: self.system.solve_play_graph(self.limits))
