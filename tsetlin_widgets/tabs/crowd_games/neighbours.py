"""A game on a network in the Collective tab."""

from collections.abc import Iterator
from typing import Any

from ...games import Game, graphs, network_game, network_rules
from ...learners import linear
from ...plots.board import Panel, Rows
from ...plots.panels import Network, SpaceTime
from ...plots.panels.network import Headline, headlines
from ...system import System
from ...widgets.controls import Group, Text, heading
from ...widgets.results import Card, Number, Results
from ...widgets.system_tab import FULL_HEIGHT
from .crowd_game import CrowdGame, simulated_card

SHAPES = {"ring": "Ring", "torus": "Torus", "small_world": "Small world"}
# The cellular automaton that a shape can play, and the small pattern that it may start from.
_CELLULAR = {
    "ring": ("Wolfram's rule", "One live cell", ("#",)),
    "torus": ("Conway's Life", "A glider", network_rules.GLIDER),
}
_LEAST_NODES = {"ring": 3, "small_world": 5}


class Neighbours(CrowdGame):
    """Players are paid for agreeing with their neighbours or, if `cellular`, for keeping a rule."""

    title = "Network"
    motto = "Each player hears only its own win or loss, which its neighbours decide."

    @staticmethod
    def settings_for(system: System) -> Iterator[dict[str, Any]]:
        network = system.game.network
        if network is None or network.recipe is None:
            return
        size = {"side": network.grid[0]} if network.grid else {"nodes": network.nodes}
        shape = {"shape": network.recipe["shape"], **size}
        # The first entry is for a player and neighbours who all play the first action.
        first = float(system.game.win[0])
        yield {**shape, "agreement": first}
        cellular = {**shape, "cellular": True, "seeded": system.start is not None}
        noise = round(min(first, 1 - first), 12)
        for number in range(first < 0.5, 256, 2) if network.is_ring else [30]:
            yield {**cellular, "noise": noise, "wolfram": number}

    @property
    def size(self) -> int:
        return self.tab.side**2 if self.tab.shape == "torus" else self.tab.nodes

    @property
    def _is_cellular(self) -> bool:
        return self.tab.cellular and self.tab.shape in _CELLULAR

    def game(self) -> Game:
        tab = self.tab
        if tab.shape == "torus":
            graph = graphs.torus(tab.side, tab.side, corners=self._is_cellular)
        elif tab.nodes < _LEAST_NODES[tab.shape]:
            least, name = _LEAST_NODES[tab.shape], SHAPES[tab.shape].lower()
            raise ValueError(f"A {name} needs at least {least} nodes.")
        else:
            graph = (graphs.ring if tab.shape == "ring" else graphs.small_world)(tab.nodes)
        if not self._is_cellular:
            return network_game(graph, win=network_rules.agreeing(tab.agreement))
        rule = network_rules.elementary(tab.wolfram, tab.noise)
        rule = network_rules.life(tab.noise) if graph.grid else rule
        return network_game(graph, win=rule, labels=list(network_rules.CELL_LABELS))

    def start(self, game: Game) -> list[int] | None:
        if not (self._is_cellular and self.tab.seeded and game.network):
            return None
        return network_rules.pattern(game.network, _CELLULAR[self.tab.shape][2])

    def controls(self) -> list[Any]:
        tab = self.tab
        size = tab.slider("Side", "side") if tab.shape == "torus" else tab.slider("Nodes", "nodes")
        return [
            Group(tab.choice("Shape", "shape", SHAPES), size, shows="network"),
            tab.player_controls(),
            heading("Reward"),
            Group(*self._rule_controls(), shows="space_time" if tab.shape == "ring" else "network"),
        ]

    def _rule_controls(self) -> Iterator[Any]:
        tab = self.tab
        name, pattern, _ = _CELLULAR.get(tab.shape, ("", "", ()))
        if name:
            rules = {False: "Agreeing with neighbours", True: name}
            yield tab.choice("Rule", "cellular", rules, restarts=True)
        if not self._is_cellular:
            yield tab.slider("Reward of agreeing", "agreement")
            yield Text("Under 0.5, it pays to differ.")
            return
        yield tab.shape == "ring" and tab.slider("Rule number", "wolfram")
        yield tab.slider("Noise", "noise")
        yield tab.choice("Start", "seeded", {False: "At random", True: pattern}, restarts=True)

    def rows(self, results: Results) -> Rows:
        tab = self.tab
        if tab.shape != "ring":
            return [[Panel(Network, {}, 1.15, 36), tab.convergence_panel(results, 1, 36)]]
        lower = tab.convergence_panel(results, 1, FULL_HEIGHT - 21)
        return [[Panel(SpaceTime, {}, 1.15, FULL_HEIGHT), Panel(Network, {}, 1, 21), lower]]

    def card(self, results: Results) -> Card:
        label = headlines(results.system.game)[0].name.capitalize()
        shares = _shares_now(results)
        shown = f"{shares[0][1]:.1%}" if shares else None
        others = "".join(f"; {share:.1%} {own.short_forms[-1]}" for own, share in shares[1:])
        return simulated_card(results, label, shown, f"now, in run 1{others}")

    def remark(self, results: Results) -> str:
        if not self._is_cellular:
            return ""
        name = _CELLULAR[self.tab.shape][0]
        players = "To see the rule itself, choose L of depth 1, which changes after every loss."
        if results.system.players[0] == linear(2, 1):
            players = "L of depth 1 changes after every loss, and so follows the rule."
        return f"A cell wins if {name} would leave it as it is, but for the noise. {players}"

    def parameters(self) -> dict[str, Any]:
        tab = self.tab
        rule: dict[str, Any] = {"reward of agreeing": tab.agreement}
        if self._is_cellular:
            name, pattern, _ = _CELLULAR[tab.shape]
            number = f" {tab.wolfram}" * (tab.shape == "ring")
            rule = {"rule": name + number, "noise": tab.noise}
            rule["start"] = pattern if tab.seeded else None
        return {"shape": SHAPES[tab.shape], "nodes": self.size, **rule}

    def numbers(self, results: Results) -> Iterator[Number]:
        for own, share in _shares_now(results):
            yield Number(f"share of {own.name}", share, own.code)


def _shares_now(results: Results) -> list[tuple[Headline, float]]:
    if results.run is None or results.behind:
        return []
    actions = results.run.position()[1]
    return [(own, float(own.of(actions))) for own in headlines(results.system.game)]
