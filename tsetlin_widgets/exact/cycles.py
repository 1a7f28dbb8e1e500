"""Cycles and stable points of a deterministic game (Tsetlin and Krylov 1963, II)."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..checks import Ints
from ..numerics.work import NoExactResult
from .whole_chain import WholeChain

if TYPE_CHECKING:
    import networkx as nx

Play = tuple[int, ...]


@dataclass(frozen=True)
class Cycle:
    """The `plays` that repeat for ever, the starts that lead there, and each player's average."""

    plays: tuple[Play, ...]
    basin: tuple[Play, ...]
    payoff: tuple[float, ...]

    def __len__(self) -> int:
        return len(self.plays)

    @property
    def is_stable_point(self) -> bool:
        return len(set(self.plays)) == 1


def _plays(chain: WholeChain, states: Ints | list[int]) -> list[Play]:
    game = chain.lineup.game
    actions = np.unravel_index(chain.cells[states], (game.regimes, *game.actions))[1:]
    return list(zip(*(own.tolist() for own in actions), strict=True))


def _successors(chain: WholeChain) -> list[int]:
    """Each state's only successor."""
    first = chain.starts[:-1]
    sources = chain.sources
    varied = (chain.targets != chain.targets[first][sources]) | (
        chain.outcomes != chain.outcomes[first][sources]
    )
    if varied.any():
        (play,) = _plays(chain, sources[varied][:1])
        raise NoExactResult(
            f"Chance decides what follows the play {tuple(action + 1 for action in play)}. Cycles "
            "need probabilities of 0 or 1 and deterministic automata, such as L or D.",
            "For a random game, use payoff or frequencies.",
        )
    return chain.targets[first].tolist()


def plays_from(chain: WholeChain, count: int) -> list[Play]:
    """The first `count` plays from the chain's first start."""
    successors, states = _successors(chain), [0]
    if chain.lineup.game.regimes > 1:
        raise NoExactResult(
            "Chance decides the medium's first regime, so there is no one sequence of plays.",
            "Use cycles, or the trace of a simulation.",
        )
    while len(states) < count:
        states.append(successors[states[-1]])
    return _plays(chain, states)


def _loops(successors: list[int]) -> list[tuple[list[int], list[int]]]:
    """Each loop, with all the states that lead to it."""
    loops: list[tuple[list[int], list[int]]] = []
    loop_of: dict[int, int] = {}
    for state in range(len(successors)):
        path = []
        while state not in loop_of:
            loop_of[state] = len(loops)
            path.append(state)
            state = successors[state]
        if (number := loop_of[state]) == len(loops):
            loops.append((path[path.index(state) :], []))
        loop_of.update(dict.fromkeys(path, number))
        loops[number][1].extend(path)
    return loops


def cycles(chain: WholeChain) -> list[Cycle]:
    """Every cycle that a start reaches, largest basin first. Each opens with its least play."""
    game, seeds, found = chain.lineup.game, len(chain.opening), []
    for loop, component in _loops(_successors(chain)):
        opening = int(chain.cells[loop].argmin())
        loop = loop[opening:] + loop[:opening]
        outcomes = chain.outcomes[chain.starts[loop]]
        found.append(
            Cycle(
                tuple(_plays(chain, loop)),
                tuple(_plays(chain, sorted(state for state in component if state < seeds))),
                tuple(float(game.gains(player)[outcomes].mean()) for player in range(game.players)),
            )
        )
    return sorted(found, key=lambda cycle: (-len(cycle.basin), cycle.plays))


def play_graph(chain: WholeChain) -> "nx.DiGraph":
    """Plays as nodes. An edge's `probability` is the chance that one follows the other.

    With more memory than one level it is the plain average over the states that make the play.
    """
    import networkx as nx

    game = chain.lineup.game
    count = math.prod(game.actions)
    play_of = chain.cells.astype(np.int64) % count
    pairs, edge = np.unique(
        play_of[chain.sources] * count + play_of[chain.targets], return_inverse=True
    )
    chances = np.bincount(edge, chain.chances) / np.bincount(play_of)[pairs // count]
    plays = list(np.ndindex(*game.actions))
    graph = nx.DiGraph()
    graph.add_nodes_from(plays)
    for pair, chance in zip(pairs.tolist(), chances.tolist(), strict=True):
        graph.add_edge(plays[pair // count], plays[pair % count], probability=chance)
    return graph
