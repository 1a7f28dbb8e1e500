"""The distribution game in the Collective tab."""

from collections.abc import Iterator
from typing import Any

from ...games import Game, distribution_game
from ...plots.board import Panel, Rows
from ...plots.panels import Memory, Spread
from ...plots.style import decimal
from ...system import System
from ...widgets.controls import Group, Text, heading
from ...widgets.results import Card, Number, Results
from ...widgets.settings import first_labels, padded
from .crowd_game import CrowdGame, dropping, simulated_card


class Distributing(CrowdGame):
    """The first strategy has one value and the others another, unless `values` lists them."""

    title = "Distribution game"
    motto = "Those who pick the same strategy split its value."

    @staticmethod
    def settings_for(system: System) -> Iterator[dict[str, Any]]:
        game, rule = system.game, system.game.rule
        if rule.shared_values is not None:
            values = rule.shared_values.tolist()
            yield {
                "workers": game.players,
                "strategies": len(values),
                "first_value": values[0],
                "other_value": values[-1],
                "values": tuple(values) if len(set(values[1:])) > 1 else None,
                "fund": rule.common_fund,
                "strategy_labels": game.labels and game.labels[0],
            }

    @property
    def size(self) -> int:
        return self.tab.workers

    def game(self) -> Game:
        tab, count = self.tab, self.tab.strategies
        values = padded(tab.values or (tab.first_value,), count, lambda _: tab.other_value)[:count]
        labels = tab.strategy_labels and first_labels(tab.strategy_labels, count)
        return distribution_game(values, self.size, tab.fund, labels=labels)

    def controls(self) -> list[Any]:
        tab = self.tab
        values: list[Any] = [
            tab.slider("Value of the first", "first_value"),
            tab.slider("Value of the others", "other_value"),
        ]
        if tab.values:
            values = [
                Text("The values are your own list."),
                tab.strategies > len(tab.values) and tab.slider("Value of the rest", "other_value"),
                dropping("values", "Replace it with two values"),
            ]
        return [
            tab.slider("Players", "workers"),
            tab.player_controls(),
            heading("Strategies"),
            Group(
                tab.slider("Strategies", "strategies"),
                *values,
                tab.checkbox("Common fund", "fund"),
                shows="spread",
            ),
        ]

    def rows(self, results: Results) -> Rows:
        memory = [Panel(Memory, {}, 1, 23)] if self.tab.depth else []
        lower = [self.tab.convergence_panel(results, 1.25, 23), *memory]
        return [[Panel(Spread, {}, 1, 20.5)], lower]

    def card(self, results: Results) -> Card:
        values, run = results.system.game.payoff, results.played
        shown = f"{run.spread()[values.argmax()]:,.2f}" if run else None
        note = f"which is worth {decimal(values.max())}"
        return simulated_card(results, "On the best strategy", shown, note)

    def parameters(self) -> dict[str, Any]:
        return {"players": self.size, "common fund": self.tab.fund}

    def numbers(self, results: Results) -> Iterator[Number]:
        best = results.system.game.payoff.argmax()
        if run := results.played:
            yield Number(
                "players on the best strategy", run.spread()[best], f"run.spread()[{best}]"
            )
