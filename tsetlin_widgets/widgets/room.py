"""Fitting an explorer's pictures into the room that the page has for them."""

import math
from itertools import chain
from typing import Any, NamedTuple

from ..plots.board import Rows, arrange

# The font size of the pictures, in CSS pixels when they are not scaled.
EM = 13
# The pictures' width in ems. A wider page scales them up, to be read from the back of a room.
_NARROWEST, _WIDEST = 26, 80
# The cards and the sentence, in ems.
_ABOVE = 10.7
# How far type may shrink, and panels be flattened, before the page must scroll.
_SMALLEST_TYPE, _FLATTEST = 0.73, 0.85
_STRIP_WIDTH, _STRIP_HEIGHT = 29, 19.5


class Room(NamedTuple):
    """In CSS pixels at the usual font size. In a `strip`, one picture shows at a time."""

    width: float = _WIDEST * EM
    height: float = math.inf
    strip: bool = False

    @classmethod
    def measured(cls, message: dict[str, Any]) -> "Room":
        width, height = float(message["width"]), float(message.get("height") or math.inf)
        return cls(max(1, width), max(height, 30 * EM), bool(message.get("strip")))

    def fit(self, rows: Rows) -> tuple[Rows, int]:
        """The rows to draw, and their width in ems."""
        natural = min(max(int(self.width / EM + 0.5), _NARROWEST), _WIDEST)
        if self.strip:
            panels = [[panel._replace(height=_STRIP_HEIGHT)] for panel in chain(*rows)]
            return panels, max(natural, _STRIP_WIDTH)
        widest = max(natural, int(self.width / EM / _SMALLEST_TYPE))
        for width in range(natural, widest + 1):
            height = max(top + height for _, top, _, height in arrange(rows, width))
            squeeze = (self.height - _ABOVE * EM) / (height * self.width / width)
            if squeeze >= _FLATTEST:
                break
        # Smaller type leaves room for taller panels. The steps are exact in binary, so that the
        # heights of stacked panels still add up.
        squeeze = math.ceil(32 * min(max(squeeze, _FLATTEST), width / natural)) / 32
        return [[own._replace(height=own.height * squeeze) for own in row] for row in rows], width
