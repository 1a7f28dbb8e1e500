"""A learner with finitely many states, as its author wrote it: states, actions and arrows."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from .. import catalogue, checks
from ..checks import Refusal
from . import behaviour, graph_files
from .learner import Learner

if TYPE_CHECKING:
    import networkx as nx

MAX_GRAPH_STATES = 200_000


class Arrow(NamedTuple):
    """`action` is None unless the move depends on which action the `source` drew."""

    source: int
    won: bool
    target: int
    probability: float
    action: int | None = None


class Diagram(Learner):
    """What pictures and editors read. The chain and the simulation read its `automaton`."""

    @property
    def diagram(self) -> Self:
        return self

    @property
    @abstractmethod
    def states(self) -> int: ...

    @property
    @abstractmethod
    def is_sure(self) -> bool:
        """Whether it leaves nothing to chance: neither a move nor an action."""

    @abstractmethod
    def draws(self, state: int) -> dict[int, float]:
        """The actions that a state may play, with their probabilities."""

    @abstractmethod
    def initial_state(self, action: int) -> int: ...

    @abstractmethod
    def node(self, state: int) -> Hashable:
        """The state's name in the graph."""

    @abstractmethod
    def arrows(self) -> list[Arrow]:
        """Every possible move, state by state."""

    def _arrow_fields(self) -> Iterable[tuple]:
        """As `arrows`, where plain tuples will do: they are made much faster."""
        return self.arrows()

    @property
    def draws_actions(self) -> bool:
        return self.automaton is not self

    def after(self, state: int, action: int, won: bool) -> int:
        """The next state, drawn afresh if need be, once `state` has played `action`."""
        tables = self.automaton
        (way,) = (own for own in self.ways_into(state)[0] if tables.action_in(own) == action)
        return int(self.own_states(tables.walk(way, [won])[0]))

    def state_names(self) -> list[str]:
        """Pictures count from 1. In `(action, level)`, they show the action in another way."""
        nodes: list[Any] = list(map(self.node, range(self.states)))
        if nodes == list(range(len(nodes))):
            return [str(state + 1) for state in range(len(nodes))]
        return [
            str(node[1] if self._is_level(node, state) else node)
            for state, node in enumerate(nodes)
        ]

    def _is_level(self, node: Any, state: int) -> bool:
        return isinstance(node, tuple) and len(node) == 2 and [node[0]] == list(self.draws(state))

    def state_titles(self) -> list[str]:
        """Each state in words that need no picture, like "action 1, level 3"."""
        word = "level" if self.ladder else "state"
        return [
            f"action {' or '.join(str(action + 1) for action in self.draws(state))}, {word} {name}"
            for state, name in enumerate(self.state_names())
        ]

    def graph(self) -> "nx.MultiDiGraph":
        """The state graph: nodes have `action` and `initial`, edges `won` and `probability`.

        Where a state draws, its `action` is `{action: probability}`, its `initial` lists the
        actions that start there, and an edge that only one action follows has that `action`.
        """
        import networkx as nx

        if self.states > MAX_GRAPH_STATES:
            raise Refusal(
                f"The automaton has {self.states:,} states, but a graph holds at most "
                f"{MAX_GRAPH_STATES:,}.",
                "Use a smaller depth, or draw it with plots.state_graph.",
            )
        nodes = [self.node(state) for state in range(self.states)]
        graph = nx.MultiDiGraph()
        initial = list(map(self.initial_state, range(self.actions)))
        for state, node in enumerate(nodes):
            if len(draws := self.draws(state)) == 1:
                (action,) = draws
                graph.add_node(node, action=action, initial=initial[action] == state)
            else:
                starting = [action for action in draws if initial[action] == state]
                graph.add_node(node, action=draws, initial=starting)
        for source, won, target, chance, only in self._arrow_fields():
            key = graph.add_edge(nodes[source], nodes[target], won=won, probability=chance)
            if only is not None:
                graph.edges[nodes[source], nodes[target], key]["action"] = only
        return graph

    def to_tikz(self) -> str:
        """The state graph as a `tikzpicture`, which needs no library of TikZ."""
        return graph_files.tikz(self)

    def to_dot(self) -> str:
        """The state graph in Graphviz's DOT language."""
        return graph_files.dot(self)

    def alike_states(self) -> list[list[int]]:
        """The states that a start can lead to, in groups that answer every word alike."""
        return behaviour.alike_states(behaviour.sure_moves(self))

    def minimal(self) -> "Diagram":
        """The smallest automaton with the same behaviour: itself, if it has no state to spare.

        If states have names, each new one takes that of the first which it stands for.
        """
        moves = behaviour.sure_moves(self)
        groups = behaviour.alike_states(moves)
        if len(groups) == self.states:
            return self
        merged = {state: number for number, group in enumerate(groups) for state in group}
        kept = [group[0] for group in groups]
        is_named = any(self.node(state) != state for state in range(self.states))
        return catalogue.named("automaton").build(
            action_of=[moves.action_of[state] for state in kept],
            on_win=[merged[moves.after[True][state]] for state in kept],
            on_loss=[merged[moves.after[False][state]] for state in kept],
            initial=[merged[state] for state in moves.initial],
            names=list(map(self.node, kept)) if is_named else None,
            name=f"{self.name}, minimal",
        )

    def distinguish(self, other: Learner, start: int | None = None) -> behaviour.Difference | None:
        """A shortest word of wins and losses after which the two play different actions.

        None if they behave alike. Both begin with the action `start`; by default, each is tried.
        """
        ours, theirs = behaviour.sure_moves(self), behaviour.sure_moves(other)
        if other.actions != self.actions:
            raise ValueError(
                f"other has actions={other.actions}, but this automaton has {self.actions}. "
                "Compare automata with equally many actions."
            )
        starts = range(self.actions) if start is None else [self._action("start", start)]
        return behaviour.difference(ours, theirs, starts)

    def behaves_like(self, other: Learner, start: int | None = None) -> bool:
        """Whether the two answer every word of wins and losses with the same actions."""
        return self.distinguish(other, start) is None

    def event(self, action: int, start: int = 0) -> behaviour.Event:
        """The set of words after which it plays `action`, having begun with `start`."""
        action, start = self._action("action", action), self._action("start", start)
        return behaviour.Event(behaviour.sure_moves(self), action, start)

    def _action(self, name: str, value: Any) -> int:
        return checks.whole(name, value, 0, self.actions - 1)

    def _repr_png_(self) -> bytes:
        from ..plots.paper import portrait

        return portrait(self)
