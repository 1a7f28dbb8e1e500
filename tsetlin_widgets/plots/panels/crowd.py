"""The Goore game: the voters of one run, and the votes against the reward curve."""

from collections.abc import Iterator

import numpy as np
from matplotlib.ticker import FixedLocator, FuncFormatter

from ...checks import Floats
from ...games import Game
from ...simulation import Run
from ...studies.analysis import Analysis
from ..plot import Plot, Record, printing
from ..shapes import boxes, strands
from ..style import BAND, EXACT, INK, SIMULATED, counted, listed, percent

_MOST_BARS = 101
_MOST_PEAKS_NAMED = 4


def _rewards(game: Game) -> Floats:
    if game.vote_rewards is None:
        raise ValueError(f"This plot is for a Goore game, but the system's is “{game.title}”.")
    return game.vote_rewards


def peak_words(game: Game) -> str:
    """The shares of yes votes at which a Goore game's reward is greatest, like "20% and 40%"."""
    rewards = _rewards(game)
    peaks = np.flatnonzero(np.isclose(rewards, rewards.max(), rtol=1e-12, atol=0))
    # Enough decimals to tell neighbouring counts apart.
    decimals = max(0, len(str(game.players - 1)) - 2)
    words = []
    for level in np.split(peaks, np.flatnonzero(np.diff(peaks) > 1) + 1):
        shares = [f"{round(100 * yes / game.players, decimals):g}%" for yes in level.tolist()]
        words += [f"{shares[0]} to {shares[-1]}"] if len(shares) > 2 else shares
    if len(words) > _MOST_PEAKS_NAMED:
        words[_MOST_PEAKS_NAMED - 1 :] = [f"{len(words) - _MOST_PEAKS_NAMED + 1:,} more places"]
    return listed(words)


class Crowd(Plot):
    function = "crowd"
    caption = "Crowd"
    needs_run = True
    margins = (0.1, 0.4, 0.1, 3.6)

    def create(self) -> None:
        self._everyone = self.line(BAND, 0, marker="o", mew=0)
        self._yes = self.line(SIMULATED, 0, marker="o", mew=0)
        self._samples = [self.sample(c, 0, marker="o", ms=0.7 * self.em) for c in (BAND, SIMULATED)]
        self._places = np.zeros((2, 0))

    def update(self, analysis: Analysis) -> None:
        game = analysis.system.game
        _rewards(game)
        self.title("The crowd of run 1")
        self.key([(self._samples[vote], game.label(0, vote)) for vote in (1, 0)])
        self.least_axes_height = 5
        if self.changed("places", game.players):
            width, height = self.size
            options = np.arange(1, game.players + 1)
            pitches = np.minimum(height / options, width / np.ceil(game.players / options))
            rows, pitch = options[pitches.argmax()], min(pitches.max(), 5.0)
            columns = -(-game.players // rows)
            row, column = np.divmod(np.arange(game.players), columns)
            x, y = column - (columns - 1) / 2, (row[-1] / 2 - row)
            self._places = np.array([width / 2 + pitch * x, height / 2 + pitch * y])
            self._everyone.set_data(*self._places)
            for dots in (self._everyone, self._yes):
                dots.set_markersize(0.8 * pitch * self.em)
        self.description = f"{counted(game.players, 'voter')}, each a dot that is dark for a yes."

    def follow(self, run: Run | None) -> None:
        votes = np.zeros(self._places.shape[1], bool) if run is None else run.position()[1] == 1
        self._yes.set_data(*self._places[:, votes])
        self.surround.show_status([f"{votes.sum():,} of {len(votes):,}"])

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        if run is not None:
            now, votes = {"run": 1, "plays": run.plays}, run.position()[1]
            yield {"quantity": "yes votes now", **now, "value": votes.sum()}
            for voter, vote in enumerate(votes.tolist(), 1):
                yield {"quantity": "votes yes now", "player": voter, **now, "value": vote}

    @classmethod
    def statements(cls, analysis: Analysis, run: bool = True) -> Iterator[str]:
        if run:
            yield 'print("Yes votes now in run 1:", run.position()[1].sum())'


class Votes(Plot):
    function = "votes"
    caption = "Votes"
    axis_labels = ("share of yes votes", "reward (line only)", "reward (line)")
    margins = (4.9, 3.4, 1.8, 3.8)

    def create(self) -> None:
        self.ax.xaxis.set_major_locator(FixedLocator(np.linspace(0, 1, 6)))
        self.ax.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share:.0%}"))
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.55)
        self._ticks = self.line(INK, 1.7, solid_capstyle="butt")
        self._reward = self.line(EXACT, 2.2, ms=0.4 * self.em, mew=0, zorder=3)
        self.run_marks = (self._bars,)

    def update(self, analysis: Analysis) -> None:
        game = analysis.system.game
        rewards, voters, exact = _rewards(game), game.players, analysis.votes().value
        self.title("Votes and reward" if self.size[0] > 17 else "Votes")
        ticks = [] if exact is None else [(self._ticks, "exact")]
        self.key([(self._reward, "reward"), (self._bars, ("how often", "runs")), *ticks])
        counts = np.unique(np.linspace(0, voters, 201).round().astype(int))
        self._reward.set_data(counts / voters, rewards[counts])
        self._reward.set_marker("o" if voters <= 30 else "none")
        # Every bar holds the same number of counts, or the histogram would show false teeth.
        self._per_bar = -(-(voters + 1) // _MOST_BARS)
        middles = (np.arange(0, voters + 1, self._per_bar) + (self._per_bar - 1) / 2) / voters
        half = min(0.42 * self._per_bar / voters, 0.04)
        self._edges = middles[:, None] + [-half, half]
        self.ax.set_xlim(-0.05, 1.05)
        self.coarse_y(0, 1, least_step=0.25)
        self._exact = None if exact is None else self._in_bars(exact)
        self.description = (
            "A histogram of the share of yes votes, against the reward curve, which peaks at "
            f"{peak_words(game)}."
        )

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        tables = {
            "reward": _rewards(analysis.system.game),
            "exact share of plays": analysis.votes().value,
            "simulated share of plays": run.play_frequencies() if run and run.plays else None,
        }
        for name, values in tables.items():
            for yes, value in enumerate(() if values is None else values):
                yield {"quantity": name, "label": f"{yes} yes", "value": value}

    @classmethod
    def statements(cls, analysis: Analysis, run: bool = True) -> Iterator[str]:
        yield printing("Reward for 0, 1, 2… yes votes", "system.game.vote_rewards")
        if analysis.votes().value is not None:
            yield printing("Exact share of plays with 0, 1, 2… yes votes", "system.votes()")
        if run:
            yield printing("In the runs, with 0, 1, 2… yes votes", "run.play_frequencies()")

    def _in_bars(self, shares: Floats) -> Floats:
        return np.add.reduceat(shares, np.arange(0, len(shares), self._per_bar))

    def follow(self, run: Run | None) -> None:
        shares: Floats = np.zeros(len(self._edges))
        if run is not None and run.plays:
            shares = self._in_bars(run.play_frequencies())
        tallest = max(shares.max(), 0 if self._exact is None else self._exact.max(), 1e-9) / 0.9
        # The bars have no axis of their own, so the tallest gives their scale.
        scale = percent(shares.max())
        self.surround.show_status([f"tallest bar: {scale}", f"top: {scale}"] * bool(shares.any()))
        seen = shares > 0
        left, right = self._edges[seen].T
        self._bars.set_path(boxes(left, 0, right, shares[seen] / tallest))
        self._ticks.set_data([], [])
        if self._exact is not None:
            self._ticks.set_data(*strands(self._edges, self._exact[:, None] / tallest))
