"""A plot laid out on the cells of a two-player game's matrix."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..games import Game
from ..simulation import Run
from ..studies.analysis import Analysis
from .arrows import Points
from .plot import CHARACTER, Plot, Record, Texts, fitting
from .style import MUTED


class MatrixPlot(Plot):
    """`centres[row, column]` and the size of a `cell` are complex numbers, in ems."""

    margins = (0.1, 0.3, 0.4, 3.6)

    def create(self) -> None:
        self._row_names = Texts(self, 0.9, color=MUTED, ha="right")
        self._column_names = Texts(self, 0.9, color=MUTED)
        self.centres: Points = np.zeros((0, 0), complex)
        self.cell = 0j

    @classmethod
    def records(cls, analysis: Analysis, run: Run | None, **options: Any) -> Iterator[Record]:
        exact = analysis.plays().value
        tables = {
            "exact": exact,
            "simulated": run.play_frequencies() if run and run.plays else None,
        }
        for name, shares in tables.items():
            for (*_, row, column), share in np.ndenumerate(shares) if shares is not None else ():
                yield {
                    "quantity": f"{name} share of plays",
                    "label": f"row {row + 1}, column {column + 1}",
                    "value": share,
                }

    def lay_out(self, game: Game) -> None:
        if game.players != 2:
            raise ValueError(f"This plot is for two players, but the game has {game.players}.")
        (width, height), (rows, columns) = self.size / self.em, game.actions
        names = [[game.label(seat, a) for a in range(game.actions[seat])] for seat in (0, 1)]
        left = 0.7 + min(0.9 * CHARACTER * max(map(len, names[0])), 0.26 * width)
        self.cell = complex((width - left) / columns, (height - 1.7) / rows)
        x = left + self.cell.real * (np.arange(columns) + 0.5)
        y = self.cell.imag * (rows - np.arange(rows) - 0.5)
        self.centres = x + 1j * y[:, None]
        self._row_names.show(
            (left - 0.5, at, fitting([name], (left - 0.6) / 0.9))
            for at, name in zip(y, names[0], strict=True)
        )
        self._column_names.show(
            (at, height - 0.8, fitting([name], self.cell.real / 0.9))
            for at, name in zip(x, names[1], strict=True)
        )
