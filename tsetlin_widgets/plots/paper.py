"""An explorer's pictures as one figure for print, or as a still for a notebook."""

import io
from collections.abc import Iterator
from itertools import chain

from matplotlib.figure import Figure
from PIL import Image

from ..checks import Refusal
from ..learners import Diagram
from ..simulation import Run
from ..studies.analysis import Analysis
from .board import Board, Rows, Stack, frames_of, lines_of
from .panels import StateGraph, graph_height
from .style import listed
from .theme import file_style

FORMATS = ("pdf", "svg", "png")
# In millimetres: the usual widths of one column and of a whole page, and a page's height.
COLUMN_WIDTHS = {"single": 85, "double": 178}
PAGE_HEIGHT = 230
# The smallest lettering is then 6 points.
_FONT_POINTS = 7.5
_EMS_PER_MILLIMETRE = 72 / 25.4 / _FONT_POINTS
_MOST_ROUNDS = 4


def figure(rows: Rows, analysis: Analysis, run: Run | None, kind: str, width: str) -> bytes:
    """A file of one of the `FORMATS`, as wide as a "single" or a "double" column."""
    return _file(page(rows, analysis, run, width).figure, kind, dpi=600)


def page(rows: Rows, analysis: Analysis, run: Run | None, width: str) -> Board:
    """The panels on one page, with nothing cut or left out; or else a `Refusal`."""
    if not any(rows):
        raise Refusal("No panel is chosen for the figure. Choose at least one.")
    board, ems = Board(_FONT_POINTS, keep_font=True), COLUMN_WIDTHS[width] * _EMS_PER_MILLIMETRE
    for lines in _arrangements(rows, ems):
        if _fit(board, lines, ems, analysis):
            board.follow(run)
            return board
    lost = sorted(set().union(*(plot.left_out for plot in board.plots)))
    is_alone = len(board.plots) == 1
    remedies = ["fewer panels"] * (not is_alone) + ["the double width"] * (width == "single")
    raise Refusal(
        f"The figure does not fit a page of {COLUMN_WIDTHS[width]} by {PAGE_HEIGHT} mm"
        + (f" with {listed(lost)}" if lost else "")
        + f" in type of 6 pt. Choose {' or '.join(remedies) or 'another panel'}.",
        "The functions of tw.plots draw on axes of any size.",
    )


def _arrangements(rows: Rows, width: float) -> Iterator[list[list[Stack]]]:
    """As on the screen; then with equal widths, two to a line, and one to a line."""
    equal = [[panel._replace(share=1) for panel in row] for row in rows]
    tried = []
    for own, least_width in ((rows, 0), (equal, 0), (equal, width / 2.5), (equal, width)):
        lines = lines_of(own, width, least_width)
        if (frames := frames_of(lines)) not in tried:
            tried.append(frames)
            yield lines


def _fit(board: Board, lines: list[list[Stack]], width: float, analysis: Analysis) -> bool:
    """What a plot needs is known once it is drawn, and may change with the height that it gets."""
    panels = [panel for stack, _ in chain(*lines) for panel in stack]
    page_height, frames = PAGE_HEIGHT * _EMS_PER_MILLIMETRE, frames_of(lines)
    for _ in range(_MOST_ROUNDS):
        board.show(panels, frames, width, analysis)
        needs = [plot.least_height for plot in board.plots]
        is_roomy = all(need <= frame[3] + 0.01 for need, frame in zip(needs, frames, strict=True))
        if is_roomy and board.height <= page_height + 1e-6:
            return not any(plot.left_out for plot in board.plots)
        if (resized := _resized(lines, needs, page_height)) is None:
            return False
        frames = frames_of(resized)
    return False


def _resized(
    lines: list[list[Stack]], needs: list[float], page_height: float
) -> list[list[Stack]] | None:
    """Every panel gets what it needs, and as much of its usual height as the page allows."""
    each = iter(needs)
    least = [[[next(each) for _ in stack] for stack, _ in line] for line in lines]
    lows = [max(map(sum, own)) for own in least]
    usual = [max(sum(panel.height for panel in stack) for stack, _ in line) for line in lines]
    slack = [max(high - low, 0) for high, low in zip(usual, lows, strict=True)]
    if sum(lows) > page_height:
        return None
    granted = min(1, (page_height - sum(lows)) / (sum(slack) or 1))
    return [
        [
            (_stretched(stack, heights, low + granted * spare), width)
            for (stack, width), heights in zip(line, own, strict=True)
        ]
        for line, own, low, spare in zip(lines, least, lows, slack, strict=True)
    ]


def _stretched(stack: list, heights: list[float], total: float) -> list:
    pairs = zip(stack, heights, strict=True)
    return [panel._replace(height=height * total / sum(heights)) for panel, height in pairs]


def still(rows: Rows, analysis: Analysis, run: Run | None) -> bytes:
    """A small PNG, since notebooks and IPython's history keep every one that is shown."""
    board = Board(_FONT_POINTS, keep_font=True)
    board.update(rows, 80, analysis)
    board.follow(run)
    drawn, small = _file(board.figure, "png", dpi=120, margin=0.06), io.BytesIO()
    Image.open(io.BytesIO(drawn)).convert("RGB").quantize(128).save(small, "png")
    return small.getvalue()


def portrait(automaton: Diagram) -> bytes:
    """The PNG by which an automaton shows itself in a notebook."""
    em, width, height = 12, 62, graph_height(automaton.actions) - 3
    with file_style():
        own = Figure(figsize=(width * em / 72, height * em / 72), layout="none")
        ax = own.add_axes(StateGraph.box((0, 0, width, height), width, height))
        StateGraph(ax, em).show_alone(automaton)
    return _file(own, "png", dpi=80, margin=0.08)


def _file(drawn: Figure, kind: str, dpi: int, margin: float = 0) -> bytes:
    content = io.BytesIO()
    with file_style():
        edges = drawn.bbox_inches.padded(margin)
        drawn.savefig(content, format=kind, dpi=dpi, facecolor="white", bbox_inches=edges)
    return content.getvalue()
