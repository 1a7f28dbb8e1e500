"""Cells of text that remember where they stood, and the limits on how many."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..checks import shown
from .refusals import TableRefusal

MAX_BYTES = 1_000_000
MAX_TABLE_CELLS = 100_000


class Cell(NamedTuple):
    """Counted from 1, with titles and labels included, as a spreadsheet or an editor shows it.

    `span` is the number of cells in its line, with the empty ones at the end.
    """

    row: int
    column: int
    text: str
    span: int = 0

    def __str__(self) -> str:
        value = shown(self.text) if self.text else "empty"
        return f"The cell in row {self.row}, column {self.column} is {value}"


Row = list[Cell]


def texts(cells: Iterable[Cell]) -> list[str]:
    return [cell.text for cell in cells]


def left_out(row: Row, what: str) -> str:
    words = " ".join(filter(None, texts(row)))
    start = words if len(words) <= 80 else words[:79] + "…"
    return f"Row {row[0].row} is left out as {what}: “{start}”."


def check_size(cells: int) -> None:
    if cells > MAX_TABLE_CELLS:
        raise TableRefusal(
            f"The table spans more than {MAX_TABLE_CELLS:,} cells, counting empty ones, which is "
            "the limit. Copy only its entries and their labels into a new file."
        )


def cell_rows(lines: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything, without the empty cells at their ends."""
    rows, count = [], 0
    for number, line in enumerate(lines, 1):
        count += len(line) or 1
        check_size(count)
        row = [Cell(number, i, text.strip(), len(line)) for i, text in enumerate(line, 1)]
        while row and not row[-1].text:
            row.pop()
        if row:
            rows.append(row)
    return rows
