"""From a file, an upload or pasted text to a game."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..checks import Floats, flag, shown
from ..games import Game, game, zero_sum
from ..games.payoff_table import tidy
from ..learners.automaton import MAX_ACTIONS
from .cell_rows import MAX_BYTES, Cell, Row, check_size, left_out, texts
from .content import rows_or_text
from .edges import counts
from .entries import values
from .gambit import gambit_table, is_gambit
from .layout import Table, Totals, find_table
from .refusals import NeedsRescale, TableRefusal
from .text import text_rows


@dataclass(frozen=True)
class Preview:
    """A table as it will be read: its `game`, or else the `problem`.

    `header`, `index` and `totals` are None where that is an open question or does not arise.
    `entries` is a rectangle of text, with one label for each row or column, or none.
    `skipped` has a sentence for each title, note or total that is left out.
    """

    game: Game | None
    problem: TableRefusal | None
    header: bool | None
    index: bool | None
    totals: bool | None
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]
    entries: tuple[tuple[str, ...], ...]
    skipped: tuple[str, ...]


def read_game(
    path: str | Path,
    cells: str = "payoff",
    rescale: bool = False,
    *,
    header: bool | None = None,
    index: bool | None = None,
    totals: Totals = None,
    encoding: str | None = None,
) -> Game:
    """The game in a CSV, TSV, spaced text, xlsx or Gambit nfg file, with its labels.

    One number per cell gives a zero-sum game, and a pair like (3, 0) a two-matrix game. `cells`
    says what the numbers are: "payoff", or the probability of a "win" or a "loss". `rescale`
    brings payoffs into [−1, 1]. A table that is faulty or ambiguous raises ValueError.

    `header` and `index` say whether the first row and the first column hold labels, and `totals`
    whether the last "row", "column" or "both" hold totals; True leaves out those that look so.
    `encoding`, like "cp1251", is for a file whose labels come out garbled.
    """
    try:
        with Path(path).expanduser().open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(
            f"path is {str(path)!r}, which cannot be read: {error.strerror}. Name a table's file."
        ) from error
    return parse_game(
        content, cells, rescale, header=header, index=index, totals=totals, encoding=encoding
    )


def parse_game(
    content: bytes | str,
    cells: str = "payoff",
    rescale: bool = False,
    *,
    header: bool | None = None,
    index: bool | None = None,
    totals: Totals = None,
    encoding: str | None = None,
) -> Game:
    """As `read_game`, for the bytes of an upload or for pasted text."""
    _check_choices(cells, header, index, totals, encoding)
    return _game(*_table(content, header, index, totals, encoding), cells, rescale)


def preview(
    content: bytes | str,
    cells: str = "payoff",
    *,
    header: bool | None = None,
    index: bool | None = None,
    totals: Totals = None,
    rescale: bool = False,
    encoding: str | None = None,
) -> Preview:
    """How `parse_game` reads `content`. A bad table gives a `problem`, and raises nothing."""
    _check_choices(cells, header, index, totals, encoding)
    table, found, problem = Table([]), None, None
    try:
        table, separator = _table(content, header, index, totals, encoding)
        found = _game(table, separator, cells, rescale)
    except TableRefusal as refusal:
        problem = refusal
    width = _width(table)
    return Preview(
        found,
        problem,
        table.header,
        table.index,
        table.totals,
        tuple(texts(table.row_labels)),
        _filled(table.column_labels, width) if table.column_labels else (),
        tuple(_filled(row, width) for row in table.body),
        tuple(table.skipped),
    )


def _width(table: Table) -> int:
    return max(map(len, [table.column_labels, *table.body]))


def _filled(row: Row, width: int) -> tuple[str, ...]:
    return tuple(texts(row)) + ("",) * (width - len(row))


def _check_choices(
    cells: str, header: bool | None, index: bool | None, totals: Totals, encoding: str | None
) -> None:
    if cells not in ("payoff", "win", "loss"):
        raise ValueError(f"cells is {shown(cells)}, but it must be 'payoff', 'win' or 'loss'.")
    for name, value in (("header", header), ("index", index)):
        # In pandas, header=0 says that there is a header.
        if not isinstance(value, bool | None):
            raise ValueError(f"{name} is {shown(value)}, but it must be True, False or None.")
    if not isinstance(totals, bool | None) and totals not in ("row", "column", "both"):
        raise ValueError(
            f"totals is {shown(totals)}, but it must be True, False, 'row', 'column' or 'both'."
        )
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError):
        raise ValueError(
            f"encoding is {shown(encoding)}, but it must name an encoding, like 'cp1251'."
        ) from None


def _table(
    content: bytes | str,
    header: bool | None,
    index: bool | None,
    totals: Totals,
    encoding: str | None,
) -> tuple[Table, str]:
    """The table, and the separator of its cells if it has one."""
    text = rows_or_text(content, encoding)
    if not isinstance(text, str):
        return _sized(find_table(text, "", header, index, totals)), ""
    if is_gambit(text):
        return _sized(gambit_table(text)), ""
    rows, separator, comments = text_rows(text)
    table = find_table(rows, separator, header, index, totals)
    table.skipped += [left_out(row, "a comment") for row in comments]
    return _sized(table), separator


def _sized(table: Table) -> Table:
    height, width = len(table.body), _width(table)
    if max(height, width) > MAX_ACTIONS:
        raise TableRefusal(
            f"The table is {height:,}×{width:,}, but a player has at most {MAX_ACTIONS:,} "
            "actions. Use a smaller table."
        )
    check_size(height * width)
    return table


def _game(table: Table, separator: str, cells: str, rescale: bool) -> Game:
    if table.problem:
        raise table.problem
    if flag("rescale", rescale) and cells != "payoff":
        raise TableRefusal(
            "Only payoffs can be rescaled.",
            f"rescale is True, but cells={cells!r} takes probabilities. Use cells='payoff'.",
            "cells",
        )
    entries = [cell for row in table.body for cell in row]
    numbers = np.array(values(entries, separator))
    if not rescale:
        _check_range(entries, tidy(numbers), cells)
    matrices = numbers.T.reshape(-1, len(table.body), len(table.body[0]))
    labels = _labels(table)
    if len(matrices) == 1 or (cells == "payoff" and np.array_equal(matrices[0], -matrices[1])):
        return zero_sum(**{cells: matrices[0]}, labels=labels, rescale=rescale)
    return game(**{cells: matrices}, labels=labels, rescale=rescale)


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
    raise TableRefusal(
        f"{cell}, but a probability lies between 0 and 1. Write a percentage with its % sign.",
        "For payoffs, use cells='payoff'.",
        "cells",
    )


def _labels(table: Table) -> list[list[str]] | None:
    """As for a DataFrame, labels that only count give way to the numbers that pictures use."""
    axes = [(table.row_labels, len(table.body)), (table.column_labels, len(table.body[0]))]
    if all(counts(own) for own, _ in axes):
        return None
    return [
        [(not counts(own) and own[i].text) or str(i + 1) for i in range(size)] for own, size in axes
    ]
