"""A game and its players: the facade over exact analysis, theory and simulation."""

import warnings
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from . import catalogue, checks, exact, measures, theory
from .checks import Floats, Ints, Refusal
from .exact import grouping
from .games.crowds import Crowd
from .learners.custom import guessing
from .lineup import Lineup
from .numerics.memo import Memo
from .numerics.statistics import Course
from .numerics.work import IN_CODE, Limits, NoExactResult, Work, finish

if TYPE_CHECKING:
    import networkx as nx

    from .simulation import Run

# How near to W the expected average must stay for W to have shown.
TOLERANCE = 0.01
_RESULTS = ("_known", "_guessing")


@catalogue.system
class System(Lineup):
    """`System(game, *players, start=None)`: automata that play a game over and over.

    `start` is one action per player; by default every action and regime is equally likely. The
    classical automata start at level 1. Players and actions count from 0.

    `player=None` stands for the mean of all players.

    In a game that treats its players alike, exact methods only count the like ones.

    Exact methods raise `NoExactResult` if the system is too large, or has a scheme for a player.
    """

    def __getstate__(self) -> dict[str, Any]:
        """Results are left out: they are large, and a worker can compute them again."""
        return {name: value for name, value in vars(self).items() if name not in _RESULTS}

    def payoff(self, player: int | None = 0) -> float:
        """W: the exact long-run average payoff per play, between −1 and 1."""
        return finish(self.solve_payoff(player, IN_CODE))

    def payoff_fraction(self, player: int | None = 0) -> Fraction:
        """W without any rounding, for a small system given in fractions or short decimals."""
        return exact.payoff_fraction(self, self.whose(player))

    def transition_matrix(self) -> exact.TransitionMatrix:
        """The sparse `.matrix` of one play over all the system's `.states`, with their names."""
        return exact.transition_matrix(self)

    def frequencies(self, player: int = 0) -> Floats:
        """The exact long-run share of each of the player's actions."""
        return finish(self.solve_shares(player, IN_CODE))

    def votes(self) -> Floats:
        """The exact long-run share of the plays with 0, 1, 2… yes votes, in a Goore game."""
        return finish(self.solve_votes(IN_CODE))

    def spread(self) -> Floats:
        """The exact long-run mean number of players on each action."""
        return finish(self.solve_spread(IN_CODE))

    def play_frequencies(self) -> Floats:
        """The exact long-run share of each play, `[action_1, …, action_ν]`."""
        return finish(self.solve_plays(IN_CODE)).sum(axis=0)

    def occupancy(self, player: int = 0) -> Floats:
        """The exact long-run share of each of the player's states."""
        own = self.index(player)
        long_run = finish(self._long_run(grouping.for_shares(self, own), IN_CODE))
        return self.players[own].own_shares(long_run.occupancy[own].copy())

    def chance(self, player: int | None = 0) -> float:
        """W₀: the payoff if everyone picked actions at random. To beat it is to be expedient."""
        if self.game.regimes == 1:
            return self.game.chance(player)
        return self._guessing.payoff(player)

    def limit(self) -> theory.Limit:
        """The first player's `.payoff` as all depths grow, equal, to ∞, and the `.reason`."""
        return theory.limit(self)

    def value(self) -> theory.Value:
        """A zero-sum game's `.max_min`, `.min_max` and `.von_neumann` value."""
        return finish(theory.value(self.game))

    def horizon(self, steps: Any, player: int | None = 0) -> exact.Horizon:
        """The exact `.mean` and `.std` of the average payoff after each count in `steps`."""
        counts = np.atleast_1d(checks.counts("steps", steps, exact.MAX_PLAYS))
        own = self.whose(player)
        chain = finish(self._chain(grouping.for_horizon(self, own), IN_CODE))
        distinct, places = np.unique(counts, return_inverse=True)
        found = finish(exact.horizon(chain, distinct, own, IN_CODE, whole=True))
        return exact.Horizon(counts, found.mean[places], found.std[places])

    def waiting_time(self, tolerance: float = TOLERANCE, player: int | None = 0) -> int | None:
        """How long W takes to show: the first play from which on the expected average stays
        within `tolerance` of W. None if that is beyond 10^15."""
        tolerance = checks.number("tolerance", tolerance, 1e-12, 2)
        return finish(self.solve_waiting_time(tolerance, player, IN_CODE))

    def regret(self, steps: Any) -> Any:
        """The exact expected wins lost against the best action of a medium, in `steps` plays.

        For a list of counts it is an array. In a changing medium, the best is the regime's own.
        """
        return self._course(steps, 0)

    def chance_of_best(self, steps: Any) -> Any:
        """As `regret`: the exact chance that play number `steps` is of a best action."""
        return self._course(steps, 1)

    def _course(self, steps: Any, which: int) -> Any:
        counts = checks.counts("steps", steps, exact.MAX_PLAYS)
        distinct, places = np.unique(counts, return_inverse=True)
        values = finish(self.solve_regret(distinct, IN_CODE))[which].mean[places]
        return values.reshape(counts.shape) if counts.ndim else values.item()

    def settling(
        self, probability: float, runs: int = 1_000, seed: int | None = None, steps: int = 100_000
    ) -> measures.Settling:
        """A scheme's `.accuracy`, and the mean `.plays` until an action reaches `probability`.

        It is `.exact` if the chain is finite and fits. Otherwise each of `runs` runs plays until it
        settles, or for `steps` plays. Those still `.unsettled` then count in neither number.
        """
        found = self.find_settling(probability, runs, seed, steps)
        if found.unsettled:
            warnings.warn(
                f"{found.unsettled:,} of {found.runs:,} runs had not settled after {steps:,} "
                "plays, and are left out of accuracy and plays. "
                + measures.advice_on_unsettled(self, probability, found),
                stacklevel=2,
            )
        return found

    def find_settling(
        self, probability: float, runs: int, seed: int | None, steps: int
    ) -> measures.Settling:
        """As `settling`, for a caller that reports the unsettled runs itself."""
        level = checks.number("probability", probability, 0, 1)
        runs, steps = checks.whole("runs", runs, 1, 10**6), checks.whole("steps", steps, 1, 10**13)
        seed = checks.seed(seed)
        with suppress(NoExactResult):
            return finish(self.solve_settling(level, IN_CODE))
        return measures.simulated(self, level, runs, seed, steps)

    def cycles(self) -> list[exact.Cycle]:
        """A deterministic game's cycles and stable points, each with its basin among all starts."""
        return finish(self.solve_cycles(IN_CODE))

    def plays(self, count: int) -> list[tuple[int, ...]]:
        """A deterministic game's first `count` plays from `start`."""
        if self.start is None:
            raise ValueError("start is None, but a sequence of plays needs one. Pass start=.")
        count = checks.whole("count", count, 1, 10**7)
        return exact.plays_from(finish(self._whole_chain(IN_CODE)), count)

    def play_graph(self) -> "nx.DiGraph":
        """Plays as nodes; an edge's `probability` is the chance that one follows the other."""
        return finish(self.solve_play_graph(IN_CODE))

    def simulate(self, steps: int, runs: int = 1, seed: int | None = None) -> "Run[System]":
        """`runs` independent runs of `steps` plays. The same seed gives the same result."""
        from .simulation import Run

        return Run(self, runs, seed).advance(steps)

    def at_depth(self, depth: int, player: int | None = None) -> "System":
        """The same system, with one player or all that have a depth at another depth."""
        varied = self.players if player is None else [self.players[self.index(player)]]
        deepened = {own: own.at_depth(depth) for own in set(varied) if own.depth is not None}
        if not deepened:
            raise Refusal(
                f"{varied[0].name} has no depth to vary.",
                "Pass a function from a depth to a system instead.",
            )
        players = [
            deepened.get(own, own) if player in (None, index) else own
            for index, own in enumerate(self.players)
        ]
        return System(self.game, *players, start=self.start)

    def starting(self, start: Any) -> "System":
        """The same system from another start."""
        if start is None and self.start is None:
            return self
        return System(self.game, *self.players, start=start)

    # The exact methods again, as work that an explorer can do in slices between frames.

    def solve(self, limits: Limits) -> Work[exact.LongRun]:
        return self._long_run(grouping.for_everyone(self), limits)

    def solve_plays(self, limits: Limits) -> Work[Floats]:
        """The shares `[regime, action_1, …]`."""
        return (yield from self._shares(grouping.for_everyone(self), limits)).table()

    def solve_shares(self, player: int, limits: Limits) -> Work[Floats]:
        own = self.index(player)
        return (yield from self._shares(grouping.for_shares(self, own), limits)).actions(own)

    def solve_spread(self, limits: Limits) -> Work[Floats]:
        return (yield from self._shares(grouping.for_shares(self, None), limits)).spread()

    def solve_votes(self, limits: Limits) -> Work[Floats]:
        if self.game.vote_rewards is None:
            raise Refusal("The players of this game do not vote.", "Use play_frequencies.")
        return (yield from self._shares(grouping.for_shares(self, None), limits)).votes()

    def solve_payoff(self, player: int | None, limits: Limits) -> Work[float]:
        own = self.whose(player)
        shares = yield from self._shares(grouping.for_payoff(self, own), limits, for_payoff=True)
        return min(max(shares.payoff(own), -1.0), 1.0) + 0.0

    def solve_waiting_time(
        self, tolerance: float, player: int | None, limits: Limits
    ) -> Work[int | None]:
        own = self.whose(player)
        groups = grouping.for_payoff(self, own)
        states = (yield from self._long_run(groups, limits)).states
        chain = yield from self._chain(groups, limits)
        return (yield from exact.waiting_time(chain, states, own, tolerance, limits))

    def solve_horizon(self, steps: Ints, player: int | None, limits: Limits) -> Work[exact.Horizon]:
        chain = yield from self._chain(grouping.for_horizon(self, player), limits)
        return (yield from exact.horizon(chain, steps, player, limits))

    def solve_regret(self, steps: Ints, limits: Limits) -> Work[tuple[Course, Course]]:
        """The regret and the chance of a best action, for increasing `steps`."""
        gaps, chain = self.gaps, (yield from self._whole_chain(limits))
        return (yield from exact.regret(chain, gaps, steps, limits))

    def solve_settling(self, level: float, limits: Limits) -> Work[measures.Settling]:
        best, chain = measures.best_actions(self, level), (yield from self._whole_chain(limits))
        return measures.Settling(*(yield from exact.settling(chain, level, best, limits)))

    def solve_cycles(self, limits: Limits) -> Work[list[exact.Cycle]]:
        chain = yield from self.starting(None)._whole_chain(limits)
        return exact.cycles(chain)

    def solve_play_graph(self, limits: Limits) -> Work["nx.DiGraph"]:
        chain = yield from self.starting(None)._whole_chain(limits)
        return exact.play_graph(chain)

    def whose(self, player: int | None) -> int | None:
        """A checked `player=` argument that may be None."""
        return None if player is None else self.index(player)

    @cached_property
    def _guessing(self) -> "System":
        return System(self.game, guessing(self.game.actions[0]))

    # `groups` says which players are only counted. With None, all are told apart.

    @cached_property
    def _known(self) -> Memo:
        return Memo()

    def _shares(
        self, groups: exact.Grouping | None, limits: Limits, for_payoff: bool = False
    ) -> Work[exact.Shares]:
        """By a closed form if there is one."""
        if (plays := theory.play_shares(self, for_payoff)) is not None:
            return exact.PlayShares(self.game, plays[None])
        as_a_whole = groups is not None and not any(groups.group_of)
        if (votes := theory.vote_shares(self, as_a_whole)) is not None:
            return exact.CountShares.of_votes(cast(Crowd, self.game), votes)
        return (yield from self._long_run(groups, limits)).shares

    def _long_run(self, groups: exact.Grouping | None, limits: Limits) -> Work[exact.LongRun]:
        def solved() -> Work[exact.LongRun]:
            return (yield from exact.long_run((yield from self._chain(groups, limits)), limits))

        return self._known.once(("long run", groups), limits, solved)

    def _whole_chain(self, limits: Limits) -> Work[exact.WholeChain]:
        return cast(Work[exact.WholeChain], self._chain(None, limits))

    def _chain(self, groups: exact.Grouping | None, limits: Limits) -> Work[exact.Chain]:
        def built() -> Work[exact.Chain]:
            if groups is None:
                for learner in self.players:
                    yield from learner.preparing()
                return exact.whole_chain(self, limits)
            return (yield from exact.counted_chain(self, groups, limits))

        # A vast chain is quickly built again, and would weigh on whoever keeps the system.
        return self._known.once(groups, limits, built, lambda chain: len(chain.targets) <= 500_000)
