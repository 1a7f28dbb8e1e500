"""How wide a text will be, without drawing it, and how to make it fit. Widths are in ems."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

# The smallest lettering, and the distance between its lines. In print it is 6 points.
SMALL, SMALL_LINE = 0.8, 0.98
# It comes with matplotlib, and has every sign that the plots use.
COMPLETE_FAMILY = "DejaVu Sans"


class Font:
    """Measures with the first of `families` that has each character."""

    def __init__(self, families: tuple[str, ...], weight: str | int) -> None:
        self._files = [findfont(FontProperties(family=[name], weight=weight)) for name in families]
        self._advance = cache(self._measure)
        self.width = lru_cache(maxsize=4096)(self._width)

    def _measure(self, character: str) -> float:
        for face in map(get_font, self._files):
            if index := face.get_char_index(ord(character)):
                face.set_size(64, 72)
                # The advance is in 65,536ths of a point. A little is added to spare.
                return 1.02 * face.load_glyph(index, LoadFlags.NO_HINTING).linearHoriAdvance / 2**22
        return 1.15

    def _width(self, text: str) -> float:
        return max(sum(map(self._advance, line)) for line in text.split("\n"))

    def first_fitting(self, choices: Sequence[str], ems: float) -> str | None:
        return next((choice for choice in choices if self.width(choice) <= ems), None)

    def fill(self, words: Sequence[str], ems: float, between: str = " ") -> list[str]:
        """As many `words` to a line as fit. One that is too long has a line to itself."""
        lines: list[str] = []
        for word in words:
            if lines and self.width(lines[-1] + between + word) <= ems:
                lines[-1] += between + word
            else:
                lines.append(word)
        return lines

    def folded(self, text: str, ems: float, most_lines: int) -> str | None:
        """`text` on a few lines, broken between words, or None if it needs more room."""
        lines = self.fill(text.split(), ems)
        block = "\n".join(lines)
        return block if len(lines) <= most_lines and self.width(block) <= ems else None

    def cut(self, text: str, ems: float) -> str:
        text = one_line(text)
        return text if self.width(text) <= ems else text[: self._room(text, ems - 1)].strip() + "…"

    def _room(self, text: str, ems: float) -> int:
        """How many characters fit; one at least."""
        return max(1, bisect_right(list(accumulate(map(self._advance, text[:400]))), ems))

    def lines(self, text: str, ems: float) -> list[str]:
        """`text` on as many lines as it takes, broken within a word if it must be."""
        pieces = []
        for word in text.split():
            while word:
                end = self._room(word, ems)
                pieces.append(word[:end])
                word = word[end:]
        return self.fill(pieces, ems)


font_of = cache(Font)


def families() -> tuple[str, ...]:
    """The fonts that matplotlib's settings ask for and that exist, and then one for the rest."""
    names = []
    for family in matplotlib.rcParams["font.family"]:
        with suppress(ValueError):
            file = findfont(FontProperties(family=[family]), fallback_to_default=False)
            name = get_font(file).family_name
            # TeX's own fonts keep other signs in the places of ², · and ±.
            names.append("STIXGeneral" if name.startswith("cm") and name.endswith("10") else name)
    return tuple(dict.fromkeys([*names, COMPLETE_FAMILY]))


def one_line(text: str) -> str:
    return " ".join(text.split())
