"""How the players of a crowd spread over their strategies."""

from collections.abc import Iterator

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...checks import Floats
from ...simulation import Run
from ...studies.analysis import Analysis
from ..plot import Plot, Record, printing
from ..shapes import boxes, strands
from ..style import EXACT, INK, SIMULATED, counted, decimal

# Up to this many players are drawn one by one, as a pile on their strategy.
_MOST_PILED = 12


def _now(run: Run, strategies: int) -> Floats:
    return np.bincount(run.position()[1], minlength=strategies)


class Spread(Plot):
    function = "spread"
    caption = "Spread"
    axis_labels = ("strategy", "number of players", "players")
    margins = (4.9, 3.4, 1.0, 3.8)

    def create(self) -> None:
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.55)
        self._ticks = self.line(EXACT, 2.4, solid_capstyle="butt", zorder=3)
        self._dots = self.line(INK, 0, marker="o", ms=0.65 * self.em, mew=0, zorder=4)
        self.run_marks = (self._bars, self._dots)
        self.ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:,.0f}"))

    def update(self, analysis: Analysis) -> None:
        game = analysis.system.game
        if not game.exchangeable:
            raise ValueError(f"This plot is for a crowd, but the system's game is “{game.title}”.")
        self._players, self._exact = game.players, analysis.spread().value
        self._places = np.arange(game.actions[0])
        self.title("How the players spread over the strategies", "How the players spread")
        ticks = [] if self._exact is None else [(self._ticks, "exact")]
        self.key([(self._bars, ("on average", "runs")), *ticks, (self._dots, ("run 1 now", "now"))])
        names = [game.label(0, action) for action in range(game.actions[0])]
        values = game.rule.shared_values
        self._name_strategies(names, [] if values is None else list(map(decimal, values)))
        self._ticks.set_data([], [])
        if self._exact is not None:
            edges = self._places[:, None] + [-0.36, 0.36]
            self._ticks.set_data(*strands(edges, self._exact[:, None]))
        self.description = (
            f"The mean number of players, out of {game.players:,}, on each of "
            f"{counted(len(names), 'action')}."
        )

    def _name_strategies(self, names: list[str], values: list[str]) -> None:
        """With their values if there is room, and by number if there is none."""
        room = self.size[0] / len(names) - 0.5
        valued = [f"{name} ({value})" for name, value in zip(names, values, strict=False)]
        fitting = (
            own
            for own in (valued, names)
            if own and all(self.font.first_fitting([text], room) for text in own)
        )
        texts = next(fitting, None) or [str(number) for number in range(1, len(names) + 1)]
        self.leave_out("the names of the strategies", texts not in (valued, names))
        self.ax.set_xlabel("strategy (its value)" if texts is valued else "strategy")
        if self.changed("x axis", texts):
            every = int(np.ceil(2.5 * len(texts) / self.size[0]))
            self.ax.set_xlim(-0.6, len(texts) - 0.4)
            self.ax.set_xticks(self._places[::every], texts[::every], parse_math=False)

    def follow(self, run: Run | None) -> None:
        places = self._places
        means = run.spread() if run is not None and run.plays else np.zeros(len(places))
        self._bars.set_path(boxes(places - 0.3, 0, places + 0.3, means))
        now = np.zeros(len(places), int) if run is None else _now(run, len(places))
        top = self._players
        if self._players <= _MOST_PILED:
            strategies, heights = np.nonzero(now[:, None] > np.arange(self._players))
            self._dots.set_data(strategies, heights + 1)
        else:
            self._dots.set_data(places[now > 0], now[now > 0])
            # The axis halves or doubles, so that it seldom moves.
            highest = max(now.max(), means.max(), 0 if self._exact is None else self._exact.max())
            while top >= 2 * max(highest, 2 * self._players / len(places), 4):
                top = -(-top // 2)
        if self.changed("y axis", top):
            self.ax.set_ylim(0, 1.08 * top)
            count = min(6, max(2, int(self.size[1] // 2)))
            self.ax.yaxis.set_major_locator(MaxNLocator(count, steps=[1, 2, 5, 10], integer=True))

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        game = analysis.system.game
        tables = {
            "value": game.rule.shared_values,
            "exact mean number of players": analysis.spread().value,
            "simulated mean number of players": run.spread() if run and run.plays else None,
            "players now in run 1": _now(run, game.actions[0]) if run else None,
        }
        for name, values in tables.items():
            for action, value in enumerate(() if values is None else values):
                yield {"quantity": name, "label": game.label(0, action), "value": value}

    @classmethod
    def statements(cls, analysis: Analysis, run: bool = True) -> Iterator[str]:
        if analysis.system.game.rule.shared_values is not None:
            yield printing("Value of each strategy", "system.game.payoff")
        if analysis.spread().value is not None:
            yield printing("Exact mean number of players on each strategy", "system.spread()")
        if run:
            yield printing("In the runs, on each strategy", "run.spread()")
            strategies = analysis.system.game.actions[0]
            counts = f"[int((run.position()[1] == own).sum()) for own in range({strategies})]"
            yield f'print("Now in run 1, on each strategy:", {counts})'
