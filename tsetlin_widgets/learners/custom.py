"""Your own automaton, from tables or from a networkx graph."""

from collections import Counter
from collections.abc import Hashable, Mapping
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats, Ints
from .automaton import MAX_ACTIONS, Moves, Tables
from .drawing import Drawing
from .tabled import Custom, printable
from .transitions import Choices, choices_of, moves_of_choices, normalised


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
) -> Custom | Drawing:
    """Your own automaton, deterministic or stochastic.

    From tables: `action_of` lists each state's action. `on_win` and `on_loss` each list the next
    states, where `{next: probability, …}` is a random move; or each is a stochastic matrix
    `[state, next]`, dense or sparse. `initial` lists the state in which each action starts; the
    default is its first. `names` lists what pictures and `graph()` call the states.

    A state may draw its action: give `{action: probability, …}` for it, or make `action_of` a
    matrix `[state, action]`. Its move may then depend on the action that it drew: give a list
    with a `{next: probability, …}` for each action, or make the rule `[state, action, next]`.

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
    choices = choices_of("action_of", action_of)
    first = _initial(choices, initial)
    moves = [moves_of_choices(key, tables[key], choices) for key in ("on_loss", "on_win")]
    nodes = None if names is None else _nodes(names, choices.state_count)
    return _made(choices, first, moves, nodes, title)


def _made(
    choices: Choices, initial: Ints, moves: list[Moves], nodes: Any, title: str | None
) -> Custom | Drawing:
    tables = Tables.of(choices.actions, initial, *moves)
    if len(choices.states) == choices.state_count:
        return Custom(len(initial), tables, nodes, title)
    return Drawing(len(initial), choices, tables, nodes, title)


def _nodes(names: Any, states: int) -> tuple[Hashable, ...]:
    listed = np.iterable(names) and not isinstance(names, str | set | frozenset)
    if not listed or len(nodes := tuple(map(printable, islice(names, states + 1)))) != states:
        raise ValueError(
            f"names is {checks.shown(names)}, but action_of lists {states} states. "
            "Give a list with a name for each."
        )
    ((commonest, count),) = Counter(nodes).most_common(1)
    if count > 1:
        raise ValueError(f"names has {commonest!r} {count} times. Give each state its own name.")
    return nodes


def _initial(choices: Choices, initial: Any) -> Ints:
    """The choice in which each action starts."""
    used, first = np.unique(choices.actions, return_index=True)
    if initial is None:
        return first
    states = checks.indices("initial", initial, choices.state_count, "state")
    if len(states) != len(used):
        raise ValueError(
            f"initial is {checks.shown(states)}, but there are {len(used)} actions. "
            "Give the starting state of each."
        )
    found = choices.find(states, used)
    checks.require("initial", states, found >= 0, "that state plays another action.")
    return found


def _from_graph(graph: Any, title: str | None) -> Custom | Drawing:
    nodes = tuple(graph)
    choices = choices_of(
        "The graph's actions",
        [
            action
            if isinstance(action, Mapping)
            else checks.whole(f"The action of node {node!r}", action, 0, MAX_ACTIONS - 1)
            for node, action in graph.nodes(data="action")
        ],
    )
    owners = [nodes[state] for state in choices.states.tolist()]
    choice_of: dict[Hashable, dict[int, int]] = {node: {} for node in nodes}
    for choice, action in enumerate(choices.actions.tolist()):
        choice_of[owners[choice]][action] = choice

    initial = _initial(choices, None)
    for node, mark in reversed(list(graph.nodes(data="initial"))):
        name, own = f"The mark initial of node {node!r}", choice_of[node]
        if len(own) == 1 or not isinstance(mark, list | tuple):
            mark = own if mark is not None and checks.flag(name, mark) else []
        for action in mark:
            choice = _choice(name, own, action)
            initial[choices.actions[choice]] = choice

    state_of = {node: state for state, node in enumerate(nodes)}
    edges: dict[bool, list[tuple[int, int, float]]] = {False: [], True: []}
    for source, target, data in graph.edges(data=True):
        edge, won, own = f"edge {source!r} → {target!r}", data.get("won"), choice_of[source]
        if not isinstance(won, bool | np.bool_):
            raise ValueError(f"The {edge} has won={won!r}. Give it won=True or won=False.")
        chance = checks.number(f"The probability of the {edge}", data.get("probability", 1), 0, 1)
        is_shared = len(own) == 1 or data.get("action") is None
        for choice in own.values() if is_shared else [_choice(f"The {edge}", own, data["action"])]:
            edges[bool(won)].append((choice, state_of[target], chance))
    moves = [
        normalised(edges[won], len(owners), partial(_check_edges, owners, won))
        for won in (False, True)
    ]
    return _made(choices, initial, moves, nodes, title)


def _choice(name: str, choice_of: dict[int, int], action: Any) -> int:
    if action not in list(choice_of):
        raise ValueError(
            f"{name} names the action {checks.shown(action)}, but that state draws only from "
            f"{list(choice_of)}."
        )
    return choice_of[action]


def _check_edges(nodes: list[Any], won: bool, sums: Floats) -> None:
    for state in np.flatnonzero(np.abs(sums - 1) > checks.ROW_SUM_TOLERANCE):
        raise ValueError(
            f"The edges with won={won} from node {nodes[state]!r} have probabilities that sum to "
            f"{sums[state]:.8g}, but they must sum to 1. Add an edge, or set probability= on each."
        )


@lru_cache(maxsize=16)
def guessing(actions: int) -> Any:
    """The automaton that picks every action at random."""
    anywhere = np.full((actions, actions), 1 / actions)
    return automaton(action_of=range(actions), on_win=anywhere, on_loss=anywhere)
