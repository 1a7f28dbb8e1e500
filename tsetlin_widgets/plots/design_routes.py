"""A design's arrows, and places for their labels that touch no state, arrow or other label."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from .arrows import point_on
from .design_layout import FOOT, HEADING, DesignLayout
from .lettering import SMALL, Font

# The places that an arrow joins, and whether it follows a win.
Way = tuple[int, int, bool]
# What is taken is kept on a grid, so that the time for a label does not grow with the arrows.
_CELLS_PER_EM = 10
_HALF_HEIGHT, _CLEARANCE = SMALL / 2, 0.15
# The ring of the present state and the mark of a start stand out from a disc.
_RIM = 0.4


def _chance_text(chance: float) -> str:
    """Three digits, or as many as tell it from 1."""
    return f"{chance:.{min(3 - int(np.log10(1 - chance)), 15)}g}"


class Routes:
    """Each arrow's curve, and its `words`: its probability, and the action that it depends on.

    Arrows that differ only in that action share a curve. `labels` has the place and the text of
    the words. Those that are told `elsewhere` need no place, and those that find none are
    `unplaced`.
    """

    def __init__(
        self, diagram: Any, layout: DesignLayout, font: Font, elsewhere: Collection[Way]
    ) -> None:
        self._layout, self._font = layout, font
        said: dict[Way, list[str]] = defaultdict(list)
        for source, won, target, chance, action in diagram.arrows():
            parts = [] if action is None else [f"if {action + 1}"]
            parts += [_chance_text(chance)] if chance < 1 else []
            said[layout.places[source], layout.places[target], won].append(": ".join(parts))
        self._inner = {(to, start, won) for start, to, won in said if to > start} & said.keys()
        self.curves = {way: layout.curve(*way, way in self._inner) for way in said}
        self.words = {way: text for way in said if (text := ", ".join(filter(None, said[way])))}
        self.labels: dict[Way, tuple[complex, str]] = {}
        wanted = [way for way in self.words if way not in elsewhere]
        if wanted:
            self._survey()
        # Short arrows have the least choice.
        for way in sorted(wanted, key=lambda own: (abs(self._step(own)), own not in self._inner)):
            self._place(way)
        self.unplaced = [way for way in wanted if way not in self.labels]

    def _step(self, way: Way) -> complex:
        return self._layout.centre(way[1]) - self._layout.centre(way[0])

    def _survey(self) -> None:
        """Arrows, headings and feet are `_walls`, which a label may not even pass."""
        layout = self._layout
        across, up = (np.arange(0, own, 1 / _CELLS_PER_EM) for own in (layout.width, layout.height))
        self._walls = np.zeros((len(across), len(up)), bool)
        in_row = up % layout.row_height
        self._walls[:, (in_row < FOOT - 0.2) | (in_row > layout.row_height - HEADING + 0.1)] = True
        points = point_on(np.array(list(self.curves.values())), np.linspace(0, 1, 200))
        cells = [(_CELLS_PER_EM * own).astype(int) for own in (points.real, points.imag)]
        self._walls.flat[np.ravel_multi_index(cells, self._walls.shape, mode="clip")] = True
        self._taken, reach = self._walls.copy(), layout.radius + _RIM
        for centre in map(layout.centre, layout.places):
            columns, rows = box = _box(centre, reach, reach)
            self._taken[box] |= abs(across[columns, None] + 1j * up[rows] - centre) < reach

    def _place(self, way: Way) -> None:
        """Arrows that run both ways lie too close for a label between them, so both go outside."""
        step, back, text = self._step(way), (way[1], way[0], way[2]), self.words[way]
        is_paired = bool(step) and not step.imag and back in self.curves
        if is_paired:
            text = f"{text} →" if step.real > 0 else f"← {text}"
        half = SMALL * self._font.width(text) / 2 + _CLEARANCE
        for at in self._spots(back if is_paired and way in self._inner else way, half):
            box = _box(at, half, _HALF_HEIGHT)
            if half < at.real < self._layout.width - half and not self._taken[box].any():
                self._taken[box], self.labels[way] = True, (at, text)
                return

    def _spots(self, way: Way, half: float) -> Iterator[complex]:
        """The best first. None has another arrow between itself and this one."""
        middle, *others = point_on(np.array(self.curves[way]), [0.5, 0.35, 0.65, 0.2, 0.8]).tolist()
        if self._step(way).imag:
            yield from (at + side * (half + 0.2) for at in (middle, *others) for side in (1, -1))
            return
        outward = 1j if way[2] else -1j
        for rise in np.arange(_HALF_HEIGHT + _CLEARANCE, 4.5, 0.15).tolist():
            at = middle + rise * outward
            if self._walls[_box(at, 0, 0.1)].any():
                break
            yield at
        gap = _HALF_HEIGHT + 2 * _CLEARANCE
        yield from (at + gap * outward for at in others)
        yield from (at - gap * outward for at in (middle, *others))


def _box(at: complex, half_width: float, half_height: float) -> tuple[slice, slice]:
    columns, rows = (
        slice(max(int(_CELLS_PER_EM * (mid - half)), 0), int(_CELLS_PER_EM * (mid + half)) + 1)
        for mid, half in ((at.real, half_width), (at.imag, half_height))
    )
    return columns, rows
