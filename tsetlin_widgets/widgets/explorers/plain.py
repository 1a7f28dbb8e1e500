"""Any system that no other explorer fits: its depth, its runs and their convergence."""

from typing import Any

from ...learners import Scheme
from ...plots.board import Panel, Rows
from ...plots.panels import Memory
from ...plots.panels.state_graph import MOST_ACTIONS
from ...setups import Plain
from .. import readings
from ..explorer import Explorer
from ..scene import Card


class PlainExplorer(Explorer):
    setup: Plain

    @property
    def player(self) -> int | None:  # type: ignore[override]
        return None if self.system.game.kind in ("goore", "distribution_game") else 0

    def own_controls(self) -> list[Any]:
        depth = self.controls.slider("Memory depth n", "depth", 1, 50)
        whose = "Players" if self.setup.vary is None else f"Player {self.setup.vary + 1}"
        return [self.controls.heading(whose), depth] if self.setup.has_depth else []

    def rows(self) -> Rows:
        players = self.system.players
        lower = [self.convergence_panel(1.5)]
        exact = len(players) <= 4 and not any(isinstance(own, Scheme) for own in players)
        if self.setup.has_depth and exact:
            lower.append(Panel(Memory, {}))
        seats = [seat for seat, own in enumerate(players[:2]) if own.actions <= MOST_ACTIONS]
        return [[self.player_panel(seat) for seat in seats], lower]

    def cards(self) -> list[Card]:
        several = len(self.system.players) > 1
        whose = ", all players" if self.player is None else ", player 1" * several
        limit = self.analysis.limit
        return [
            readings.exact_card(self.analysis, self.player, f"Exact W{whose}"),
            readings.simulated_card(self.playback, self.player, f"Simulated{whose}"),
            readings.number_card("Limit, n → ∞", limit, "not known" * (limit is None)),
            readings.chance_card(self.analysis),
        ]
