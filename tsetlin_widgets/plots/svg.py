"""A set of axes as fragments of SVG, which are drawn again only when they change."""

from collections.abc import Iterator
from itertools import chain

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text

from .svg_renderer import SCALE, CannotDraw, FragmentRenderer
from .theme import default_style

__all__ = ["SCALE", "CannotDraw", "Layers"]

_MOST_AXES_REMEMBERED = 64


class Layers:
    """From back to front. Their number changes only when an artist other than a text is added.

    An artist that cannot be drawn raises `CannotDraw`, and is never left out.
    """

    def __init__(self, ax: Axes) -> None:
        self._ax, self._renderer = ax, FragmentRenderer()
        self._view: tuple = ()
        self._known: dict[Artist, str] = {}
        self._fragments: dict[Artist, str] = {}
        self._axes: dict[tuple, str] = {}

    def __iter__(self) -> Iterator[str]:
        with default_style():
            return iter(list(self._layers()))

    def _layers(self) -> Iterator[str]:
        ax = self._ax
        if ax.child_axes:
            raise CannotDraw(ax.child_axes[0], "a plot has one set of axes")
        if ax.get_aspect() != "auto":
            ax.apply_aspect()
        view = (ax.get_xlim(), ax.get_ylim(), ax.get_xscale(), ax.get_yscale(), ax.bbox.bounds)
        legend, self._known = ax.get_legend(), self._fragments
        if view != self._view:
            # Keys and headings do not care for the limits of their axes.
            stays = view[-1:] == self._view[-1:]
            self._known = {
                artist: fragment
                for artist, fragment in self._known.items()
                if stays and (artist is legend or artist.get_transform() is ax.transAxes)
            }
        self._view, self._fragments = view, {}

        spines = list(ax.spines.values())
        frame = {ax.patch, ax.xaxis, ax.yaxis, legend, *spines}
        drawn = sorted(
            (own for own in ax.get_children() if own not in frame), key=Artist.get_zorder
        )
        # The texts in front come and go, so they share one layer.
        texts = len(drawn)
        while texts and isinstance(drawn[texts - 1], Text):
            texts -= 1
        if ax.axison:
            yield self._fragment(ax.patch) if ax.patch.get_facecolor()[3] else ""
            yield from map(self._axis, (ax.xaxis, ax.yaxis))
        behind = ""
        for artist in drawn[:texts]:
            behind += self._fragment(artist)
            if not isinstance(artist, Text):
                yield behind
                behind = ""
        yield "".join(map(self._fragment, spines)) if ax.axison else ""
        yield "".join(map(self._fragment, drawn[texts:]))
        yield self._fragment(legend) if legend else ""

    def _fragment(self, artist: Artist) -> str:
        fresh = artist in self._known and not artist.stale
        self._fragments[artist] = self._known[artist] if fresh else self._renderer.fragment(artist)
        return self._fragments[artist]

    def _axis(self, axis: Axis) -> str:
        """Ticks are the dearest thing to draw, and a slider keeps returning to the same ranges."""
        if axis in self._known and not (axis.stale or axis.label.stale):
            self._fragments[axis] = self._known[axis]
            return self._known[axis]
        ticks = axis.get_majorticklocs()
        key = (
            (axis, axis.get_visible(), axis.get_scale(), *axis.get_view_interval()),
            (*ticks, *axis.get_major_formatter().format_ticks(ticks), *axis.get_minorticklocs()),
            (axis.get_label_text(), repr(axis.get_tick_params()), self._view[-1]),
        )
        if key not in self._axes:
            if len(self._axes) > _MOST_AXES_REMEMBERED:
                self._axes.clear()
            self._axes[key] = "".join(map(self._renderer.fragment, _parts_of(axis)))
        axis.stale = axis.label.stale = False
        self._fragments[axis] = self._axes[key]
        return self._axes[key]


def _parts_of(axis: Axis) -> list[Artist]:
    """What `Axis.draw` would draw, without its measuring of every label where none is needed."""
    is_placed = axis.label.get_transform() is axis.axes.transAxes
    is_plain = not len(axis.get_minorticklocs()) and not axis.get_major_formatter().get_offset()
    if not (axis.get_visible() and is_placed and is_plain):
        return [axis]
    # This brings the ticks up to date.
    axis.get_majorticklabels()
    low, high = sorted(axis.get_view_interval())
    slack = 1e-9 * (high - low)
    ticks = (
        tick for tick in axis.get_major_ticks() if low - slack <= tick.get_loc() <= high + slack
    )
    return [axis.label, *chain.from_iterable(tick.get_children() for tick in ticks)]
