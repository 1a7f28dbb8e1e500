"""Running averages on a logarithmic time axis, against W and the exact expectation."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.path import Path

from ...checks import Floats, Ints
from ...exact import Horizon
from ...learners import Scheme
from ...numerics.work import Work
from ...simulation import Run
from ...studies.analysis import Analysis
from ...studies.jobs import Job
from ...system import System
from ..plot import NOTHING, EdgeLabels, Plot, Record, strands
from ..rivals import Rival, RivalCurves, short_name, standing_in
from ..style import BAND, DASHED, DOTTED, EXACT, INK, MUTED, SIMULATED, count, signed

_MOST_RUNS_DRAWN = 50


class Convergence(Plot):
    function = "convergence"
    caption = "Convergence"
    axis_labels = ("plays", "average payoff so far")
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
        self._rivals, self._labels = RivalCurves(self), EdgeLabels(self)
        self._player: int | None = 0
        self.run_marks = (self._first_run,)

    def update(
        self,
        analysis: Analysis,
        player: int | None = 0,
        horizon: int = 100_000,
        rivals: Sequence[Rival] = (),
    ) -> None:
        system, self._player, self._comparing = analysis.system, player, bool(rivals)
        last = max(horizon, 10)
        self.log_x(last)
        payoff, expected = analysis.payoff(player).value, _expectation(analysis, player, last).value
        chance = _chance(system, player)
        curves = _rival_curves(analysis, rivals, player, last)
        steps, mean, spread = _visible(expected, last)
        heights = [chance, *([] if payoff is None else [payoff]), *mean]
        if rivals and not self.with_runs:
            heights += [y for _, means, _ in curves for y in means]
            self.coarse_y(min(heights), max(heights))
        else:
            self._range(system, player, heights)

        labels = [(chance, "chance", MUTED)]
        self._chance.set_data([1, last], [chance] * 2)
        self._payoff.set_data([1, last], [np.nan if payoff is None else payoff] * 2)
        if payoff is not None:
            labels.append((payoff, analysis.symbol, EXACT))
        self._expectation.set_data(steps, mean)
        band = np.c_[
            np.r_[steps, steps[::-1]], np.r_[mean + spread, (mean - spread)[::-1]].clip(-1, 1)
        ]
        self._band.set_path(Path(band) if len(band) and not rivals else NOTHING)
        self._labels.show(labels)
        self._show_key(
            analysis, self._rivals.show(curves), bool(_expectation(analysis, player, last).refusal)
        )

        whose = "" if len(system.players) == 1 else f"Player {(player or 0) + 1}: "
        whose = "All players: " if player is None else whose
        title = "expected learning curves" if rivals else "convergence to W"
        title = title if payoff is not None or not analysis.payoff().done else "average payoff"
        self.title(whose + title if whose else title[0].upper() + title[1:])
        self.description = (
            f"{whose}Average payoff of the runs against the plays, up to {count(last)}. "
            f"Chance is {signed(chance)}." + ("" if payoff is None else f" W is {signed(payoff)}.")
        )

    def _range(self, system: System, player: int | None, values: list[float]) -> None:
        """Runs may be stuck at any payoff of the game, so the range follows those."""
        payoffs = system.game.payoff * (-1 if system.game.kind == "zero_sum" and player else 1)
        if system.game.kind == "game" and player is not None:
            payoffs = payoffs[player]
        low, high = min(payoffs.min(), *values), max(payoffs.max(), *values)
        self.coarse_y(max(low - 0.12, -1), min(high + 0.12, 1), least_step=0.2)

    @classmethod
    def records(
        cls,
        analysis: Analysis,
        run: Run | None,
        player: int | None,
        horizon: int,
        rivals: Sequence[Rival] = (),
    ) -> Iterator[Record]:
        whose = {"player": "all" if player is None else player + 1}
        for plays, mean, spread in zip(
            *_visible(_expectation(analysis, player, horizon).value, horizon), strict=True
        ):
            yield {"quantity": "exact mean", **whose, "plays": plays, "value": mean}
            yield {"quantity": "exact s.d.", **whose, "plays": plays, "value": spread / 2}
        for steps, means, name in _rival_curves(analysis, rivals, player, horizon):
            for plays, mean in zip(steps, means, strict=True):
                yield {"quantity": "rival's mean", "plays": plays, "label": name, "value": mean}
        if run is not None:
            counts, averages = run.curves(player)
            for (number, at), average in np.ndenumerate(averages.T):
                yield {
                    "quantity": "simulated average",
                    **whose,
                    "run": number + 1,
                    "plays": counts[at],
                    "value": average,
                }

    def _show_key(
        self, analysis: Analysis, rivals: list[tuple[Artist, str]], refused: bool
    ) -> None:
        if rivals:
            own = analysis.system.players[0]
            self.key([(self._expectation, short_name(own, analysis.system)), *rivals])
        elif refused:
            self.key([(self._first_run, "simulated runs")])
        else:
            self.key(
                [
                    (self._first_run, "runs"),
                    (self._expectation, "exact mean"),
                    (self._band, "± 2 s.d."),
                ]
            )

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


def _rival_curves(
    analysis: Analysis, rivals: Sequence[Rival], player: int | None, last: int
) -> list[tuple[Ints, Floats, str]]:
    curves = []
    for rival in rivals:
        system = standing_in(analysis.system, rival, analysis.depth or 1)
        name = short_name(rival, system, analysis.depth)
        if any(isinstance(own, Scheme) for own in system.players):
            job = analysis.ask((rival, last), partial(_mean_of_runs, system, last))
            name += " (simulated)"
        else:
            job = analysis.horizon(player, system, last)
        curves.append((*_visible(job.value, last)[:2], name))
    return curves


def _expectation(analysis: Analysis, player: int | None, last: int) -> Job[Horizon]:
    """The first player's goes on beyond the axis, since it also tells how long W takes to show."""
    return analysis.horizon(player, farthest=last) if player else analysis.horizon(player)


def _chance(system: System, player: int | None) -> float:
    if player is None and system.game.kind in ("game", "zero_sum"):
        return float(np.mean([system.chance(seat) for seat in range(len(system.players))]))
    return system.chance(player or 0)


def _visible(horizon: Horizon | None, last: int) -> tuple[Ints, Floats, Floats]:
    """The steps, the mean and two standard deviations, up to the first count beyond the axis."""
    if horizon is None:
        return np.zeros(0, int), np.zeros(0), np.zeros(0)
    shown = slice(np.searchsorted(horizon.steps, last) + 1)
    return horizon.steps[shown], horizon.mean[shown], 2 * horizon.std[shown]


def _mean_of_runs(system: System, last: int) -> Work[Horizon]:
    """What stands in for the expectation of a scheme, which has no exact one."""
    run = system.simulate(0, runs=200, seed=0)
    while run.plays < min(last, 100_000):
        yield
        run.advance(1_000)
    plays, averages = run.curves()
    return Horizon(plays, averages.mean(axis=1), averages.std(axis=1))
