"""A changing medium's regime against the action played, over the latest plays of one run."""

from collections.abc import Iterator

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...checks import Ints
from ...games import Game
from ...simulation import Run
from ...studies.analysis import Analysis
from ..lettering import SMALL, SMALL_LINE, one_line
from ..plot import Plot, Record, printing
from ..shapes import boxes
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
        beside = self.ax.get_yaxis_transform()
        self._names = self.texts(color=MUTED, ha="right", transform=beside)

    def update(self, analysis: Analysis, window: int | None = None) -> None:
        game = self._game = analysis.system.game
        if game.players != 1:
            raise ValueError(f"A timeline is for one player, but the game has {game.players}.")
        self._window = window or _window(game)
        (actions,), regimes = game.actions, game.regimes
        self.title("The regime, and the action of run 1", "Regime and action")
        self.key([(self._regimes, "regime"), (self._best, "best action"), (self._played, "played")])
        # Rows from the top: the regimes, a gap, the actions.
        self._rows = regimes + 0.4 + np.arange(actions)
        self._name_rows(game)
        if self.changed("axes", self._window, regimes, actions):
            ticks = MaxNLocator(max(2, int(self.size[0] // 7)), steps=[1, 2, 5, 10], integer=True)
            self.ax.xaxis.set_major_locator(ticks)
            self.ax.set(xlim=(-self._window, 0), ylim=(self._rows[-1] + 0.6, -0.5))
        self.description = (
            f"The medium's regime and the action played, over the last {self._window:,} plays."
        )

    def _name_rows(self, game: Game) -> None:
        """The margin grows for long names, and longer ones still are spelt out below."""
        numbers = [f"Action {action + 1}" for action in range(len(self._rows))]
        names = list(map(one_line, game.labels[0])) if game.labels else numbers
        room, notes = 0.36 * self.surround.width / SMALL, []
        if max(map(self.font.width, names)) > room:
            notes = [f"{number}: {name}" for number, name in zip(numbers, names, strict=True)]
        is_spelt = self.notes(notes, keep=0.9 * (game.regimes + len(names) + 0.5))
        names = numbers if notes and is_spelt else [self.font.cut(name, room) for name in names]
        widest = max(map(self.font.width, names))
        scale = 0.9 if 0.9 * widest <= 0.3 * self.surround.width else SMALL
        self.indent(max(0, scale * widest + 0.7 - self.margins[0]))

        (width, height), rows = self.size, [*range(game.regimes), *self._rows]
        self.least_axes_height = SMALL_LINE * (len(rows) + 0.5)
        pitch = height / (len(rows) + 0.5)
        every = int(np.ceil(0.88 / pitch))
        self.leave_out("the name of every row", every > 1)
        names = [*(f"Regime {regime + 1}" for regime in range(game.regimes)), *names]
        size = {"size": (scale if pitch > 1.05 else SMALL) * self.em}
        labels = [(-0.5 / width, row, name, size) for row, name in zip(rows, names, strict=True)]
        self._names.show(labels[::every])

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, window: int | None = None
    ) -> Iterator[Record]:
        game = analysis.system.game
        if run is not None and len(plays := _sampled(run.plays, window or _window(game))):
            trace = run.trace(plays)
            for play, regime, (action,) in zip(plays, trace.regimes, trace.actions, strict=True):
                when, name = {"run": 1, "plays": play}, game.label(0, action)
                yield {"quantity": "regime", **when, "value": regime + 1}
                yield {"quantity": "action", **when, "label": name, "value": action + 1}

    @classmethod
    def statements(
        cls, analysis: Analysis, window: int | None = None, run: bool = True
    ) -> Iterator[str]:
        if run:
            window = window or _window(analysis.system.game)
            step = _stride(window)
            first = f"(max(run.plays - {window}, 0) // {step} + 1) * {step}"
            yield f"trace = run.trace(range(min({first}, run.plays), run.plays + 1, {step}))"
            yield printing("Plays on the timeline", "trace.plays")
            yield printing("Their regimes", "(trace.regimes + 1)")
            yield printing("Their actions", "(trace.actions[:, 0] + 1)")

    def follow(self, run: Run | None) -> None:
        now, every = run.plays if run else 0, _stride(self._window)
        plays = _sampled(now, self._window)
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


def _stride(window: int) -> int:
    return max(1, window // _SAMPLES)


def _sampled(now: int, window: int) -> Ints:
    """The plays that the picture shows. They stay the same as it scrolls."""
    every = _stride(window)
    return np.arange(max(now - window, 0) // every + 1, now // every + 1) * every


def _window(game: Game) -> int:
    """A round number of plays that holds about eight changes of regime."""
    staying = 1.0 if game.switch is None else np.einsum("rawr->raw", game.switch).mean()
    wanted = 8 / max(1 - staying, 1e-9)
    rounds = (40, 100, 200, 400, 800, 2_000, 4_000, 8_000, 20_000, 40_000)
    return next((count for count in rounds if count >= 0.99 * wanted), rounds[-1])
