"""Two automata in a zero-sum game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..games import zero_sum
from ..plots.board import Panel, Rows
from ..plots.panels import Cells, Memory
from ..plots.style import signed
from ..system import System
from ..widgets import cards
from ..widgets.controls import Group
from ..widgets.matrix_tab import TwoPlayerTab
from ..widgets.players import Player
from ..widgets.results import Card, Number, Results
from ..widgets.settings import Affects, setting
from ..widgets.system_tab import two_rows
from ..widgets.tab import Example

_PAPER = "Tsetlin and Krylov (1963)"
_LIMIT_NOTES = {
    "row": "harmonic mean of the safe row",
    "column": "harmonic mean of the safe column",
    "tie": "a mixture of tied lines",
    "draw": "a draw",
}


@dataclass(frozen=True, kw_only=True)
class ZeroSum(TwoPlayerTab):
    name = "zero"
    title = "Zero-sum game"

    player: Player = setting(Player.named("tsetlin_krylov", depth=5), Player.checked)
    log_depth: bool = setting(False, affects=Affects.VIEW)

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example(
                "A safe row",
                "The saddle point is 0.2, but W tends to 0.3: player 2 never learns to minimise.",
                cls(tables=(((0.2, 0.6), (-0.4, 0.8)),)),
                f"{_PAPER}, case 1°",
            ),
            Example(
                "A safe column",
                "Column 2 never loses on average, so player 2 holds it and W tends to −0.36.",
                cls(tables=(((0.5, -0.3, -0.6), (-0.7, -0.6, 0.4), (0.2, -0.3, 0.1)),)),
                f"{_PAPER}, case 1°",
            ),
            Example(
                "A draw that should not be",
                "Von Neumann's value is 0.25, but with no safe row the automata tend to a draw.",
                cls(tables=(((0.9, -0.1), (-0.4, 0.6)),), log_depth=True),
                f"{_PAPER}, case 2°",
            ),
            Example(
                "Two rows tie",
                "Both rows guarantee 0.2, and W tends to 0.2928, between their 0.32 and 0.2667.",
                cls(tables=(((0.2, 0.8), (0.4, 0.2)),)),
            ),
            Example(
                "Rock, paper, scissors",
                "The game is fair, and every cell is played equally often along each diagonal.",
                cls(
                    tables=(((0, -0.8, 0.8), (0.8, 0, -0.8), (-0.8, 0.8, 0)),),
                    labels=(("Rock", "Paper", "Scissors"),) * 2,
                ),
            ),
            Example(
                "Short memory exploits long",
                "In matching pennies, the player with one level beats the one with eight.",
                cls(
                    tables=(((0.8, -0.8), (-0.8, 0.8)),),
                    linked=False,
                    second=Player.named("tsetlin_krylov", depth=8),
                ).at_depth(1),
            ),
        ]

    def system(self) -> System:
        return self.seated(zero_sum(**{self.cells: self.matrices()[0]}, labels=self.action_labels))

    def controls(self) -> list[Any]:
        log_axis = Group(self.checkbox("Logarithmic axis of n", "log_depth"), shows="memory")
        return [*self.game_controls(), *self.two_players(), log_axis]

    def rows(self, results: Results) -> Rows:
        lower = [Panel(Cells, {}, 0.74), self.convergence_panel(results, 1.2)]
        if all(player.automaton for player in results.system.players):
            lower.append(Panel(Memory, {"log": self.log_depth}))
        return two_rows([self.player_panel(results, player) for player in (0, 1)], lower)

    def cards(self, results: Results) -> list[Card]:
        exact, simulated = cards.exact(results), cards.simulated(results)
        limit, value = results.system.limit(), results.analysis.value().value
        label = "Limit, n → ∞" if self.linked else "Limit, both n → ∞"
        note = _LIMIT_NOTES.get(limit.case, "known only for two B automata")
        last = cards.pending("Von Neumann's value")
        if value is not None:
            bounds = f"max-min {signed(value.max_min, 2)}, min-max {signed(value.min_max, 2)}"
            last = cards.number(last.label, value.von_neumann, bounds)
        return [exact, simulated, cards.number(label, limit.payoff, note), last]

    def sentence(self, results: Results) -> tuple[str, str]:
        payoff, limit = results.analysis.payoff().value, results.system.limit()
        if payoff is None:
            return super().sentence(results)
        verdict = "Even." if abs(payoff) < 1e-13 else f"Player {1 + (payoff < 0)} is ahead."
        return verdict, "" if limit.payoff is None else f"Now let both depths grow. {limit.reason}"

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        for name, value in vars(results.system.value()).items():
            yield Number(name, value, f"system.value().{name}", 0)
