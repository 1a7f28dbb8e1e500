"""One automaton in a medium that changes its regime."""

import math
from typing import Any

from ...plots.board import Panel, Rows
from ...plots.panels import Memory, Timeline
from ...plots.panels.memory import payoff_curve
from ...plots.style import signed
from ...setups import ChangingMedium, MatrixSetup
from ...studies import Found
from .. import readings
from ..scene import PENDING, Card
from .matrix import MatrixExplorer

_RATES = [float(f"{m}e{e}") for e in range(-5, 0) for m in (1, 1.5, 2, 3.2, 5, 7)][:-1]


class ChangingMediumExplorer(MatrixExplorer):
    setup: ChangingMedium

    def own_controls(self) -> list[Any]:
        controls = self.controls
        return [
            controls.heading("Automaton"),
            *controls.player(),
            controls.heading("Medium"),
            controls.scale(
                "Switching rate δ",
                "switch",
                _RATES,
                lambda rate: f"{rate:.6f}".rstrip("0") if rate >= 1e-5 else f"{rate:g}",
            ),
            *self.matrix_controls("Regimes", "Actions", most=4),
        ]

    def headings(self, setup: MatrixSetup) -> tuple[list[str], list[str]]:
        regimes, actions = setup.shape
        label = self.system.game.label
        return [f"Regime {r + 1}" for r in range(regimes)], [label(0, a) for a in range(actions)]

    def rows(self) -> Rows:
        last = (
            Panel(Memory, {}) if self.analysis.depth else self.player_panel(0)._replace(height=24)
        )
        return [[Panel(Timeline, {}, height=19.5)], [self.convergence_panel(1.25), last]]

    @property
    def _best(self) -> Found | None:
        return payoff_curve(self.analysis)[2] if self.analysis.depth else None

    def cards(self) -> list[Card]:
        exact, best = readings.exact_card(self.analysis), self._best
        third = Card("Best depth", readings.NONE, "W falls at no depth shown")
        if self.analysis.pending or self.analysis.payoff().value is None:
            third = Card(third.label, PENDING if self.analysis.pending else readings.NONE, "")
        if best and best.value is not None:
            third = Card(third.label, str(best.depth), f"where W = {signed(best.value)}")
        return [
            exact,
            readings.simulated_card(self.playback),
            third,
            readings.chance_card(self.analysis),
        ]

    def sentence(self) -> tuple[str, str]:
        verdict, sentence = super().sentence()
        best, depth = self._best, self.setup.depth
        if not best or best.depth is None or not sentence:
            return verdict, sentence
        if math.isclose(self.analysis.payoff().value or 0, best.value or 0, abs_tol=1e-12):
            return verdict, f"{sentence} No other depth shown does better."
        advice = "More memory would help" if depth < best.depth else "Here more memory hurts"
        return verdict, f"{sentence} {advice}: the best depth is {best.depth}."
