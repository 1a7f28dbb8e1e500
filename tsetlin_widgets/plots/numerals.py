"""Short labels that come by the hundred, such as the shares in the cells of a matrix.

Agg lays out each text and renders each of its glyphs afresh. Filling outlines that were made once
is five times as quick. In a PDF, an SVG or the page they remain ordinary text.
"""

import re
from functools import lru_cache

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from .lettering import font_of

# How far below its position a text's baseline lies, in ems.
BASELINES = {"top": 0.77, "center_baseline": 0.36, "center": 0.33, "baseline": 0, "bottom": -0.23}
_UNKERNED = re.compile(r"[<>0-9.,%]+|[A-Z]")
_LEFT_OF_POSITION = {"left": 0, "center": 0.5, "right": 1}


class Numeral(Text):
    def draw(self, renderer: RendererBase) -> None:
        text = self.get_text()
        is_simple = _UNKERNED.fullmatch(text) and is_plain_label(self)
        if not (isinstance(renderer, RendererAgg) and is_simple and self.get_visible()):
            super().draw(renderer)
            return
        font = self.get_fontproperties()
        face = tuple(font.get_family()), font.get_style(), font.get_weight()
        outline, width = _outline(text, face)
        move = Affine2D().translate(
            -width * _LEFT_OF_POSITION[self.get_horizontalalignment()],
            -BASELINES[self.get_verticalalignment()],
        )
        move.scale(renderer.points_to_pixels(font.get_size_in_points()))
        move.translate(*self.get_transform().transform(self.get_unitless_position()))
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        renderer.draw_path(pen, outline, move, to_rgba(self.get_color(), self.get_alpha()))
        self.stale = False


def is_plain_label(artist: Text) -> bool:
    """One upright line, which needs none of `Text.draw`'s layout."""
    if type(artist) not in (Text, Numeral):
        return False
    text = artist.get_text()
    return not (
        "\n" in text
        or artist.get_rotation()
        or artist.get_bbox_patch()
        or artist.get_path_effects()
        or artist.get_usetex()
        or artist.get_wrap()
        or ("$" in text and artist.get_parse_math())
    )


@lru_cache(maxsize=2048)
def _outline(text: str, face: tuple) -> tuple[Path, float]:
    """In ems, with its width."""
    points, codes, advances = zip(*(_glyph(character, face) for character in text), strict=True)
    ends = np.cumsum(advances)
    placed = [np.add(own, (left, 0)) for own, left in zip(points, ends - advances, strict=True)]
    return Path(np.concatenate(placed), np.concatenate(codes)), ends[-1]


@lru_cache(maxsize=512)
def _glyph(character: str, face: tuple) -> tuple[np.ndarray, np.ndarray, float]:
    family, style, weight = face
    font = FontProperties(family=list(family), style=style, weight=weight)
    points, codes = text_to_path.get_text_path(font, character)
    advance = font_of(family, weight).width(character)
    return np.array(points) / text_to_path.FONT_SCALE, np.array(codes, np.uint8), advance
