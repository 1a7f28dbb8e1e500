"""What all plots share: artists that are made once and then updated, sized by the font."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from ..simulation import Run
from ..studies.analysis import Analysis
from .labels import Texts, size_in_ems
from .lettering import families, font_of
from .shapes import NOTHING, Shape
from .style import FAINT, MUTED, power_of_ten, signed
from .surround import Entry, Margins, Surround

# Left, top, width and height, in ems.
Frame = tuple[float, float, float, float]
Record = dict[str, Any]


class Plot:
    """`update` shows exact results and `follow` a run. `em` is the font size in points.

    `function` is the public function that draws it, with the same options as `update`, and
    `caption` a short name for people. `margins` are the room, in ems, that it needs around its
    axes. Without `axis_labels` it has no axes to see, and measures in ems from the lower left
    corner. Its key lists the artists in `run_marks` only `with_runs`.

    `title`, `key` and `notes` may take room from the axes, so `update` calls them first. No text
    is smaller than `lettering.SMALL`: what does not fit at that size goes to `leave_out`.
    """

    function: ClassVar[str]
    caption: ClassVar[str]
    # The label of the y axis may have several forms, from the fullest to the shortest.
    axis_labels: ClassVar[tuple[str, ...] | None] = None
    needs_run: ClassVar[bool] = False
    least_width: ClassVar[float] = 19
    margins: ClassVar[Margins] = (4.9, 3.4, 1.0, 2.2)

    def __init__(self, ax: Axes, em: float) -> None:
        self.ax, self.em = ax, em
        self.description, self.with_runs = "", True
        # On paper there are no controls beside it that could tell what it leaves out.
        self.for_print = False
        self.run_marks: tuple[Artist, ...] = ()
        # The height in ems under which the axes cannot show all that they hold.
        self.least_axes_height = 7.0
        self.font = font_of(families(), matplotlib.rcParams["font.weight"])
        self.surround = Surround(ax, em, self.margins, self.font, font_of(families(), "bold"))
        self._drawn: dict[str, tuple] = {}
        self._left_out: set[str] = set()
        if self.axis_labels is not None:
            self._style_axes()
        self.create()
        self.fit()

    def _style_axes(self) -> None:
        ax, em = self.ax, self.em
        for side in ("top", "right"):
            ax.spines[side].set_visible(False)
        for side in ("left", "bottom"):
            ax.spines[side].set(color=FAINT, linewidth=em / 14)
        ax.tick_params(which="both", color=FAINT, top=False, right=False)
        ax.tick_params(labelcolor=MUTED, labelsize=0.94 * em, length=em / 3, pad=em / 5)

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

    def update(self, analysis: Analysis, *args: Any, **options: Any) -> None:
        raise NotImplementedError

    def follow(self, run: Run | None) -> None:
        """Show the present state of `run`, if this plot shows runs."""

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, *args: Any, **options: Any
    ) -> Iterator[Record]:
        """Every number in the picture, as rows of an exported table. They count from 1."""
        return iter(())

    @classmethod
    def statements(cls, analysis: Analysis, *args: Any, **options: Any) -> Iterator[str]:
        """Lines of a script that print the picture's numbers from `system` and `run`.

        With `run=False`, for a script that has no plays to show, they use `system` alone.
        """
        return iter(())

    @classmethod
    def call(cls, analysis: Analysis, run: Run | None, **options: Any) -> str:
        """The line of a script that draws the picture from `run`, or else from `system`."""
        return cls.call_on("run" if run else "system", **options)

    @classmethod
    def call_on(cls, subject: str, **options: Any) -> str:
        # A player of None is the mean of all, and a `vary` of 0 is the first player.
        given = {
            name: value
            for name, value in options.items()
            if value or name == "player" or (name == "vary" and value == 0)
        }
        listed = "".join(f", {name}={value!r}" for name, value in given.items())
        return f"tw.plots.{cls.function}({subject}{listed})"

    def move_to(self, box: Frame) -> None:
        """An `update` must follow."""
        self.ax.set_position(box)
        self.surround.settle_in()
        self._drawn.clear()
        self.fit()

    def fit(self) -> None:
        """Adapt to the size of the axes."""
        width, height = self.size
        if self.axis_labels is None:
            self.ax.set_axis_off()
            self.ax.set(xlim=(0, width), ylim=(0, height))
            return
        across, *forms = self.axis_labels
        upward = self.font.first_fitting(forms, height + 0.8) or forms[-1]
        # Placing the labels by hand spares measuring every tick label in each frame.
        self.ax.set_xlabel(across, color=MUTED, size=self.em)
        self.ax.set_ylabel(upward, color=MUTED, size=self.em)
        self.ax.xaxis.set_label_coords(0.5, -2.0 / height)
        self.ax.yaxis.set_label_coords(-3.75 / width, 0.5)

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the axes, in ems."""
        return size_in_ems(self.ax, self.em)

    @property
    def least_height(self) -> float:
        """How tall a frame of the present width must be, in ems, to show everything."""
        return self.least_axes_height + self.surround.wanted

    @property
    def left_out(self) -> set[str]:
        """What there was no room for. A figure for print must leave out nothing."""
        return self._left_out | self.surround.cut

    def leave_out(self, what: str, really: bool = True) -> None:
        (self._left_out.add if really else self._left_out.discard)(what)

    def changed(self, part: str, *state: Any) -> bool:
        """Whether a costly `part` was last drawn for another `state`, or in another place."""
        state = (*state, *self.ax.bbox.bounds)
        known, self._drawn[part] = self._drawn.get(part), state
        return known != state

    def title(self, *choices: str) -> None:
        """Head the plot with the first of `choices` that fits on one line, or else the last."""
        self.surround.set_title(choices)
        self._make_room()

    def key(self, entries: Sequence[Entry]) -> None:
        """A legend above the axes."""
        shown = [entry for entry in entries if self.with_runs or entry[0] not in self.run_marks]
        if self.changed("key", shown):
            self.surround.set_key(shown)
        self._make_room()

    def notes(self, notes: Sequence[str], keep: float) -> bool:
        """Spell out, below the axes, names that are too long for their places.

        If that would leave the axes under `keep` ems high, it shows none and returns False.
        """
        shown = self.surround.set_notes(notes, keep)
        self._make_room()
        return shown

    def indent(self, ems: float) -> None:
        """Widen the left margin."""
        self.surround.indent = ems
        self._make_room()

    def _make_room(self) -> None:
        if self.surround.arrange():
            self.fit()

    def texts(self, scale: float = 1.0, **style: Any) -> Texts:
        """An empty set of labels, `scale` ems in size."""
        return Texts(self.ax, scale * self.em, **style)

    def line(self, color: str, width: float = 1.0, **style: Any) -> Line2D:
        """An empty line, whose `width` is in thirteenths of an em."""
        return self.ax.add_line(self.sample(color, width, **style))

    def sample(self, color: str, width: float = 1.0, **style: Any) -> Line2D:
        """A line for the key alone."""
        style = {"linestyle": "solid", "marker": "none", **style}
        return Line2D([], [], color=color, linewidth=width * self.em / 13, **style)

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
        every = int(np.ceil(2.8 * max(decades, 1) / self.size[0]))
        self.ax.set(xscale="log", xlim=(1, last))
        self.ax.xaxis.set_major_locator(FixedLocator(10.0 ** np.arange(0, decades + 1, every)))
        self.ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: power_of_ten(value)))
        self.ax.xaxis.set_minor_locator(NullLocator())

    def coarse_y(self, low: float, high: float, least_step: float = 0.01) -> None:
        """A y axis that holds `low` to `high` and moves in round steps, so that it seldom does."""
        most = min(7, max(3, self.size[1] // 2))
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


def printing(caption: str, array: str) -> str:
    """A line of a script that prints the value of the code `array` with every digit."""
    return f'print("{caption}:", {array}.tolist())'
