"""What a cell says: a number in any ordinary spelling, or a pair of numbers."""

import math
import re
import unicodedata
from decimal import Decimal

from .cell_rows import Cell
from .refusals import TableRefusal

_PLAIN = str.maketrans("−–—‐‑－．⁄\xa0\u202f\u2009", "------./   ", "\u200b\u200e\u200f")
_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_DECIMAL = r"(?:\d{1,400}+(?:[.,]\d{1,400}+|\.)?|\.\d{1,400}+)(?:[eE][-+]?\d{1,3})?"
_NUMBER = rf"(?:[-+] ?)?(?:\d{{0,9}}+[{_FRACTIONS}]|{_DECIMAL}(?: ?/ ?{_DECIMAL}| ?%)?)"
_PAIR = rf"[(\[]? *+({_NUMBER}) *+[,;] *+({_NUMBER}) *+[)\]]?"
_MONTH = "(?i:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
_DATE = rf"\d{{1,4}}([-./])\d\d?\1\d{{1,4}}.*|\d\d?(?:-[^\W\d]{{3}}|[. ]+{_MONTH})|{_MONTH}[- ]\d\d"
_MISSING = r"#?n[./]?a\.?|nan|null|[-+]?inf|#.+[!?]"
_DAMAGED = rf"(?i){_DATE}|{_MISSING}|[\W\d]+|[-+]?\d*[.,]\d+\w|\w\d[.,]\d+|=.+"

NUMBER, PAIR, DATE, DAMAGED = map(re.compile, (_NUMBER, _PAIR, _DATE, _DAMAGED))


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def is_entry(text: str) -> bool:
    text = plain(text)
    return bool(NUMBER.fullmatch(text) or PAIR.fullmatch(text))


def is_damaged(text: str) -> bool:
    """Whether it looks more like a payoff gone wrong than like a word."""
    return bool(DAMAGED.fullmatch(plain(text)))


def is_pair(text: str) -> bool:
    """Whether it can be nothing else, unlike "3,3"."""
    text = plain(text)
    return not NUMBER.fullmatch(text) and bool(PAIR.fullmatch(text))


def is_word(text: str) -> bool:
    return bool(text) and not is_entry(text) and not is_damaged(text)


def parse_number(text: str) -> float | None:
    """A single number as people type it: 0.6, 0,6, 3/5 or 60%. None for anything else."""
    text = plain(text).strip()
    return _value(text) if NUMBER.fullmatch(text) else None


def magnitude(text: str) -> float:
    """The absolute value of a single number; infinite for anything else."""
    number = parse_number(text)
    return math.inf if number is None else abs(number)


def values(cells: list[Cell], separator: str) -> list[tuple[float, ...]]:
    """One number for every cell, or two for every cell."""
    texts = [plain(cell.text) for cell in cells]
    others = [cell for cell, text in zip(cells, texts, strict=True) if not NUMBER.fullmatch(text)]
    for cell in others:
        if not is_pair(cell.text):
            raise TableRefusal(fault(cell))
    # "3,3" counts as a pair only beside one that can be nothing else, like "3, 3" or "1,-1".
    if others:
        parts = [_halves(cell, others[0]) for cell in cells]
    else:
        _check_decimal_commas(cells, texts, separator)
        parts = [(text,) for text in texts]
    _check_thousands(cells, parts, separator)
    found = [tuple(map(_value, own)) for own in parts]
    for cell, own in zip(cells, found, strict=True):
        if not all(map(math.isfinite, own)):
            raise TableRefusal(f"{cell}, which is not a finite number. Correct it.")
    return found


def _value(text: str) -> float:
    top, _, bottom = text.replace(" ", "").replace(",", ".").partition("/")
    if top.endswith("%"):
        # In decimal, so that 0.7% is the same float as 0.007.
        return float(Decimal(top[:-1]).scaleb(-2))
    if top[-1] in _FRACTIONS:
        size = int(top[:-1].lstrip("-+") or 0) + unicodedata.numeric(top[-1])
        return -size if top[0] == "-" else size
    divisor = float(bottom or 1)
    return float(top) / divisor + 0.0 if divisor else math.inf


def fault(cell: Cell) -> str:
    """Why a cell that holds no entry cannot be read."""
    return f"{cell}, {_advice(cell.text)}"


def _advice(text: str) -> str:
    if not text:
        return "but every cell of the table needs a number. Fill it in."
    if DATE.fullmatch(text):
        return "a date. A spreadsheet turns a fraction like 1/5 into one: type 0.2 or =1/5 there."
    if text.startswith("="):
        return "a formula with no saved result. Save it from a spreadsheet, or type the number."
    if re.fullmatch(r"[^\W\x00-\x7f][\d.,]+", text):
        return "which is not a number. If a sign was garbled, save the file as UTF-8."
    return (
        "which is not a number. Write it like -0.4, 2/5, 40% or, for a pair, (3, 0). "
        "If the row is a title or a note, start it with '# '."
    )


def _halves(cell: Cell, first_pair: Cell) -> tuple[str, ...]:
    text = plain(cell.text)
    if re.search(r"\d,\d{3}\.|\.\d{3},\d+$", text) and text[0] not in "([":
        raise TableRefusal(f"{cell}. Remove the thousands separator, or put a pair in brackets.")
    if not (pair := PAIR.fullmatch(text)):
        raise TableRefusal(
            f"{first_pair}, a pair, but row {cell.row}, column {cell.column} holds one number. "
            "Give every cell one number, or every cell a pair."
        )
    if text.count(",") > 1 and not re.search(", |;", text):
        raise TableRefusal(f"{cell}, which splits in more than one way. Write it like (0,5; 1).")
    return pair.groups()


def _check_decimal_commas(cells: list[Cell], texts: list[str], separator: str) -> None:
    """A comma may part two cells, the halves of a pair, or a number from its decimals."""
    if separator == "," and len(texts) % 2 == 0 and all(map(str.isdecimal, texts[1::2])):
        before, after = set(texts[::2]), texts[1::2]
        if before <= {"0", "-0", "1", "-1"} and (
            "-0" in before or (before == {"0"} and set(after) - {"0", "1"})
        ):
            raise TableRefusal(
                f"{cells[0]} and the next is {texts[1]!r}, so the commas may be decimal commas. "
                "Use decimal points, or separate the cells with semicolons."
            )
    # A zero in "-0,4" or "1,05" shows that a cell is no pair of whole numbers.
    if all(re.fullmatch(r"(0|-?[1-9]\d*),(0|[1-9]\d*)", text) for text in texts):
        fits_as_decimals = all(magnitude(text) <= 1 for text in texts)
        fits_as_pairs = all(text.endswith((",0", ",1")) for text in texts)
        if fits_as_pairs or not fits_as_decimals:
            raise TableRefusal(
                f"{cells[0]}, which may be a decimal or a pair. Write decimals with a point, "
                "or pairs in brackets, like (3, 0)."
            )


def _check_thousands(cells: list[Cell], parts: list[tuple[str, ...]], separator: str) -> None:
    """1,500 is a decimal only if another number, like 0,5, shows that the comma marks decimals."""
    # Points group thousands only where commas mark decimals, and so do not separate cells.
    for mark in ",." if separator in (";", "\t") else ",":
        grouped = re.compile(rf"[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}")
        marked = [
            (cell, text)
            for cell, own in zip(cells, parts, strict=True)
            for text in own
            if mark in text
        ]
        if marked and all(grouped.fullmatch(text) for _, text in marked):
            cell, text = marked[0]
            raise TableRefusal(
                f"{cell}, in which {mark!r} may mark thousands or decimals. "
                f"Write {text.replace(mark, '')} or {text}0."
            )
