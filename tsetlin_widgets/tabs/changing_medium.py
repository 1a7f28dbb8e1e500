"""One automaton in a medium that changes its regime."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..games import switching_medium
from ..plots.board import Panel, Rows
from ..plots.panels import Memory, Timeline
from ..plots.style import signed
from ..studies import Found
from ..system import System
from ..widgets import cards
from ..widgets.controls import Button, heading
from ..widgets.matrix_tab import UNITS, MatrixTab
from ..widgets.results import Card, Number, Results
from ..widgets.scales import Scale
from ..widgets.settings import Affects, one_of, setting
from ..widgets.tab import SPEED, Example

_SURVEY = "Tsetlin, Uspekhi Mat. Nauk 18:4 (1963), §3"
_RATES = tuple(float(f"{m}e{e}") for e in range(-5, 0) for m in (1, 1.5, 2, 3.2, 5, 7))[:-1]


@dataclass(frozen=True, kw_only=True)
class ChangingMedium(MatrixTab):
    """The rows are regimes, and `switch` is the chance per play of leaving one."""

    name = "changing"
    title = "Changing medium"

    cells: str = setting("win", one_of(*UNITS))
    speed: int = setting(300, SPEED, Affects.NOTHING)
    switch: float = setting(0.01, Scale(_RATES, 0, 1))

    @classmethod
    def examples(cls) -> list[Example]:
        seasons = ((0.8, 0.3, 0.3), (0.3, 0.8, 0.3), (0.3, 0.3, 0.8))
        return [
            Example(
                "The best action swaps",
                "The best depth is 3, with W = 0.533. Deeper automata notice the swap too late.",
                cls(tables=(((0.8, 0.2), (0.2, 0.8)),), switch=0.01).at_depth(3),
                _SURVEY,
            ),
            Example(
                "Faint and slow",
                "A faint difference that lasts rewards a long memory: the best depth is 16.",
                cls(tables=(((0.55, 0.45), (0.45, 0.55)),), switch=0.001, speed=3_000).at_depth(16),
                _SURVEY,
            ),
            Example(
                "Too fast to follow",
                "When the medium changes every third play, any memory beyond one level hurts.",
                cls(tables=(((0.9, 0.1), (0.1, 0.9)),), switch=0.32, speed=10).at_depth(1),
                _SURVEY,
            ),
            Example(
                "Three seasons",
                "Each regime has its own best action, and a moderate memory beats both extremes.",
                cls(tables=(seasons,), switch=0.005, speed=1_000).at_depth(4),
            ),
        ]

    @classmethod
    def nearest(cls, system: System) -> Self:
        switch = system.game.spec.arguments.get("switch")
        if switch is None or np.ndim(switch):
            raise ValueError("The medium has no single switching rate.")
        return super().nearest(system).but(switch=float(switch))

    @property
    def action_counts(self) -> tuple[int, ...]:
        return (self.column_count,)

    def system(self) -> System:
        table = {self.cells: self.matrices()[0]}
        medium = switching_medium(**table, switch=self.switch, labels=self.action_labels)
        return System(medium, self.player.build(self.column_count), start=self.first_play)

    def headings(self) -> tuple[list[str], list[str]]:
        label = self.system().game.label
        regimes = [f"Regime {regime + 1}" for regime in range(self.row_count)]
        return regimes, [label(0, action) for action in range(self.column_count)]

    def controls(self) -> list[Any]:
        return [
            heading("Automaton"),
            self.player_controls(),
            heading("Medium"),
            self.slider("Switching rate δ", "switch"),
            self.matrix_controls("Regimes", "Actions"),
        ]

    def rows(self, results: Results) -> Rows:
        last = (
            Panel(Memory, {}) if self.depth else self.player_panel(results, 0)._replace(height=24)
        )
        return [[Panel(Timeline, {}, height=19.5)], [self.convergence_panel(results, 1.25), last]]

    def _best(self, results: Results) -> Found | None:
        return results.analysis.best_depth().value if self.depth else None

    def cards(self, results: Results) -> list[Card]:
        exact, simulated, chance = super().cards(results)
        best, third = self._best(results), Card("Best depth", cards.NONE, "no exact W")
        if not self.depth:
            third = third._replace(note="the player has no depth")
        elif best and best.rising:
            third = third._replace(note=f"W still rises at depth {best.searched:,}")
        elif best and best.value is not None:
            third = Card(
                third.label, str(best.depth), f"where W = {signed(best.value)}", "", best.reason
            )
        elif not results.analysis.best_depth().done:
            third = cards.pending(third.label)
        return [exact, simulated, third, chance]

    def sentence(self, results: Results) -> tuple[str, str]:
        verdict, sentence = super().sentence(results)
        best, payoff = self._best(results), results.analysis.payoff().value
        if not best or best.depth is None or best.value is None or payoff is None:
            return verdict, sentence
        searched = f"up to depth {best.searched:,}"
        if payoff >= best.value - 1e-12:
            return verdict, f"{sentence} No other automaton of its kind {searched} does better."
        if best.rising:
            rising = f"W reaches {signed(best.value)} {searched}, and still rises"
            return verdict, f"{sentence} More memory would help: {rising}."
        advice = (
            "More memory would help" if self.player.depth < best.depth else "Here more memory hurts"
        )
        return verdict, f"{sentence} {advice}: the best depth is {best.depth}, of all {searched}."

    def offers(self, results: Results) -> list[Button]:
        best = self._best(results)
        if not best or best.rising or best.depth == self.depth:
            return super().offers(results)
        use = Button(
            f"Use depth {best.depth}", lambda host: host.change(host.tab.at_depth(best.depth))
        )
        return [use, *super().offers(results)]

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "switch": self.switch}

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        if best := self._best(results):
            search = f"tw.best_depth(system, {best.searched})"
            yield Number("best depth", best.depth, f"{search}.depth", remark=best.reason)
            yield Number("W at the best depth", best.value, f"{search}.value")
