"""An xlsx workbook as rows of cells."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from .cell_rows import MAX_TABLE_CELLS, Row, cell_rows
from .entries import is_entry
from .refusals import TableRefusal

MAX_UNPACKED_BYTES = 5_000_000
MAX_SHEETS = 20


class _TooLarge(Exception):
    """Kept apart from the ValueErrors that openpyxl raises for a damaged file."""


def workbook_rows(content: bytes) -> list[Row]:
    """The rows of the one visible sheet that holds numbers."""
    # The format requires its name, uncompressed, at the start of the file.
    if b"application/vnd.oasis.opendocument" in content[:100]:
        raise TableRefusal("The file is in the format ods, which is not read. Save it as xlsx.")
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and drawings.
            sheets = _sheets(_unpacked(content))
    except _TooLarge as error:
        raise TableRefusal(
            f"The workbook {error}, which is the limit. Copy only the table into a new workbook."
        ) from None
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no base class.
        raise TableRefusal(
            "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from error
    rows = {name: cell_rows(_padded(lines)) for name, lines in sheets.items()}
    names = [
        name for name in rows if any(is_entry(cell.text) for row in rows[name] for cell in row)
    ]
    if len(names) > 1:
        raise TableRefusal(
            f"The sheets {names[0]!r} and {names[1]!r} both hold numbers. Hide or delete all "
            "but the one with the table."
        )
    return rows[names[0]] if names else next(iter(rows.values()), [])


def _padded(lines: list[list[str]]) -> Iterator[list[str]]:
    """As a spreadsheet shows them, all equally long."""
    width = max(map(len, lines), default=0)
    return (line and line + [""] * (width - len(line)) for line in lines)


def _unpacked(content: bytes) -> io.BytesIO:
    """An uncompressed copy, so that no part can grow beyond the size that it declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in source.infolist()) > MAX_UNPACKED_BYTES:
            raise _TooLarge(f"unpacks to more than {MAX_UNPACKED_BYTES / 1e6:g} MB")
        for part in source.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("xlsx allows no other compression")
            with source.open(part) as stream:
                target.writestr(part.filename, stream.read(part.file_size))
    return copy


def _sheets(file: io.BytesIO) -> dict[str, list[list[str]]]:
    import openpyxl

    # A formula that was never computed has no result, and must not pass for an empty cell.
    results = openpyxl.load_workbook(file, read_only=True, keep_links=False, data_only=True)
    formulas = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    names = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"]
    if len(names) > MAX_SHEETS:
        raise _TooLarge(f"has more than {MAX_SHEETS} sheets")
    sheets: dict[str, list[list[str]]] = {name: [] for name in names}
    count = 0
    for name in names:
        for pair in zip(_rows(results[name]), _rows(formulas[name]), strict=True):
            count += len(pair[0]) or 1
            _check_span(count)
            sheets[name].append([_text(*cell) for cell in zip_longest(*pair)])
    return sheets


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    _check_span((sheet.max_row or 0) * (sheet.max_column or 0))
    sheet.reset_dimensions()  # Some programs understate them, which would cut the table short.
    return sheet.iter_rows(values_only=True)


def _check_span(cells: int) -> None:
    if cells > MAX_TABLE_CELLS:
        raise _TooLarge(f"spans more than {MAX_TABLE_CELLS:,} cells, counting empty ones")


def _text(result: Any, formula: Any) -> str:
    value = getattr(formula, "text", formula) if result is None else result
    if isinstance(value, datetime.datetime):
        value = value.date()
    return "" if value is None else str(value)
