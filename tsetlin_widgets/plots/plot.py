"""What all plots share: artists that are made once and then updated, sized by the font."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from ..checks import Floats
from ..simulation import Run
from ..studies.analysis import Analysis
from .style import FAINT, INK, MUTED, power_of_ten, signed

# The mean width of a character, in ems, with a little to spare.
CHARACTER = 0.58
NOTHING = Path(np.zeros((0, 2)))
# Left, top, width and height, in ems.
Frame = tuple[float, float, float, float]
Record = dict[str, Any]


class Shape(PathPatch):
    """A patch that knows when it needs drawing again, as lines and texts do."""

    def set_path(self, path: Path) -> None:
        super().set_path(path)
        self.stale = True


class Plot:
    """`update` shows exact results and `follow` a run. `em` is the font size in points.

    `margins` are the room, in ems, that it needs around its axes: left, bottom, right and top.
    `function` is the public function that draws it, with the same options as `update`. Its key
    lists the artists in `run_marks` only `with_runs`. Without `axis_labels` it has no axes to see,
    and measures in ems from the lower left corner.
    """

    function: ClassVar[str]
    caption: ClassVar[str]
    axis_labels: ClassVar[tuple[str, str] | None] = None
    needs_run: ClassVar[bool] = False
    least_width: ClassVar[float] = 19
    margins: ClassVar[tuple[float, float, float, float]] = (4.3, 3.4, 1.0, 2.2)

    def __init__(self, ax: Axes, em: float) -> None:
        self.ax, self.em = ax, em
        self.description, self.with_runs = "", True
        self.run_marks: tuple[Artist, ...] = ()
        self._drawn: dict[str, tuple] = {}
        self._title = Texts(self, transform=ax.transAxes, weight="bold", ha="left", va="top")
        for side in ("top", "right"):
            ax.spines[side].set_visible(False)
        for side in ("left", "bottom"):
            ax.spines[side].set(color=FAINT, linewidth=em / 14)
        ax.tick_params(
            colors=FAINT, labelcolor=MUTED, labelsize=0.94 * em, length=em / 3, pad=em / 5
        )
        self.create()
        self.fit()

    @classmethod
    def box(cls, frame: Frame, width: float, height: float) -> Frame:
        """Where its axes go, in fractions of a figure, to fill `frame` with its margins."""
        (left, top, across, down), (west, south, east, north) = frame, cls.margins
        return (
            (left + west) / width,
            1 - (top + down - south) / height,
            (across - west - east) / width,
            (down - south - north) / height,
        )

    def create(self) -> None:
        """Make the artists."""

    def fit(self) -> None:
        """Adapt to the size of the axes. An `update` must follow."""
        width, height = self.size / self.em
        if self.axis_labels is None:
            self.ax.set_axis_off()
            self.ax.set(xlim=(0, width), ylim=(0, height))
            return
        # Placing the labels by hand spares measuring every tick label in each frame.
        self.ax.set_xlabel(self.axis_labels[0], color=MUTED, size=self.em)
        self.ax.set_ylabel(self.axis_labels[1], color=MUTED, size=self.em)
        self.ax.xaxis.set_label_coords(0.5, -2.0 / height)
        self.ax.yaxis.set_label_coords(-3.75 / width, 0.5)

    def changed(self, part: str, *state: Any) -> bool:
        """Whether a costly `part` was last drawn for another `state`, or in another place."""
        state = (*state, *self.ax.bbox.bounds)
        known, self._drawn[part] = self._drawn.get(part), state
        return known != state

    def update(self, analysis: Analysis, *args: Any, **options: Any) -> None:
        raise NotImplementedError

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, *args: Any, **options: Any
    ) -> Iterator[Record]:
        """The numbers behind the picture, as rows of an exported table. They count from 1."""
        return iter(())

    @classmethod
    def statements(cls, analysis: Analysis, *args: Any, **options: Any) -> Iterator[str]:
        """Lines of a script, about `system` and `run`, that print the picture's numbers."""
        return iter(())

    @classmethod
    def call(cls, analysis: Analysis, run: Run | None, **options: Any) -> str:
        """The line of a script that draws the picture from `run`, or else from `system`."""
        given = {name: value for name, value in options.items() if value or name == "player"}
        listed = "".join(f", {name}={value!r}" for name, value in given.items())
        return f"tw.plots.{cls.function}({'run' if run else 'system'}{listed})"

    def follow(self, run: Run | None) -> None:
        """Show the present state of `run`, if this plot shows runs."""

    @property
    def size(self) -> Floats:
        """The width and height of the axes, in points."""
        return (self.ax.bbox.size * 72 / self.ax.figure.dpi).round(6)

    def title(self, *choices: str) -> None:
        """Head the plot with the first of `choices` that fits."""
        (width, height), (left, _, right, top) = self.size / self.em, self.margins
        text = fitting(choices, (width + left + right) / 1.15)
        self._title.show([((0.1 - left) / width, 1 + (top - 0.6) / height, text)])

    def key(self, entries: Sequence[tuple[Artist, str]]) -> None:
        """A legend in one row above the axes, of as many `entries` as fit."""
        entries = [entry for entry in entries if self.with_runs or entry[0] not in self.run_marks]
        width, height = self.size / self.em
        room = width + self.margins[0] + self.margins[2]
        ends = np.cumsum([0.86 * (3.1 + 0.54 * len(label)) for _, label in entries])
        kept = tuple(entry for entry, end in zip(entries, ends, strict=True) if end < room + 0.9)
        if not self.changed("key", kept):
            return
        if old := self.ax.get_legend():
            old.remove()
        if kept:
            legend = self.ax.legend(
                *zip(*kept, strict=True),
                loc="lower left",
                bbox_to_anchor=((0.1 - self.margins[0]) / width, 1 + 0.6 / height),
                ncols=len(kept),
                frameon=False,
                fontsize=0.86 * self.em,
                labelcolor=MUTED,
                handlelength=1.6,
                handletextpad=0.5,
                columnspacing=1.0,
                borderpad=0,
                borderaxespad=0.0,
            )
            for text in legend.get_texts():
                text.set_parse_math(False)

    def line(self, color: str, width: float = 1.0, **style: Any) -> Line2D:
        """An empty line, whose `width` is in thirteenths of an em."""
        line = Line2D([], [], color=color, linewidth=width * self.em / 13, **style)
        self.ax.add_line(line)
        return line

    def shape(self, width: float = 0.0, **style: Any) -> Shape:
        """An empty patch, to hold any number of outlines as one path."""
        patch = Shape(NOTHING, linewidth=width * self.em / 13, **style)
        self.ax.add_artist(patch)
        return patch

    def log_x(self, last: float) -> None:
        """A logarithmic x axis from 1 to `last`."""
        if not self.changed("x axis", "log", last):
            return
        decades = int(np.log10(last) + 1e-9)
        every = int(np.ceil(2.8 * self.em * max(decades, 1) / self.size[0]))
        self.ax.set(xscale="log", xlim=(1, last))
        self.ax.xaxis.set_major_locator(FixedLocator(10.0 ** np.arange(0, decades + 1, every)))
        self.ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: power_of_ten(value)))
        self.ax.xaxis.set_minor_locator(NullLocator())

    def coarse_y(self, low: float, high: float, least_step: float = 0.01) -> None:
        """A y axis that holds `low` to `high` and moves in round steps, so that it seldom does."""
        most = min(7, max(3, self.size[1] / self.em // 2))
        for step in (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0):
            first, last = np.floor(low / step + 1e-9), np.ceil(high / step - 1e-9)
            if step >= least_step and last - first <= most:
                break
        first, last = first - (first == last), last + (first == last)
        ticks = step * np.arange(first, last + 1)
        slack = 0.03 * (ticks[-1] - ticks[0])
        limits = (ticks[0] - slack, ticks[-1] + slack)
        if self.changed("y axis", limits):
            decimals = 1 if step in (0.1, 0.2, 0.5, 1.0) else 2
            self.ax.set_ylim(limits)
            self.ax.yaxis.set_major_locator(FixedLocator(ticks))
            self.ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: signed(y, decimals)))


class Texts:
    """A changing number of labels. Only those that differ are touched, and none is read as TeX."""

    def __init__(self, plot: Plot, scale: float = 1.0, **style: Any) -> None:
        self._ax = plot.ax
        self._style = {"size": scale * plot.em, "color": INK, "ha": "center", "va": "center"}
        self._style.update(style, parse_math=False, usetex=False, clip_on=False, zorder=6)
        self._artists: list[Text] = []
        self._shown: list[tuple] = []

    def show(self, labels: Iterable[tuple]) -> None:
        """Each label is `(x, y, text)`, and may end in a dict of properties."""
        labels = list(labels)
        while len(self._artists) < len(labels):
            self._artists.append(self._ax.text(0, 0, "", **self._style))
        for index, label in enumerate(labels):
            if index >= len(self._shown) or label != self._shown[index]:
                artist = self._artists[index]
                artist.set_position(label[:2])
                artist.set_text(label[2])
                for name, value in label[3].items() if len(label) > 3 else ():
                    getattr(artist, f"set_{name}")(value)
        for artist in self._artists[len(labels) : len(self._shown)]:
            artist.set_text("")
        self._shown = labels


class EdgeLabels:
    """Names beside the right end of some curves, pushed apart so that none overlap."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._texts = Texts(plot, 0.92, transform=plot.ax.transAxes, ha="left")

    def show(self, labels: Iterable[tuple[float, str, str]]) -> None:
        """Each label is its height in data units, its text and its colour."""
        width, height = self._plot.size / self._plot.em
        low, high = self._plot.ax.get_ylim()
        ordered = sorted(labels, key=lambda label: label[0])
        wanted = np.array([(y - low) / (high - low) for y, _, _ in ordered]).clip(0, 1)
        offsets = np.arange(len(ordered)) * 1.15 / height
        raised = np.maximum.accumulate(wanted - offsets)
        lowered = np.minimum.accumulate((wanted - offsets)[::-1])[::-1]
        placed = ((raised + lowered) / 2).clip(0, max(0, 1 - offsets.max(initial=0))) + offsets
        room = (self._plot.margins[2] - 0.4) / 0.92
        self._texts.show(
            (1 + 0.4 / width, round(y, 4), fitting([text], room), {"color": color})
            for y, (_, text, color) in zip(placed, ordered, strict=True)
        )


def fitting(choices: Sequence[str], ems: float) -> str:
    """The first of `choices` that fits in `ems`, or else the last one cut short."""
    room = max(2, int(ems / CHARACTER))
    text = next((choice for choice in choices if len(choice) <= room), choices[-1])
    return " ".join((text if len(text) <= room else text[: room - 1] + "…").splitlines())


def strands(x: Any, y: Any) -> tuple[Floats, Floats]:
    """Many polylines, `[line, point]`, as the data of one line."""
    x, y = np.broadcast_arrays(x, y)
    gaps = np.full((len(x), 1), np.nan)
    return np.hstack([x, gaps]).ravel(), np.hstack([y, gaps]).ravel()


def outlines(corners: Floats, codes: Sequence[int]) -> Path:
    """One path from shapes `[shape, corner, xy]` that all have the same drawing codes."""
    if not len(corners):
        return NOTHING
    return Path(corners.reshape(-1, 2), np.tile(np.array(codes, np.uint8), len(corners)))


def boxes(left: Any, bottom: Any, right: Any, top: Any) -> Path:
    left, bottom, right, top = (np.ravel(v) for v in np.broadcast_arrays(left, bottom, right, top))
    corners = [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
    codes = [Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY]
    return outlines(np.array(corners, float).transpose(2, 0, 1), codes)
