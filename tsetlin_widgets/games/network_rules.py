"""Some rules to pass to `network_game` as `win`, and some starts for Life.

An automaton L of depth 1 keeps its action after a win and changes it after a loss. So it follows a
cellular automaton if it wins just when the cell is to stay as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import checks
from .graphs import Network, ring

GLIDER = (".#.", "..#", "###")
CELL_LABELS = ("dead", "alive")


class Rule(ABC):
    """A function `win(own, others)` that knows which networks it is meant for."""

    @abstractmethod
    def __call__(self, own: int, others: tuple[int, ...]) -> float: ...

    @abstractmethod
    def fitted(self, network: Network, actions: int) -> tuple[Network, Any]:
        """The network and the `win` with which it plays as its name says, or ValueError."""


@dataclass(frozen=True)
class _Agreeing(Rule):
    reward: float

    def __call__(self, own: int, others: tuple[int, ...]) -> float:
        return self._chance(others.count(own), len(others))

    def _chance(self, alike: int, degree: int) -> float:
        share = alike / degree if degree else 0.5
        return round(share * self.reward + (1 - share) * (1 - self.reward), 12)

    def fitted(self, network: Network, actions: int) -> tuple[Network, Any]:
        """With two actions the sum says how many agree, so no degree is too large."""
        if actions > 2:
            return network, self
        tables = {}
        for degree in np.unique(network.degrees).tolist():
            chances = [self._chance(alike, degree) for alike in range(degree + 1)]
            tables[degree] = [chances[::-1], chances]
        return network, tables


@dataclass(frozen=True)
class _Cellular(Rule):
    next_action: Callable[[int, tuple[int, ...]], int]
    board: Callable[[Network], Network]
    noise: float

    def __call__(self, own: int, others: tuple[int, ...]) -> float:
        return 1 - self.noise if self.next_action(own, others) == own else self.noise

    def fitted(self, network: Network, actions: int) -> tuple[Network, Any]:
        if actions != 2:
            raise ValueError(f"actions is {actions:,}, but a cell has 2: it is dead or alive.")
        return self.board(network), self


def agreeing(reward: float) -> Rule:
    """A player wins with `reward` if all its neighbours agree with it, with 1 − `reward` if none
    does, and in proportion between. Below ½, it pays to differ."""
    return _Agreeing(checks.number("reward", reward, 0, 1))


def life(noise: float = 0.0) -> Rule:
    """Conway's Life, for eight neighbours. A cell does the wrong thing with the chance `noise`."""
    return _Cellular(
        lambda own, others: sum(others) in (3, 3 - own),
        _with_eight_neighbours,
        checks.number("noise", noise, 0, 1),
    )


def elementary(number: int, noise: float = 0.0) -> Rule:
    """Wolfram's elementary cellular automaton, on a ring."""
    number = checks.whole("number", number, 0, 255)
    return _Cellular(
        lambda own, others: number >> (4 * others[0] + 2 * own + others[1]) & 1,
        _left_then_right,
        checks.number("noise", noise, 0, 1),
    )


def _with_eight_neighbours(network: Network) -> Network:
    """A cell at the edge of a board has fewer, as if those beyond were dead."""
    if (most := network.degrees.max()) != 8:
        raise checks.Refusal(
            f"Life is for cells with 8 neighbours, but the most that a node has here is {most:,}.",
            'Join the diagonals too, as {"shape": "torus", "rows": 20, "columns": 20, '
            '"corners": True} does.',
        )
    return network


def _left_then_right(network: Network) -> Network:
    """networkx lists neighbours as their edges were added, so a ring's ends have them reversed."""
    advice = "Use a ring whose nodes are in order, like nx.cycle_graph(21)."
    for node in np.flatnonzero(network.degrees != 2)[:1]:
        raise checks.Refusal(
            "An elementary cellular automaton needs a left and a right neighbour for every node, "
            f"but node {node + 1:,} has {network.degrees[node]:,}.",
            advice,
        )
    pairs = network.neighbours.reshape(-1, 2)
    if (pairs[pairs[:, 1], 0] == np.arange(network.nodes)).all():
        return network
    in_order = ring(max(network.nodes, 3)).neighbours
    if not np.array_equal(np.sort(pairs), np.sort(in_order.reshape(-1, 2))):
        raise checks.Refusal(
            "An elementary cellular automaton must tell left from right, but these nodes are not "
            "in their order round one ring.",
            advice,
        )
    return replace(network, neighbours=in_order)


def pattern(network: Network, rows: Sequence[str]) -> list[int]:
    """A `start` with action 1 at each # of `rows`, in the middle of a grid."""
    shape = np.array([[mark == "#" for mark in row] for row in rows])
    room = np.subtract(network.grid or (1, network.nodes), shape.shape)
    if room.min() < 0:
        raise ValueError(f"The pattern has {checks.size(shape.shape)}, too many for this network.")
    return np.pad(shape, np.transpose([room // 2, room - room // 2])).ravel().astype(int).tolist()
