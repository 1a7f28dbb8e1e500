"""The Goore game in the Collective tab."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import checks
from ...checks import Floats
from ...games import Game, goore
from ...games.crowds import log_ways
from ...plots.board import Panel, Rows
from ...plots.panels import Crowd, Memory, Votes
from ...plots.panels.crowd import peak_words
from ...plots.style import power_of_ten
from ...system import System
from ...widgets.controls import Group, Text, heading
from ...widgets.results import Card, Number, Results
from ...widgets.scales import hundredths
from .crowd_game import CrowdGame, dropping, simulated_card

WIDTH = hundredths(0.02, 0.5, typed=(0.001, 10))
# The pull is explained from this many voters on, if an even split has 10² times the peak's ways.
_LARGE, _LOPSIDED_DECADES = 30, 2
_YES = "run.play_frequencies() @ range(len(system.players) + 1) / len(system.players)"
_STEP = "abs(system.game.win[1:] - system.game.win[:-1]).max()"


class Voting(CrowdGame):
    """The reward is a bell over the share of yes votes, unless `curve` lists it."""

    title = "Goore game"
    motto = "Each voter hears only its own win or loss."

    @staticmethod
    def settings_for(system: System) -> Iterator[dict[str, Any]]:
        game, rewards = system.game, system.game.vote_rewards
        if rewards is not None:
            yield {
                "voters": game.players,
                "curve": tuple(rewards.tolist()),
                "peak": round(rewards.argmax() / game.players, 2),
                "common": game.rule.one_draw,
                "labels": game.labels[0]
                if game.labels and game.labels[0] != ("no", "yes")
                else None,
            }

    @property
    def size(self) -> int:
        return self.tab.voters

    def _rewards(self) -> Floats:
        tab, shares = self.tab, np.arange(self.size + 1) / self.size
        if tab.curve is None:
            distance = (shares - tab.peak) / tab.width
            # Rounded, so that a link gives the same digits whichever library computes exp.
            return (0.2 + 0.75 * np.exp(-(distance**2) / 2)).round(9)
        listed = checks.table("curve", tab.curve)
        if len(tab.curve) == len(shares):
            return listed
        return np.interp(shares, np.linspace(0, 1, len(listed)), listed)

    def game(self) -> Game:
        tab = self.tab
        return goore(self._rewards(), voters=self.size, common=tab.common, labels=tab.labels)

    def controls(self) -> list[Any]:
        tab = self.tab
        shape: list[Any] = [tab.slider("Peak", "peak"), tab.slider("Width", "width")]
        if tab.curve:
            listed = "The reward is a list, interpolated for another number of voters."
            shape = [Text(listed), dropping("curve", "Replace it with a bell")]
        return [
            tab.slider("Voters", "voters"),
            tab.player_controls(),
            heading("Reward"),
            Group(*shape, tab.checkbox("One outcome for all", "common"), shows="votes"),
        ]

    def rows(self, results: Results) -> Rows:
        memory = [Panel(Memory, {}, 1.2, 20.5)] if self.tab.depth else []
        lower = [Panel(Votes, {}, 1, 23), self.tab.convergence_panel(results, 1.2, 23)]
        return [[Panel(Crowd, {}, 1, 20.5), *memory], lower]

    def card(self, results: Results) -> Card:
        share, note = _yes_share(results), f"the reward peaks at {peak_words(results.system.game)}"
        shown = None if share is None else f"{share:.1%}"
        return simulated_card(results, "Yes votes, on average", shown, note)

    def remark(self, results: Results) -> str:
        if (pull := _pull(results.system.game)) is None:
            return ""
        step, _, decades = pull
        return (
            f"A large crowd is drawn towards half: one vote moves the reward by at most about "
            f"{step:.2g}, and an even split has over {power_of_ten(10**decades)} times as many "
            "ways to happen as the peak. Only a deep memory resists that."
        )

    def parameters(self) -> dict[str, Any]:
        tab = self.tab
        bell = {} if tab.curve else {"peak": tab.peak, "width": tab.width}
        return {"voters": tab.voters, **bell, "one outcome for all": tab.common}

    def imports(self, results: Results) -> list[str]:
        return ["from math import comb"] if _pull(results.system.game) else []

    def numbers(self, results: Results) -> Iterator[Number]:
        if (share := _yes_share(results)) is not None:
            yield Number("share of yes votes", share, _YES)
        if pull := _pull(results.system.game):
            (step, peak, decades), voters = pull, self.size
            yield Number("most that one vote moves the reward", step, _STEP)
            ratio = f"comb({voters}, {voters // 2}) // comb({voters}, {peak})"
            what = "powers of ten by which an even split has more ways than the peak"
            yield Number(what, decades, f"len(str({ratio})) - 1")


def _yes_share(results: Results) -> float | None:
    run, voters = results.played, len(results.system.players)
    return float(run.play_frequencies() @ np.arange(voters + 1) / voters) if run else None


def _pull(game: Game) -> tuple[float, int, int] | None:
    """What holds a large crowd near half: the most that one vote does, the peak nearest to half,
    and by how many powers of ten an even split outnumbers it."""
    voters, peaks = game.players, np.flatnonzero(game.win == game.win.max())
    peak = int(peaks[np.abs(peaks - voters / 2).argmin()])
    ways = log_ways(voters, peak)[voters // 2]
    decades = int(ways / math.log(10) + 1e-9)
    if voters < _LARGE or decades < _LOPSIDED_DECADES:
        return None
    return float(np.abs(np.diff(game.win)).max()), peak, decades
