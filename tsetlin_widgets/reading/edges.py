"""What the first and last rows and columns hold: payoffs, labels or totals.

A function named `…_doubt` gives the reason to ask, or "" if there is none. A doubt never changes
how a table is read.
"""

import math
import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from statistics import fmean

from .cell_rows import Cell, Row, texts
from .entries import fault, is_damaged, is_entry, is_pair, is_word, magnitude, parse_number

_CORNER = re.compile(r"(?i)strateg\w*|actions?|player.*|rows?|labels?|names?|payoffs?|\D+/\D+")
_SUMMARY = re.compile(
    r"(?i)(?:(?:grand|row|col\.?|column|zeilen|spalten)[ _]?)?"
    r"(?:totals?|sum|σ|(?:min|max)(?:\.|imum|ima)?|maxi?min|mini?max|mean|median|average|avg\.?"
    r"|expected|value|payoff|prob(?:\.|ability)?|summe|gesamt|mittel(?:wert)?|somme|moyenne"
    r"|(?:worst|best) case|security level|suma|итого|всего|сумма|среднее|мин|макс)"
    r"(?: (?:payoff|value|of \w+))?:?"
)


def counts(cells: Row) -> bool:
    """Whether the cells only count: 0, 1, 2 or 1, 2, 3."""
    return any(
        all(parse_number(cell.text) == number for number, cell in enumerate(cells, start))
        for start in (0, 1)
    )


def is_corner(row: Row) -> bool:
    """Whether the row starts with a cell that can be no label and no payoff."""
    return not row[0].text or ("\\" in row[0].text and not row[0].text.startswith("\\"))


def _names_edge(corner: Cell, neighbour: Cell) -> bool:
    """Whether a word like "Strategy" may say what the labels beside it are."""
    return bool(_CORNER.fullmatch(corner.text)) and not _CORNER.fullmatch(neighbour.text)


def are_words(cells: Row) -> bool:
    """Whether the cells are labels, and not payoffs that went wrong, like nan or -x."""
    found = texts(cells)
    is_payoff = any(is_entry(text) or re.fullmatch(r"[-−]\w", text) for text in found)
    return not is_payoff and not all(map(is_damaged, found))


def starts_with_header(body: list[Row]) -> bool:
    """Whether a first row that holds numbers can only label the columns."""
    if len(body) < 2:
        return False
    top, side = body[0][1:], [row[0] for row in body[1:]]
    side_is_text = not all(map(is_entry, texts(side)))
    if len(body[0]) == len(body[1]) - 1:
        return counts(body[0]) and (side_is_text or counts(side))
    if body[0][0].text:
        return is_corner(body[0]) and not any("\\" in text for text in texts(side))
    if side_is_text or not all(map(is_entry, texts(top))) or texts(top) == texts(side):
        return True
    inside = _inside(body[1:])
    return all(_in_order(edge) and _are_whole(edge) for edge in (top, side)) or (
        max(map(magnitude, texts(top + side))) > 1 >= max(map(magnitude, texts(inside)), default=2)
    )


def has_row_labels(top: Row, body: list[Row]) -> bool:
    """Whether the first column can only hold labels, under the header `top` if there is one."""
    side, width = [row[0] for row in body], max(map(len, body))
    if width == 1 or (len(top) == 1 and width > 2):
        return False
    if are_words(side) or (len(top) > 1 and is_corner(top)):
        return True
    is_numbered = len(top) == width - 1 > 1 and counts(side)
    return is_numbered and (counts(top) or "whole" not in _spellings(_inside(body)))


def may_be_short(top: Row, side: Row) -> bool:
    """Whether a header without a corner could as well have one, and lack its last label."""
    first, *stems = (text.rstrip("0123456789") for text in texts(top))
    starts_series = len(stems) > 1 == len(set(stems)) and first not in stems
    return top[0].span == side[0].span or starts_series or (bool(stems) and _names_edge(*top[:2]))


def _inside(rows: list[Row]) -> Row:
    return [cell for row in rows for cell in row[1:]]


def _spellings(cells: Row) -> set[str]:
    return set(map(_spelling, cells))


def _are_whole(cells: Row) -> bool:
    return _spellings(cells) == {"whole"}


def header_doubt(body: list[Row], index: bool | None, separator: str) -> str:
    top, corner = body[0], body[0][0]
    if len(body) < 2:
        return ""
    if not corner.text:
        return (
            f"{corner}, so either a payoff is missing, or the numbers beside and below it are "
            "labels."
        )
    place = f"row {corner.row}"
    if doubt := _word_doubt(top[is_word(corner.text) and not is_entry(body[1][0].text) :], place):
        return doubt
    if len(top) == len(body[1]) - 1 > 1 and not is_entry(body[1][0].text) and is_entry(corner.text):
        return _may_be_labels(top, place)
    if gives_size(body):
        return f"The numbers in {place} may be payoffs, or the size of the table below."
    is_named = not is_entry(corner.text)
    edge = top[1:] if index or is_named else top
    inside = [cell for row in body[1:] for cell in row[len(top) > 2 :]]
    # Markdown puts a rule, which leaves a gap, under the first row whatever that holds.
    steps = [b[0].row - a[0].row for a, b in pairwise(body[:3])]
    if len(body) > 2 <= len(edge) and (
        (separator == "|" and steps[0] > steps[1])
        or _stands_apart(edge, inside)
        or (is_named and (_in_order(edge) or _names_edge(corner, body[1][0])))
    ):
        return _may_be_labels(edge, place)
    return ""


def index_doubt(top: Row, body: list[Row]) -> str:
    """`top` is the row above the payoffs that is, or may be, their header."""
    side = [row[0] for row in body]
    place = f"column {side[0].column}"
    if doubt := _word_doubt([row[0] for row in body if len(row) > 1], place):
        return doubt
    inside = _inside(body)
    is_named = len(top) > 1 and (not is_entry(top[0].text) or len(top) < len(body[0]))
    # pandas often writes a header and no labels, and any two decimals rise or fall.
    is_series = _in_order(side) and (len(side) > 2 or _are_whole(side))
    is_headed = is_named and (
        is_series or _names_edge(*top[:2]) or (is_word(top[0].text) and is_entry(top[1].text))
    )
    if len(body[0]) > 2 <= len(side) and (is_headed or _stands_apart(side, inside)):
        return _may_be_labels(side, place)
    return ""


def gives_size(body: list[Row]) -> bool:
    """Whether the first row counts the rows and columns of one or two matrices below it."""
    height, width = len(body) - 1, len(body[-1])
    sizes = [[f"{rows:g}", str(width)] for rows in (height, height / 2) if rows > 1]
    return texts(body[0]) in sizes


def find_totals(lines: list[Row], labels: Row) -> set[int]:
    """Which of the `lines`, which are rows or columns, could sum up the others."""
    count, named = (
        len(lines),
        {i for i, text in enumerate(texts(labels)) if _SUMMARY.fullmatch(text)},
    )
    found = set(takewhile(named.__contains__, reversed(range(count)))) | (named & {0})
    if found and count - len(found) > 1:
        return found
    # Too little would remain, and a player may well choose between Min and Max.
    if count - 1 in found:
        is_total = count > 2 or (count == 2 and _adds_up(lines))
    else:
        is_total = count > 2 <= len(lines[-1]) and _adds_up(lines)
    return {count - 1} if is_total else set()


def _adds_up(lines: list[Row]) -> bool:
    """Whether the last line is the sum or the mean of the others. Zeros prove nothing."""
    if len(set(map(len, lines))) > 1 or not any(map(parse_number, texts(lines[-1]))):
        return False
    return any(
        all(_is_total(total, across) for across in zip(*lines, strict=True))
        for total in (math.fsum, fmean)
    )


def _is_total(total: Callable[[list[float]], float], cells: tuple[Cell, ...]) -> bool:
    numbers = [n for n in map(parse_number, texts(cells)) if n is not None and abs(n) < 1e300]
    if len(numbers) < len(cells):
        return False
    return abs(total(numbers[:-1]) - numbers[-1]) <= 1e-9 * max(map(abs, numbers))


def _word_doubt(edge: Row, place: str) -> str:
    """Text among the numbers of an edge is a label or a slip."""
    odd = next((cell for cell in edge if cell.text and not is_entry(cell.text)), None)
    if odd and is_word(odd.text):
        return (
            f"{odd}, so {place} may hold labels. If it holds payoffs, correct the cell. Start a "
            "title or a note with '# '."
        )
    return f"{fault(odd)} Or {place} may hold labels." if odd else ""


def _may_be_labels(edge: Row, place: str) -> str:
    start = ", ".join(text[:20] for text in texts(edge[:2]))
    return f"The numbers {start}, … in {place} may be payoffs or labels."


def _spelling(cell: Cell) -> str:
    if cell.text.lstrip("-−+").isdecimal():
        return "whole"
    if is_pair(cell.text):
        return "pair"
    return "percent" if cell.text.endswith("%") else "decimal"


def _in_order(cells: Row) -> bool:
    """Whether the cells rise from 0 or more, as prices do, or three or more whole ones fall."""
    numbers = [n for n in map(parse_number, texts(cells)) if n is not None and n >= 0]
    steps = [b - a for a, b in pairwise(numbers)]
    falls = len(steps) > 1 and max(steps) < 0 and _are_whole(cells)
    return len(numbers) == len(cells) and (falls or all(step > 0 for step in steps))


def _stands_apart(edge: Row, inside: Row) -> bool:
    """Whether the edge counts, or differs from all the payoffs in spelling or in size."""
    own = _spellings(edge)
    if counts(edge) or (own == {"percent"} and "percent" not in _spellings(inside)):
        return True
    if "pair" not in own and inside and all(is_pair(cell.text) for cell in inside):
        return True
    if not _in_order(edge):
        return False
    sizes = [size for size in map(magnitude, texts(edge)) if size]
    largest = max(map(magnitude, texts(inside)), default=0)
    is_larger = max(sizes) > 1 and (largest <= 1 or min(sizes) > largest)
    return is_larger or (own == {"whole"} and "whole" not in _spellings(inside))
