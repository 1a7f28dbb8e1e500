"""Two automata in any game, with its cycles and stable points."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...plots.board import Panel, Rows
from ...plots.panels import Plays
from ...plots.panels.plays import basins, cycle_name
from ...setups import AnyGame
from ...system import System
from .. import readings
from ..controls import Lens
from ..scene import Card
from .matrix import MatrixExplorer

_ANYWHERE = "anywhere"


class AnyGameExplorer(MatrixExplorer):
    setup: AnyGame

    def own_controls(self) -> list[Any]:
        controls = self.controls
        start = Lens(lambda setup: setup.start or _ANYWHERE, self._start_from)
        return [
            *self.game_controls(),
            controls.fraction("Noise", "noise", 0, 0.5),
            controls.choice("Start", start, _starts),
            *controls.two_players(deepest=20),
        ]

    def _start_from(self, setup: AnyGame, start: Any) -> AnyGame:
        self.go_to(0)
        return replace(setup, start=None if start == _ANYWHERE else start)

    @property
    def _noiseless(self) -> System | None:
        return replace(self.setup, noise=0).system() if self.setup.noise else None

    def rows(self) -> Rows:
        plays = Panel(Plays, {"noiseless": self._noiseless}, 1.3, 43.5)
        return [[plays, *(self.convergence_panel(height=21.75, player=seat) for seat in (0, 1))]]

    def cards(self) -> list[Card]:
        return [
            card
            for seat in (0, 1)
            for card in (
                readings.exact_card(self.analysis, seat, f"Exact W, player {seat + 1}"),
                readings.simulated_card(self.playback, seat, f"Simulated, player {seat + 1}"),
            )
        ]

    def sentence(self) -> tuple[str, str]:
        cycles, start = basins(self.analysis, self._noiseless), self.setup.start
        if self.analysis.payoff().value is None:
            return super().sentence()
        if self.setup.noise or not cycles:
            return "A random game:", self._most_played() + self._start_matters()
        if start is None:
            names = [cycle_name(cycle) for cycle in cycles]
            return "Deterministic:", f"every start ends in a {' or a '.join(dict.fromkeys(names))}."
        cycle = next(cycle for cycle in cycles if start in cycle.basin)
        reached = f"from {_play(start)} the plays reach a {cycle_name(cycle)}"
        reached += f", {'at' if cycle.is_stable_point else 'through'} {_play(cycle.plays[0])}."
        return "Deterministic:", reached + self._start_matters()

    def _most_played(self) -> str:
        plays = self.analysis.plays().value
        if plays is None:
            return ""
        row, column = np.unravel_index(plays[0].round(12).argmax(), plays[0].shape)
        return f"no play is made more often than {_play((row, column))}."

    def _start_matters(self) -> str:
        """With a start chosen, the other starts are another system."""
        if self.setup.start is None:
            return ""
        analysis = self.analysis
        every = analysis.ask(
            "every start", lambda: self.system.starting(None).solve(analysis.limits)
        ).value
        ends = readings.endings(every)
        return ends and f" W depends on the start: it tends, {ends}."


def _play(play: Any) -> str:
    return f"({play[0] + 1}, {play[1] + 1})"


def _starts(setup: AnyGame) -> dict[Any, str]:
    return {
        _ANYWHERE: "Anywhere, equally",
        **{play: _play(play) for play in np.ndindex(*setup.shape)},
    }
