"""Your own automaton, from tables or from a networkx graph."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Spec
from .automaton import MAX_ACTIONS, Automaton, Moves, Tables


@dataclass(frozen=True, eq=False, repr=False)
class Custom(Automaton):
    actions: int
    given: Tables
    nodes: tuple[Hashable, ...] | None = None
    title: str | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies and pickles forget that an array is read-only."""
        vars(self).update(state, given=Tables(*map(checks.read_only, state["given"])))

    def __repr__(self) -> str:
        action_of, initial = self.given[:2]
        rules = {"on_win": self._rule(True), "on_loss": self._rule(False)}
        return str(
            Spec("automaton", action_of=action_of, **rules, initial=initial, name=self.title)
        )

    def _rule(self, won: bool) -> Any:
        """The moves as `automaton` takes them: next states, or else a stochastic matrix."""
        rows = [self.successors(state, won) for state in range(self.states)]
        if all(len(targets) == 1 for targets, _ in rows):
            return [int(targets[0]) for targets, _ in rows]
        return np.array([np.bincount(*row, minlength=self.states) for row in rows])

    @property
    def states(self) -> int:
        return len(self.given.action_of)

    @property
    def name(self) -> str:
        return self.title or "Your automaton"

    @property
    def tables(self) -> Tables:
        return self.given

    def action_in(self, state: int) -> int:
        return int(self.given.action_of[state])

    def initial_state(self, action: int) -> int:
        return int(self.given.initial[action])

    def node(self, state: int) -> Hashable:
        return state if self.nodes is None else self.nodes[state]

    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        row = slice(*self.given.row_starts[2 * state + won :][:2])
        return self.given.targets[row], self.given.chances[row]


def automaton(
    graph: Any = None,
    *,
    action_of: Any = None,
    on_win: Any = None,
    on_loss: Any = None,
    initial: Any = None,
    name: str | None = None,
) -> Custom:
    """Your own automaton, deterministic or stochastic.

    From tables: `action_of` lists each state's action. `on_win` and `on_loss` each list the next
    states, or are a stochastic matrix `[state, next]`. `initial` lists the state in which each
    action starts; the default is its first.

    From a directed networkx `graph`, such as `Automaton.graph()` returns: each node has an
    `action` and may have `initial=True`; each edge has `won`, True or False, and may have a
    `probability`. `name` is for legends.
    """
    tables = {"action_of": action_of, "on_win": on_win, "on_loss": on_loss}
    missing = [key for key, value in tables.items() if value is None]
    title = None if name is None else str(name)
    if graph is not None:
        if len(missing) < 3 or initial is not None or not hasattr(graph, "successors"):
            raise ValueError(
                f"graph is {checks.shown(graph)}. Give either a directed networkx graph alone, or "
                "the keywords action_of=, on_win= and on_loss=."
            )
        return _from_graph(graph, title)
    if missing:
        raise ValueError(f"{missing[0]} is missing. Give action_of=, on_win= and on_loss=.")
    action_of = checks.indices("action_of", action_of, MAX_ACTIONS, "action")
    initial = _initial(action_of, initial)
    lost, won = _moves("on_loss", on_loss, len(action_of)), _moves("on_win", on_win, len(action_of))
    return Custom(len(initial), Tables.of(action_of, initial, lost, won), title=title)


def _initial(action_of: Ints, initial: Any) -> Ints:
    used, first = np.unique(action_of, return_index=True)
    if len(used) <= used[-1]:
        unused = np.setdiff1d(np.arange(used[-1]), used)[0]
        raise ValueError(
            f"action_of is {checks.shown(action_of)}, so no state plays action {unused}. "
            "Number the actions from 0, without gaps."
        )
    if initial is None:
        return first
    states = checks.indices("initial", initial, len(action_of), "state")
    if len(states) != len(used):
        raise ValueError(
            f"initial is {checks.shown(states)}, but there are {len(used)} actions. "
            "Give the starting state of each."
        )
    checks.require("initial", states, action_of[states] == used, "that state plays another action.")
    return states


def _moves(name: str, rule: Any, states: int) -> Moves:
    array = checks.table(name, rule)
    if array.shape == (states,):
        return np.arange(states), checks.indices(name, rule, states, "state"), np.ones(states)
    if array.shape != (states, states):
        raise ValueError(
            f"{name} has {checks.size(array.shape)}, but action_of lists {states} states. "
            f"Give {states} next states, or a {states}×{states} matrix of probabilities."
        )
    matrix = checks.distributions(name, array)
    sources, targets = np.nonzero(matrix)
    return sources, targets, matrix[sources, targets]


def _from_graph(graph: Any, title: str | None) -> Custom:
    state_of = {node: state for state, node in enumerate(graph)}
    action_of = checks.indices(
        "The graph's actions",
        [
            checks.whole(f"The action of node {node!r}", action, 0, MAX_ACTIONS - 1)
            for node, action in graph.nodes(data="action")
        ],
        MAX_ACTIONS,
        "action",
    )
    initial = _initial(action_of, None)
    for node, marked in reversed(list(graph.nodes(data="initial"))):
        if marked:
            initial[action_of[state_of[node]]] = state_of[node]

    edges: dict[bool, list[tuple[int, int, float]]] = {False: [], True: []}
    for source, target, data in graph.edges(data=True):
        edge, won = f"edge {source!r} → {target!r}", data.get("won")
        if not isinstance(won, bool | np.bool_):
            raise ValueError(f"The {edge} has won={won!r}. Give it won=True or won=False.")
        chance = checks.number(f"The probability of the {edge}", data.get("probability", 1), 0, 1)
        if chance > 0:
            edges[bool(won)].append((state_of[source], state_of[target], chance))
    nodes = tuple(graph)
    moves = [_edge_moves(edges[won], won, nodes) for won in (False, True)]
    return Custom(len(initial), Tables.of(action_of, initial, *moves), nodes, title)


def _edge_moves(edges: list[tuple[int, int, float]], won: bool, nodes: tuple[Any, ...]) -> Moves:
    columns = np.array(edges).reshape(-1, 3).T
    (sources, targets), chances = columns[:2].astype(np.int64), columns[2]
    sums = np.bincount(sources, chances, len(nodes))
    for state in np.flatnonzero(np.abs(sums - 1) > checks.ROW_SUM_TOLERANCE):
        raise ValueError(
            f"The edges with won={won} from node {nodes[state]!r} have probabilities that sum to "
            f"{sums[state]:.8g}, but they must sum to 1. Add an edge, or set probability= on each."
        )
    return sources, targets, chances / sums[sources]
