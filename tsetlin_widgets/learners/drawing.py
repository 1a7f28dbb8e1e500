"""An automaton in which some states draw their action at random.

A *choice* is a state together with an action that it may draw. Drawing on arrival is the same as
moving at random to one of the next state's choices. So the choices are the states of an ordinary
automaton, and that is the one which is solved and simulated.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import MAX_TABLE_ENTRIES, Floats, Ints, Refusal
from ..spec import Spec
from .automaton import Tables
from .diagram import Arrow
from .tabled import Custom, Written
from .transitions import Choices, rule_of, spans


class _Row(NamedTuple):
    """What a state does after one outcome: a rule for each of its actions, and if they agree."""

    by_action: dict[int, Any]
    is_shared: bool


@dataclass(frozen=True, eq=False, repr=False)
class Drawing(Written):
    """`given` has rows for each choice and starts in choices, but its targets are states."""

    actions: int
    choices: Choices
    given: Tables
    nodes: tuple[Hashable, ...] | None = None
    title: str | None = None

    def __post_init__(self) -> None:
        if (moves := np.diff(self._firsts)[self.given.targets].sum()) > MAX_TABLE_ENTRIES:
            raise Refusal(
                f"With the actions that their next states may draw, the moves number {moves:,}, "
                f"but the limit is {MAX_TABLE_ENTRIES:,}.",
                "Use fewer states, or fewer actions in each.",
            )

    @cached_property
    def _firsts(self) -> Ints:
        """Where each state's choices begin, and where the last end."""
        return np.append(0, np.bincount(self.choices.states).cumsum())

    @cached_property
    def automaton(self) -> Custom:
        action_of, initial, row_starts, targets, chances = self.given
        move, choice = spans(self._firsts, targets)
        # However unlikely a move, it must stay possible.
        chances = np.maximum(chances[move] * self.choices.chances[choice], 5e-324)
        arrays = action_of, initial, np.searchsorted(move, row_starts), choice, chances
        return Custom(self.actions, Tables(*map(checks.read_only, arrays)), None, self.title)

    @cached_property
    def spec(self) -> Spec:  # type: ignore[override]
        draws = map(self.draws, range(self.states))
        return self._spec(
            [own if len(own) > 1 else next(iter(own)) for own in draws],
            *([self._printed(row) for row in self._rows(won)] for won in (True, False)),
        )

    def _rows(self, won: bool) -> list[_Row]:
        rules, actions = rule_of(self.given, won).tolist(), self.choices.actions.tolist()
        return [
            _Row(
                dict(zip(actions[first:end], rules[first:end], strict=True)),
                # By their text, since the order of a row's moves counts for simulated digits.
                len(set(map(repr, rules[first:end]))) == 1,
            )
            for first, end in pairwise(self._firsts.tolist())
        ]

    def _printed(self, row: _Row) -> Any:
        if row.is_shared:
            return next(iter(row.by_action.values()))
        # Lists of bare numbers could be taken for a matrix.
        rules = map(row.by_action.get, range(self.actions))
        return [{rule: 1} if isinstance(rule, int) else rule for rule in rules]

    @property
    def states(self) -> int:
        return len(self._firsts) - 1

    @property
    def is_sure(self) -> bool:
        return False

    def draws(self, state: int) -> dict[int, float]:
        own = slice(self._firsts[state], self._firsts[state + 1])
        _, actions, chances = self.choices
        return dict(zip(actions[own].tolist(), chances[own].tolist(), strict=True))

    def initial_state(self, action: int) -> int:
        return int(self.choices.states[self.given.initial[action]])

    def arrows(self) -> list[Arrow]:
        rows = {won: self._rows(won) for won in (False, True)}
        states, actions = self.choices.states.tolist(), self.choices.actions.tolist()
        arrows = []
        for choice, won, target, chance, _ in self.given.arrows():
            state = states[choice]
            if not rows[won][state].is_shared:
                arrows.append(Arrow(state, won, target, chance, actions[choice]))
            elif choice == self._firsts[state]:
                arrows.append(Arrow(state, won, target, chance))
        return arrows

    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        return self.automaton.respond(wins, start, seed)

    def own_states(self, played: Ints) -> Ints:
        return self.choices.states[played]

    def own_shares(self, played: Floats) -> Floats:
        return np.bincount(self.choices.states, played)

    def ways_into(self, state: int) -> tuple[Ints, Floats]:
        choices = np.arange(self._firsts[state], self._firsts[state + 1])
        return choices, self.choices.chances[choices]
