"""A crowd of automata in the Goore game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .. import checks
from ..checks import Floats
from ..games import goore
from ..plots.board import Panel, Rows
from ..plots.panels import Crowd, Votes
from ..plots.panels.crowd import peak_words
from ..system import System
from ..widgets import cards
from ..widgets.controls import Group, Slider, Text, heading
from ..widgets.players import Player
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PROBABILITY, Scale, hundredths
from ..widgets.settings import Affects, setting
from ..widgets.system_tab import MAX_LIVE_PLAYERS, SystemTab
from ..widgets.tab import HORIZON, RUNS, SPEED, Example

_CROWDS = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)
_WIDTH = hundredths(0.02, 0.5, typed=(0.001, 10))
_YES = "run.play_frequencies() @ range(len(system.players) + 1) / len(system.players)"


@dataclass(frozen=True, kw_only=True)
class Collective(SystemTab):
    """The reward is a bell over the share of yes votes, unless `curve` lists it."""

    name = "collective"
    title = "Collective"

    player: Player = setting(Player.named("linear", depth=3), Player.checked)
    runs: int = setting(4, RUNS, Affects.RUNS)
    horizon: int = setting(10_000, HORIZON, Affects.RUNS)
    speed: int = setting(1_000, SPEED, Affects.NOTHING)
    voters: int = setting(10, Scale(_CROWDS, 1, _CROWDS[-1], whole=True))
    peak: float = setting(0.3, PROBABILITY)
    width: float = setting(0.1, _WIDTH)
    curve: tuple[float, ...] | None = None
    labels: tuple[str, ...] | None = None

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example(
                "Ten voters find the peak",
                "No voter sees another, yet 30% of the votes are yes, just where the reward peaks.",
                cls(voters=10),
            ),
            Example(
                "A hundred miss it",
                "One vote now hardly moves the reward, and at the same depth they stay near 40%.",
                cls(voters=100),
            ),
            Example(
                "Three voters, solved exactly",
                "A small collective has an exact W, and it beats chance.",
                cls(voters=3, peak=0.33, runs=12, horizon=100_000, speed=10_000),
            ),
            Example(
                "A thousand voters",
                "A crowd this large votes like so many coins, near 50%, and barely beats chance.",
                cls(voters=1_000, peak=0.4, runs=2),
            ),
        ]

    @classmethod
    def nearest(cls, system: System) -> Self:
        game, rewards = system.game, system.game.vote_rewards
        if rewards is None:
            raise ValueError("Its players do not vote.")
        return cls(
            player=Player.like(system.players[0]),
            voters=game.players,
            curve=tuple(rewards.tolist()),
            peak=round(rewards.argmax() / game.players, 2),
            labels=game.labels[0] if game.labels and game.labels[0] != ("no", "yes") else None,
        )

    @property
    def most_runs(self) -> int:
        return MAX_LIVE_PLAYERS // self.voters

    def _rewards(self) -> Floats:
        shares = np.arange(self.voters + 1) / self.voters
        if self.curve is None:
            distance = (shares - self.peak) / self.width
            # Rounded, so that a link gives the same digits whichever library computes exp.
            return (0.2 + 0.75 * np.exp(-(distance**2) / 2)).round(9)
        listed = checks.table("curve", self.curve)
        if len(self.curve) == len(shares):
            return listed
        return np.interp(shares, np.linspace(0, 1, len(listed)), listed)

    def system(self) -> System:
        game = goore(self._rewards(), voters=self.voters, labels=self.labels)
        return System(game, *[self.player.build(2)] * self.voters)

    def controls(self) -> list[Any]:
        # Moving the bell brings it back in place of a curve from code.
        bell = (
            Slider(
                "peak", "Peak", self.peak, lambda own: self.but(curve=None, peak=own), PROBABILITY
            ),
            Slider(
                "width", "Width", self.width, lambda own: self.but(curve=None, width=own), _WIDTH
            ),
        )
        listed = "The reward is your own list. For another number of voters it is interpolated."
        return [
            heading("Collective"),
            self.slider("Voters", "voters"),
            self.player_controls(),
            heading("Reward curve"),
            Group(*bell, self.curve and Text(listed), shows="votes"),
        ]

    def rows(self, results: Results) -> Rows:
        lower = [Panel(Votes, {}), self.convergence_panel(results, 1.2)]
        return [[Panel(Crowd, {}, height=19.5)], lower]

    def cards(self, results: Results) -> list[Card]:
        exact, simulated, chance = super().cards(results)
        share = _yes_share(results)
        votes = cards.unplayed(results, "Yes votes, on average")._replace(
            note=f"the reward peaks at {peak_words(results.system.game)}", tone="simulated"
        )
        votes = votes if share is None else votes._replace(value=f"{share:.1%}")
        return [exact, simulated._replace(label="Mean payoff, simulated"), votes, chance]

    def sentence(self, results: Results) -> tuple[str, str]:
        verdict, sentence = super().sentence(results)
        return verdict, sentence or "Each voter hears only its own win or loss."

    def parameters(self) -> dict[str, Any]:
        bell = {} if self.curve else {"peak": self.peak, "width": self.width}
        return {**super().parameters(), "voters": self.voters, **bell}

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        if (share := _yes_share(results)) is not None:
            yield Number("share of yes votes", share, _YES)


def _yes_share(results: Results) -> float | None:
    run, voters = results.played, len(results.system.players)
    return float(run.play_frequencies() @ np.arange(voters + 1) / voters) if run else None
