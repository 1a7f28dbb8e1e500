"""Which rows belong to the table, and which are titles and notes.

A doubtful row is kept in the table, so that it gets a message.
"""

import re
from itertools import pairwise

from .cell_rows import Row, texts
from .entries import DATE, is_entry, is_word
from .refusals import TableRefusal
from .text import outline


def extent(rows: list[Row], separator: str) -> tuple[int, int]:
    """The first and the last row of payoffs."""
    for evidence in (_holds_payoffs, _ends_in_entry, _entries, _ends_in_date):
        if sure := [index for index, row in enumerate(rows) if evidence(row)]:
            break
    else:
        raise TableRefusal(
            "The table holds no numbers. Give one row of payoffs to a line, like 0.2, 0.6, with "
            "commas, semicolons, tabs or spaces between them."
        )
    first, last = sure[0], sure[-1]
    while first and _continues_above(rows[first - 1], rows[first]):
        first -= 1
    spacing = rows[last][0].row - rows[last - 1][0].row if last > first else 1
    while last + 1 < len(rows) and _continues_below(rows[last + 1], rows[last], spacing):
        last += 1
    # Under a header all rows are payoffs, even those that hold no number.
    top = rows[first]
    for index in range(first):
        row = rows[index]
        if len(row) == len(top) > indent(row) + 1 and (
            indent(row) > indent(top) or (separator != " " and _heads(row, top, first - index))
        ):
            return index + 1, last
    return first, last


def indent(row: Row) -> int:
    return next(index for index, cell in enumerate(row) if cell.text)


def _entries(row: Row) -> int:
    return sum(is_entry(cell.text) for cell in row)


def _ends_in_entry(row: Row) -> bool:
    return is_entry(row[-1].text)


def _ends_in_date(row: Row) -> bool:
    """Or in a formula: both are what a spreadsheet makes of a fraction."""
    return bool(DATE.fullmatch(row[-1].text)) or bool(re.match(r"=-?\d+/", row[-1].text))


def _holds_payoffs(row: Row) -> bool:
    filled = list(filter(None, texts(row)))
    if all(map(is_entry, filled[-2:])):  # The usual case, without a look at every cell.
        return True
    numeric = [is_entry(text) for text in filled]
    if any(map(all, pairwise(numeric))) or sum(numeric) > len(filled) / 2:
        return True
    # A row typed with another separator arrives as one cell.
    return len(filled) == 1 and bool(re.search("0[^x0]+0$", outline(filled[0])))


def _label(row: Row) -> str:
    text = row[indent(row)].text
    return "" if is_entry(text) else text


def _is_prose(row: Row, label: str) -> bool:
    """Whether the row reads as a sentence, and not as a label like `label` and its cells."""
    filled = list(filter(None, texts(row)))
    words = " ".join(filled).split()
    return any(map(str.isalpha, "".join(words))) and (
        any(mark in filled[0] and mark not in label for mark in ":*†")
        or (bool(re.search(r"\w{3}\)?[.!]$", words[-1])) and len(set(filled)) == len(filled))
        or len(filled[0].split()) > (len(label.split()) + 2 if label else 1)
    )


def _heads(row: Row, top: Row, distance: int) -> bool:
    """Whether the row is a full header, with no gap between it and the labelled row `top`."""
    touches = top[0].row - row[0].row == distance
    is_full = len(row) > 2 and all(texts(row)[indent(top) :])
    return touches and is_full and bool(_label(top)) and not _is_prose(row, _label(top))


def _continues_above(row: Row, top: Row) -> bool:
    if len(row) == len(top):
        return _entries(row) > 0 and bool(row[0].text or not top[0].text)
    label = _label(top)
    is_short = bool(label) and len(row) < len(top)
    is_unfilled = len(row) == 1 and row[0].span == top[0].span and row[0].row + 1 == top[0].row
    return is_short and (is_unfilled or _entries(row[1:]) > 0) and not _is_prose(row, label)


def _continues_below(row: Row, bottom: Row, spacing: int) -> bool:
    label, is_full = _label(bottom), len(row) == len(bottom)
    if not all(map(is_word, list(filter(None, texts(row)))[bool(label) :])):
        return is_full or not _is_prose(row, label)
    touches = row[0].row - bottom[0].row <= spacing
    fits = (is_full or bool(label)) if touches else (is_full and bool(label) and len(row) > 2)
    return fits and not _is_prose(row, label)
