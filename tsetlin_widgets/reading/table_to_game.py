"""From a file, an upload or pasted text to a game."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..checks import Floats, shown
from ..games import Game, game, zero_sum
from ..games.payoff_table import tidy
from ..learners.automaton import MAX_ACTIONS
from .cell_rows import MAX_BYTES, Cell, Row
from .entries import values
from .layout import Table, counts, find_table
from .refusals import NeedsRescale, TableRefusal
from .text import decode, text_grid
from .workbook import workbook_grid


@dataclass(frozen=True)
class Preview:
    """A table as it will be read: its `game`, or else the `problem`."""

    game: Game | None = None
    problem: TableRefusal | None = None
    header: bool | None = None
    index: bool | None = None
    totals: bool | None = None
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()
    entries: tuple[tuple[str, ...], ...] = ()
    skipped: tuple[str, ...] = ()


def preview(
    content: bytes | str,
    cells: str = "payoff",
    *,
    header: bool | None = None,
    index: bool | None = None,
    totals: bool | None = None,
    rescale: bool = False,
) -> Preview:
    """How `parse_game` reads `content`. A bad table gives a `problem`, and raises nothing."""
    seen = Preview()
    try:
        table = find_table(*_grid(content))
        seen = Preview(
            header=bool(table.column_labels),
            index=bool(table.row_labels),
            row_labels=tuple(cell.text for cell in table.row_labels),
            column_labels=tuple(cell.text for cell in table.column_labels),
            entries=tuple(tuple(cell.text for cell in row) for row in table.body),
        )
        return replace(seen, game=parse_game(content, cells, rescale))
    except TableRefusal as problem:
        return replace(seen, problem=problem)
    except ValueError as error:
        return replace(seen, problem=TableRefusal(str(error)))


def read_game(path: str | Path, cells: str = "payoff", rescale: bool = False) -> Game:
    """The game in a CSV, TSV, spaced text or xlsx file, with its labels.

    One number per cell gives a zero-sum game, and a pair like (3, 0) a two-matrix game. `cells`
    says what the numbers are: "payoff", or the probability of a "win" or a "loss". `rescale`
    brings payoffs into [−1, 1]. A table that is faulty or ambiguous raises ValueError.
    """
    file = Path(path).expanduser()
    try:
        _check_length(file.stat().st_size)
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)  # A pipe has no size to check.
    except OSError as error:
        raise ValueError(
            f"path is {str(path)!r}, which cannot be read: {error.strerror}. Name a table's file."
        ) from error
    return parse_game(content, cells, rescale)


def parse_game(content: bytes | str, cells: str = "payoff", rescale: bool = False) -> Game:
    """As `read_game`, for the bytes of an upload or for pasted text."""
    if cells not in ("payoff", "win", "loss"):
        raise ValueError(f"cells is {shown(cells)}, but it must be 'payoff', 'win' or 'loss'.")
    if rescale and cells != "payoff":
        raise ValueError(
            f"rescale is True, but cells={cells!r} takes probabilities. Use cells='payoff'."
        )
    rows, separator = _grid(content)
    table = find_table(rows, separator)
    shape = len(table.body), len(table.body[0])
    if max(shape) > MAX_ACTIONS:
        raise ValueError(
            f"The table is {shape[0]:,}×{shape[1]:,}, but a player has at most {MAX_ACTIONS:,} "
            "actions. Use a smaller table."
        )
    entries = [cell for row in table.body for cell in row]
    numbers = np.array(values(entries, separator))
    if not rescale:
        _check_range(entries, tidy(numbers), cells)
    matrices = numbers.T.reshape(-1, *shape)
    labels = _labels(table)
    if len(matrices) == 1 or (cells == "payoff" and np.array_equal(matrices[0], -matrices[1])):
        return zero_sum(**{cells: matrices[0]}, labels=labels, rescale=rescale)
    return game(**{cells: matrices}, labels=labels, rescale=rescale)


def _check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The table is larger than {MAX_BYTES / 1e6:g} MB, which is the limit. "
            "Keep only the payoffs and their labels."
        )


def _grid(content: bytes | str) -> tuple[list[Row], str]:
    _check_length(len(content))
    if isinstance(content, str):
        return text_grid(content)
    content = bytes(content)  # An upload widget hands over a memoryview.
    if content.startswith(b"PK\x03\x04"):
        return workbook_grid(content), ""
    return text_grid(decode(content))


def _check_range(entries: list[Cell], numbers: Floats, cells: str) -> None:
    outside = ((numbers > 1) | (numbers < (-1 if cells == "payoff" else 0))).any(axis=1)
    if not outside.any():
        return
    cell = entries[outside.argmax()]
    if cells == "payoff":
        raise NeedsRescale(
            f"{cell}, but a payoff lies between -1 and 1.",
            "Pass rescale=True to bring the table into that range.",
            "rescale",
        )
    raise ValueError(
        f"{cell}, but a probability lies between 0 and 1. Write a percentage with its % sign; "
        "for payoffs, use cells='payoff'."
    )


def _labels(table: Table) -> list[list[str]] | None:
    """As for a DataFrame, labels that only count give way to the numbers that pictures use."""
    axes = [(table.row_labels, len(table.body)), (table.column_labels, len(table.body[0]))]
    if all(counts(own) for own, _ in axes):
        return None
    return [
        [(not counts(own) and own[i].text) or str(i + 1) for i in range(size)] for own, size in axes
    ]
