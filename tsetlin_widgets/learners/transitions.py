"""An automaton's rule for a win or for a loss, in each form that a user may write it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Packed
from .automaton import Moves, Tables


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


def moves_of(name: str, rule: Any, states: int) -> Moves:
    """From next states, a dense or sparse matrix, or rows like `{next: probability}`."""
    if checks.is_sparse(rule) and rule.ndim == 2:
        _require_shape(name, rule.shape, states)
        return _from_sparse_matrix(name, rule, states)
    if isinstance(rule, list | tuple) and any(map(_lists_branches, rule)):
        _require_shape(name, (len(rule),), states)
        return _from_rows(name, rule)
    array = checks.table(name, rule)
    _require_shape(name, array.shape, states)
    if array.ndim == 1:
        return np.arange(states), checks.indices(name, rule, states, "state"), np.ones(states)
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


def _lists_branches(row: Any) -> bool:
    return isinstance(row, Mapping) or (isinstance(row, list) and tuple in map(type, row[:1]))


def _from_rows(name: str, rows: Any) -> Moves:
    moves = []
    for source, row in enumerate(rows):
        place = f"{name}[{source}]"
        pairs = row if _lists_branches(row) else [(row, 1)]
        for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
            if not (isinstance(pair, tuple) and len(pair) == 2):
                raise ValueError(
                    f"{place} is {checks.shown(row)}, but it must be a next state, or next states "
                    "with their probabilities, like {0: 0.5, 1: 0.5}."
                )
            target = checks.whole(f"A next state in {place}", pair[0], 0, len(rows) - 1)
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
