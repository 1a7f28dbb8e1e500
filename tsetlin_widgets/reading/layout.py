"""Part a table into its payoffs, its labels and what is left out, or find the question to ask."""

from collections.abc import Container
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, TypeVar

from ..checks import shown
from . import edges
from .cell_rows import Row, left_out, texts
from .entries import is_pair, is_word
from .extent import extent, indent
from .refusals import TableRefusal

Item = TypeVar("Item")
Totals = bool | Literal["row", "column", "both"] | None

_ADVICE = {
    "header": "Pass header=True if the row holds no payoffs, or header=False if it does.",
    "index": "Pass index=True if the column holds labels, or index=False if it holds payoffs.",
    "totals": "Pass totals=True to leave out the totals, or totals=False to keep all as actions.",
}
_AS_PAIRS = "For two players' payoffs, write a pair in each cell, like (3, 0)."


@dataclass
class Table:
    """A list of labels is empty if the file has none. A choice is None while it is in doubt."""

    body: list[Row]
    row_labels: Row = field(default_factory=list)
    column_labels: Row = field(default_factory=list)
    header: bool | None = None
    index: bool | None = None
    totals: bool | None = None
    skipped: list[str] = field(default_factory=list)
    problem: TableRefusal | None = None

    def refuse(self, cause: str, advice: str = "", choice: str | None = None) -> None:
        """Keep the first cause, and go on, so that a preview can show the table all the same."""
        if cause and not self.problem:
            self.problem = TableRefusal(cause, advice, choice)

    def settle(self, choice: str, doubt: str) -> bool | None:
        """An edge holds payoffs unless there is a doubt about it."""
        self.refuse(doubt, _ADVICE[choice], choice)
        return None if doubt else False


def find_table(
    rows: list[Row], separator: str, header: bool | None, index: bool | None, totals: Totals
) -> Table:
    first, last = extent(rows, separator)
    table = Table(rows[first : last + 1], header=header, index=index)
    margin = _take_margin(table)
    above = rows[first - 1][margin:] if first else []
    is_taken = header is not False and _is_header(above, table, separator)
    table.skipped[:0] = [left_out(row, "a title") for row in rows[: first - is_taken]]
    top = _take_header(table, above if is_taken else [], separator)
    if separator == " ":
        table.body = _rejoin_numbered_labels(table.body)
    _take_row_labels(table, top, above)
    if top:
        _take_column_labels(table, top, is_stated=bool(header))
    _take_totals(table, totals)
    table.skipped += [left_out(row, "a note") for row in rows[last + 1 :]]
    table.refuse(_ragged(table) or _faulty_labels(table.row_labels))
    table.refuse(_two_tables(table.body) or _pairs_or_rows(table))
    return table


def _take_margin(table: Table) -> int:
    """Drop the columns on the left that are empty, or only name the row player."""
    body = table.body
    margin = min(map(indent, body))
    names = [row[margin] for row in body if row[margin].text]
    has_labels = all(len(row) > margin + 2 and is_word(row[margin + 1].text) for row in body)
    if has_labels and len(names) == 1 < len(body) and is_word(names[0].text):
        table.skipped.append(f"{names[0]}, and is left out as the name of a player.")
        margin += 1
    table.body = [row[margin:] for row in body]
    return margin


def _has_row_labels(table: Table, top: Row) -> bool:
    return edges.has_row_labels(top, table.body) if table.index is None else table.index


def _is_header(above: Row, table: Table, separator: str) -> bool:
    """Whether the row above the numbers is meant as their header, even if it does not fit."""
    width, labels = len(table.body[0]), sum(map(bool, texts(above)))
    if not labels or above[-1].text.endswith((":", "=")):
        return False
    if edges.starts_with_header(table.body):
        return not above[0].text and len(above) == width == labels + 1 > 2
    if len(above) == width or (len(above) == width - 1 and _has_row_labels(table, above)):
        return True
    if not above[0].text:
        return labels > 1 or _has_row_labels(table, [])
    return labels > 1 and above[0].row + 1 == table.body[0][0].row and separator != " "


def _take_header(table: Table, above: Row, separator: str) -> Row:
    """The header, with its corner: the row `above` the numbers, their first row, or none."""
    body = table.body
    if above:
        has_corner = len(above) == len(body[0]) > 1 and _has_row_labels(table, above)
        if table.header or edges.is_corner(above) or edges.are_words(above[has_corner:]):
            table.header = True
            return above
        body.insert(0, above)
    if table.header is None:
        table.header = edges.starts_with_header(body) or table.settle(
            "header", edges.header_doubt(body, table.index, separator)
        )
    if not table.header:
        return []
    if len(body) == 1:
        table.refuse("No payoffs are left under the header.", _ADVICE["header"], "header")
        return []
    table.body = body[1:]
    if not edges.gives_size(body):
        return body[0]
    table.skipped.append(left_out(body[0], "the size of the table"))
    if body[0][0].text != str(len(table.body)):
        table.refuse(f"Row {body[0][0].row} gives the size of two matrices. {_AS_PAIRS}")
    return []


def _rejoin_numbered_labels(body: list[Row]) -> list[Row]:
    """Spaces split "Bet 5" and "Bet 10" into the same label and a column of numbers."""
    if len(body) < 2 or any(len(row) < 3 or not is_word(row[0].text) for row in body):
        return body
    joined = [" ".join(texts(row[:2])) for row in body]
    if len({row[0].text for row in body}) > 1 or len(set(joined)) < len(body):
        return body
    return [[row[0]._replace(text=text), *row[2:]] for row, text in zip(body, joined, strict=True)]


def _take_row_labels(table: Table, top: Row, above: Row) -> None:
    body = table.body
    if table.index is None:
        # A title that is one word short of the table may be a header without its corner.
        heading = top or (
            above if len(above) == len(body[0]) - 1 and edges.are_words(above) else []
        )
        is_sure = edges.has_row_labels(top, body)
        table.index = is_sure or table.settle("index", edges.index_doubt(heading, body))
    if table.index and max(map(len, body)) == 1:
        table.refuse("No payoffs are left beside the row labels.", _ADVICE["index"], "index")
    elif table.index:
        table.row_labels, table.body = [row[0] for row in body], [row[1:] for row in body]


def _take_column_labels(table: Table, top: Row, is_stated: bool) -> None:
    width, side = len(table.body[0]), table.row_labels
    # R and pandas print no corner.
    lacks_corner = bool(side) and len(top) == width and not edges.is_corner(top)
    labels = table.column_labels = top[bool(side) and not lacks_corner :]
    table.refuse(_faulty_labels(labels))
    if len(labels) != width:
        table.refuse(
            f"The header, row {top[0].row}, has {_cells(len(top))}, but row {_first_row(table)} "
            f"has {_cells(width + bool(side))}. Give every column one label. Start a title with "
            "'# '."
        )
    elif lacks_corner and not is_stated and edges.may_be_short(top, side):
        table.header = None
        table.refuse(
            f"{top[0]}, which may be a corner, with a label missing after it, or the first label. "
            "Give the header a corner and a label for every column.",
            "Or pass header=True if it is the first label.",
            "header",
        )


def _take_totals(table: Table, totals: Totals) -> None:
    body, width = table.body, len(table.body[0])
    columns = [[row[i] for row in body if i < len(row)] for i in range(width)]
    low = edges.find_totals(body, table.row_labels)
    right = edges.find_totals(columns, table.column_labels)
    if isinstance(totals, str):
        low = (low | {len(body) - 1}) if totals != "column" and len(body) > 1 else set()
        right = (right | {width - 1}) if totals != "row" and width > 1 else set()
    places = [_place("row", body[i], table.row_labels[i:]) for i in sorted(low)]
    places += [_place("column", columns[i], table.column_labels[i:]) for i in sorted(right)]
    if not totals:
        if places:
            doubt = f"The numbers in {' and '.join(places[:3])} may be payoffs or totals."
            table.totals = table.settle("totals", doubt) if totals is None else False
        return
    table.totals = True
    if not places:
        table.refuse(
            "Neither the last row nor the last column looks like totals.",
            "Pass totals='row', 'column' or 'both', or leave it out.",
            "totals",
        )
    if ragged := _ragged(table, may_be_short=low):
        table.refuse(ragged)
        return
    table.skipped += [f"The numbers in {place} are left out as totals." for place in places]
    table.body = [_without(row, right) for row in _without(body, low)]
    table.row_labels = _without(table.row_labels, low)
    table.column_labels = _without(table.column_labels, right)


def _without(items: list[Item], unwanted: set[int]) -> list[Item]:
    return [item for i, item in enumerate(items) if i not in unwanted]


def _place(axis: str, line: Row, labels: Row) -> str:
    cell = (labels or line)[0]
    return f"{axis} {getattr(cell, axis)}" + (f" ({shown(cell.text)})" if labels else "")


def _first_row(table: Table) -> int:
    return (table.row_labels or table.body[0])[0].row


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count:,} cells"


def _ragged(table: Table, may_be_short: Container[int] = ()) -> str:
    """A row of totals often has nothing under a column of totals."""
    width, side = len(table.body[0]), table.row_labels
    for i, row in enumerate(table.body):
        if len(row) > width or (len(row) < width and i not in may_be_short):
            return (
                f"The rows differ in length: row {(side[i:] or row)[0].row} has "
                f"{_cells(len(row) + bool(side))}, but row {_first_row(table)} has "
                f"{_cells(width + bool(side))}. Give every row the same length and the same "
                "separator. Start a title or a note with '# '."
            )
    return ""


def _faulty_labels(labels: Row) -> str:
    """Pairs spread over two cells, and two matrices in one table, show in their labels."""
    if blank := [label for label in labels if not label.text]:
        return (
            f"{blank[0]}, but it stands among labels. Keep one header row, and label "
            f"every action. {_AS_PAIRS}"
        )
    if labels and len(set(texts(labels))) <= len(labels) / 2:
        return (
            f"{labels[0]}, and the labels repeat. Keep one header row, and give each action a "
            f"label of its own. {_AS_PAIRS}"
        )
    return ""


def _two_tables(body: list[Row]) -> str:
    """Whether the table ends in two blocks of the same size."""
    numbered = enumerate(row[0].row for row in body if row)
    blocks = [list(block) for _, block in groupby(numbered, lambda own: own[1] - own[0])]
    if len(blocks) < 2 or not len(blocks[-2]) == len(blocks[-1]) > 1:
        return ""
    return (
        f"A gap before row {blocks[-1][0][1]} parts two tables of the same size. For one table, "
        f"close the gap. {_AS_PAIRS}"
    )


def _pairs_or_rows(table: Table) -> str:
    """A single line of pairs is also how a matrix with two columns is written."""
    cells = [cell for row in table.body for cell in row]
    is_line = len(cells) > 1 and len(cells) in (len(table.body), len(table.body[0]))
    if (
        table.row_labels
        or table.column_labels
        or not is_line
        or not all(map(is_pair, texts(cells)))
    ):
        return ""
    return (
        f"{cells[0]}, and the cells form one line, so they may be rows or pairs. Put each row on "
        "its own line without brackets. For pairs, add labels."
    )
