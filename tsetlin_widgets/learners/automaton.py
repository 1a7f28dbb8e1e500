"""A finite automaton that learns from wins and losses.

Each state plays one action. The outcome of the play, won or lost, moves it to the next state,
possibly at random.
"""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from .. import checks
from ..checks import Floats, Ints, Refusal
from .learner import Learner, outcomes_of

if TYPE_CHECKING:
    import networkx as nx

MAX_ACTIONS = 1_000
MAX_GRAPH_STATES = 200_000

# The source, target and probability of each move.
Moves = tuple[Ints, Ints, Floats]


class Tables(NamedTuple):
    """An automaton in arrays. Its moves are a sparse matrix with row `2 * state + won`."""

    action_of: Ints
    initial: Ints
    row_starts: Ints
    targets: Ints
    chances: Floats

    @classmethod
    def of(cls, action_of: Ints, initial: Ints, on_loss: Moves, on_win: Moves) -> "Tables":
        rows = np.concatenate([2 * on_loss[0], 2 * on_win[0] + 1])
        order = np.argsort(rows, kind="stable")
        arrays = (
            action_of.copy(),
            initial.copy(),
            np.concatenate([[0], np.cumsum(np.bincount(rows))]),
            np.concatenate([on_loss[1], on_win[1]])[order],
            np.concatenate([on_loss[2], on_win[2]])[order],
        )
        return cls(*map(checks.read_only, arrays))

    @classmethod
    def joined(cls, tables: Sequence["Tables"]) -> "Tables":
        """Several automata end to end. Targets and initial states keep their own numbering."""
        action_of, initial, _, targets, chances = map(np.concatenate, zip(*tables, strict=True))
        widths = [np.zeros(1, int), *(np.diff(table.row_starts) for table in tables)]
        return cls(action_of, initial, np.concatenate(widths).cumsum(), targets, chances)


class Automaton(Learner):
    """A learner with finitely many states, and so with tables, a graph and a Markov chain."""

    @property
    def automaton(self) -> Self:
        return self

    @property
    @abstractmethod
    def states(self) -> int: ...

    @property
    @abstractmethod
    def tables(self) -> Tables: ...

    @abstractmethod
    def action_in(self, state: int) -> int: ...

    @abstractmethod
    def initial_state(self, action: int) -> int: ...

    @abstractmethod
    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        """The states that may follow, and their probabilities."""

    @abstractmethod
    def node(self, state: int) -> Hashable:
        """The state's name in the graph."""

    def walk(self, state: int, wins: Iterable[bool], seed: int | None = None) -> list[int]:
        """The state after each outcome in `wins`, beginning in `state`."""
        successors = cache(self.successors)
        generator = np.random.default_rng(checks.seed(seed))
        visited = []
        for won in outcomes_of(wins):
            targets, chances = successors(state, won)
            state = int(targets[0] if len(targets) == 1 else generator.choice(targets, p=chances))
            visited.append(state)
        return visited

    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        """The automaton's behaviour: the action that it chooses after each win or loss.

        It begins by playing the action `start`. `seed` fixes the moves of a stochastic automaton.
        """
        state = self.initial_state(checks.whole("start", start, 0, self.actions - 1))
        return [self.action_in(state) for state in self.walk(state, wins, seed)]

    def graph(self) -> "nx.MultiDiGraph":
        """The state graph: nodes have `action` and `initial`, edges `won` and `probability`."""
        import networkx as nx

        if self.states > MAX_GRAPH_STATES:
            raise Refusal(
                f"The automaton has {self.states:,} states, but a graph holds at most "
                f"{MAX_GRAPH_STATES:,}.",
                "Use a smaller depth, or draw it with plots.state_graph.",
            )
        action_of, initial, row_starts, targets, chances = self.tables
        nodes = [self.node(state) for state in range(self.states)]
        graph = nx.MultiDiGraph()
        for state, action in enumerate(action_of.tolist()):
            graph.add_node(nodes[state], action=action, initial=bool(initial[action] == state))
        rows = np.repeat(np.arange(2 * self.states), np.diff(row_starts))
        for row, target, chance in zip(
            rows.tolist(), targets.tolist(), chances.tolist(), strict=True
        ):
            graph.add_edge(nodes[row // 2], nodes[target], won=bool(row % 2), probability=chance)
        return graph

    def _repr_png_(self) -> bytes:
        from ..plots.paper import portrait

        return portrait(self)
