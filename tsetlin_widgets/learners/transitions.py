"""An automaton's actions, and its rules for a win and a loss, in each form that users write."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Packed
from .automaton import MAX_ACTIONS, Moves, Tables


class Choices(NamedTuple):
    """Each state with each action that it may play, and the chance that it does. In that order."""

    states: Ints
    actions: Ints
    chances: Floats

    @property
    def state_count(self) -> int:
        return int(self.states[-1]) + 1

    def find(self, states: Ints, actions: Ints | int) -> Ints:
        """The number of each choice; −1 where the state does not play that action."""
        keys, wanted = self.states * MAX_ACTIONS + self.actions, states * MAX_ACTIONS + actions
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, found, -1)


@dataclass(frozen=True, eq=False)
class SparseRule(Packed):
    """Where each state's moves begin, then their targets and their probabilities."""

    arrays: tuple[Ints, Ints, Floats]

    def tolist(self) -> list[Any]:
        """A row keeps the order of its moves, on which simulated digits depend."""
        starts, targets, chances = (array.tolist() for array in self.arrays)
        rows: list[Any] = []
        for first, end in pairwise(starts):
            pairs = list(zip(targets[first:end], chances[first:end], strict=True))
            if len(pairs) == 1 and chances[first] == 1:
                rows.append(targets[first])
            else:
                rows.append(dict(pairs) if len(dict(pairs)) == len(pairs) else pairs)
        return rows


def rule_of(tables: Tables, won: bool) -> Ints | SparseRule:
    """The shortest rule from which `moves_of` gives the same moves again."""
    widths = np.diff(tables.row_starts)
    own = np.repeat(np.arange(len(widths)) % 2 == won, widths)
    targets, chances = tables.targets[own].astype(np.int64), tables.chances[own]
    if (chances == 1).all() and len(targets) == len(tables.action_of):
        return targets
    return SparseRule((np.append(0, widths[int(won) :: 2].cumsum()), targets, chances))


def spans(firsts: Ints, owners: Ints) -> tuple[Ints, Ints]:
    """Every index from `firsts[owner]` up to the next, after the place of its owner in `owners`."""
    widths = np.diff(firsts)[owners]
    places = np.repeat(np.arange(len(owners)), widths)
    return places, np.arange(len(places)) + (firsts[owners] - widths.cumsum() + widths)[places]


def choices_of(name: str, action_of: Any) -> Choices:
    """From each state's action, rows like `{action: probability}`, or a matrix."""
    if _has_branches(action_of):
        states, actions, chances = _from_rows(name, action_of, "action", MAX_ACTIONS)
        order = np.lexsort((actions, states))
        choices, count = Choices(states[order], actions[order], chances[order]), actions.max() + 1
        for twice in np.flatnonzero(choices.find(*choices[:2]) != np.arange(len(order))):
            raise ValueError(f"{name}[{choices.states[twice]}] lists an action twice. Add them up.")
    elif _is_matrix(action_of):
        array = checks.table(name, action_of)
        checks.dimensions(name, array, 2, "a list of actions, or a matrix [state, action]")
        count = checks.whole(f"The number of actions in {name}", array.shape[1], 1, MAX_ACTIONS)
        choices = Choices(*_from_matrix(name, array))
    else:
        actions = checks.indices(name, action_of, MAX_ACTIONS, "action")
        choices = Choices(np.arange(len(actions)), actions, np.ones(len(actions)))
        count = actions.max() + 1
    for unused in (np.bincount(choices.actions, minlength=count) == 0).nonzero()[0]:
        raise ValueError(
            f"{name} is {checks.shown(action_of)}, so no state plays action {unused}. "
            "Number the actions from 0, without gaps."
        )
    return choices


def moves_of_choices(name: str, rule: Any, choices: Choices) -> Moves:
    """The moves from each choice to the next state. The rule may depend on the action."""
    states = choices.state_count
    if not _depends_on_action(rule):
        sources, targets, chances = moves_of(name, rule, states)
        if len(choices.states) == states:
            return sources, targets, chances
        move, choice = spans(np.searchsorted(choices.states, np.arange(states + 1)), sources)
        return choice, targets[move], chances[move]
    parts = []
    for action in range(choices.actions.max() + 1):
        own = choices.find(np.arange(states), action)
        part = _rule_for(action, name, rule, own >= 0, int(choices.actions.max()) + 1)
        sources, targets, chances = moves_of(f"{name}[:, {action}]", part, states)
        played = own[sources] >= 0
        parts.append((own[sources][played], targets[played], chances[played]))
    sources, targets, chances = map(np.concatenate, zip(*parts, strict=True))
    return sources, targets, chances


def _depends_on_action(rule: Any) -> bool:
    """Lists of numbers are rows of a matrix only if every row is one."""
    if not isinstance(rule, list | tuple):
        return getattr(rule, "ndim", 0) == 3
    if _are_numbers(rule):
        return False
    lists = list(filter(_is_per_action, rule))
    if 0 < len(lists) < len(rule):
        return True
    nested = (row for row in lists if not _is_flat(row))
    return any(np.iterable(part) for row in nested for part in row if not isinstance(part, str))


def _is_flat(row: Any) -> bool:
    return row.ndim == 1 if isinstance(row, np.ndarray) else _are_numbers(row)


def _is_per_action(row: Any) -> bool:
    listed = isinstance(row, list | tuple) or (isinstance(row, np.ndarray) and row.ndim > 0)
    return listed and not _lists_branches(row)


def _rule_for(action: int, name: str, rule: Any, is_played: Any, actions: int) -> list[Any]:
    """What is written for an action that a state never plays does not count."""
    _require_shape(name, (len(rule),), len(is_played))
    rows = []
    for state, row in enumerate(rule):
        if _is_per_action(row):
            if len(row) != actions:
                raise ValueError(
                    f"{name}[{state}] is {checks.shown(row)}, but a list there needs a move for "
                    f"each of the {actions} actions. A random move is like {{0: 0.5, 1: 0.5}}."
                )
            row = row[action]
        if not is_played[state]:
            row = state
        elif _is_per_action(row):
            chances = checks.table(place := f"{name}[{state}][{action}]", row)
            if chances.shape != is_played.shape:
                raise ValueError(
                    f"{place} has {checks.size(chances.shape)}, but it must have a probability "
                    f"for each of the {len(is_played)} states."
                )
            row = {target: chances[target] for target in np.flatnonzero(chances)}
        rows.append(row if _lists_branches(row) else [(row, 1)])
    return rows


def moves_of(name: str, rule: Any, states: int) -> Moves:
    """From next states, a dense or sparse matrix, or rows like `{next: probability}`."""
    if checks.is_sparse(rule) and rule.ndim == 2:
        _require_shape(name, rule.shape, states)
        return _from_sparse_matrix(name, rule, states)
    if _has_branches(rule):
        _require_shape(name, (len(rule),), states)
        return _from_rows(name, rule, "next state", states)
    array = checks.table(name, rule)
    _require_shape(name, array.shape, states)
    if array.ndim == 1:
        targets = checks.indices(name, rule, states, "state", array)
        return np.arange(states), targets, np.ones(states)
    return _from_matrix(name, array)


def _from_matrix(name: str, array: Floats) -> Moves:
    matrix = checks.distributions(name, array)
    sources, targets = np.nonzero(matrix)
    return sources, targets, matrix[sources, targets]


def normalised(
    moves: list[tuple[int, int, float]], states: int, check: Callable[..., Any]
) -> Moves:
    """The possible ones of `(source, target, probability)`, once `check` accepts their sums."""
    columns = np.array(moves).reshape(-1, 3).T
    columns = columns[:, columns[2] > 0]
    (sources, targets), chances = columns[:2].astype(np.int64), columns[2]
    sums = np.bincount(sources, chances, states)
    check(sums)
    # Rows that are right but for rounding stay, so that a printed rule reads back to the bit.
    sums[np.abs(sums - 1) <= 1e-15 * np.bincount(sources)] = 1
    return sources, targets, chances / sums[sources]


def _require_shape(name: str, shape: tuple[int, ...], states: int) -> None:
    if shape not in ((states,), (states, states)):
        raise ValueError(
            f"{name} has {checks.size(shape)}, but action_of lists {states} states. "
            f"Give {states} next states, or a {states}×{states} matrix of probabilities."
        )


def _are_numbers(values: Iterable[Any]) -> bool:
    """Judged by their types, which are few however long the list."""
    return all(issubclass(kind, numbers.Number) for kind in set(map(type, values)))


def _is_matrix(values: Any) -> bool:
    if isinstance(values, list | tuple):
        return any(map(_is_per_action, values[:1]))
    return getattr(values, "ndim", 1) == 2


def _has_branches(rows: Any) -> bool:
    listed = isinstance(rows, list | tuple) and not _are_numbers(rows)
    return listed and any(map(_lists_branches, rows))


def _lists_branches(row: Any) -> bool:
    return isinstance(row, Mapping) or (isinstance(row, list) and tuple in map(type, row[:1]))


def _from_rows(name: str, rows: Any, what: str, count: int) -> Moves:
    moves = []
    for source, row in enumerate(rows):
        place = f"{name}[{source}]"
        pairs = row if _lists_branches(row) else [(row, 1)]
        for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
            if not (isinstance(pair, tuple) and len(pair) == 2):
                raise ValueError(
                    f"{place} is {checks.shown(row)}, but it must be one {what}, or {what}s "
                    "with their probabilities, like {0: 0.5, 1: 0.5}."
                )
            target = checks.whole(f"The {what} in {place}", pair[0], 0, count - 1)
            moves.append((source, target, checks.number(f"{place}[{target}]", pair[1], 0, 1)))
    return normalised(moves, len(rows), lambda sums: checks.sums_to_one(name, sums))


def _from_sparse_matrix(name: str, matrix: Any, states: int) -> Moves:
    """It is never made dense, so its size counts only its moves."""
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    chances = checks.as_floats(name, entries.data)
    for move in np.flatnonzero(~((chances >= 0) & (chances <= 1))):
        checks.number(
            checks.entry(name, (entries.row[move], entries.col[move])), chances[move], 0, 1
        )
    moves: Any = np.column_stack([entries.row, entries.col, chances])
    return normalised(moves, states, lambda sums: checks.sums_to_one(name, sums))
