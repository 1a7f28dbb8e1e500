"""How often each cell of a two-player game is played, exact against simulated."""

from collections.abc import Iterator

import numpy as np

from ...checks import Floats
from ...simulation import Run
from ...studies.analysis import Analysis
from ..lettering import SMALL
from ..matrix_plot import MatrixPlot
from ..numerals import Numeral
from ..plot import Record
from ..shapes import NOTHING, boxes, strands
from ..style import INK, LOSS, PANEL, SIMULATED, percent


class Cells(MatrixPlot):
    function = "cells"
    caption = "Cells played"
    least_width = 15
    least_cell = 3.1 + 2.3j

    def create(self) -> None:
        super().create()
        self._tiles = self.shape(facecolor=PANEL, zorder=0)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.4)
        self._ticks = self.line(INK, 1.7, solid_capstyle="butt")
        self._deciding = self.shape(2.2, edgecolor=LOSS, fill=False, zorder=3, clip_on=False)
        self._exact, self._simulated = (
            self.texts(kind=Numeral),
            self.texts(kind=Numeral, color=SIMULATED),
        )
        self.run_marks = (self._bars, self._ticks)

    def update(self, analysis: Analysis) -> None:
        game, limit = analysis.system.game, analysis.system.limit()
        self.title("How often each cell is played", "Cells played")
        deciding = [(self._deciding, "decides")] * bool(limit.rows or limit.columns)
        self.key([(self._ticks, "exact"), (self._bars, "runs"), *deciding])
        self.lay_out(game)
        gap = min(0.13, 0.04 * self.cell.real, 0.04 * self.cell.imag)
        half = self.cell / 2 - complex(gap, gap)
        self._near, self._far = self.centres - half, self.centres + half
        self._tiles.set_path(
            boxes(self._near.real, self._near.imag, self._far.real, self._far.imag)
        )

        plays = analysis.plays().value
        shares = None if plays is None else plays[0]
        self._lay_out_numbers(shares is not None)
        self._exact.show(self._numbers(shares, self._exact_height))
        self._ticks.set_data([], [])
        if shares is not None and self.with_runs:
            bottoms = self._near.imag.reshape(-1, 1) + np.array([0, 1.4 * self._bar_height])
            self._ticks.set_data(*strands(self._ends(shares).reshape(-1, 1), bottoms))

        lines = [self.centres[row] for row in limit.rows]
        lines += [self.centres[::-1, column] for column in limit.columns]
        near = np.array([line[0] for line in lines]) - self.cell / 2
        far = np.array([line[-1] for line in lines]) + self.cell / 2
        self._deciding.set_path(
            boxes(near.real, near.imag, far.real, far.imag) if lines else NOTHING
        )
        self.description = "The share of plays in each cell of the matrix."
        if shares is not None:
            rows = (", ".join(map(percent, row)) for row in shares)
            self.description += f" Exactly, row by row: {'; '.join(rows)}. {limit.reason}"

    def follow(self, run: Run | None) -> None:
        shares = run.play_frequencies() if run is not None and run.plays else None
        self._simulated.show(self._numbers(shares, self._simulated_height))
        ends = self._near.real if shares is None else self._ends(shares)
        top = self._near.imag + self._bar_height
        self._bars.set_path(boxes(self._near.real, self._near.imag, ends, top))

    def _ends(self, shares: Floats) -> Floats:
        return self._near.real + shares * (self._far.real - self._near.real)

    def _lay_out_numbers(self, with_exact: bool) -> None:
        """A cramped cell rounds its numbers, then keeps only the exact one, and then none."""
        width, height = self.cell.real, self.cell.imag
        self._bar_height = min(0.18 * height, max(0.2 * (height - 1.4), 0.12))
        self._scale = max(SMALL, min(1, width / 4.1, height / 3.3))
        self._rounded = width < 2.95
        middle = 0.7 * self._bar_height * self.with_runs
        apart = min(0.15 * height, 0.62) if height > 3.3 else 0.56 * self._scale
        self._exact_height: float | None = middle
        self._simulated_height: float | None = None if with_exact else middle
        if with_exact and self.with_runs and height >= 2.05:
            self._exact_height, self._simulated_height = middle + apart, middle - apart
        if height < 1.1 or width < 2.1:
            self._exact_height = self._simulated_height = None
        self.leave_out("the numbers in the cells", self._rounded or height < 2.05)

    def _numbers(self, shares: Floats | None, height: float | None) -> list[tuple]:
        if shares is None or height is None:
            return []
        places, size = (
            (self.centres + 1j * height).ravel().tolist(),
            {"size": self._scale * self.em},
        )
        return [
            (at.real, at.imag, percent(share, 0 if self._rounded else 1), size)
            for at, share in zip(places, shares.ravel().tolist(), strict=True)
        ]

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None) -> Iterator[Record]:
        yield from cls.share_records(analysis, run)
        limit = analysis.system.limit()
        for name, lines in (("row", limit.rows), ("column", limit.columns)):
            for line in lines:
                yield {"quantity": f"deciding {name}", "value": line + 1}

    @classmethod
    def statements(cls, analysis: Analysis, run: bool = True) -> Iterator[str]:
        yield from cls.share_statements(analysis, run)
        limit = analysis.system.limit()
        for name, lines in (("rows", limit.rows), ("columns", limit.columns)):
            if lines:
                yield f'print("Deciding {name}:", [line + 1 for line in system.limit().{name}])'
