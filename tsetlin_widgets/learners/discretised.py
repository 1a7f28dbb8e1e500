"""Discretised reward–inaction, after Thathachar and Oommen (1979).

Its probabilities are whole numbers of *steps*. It is simulated as a scheme, at any size. For exact
results it is an automaton, whose state is its steps and the action that it has drawn.
"""

import math
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .. import catalogue
from ..checks import Floats, Ints, Refusal
from ..spec import Spec
from .automaton import Automaton, Moves, Tables
from .schemes import Scheme, checked_actions, checked_steps
from .tabled import Custom
from .update_rules import DRAW, Record, step_towards, uniform

MAX_LATTICE_MOVES = 2_000_000
_POINTS_PER_SLICE = 300

_RESOLUTIONS = (5, 10, 20, 30, 50, 100, 150, 200, 300, 500, 1_000, 2_000)
RESOLUTION = catalogue.Parameter("resolution", "Resolution", 100, 1, 10**9, True, _RESOLUTIONS)
_MULTIPLE = replace(RESOLUTION, label="Least resolution", multiple_of_actions=True)


class Lattice(NamedTuple):
    """`probabilities[point, action]`, and the `automaton`, which has a state for each of them."""

    automaton: Automaton
    probabilities: Floats


class Discretised(Scheme):
    """Made by `discretised_reward_inaction`."""

    @property
    def is_finite(self) -> bool:
        return True

    @property
    def finite_form(self) -> Automaton:
        return self.lattice.automaton

    @property
    def _first_steps(self) -> tuple[int, ...]:
        return tuple(np.round(self.first_probabilities * self.settings[0]).astype(int).tolist())

    def preparing(self) -> Iterator[None]:
        if not (built := _built(self._first_steps)):
            built[:] = [(yield from _lattice(self._first_steps))]

    @property
    def lattice(self) -> Lattice:
        for _ in self.preparing():
            pass
        if (lattice := _built(self._first_steps)[0]) is None:
            raise Refusal(
                f"With {self.actions:,} actions and a resolution of {self.settings[0]:,.0f}, "
                f"its chain has more than {MAX_LATTICE_MOVES:,} moves, too many to solve exactly.",
                "Use simulate, or a smaller resolution.",
            )
        return lattice

    def own_shares(self, played: Floats) -> Floats:
        """As for any scheme, its own states are its actions."""
        return played.reshape(-1, self.actions).sum(axis=0)


def _step_on_a_win(p: Floats, action: int, reward: float, record: Record) -> int:
    if uniform(record.dice) < reward:
        step_towards(p, action, record.settings[0])
    return DRAW


@catalogue.learner(
    title="Discretised reward–inaction",
    short="D-R–I",
    parameters=[_MULTIPLE],
    writes_spec=True,
)
def discretised_reward_inaction(actions: int, resolution: int, initial: Any = None) -> Discretised:
    """After a win, every other action loses 1/`resolution` of probability, down to 0, and the one
    played takes the rest. It has a finite chain. `resolution` is a multiple of `actions`."""
    actions, resolution = checked_actions(actions), RESOLUTION.checked(resolution)
    start = checked_steps(initial, actions, resolution)
    if start is None and resolution % actions:
        raise ValueError(
            f"resolution is {resolution:,}, but it must be a multiple of the {actions:,} actions, "
            f"so that they can start alike. Try {_MULTIPLE.fitted(resolution, actions):,}."
        )
    initial = start and list(start)
    spec = Spec(
        discretised_reward_inaction, actions=actions, resolution=resolution, initial=initial
    )
    return Discretised(spec, actions, _step_on_a_win, (float(resolution),), start, in_steps=True)


@lru_cache(maxsize=4)
def _built(first: tuple[int, ...]) -> list[Lattice | None]:
    """The place for the result of `_lattice`, which is empty until that has been worked out."""
    return []


def _lattice(first: tuple[int, ...]) -> Generator[None, None, Lattice | None]:
    """None if it is too large. State `point * actions + action` is at that point of `_reached`."""
    actions, reached = len(first), (yield from _reached(first))
    if reached is None:
        return None
    points, on_win = reached
    p = points / sum(first)

    def drawing_at(point: Ints) -> Moves:
        chances = p[point]
        state, action = np.nonzero(chances)
        return state, point[state] * actions + action, chances[state, action]

    own_point, action_of = np.divmod(np.arange(len(on_win)), actions)
    moves = []
    for point in (own_point, on_win):
        yield
        moves.append(drawing_at(point))
    yield
    tables = Tables.of(action_of, np.arange(actions), *moves)
    return Lattice(Custom(actions, tables, None, None), p)


def _reached(first: tuple[int, ...]) -> Generator[None, None, tuple[Ints, Ints] | None]:
    """All the steps that `first` leads to, and to which of them a win leads from each state."""
    actions, resolution = len(first), sum(first)
    most = MAX_LATTICE_MOVES // (2 * actions**2)
    # So many different ways are there to share out the wins before any action can reach 0.
    if math.comb(min(first) + actions - 1, actions - 1) > most:
        return None
    points, played = deque([np.array([first])]), np.eye(actions, dtype=int)
    numbers, done, on_win = {points[0].tobytes(): 0}, [], []
    while points:
        done.append(points.popleft())
        after = np.maximum(done[-1][:, None] - 1, 0) * (1 - played)
        after = (after + played * (resolution - after.sum(axis=2, keepdims=True))).reshape(
            -1, actions
        )
        known, keys = len(numbers), after.view(f"V{after[0].nbytes}").ravel().tolist()
        on_win.append(np.array([numbers.setdefault(key, len(numbers)) for key in keys]))
        if len(numbers) > most:
            return None
        found, where = np.unique(on_win[-1], return_index=True)
        new = after[where[found >= known]]
        points += (new[at : at + _POINTS_PER_SLICE] for at in range(0, len(new), _POINTS_PER_SLICE))
        yield
    return np.concatenate(done), np.concatenate(on_win)
