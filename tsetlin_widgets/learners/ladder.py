"""Automata in which each action is a line of levels. State `action * levels + level - 1`.

Level 1 is an action's boundary and level n its deepest. Tables are built only on demand, so a
ladder of any depth costs nothing until a method needs its states one by one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from .. import checks
from ..catalogue import DEPTH
from ..checks import Floats, Ints, Refusal
from ..spec import Spec
from .automaton import MAX_ACTIONS, Automaton, Moves, Tables

MAX_TABLE_STATES = 10_000_000

Rule = Callable[["Ladder", Ints], Moves]


class Tactics(NamedTuple):
    """Each rule gives every move from some states of a ladder."""

    on_win: Rule
    on_loss: Rule


@dataclass(frozen=True, eq=False, repr=False)
class Ladder(Automaton):
    spec: Spec
    actions: int
    levels: int
    tactics: Tactics
    # The kind whose tactics these are, even if another factory has put its name on the result.
    origin: Callable[..., "Ladder"]

    @property
    def ladder(self) -> Self:
        return self

    @property
    def has_hub(self) -> bool:
        """Whether a loss at level 1 picks any action, which a picture draws as one node."""
        return self.tactics.on_loss is back_or_anywhere and self.actions > 1

    def with_levels(self, levels: int) -> "Ladder":
        """The same tactics on another number of levels: few enough for a picture to list."""
        return self.origin(self.actions, levels)

    @property
    def states(self) -> int:
        return self.actions * self.levels

    @property
    def tables(self) -> Tables:
        if self.states > MAX_TABLE_STATES:
            raise Refusal(
                f"{self.name} has {self.states:,} states, but at most {MAX_TABLE_STATES:,} can be "
                "listed one by one.",
                "Use a smaller depth.",
            )
        return _remembered_tables(self) if self.states <= 1_000 else _tables(self)

    def action_in(self, state: int) -> int:
        return state // self.levels

    def initial_state(self, action: int) -> int:
        return action * self.levels

    def node(self, state: int) -> tuple[int, int]:
        """The action, from 0, and the level, from 1."""
        return state // self.levels, state % self.levels + 1

    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        _, targets, chances = self.moves(np.array([state]), won)
        return targets, chances

    def moves(self, states: Ints, won: bool) -> Moves:
        """Every move from `states` after a win, or after a loss."""
        return (self.tactics.on_win if won else self.tactics.on_loss)(self, states)


def ladder(factory: Callable[..., Ladder], actions: Any, depth: Any, tactics: Tactics) -> Ladder:
    """What a `factory` of the catalogue makes of its arguments."""
    actions = checks.whole("actions", actions, 1, MAX_ACTIONS)
    return _ladder(factory, actions, DEPTH.checked(depth), tactics)


# Equal members of a crowd are then one object, which compares with itself at no cost.
@lru_cache(maxsize=1_024)
def _ladder(factory: Callable[..., Ladder], actions: int, depth: int, tactics: Tactics) -> Ladder:
    return Ladder(Spec(factory, actions=actions, depth=depth), actions, depth, tactics, factory)


def _tables(ladder: Ladder) -> Tables:
    states = np.arange(ladder.states)
    lost, won = ladder.moves(states, False), ladder.moves(states, True)
    return Tables.of(states // ladder.levels, states[:: ladder.levels], lost, won)


_remembered_tables: Callable[[Ladder], Tables] = lru_cache(maxsize=512)(_tables)


def deepest(ladder: Ladder, states: Ints) -> Moves:
    """Straight to level n."""
    return states, states - states % ladder.levels + ladder.levels - 1, np.ones(len(states))


def deeper(ladder: Ladder, states: Ints) -> Moves:
    """One level deeper, as far as level n."""
    return states, states + (states % ladder.levels < ladder.levels - 1), np.ones(len(states))


def back(ladder: Ladder, states: Ints) -> Moves:
    """One level back; from level 1, to level 1 of the next action."""
    targets = np.where(states % ladder.levels, states - 1, (states + ladder.levels) % ladder.states)
    return states, targets, np.ones(len(states))


def back_or_anywhere(ladder: Ladder, states: Ints) -> Moves:
    """One level back; from level 1, to level 1 of any action, its own included."""
    at_boundary = states % ladder.levels == 0
    inside, leaving = states[~at_boundary], np.repeat(states[at_boundary], ladder.actions)
    anywhere = np.resize(np.arange(ladder.actions) * ladder.levels, len(leaving))
    return (
        np.concatenate([inside, leaving]),
        np.concatenate([inside - 1, anywhere]),
        np.concatenate([np.ones(len(inside)), np.full(len(leaving), 1 / ladder.actions)]),
    )


def deeper_or_back(ladder: Ladder, states: Ints) -> Moves:
    """Either, on the toss of a coin."""
    targets = np.concatenate([deeper(ladder, states)[1], back(ladder, states)[1]])
    return np.tile(states, 2), targets, np.full(len(targets), 0.5)
