"""One automaton in a stationary medium."""

from dataclasses import replace
from typing import Any

from ...plots.board import Board, Panel, Rows
from ...plots.panels import Memory
from ...plots.style import signed, subscript
from ...setups import KINDS, OWN, SCHEMES, OneAutomaton
from .. import readings
from ..by_hand import ByHand
from ..controls import Lens
from ..explorer import Explorer, two_rows
from ..scene import Card


class OneAutomatonExplorer(Explorer):
    setup: OneAutomaton

    def own_controls(self) -> list[Any]:
        controls = self.controls
        self.by_hand = ByHand(self)
        actions = Lens(lambda setup: len(setup.win), OneAutomaton.with_actions)
        return [
            controls.heading("Automaton"),
            *controls.player(
                kinds=lambda s: KINDS if s.own is None else {OWN: "Your own", **KINDS}
            ),
            controls.slider("Actions", actions, 2, 6, when=lambda setup: setup.own is None),
            controls.checkbox("Compare with the other kinds", "compare"),
            controls.heading("Medium"),
            controls.repeated(lambda setup: len(setup.win), self._win_slider),
            self.by_hand.widget,
        ]

    def _win_slider(self, action: int) -> Any:
        def write(setup: OneAutomaton, chance: float) -> OneAutomaton:
            return replace(setup, win=(*setup.win[:action], chance, *setup.win[action + 1 :]))

        part = Lens(lambda setup: setup.win[min(action, len(setup.win) - 1)], write)
        return self.controls.fraction(f"Win probability p{subscript(action + 1)}", part, 0, 1)

    def rows(self) -> Rows:
        rivals = self.setup.rivals()
        at_depth = [rival(self.setup.depth) if callable(rival) else rival for rival in rivals]
        lower = [self.convergence_panel(1.55, rivals=at_depth)]
        if self.setup.kind not in SCHEMES or rivals:
            lower.append(Panel(Memory, {"rivals": rivals}))
        return two_rows([self.player_panel(0)], lower)

    def cards(self) -> list[Card]:
        limit, best = self.system.limit(), float(self.system.game.payoff.max())
        notes = {
            "best action": "payoff of the best action",
            "harmonic mean": "harmonic mean of the payoffs",
        }
        third = readings.number_card("Best action", best, "the most there is to earn")
        if limit.payoff is not None:
            third = readings.number_card("Limit, n → ∞", limit.payoff, notes[limit.case])
        return [
            readings.exact_card(self.analysis),
            readings.simulated_card(self.playback),
            third,
            readings.chance_card(self.analysis),
        ]

    def sentence(self) -> tuple[str, str]:
        verdict, sentence = super().sentence()
        limit, best = self.system.limit().payoff, self.system.game.payoff.max()
        if limit is None or not sentence:
            return verdict, sentence
        if limit >= best - 1e-13:
            return verdict, f"{sentence} It is asymptotically optimal."
        return (
            verdict,
            f"{sentence} It is not asymptotically optimal: no depth earns {signed(best, 2)}.",
        )

    def annotate(self, board: Board) -> str:
        return self.by_hand.annotate(board.plots[0]) or super().annotate(board)
