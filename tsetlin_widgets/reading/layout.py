"""Find the table in a grid: its payoffs and labels, without the titles and notes around it."""

import re
from itertools import pairwise
from typing import NamedTuple

from .cell_rows import Row
from .entries import DATE, is_damaged, is_entry, magnitude
from .text import outline

_SUMMARY = re.compile(r"(?i)(grand )?total|sum|summe|gesamt|(row|col|column) (min|max)(imum|ima)?")


class Table(NamedTuple):
    """A list of labels is empty if the file has none."""

    body: list[Row]
    row_labels: Row
    column_labels: Row


def find_table(rows: list[Row], separator: str) -> Table:
    first, last = _extent(rows)
    header, body = (rows[first - 1] if first else []), rows[first : last + 1]
    margin = _margin(body)
    header, body = header[margin:], [row[margin:] for row in body]
    if _starts_with_header(body):
        header, body = body[0], body[1:]
    if separator == " ":
        body = _rejoin_numbered_labels(body)
    _check_rectangle(body)
    table = _labelled(header, body, separator)
    _check_one_table(table)
    return table


def _entries(row: Row) -> int:
    return sum(is_entry(cell.text) for cell in row)


def _ends_in_entry(row: Row) -> bool:
    return is_entry(row[-1].text)


def _ends_in_date(row: Row) -> bool:
    """Or in a formula: both are what a spreadsheet makes of a fraction."""
    return bool(DATE.fullmatch(row[-1].text)) or bool(re.match(r"=-?\d+/", row[-1].text))


def _extent(rows: list[Row]) -> tuple[int, int]:
    """The first and last row of payoffs. A doubtful row is kept, so that it gets an error."""
    for evidence in (_holds_payoffs, _ends_in_entry, _entries, _ends_in_date):
        if sure := [index for index, row in enumerate(rows) if evidence(row)]:
            break
    else:
        raise ValueError(
            "The table holds no numbers. Give one row of payoffs to a line, like 0.2, 0.6, with "
            "commas, semicolons, tabs or spaces between them."
        )
    first, last = sure[0], sure[-1]
    while first and _continues(rows[first - 1], rows[first]):
        first -= 1
    while last + 1 < len(rows) and _continues(rows[last + 1], rows[last]):
        last += 1
    # Under an empty corner all rows are payoffs, even those that hold no number.
    for index in reversed(range(first)):
        row = rows[index]
        if len(row) == len(rows[first]) > _indent(row) + 1 and _indent(row) > _indent(rows[first]):
            return index + 1, last
    return first, last


def _indent(row: Row) -> int:
    return next(index for index, cell in enumerate(row) if cell.text)


def _holds_payoffs(row: Row) -> bool:
    texts = [cell.text for cell in row if cell.text]
    numeric = [is_entry(text) for text in texts]
    if all(numeric) or any(map(all, pairwise(numeric))) or sum(numeric) > len(texts) / 2:
        return True
    # A row typed with another separator arrives as one cell.
    return len(texts) == 1 and bool(re.search("0[^x0]+0$", outline(texts[0])))


def _continues(row: Row, neighbour: Row) -> bool:
    """Whether a row with few numbers or none is a faulty part of the table beside it."""
    texts = [cell.text for cell in row if cell.text]
    label = neighbour[_indent(neighbour)].text
    is_labelled, is_full = not is_entry(label), len(row) == len(neighbour)
    is_prose = any(map(str.isalpha, "".join(texts))) and (
        (":" in texts[0] and ":" not in label)
        or texts[-1].endswith(".")
        or (len(texts) == 1 and " " in texts[0])
    )
    if row[0].row < neighbour[0].row:
        if is_full:
            return _entries(row) > 0 and bool(row[0].text or not neighbour[0].text)
        return is_labelled and not is_prose and len(row) < len(neighbour) and _entries(row[1:]) > 0
    if any(not _is_word(text) for text in texts[is_labelled:]):
        return is_full or not is_prose
    return row[0].row == neighbour[0].row + 1 and not is_prose and (is_full or is_labelled)


def _margin(body: list[Row]) -> int:
    """How many columns on the left are empty, or only name the row player beside the labels."""
    empty = min(map(_indent, body))
    names = [row[empty].text for row in body if row[empty].text]
    has_labels = all(len(row) > empty + 2 and _is_word(row[empty + 1].text) for row in body)
    return empty + (has_labels and len(names) == 1 < len(body) and _is_word(names[0]))


def _is_word(text: str) -> bool:
    return bool(text) and not is_entry(text) and not is_damaged(text)


def counts(cells: Row) -> bool:
    """Whether the cells only count: 0, 1, 2 or 1, 2, 3."""
    texts = [cell.text for cell in cells]
    return any(texts == [str(start + i) for i in range(len(texts))] for start in (0, 1))


def _starts_with_header(body: list[Row]) -> bool:
    """Whether a first row that holds numbers labels the columns."""
    if len(body) < 2:
        return False
    corner, top, side = body[0][0], body[0][1:], [row[0] for row in body[1:]]
    side_is_text = not all(is_entry(cell.text) for cell in side)
    if len(body[0]) == len(body[1]) - 1:
        return counts(body[0]) and (side_is_text or counts(side))
    if corner.text:
        return "\\" in corner.text and not any("\\" in cell.text for cell in side)
    texts = [[cell.text for cell in axis] for axis in (top, side)]
    if side_is_text or _entries(top) < len(top) or texts[0] == texts[1]:
        return True
    if (_ascends(top) and _ascends(side)) or _stand_out(top + side, [row[1:] for row in body[1:]]):
        return True
    raise ValueError(
        f"{corner}, so either a payoff is missing, or the numbers beside and below it are "
        "labels. Fill it in, or put a letter in each label."
    )


def _ascends(cells: Row) -> bool:
    """Whether the cells are rising whole numbers, as numbered actions or payoff_table are."""
    return all(cell.text.isdecimal() for cell in cells) and all(
        magnitude(a.text) < magnitude(b.text) for a, b in pairwise(cells)
    )


def _stand_out(border: Row, inside: list[Row]) -> bool:
    """Whether the border could not be payoffs, though all within it could."""
    return any(magnitude(cell.text) > 1 for cell in border) and all(
        magnitude(cell.text) <= 1 for row in inside for cell in row
    )


def _rejoin_numbered_labels(body: list[Row]) -> list[Row]:
    """Spaces split "Row 1" and "Row 2" into the same label and a column of numbers."""
    if len(body) < 2 or any(len(row) < 3 or not _is_word(row[0].text) for row in body):
        return body
    if len({row[0].text for row in body}) == len(body):
        return body
    if not counts([row[1] for row in body]):
        raise ValueError(
            f"{body[0][0]}, and the row labels repeat, so the numbers after them may belong to "
            'them. Put each label in quotation marks, like "Bet 5".'
        )
    return [[row[0]._replace(text=f"{row[0].text} {row[1].text}"), *row[2:]] for row in body]


def _check_rectangle(body: list[Row]) -> None:
    for row in body:
        if len(row) != len(body[0]):
            raise ValueError(
                f"The rows differ in length: row {row[0].row} has {_cells(row)}, but row "
                f"{body[0][0].row} has {_cells(body[0])}. Give every row the same length and "
                "the same separator. Start a title or a note with '# '."
            )


def _cells(row: Row) -> str:
    return "1 cell" if len(row) == 1 else f"{len(row):,} cells"


def _labelled(header: Row, body: list[Row], separator: str) -> Table:
    width, side = len(body[0]), [row[0] for row in body]
    side_is_text = width > 1 and not any(is_entry(cell.text) for cell in side)
    if header and (header[-1].text.endswith(":") or (len(header) == 1 and width > 2)):
        header = []
    has_corner = (
        width > 1 and len(header) == width and (not header[0].text or "\\" in header[0].text)
    )
    # R and pandas print no corner. One cell alone is a title, unless the rows have labels.
    lacks_corner = len(header) == width - 1 > 0 and (side_is_text or (width > 2 and counts(side)))
    if has_corner or lacks_corner:
        return Table([row[1:] for row in body], side, header[has_corner:])
    if header and len(header) != width:
        touches = header[0].row + 1 == side[0].row
        labels = sum(bool(cell.text) for cell in header)
        if labels > 1 and (not header[0].text or (touches and separator != " ")):
            raise ValueError(
                f"The header, row {header[0].row}, has {_cells(header)}, but row {side[0].row} has "
                f"{_cells(body[0])}. Give every column one label. Start a title with '# '."
            )
        header = []
    # With no corner to vouch for them, labels may be payoffs gone wrong.
    if side_is_text and not all(is_damaged(cell.text) for cell in side):
        table = Table([row[1:] for row in body], side, header[1:])
    else:
        table = Table(body, [], header)
    if table.column_labels and all(is_damaged(cell.text) for cell in table.column_labels):
        return Table([table.column_labels, *table.body], [], [])
    if not table.column_labels:
        _check_not_index(table.body[0], table.body[1:], "row")
    if not table.row_labels:
        _check_not_index(side, [row[1:] for row in table.body], "column")
    return table


def _check_not_index(border: Row, inside: list[Row], axis: str) -> None:
    """pandas writes 0, 1, 2 along an edge unless it is told not to."""
    rest = [cell.text for row in inside for cell in row]
    if len(border) < 2 or not rest or not _ascends(border):
        return
    only_decimals = not any(text.lstrip("-").isdecimal() for text in rest)
    if (counts(border) and only_decimals) or (_stand_out(border, inside) and len(rest) > 2):
        raise ValueError(
            f"The numbers {border[0].text}, {border[1].text}, … in {axis} "
            f"{getattr(border[0], axis)} may be payoffs or labels. If labels, delete them. If "
            "payoffs, label the rows and columns with words."
        )


def _check_one_table(table: Table) -> None:
    last_labels = table.row_labels[-1:] + table.column_labels[-1:]
    for label in last_labels:
        if _SUMMARY.fullmatch(label.text):
            raise ValueError(f"{label}, which looks like no action. Delete it, or rename it.")
    top = table.column_labels
    if len(top) > 1 and len({label.text for label in top}) == 1:
        raise ValueError(
            f"{top[0]}, like every column label. Keep one header row, with different labels."
        )
    numbers = [row[0].row for row in table.body]
    gaps = [index + 1 for index, (a, b) in enumerate(pairwise(numbers)) if b > a + 1]
    if len(numbers) > 2 and gaps == [len(numbers) / 2]:
        raise ValueError(
            f"A gap before row {numbers[gaps[0]]} parts two tables of the same size. For one "
            "table, close the gap. For two matrices, write a pair in each cell, like (3, 0)."
        )
