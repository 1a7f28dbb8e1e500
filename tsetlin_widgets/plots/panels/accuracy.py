"""The accuracy of a clause, or of a machine, against the examples that it has seen."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from ..labels import EdgeLabels
from ..plot import Plot, Record, printing
from ..shapes import strands
from ..style import DASHED, DOTTED, EXACT, INK, MUTED, SIMULATED, count, signed

_MOST_OTHER_RUNS = 30


class _Accuracy(Plot):
    function = "accuracy"
    caption = "Accuracy"
    margins = (4.9, 3.4, 4.6, 3.8)
    goal_name: ClassVar[str]

    def create(self) -> None:
        self._other_runs = self.line(SIMULATED, 0.8, alpha=0.4)
        self._first_run = self.line(SIMULATED, 1.9)
        self._chance = self.line(MUTED, 1.1, linestyle=DOTTED)
        self._goal = self.line(EXACT, 1.6, linestyle=DASHED)
        self._expectation = self.line(INK, 2.1, zorder=3)
        self._labels, self.run_marks = EdgeLabels(self.ax, self.em), (self._first_run,)
        self.coarse_y(0, 1, least_step=0.2)

    def _frame(self, horizon: int, goal: float | None, chance: float) -> None:
        last = max(horizon, 10)
        self.log_x(last)
        self._chance.set_data([1, last], [chance] * 2)
        self._goal.set_data([1, last], [np.nan if goal is None else goal] * 2)
        named = [] if goal is None else [(goal, self.goal_name, EXACT)]
        self._labels.show([(chance, "guess", MUTED), *named])
        self.description = (
            f"Accuracy against the examples seen, up to {count(last)}. "
            f"Guessing scores {signed(chance)}."
        )

    def follow(self, run: Any) -> None:
        seen, scores = run.history() if run else (np.zeros(0), np.zeros((0, 1)))
        self._first_run.set_data(seen, scores[:, 0])
        self._other_runs.set_data(*strands(seen, scores[:, 1 : _MOST_OTHER_RUNS + 1].T))

    @classmethod
    def records(cls, analysis: Any, run: Any, horizon: int = 0) -> Iterator[Record]:
        if run:
            seen, scores = run.history()
            for (at, number), score in np.ndenumerate(scores):
                where = {"run": number + 1, "plays": seen[at]}
                yield {"quantity": "simulated accuracy so far", **where, "value": score}


class ClauseAccuracy(_Accuracy):
    axis_labels = ("examples seen", "average accuracy so far", "average accuracy", "accuracy")
    goal_name = "long run"

    def update(self, analysis: Any, horizon: int = 10_000) -> None:
        job, curve = analysis.long_run(), analysis.curve(max(horizon, 10))
        self.title("Accuracy" if job.refusal else "Convergence to the exact accuracy", "Accuracy")
        exact = [(self._expectation, ("exact mean", "exact"))] * (not job.refusal)
        self.key([(self._first_run, "runs"), *exact])
        self._expectation.set_data(*((curve.steps, curve.mean_accuracy) if curve else ([], [])))
        chance = analysis.system.chance()
        # While the result is pending the axis stays, or a slider would make it flicker.
        if job.done:
            scores = job.value.chain.accuracies if job.value else np.arange(2)
            # Where every rule scores 1, the axis must widen downwards alone.
            low = min(scores.min(), chance, 0.95)
            self.coarse_y(low, max(scores.max(), chance), least_step=0.05)
        self._frame(horizon, job.value and job.value.accuracy, chance)

    @classmethod
    def records(cls, analysis: Any, run: Any, horizon: int = 10_000) -> Iterator[Record]:
        if curve := analysis.curve(max(horizon, 10)):
            for seen, mean in zip(curve.steps, curve.mean_accuracy, strict=True):
                yield {"quantity": "exact mean", "plays": seen, "value": mean}
        yield from super().records(analysis, run)


class MachineAccuracy(_Accuracy):
    axis_labels = ("examples seen", "accuracy")
    goal_name = "best"

    def update(self, analysis: Any, horizon: int = 10_000) -> None:
        task = analysis.system
        self.title(
            "Accuracy on the " + ("table" if task.test is task.examples else "test examples")
        )
        self.key([(self._first_run, "run 1"), (self._other_runs, "other runs")])
        self.coarse_y(0, 1, least_step=0.2)
        self._frame(horizon, task.best_accuracy(), task.chance())

    @classmethod
    def statements(cls, analysis: Any, horizon: int = 0, run: bool = True) -> Iterator[str]:
        yield printing("Accuracy of each run", "run.accuracy()")
