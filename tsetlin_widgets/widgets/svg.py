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
from matplotlib.transforms import Transform

from ..plots import style
from ..plots.plot import CHARACTER

SCALE = 10
_THEMED = {
    to_rgb(getattr(style, name)): f"var(--tw-{name.lower()})"
    for name in ("INK", "MUTED", "FAINT", "PAPER", "PANEL", "BAND", "EXACT", "SIMULATED", "LOSS")
}
_COMMANDS = np.full(Path.CLOSEPOLY + 1, " %d %d", object)
_COMMANDS[[Path.MOVETO, Path.LINETO, Path.CLOSEPOLY]] = "M%d %d", "L%d %d", "z%.0s%.0s"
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
        artist.draw(self)
        artist.stale = False
        markup = "".join(self._written)
        clip = artist.get_clip_box()
        if not (markup and clip is not None and artist.get_clip_on()) or isinstance(
            artist, Spine | Axis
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
            # A line of no length with round ends is a dot, in a tenth of the bytes.
            dots = "M%d %dh0" * len(centres) % tuple(centres.astype(int).ravel().tolist())
            alpha = gc.get_alpha() if gc.get_forced_alpha() else None
            look = f"{_paint('stroke', rgbFace, alpha)}stroke-width:{np.ptp(shape[:, 0]):.0f}"
            self._written.append(f'<path d="{dots}" style="{look};stroke-linecap:round"/>')
            return
        codes = marker_path.codes
        codes = [Path.MOVETO, *[Path.LINETO] * (len(shape) - 1)] if codes is None else codes
        corners = (centres[:, None] + shape).reshape(-1, 2)
        self._write_path(_outline(corners, np.tile(codes, len(centres))), gc, rgbFace)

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
        alignment = mtext.get_horizontalalignment() if mtext else "left"
        anchor, part = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}[
            alignment
        ]
        shift = part * self.get_text_width_height_descent(s, prop, ismath)[0]
        place = f'x="{SCALE * (x + shift):.0f}" y="{-SCALE * y:.0f}"'
        if angle:
            turn = f"translate({SCALE * x:.0f} {-SCALE * y:.0f})rotate({-angle:.0f})"
            place = f'x="{SCALE * shift:.0f}" transform="{turn}"'
        look = f"{_paint('fill', gc.get_rgb(), None)}font-size:{SCALE * prop.get_size():.0f}px;"
        look += f"text-anchor:{anchor}" + ";font-weight:600" * (prop.get_weight() == "bold")
        self._written.append(f'<text {place} style="{look}">{escape(s)}</text>')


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
    """One set of axes as a fragment for each artist, from back to front."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self._renderer = ax, FragmentRenderer()
        self._view: tuple = ()
        self._fragments: dict[Artist, str] = {}
        self._axes: dict[tuple, str] = {}

    def __iter__(self) -> Iterator[str]:
        ax = self._ax
        view = (ax.get_xlim(), ax.get_ylim(), ax.get_xscale())
        known = self._fragments if view == self._view else {}
        self._view, self._fragments = view, {}
        artists = [*ax.artists, *ax.patches, *ax.collections, *ax.lines, *ax.texts]
        artists += [ax.spines["left"], ax.spines["bottom"]] if ax.axison else []
        artists += [legend] if (legend := ax.get_legend()) else []
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            yield self._axis(axis)
        for artist in sorted(artists, key=Artist.get_zorder):
            fresh = artist in known and (not artist.stale or artist is legend)
            self._fragments[artist] = known[artist] if fresh else self._renderer.fragment(artist)
            yield self._fragments[artist]

    def _axis(self, axis: Axis) -> str:
        """Ticks are the dearest thing to draw, and a slider keeps returning to the same ranges."""
        key = (axis, axis.get_scale(), *axis.get_view_interval())
        if key not in self._axes:
            if len(self._axes) > _MOST_AXES_REMEMBERED:
                self._axes.clear()
            self._axes[key] = self._renderer.fragment(axis)
        return self._axes[key]
