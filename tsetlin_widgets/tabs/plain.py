"""Any system that no other tab fits: its depth, its runs and their convergence."""

from dataclasses import dataclass
from typing import Any, Self

from .. import catalogue, checks
from ..plots.board import Panel, Rows
from ..plots.panels import Memory, Network, SpaceTime
from ..plots.panels.state_graph import MOST_ACTIONS
from ..studies.family import Family
from ..system import System
from ..widgets import cards
from ..widgets.controls import heading
from ..widgets.players import OWN, Player
from ..widgets.results import Card, Results
from ..widgets.settings import made_in_code, setting
from ..widgets.system_tab import MAX_LIVE_PLAYERS, SystemTab, two_rows


@dataclass(frozen=True, kw_only=True)
class Plain(SystemTab):
    """`given` is a system from code, or a function from a depth to one."""

    name = "system"
    title = "System"

    given: Any = setting(check=made_in_code)

    @classmethod
    def around(cls, system: System) -> Self:
        player = Player.named(OWN, depth=next(iter(_depths(system).values()), 1))
        tab = cls(given=system, player=player)
        return tab.but(runs=4, horizon=10_000, speed=1_000) if len(system.players) > 20 else tab

    def check(self) -> None:
        if not (callable(self.given) or isinstance(self.given, System)):
            raise ValueError(f"given is {checks.shown(self.given)}, but it must be a system.")

    def system(self) -> System:
        if callable(self.given):
            return self.given(self.player.depth)
        # A crowd's unequal depths stay as given until the slider moves.
        unmoved = next(iter(_depths(self.given).values()), self.player.depth) == self.player.depth
        return self.given if unmoved else self.given.at_depth(self.player.depth, self.vary)

    @property
    def most_runs(self) -> int:
        return max(1, MAX_LIVE_PLAYERS // len(self.system().players))

    @property
    def depth(self) -> int | None:
        return self.player.depth if callable(self.given) or _depths(self.given) else None

    @property
    def family(self) -> Family | None:
        return Family.of_function(self.given) if callable(self.given) else None

    @property
    def vary(self) -> int | None:
        """Among a few players of unequal depths, the slider is the first one's."""
        depths = {} if callable(self.given) else _depths(self.given)
        return min(depths) if len(set(depths.values())) > 1 and len(depths) <= 4 else None

    def controls(self) -> list[Any]:
        whose = "Players" if self.vary is None else f"Player {self.vary + 1}"
        depth = self.player.slider(catalogue.DEPTH, lambda player: self.but(player=player))
        return [heading(whose), depth] if self.depth else []

    def rows(self, results: Results) -> Rows:
        players = results.system.players
        lower = [self.convergence_panel(results, 1.5)]
        if self.depth and len(players) <= 4 and all(own.automaton for own in players):
            lower.append(Panel(Memory, {}))
        if network := results.system.game.network:
            history = [Panel(SpaceTime, {}, 1.5, 22)] * network.is_ring
            return two_rows([Panel(Network, {}, 1, 22), *history], lower)
        drawn = [player for player, own in enumerate(players[:2]) if own.actions <= MOST_ACTIONS]
        return [[self.player_panel(results, player) for player in drawn], lower]

    def cards(self, results: Results) -> list[Card]:
        player, limit = self.followed(results.system), results.analysis.limit
        whose = (
            ", all players" if player is None else ", player 1" * (len(results.system.players) > 1)
        )
        return [
            cards.exact(results, player, f"Exact W{whose}"),
            cards.simulated(results, player, f"Simulated{whose}"),
            cards.number("Limit, n → ∞", limit, "not known" * (limit is None)),
            cards.chance(results, player),
        ]

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "kind": None, "depth": self.depth}


def _depths(system: System) -> dict[int, int]:
    return {player: own.depth for player, own in enumerate(system.players) if own.depth}
