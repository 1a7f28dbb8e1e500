"""A plot laid out on the cells of a two-player game's matrix."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

import numpy as np

from ..games import Game
from ..simulation import Run
from ..studies.analysis import Analysis
from .arrows import Points
from .lettering import SMALL, SMALL_LINE
from .numerals import Numeral
from .plot import Plot, Record, printing
from .style import MUTED

# The size of some names in ems, and the names, each of which may have several lines.
Headings = tuple[float, list[str]]


class MatrixPlot(Plot):
    """`centres[row, column]` and the size of a `cell` are complex numbers, in ems.

    `least_cell` is the size at which a cell still shows all that it holds.
    """

    margins = (0.1, 0.3, 0.4, 3.6)
    least_cell: ClassVar[complex]

    def create(self) -> None:
        self._row_names = self.texts(kind=Numeral, color=MUTED, ha="right")
        self._column_names = self.texts(kind=Numeral, color=MUTED)
        self.centres: Points = np.zeros((0, 0), complex)
        self.cell = 0j

    @staticmethod
    def share_records(analysis: Analysis, run: Run | None) -> Iterator[Record]:
        tables = {
            "exact": analysis.plays().value,
            "simulated": run.play_frequencies() if run and run.plays else None,
        }
        for name, shares in tables.items():
            for (*_, row, column), share in np.ndenumerate(shares) if shares is not None else ():
                label = f"row {row + 1}, column {column + 1}"
                yield {"quantity": f"{name} share of plays", "label": label, "value": share}

    @staticmethod
    def share_statements(analysis: Analysis, run: bool) -> Iterator[str]:
        if analysis.plays().value is not None:
            yield printing("Exact share of each cell", "system.play_frequencies()")
        if run:
            yield printing("Share of each cell in the runs", "run.play_frequencies()")

    def lay_out(self, game: Game) -> None:
        """Names wrap. Those that still do not fit become numbers, and are spelt out below."""
        check_two_players(game)
        (width, height), (rows, columns) = self.surround.room, game.actions
        names = [[game.label(p, action) for action in range(game.actions[p])] for p in (0, 1)]
        spare = min(0.3 * width, max(width - columns * min(self.least_cell.real, 4.3), 1.9))
        across = self._headings(names[0], spare - 0.7, (height - 2.7) / rows / SMALL_LINE)
        left = spare if across is None else self._margin_for(across)
        down = self._headings(names[1], (width - left) / columns - 0.4, 3)
        notes = _spelt_out(names, (not across, not down)) if game.labels else []
        is_spelt = self.notes(notes, keep=1.5 + 2.05 * rows)
        across = across or self._stand_ins(names[0], spare - 0.7, is_spelt)
        left = self._margin_for(across)
        down = down or self._stand_ins(names[1], (width - left) / columns - 0.4, is_spelt)
        (row_scale, row_names), (column_scale, column_names) = across, down

        height, top = self.size[1], 0.5 + SMALL_LINE * _most_lines(column_names)
        tallest_name = SMALL_LINE * _most_lines(row_names) + 0.15
        self.least_axes_height = top + rows * max(self.least_cell.imag, tallest_name)
        self.cell = complex((width - left) / columns, max(height - top, 0.1) / rows)
        x = left + self.cell.real * (np.arange(columns) + 0.5)
        y = self.cell.imag * (rows - np.arange(rows) - 0.5)
        self.centres = x + 1j * y[:, None]

        row_step = ceil((tallest_name - 0.2) / self.cell.imag)
        widest_name = column_scale * max(map(self.font.width, column_names))
        column_step = ceil((widest_name + 0.3) / self.cell.real)
        self.leave_out("the name of every row and column", max(row_step, column_step) > 1)
        size = {"size": row_scale * self.em}
        labels = [(left - 0.5, at, name, size) for at, name in zip(y, row_names, strict=True)]
        self._row_names.show(labels[::row_step])
        size, level = {"size": column_scale * self.em}, height - top / 2 + 0.05
        labels = [(at, level, name, size) for at, name in zip(x, column_names, strict=True)]
        self._column_names.show(labels[::column_step])

    def _margin_for(self, headings: Headings) -> float:
        scale, names = headings
        return 0.7 + 1.03 * scale * max(map(self.font.width, names))

    def _stand_ins(self, names: list[str], room: float, is_spelt: bool) -> Headings:
        """Numbers or, with no room to spell those out, the names cut short if they still differ."""
        cut = [self.font.cut(name, room / SMALL) for name in names]
        if is_spelt or room < 3.5 or len(set(cut)) < len(cut):
            return 0.9, [str(number + 1) for number in range(len(names))]
        return SMALL, cut

    def _headings(self, names: list[str], room: float, most_lines: float) -> Headings | None:
        for scale, lines in ((0.9, 1), (SMALL, min(max(int(most_lines), 1), 3))):
            folded = [self.font.folded(name, room / scale, lines) for name in names]
            if None not in folded:
                return scale, [name or "" for name in folded]
        return None


def check_two_players(game: Game) -> None:
    if game.players != 2:
        raise ValueError(f"This plot is for two players, but the game has {game.players}.")


def _most_lines(names: list[str]) -> int:
    return 1 + max(name.count("\n") for name in names)


def _spelt_out(names: list[list[str]], wanted: tuple[bool, bool]) -> list[str]:
    lists = {"Row": names[0] * wanted[0], "Column": names[1] * wanted[1]}
    if lists["Row"] == lists["Column"]:
        lists = {"Action": lists["Row"]}
    return [
        f"{kind} {number}: {name}"
        for kind, own in lists.items()
        for number, name in enumerate(own, 1)
    ]
