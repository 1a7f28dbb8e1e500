"""What every player is, and what else it may offer. Consumers ask; they never test a type."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from .. import checks
from ..catalogue import ClosedForms
from ..checks import Floats, Ints
from ..spec import Specified


class Learner(Specified, ABC):
    """Immutable. It chooses among its `actions`, and learns from wins and losses."""

    role = "learner"
    actions: int

    @property
    def name(self) -> str:
        """What a title calls it."""
        return self.spec.kind.title

    @property
    def short_name(self) -> str:
        """What a crowded legend calls it."""
        return self.spec.kind.short

    @property
    def depth(self) -> int | None:
        """The `depth` that its factory took, if it took one."""
        return self.spec.arguments.get("depth")

    def at_depth(self, depth: int) -> Self:
        """The same kind at another depth. A learner that has no depth stays as it is."""
        if self.depth is None:
            return self
        return self.spec.factory(**{**self.spec.arguments, "depth": depth})

    @property
    def closed_forms(self) -> ClosedForms | None:
        """They belong to its own kind, so one that is built from another kind inherits none."""
        return self.spec.kind.closed_forms

    @property
    def automaton(self) -> Any:
        """The finite tables that play for it, as an `Automaton`, or None if there are none.

        That is itself, unless its states draw their action.
        """
        return None

    @property
    def is_finite(self) -> bool:
        """Whether it has a finite chain, however large."""
        return self.automaton is not None

    @property
    def finite_form(self) -> Any:
        """The `Automaton` for exact results. A scheme may have one that it is not simulated by."""
        return self.automaton

    def preparing(self) -> Iterator[None]:
        """Build the `finite_form` in short slices, if that takes long."""
        yield from ()

    @property
    def first_choice(self) -> Floats | None:
        """The chance of each action at the first play, or None if all are alike."""
        return None

    @property
    def diagram(self) -> Any:
        """Its states and arrows as a `Diagram`. Whatever has an `automaton` has one."""
        return self.automaton

    def own_states(self, played: Ints) -> Ints:
        """Its own states, from those of the tables that play for it."""
        return played

    def own_shares(self, played: Floats) -> Floats:
        """Each own state's share of the time, from those of the tables that play for it."""
        return played

    def ways_into(self, state: int) -> tuple[Ints, Floats]:
        """The states of those tables that stand for one of its own, and the chance of each."""
        return np.array([state]), np.ones(1)

    @property
    def ladder(self) -> Any:
        """Itself as a `Ladder`, if each action is a line of levels; otherwise None."""
        return None

    @property
    def scheme(self) -> Any:
        """Itself as a `Scheme`, if it keeps numbers for each action; otherwise None."""
        return None

    @property
    def keeps_probabilities(self) -> bool:
        return self.scheme is not None

    @abstractmethod
    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        """The action that it chooses after each win or loss, having begun with `start`."""


def outcomes_of(wins: Iterable[Any], name: str = "wins") -> list[bool]:
    if not np.iterable(wins):
        raise ValueError(
            f"{name} is {checks.shown(wins)}, but it must be a list, like [True, False]."
        )
    word = list(wins)
    for position, won in enumerate(word):
        if not isinstance(won, bool | np.bool_):
            raise ValueError(
                f"{name}[{position}] is {checks.shown(won)}, but it must be True for a win or "
                "False for a loss. The sources disagree on which of 0 and 1 is a win."
            )
    return [bool(won) for won in word]
