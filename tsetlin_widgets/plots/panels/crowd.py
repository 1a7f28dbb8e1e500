"""The Goore game: the voters of one run, and the votes against the reward curve."""

from collections.abc import Iterator

import numpy as np
from matplotlib.ticker import FixedLocator, PercentFormatter

from ...checks import Floats
from ...games import Game
from ...simulation import Run
from ...studies.analysis import Analysis
from ..plot import Plot, Record, Texts, boxes, strands
from ..style import BAND, EXACT, INK, MUTED, SIMULATED, counted, listed, percent

_MOST_BARS = 101
_MOST_PEAKS_NAMED = 4


def _voting(analysis: Analysis) -> Game:
    game = analysis.system.game
    if game.kind != "goore":
        raise ValueError(f"This plot is for a Goore game, but the system has a {game.kind}.")
    return game


def peak_words(game: Game) -> str:
    """The shares of yes votes at which a Goore game's reward is greatest, like "20% and 40%"."""
    rewards = game.win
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
        self._samples = [self.line(c, 0, marker="o", ms=0.7 * self.em) for c in (BAND, SIMULATED)]
        self._tally = Texts(self, 0.9, color=MUTED, ha="right")
        self._seats = np.zeros((2, 0))

    def update(self, analysis: Analysis) -> None:
        game = _voting(analysis)
        if self.changed("seats", game.players):
            width, height = self.size / self.em
            options = np.arange(1, game.players + 1)
            pitches = np.minimum(height / options, width / np.ceil(game.players / options))
            rows, pitch = options[pitches.argmax()], min(pitches.max(), 5.0)
            columns = -(-game.players // rows)
            row, column = np.divmod(np.arange(game.players), columns)
            x, y = column - (columns - 1) / 2, (row[-1] / 2 - row)
            self._seats = np.array([width / 2 + pitch * x, height / 2 + pitch * y])
            self._everyone.set_data(*self._seats)
            for dots in (self._everyone, self._yes):
                dots.set_markersize(0.8 * pitch * self.em)
        self.key([(self._samples[vote], game.label(0, vote)) for vote in (1, 0)])
        self.title("The crowd of run 1")
        self.description = f"{counted(game.players, 'voter')}, each a dot that is dark for a yes."

    def follow(self, run: Run | None) -> None:
        votes = np.zeros(self._seats.shape[1], bool) if run is None else run.position()[1] == 1
        self._yes.set_data(*self._seats[:, votes])
        width, height = self.size / self.em
        self._tally.show([(width, height + 1.1, f"{votes.sum():,} of {len(votes):,}")])


class Votes(Plot):
    function = "votes"
    caption = "Votes"
    axis_labels = ("share of yes votes", "win probability")
    margins = (4.9, 3.4, 1.8, 3.8)

    def create(self) -> None:
        self.ax.xaxis.set_major_locator(FixedLocator(np.linspace(0, 1, 6)))
        self.ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.55)
        self._ticks = self.line(INK, 1.7, solid_capstyle="butt")
        self._reward = self.line(EXACT, 2.2, ms=0.4 * self.em, mew=0, zorder=3)
        self._tallest = Texts(self, 0.9, color=SIMULATED, ha="right", transform=self.ax.transAxes)
        self.run_marks = (self._bars,)

    def update(self, analysis: Analysis) -> None:
        game = _voting(analysis)
        voters = game.players
        counts = np.unique(np.linspace(0, voters, 201).round().astype(int))
        self._reward.set_data(counts / voters, game.win[counts])
        self._reward.set_marker("o" if voters <= 30 else "none")
        # Every bar holds the same number of counts, or the histogram would show false teeth.
        self._per_bar = -(-(voters + 1) // _MOST_BARS)
        middles = (np.arange(0, voters + 1, self._per_bar) + (self._per_bar - 1) / 2) / voters
        half = min(0.42 * self._per_bar / voters, 0.04)
        self._edges = middles[:, None] + [-half, half]
        self.ax.set_xlim(-0.05, 1.05)
        self.coarse_y(0, 1, least_step=0.25)

        plays, self._exact = analysis.plays().value, None
        if plays is not None:
            self._exact = np.bincount(np.indices(game.actions).sum(axis=0).ravel(), plays.ravel())
        exact = [] if plays is None else [(self._ticks, "exact")]
        self.key([(self._reward, "reward"), (self._bars, "how often"), *exact])
        self.title("Votes and reward" if self.size[0] > 22 * self.em else "Votes")
        self.description = (
            "A histogram of the share of yes votes, against the reward curve, which peaks at "
            f"{peak_words(game)}."
        )

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        seen = run.play_frequencies() if run and run.plays else np.zeros(0)
        for name, values in (
            ("reward", analysis.system.game.win),
            ("simulated share of plays", seen),
        ):
            for yes, value in enumerate(values):
                yield {"quantity": name, "label": f"{yes} yes", "value": value}

    def follow(self, run: Run | None) -> None:
        shares: Floats = np.zeros(len(self._edges))
        if run is not None and run.plays:
            each = run.play_frequencies()
            shares = np.add.reduceat(each, np.arange(0, len(each), self._per_bar))
        tallest = max(shares.max(), 0 if self._exact is None else self._exact.max(), 1e-9) / 0.9
        # The bars have no axis of their own, so the tallest gives their scale.
        scale = f"tallest bar: {percent(shares.max())}"
        self._tallest.show([(1, 1 + 2.6 * self.em / self.size[1], scale)][: bool(shares.any())])
        seen = shares > 0
        left, right = self._edges[seen].T
        self._bars.set_path(boxes(left, 0, right, shares[seen] / tallest))
        self._ticks.set_data([], [])
        if self._exact is not None:
            self._ticks.set_data(*strands(self._edges, self._exact[:, None] / tallest))
