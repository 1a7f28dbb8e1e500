"""Games on a graph, after Gelfand, Pyatetskii-Shapiro and Tsetlin (1963).

The chances of winning are tabulated once for each degree, as `[own action, column]`. A column
stands for one list of the neighbours' actions, in row-major order, or else for their sum.
"""

import math
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import product
from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats, Refusal
from ..learners.automaton import MAX_ACTIONS
from ..spec import Packed, Spec
from .game import Game
from .graphs import Network, as_network
from .network_rules import Rule
from .outcome_rules import Local
from .payoff_table import action_labels, payoff_table, tidy

# For one degree. Each is a call of the user's function, so this is about a second.
MAX_TABULATED_CASES = 2**20


class TablesByDegree(Packed):
    """Spelt as one table if every node has the same degree."""

    def __init__(self, tables: dict[int, Floats]) -> None:
        self._degrees = list(tables)
        self.arrays = tuple(tables.values())

    def tolist(self) -> Any:
        listed = [table.tolist() for table in self.arrays]
        return listed[0] if len(listed) == 1 else dict(zip(self._degrees, listed, strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class NetworkGame(Game):
    """`win` and `payoff` hold the tables of all degrees, flat and end to end."""

    rule: Local
    graph: Network = field(kw_only=True)
    key_shape = None

    @property
    def network(self) -> Network:
        return self.graph

    def _payoffs(self, player: int | None) -> Floats:
        bounds = self._by_player[:, 1:]
        return bounds.mean(axis=0) if player is None else bounds[player]

    def _chance(self, player: int | None) -> float:
        chances = self._by_player[:, 0]
        return float(chances.mean() if player is None else chances[player])

    @cached_property
    def _by_player(self) -> Floats:
        """`[player, 3]`: the mean, least and greatest payoff of a play at random."""
        rule, actions = self.rule, self.actions[0]
        # A node that is its own neighbour has two terms that always move together.
        listeners = np.repeat(np.arange(self.players), np.diff(rule.starts))
        own_strides = np.bincount(listeners, rule.strides * (rule.sources == listeners)).astype(int)
        alike = rule.first_keys * (own_strides.max() + 1) + own_strides
        _, examples, example_of = np.unique(alike, return_index=True, return_inverse=True)
        facts = []
        for player in examples:
            terms = slice(*rule.starts[player : player + 2])
            others = rule.strides[terms][rule.sources[terms] != player]
            shares = _shares_of_keys([*sorted(others), own_strides[player]], actions)
            payoffs = self.payoff[rule.first_keys[player] :][: len(shares)]
            facts.append((math.fsum(shares * payoffs), payoffs.min(), payoffs.max()))
        return np.array(facts)[example_of]


def _shares_of_keys(strides: list[int], actions: int) -> Floats:
    """The distribution of the sum of each stride times an action picked at random."""
    shares = np.ones(1)
    for stride in strides:
        before, shares = shares / actions, np.zeros(len(shares) + stride * (actions - 1))
        for action in range(actions):
            shares[action * stride :][: len(before)] += before
    return shares


@catalogue.game(title="Network game", writes_spec=True)
def network_game(graph: Any, win: Any, actions: int = 2, *, labels: Any = None) -> Game:
    """A player on each node of a networkx graph, in the order of `graph.nodes`.

    Each wins, independently, with the probability `win(own, others)`: its own action, and a tuple
    of its neighbours' in the order of `graph.neighbors(node)`. In a directed graph they are its
    predecessors'. `win` is called once for each case, when the game is made.

    If only the sum of the neighbours' actions matters, `win` may be a table `[own][sum]`, or a
    dict with such a table for each degree. Then no degree is too large.
    """
    network = as_network(graph)
    actions = checks.whole("actions", actions, 2, MAX_ACTIONS)
    names = action_labels(labels, (actions,))
    if isinstance(win, Rule):
        network, win = win.fitted(network, actions)
    degrees = np.unique(network.degrees).tolist()
    if callable(win):
        _require_few_cases(network, actions)
        tables = {degree: _tabulated(win, degree, actions) for degree in degrees}
    else:
        tables = {degree: _listed(win, degree, actions, len(degrees)) for degree in degrees}
    tables = {degree: _by_sum_if_enough(own, degree) for degree, own in tables.items()}
    table = payoff_table("win", np.concatenate([own.ravel() for own in tables.values()]))
    return NetworkGame(
        (actions,) * network.nodes,
        _local_rule(network, tables, table.odds),
        table.win,
        table.payoff,
        Spec(
            network_game,
            graph=network,
            win=TablesByDegree(tables),
            **({} if actions == 2 else {"actions": actions}),
            labels=names and names[0],
        ),
        names and names * network.nodes,
        graph=network,
    )


def _require_few_cases(network: Network, actions: int) -> None:
    most = max(degree for degree in range(64) if actions ** (degree + 1) <= MAX_TABULATED_CASES)
    busiest = int(network.degrees.argmax())
    if (degree := network.degrees[busiest]) > most:
        raise Refusal(
            f"Node {busiest + 1:,} has {degree:,} neighbours, a degree too large to tabulate: with "
            f"{actions:,} actions the limit is {most}, or {MAX_TABULATED_CASES:,} cases.",
            "If only the sum of the neighbours' actions matters, give a table for each degree, "
            "like win={degree: [[…], […]]}, indexed [own action][sum]. That has no such limit.",
        )


def _tabulated(win: Callable[..., Any], degree: int, actions: int) -> Floats:
    cases = [range(actions)] * degree
    given = [win(own, others) for own in range(actions) for others in product(*cases)]
    kinds = {kind for kind in set(map(type, given)) if issubclass(kind, numbers.Real | np.bool_)}
    chances = tidy(checks.as_floats("win", [p if type(p) in kinds else np.nan for p in given]))
    for case in np.flatnonzero(~((chances >= 0) & (chances <= 1)))[:1]:
        own, *others = map(int, np.unravel_index(case, (actions,) * (degree + 1)))
        raise ValueError(
            f"win({own}, {tuple(others)}) is {checks.shown(given[case])}, but it must be a "
            "probability, from 0 to 1."
        )
    return chances.reshape(actions, -1)


def _listed(win: Any, degree: int, actions: int, degrees: int) -> Floats:
    """The table for a degree, from a table or a dict of them."""
    name = "win"
    if isinstance(win, Mapping):
        if degree not in win:
            raise ValueError(f"win has no table for the degree {degree:,}, which the graph has.")
        name, win = f"win[{degree}]", win[degree]
    elif degrees > 1:
        raise ValueError(
            f"win is {checks.shown(win)}, but the nodes have {degrees:,} different degrees. Give "
            "a function win(own, others), or a dict with a table for each degree."
        )
    table, sums = tidy(checks.table(name, win)), _sums(degree, actions)
    checks.probabilities(name, table)
    if table.shape not in ((actions, sums), (actions, actions**degree)):
        raise ValueError(
            f"{name} has {checks.size(table.shape)}, but for {degree:,} neighbours it must have "
            f"{actions}×{sums}, indexed [own action][sum of theirs]. Or give a function "
            "win(own, others)."
        )
    return table


def _sums(degree: Any, actions: Any) -> Any:
    """How many values the sum of the neighbours' actions can take."""
    return degree * (actions - 1) + 1


def _by_sum_if_enough(table: Floats, degree: int) -> Floats:
    """A column for each sum, if nothing else matters: so Life takes 18 numbers, and not 512."""
    actions, columns = table.shape
    if columns == _sums(degree, actions):
        return table
    sums = reduce(np.add.outer, [np.arange(actions)] * degree).ravel()
    short = np.empty((actions, _sums(degree, actions)))
    short[:, sums] = table
    return short if np.array_equal(short[:, sums], table) else table


def _local_rule(network: Network, tables: dict[int, Floats], odds: Floats) -> Local:
    degrees = np.array(list(tables))
    actions, columns = np.array([table.shape for table in tables.values()]).T
    table_of = np.searchsorted(degrees, network.degrees)
    first_keys = (np.cumsum(actions * columns) - actions * columns)[table_of]
    # In a sum, every neighbour counts once. In a list, each is a digit.
    base = np.where(columns == _sums(degrees, actions), 1, actions)[table_of]
    later_neighbours = network.starts[network.listeners + 1] - np.arange(network.edges) - 1
    strides = base[network.listeners] ** later_neighbours
    firsts, nodes = network.starts[:-1], np.arange(network.nodes)
    return Local(
        np.arange(actions[0])[None],
        first_keys,
        network.starts + np.arange(network.nodes + 1),
        np.insert(network.neighbours, firsts, nodes),
        np.insert(strides, firsts, columns[table_of]),
        odds,
    )
