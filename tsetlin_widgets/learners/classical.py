"""The four classical families. State `action * depth + level - 1` plays `action`.

Level 1 is an action's boundary and level n its deepest. Tables are built only on demand, so an
automaton of any depth costs nothing until a method needs its states one by one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Spec
from .automaton import MAX_ACTIONS, Automaton, Moves, Tables

MAX_DEPTH = 10**12
MAX_TABLE_MOVES = 30_000_000

# Each family's letter, factory and name.
FAMILIES = {
    "L": ("linear", "Linear tactics L"),
    "B": ("tsetlin_krylov", "Tsetlin–Krylov B"),
    "D": ("krinsky", "Krinsky D"),
    "K": ("krylov", "Krylov K"),
}


@dataclass(frozen=True, repr=False)
class Classical(Automaton):
    kind: str
    actions: int
    depth: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "actions", checks.whole("actions", self.actions, 1, MAX_ACTIONS))
        object.__setattr__(self, "depth", checks.whole("depth", self.depth, 1, MAX_DEPTH))

    def __repr__(self) -> str:
        return str(Spec(FAMILIES[self.kind][0], actions=self.actions, depth=self.depth))

    @property
    def states(self) -> int:
        return self.actions * self.depth

    @property
    def name(self) -> str:
        return FAMILIES[self.kind][1]

    @property
    def tables(self) -> Tables:
        if 3 * self.states > MAX_TABLE_MOVES:
            raise ValueError(
                f"{self!r} has {self.states:,} states, but at most {MAX_TABLE_MOVES // 3:,} can be "
                "listed one by one. Use a smaller depth."
            )
        return _remembered_tables(self) if self.states <= 1_000 else _tables(self)

    def action_in(self, state: int) -> int:
        return state // self.depth

    def initial_state(self, action: int) -> int:
        return action * self.depth

    def node(self, state: int) -> tuple[int, int]:
        """The action, from 0, and the level, from 1."""
        return state // self.depth, state % self.depth + 1

    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        _, targets, chances = self.moves(np.array([state]), won)
        return targets, chances

    def moves(self, states: Ints, won: bool) -> Moves:
        """The transition rule: every move from `states` after a win, or after a loss."""
        level = states % self.depth
        boundary = states - level
        deepest = boundary + self.depth - 1
        deeper = np.minimum(states + 1, deepest)
        back = np.where(level > 0, states - 1, (boundary + self.depth) % self.states)
        sure = np.ones(len(states))
        if won:
            return states, deepest if self.kind == "D" else deeper, sure
        if self.kind == "K":
            return np.tile(states, 2), np.concatenate([deeper, back]), np.tile(sure / 2, 2)
        if self.kind == "B":
            inside, leaving = level > 0, np.repeat(states[level == 0], self.actions)
            anywhere = np.resize(np.arange(self.actions) * self.depth, len(leaving))
            return (
                np.concatenate([states[inside], leaving]),
                np.concatenate([back[inside], anywhere]),
                np.concatenate([sure[inside], np.full(len(leaving), 1 / self.actions)]),
            )
        return states, back, sure


def _tables(automaton: Classical) -> Tables:
    states = np.arange(automaton.states)
    lost, won = automaton.moves(states, False), automaton.moves(states, True)
    return Tables.of(states // automaton.depth, states[:: automaton.depth], lost, won)


_remembered_tables: Callable[[Classical], Tables] = lru_cache(maxsize=512)(_tables)


def linear(actions: int, depth: int) -> Classical:
    """Tsetlin's automaton with linear tactics, L.

    A win takes it one level deeper and a loss one level back. A loss at level 1 takes it to level
    1 of the next action, cyclically.
    """
    return Classical("L", actions, depth)


def tsetlin_krylov(actions: int, depth: int) -> Classical:
    """The automaton B of Tsetlin and Krylov (1963).

    As `linear`, but a loss at level 1 picks any action with equal probability, its own included.
    """
    return Classical("B", actions, depth)


def krinsky(actions: int, depth: int) -> Classical:
    """Krinsky's trusting automaton, D: as `linear`, but a win takes it straight to level n."""
    return Classical("D", actions, depth)


def krylov(actions: int, depth: int) -> Classical:
    """Krylov's automaton, K: as `linear`, but it takes half of its losses, at random, for wins."""
    return Classical("K", actions, depth)
