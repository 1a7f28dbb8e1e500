"""Several learners in one medium, each on its own and with the same luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from .. import checks, measures
from ..checks import Ints, Refusal
from ..games import Game
from ..learners import Learner
from ..learners.custom import guessing
from ..learners.names import numbered
from ..measures import Settling
from ..numerics.statistics import Course
from ..numerics.work import IN_CODE, Limits
from ..simulation.lane import Lane
from ..system import System
from .jobs import Job, Jobs

if TYPE_CHECKING:
    import pandas as pd

MAX_ENTRANTS = 50
_WORDS = {"depth": "n =", "epsilon": "ε ="}
_DECADE = [10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 70, 80, 90]
_ROUND = np.unique(np.outer(10 ** np.arange(14), _DECADE) // 10)


@lru_cache(maxsize=16)
def stops_to(horizon: int) -> Ints:
    """The counts of plays at which a race is measured: twenty to a decade, and the last."""
    return checks.read_only(np.append(_ROUND[: _ROUND.searchsorted(horizon)], horizon))


@dataclass(frozen=True)
class Contest:
    """Who races where. A scheme has settled once an action has `probability`."""

    game: Game
    learners: tuple[Learner, ...]
    probability: float
    systems: list[System] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        checks.whole("The number of learners", len(self.learners), 1, MAX_ENTRANTS)
        checks.number("probability", self.probability, 0, 1)
        if getattr(self.game, "players", 1) > 1:
            raise Refusal(
                f"The game is for {self.game.players:,} players, but a race needs a medium."
            )
        vars(self).update(systems=[System(self.game, learner) for learner in self.learners])

    @cached_property
    def names(self) -> list[str]:
        """Like "Pursuit, rate 0.01". They all differ."""
        return numbered([_name(own.name, own, _WORDS) for own in self.learners])

    @cached_property
    def shorter_names(self) -> list[tuple[str, str]]:
        """Each learner's, like "D-R–I, resolution 100" and "D-R–I, 100"."""
        forms = (
            numbered([_name(own.short_name, own, words) for own in self.learners])
            for words in (_WORDS, _WORDS | {"rate": "", "resolution": ""})
        )
        return list(zip(*forms, strict=True))

    @cached_property
    def best(self) -> list[Any]:
        """For each learner, which actions it is right to settle on, or None if it cannot settle."""
        found: list[Any] = []
        for system in self.systems:
            try:
                found.append(measures.best_actions(system, self.probability))
            except Refusal:
                found.append(None)
        return found

    @cached_property
    def guesser(self) -> System:
        """One that picks its actions at random."""
        return System(self.game, guessing(self.game.actions[0]))


def _name(title: str, learner: Learner, words: dict[str, str]) -> str:
    arguments = learner.spec.arguments
    parameters = [own.name for own in learner.spec.kind.parameters if own.name in arguments]
    details = (f"{words.get(name, name)} {arguments[name]:g}".lstrip() for name in parameters)
    return ", ".join([title, *details])


class ExactRace(Jobs):
    """The exact results of a contest's finite learners. Each outlasts a change of the others."""

    def __init__(
        self, system: Contest, limits: Limits = IN_CODE, earlier: "ExactRace | None" = None
    ) -> None:
        super().__init__(earlier)
        self.system, self.limits = system, limits

    def courses(self, system: System, horizon: int) -> Job[tuple[Course, Course]]:
        """The regret, and the chance of a best action."""
        stops, limits = stops_to(horizon), self.limits
        return self.ask((system, horizon), lambda: system.solve_regret(stops, limits), lasting=True)

    def settling(self, system: System) -> Job[Settling]:
        level, limits = self.system.probability, self.limits
        key = "settling", system, level
        return self.ask(key, lambda: system.solve_settling(level, limits), lasting=True)


class Standing(NamedTuple):
    """One learner at some play. An exact number has None for its error.

    `settling` is None for a learner that cannot settle here.
    """

    name: str
    regret: float
    regret_error: float | None
    chance_of_best: float
    chance_of_best_error: float | None
    settling: Settling | None


class Race:
    """Made by `race`. Its `learner=` arguments count from 0, in the order given."""

    def __init__(
        self,
        contest: Contest,
        horizon: int,
        runs: int,
        seed: int,
        lane: Callable[..., Lane] | None = None,
    ) -> None:
        self.contest, self.horizon, self.runs, self.seed, self.plays = (
            contest,
            horizon,
            runs,
            seed,
            0,
        )
        make = lane or new_lane
        self._lanes = [
            make(system, horizon, runs, seed, contest.probability) for system in contest.systems
        ]

    def __repr__(self) -> str:
        entrants = "; ".join(self.contest.names)
        return f"<Race of {entrants}: {self.runs:,} runs of {self.plays:,} plays, seed {self.seed}>"

    @property
    def systems(self) -> list[System]:
        """Each learner in the medium, for its exact results."""
        return self.contest.systems

    @cached_property
    def exact(self) -> ExactRace:
        return ExactRace(self.contest)

    @property
    def measured(self) -> int:
        """The latest count of plays at which the learners were measured."""
        stops = stops_to(self.horizon)
        return int(stops[stops <= self.plays].max(initial=0))

    def advance(self, steps: int) -> Self:
        goal = self.plays + checks.whole("steps", steps, 0, self.horizon - self.plays)
        for lane in self._lanes:
            lane.advance(goal)
        self.plays = goal
        return self

    def regret(self, learner: int) -> Course:
        """The `.mean` of the runs after each of `.plays`, with its `.standard_error`."""
        return self.courses(learner)[0]

    def chance_of_best(self, learner: int) -> Course:
        """As `regret`, the share of the runs that played a best action in each of those plays."""
        return self.courses(learner)[1]

    def courses(self, learner: int) -> tuple[Course, Course]:
        return self._lanes[self._index(learner)].courses(self.plays)

    def settling(self, learner: int) -> Settling | None:
        """As `System.settling`, from these runs. None for a learner that cannot settle here."""
        best, plays = self.contest.best[self._index(learner)], self.measured
        if best is None:
            return None
        return Settling.of_runs(self._lanes[learner].passage(plays), best, plays, self.seed)

    def standings(self, exact: ExactRace) -> list[Standing]:
        """At the latest measurement, with what is known of the `exact` results in their places."""
        at, found = int(stops_to(self.horizon).searchsorted(self.measured)), []
        for index, system in enumerate(self.systems if self.plays else ()):
            courses = exact.courses(system, self.horizon).value or self.courses(index)
            numbers: list[Any] = []
            for _, mean, error in courses:
                numbers += float(mean[at]), None if error is None else float(error[at])
            solved = self.contest.best[index] is not None and exact.settling(system).value
            settling = solved or self.settling(index)
            found.append(Standing(self.contest.names[index], *numbers, settling))  # type: ignore[call-arg]
        return found

    def table(self) -> "pd.DataFrame":
        """A row for each learner, at the last play. An exact number has an error of 0.

        `waited` is how many plays the runs had to settle in. An exact result waits for ever.
        """
        import pandas as pd

        rows, standings = [], self.standings(self.exact)
        for own in standings:
            row = {name: value or 0.0 for name, value in list(own._asdict().items())[1:-1]}
            wanted = ("accuracy", "accuracy_error", "plays", "plays_error", "unsettled")
            row |= {name: getattr(own.settling, name, np.nan) for name in wanted}
            rows.append(row | {"waited": getattr(own.settling, "steps", np.nan) or np.inf})
        return pd.DataFrame(rows, pd.Index([own.name for own in standings], name="learner"))

    def _index(self, learner: int) -> int:
        return checks.whole("learner", learner, 0, len(self._lanes) - 1)


def new_lane(system: System, horizon: int, runs: int, seed: int, level: float) -> Lane:
    return Lane(system, stops_to(horizon), runs, seed, level)


def race(
    game: Game,
    learners: Sequence[Learner],
    steps: int = 10_000,
    runs: int = 500,
    seed: int | None = None,
    probability: float = 0.99,
) -> Race:
    """`runs` runs of `steps` plays for each of `learners` in the medium `game`.

    They are the runs that `simulate` makes with the same seed, and only their means are kept. See
    them with `.table()`, `plots.regret`, `plots.chance_of_best`, `plots.standings` or `explore`.
    """
    if not isinstance(learners, Sequence):
        raise ValueError(
            f"learners is {checks.shown(learners)}, but it must be a list, like "
            "[linear(2, 3), ucb(2)]."
        )
    contest = Contest(game, tuple(learners), probability)
    steps, runs = checks.whole("steps", steps, 1, 10**13), checks.whole("runs", runs, 1, 10**6)
    return Race(contest, steps, runs, checks.seed(seed)).advance(steps)
