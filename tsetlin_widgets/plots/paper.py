"""An explorer's pictures as one figure for print, or as a still for a notebook."""

import io

import matplotlib
from PIL import Image

from ..simulation import Run
from ..studies.analysis import Analysis
from .board import Board, Rows

FORMATS = ("pdf", "svg", "png")
# In millimetres: the usual widths of one column and of a whole page.
COLUMN_WIDTHS = {"single": 85, "double": 178}
_FONT_POINTS = 7.5


def figure(rows: Rows, analysis: Analysis, run: Run | None, kind: str, width: str) -> bytes:
    """A file of one of the `FORMATS`, as wide as a "single" or a "double" column."""
    return _file(rows, analysis, run, kind, COLUMN_WIDTHS[width])


def _file(
    rows: Rows,
    analysis: Analysis,
    run: Run | None,
    kind: str,
    millimetres: float,
    dpi: int = 600,
    margin: float = 0,
) -> bytes:
    board = Board(_FONT_POINTS)
    board.update(rows, millimetres / 25.4 * 72 / _FONT_POINTS, analysis)
    board.follow(run)
    content = io.BytesIO()
    # Journals refuse Type 3 fonts.
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        page = board.figure.bbox_inches.padded(margin)
        board.figure.savefig(content, format=kind, dpi=dpi, facecolor="white", bbox_inches=page)
    return content.getvalue()


def still(rows: Rows, analysis: Analysis, run: Run | None) -> bytes:
    """A small PNG, since notebooks and IPython's history keep every one that is shown."""
    drawn = _file(rows, analysis, run, "png", 212, dpi=120, margin=0.06)
    small = io.BytesIO()
    Image.open(io.BytesIO(drawn)).convert("RGB").quantize(128).save(small, "png")
    return small.getvalue()
