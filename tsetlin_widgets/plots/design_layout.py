"""Where the states and arrows of a design go. Lengths are in ems, and points complex numbers.

Each state has a place of its own in one line, so no edit moves another. Wins pass above the line
and losses below it. Where the line would be too crowded for a finger, its sides become two rows.
"""

import numpy as np

from .arrows import Curve, arc, loop

SIDE = 8
PLACES = 2 * SIDE
# The room for an action's name above a row, and for the states' shares beneath it.
HEADING, FOOT = 1.4, 1.2
_WIDEST_PITCH, _LEAST_PITCH = 6.6, 2.8


def place_name(place: int) -> str:
    return f"{'ab'[place // SIDE]}{place % SIDE + 1}"


class DesignLayout:
    def __init__(self, places: tuple[int, ...], width: float, height: float) -> None:
        self.places, self.width, self.height = places, width, height
        # There is room for one more state on each side, and the scale changes only in steps.
        needed = min(max(place % SIDE for place in places) + 2, SIDE)
        self.is_folded = width / (2 * needed) < _LEAST_PITCH
        steps = (own for own in (4, 6) if own >= needed and width / (2 * own) >= _LEAST_PITCH)
        columns = SIDE if self.is_folded else 2 * next(steps, SIDE if width > 50 else needed)
        self.pitch = min(width / columns, _WIDEST_PITCH)
        self.row_height = height / (1 + self.is_folded)
        self.headroom = (self.row_height - HEADING - FOOT) / 2
        self.radius = min(max(0.27 * self.pitch, 1), 0.5 * self.headroom)
        self.loop_reach = min(0.9 * self.radius, 0.9 * (self.headroom - self.radius))

    def floor(self, place: int) -> float:
        """The lower edge of its row."""
        return self.row_height * (self.is_folded and place < SIDE)

    def centre(self, place: int) -> complex:
        along = (place % SIDE + 0.5) * self.pitch
        if self.is_folded:
            across = (self.width - SIDE * self.pitch) / 2 + along
        else:
            across = self.width / 2 + (along if place >= SIDE else -along)
        return complex(across, self.floor(place) + FOOT + self.headroom)

    def curve(self, start: int, end: int, won: bool, is_inner: bool) -> Curve:
        """Of two arrows between the same states, one `is_inner` and keeps nearer to the line."""
        here, there, radius = self.centre(start), self.centre(end), self.radius
        if start == end:
            return loop(here, 1j if won else -1j, radius, self.loop_reach)
        if here.imag != there.imag:
            # Each of the four kinds of arrow between the rows has its own point on the rim.
            down = 1 if there.imag < here.imag else -1
            port = down * (0.3 if won else 0.75)
            leaving = radius * complex(np.sin(port), -down * np.cos(port))
            first, last = here + leaving, there + leaving.conjugate()
            pull = 0.7j * (last - first).imag
            return first, first + pull, last - pull, last
        steps = abs(there - here) / self.pitch
        nearest = min(0.3 * self.pitch, 0.5 * self.headroom)
        rise = nearest + (1.1 * self.headroom - nearest) * (1 - steps**-0.9)
        if is_inner:
            rise -= 0.62 * nearest if steps < 1.5 else 0.3 * nearest
        to_the_left = won == (there.real > here.real)
        return arc(here, there, rise if to_the_left else -rise, (radius, radius))
