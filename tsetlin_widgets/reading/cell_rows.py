"""Cells of text that remember where they stood, and the limits on how many."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..checks import shown

MAX_BYTES = 1_000_000
MAX_CELLS = 100_000


class Cell(NamedTuple):
    """Counted from 1, with titles and labels included, as a spreadsheet or an editor shows it."""

    row: int
    column: int
    text: str

    def __str__(self) -> str:
        value = shown(self.text) if self.text else "empty"
        return f"The cell in row {self.row}, column {self.column} is {value}"


Row = list[Cell]


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(
            f"The table spans more than {MAX_CELLS:,} cells, counting empty ones, which is the "
            "limit. Copy only the payoffs and their labels into a new file."
        )


def grid(lines: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything, without the empty cells at their ends."""
    rows, count = [], 0
    for number, line in enumerate(lines, 1):
        count += len(line) or 1
        check_size(count)
        row = [Cell(number, column, text.strip()) for column, text in enumerate(line, 1)]
        while row and not row[-1].text:
            row.pop()
        if row:
            rows.append(row)
    return rows
