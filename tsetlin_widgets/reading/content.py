"""What a file, an upload or a paste holds."""

from .cell_rows import MAX_BYTES, Row
from .refusals import TableRefusal
from .text import decode
from .workbook import workbook_rows


def rows_or_text(content: bytes | str, encoding: str | None = None) -> list[Row] | str:
    """The rows of a workbook, or else the text."""
    if len(content) > MAX_BYTES:
        raise TableRefusal(
            f"The table is larger than {MAX_BYTES / 1e6:g} MB, which is the limit. "
            "Keep only its entries and their labels."
        )
    if not isinstance(content, str):
        content = bytes(content)  # An upload widget hands over a memoryview.
        if content.startswith(b"PK\x03\x04"):
            return workbook_rows(content)
        content = decode(content, encoding)
    return content.lstrip("\ufeff")
