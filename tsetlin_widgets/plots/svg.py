"""matplotlib artists as fragments of SVG, redrawn one by one and only when they change.

matplotlib's own SVG renderer writes a whole document, with global styles, six decimals and fixed
colours. This one writes integers in tenths of a point, and colours that follow the page's theme.
"""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Transform

from . import style
from .plot import CHARACTER

SCALE = 10
_THEMED = {
    to_rgb(getattr(style, name)): f"var(--tw-{name.lower()})"
    for name in ("INK", "MUTED", "FAINT", "PAPER", "PANEL", "BAND", "EXACT", "SIMULATED", "LOSS")
}
_COMMANDS = np.full(Path.CLOSEPOLY + 1, " %d %d", object)
_COMMANDS[[Path.MOVETO, Path.LINETO, Path.CLOSEPOLY]] = "M%d %d", "L%d %d", "z%.0s%.0s"
_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
# How far below its position a text stands, in ems.
_BASELINES = {"center": 0.34, "center_baseline": 0.34, "top": 0.78}
_MOST_AXES_REMEMBERED = 64


@lru_cache(maxsize=256)
def _colour(rgb: tuple[float, ...]) -> str:
    return _THEMED.get(rgb) or "#{:02x}{:02x}{:02x}".format(*(round(255 * part) for part in rgb))


def _paint(kind: str, rgba: Any, alpha: float | None) -> str:
    alpha = (rgba[3] if len(rgba) > 3 else 1) if alpha is None else alpha
    opacity = f"{kind}-opacity:{alpha:.2f};" if alpha < 1 else ""
    return f"{kind}:{_colour(tuple(rgba[:3]))};{opacity}"


class FragmentRenderer(RendererBase):
    """The y axis is negated, so a view box for the figure runs from minus its height to 0."""

    def __init__(self) -> None:
        super().__init__()
        self._written: list[str] = []

    def fragment(self, artist: Artist) -> str:
        self._written.clear()
        if type(artist) is Text and not artist.get_rotation():
            self._draw_label(artist)
        else:
            artist.draw(self)
        artist.stale = False
        markup = "".join(self._written)
        clip = artist.get_clip_box()
        if not (markup and clip is not None and artist.get_clip_on()) or isinstance(
            artist, Spine | Text
        ):
            return markup
        left, bottom, width, height = (round(SCALE * length) for length in clip.bounds)
        top = -bottom - height
        return (
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">{markup}</svg>'
        )

    def flipy(self) -> bool:
        return False

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if len(path.vertices):
            self._write_path(_outline(_points(path, transform), path.codes), gc, rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        centres = _points(path, trans)
        centres = centres[np.isfinite(centres).all(axis=1)]
        if not len(centres):
            return
        shape = _points(marker_path, marker_trans)
        if marker_path is Path.unit_circle() and not gc.get_linewidth():
            self._write_dots(centres.astype(int), np.ptp(shape[:, 0]), rgbFace)
            return
        codes = marker_path.codes
        codes = [Path.MOVETO, *[Path.LINETO] * (len(shape) - 1)] if codes is None else codes
        corners = (centres[:, None] + shape).reshape(-1, 2)
        self._write_path(_outline(corners, np.tile(codes, len(centres))), gc, rgbFace)

    def _write_dots(self, centres: np.ndarray, width: float, colour: Any) -> None:
        """A line of no length with round ends is a dot, in a tenth of the bytes."""
        look = f"{_paint('stroke', colour, None)}stroke-width:{width:.0f};stroke-linecap:round"
        # A browser fills many short paths much faster than one long one.
        chunks = (centres[first : first + 24] for first in range(0, len(centres), 24))
        paths = (
            f'<path d="{"M%d %dh0" * len(own) % tuple(own.ravel().tolist())}"/>' for own in chunks
        )
        self._written.append(f'<g style="{look}">{"".join(paths)}</g>')

    def _write_path(self, outline: str, gc: GraphicsContextBase, face: Any) -> None:
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        look = "fill:none;" if face is None else _paint("fill", face, alpha)
        if width := gc.get_linewidth():
            look += f"{_paint('stroke', gc.get_rgb(), alpha)}stroke-width:{SCALE * width:.0f};"
            if (dashes := gc.get_dashes()[1]) is not None:
                look += f"stroke-dasharray:{' '.join(f'{SCALE * dash:.0f}' for dash in dashes)}"
        if outline:
            self._written.append(f'<path d="{outline}" style="{look}"/>')

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        """An estimate is enough, since the page aligns the text itself, in a font of its own."""
        size = prop.get_size_in_points()
        return CHARACTER * size * len(s), size, 0.22 * size

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        anchor, part = _ANCHORS[mtext.get_horizontalalignment() if mtext else "left"]
        shift = part * self.get_text_width_height_descent(s, prop, ismath)[0]
        place = f'x="{SCALE * (x + shift):.0f}" y="{-SCALE * y:.0f}"'
        if angle:
            turn = f"translate({SCALE * x:.0f} {-SCALE * y:.0f})rotate({-angle:.0f})"
            place = f'x="{SCALE * shift:.0f}" transform="{turn}"'
        self._write_text(s, place, anchor, gc.get_rgb(), prop)

    def _draw_label(self, label: Text) -> None:
        """One upright line needs none of `Text.draw`'s layout, which costs ten times as much."""
        if label.get_text():
            x, y = label.get_transform().transform(label.get_position())
            y -= label.get_fontsize() * _BASELINES[label.get_verticalalignment()]
            place = f'x="{SCALE * x:.0f}" y="{-SCALE * y:.0f}"'
            anchor, _ = _ANCHORS[label.get_horizontalalignment()]
            font = label.get_fontproperties()
            self._write_text(label.get_text(), place, anchor, to_rgb(label.get_color()), font)

    def _write_text(
        self, text: str, place: str, anchor: str, rgb: Any, font: FontProperties
    ) -> None:
        look = f"{_paint('fill', rgb, None)}font-size:{SCALE * font.get_size():.0f}px;"
        look += f"text-anchor:{anchor}" + ";font-weight:600" * (font.get_weight() == "bold")
        self._written.append(f'<text {place} style="{look}">{escape(text)}</text>')


def _points(path: Path, transform: Transform) -> np.ndarray:
    return np.rint(transform.transform(path.vertices) * (SCALE, -SCALE))


def _outline(points: np.ndarray, codes: Any) -> str:
    if codes is None:
        drawn = np.isfinite(points).all(axis=1)
        codes = np.where(np.append(False, drawn[:-1]), Path.LINETO, Path.MOVETO)[drawn]
        points = points[drawn]
    commands = _COMMANDS[codes]
    commands[np.flatnonzero(codes == Path.CURVE3)[::2]] = "Q%d %d"
    commands[np.flatnonzero(codes == Path.CURVE4)[::3]] = "C%d %d"
    return "".join(commands.tolist()) % tuple(points.astype(int).ravel().tolist())


class Layers:
    """One set of axes as a fixed number of fragments, from back to front."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self._renderer = ax, FragmentRenderer()
        self._view: tuple = ()
        self._known: dict[Artist, str] = {}
        self._fragments: dict[Artist, str] = {}
        self._axes: dict[tuple, str] = {}

    def __iter__(self) -> Iterator[str]:
        ax = self._ax
        view = (ax.get_xlim(), ax.get_ylim(), ax.get_xscale(), ax.bbox.bounds)
        legend, self._known = ax.get_legend(), self._fragments
        if view != self._view:
            # A legend is made anew when the axes move, and does not care for their limits.
            self._known = {legend: self._known[legend]} if legend in self._known else {}
        self._view, self._fragments = view, {}
        if ax.axison:
            yield from map(self._axis, (ax.xaxis, ax.yaxis))
            yield self._fragment(ax.spines["left"]) + self._fragment(ax.spines["bottom"])
        shapes = sorted([*ax.patches, *ax.collections, *ax.lines], key=Artist.get_zorder)
        yield from map(self._fragment, shapes)
        yield "".join(map(self._fragment, ax.texts))
        yield self._fragment(legend) if legend else ""

    def _fragment(self, artist: Artist) -> str:
        fresh = artist in self._known and not artist.stale
        self._fragments[artist] = self._known[artist] if fresh else self._renderer.fragment(artist)
        return self._fragments[artist]

    def _axis(self, axis: Axis) -> str:
        """Ticks are the dearest thing to draw, and a slider keeps returning to the same ranges."""
        key = (axis, axis.get_scale(), *axis.get_view_interval(), self._ax.bbox.bounds)
        if key not in self._axes:
            if len(self._axes) > _MOST_AXES_REMEMBERED:
                self._axes.clear()
            self._axes[key] = "".join(map(self._renderer.fragment, _parts_of(axis)))
        return self._axes[key]


def _parts_of(axis: Axis) -> Iterator[Artist]:
    """What `Axis.draw` would draw, without its measuring of every label."""
    if axis.get_visible():
        yield axis.label
        low, high = sorted(axis.get_view_interval())
        labels, marks = axis.get_majorticklabels(), axis.get_majorticklines()[::2]
        for at, *parts in zip(axis.get_majorticklocs(), marks, labels, strict=True):
            yield from parts if low <= at <= high * (1 + 1e-9) else ()
