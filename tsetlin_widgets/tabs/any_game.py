"""Two automata in any game, with its cycles and stable points."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..games import Game, game
from ..games.payoff_table import payoff_table
from ..plots.board import Panel, Rows
from ..plots.panels import Plays
from ..plots.panels.plays import cycle_name
from ..system import System
from ..widgets import cards, sentences
from ..widgets.controls import Choice
from ..widgets.matrix_tab import TwoPlayerTab
from ..widgets.players import Player
from ..widgets.results import Card, Results
from ..widgets.scales import hundredths
from ..widgets.settings import setting
from ..widgets.system_tab import FULL_HEIGHT
from ..widgets.tab import Example


@dataclass(frozen=True, kw_only=True)
class AnyGame(TwoPlayerTab):
    """`noise` is the chance that a player's outcome is reversed."""

    name = "any"
    title = "Any game"
    table_count = 2

    player: Player = setting(Player.named("linear", depth=1), Player.checked)
    noise: float = setting(0.0, hundredths(0, 0.5, typed=(0, 1)))

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example(
                "The paper's 4×5 example",
                "Of the 20 starts, 13 reach a cycle of 7 plays, and 7 a stable point.",
                cls(
                    cells="loss",
                    tables=(
                        ((1, 0, 1, 1, 0), (1, 0, 1, 1, 1), (1, 0, 1, 1, 0), (0, 0, 0, 1, 0)),
                        ((0, 1, 0, 0, 1), (1, 1, 1, 1, 0), (1, 1, 1, 1, 1), (0, 1, 1, 0, 1)),
                    ),
                    start=(0, 0),
                    speed=2,
                ),
                "Tsetlin and Krylov (1963), section II",
            ),
            Example(
                "Prisoner's dilemma",
                "Both would earn 0.2 by cooperating, yet they mostly defect, and do "
                "worse than chance.",
                cls(
                    tables=(((0.2, -1), (1, -0.6)), ((0.2, 1), (-1, -0.6))),
                    labels=(("Cooperate", "Defect"),) * 2,
                ).at_depth(5),
            ),
            Example(
                "Coordination",
                "Two who start apart swap sides for ever. The least noise lets them meet.",
                cls(
                    cells="win",
                    tables=(((1, 0), (0, 1)),) * 2,
                    labels=(("Left", "Right"),) * 2,
                    start=(0, 1),
                    speed=2,
                ),
            ),
        ]

    def with_game(self, game: Game) -> Self | None:
        tab = super().with_game(game)
        return tab and tab.but(noise=0)

    def system(self) -> System:
        tables: Any = payoff_table(self.cells, self.matrices()).given
        if self.noise:
            even = 0.5 * (self.cells != "payoff")
            tables = (even + (1 - 2 * self.noise) * (tables - even)).round(15)
        return self.seated(game(**{self.cells: tables}, labels=self.action_labels))

    @property
    def _noiseless(self) -> System | None:
        return self.but(noise=0).system() if self.noise else None

    def controls(self) -> list[Any]:
        starts = {None: "Anywhere, equally"} | {
            own: _play(own) for own in np.ndindex(*self.action_counts)
        }
        start = Choice(
            "start",
            "Start",
            self.first_play,
            lambda own: self.but(start=own),
            starts,
            restarts=True,
        )
        return [*self.game_controls(), self.slider("Noise", "noise"), start, *self.two_players()]

    def rows(self, results: Results) -> Rows:
        plays = Panel(Plays, {"noiseless": self._noiseless}, 1.3, FULL_HEIGHT)
        return [
            [
                plays,
                *(
                    self.convergence_panel(results, 1, FULL_HEIGHT / 2, player=own)
                    for own in (0, 1)
                ),
            ]
        ]

    def cards(self, results: Results) -> list[Card]:
        return [
            card(results, player, f"{label}, player {player + 1}")
            for player in (0, 1)
            for card, label in ((cards.exact, "Exact W"), (cards.simulated, "Simulated"))
        ]

    def sentence(self, results: Results) -> tuple[str, str]:
        analysis, start = results.analysis, self.first_play
        cycles = analysis.cycles(self._noiseless)
        if analysis.payoff().value is None or not cycles.done:
            return super().sentence(results)
        if self.noise or not cycles.value:
            return "A random game:", _most_played(results) + _start_matters(results)
        if start is None:
            names = dict.fromkeys(map(cycle_name, cycles.value))
            return "Deterministic:", f"every start ends in a {' or a '.join(names)}."
        cycle = next(cycle for cycle in cycles.value if start in cycle.basin)
        reached = f"from {_play(start)} the plays reach a {cycle_name(cycle)}"
        reached += f", {'at' if cycle.is_stable_point else 'through'} {_play(cycle.plays[0])}."
        return "Deterministic:", reached + _start_matters(results)

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "noise": self.noise}


def _most_played(results: Results) -> str:
    plays = results.analysis.plays().value
    if plays is None:
        return ""
    most = np.unravel_index(plays[0].round(12).argmax(), plays[0].shape)
    return f"no play is made more often than {_play(most)}."


def _start_matters(results: Results) -> str:
    """With a start chosen, the other starts are another system."""
    system, analysis = results.system, results.analysis
    if system.start is None:
        return ""
    every = analysis.ask("every start", lambda: system.starting(None).solve(analysis.limits))
    ends = sentences.endings(every.value)
    return ends and f" W depends on the start: over all starts, runs tend{ends}."


def _play(play: Any) -> str:
    return f"({play[0] + 1}, {play[1] + 1})"
