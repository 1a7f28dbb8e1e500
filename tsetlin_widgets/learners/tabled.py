"""An automaton that is nothing but its tables, with the names that its author gave."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Spec, is_scalar
from .automaton import Automaton, Tables
from .diagram import Diagram
from .transitions import rule_of


class Written(Diagram):
    """What `automaton` makes, whether or not its states draw their action."""

    given: Tables
    nodes: tuple[Hashable, ...] | None
    title: str | None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies and pickles forget that an array is read-only."""
        vars(self).update(state, given=Tables(*map(checks.read_only, state["given"])))

    def __hash__(self) -> int:
        """Large automata are few, so their size spares a simulation the making of their spec."""
        return self.states if self.states > 1_000 else hash(self.spec)

    def _spec(self, action_of: Any, on_win: Any, on_loss: Any) -> Spec:
        return Spec(
            "automaton",
            action_of=action_of,
            on_win=on_win,
            on_loss=on_loss,
            initial=self.own_states(self.given.initial),
            names=self.nodes and _printable_names(self.nodes),
            name=self.title,
        )

    @property
    def name(self) -> str:
        return self.title or super().name

    @property
    def short_name(self) -> str:
        return self.title or super().short_name

    def node(self, state: int) -> Hashable:
        return state if self.nodes is None else self.nodes[state]


@dataclass(frozen=True, eq=False, repr=False)
class Custom(Written, Automaton):
    actions: int
    given: Tables
    nodes: tuple[Hashable, ...] | None = None
    title: str | None = None

    @cached_property
    def spec(self) -> Spec:  # type: ignore[override]
        given = self.given
        return self._spec(given.action_of, rule_of(given, True), rule_of(given, False))

    @property
    def states(self) -> int:
        return len(self.given.action_of)

    @property
    def tables(self) -> Tables:
        return self.given

    def action_in(self, state: int) -> int:
        return int(self.given.action_of[state])

    def initial_state(self, action: int) -> int:
        return int(self.given.initial[action])

    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        row = slice(*self.given.row_starts[2 * state + won :][:2])
        return self.given.targets[row], self.given.chances[row]


def printable(node: Any) -> Hashable:
    """A state's name as code and links can hold it: a number, text, or a tuple of these."""
    if isinstance(node, np.generic | np.ndarray):
        node = node.tolist()
    if isinstance(node, list | tuple):
        return tuple(map(printable, node))
    return node if node is not None and is_scalar(node) else str(node)


def _printable_names(nodes: tuple[Hashable, ...]) -> list[Hashable] | None:
    """None where the states' numbers tell them apart as well as their names do."""
    names = list(map(printable, nodes))
    return None if names == list(range(len(names))) or len(set(names)) < len(names) else names
