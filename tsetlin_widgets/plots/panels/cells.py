"""How often each cell of a two-player game is played, exact against simulated."""

import numpy as np

from ...checks import Floats
from ...simulation import Run
from ...studies.analysis import Analysis
from ..matrix_plot import MatrixPlot
from ..plot import NOTHING, Texts, boxes, strands
from ..style import INK, LOSS, PANEL, SIMULATED, percent


class Cells(MatrixPlot):
    function = "cells"
    caption = "Cells played"
    least_width = 15

    def create(self) -> None:
        super().create()
        self._tiles = self.shape(facecolor=PANEL, zorder=0)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.4)
        self._ticks = self.line(INK, 1.7, solid_capstyle="butt")
        self._deciding = self.shape(2.2, edgecolor=LOSS, fill=False, zorder=3, clip_on=False)
        self._exact, self._simulated = Texts(self), Texts(self, color=SIMULATED)
        self.run_marks = (self._bars, self._ticks)

    def update(self, analysis: Analysis) -> None:
        system = analysis.system
        self.lay_out(system.game)
        half = self.cell / 2 - (0.13 + 0.13j)
        self._near, self._far = self.centres - half, self.centres + half
        self._tiles.set_path(
            boxes(self._near.real, self._near.imag, self._far.real, self._far.imag)
        )

        plays = analysis.plays().value
        shares = None if plays is None else plays[0]
        self._exact.show(self._numbers(shares, 0.74 if self.with_runs else 0.5))
        self._ticks.set_data([], [])
        if shares is not None and self.with_runs:
            bottoms = self._near.imag.reshape(-1, 1) + np.array([0, 0.26 * self.cell.imag])
            self._ticks.set_data(*strands(self._ends(shares).reshape(-1, 1), bottoms))

        limit = system.limit()
        lines = [self.centres[row] for row in limit.rows]
        lines += [self.centres[::-1, column] for column in limit.columns]
        near = np.array([line[0] for line in lines]) - self.cell / 2
        far = np.array([line[-1] for line in lines]) + self.cell / 2
        self._deciding.set_path(
            boxes(near.real, near.imag, far.real, far.imag) if lines else NOTHING
        )
        deciding = [(self._deciding, "decides")] if lines else []
        self.key([(self._ticks, "exact"), (self._bars, "runs"), *deciding])
        self.title("How often each cell is played", "Cells played")
        self.description = "The share of plays in each cell of the matrix."
        if shares is not None:
            rows = (", ".join(map(percent, row)) for row in shares)
            self.description += f" Exactly, row by row: {'; '.join(rows)}. {limit.reason}"

    def follow(self, run: Run | None) -> None:
        shares = run.play_frequencies() if run is not None and run.plays else None
        self._simulated.show(self._numbers(shares, 0.44))
        ends = self._near.real if shares is None else self._ends(shares)
        top = self._near.imag + 0.18 * self.cell.imag
        self._bars.set_path(boxes(self._near.real, self._near.imag, ends, top))

    def _ends(self, shares: Floats) -> Floats:
        return self._near.real + shares * (self._far.real - self._near.real)

    def _numbers(self, shares: Floats | None, height: float) -> list[tuple]:
        scale = min(1, self.cell.real / 4.1, self.cell.imag / 3.6)
        if shares is None or scale < 0.45:
            return []
        places = self.centres + 1j * (height - 0.5) * self.cell.imag
        return [
            (at.real, at.imag, percent(share), {"size": scale * self.em})
            for at, share in zip(places.ravel().tolist(), shares.ravel().tolist(), strict=True)
        ]
