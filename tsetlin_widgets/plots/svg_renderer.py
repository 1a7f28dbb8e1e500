"""A matplotlib renderer that writes one artist at a time, as a fragment of SVG.

matplotlib's own SVG renderer writes a whole document, with global styles, six decimals and fixed
colours. This one writes integers in tenths of a point, and colours that follow the page's theme.
"""

import io
import math
from base64 import b64encode
from functools import lru_cache
from html import escape
from itertools import cycle
from typing import Any, NoReturn

import numpy as np
import PIL.Image
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Transform

from . import style
from .lettering import COMPLETE_FAMILY, font_of
from .numerals import BASELINES, is_plain_label
from .shapes import Discs

SCALE = 10
_THEMED = {
    to_rgb(getattr(style, name)): f"var(--tw-{name.lower()})"
    for name in ("INK", "MUTED", "FAINT", "PAPER", "PANEL", "BAND", "EXACT", "SIMULATED", "LOSS")
}
_COMMANDS = np.full(Path.CLOSEPOLY + 1, " %d %d", object)
_COMMANDS[[Path.MOVETO, Path.LINETO, Path.CLOSEPOLY]] = "M%d %d", "L%d %d", "z%.0s%.0s"
_COMMANDS[Path.STOP] = "%.0s%.0s"
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class CannotDraw(NotImplementedError):
    """A live picture holds an `artist` that the page cannot show."""

    def __init__(self, artist: Artist, reason: str) -> None:
        super().__init__(f"A live picture cannot draw {type(artist).__name__} {artist}: {reason}.")
        self.artist = artist


@lru_cache(maxsize=256)
def _colour(rgb: tuple[float, ...]) -> str:
    return _THEMED.get(rgb) or "#{:02x}{:02x}{:02x}".format(*(round(255 * part) for part in rgb))


def _paint(kind: str, rgba: Any, alpha: float | None = None) -> str:
    alpha = (rgba[3] if len(rgba) > 3 else 1) if alpha is None else alpha
    opacity = f"{kind}-opacity:{alpha:.2f};" if alpha < 1 else ""
    return f"{kind}:{_colour(tuple(rgba[:3]))};{opacity}"


class FragmentRenderer(RendererBase):
    """The y axis is negated, so a view box for the figure runs from minus its height to 0."""

    def __init__(self) -> None:
        super().__init__()
        self._written: list[str] = []
        self._artist = Artist()

    def fragment(self, artist: Artist) -> str:
        self._written.clear()
        self._artist = artist
        if not artist.get_visible() or (type(artist) is Line2D and not len(artist.get_xdata())):
            pass
        elif isinstance(artist, Text) and is_plain_label(artist):
            self._draw_label(artist)
        elif isinstance(artist, Discs):
            self._draw_discs(artist)
        elif type(artist) is AxesImage and artist.get_transform().is_affine:
            self._draw_cells(artist)
        else:
            artist.draw(self)
        artist.stale = False
        markup = "".join(self._written)
        if not (markup and artist.get_clip_on()) or isinstance(artist, Spine):
            return markup
        if artist.get_clip_path() is not None:
            self._refuse("it is clipped to a shape that is no rectangle")
        if (clip := artist.get_clip_box()) is None:
            return markup
        left, bottom, width, height = (round(SCALE * length) for length in clip.bounds)
        top = -bottom - height
        return (
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">{markup}</svg>'
        )

    def _refuse(self, reason: str) -> NoReturn:
        raise CannotDraw(self._artist, reason)

    def flipy(self) -> bool:
        return False

    def draw_image(self, *args: Any, **options: Any) -> None:
        self._refuse("of images, only imshow's on linear axes are drawn")

    def draw_gouraud_triangles(self, *args: Any, **options: Any) -> None:
        self._refuse("it has Gouraud shading")

    def draw_tex(self, *args: Any, **options: Any) -> None:
        self._refuse("it needs TeX")

    def start_filter(self) -> None:
        self._refuse("it has a filter")

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if not len(path.vertices):
            return
        points = _points(path, transform)
        if path.codes is not None and not np.isfinite(points).all():
            path = path.cleaned(transform, remove_nans=True, curves=True)
            points = np.rint(np.nan_to_num(path.vertices) * (SCALE, -SCALE))
        self._write_path(_outline(points, path.codes), gc, rgbFace)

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
        if not len(centres) or not len(marker_path.vertices):
            return
        shape = _points(marker_path, marker_trans)
        if marker_path is Path.unit_circle() and not gc.get_linewidth() and rgbFace is not None:
            self._write_dots(centres.astype(int), np.ptp(shape[:, 0]), rgbFace)
            return
        codes = marker_path.codes
        codes = [Path.MOVETO, *[Path.LINETO] * (len(shape) - 1)] if codes is None else codes
        corners = (centres[:, None] + shape).reshape(-1, 2)
        self._write_path(_outline(corners, np.tile(codes, len(centres))), gc, rgbFace)

    def _write_dots(self, centres: np.ndarray, width: float, colour: Any) -> None:
        """A line of no length with round ends is a dot, in a tenth of the bytes."""
        look = f"{_paint('stroke', colour)}stroke-width:{width:.0f};stroke-linecap:round"
        # A browser fills many short paths much faster than one long one.
        chunks = (centres[first : first + 24] for first in range(0, len(centres), 24))
        paths = (
            f'<path d="{"M%d %dh0" * len(own) % tuple(own.ravel().tolist())}"/>' for own in chunks
        )
        self._written.append(f'<g style="{look}">{"".join(paths)}</g>')

    def _draw_discs(self, discs: Discs) -> None:
        to_page = discs.get_offset_transform()
        centres = _points(Path(discs.get_offsets()), to_page).astype(int).tolist()
        radii = (SCALE * to_page.get_matrix()[0, 0] / 2 * discs.get_widths()).tolist()
        faces = np.asarray(discs.get_facecolor()).tolist()
        self._written += (
            f'<circle cx="{x}" cy="{y}" r="{radius:.0f}" style="{_paint("fill", face)}"/>'
            for (x, y), radius, face in zip(centres, radii, cycle(faces))
        )

    def _write_path(self, outline: str, gc: GraphicsContextBase, face: Any) -> None:
        if gc.get_hatch():
            self._refuse("it is hatched")
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        look = "fill:none;" if face is None else _paint("fill", face, alpha)
        if width := gc.get_linewidth():
            look += f"{_paint('stroke', gc.get_rgb(), alpha)}stroke-width:{SCALE * width:.0f};"
            if (dashes := gc.get_dashes()[1]) is not None:
                look += f"stroke-dasharray:{' '.join(f'{SCALE * dash:.0f}' for dash in dashes)}"
        if outline:
            self._written.append(f'<path d="{outline}" style="{look}"/>')

    def _draw_cells(self, image: AxesImage) -> None:
        """One pixel for each entry, which the page enlarges at any density of screen."""
        values, alpha = image.get_array(), image.get_alpha()
        if not values.size:
            return
        pixels = np.array(image.to_rgba(values, bytes=True))
        pixels[..., 3] = pixels[..., 3] * (1 if alpha is None else alpha)
        content = io.BytesIO()
        PIL.Image.fromarray(pixels).save(content, "png", compress_level=1)
        left, right, bottom, top = image.get_extent()
        first, last = (top, bottom) if image.origin == "upper" else (bottom, top)
        corners = Path([(left, first), (right, first), (left, last)])
        origin, across, down = _points(corners, image.get_transform())
        matrix = " ".join(f"{entry:z.0f}" for entry in (*across - origin, *down - origin, *origin))
        sharp = image.get_interpolation() in ("auto", "antialiased", "nearest", "none")
        self._written.append(
            f'<image width="1" height="1" preserveAspectRatio="none" transform="matrix({matrix})" '
            f'style="image-rendering:{"pixelated" if sharp else "auto"}" '
            f'href="data:image/png;base64,{b64encode(content.getvalue()).decode()}"/>'
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        """An estimate is enough, since the page aligns the text itself, in a font of its own."""
        if ismath:
            self._refuse("it holds mathtext or TeX; write Unicode, or pass parse_math=False")
        size = prop.get_size_in_points()
        return font_of((COMPLETE_FAMILY,), prop.get_weight()).width(s) * size, size, 0.23 * size

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        width = self.get_text_width_height_descent(s, prop, ismath)[0]
        along = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        halves, text = 0, mtext or self._artist
        if isinstance(text, Text) and width:
            # The page's font differs, so pin the end or middle that is nearest the text's position.
            at = text.get_transform().transform(text.get_unitless_position())
            halves = min(max(round(2 * np.dot(at - (x, y), along) / width), 0), 2)
        x, y = (start + halves / 2 * width * way for start, way in zip((x, y), along, strict=True))
        anchor = ("start", "middle", "end")[halves]
        self._write_text(s, x, y, angle, anchor, gc.get_rgb(), prop)

    def _draw_label(self, label: Text) -> None:
        """`Text.draw` costs ten times as much."""
        if label.get_text():
            x, y = label.get_transform().transform(label.get_unitless_position()).tolist()
            y -= label.get_fontsize() * BASELINES[label.get_verticalalignment()]
            anchor = _ANCHORS[label.get_horizontalalignment()]
            colour = to_rgba(label.get_color(), label.get_alpha())
            self._write_text(label.get_text(), x, y, 0, anchor, colour, label.get_fontproperties())

    def _write_text(
        self, text: str, x: float, y: float, angle: float, anchor: str, rgba: Any, font: Any
    ) -> None:
        if not math.isfinite(x + y):
            return
        place = f'x="{SCALE * x:.0f}" y="{-SCALE * y:.0f}"'
        if angle:
            place += f' transform="rotate({-angle:g} {SCALE * x:.0f} {-SCALE * y:.0f})"'
        look = f"{_paint('fill', rgba)}font-size:{SCALE * font.get_size():.0f}px"
        look += f";text-anchor:{anchor}"
        look += ";font-weight:600" * (weight_dict.get(font.get_weight(), font.get_weight()) > 500)
        look += ";font-style:italic" * (font.get_style() != "normal")
        look += ";font-family:monospace" * (font.get_family() == ["monospace"])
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
