"""Be the medium: Win and Lose buttons that step an automaton through its graph."""

from typing import TYPE_CHECKING

import ipywidgets as widgets

from ..learners import Automaton
from ..plots.panels import StateGraph
from ..plots.plot import Plot
from ..setups import SCHEMES

if TYPE_CHECKING:
    from .explorer import Explorer

_LETTERS_SHOWN = 16


class ByHand:
    """Takes over from the first run's present state, and lets go when the runs move or change."""

    def __init__(self, explorer: "Explorer") -> None:
        self._explorer, controls = explorer, explorer.controls
        self._taken_from: tuple = ()
        self._wins: list[bool] = []
        self.states: list[int] = []
        self.widget = controls.row(
            controls.make(widgets.HTML, "tw-prompt", value="Be the medium"),
            controls.button("Win", lambda: self.answer(True)),
            controls.button("Lose", lambda: self.answer(False)),
            when=lambda setup: setup.kind not in SCHEMES,
        )

    @property
    def _moment(self) -> tuple:
        return self._explorer.playback.run, self._explorer.playback.reached

    def answer(self, won: bool) -> None:
        explorer, automaton = self._explorer, self._explorer.system.players[0]
        with explorer.reporting_errors():
            if isinstance(automaton, Automaton):
                explorer.transport.pause()
                run = explorer.run
                if self._taken_from != self._moment:
                    self._taken_from, self._wins = self._moment, []
                    self.states = [int(run.position()[0][0])]
                self._wins.append(won)
                self.states += automaton.walk(self.states[-1], [won])

    def annotate(self, plot: Plot) -> str:
        system = self._explorer.system
        automaton = system.players[0]
        if self._taken_from != self._moment or not isinstance(automaton, Automaton):
            self._taken_from = ()
            return ""
        if isinstance(plot, StateGraph):
            plot.point_at(self.states[-1])
        word = " ".join("W" if won else "L" for won in self._wins[-_LETTERS_SHOWN:])
        answers = self.states[1:][-_LETTERS_SHOWN:]
        actions = " ".join(system.game.label(0, automaton.action_in(state)) for state in answers)
        return f"You said {word}. It answered with the actions {actions}."
