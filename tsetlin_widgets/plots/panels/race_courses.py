"""A race over time: each learner's regret, and its chance of playing a best action."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from matplotlib.path import Path
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from ...learners import Learner
from ...numerics.statistics import Course
from ...studies.racing import ExactRace
from ..plot import Plot, Record
from ..rivals import names_of
from ..shapes import NOTHING
from ..style import FAINT, count, power_of_ten, series


class RaceCourses(Plot):
    """An exact curve reaches the horizon at once. A simulated one grows, in a band of ± 2 s.e."""

    # Its place among a learner's courses, and what it is called in data.
    which: ClassVar[int]
    quantity: ClassVar[str]
    margins = (4.9, 3.4, 1.4, 3.8)

    def create(self) -> None:
        self._curves: list[tuple[Any, Any]] = []
        self._guessing = self.line(FAINT, 1.0)

    def update(self, analysis: Any, horizon: int = 10_000) -> None:
        contest = analysis.system
        while len(self._curves) < len(contest.learners):
            color, dashes, _ = series(len(self._curves))
            line = self.line(color, 2.1, linestyle=dashes, zorder=3)
            self._curves.append((line, self.shape(facecolor=color, alpha=0.18, zorder=1)))
        self._exact = [self._solved(analysis, own, horizon) for own in contest.systems]
        guessed = self._solved(analysis, contest.guesser, horizon)
        self.title(f"{self.caption}, exact or ± 2 s.e.", self.caption)
        lines = (line for line, _ in self._curves)
        named = zip(lines, names_of(contest.learners, depths_matter=False), strict=False)
        self.key([*named, (self._guessing, "guessing")])
        self.log_x(max(horizon, 10))
        self.scale_y(contest.guesser.gaps, horizon)
        self._guessing.set_data(
            *((guessed.plays, self.clipped(guessed.mean)) if guessed else ([], []))
        )
        for index, (line, band) in enumerate(self._curves):
            course = self._exact[index] if index < len(self._exact) else None
            line.set_data(*((course.plays, self.clipped(course.mean)) if course else ([], [])))
            band.set_path(NOTHING)
        self._shown: Any = None
        self.description = (
            f"{self.caption} against the plays, up to {count(horizon)}, for "
            f"{'; '.join(contest.names)}."
        )

    def scale_y(self, gaps: Any, horizon: int) -> None:
        raise NotImplementedError

    def clipped(self, values: Any) -> Any:
        """Within what the axis can place."""
        raise NotImplementedError

    def hidden_plays(self, learner: Learner) -> int:
        return 0

    def follow(self, run: Any) -> None:
        if run is None or self._shown == (run, run.measured):
            return
        self._shown = run, run.measured
        for index, (line, band) in enumerate(self._curves[: len(self._exact)]):
            if self._exact[index] is None:
                course = run.courses(index)[self.which]
                shown = course.plays > self.hidden_plays(run.contest.learners[index])
                plays, mean, error = (own[shown] for own in course)
                line.set_data(plays, self.clipped(mean))
                edge = self.clipped(np.r_[mean + 2 * error, (mean - 2 * error)[::-1]])
                has_band = len(plays) and run.runs > 1
                band.set_path(Path(np.c_[np.r_[plays, plays[::-1]], edge]) if has_band else NOTHING)

    @classmethod
    def _solved(cls, analysis: ExactRace, system: Any, horizon: int) -> Course | None:
        courses = analysis.courses(system, horizon).value
        return courses and courses[cls.which]

    @classmethod
    def records(cls, analysis: Any, run: Any, horizon: int = 10_000) -> Iterator[Record]:
        contest = analysis.system
        for index, system in enumerate([*contest.systems, contest.guesser]):
            is_entrant = index < len(contest.systems)
            whose = {"label": contest.names[index], "player": index + 1} if is_entrant else {}
            course = cls._solved(analysis, system, horizon)
            if course is None and run is not None and is_entrant:
                course = run.courses(index)[cls.which]
            for at, plays in enumerate(course.plays if course else ()):
                for quantity, values in _columns(cls.quantity, course):
                    where = {"label": "guessing", **whose, "plays": plays}
                    yield {"quantity": quantity, **where, "value": values[at]}

    @classmethod
    def call(cls, analysis: Any, run: Any, **options: Any) -> str:
        return cls.call_on("run")


def _columns(quantity: str, course: Any) -> list[tuple[str, Any]]:
    if course.standard_error is None:
        return [(f"exact {quantity}", course.mean)]
    return [(f"simulated {quantity}", course.mean), (f"s.e. of {quantity}", course.standard_error)]


class Regret(RaceCourses):
    function = "regret"
    caption = "Regret"
    axis_labels = ("plays", "wins lost against the best action", "wins lost")
    which, quantity = 0, "regret"

    def scale_y(self, gaps: Any, horizon: int) -> None:
        """Whole decades, from the first play of a guesser to its last."""
        usual = float(gaps.mean()) or 1.0
        low = math.floor(math.log10(usual) + 1e-9)
        high = max(math.ceil(math.log10(usual * horizon) - 1e-9), low + 1)
        self._floor = 10.0 ** (low - 1)
        if self.changed("y axis", low, high):
            every = math.ceil(2 * (high - low) / self.size[1])
            self.ax.set(yscale="log", ylim=(0.9 * 10.0**low, 1.1 * 10.0**high))
            self.ax.yaxis.set_major_locator(FixedLocator(10.0 ** np.arange(low, high + 1, every)))
            self.ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: _tick(y)))
            self.ax.yaxis.set_minor_locator(NullLocator())

    def clipped(self, values: Any) -> Any:
        return np.maximum(values, self._floor)


def _tick(value: float) -> str:
    return f"{value:g}" if 0.009 < value < 101 else power_of_ten(value)


class ChanceOfBest(RaceCourses):
    function = "chance_of_best"
    caption = "Chance of a best action"
    axis_labels = ("play", "chance of a best action", "chance")
    which, quantity = 1, "chance of a best action"

    def scale_y(self, gaps: Any, horizon: int) -> None:
        self.coarse_y(0, 1, least_step=0.25)

    def clipped(self, values: Any) -> Any:
        return values.clip(0, 1)

    def hidden_plays(self, learner: Learner) -> int:
        """While it plays the actions in turn, the chance only jumps between 0 and 1."""
        return learner.scheme.rounds * learner.actions if learner.scheme else 0
