"""Running averages on a logarithmic time axis, against W and the exact expectation."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.path import Path

from ...checks import Floats, Ints
from ...exact import Horizon
from ...numerics.work import Work
from ...simulation import Run
from ...studies.analysis import Analysis
from ...studies.jobs import Job
from ...system import System
from ..labels import EdgeLabels
from ..plot import Plot, Record
from ..rivals import Rival, RivalCurves, at_depth, names_of, standing_in
from ..shapes import NOTHING, strands
from ..style import BAND, DASHED, DOTTED, EXACT, INK, MUTED, SIMULATED, count, signed

_MOST_RUNS_DRAWN = 50


class Convergence(Plot):
    function = "convergence"
    caption = "Convergence"
    axis_labels = ("plays", "average payoff so far", "average payoff", "payoff")
    margins = (4.9, 3.4, 4.4, 3.8)

    def create(self) -> None:
        self._band = self.shape(facecolor=BAND, zorder=0.5)
        self._other_runs = self.line(SIMULATED, 0.8, alpha=0.4)
        self._first_run = self.line(SIMULATED, 1.9)
        self._latest = self.line(
            SIMULATED, 0, marker="o", ms=0.55 * self.em, mew=0, zorder=4, clip_on=False
        )
        self._chance = self.line(MUTED, 1.1, linestyle=DOTTED)
        self._payoff = self.line(EXACT, 1.6, linestyle=DASHED)
        self._expectation = self.line(INK, 2.1, zorder=3)
        self._rivals, self._labels = RivalCurves(self), EdgeLabels(self.ax, self.em)
        self._player: int | None = 0
        self.run_marks = (self._first_run, self._other_runs)

    def update(
        self,
        analysis: Analysis,
        player: int | None = 0,
        horizon: int = 100_000,
        rivals: Sequence[Rival] = (),
    ) -> None:
        system, self._player, self._comparing = analysis.system, player, bool(rivals)
        last = max(horizon, 10)
        payoff, chance = analysis.payoff(player).value, system.chance(player)
        expected = _expectation(analysis, player, last)
        steps, mean, deviation = _visible(expected.value, last)
        whose = "" if len(system.players) == 1 else f"Player {(player or 0) + 1}: "
        whose = "All players: " if player is None else whose
        title = "convergence to W" if not analysis.payoff(player).refusal else "average payoff"
        title = "expected learning curves" if rivals else title
        self.title(
            *([whose + title, whose + "payoff"] if whose else [title[0].upper() + title[1:]])
        )

        curves = _contenders(analysis, rivals, player, last)
        entries = self._rivals.show(curves[1:])
        if curves:
            steps, mean, own_name = curves[0]
            self.key([(self._expectation, own_name), *entries, (self._other_runs, "runs")])
        elif expected.refusal:
            self.key([(self._first_run, "simulated runs")])
        else:
            exact = (self._expectation, ("exact mean", "exact"))
            self.key([(self._first_run, "runs"), exact, (self._band, "± 2 s.d.")])

        self.log_x(last)
        heights = [chance, *([] if payoff is None else [payoff]), *mean]
        if rivals and not self.with_runs:
            heights += [y for _, means, _ in curves for y in means]
            self.coarse_y(min(heights), max(heights))
        else:
            # Runs may be stuck at any payoff of the game, so the range follows those.
            heights += system.game.payoff_range(player)
            self.coarse_y(max(min(heights) - 0.12, -1), min(max(heights) + 0.12, 1), least_step=0.2)

        self._chance.set_data([1, last], [chance] * 2)
        self._payoff.set_data([1, last], [np.nan if payoff is None else payoff] * 2)
        exact_label = [] if payoff is None else [(payoff, analysis.symbol, EXACT)]
        self._labels.show([(chance, "chance", MUTED), *exact_label])
        self._expectation.set_data(steps, mean)
        self._band.set_path(NOTHING if rivals else _band(steps, mean, 2 * deviation))
        self.description = (
            f"{whose}Average payoff of the runs against the plays, up to {count(last)}. "
            f"Chance is {signed(chance)}." + ("" if payoff is None else f" W is {signed(payoff)}.")
        )

    @classmethod
    def records(
        cls,
        analysis: Analysis,
        run: Run | None,
        player: int | None = 0,
        horizon: int = 100_000,
        rivals: Sequence[Rival] = (),
    ) -> Iterator[Record]:
        whose, last = {"player": "all" if player is None else player + 1}, max(horizon, 10)
        expected = _expectation(analysis, player, last)
        for plays, mean, deviation in zip(*_visible(expected.value, last), strict=True):
            yield {"quantity": "exact mean", **whose, "plays": plays, "value": mean}
            yield {"quantity": "exact s.d.", **whose, "plays": plays, "value": deviation}
        curves = _contenders(analysis, rivals, player, last)
        for steps, means, name in curves if expected.refusal else curves[1:]:
            for plays, mean in zip(steps, means, strict=True):
                yield {"quantity": "rival's mean", "plays": plays, "label": name, "value": mean}
        if run is not None:
            counts, averages = run.curves(player)
            for (number, at), average in np.ndenumerate(averages.T):
                where = {**whose, "run": number + 1, "plays": counts[at]}
                yield {"quantity": "simulated average", **where, "value": average}

    @classmethod
    def call(cls, analysis: Analysis, run: Run | None, **options: Any) -> str:
        options["rivals"] = [at_depth(own, analysis.depth) for own in options.get("rivals", ())]
        return super().call(analysis, run, **options)

    def follow(self, run: Run | None) -> None:
        plays, averages = np.zeros(0, int), np.zeros((0, 1))
        if run is not None:
            plays, averages = run.curves(self._player)
        # Among rivals, the runs fade so that the expectations stand out.
        bold = 0 if self._comparing else 1
        self._first_run.set_data(plays[: len(plays) * bold], averages[: len(plays) * bold, 0])
        (low, high), last = self.ax.get_ylim(), self.ax.get_xlim()[1]
        inside = len(plays) and plays[-1] <= last and low <= averages[-1, 0] <= high
        self._latest.set_data((plays[-1:], averages[-1:, 0]) if inside else ([], []))
        self._other_runs.set_data(*strands(plays, averages.T[bold:_MOST_RUNS_DRAWN]))


def _contenders(
    analysis: Analysis, rivals: Sequence[Rival], player: int | None, last: int
) -> list[tuple[Ints, Floats, str]]:
    """The learning curve and the name of the system and of each rival, if it has any."""
    if not rivals:
        return []
    learners = [analysis.system.players[0], *(at_depth(own, analysis.depth) for own in rivals)]
    curves: list[tuple[Ints, Floats, str]] = []
    for learner, name in zip(learners, names_of(learners), strict=True):
        system = standing_in(analysis.system, learner)
        if not all(own.is_finite for own in system.players):
            job = analysis.ask(
                (learner, player, last), partial(_mean_of_runs, system, player, last)
            )
            name += " (simulated)"
        elif curves:
            job = analysis.horizon(player, system, last)
        else:
            job = _expectation(analysis, player, last)
        curves.append((*_visible(job.value, last)[:2], name + " (too large)" * bool(job.refusal)))
    return curves


def _expectation(analysis: Analysis, player: int | None, last: int) -> Job[Horizon]:
    """The first player's goes on beyond the axis, since it also tells how long W takes to show."""
    return analysis.horizon(player, farthest=last) if player else analysis.horizon(player)


def _band(steps: Ints, mean: Floats, spread: Floats) -> Path:
    edge = np.r_[mean + spread, (mean - spread)[::-1]].clip(-1, 1)
    return Path(np.c_[np.r_[steps, steps[::-1]], edge]) if len(steps) else NOTHING


def _visible(horizon: Horizon | None, last: int) -> tuple[Ints, Floats, Floats]:
    """The steps, the mean and the standard deviation, up to the first count beyond the axis."""
    if horizon is None:
        return np.zeros(0, int), np.zeros(0), np.zeros(0)
    shown = slice(np.searchsorted(horizon.steps, last) + 1)
    return horizon.steps[shown], horizon.mean[shown], horizon.std[shown]


def _mean_of_runs(system: System, player: int | None, last: int) -> Work[Horizon]:
    """What stands in for the expectation of a scheme, which has no exact one."""
    run = system.simulate(0, runs=200, seed=0)
    while run.plays < min(last, 100_000):
        yield
        run.advance(min(1_000, last - run.plays))
    plays, averages = run.curves(player)
    return Horizon(plays, averages.mean(axis=1), averages.std(axis=1))
