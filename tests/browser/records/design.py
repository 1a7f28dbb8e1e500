"""The record of the Design tab: its medium, the automaton to start from, and the arrows."""

import numpy as np

import tsetlin_widgets as tw

from .record import CLASSICAL, Record, fraction

WINS = ("Win probability p₁", "Win probability p₂")
STARTS = {"Two states": tw.linear(2, 1)} | {
    f"{title}, depth {depth}": make(2, depth)
    for title, make in CLASSICAL.items()
    for depth in (2, 3)
}


def tables(player):
    """The chances of the actions `[state, action]` and the moves `[won, state, action, next]`."""
    diagram = player.diagram
    draws = [
        [diagram.draws(state).get(own, 0) for own in (0, 1)] for state in range(diagram.states)
    ]
    moves = np.zeros((2, diagram.states, 2, diagram.states))
    for source, won, target, chance, action in diagram.arrows():
        moves[int(won), source, slice(2) if action is None else action, target] += chance
    return np.array(draws, float), moves


class Design(Record):
    """Every design here has as many states on the left, a1 to an, as on the right."""

    def load(self, system, tab):
        self.values |= dict(zip(WINS, tab.win, strict=True))
        self.draw(system.players[0], tab.design.mirrored)

    def draw(self, player, mirrored):
        self.draws, self.moves = tables(player)
        self.mirrored, self.half = mirrored, len(self.draws) // 2
        self.starts = [player.diagram.initial_state(action) for action in (0, 1)]
        self.names = [f"{side}{level + 1}" for side in "ab" for level in range(self.half)]

    def arrows(self):
        """Those of the states that are sure of their action, by the names of their menus."""
        return {
            f"{name} after a {outcome}": (won, state)
            for state, name in enumerate(self.names[: self.half if self.mirrored else None])
            for won, outcome in enumerate(["loss", "win"])
            if self.draws[state].max() == 1
        }

    def controls(self):
        own = {"Start from": list(STARTS)} | dict.fromkeys(self.arrows(), self.names)
        return super().controls() | dict.fromkeys(WINS, fraction()) | own

    def enter(self, name, value):
        if name == "Start from":
            self.draw(STARTS[value], True)
        elif name in self.arrows():
            (won, state), count = self.arrows()[name], len(self.names)
            for shift in (0, self.half)[: 1 + self.mirrored]:
                target = (self.names.index(value) + shift) % count
                self.moves[won, state + shift] = np.eye(count)[target]
        else:
            super().enter(name, value)

    def shown(self, name):
        if name == "Start from":
            alike = (own for own, player in STARTS.items() if self.is_drawing(player))
            return next(alike, "Choose…")
        if name in self.arrows():
            targets = np.flatnonzero(self.moves[self.arrows()[name]][0])
            return self.names[targets[0]] if len(targets) == 1 else f"{len(targets)} ways"
        return super().shown(name)

    def is_drawing(self, player):
        return all(map(np.array_equal, tables(player), (self.draws, self.moves)))

    def system(self):
        lost, won = self.moves
        player = tw.automaton(action_of=self.draws, on_win=won, on_loss=lost, initial=self.starts)
        return tw.System(tw.medium(win=[self.values[name] for name in WINS]), player)
