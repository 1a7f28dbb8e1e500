"""Two ways to draw a key whose columns are settled. Its corner is in fractions of the axes."""

from itertools import pairwise
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from .labels import Texts, size_in_ems
from .lettering import Font
from .style import MUTED

# The size of its type in ems, and then lengths in units of that size.
KEY_SCALE = 0.86
_SAMPLE, _SAMPLE_HEIGHT, _AFTER_SAMPLE, _BETWEEN_LINES = 1.6, 0.7, 0.5, 0.35
BEFORE_LABEL, BETWEEN_COLUMNS = _SAMPLE + _AFTER_SAMPLE, 0.9

Corner = tuple[float, float]


class Key(NamedTuple):
    samples: tuple[Artist, ...] = ()
    labels: tuple[str, ...] = ()
    columns: int = 1
    lines: int = 0


def column_spans(entries: int, columns: int) -> list[slice]:
    """matplotlib fills column after column, the longer ones first."""
    rows, longer = divmod(entries, columns)
    starts = (rows * column + min(column, longer) for column in range(columns + 1))
    return [slice(*ends) for ends in pairwise(starts)]


def show_legend(ax: Axes, em: float, key: Key, corner: Corner) -> None:
    """As matplotlib's legend, which an author can move or remove."""
    if old := ax.get_legend():
        old.remove()
    if not key.labels:
        return
    # All of its style is given, since the user's would upset the measuring.
    legend = ax.legend(
        key.samples,
        key.labels,
        ncols=key.columns,
        bbox_to_anchor=corner,
        fontsize=KEY_SCALE * em,
        loc="lower left",
        frameon=False,
        shadow=False,
        labelcolor=MUTED,
        numpoints=1,
        markerscale=1,
        handlelength=_SAMPLE,
        handleheight=_SAMPLE_HEIGHT,
        handletextpad=_AFTER_SAMPLE,
        columnspacing=BETWEEN_COLUMNS,
        labelspacing=_BETWEEN_LINES,
        borderpad=0,
        borderaxespad=0,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


class LiveKey(Artist):
    """For the page. A legend takes five times as long to make and to draw."""

    def __init__(self, ax: Axes, em: float, font: Font) -> None:
        super().__init__()
        self._ax, self._em, self._font = ax, em, font
        self._labels = Texts(ax, KEY_SCALE * em, color=MUTED, ha="left", transform=ax.transAxes)
        self._marks: list[Artist] = []
        self.set(clip_on=False, zorder=5, transform=ax.transAxes)
        ax.add_artist(self)

    def show(self, key: Key, corner: Corner) -> None:
        across, up = (KEY_SCALE / ems for ems in size_in_ems(self._ax, self._em))
        pitch, x = (1 + _BETWEEN_LINES) * up, corner[0]
        labels, self._marks, self.stale = [], [], True
        for span in column_spans(len(key.labels), key.columns) if key.labels else ():
            y = corner[1] + (key.lines - 1) * pitch + up / 2
            for sample, label in zip(key.samples[span], key.labels[span], strict=True):
                self._marks.append(self._mark(sample, x, y, _SAMPLE * across, _SAMPLE_HEIGHT * up))
                for line in label.split("\n"):
                    labels.append((x + BEFORE_LABEL * across, y, line))
                    y -= pitch
            widest = max(map(self._font.width, key.labels[span]))
            x += (BEFORE_LABEL + widest + BETWEEN_COLUMNS) * across
        self._labels.show(labels)

    def _mark(self, sample: Artist, x: float, y: float, width: float, height: float) -> Artist:
        mark: Artist
        if isinstance(sample, Line2D):
            mark = Line2D([x, x + width / 2, x + width], [y] * 3, markevery=[1])
        else:
            mark = Rectangle((x, y - height / 2), width, height)
        mark.update_from(sample)
        mark.set_transform(self._ax.transAxes)
        mark.set_figure(self._ax.figure)
        mark.set_clip_on(False)
        return mark

    def draw(self, renderer: RendererBase) -> None:
        for mark in self._marks:
            mark.draw(renderer)
        self.stale = False
