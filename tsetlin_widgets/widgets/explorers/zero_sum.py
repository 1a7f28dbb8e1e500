"""Two automata in a zero-sum game."""

from importlib import import_module
from typing import Any

from ...plots.board import Panel, Rows
from ...plots.panels import Cells, Memory
from ...plots.panels.memory import game_value
from ...plots.style import signed
from ...setups import SCHEMES, ZeroSum
from .. import readings
from ..explorer import two_rows
from ..scene import PENDING, Card
from .matrix import MatrixExplorer

_LIMIT_NOTES = {
    "row": "harmonic mean of the safe row",
    "column": "harmonic mean of the safe column",
    "tie": "a mixture of tied lines",
    "draw": "a draw",
    "unknown": "known only for two B automata",
}


class ZeroSumExplorer(MatrixExplorer):
    setup: ZeroSum

    def own_controls(self) -> list[Any]:
        # Now, or its half second would fall on the first slider that spoils a saddle point.
        import_module("scipy.optimize")
        log_axis = self.controls.checkbox("Logarithmic axis of n", "log_depth")
        return [*self.game_controls(), *self.controls.two_players(), log_axis]

    def rows(self) -> Rows:
        lower = [Panel(Cells, {}, 0.74), self.convergence_panel(1.2)]
        if SCHEMES.keys().isdisjoint({self.setup.kind, self.setup.second_kind}):
            lower.append(Panel(Memory, {"log": self.setup.log_depth}))
        return two_rows([self.player_panel(0), self.player_panel(1)], lower)

    def cards(self) -> list[Card]:
        limit, value = self.system.limit(), game_value(self.analysis)
        label = "Limit, n → ∞" if self.setup.linked else "Limit, both n → ∞"
        last = Card("Von Neumann's value", PENDING, "being worked out")
        if value is not None:
            bounds = f"max-min {signed(value.max_min, 2)}, min-max {signed(value.min_max, 2)}"
            last = readings.number_card(last.label, value.von_neumann, bounds)
        return [
            readings.exact_card(self.analysis),
            readings.simulated_card(self.playback),
            readings.number_card(label, limit.payoff, _LIMIT_NOTES[limit.case]),
            last,
        ]

    def sentence(self) -> tuple[str, str]:
        payoff, limit = self.analysis.payoff().value, self.system.limit()
        if payoff is None:
            return super().sentence()
        verdict = "Even." if abs(payoff) < 1e-13 else f"Player {1 + (payoff < 0)} is ahead."
        if limit.payoff is None:
            return verdict, ""
        reason = limit.reason if limit.reason.startswith("W") else f"it is a{limit.reason[1:]}"
        return verdict, f"As both depths grow, {reason}"
