"""A finite automaton that learns from wins and losses.

Each state plays one action. The outcome of the play, won or lost, moves it to the next state,
possibly at random.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat, starmap
from typing import NamedTuple, Self

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from .diagram import Arrow, Diagram
from .learner import outcomes_of

MAX_ACTIONS = 1_000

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
        order = rows.argsort(kind="stable")
        arrays = (
            action_of.copy(),
            initial.copy(),
            np.bincount(rows + 1).cumsum(),
            np.concatenate([on_loss[1], on_win[1]])[order],
            np.concatenate([on_loss[2], on_win[2]])[order],
        )
        return cls(*map(checks.read_only, arrays))

    @classmethod
    def joined(cls, tables: Sequence["Tables"]) -> "Tables":
        """Several automata end to end. Targets and initial states keep their own numbering."""
        action_of, initial, _, targets, chances = map(np.concatenate, zip(*tables, strict=True))
        widths = [np.zeros(1, int), *(table.widths for table in tables)]
        return cls(action_of, initial, np.concatenate(widths).cumsum(), targets, chances)

    @property
    def widths(self) -> Ints:
        """How many moves each row has."""
        return self.row_starts[1:] - self.row_starts[:-1]

    def arrows(self) -> list[Arrow]:
        return list(starmap(Arrow, self.arrow_fields()))

    def arrow_fields(self) -> Iterable[tuple]:
        rows = np.arange(len(self.row_starts) - 1).repeat(self.widths)
        columns = rows // 2, rows % 2 == 1, self.targets, self.chances
        return zip(*(column.tolist() for column in columns), repeat(None))


class Automaton(Diagram):
    """Finitely many states with one action each, and so tables and a Markov chain."""

    @property
    def automaton(self) -> Self:
        return self

    @property
    @abstractmethod
    def tables(self) -> Tables: ...

    @abstractmethod
    def action_in(self, state: int) -> int: ...

    @abstractmethod
    def successors(self, state: int, won: bool) -> tuple[Ints, Floats]:
        """The states that may follow, and their probabilities."""

    @property
    def is_sure(self) -> bool:
        _, _, row_starts, targets, _ = self.tables
        return bool((targets == np.repeat(targets[row_starts[:-1]], np.diff(row_starts))).all())

    def draws(self, state: int) -> dict[int, float]:
        return {self.action_in(state): 1.0}

    def arrows(self) -> list[Arrow]:
        return self.tables.arrows()

    def _arrow_fields(self) -> Iterable[tuple]:
        return self.tables.arrow_fields()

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
        state = self.initial_state(self._action("start", start))
        return [self.action_in(state) for state in self.walk(state, wins, seed)]
