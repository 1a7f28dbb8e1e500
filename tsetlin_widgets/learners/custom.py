"""Your own automaton, from tables or from a networkx graph."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats, Ints
from ..spec import Spec, is_scalar
from .automaton import MAX_ACTIONS, Automaton, Tables
from .transitions import moves_of, normalised, rule_of


@dataclass(frozen=True, eq=False, repr=False)
class Custom(Automaton):
    actions: int
    given: Tables
    nodes: tuple[Hashable, ...] | None = None
    title: str | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies and pickles forget that an array is read-only."""
        vars(self).update(state, given=Tables(*map(checks.read_only, state["given"])))

    def __hash__(self) -> int:
        """Large automata are few, so their size spares a simulation the making of their spec."""
        return self.states if self.states > 1_000 else hash(self.spec)

    @cached_property
    def spec(self) -> Spec:  # type: ignore[override]
        return Spec(
            automaton,
            action_of=self.given.action_of,
            on_win=rule_of(self.given, True),
            on_loss=rule_of(self.given, False),
            initial=self.given.initial,
            names=self.nodes and _printable_names(self.nodes),
            name=self.title,
        )

    @property
    def states(self) -> int:
        return len(self.given.action_of)

    @property
    def name(self) -> str:
        return self.title or super().name

    @property
    def short_name(self) -> str:
        return self.title or super().short_name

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


@catalogue.learner(title="Your automaton", writes_spec=True)
def automaton(
    graph: Any = None,
    *,
    action_of: Any = None,
    on_win: Any = None,
    on_loss: Any = None,
    initial: Any = None,
    names: Any = None,
    name: str | None = None,
) -> Custom:
    """Your own automaton, deterministic or stochastic.

    From tables: `action_of` lists each state's action. `on_win` and `on_loss` each list the next
    states, where `{next: probability, …}` is a random move; or each is a stochastic matrix
    `[state, next]`, dense or sparse. `initial` lists the state in which each action starts; the
    default is its first. `names` lists what pictures and `graph()` call the states.

    From a directed networkx `graph`, such as `Automaton.graph()` returns: each node has an
    `action` and may have `initial=True`; each edge has `won`, True or False, and may have a
    `probability`. `name` is for legends.
    """
    tables = {"action_of": action_of, "on_win": on_win, "on_loss": on_loss}
    missing = [key for key, value in tables.items() if value is None]
    title = None if name is None else str(name)
    if graph is not None:
        alone = len(missing) == 3 and initial is None and names is None
        if not alone or not hasattr(graph, "successors"):
            raise ValueError(
                f"graph is {checks.shown(graph)}. Give either a directed networkx graph alone, or "
                "the keywords action_of=, on_win= and on_loss=."
            )
        return _from_graph(graph, title)
    if missing:
        raise ValueError(f"{missing[0]} is missing. Give action_of=, on_win= and on_loss=.")
    action_of = checks.indices("action_of", action_of, MAX_ACTIONS, "action")
    initial = _initial(action_of, initial)
    states = len(action_of)
    lost, won = moves_of("on_loss", on_loss, states), moves_of("on_win", on_win, states)
    nodes = None if names is None else _nodes(names, states)
    return Custom(len(initial), Tables.of(action_of, initial, lost, won), nodes, title)


def _nodes(names: Any, states: int) -> tuple[Hashable, ...]:
    listed = np.iterable(names) and not isinstance(names, str | set | frozenset)
    if not listed or len(nodes := tuple(map(_printable, islice(names, states + 1)))) != states:
        raise ValueError(
            f"names is {checks.shown(names)}, but action_of lists {states} states. "
            "Give a list with a name for each."
        )
    ((commonest, count),) = Counter(nodes).most_common(1)
    if count > 1:
        raise ValueError(f"names has {commonest!r} {count} times. Give each state its own name.")
    return nodes


def _printable(node: Any) -> Hashable:
    """A state's name as code and links can hold it: a number, text, or a tuple of these."""
    if isinstance(node, np.generic | np.ndarray):
        node = node.tolist()
    if isinstance(node, list | tuple):
        return tuple(map(_printable, node))
    return node if node is not None and is_scalar(node) else str(node)


def _printable_names(nodes: tuple[Hashable, ...]) -> list[Hashable] | None:
    """None where the states' numbers tell them apart as well as their names do."""
    names = list(map(_printable, nodes))
    return None if names == list(range(len(names))) or len(set(names)) < len(names) else names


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
        if marked is not None and checks.flag(f"The mark initial of node {node!r}", marked):
            initial[action_of[state_of[node]]] = state_of[node]

    edges: dict[bool, list[tuple[int, int, float]]] = {False: [], True: []}
    for source, target, data in graph.edges(data=True):
        edge, won = f"edge {source!r} → {target!r}", data.get("won")
        if not isinstance(won, bool | np.bool_):
            raise ValueError(f"The {edge} has won={won!r}. Give it won=True or won=False.")
        chance = checks.number(f"The probability of the {edge}", data.get("probability", 1), 0, 1)
        edges[bool(won)].append((state_of[source], state_of[target], chance))
    nodes = tuple(graph)
    moves = [
        normalised(edges[won], len(nodes), partial(_check_edges, nodes, won))
        for won in (False, True)
    ]
    return Custom(len(initial), Tables.of(action_of, initial, *moves), nodes, title)


def _check_edges(nodes: tuple[Any, ...], won: bool, sums: Floats) -> None:
    for state in np.flatnonzero(np.abs(sums - 1) > checks.ROW_SUM_TOLERANCE):
        raise ValueError(
            f"The edges with won={won} from node {nodes[state]!r} have probabilities that sum to "
            f"{sums[state]:.8g}, but they must sum to 1. Add an edge, or set probability= on each."
        )
