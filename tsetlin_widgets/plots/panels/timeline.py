"""A changing medium's regime against the action played, over the latest plays of one run."""

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...games import Game
from ...simulation import Run
from ...studies.analysis import Analysis
from ..plot import Plot, Texts, boxes, fitting
from ..style import BAND, EXACT, MUTED, SIMULATED

_SAMPLES = 400


class Timeline(Plot):
    function = "timeline"
    caption = "Timeline"
    needs_run = True
    axis_labels = ("plays ago", "")
    margins = (6.2, 3.4, 1.4, 3.6)

    def create(self) -> None:
        self.ax.yaxis.set_visible(False)
        self.ax.spines["left"].set_visible(False)
        self.ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{-x:,.0f}" if x else "now"))
        self._regimes = self.shape(facecolor=EXACT, alpha=0.8)
        self._best = self.shape(facecolor=BAND, zorder=0.5)
        self._played = self.shape(facecolor=SIMULATED)
        self._names = Texts(
            self, 0.9, color=MUTED, ha="right", transform=self.ax.get_yaxis_transform()
        )

    def update(self, analysis: Analysis, window: int | None = None) -> None:
        game = self._game = analysis.system.game
        if game.players != 1:
            raise ValueError(f"A timeline is for one player, but the game has {game.players}.")
        self._window = window or _window(game)
        (actions,), regimes = game.actions, game.regimes
        self.ax.xaxis.set_major_locator(
            MaxNLocator(int(self.size[0] / self.em // 7), steps=[1, 2, 5, 10])
        )
        # Rows from the top: the regimes, a gap, the actions.
        self._rows = regimes + 0.4 + np.arange(actions)
        self.ax.set(xlim=(-self._window, 0), ylim=(self._rows[-1] + 0.6, -0.5))
        names = [f"Regime {regime + 1}" for regime in range(regimes)]
        names += [game.label(0, a) if game.labels else f"Action {a + 1}" for a in range(actions)]
        size = {"size": min(0.9 * self.em, self.size[1] / (len(names) + 1))}
        self._names.show(
            (-0.5 * self.em / self.size[0], row, fitting([name], 6.2), size)
            for row, name in zip([*range(regimes), *self._rows], names, strict=True)
        )
        self.title("The regime, and the action of run 1", "Regime and action")
        self.key([(self._regimes, "regime"), (self._best, "best action"), (self._played, "played")])
        self.description = (
            f"The medium's regime and the action played, over the last {self._window:,} plays."
        )

    def follow(self, run: Run | None) -> None:
        now, every = run.plays if run else 0, max(1, self._window // _SAMPLES)
        plays = np.arange(max(now - self._window, 0) // every + 1, now // every + 1) * every
        regimes = actions = np.zeros(0, int)
        if run is not None and len(plays):
            trace = run.trace(plays)
            regimes, actions = trace.regimes, trace.actions[:, 0]
        payoffs = self._game.expected(0)
        best = payoffs == payoffs.max(axis=1, keepdims=True)
        in_regime = regimes == np.arange(len(best))[:, None]
        playing = actions == np.arange(len(self._rows))[:, None]
        for shape, active, rows, half in (
            (self._regimes, in_regime, np.arange(len(best)), 0.3),
            (self._best, best[regimes].T, self._rows, 0.46),
            (self._played, playing, self._rows, 0.22),
        ):
            row, edge = np.nonzero(np.diff(active, prepend=False, append=False, axis=1))
            times = (plays[0] if len(plays) else 0) + every * (edge - 1) - now
            shape.set_path(
                boxes(times[::2], rows[row[::2]] - half, times[1::2], rows[row[::2]] + half)
            )


def _window(game: Game) -> int:
    """A round number of plays that holds about eight changes of regime."""
    staying = 1.0 if game.switch is None else np.einsum("rawr->raw", game.switch).mean()
    wanted = 8 / max(1 - staying, 1e-9)
    rounds = (40, 100, 200, 400, 800, 2_000, 4_000, 8_000, 20_000, 40_000)
    return next((count for count in rounds if count >= 0.99 * wanted), rounds[-1])
