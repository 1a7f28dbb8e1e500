"""From an upload or a paste to examples for a Tsetlin machine: inputs of 0 or 1, and a class."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from .cell_rows import Cell, Row, left_out, texts
from .content import rows_or_text
from .entries import is_damaged, parse_number
from .refusals import TableRefusal
from .text import text_rows

# As people type them, and as spreadsheets write them in the commonest languages.
_YES = "true yes y t wahr ja vrai oui verdadero sí vero истина да"
_NO = "false no n f falsch nein faux non falso ложь нет"
_TRUTH = dict.fromkeys(_YES.split(), 1) | dict.fromkeys(_NO.split(), 0)
_TRUTH_WORD = re.compile(rf"(?i)\b(?:{'|'.join(_TRUTH)})\b")
_LAST_WORD = re.compile(r"(?m)(?<![^\s,;|])[^\W\d]++$")
_CLASS_HEADINGS = ("class", "label", "target")
_REMARK_HEADINGS = ("note", "notes", "comment", "comments", "remark", "remarks")
_TOTALS = ("total", "totals", "sum", "grand total")


@dataclass
class ExampleTable:
    """A table as it will be read, or else the `problem`.

    `columns` names all but a column of row names. The classes are in `class_column`, and the
    others are the inputs, called `names`. `rows` has each example's inputs as text, like "0110".
    `skipped` has a sentence for each title, note or column that is left out.
    """

    header: bool = False
    columns: tuple[str, ...] = ()
    class_column: int = 0
    names: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    skipped: list[str] = field(default_factory=list)
    problem: TableRefusal | None = None


def preview_examples(
    content: bytes | str, header: bool | None = None, class_column: int | None = None
) -> ExampleTable:
    """`header` says whether the first row names the columns. A bad table raises nothing."""
    table = ExampleTable()
    try:
        rows = _body(_rows(content, table.skipped), table.skipped)
        table.header = _is_header(rows) if header is None else header
        _read(table, rows, class_column)
    except TableRefusal as refusal:
        table.problem = refusal
    return table


@lru_cache(maxsize=256)
def _bit(text: str) -> int | None:
    number = _TRUTH.get(text.casefold(), parse_number(text))
    return int(number) if number in (0, 1) else None


def _bits_in(cells: list[Cell]) -> int:
    return sum(_bit(cell.text) is not None for cell in cells)


def _rows(content: bytes | str, skipped: list[str]) -> list[Row]:
    held = rows_or_text(content)
    if not isinstance(held, str):
        return held
    rows, _, comments = text_rows(held, _as_numbers)
    skipped += [left_out(row, "a comment") for row in comments]
    return rows


def _as_numbers(text: str) -> str:
    """Bits may be words, and so may a class, which may be all that follows the only input."""
    return _LAST_WORD.sub("0", _TRUTH_WORD.sub("0", text))


def _body(rows: list[Row], skipped: list[str]) -> list[Row]:
    """The header and the examples, all equally long, without titles, notes and empty columns."""
    holding = [at for at, row in enumerate(rows) if _bits_in(row) and len(row) > 1]
    if not holding:
        raise TableRefusal(
            "The table holds no examples. Give one to a line, as inputs of 0 or 1 and then its "
            "class, like 0, 1, yes."
        )
    width = Counter(len(rows[at]) for at in holding).most_common(1)[0][0]
    first, last = holding[0], holding[-1]
    # A doubtful row stays in the table, so that it gets a message.
    while first and len(rows[first - 1]) >= max(width - 1, 2):
        first -= 1
        if rows[first][0].row - rows[first - 1][0].row != 1 or not _is_like(rows[first], width):
            break
    while last + 1 < len(rows) and (_is_like(rows[last + 1], width) or _bits_in(rows[last + 1])):
        last += 1
    skipped += [left_out(row, "a title") for row in rows[:first]]
    skipped += [left_out(row, "a note") for row in rows[last + 1 :]]
    rows = rows[first : last + 1]
    if next(filter(None, texts(rows[-1]))).casefold().rstrip(":") in _TOTALS:
        skipped.append(left_out(rows.pop(), "totals"))
    # R writes no heading above its row names.
    if _are_row_names([row[0] for row in rows[1:]]) and len(rows[0]) == width - 1:
        rows[0] = [Cell(rows[0][0].row, 1, ""), *rows[0]]
    if len(rows[0]) > width and not any(map(str.isdigit, texts(rows[0]))):
        width = len(rows[0])
    for row in rows:
        if len(row) > width:
            raise TableRefusal(f"{row[width]}, but most rows end at column {width}. Check the row.")
        row += (Cell(row[0].row, column + 1, "") for column in range(len(row), width))
    used = [column for column in range(width) if any(row[column].text for row in rows)]
    return [[row[column] for column in used] for row in rows]


def _is_like(row: Row, width: int) -> bool:
    """Whether it has the shape of an example, and numbers in it."""
    return len(row) == width and any(parse_number(text) is not None for text in texts(row))


def _is_header(rows: list[Row]) -> bool:
    top, below = texts(rows[0]), rows[1:]
    # pandas numbers the columns that have no names.
    numbers = [str(number) for number in range(len(top))]
    if top == ["", *numbers[:-1]] or (top == numbers and len(top) > 3):
        return True
    if top == numbers and len(top) == 3:
        return all(row[2].text != "2" for row in below)
    # Over the inputs, a header has no bits but for names like y and t, and an example has some.
    over = [
        text for at, text in enumerate(top) if _bits_in([row[at] for row in below]) == len(below)
    ]
    bits = [text for text in over if _bit(text) is not None]
    has_word = any(_bit(text) is None and parse_number(text) is None for text in over)
    return has_word and all(len(text) == 1 and text.isalpha() for text in bits)


def _are_row_names(cells: list[Cell]) -> bool:
    return len(set(texts(cells))) == len(cells) > 2 and (
        texts(cells) in ([str(n + first) for n in range(len(cells))] for first in (0, 1))
        or _bits_in(cells) < len(cells) / 2
    )


def _read(table: ExampleTable, rows: list[Row], class_column: int | None) -> None:
    headings = texts(rows[0]) if table.header else [""] * len(rows[0])
    columns = [list(column) for column in zip(*rows[table.header :], strict=True)]
    if len(columns) > 2 and _are_row_names(columns[0]) and not _is_class_heading(headings[0]):
        table.skipped.append(f"Column {columns[0][0].column} is left out as the rows' names.")
        del headings[0], columns[0]
    for at in reversed(range(len(columns))):
        if len(columns) > 2 and _are_remarks(headings[at], columns[at]):
            table.skipped.append(f"Column {columns[at][0].column} is left out as remarks.")
            del headings[at], columns[at]
    if len(columns) < 2:
        raise TableRefusal("The table needs examples, each with at least one input and a class.")
    headings = [" ".join(unicodedata.normalize("NFC", own).split()) for own in headings]
    table.columns = tuple(
        own or f"Column {cells[0].column}" for own, cells in zip(headings, columns, strict=True)
    )
    chosen = _class_column(headings, columns) if class_column is None else class_column
    table.class_column = min(chosen, len(columns) - 1)
    del headings[table.class_column]
    classes = columns.pop(table.class_column)
    names = tuple(own or f"x{number}" for number, own in enumerate(headings, 1))
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise TableRefusal(f"Two columns are named “{twice[0][:40]}”. Give each its own name.")
    bits = tuple("".join(map(_digit, row)) for row in zip(*columns, strict=True))
    table.names, table.rows, table.labels = names, bits, _labels(classes)


def _are_remarks(heading: str, cells: list[Cell]) -> bool:
    return heading.casefold() in _REMARK_HEADINGS and not _bits_in(cells)


def _is_class_heading(text: str) -> bool:
    return text.casefold() in _CLASS_HEADINGS


def _class_column(headings: list[str], columns: list[list[Cell]]) -> int:
    """The one that is called so; or else the last, unless only another holds words."""
    named = [at for at, heading in enumerate(headings) if _is_class_heading(heading)]
    if not named and "y" in headings and "x" not in headings:
        named = [headings.index("y")]
    wordy = [
        at
        for at, cells in enumerate(columns)
        if not _bits_in(cells) and parse_number(cells[0].text) is None
    ]
    last_is_input = _bits_in(columns[-1]) == len(columns[-1]) and len(wordy) == 1
    return (named or wordy * last_is_input or [len(columns) - 1])[-1]


def _digit(cell: Cell) -> str:
    if (bit := _bit(cell.text)) is None:
        raise TableRefusal(f"{cell}, but an input must be 0 or 1, or no or yes. Correct it.")
    return str(bit)


def _labels(cells: list[Cell]) -> tuple[str, ...]:
    """Spellings that differ only in case, spaces or a full stop are one class, as are 1 and 1.0."""
    spelt: dict[str, str] = {}
    labels = []
    for cell in cells:
        text = " ".join(unicodedata.normalize("NFC", cell.text).split())
        number = parse_number(text)
        if number is not None and number.is_integer():
            text = str(int(number))
        elif number is not None or not text or (is_damaged(text) and text not in "+-"):
            raise TableRefusal(f"{cell}, but a class is a word or a whole number. Correct it.")
        labels.append(
            spelt.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text)
        )
    if len(spelt) < 2:
        raise TableRefusal(
            f"Every example has the class “{labels[0][:40]}”, but a machine needs two or more."
        )
    return tuple(labels)
