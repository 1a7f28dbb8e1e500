"""A variable-structure scheme's picture: its action probabilities over time."""

from collections.abc import Iterator

import numpy as np
from matplotlib.lines import Line2D

from ...learners import Learner
from ...simulation import Run
from ...studies.analysis import Analysis
from ..plot import Plot, Record, printing
from ..shapes import strands
from ..style import series


class Probabilities(Plot):
    function = "probabilities"
    caption = "Action probabilities"
    needs_run = True
    axis_labels = ("plays", "probability")
    margins = (4.9, 3.4, 1.4, 3.8)

    def create(self) -> None:
        self._lines: list[tuple[Line2D, Line2D]] = []

    def update(self, analysis: Analysis, player: int = 0, horizon: int = 100_000) -> None:
        game, self._player = analysis.system.game, player
        while len(self._lines) < game.actions[player]:
            color, dashes, _ = series(len(self._lines))
            bold = self.line(color, 2.2, linestyle=dashes, zorder=3)
            self._lines.append((bold, self.line(color, 0.7, alpha=0.3)))
        actions = game.actions[player]
        prefix = "action " * (not game.labels and actions < 4)
        names = (prefix + game.label(player, action) for action in range(actions))
        whose = f"Player {player + 1}: " if game.players > 1 else ""
        learner = analysis.system.players[player]
        name, shown = learner.name, _shown(learner)
        self.title(f"{whose}{name}, {shown} of each action", whose + name)
        self.axis_labels = ("plays", shown)  # type: ignore[misc]
        self.ax.yaxis.label.set_text(shown)
        self.key([(bold, name) for (bold, _), name in zip(self._lines, names, strict=False)])
        self.log_x(max(horizon, 10))
        self.coarse_y(0, 1, least_step=0.25)
        self.description = f"{whose}The {shown} of each action against the plays, in each run."

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, player: int = 0, horizon: int = 100_000
    ) -> Iterator[Record]:
        if run is not None:
            plays, chances = run.probabilities(player)
            quantity = f"action {_shown(analysis.system.players[player])}"
            for (at, number, action), chance in np.ndenumerate(chances):
                where = {"player": player + 1, "run": number + 1, "plays": plays[at]}
                label = analysis.system.game.label(player, action)
                yield {"quantity": quantity, **where, "label": label, "value": chance}

    @classmethod
    def statements(
        cls, analysis: Analysis, player: int = 0, horizon: int = 100_000, run: bool = True
    ) -> Iterator[str]:
        if run:
            latest = f"run.probabilities({player})[1][-1, 0]"
            yield printing(f"Action probabilities in run 1, player {player + 1}", latest)

    def follow(self, run: Run | None) -> None:
        plays, chances = np.zeros(0, int), np.zeros((0, 1, 0))
        if run is not None:
            plays, chances = run.probabilities(self._player)
        for action, (bold, faint) in enumerate(self._lines):
            own = chances[:, :12, action].T if action < chances.shape[2] else plays[None] * np.nan
            bold.set_data(plays, own[0])
            faint.set_data(*strands(plays, own[1:]))


def _shown(learner: Learner) -> str:
    return "probability" if learner.keeps_probabilities else "share so far"
