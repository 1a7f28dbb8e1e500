"""A crowd of automata in the Goore game."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...plots.board import Board, Panel, Rows
from ...plots.panels import Crowd, Votes
from ...setups import Collective
from .. import readings
from ..controls import Lens
from ..explorer import Explorer
from ..scene import PENDING, Card

_CROWDS = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)


class CollectiveExplorer(Explorer):
    setup: Collective
    player = None

    def own_controls(self) -> list[Any]:
        controls = self.controls
        return [
            controls.heading("Collective"),
            controls.scale(
                "Voters", Lens(lambda setup: setup.voters, Collective.with_voters), _CROWDS
            ),
            *controls.player(deepest=20),
            controls.heading("Reward curve"),
            controls.fraction("Peak", _of_bell("peak"), 0, 1),
            controls.fraction("Width", _of_bell("width"), 0.02, 0.5),
        ]

    def rows(self) -> Rows:
        return [[Panel(Crowd, {}, height=19.5)], [Panel(Votes, {}), self.convergence_panel(1.2)]]

    def cards(self) -> list[Card]:
        game, run = self.system.game, self.playback.run
        share = PENDING if self.playback.behind else readings.NONE
        if run is not None and run.plays and not self.playback.behind:
            share = f"{run.play_frequencies() @ np.linspace(0, 1, game.players + 1):.1%}"
        peak = f"the reward peaks at {game.win.argmax() / game.players:.0%}"
        return [
            readings.exact_card(self.analysis),
            readings.simulated_card(self.playback, None, "Mean payoff, simulated"),
            Card("Yes votes, on average", share, peak, "simulated"),
            readings.chance_card(self.analysis),
        ]

    def sentence(self) -> tuple[str, str]:
        verdict, sentence = super().sentence()
        return verdict, sentence or "Each voter hears only its own win or loss."

    def annotate(self, board: Board) -> str:
        if self.setup.curve is None:
            return super().annotate(board)
        return "The reward is your own list. For another number of voters it is interpolated."


def _of_bell(name: str) -> Lens:
    """Moving the bell brings it back in place of a curve from code."""
    return Lens(
        lambda setup: getattr(setup, name),
        lambda setup, value: replace(setup, curve=None, **{name: value}),
    )
