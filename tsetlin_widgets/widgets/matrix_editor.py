"""Matrices as coloured cells to type in, and one slider for the cell last chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import numpy as np

from ..checks import Floats
from ..plots.style import subscript
from .controls import Control, Field, Form, Gesture, Group, Slider, element
from .scales import Scale, digits

Place = tuple[int, ...]


@dataclass
class _Cell(Field):
    """Its `strength`, from −1 to 1, gives its colour."""

    place: Place
    strength: float

    def html(self, form: Form) -> str:
        colour = "0, 114, 178" if self.strength > 0 else "213, 94, 0"
        return self._field(
            digits(self.value),
            class_="tw-cell" + " tw-selected" * (form.notes.get("cell") == self.place),
            style=f"background:rgba({colour}, {0.5 * abs(self.strength):.2f})",
            data_key=self.key,
        )

    def respond(self, host: Any, gesture: Gesture) -> None:
        host.form.notes["cell"] = self.place
        if "typed" in gesture:
            super().respond(host, gesture)


@dataclass
class _Matrices(Control):
    cells: dict[Place, _Cell]
    tables: int
    row_names: Sequence[str]
    column_names: Sequence[str]

    def leaves(self, form: Form) -> Iterator[Control]:
        yield from self.cells.values()

    def html(self, form: Form) -> str:
        longest = max(len(digits(cell.value)) for cell in self.cells.values())
        width = f"minmax({min(0.7 + 0.55 * longest, 3.4):.1f}em, 1fr)"
        style = (
            f"grid-template-columns:fit-content(4.5em) repeat({len(self.column_names)}, {width})"
        )
        grids = []
        row_names, column_names = _numbered(self.row_names), _numbered(self.column_names)
        for table in range(self.tables):
            corner = f"P{table + 1}" * (self.tables > 1)
            parts = [_name(name, f"0 {at}") for at, name in enumerate([corner, *column_names])]
            for row, name in enumerate(row_names):
                columns = range(len(self.column_names))
                parts += [
                    _name(name, row + 1),
                    *(self.cells[table, row, own].html(form) for own in columns),
                ]
            grids.append(element("div", "".join(parts), class_="tw-matrix", style=style))
        return element("div", "".join(grids), class_="tw-matrices")


class MatrixEditor(Group):
    """Of `values[table, row, column]`. `write(place, value)` gives the settings with one changed.

    `strengths`, from −1 to 1, colour the cells. `quantity` names the slider, and `names` are those
    of the rows and of the columns.
    """

    def __init__(
        self,
        values: Floats,
        strengths: Floats,
        write: Callable[[Place, float], Any],
        scale: Scale,
        quantity: str,
        names: tuple[Sequence[str], Sequence[str]],
    ) -> None:
        super().__init__()
        self._shape, self._quantity = values.shape, quantity
        cells = {}
        for place, value in np.ndenumerate(values):
            table, row, column = (index + 1 for index in place)
            start = f"Player {table}, row" if len(values) > 1 else "Row"
            label = f"{start} {row}, column {column}"
            cells[place] = _Cell(
                label,
                label,
                float(value),
                partial(write, place),
                scale,
                place,
                strengths.item(place),
            )
        self._matrices = _Matrices(cells, len(values), *names)

    def children(self, form: Form) -> list[Control]:
        chosen = np.minimum(form.notes.get("cell", 0), np.subtract(self._shape, 1))
        form.notes["cell"] = tuple(chosen.tolist())
        return [self._matrices, self._slider(form.notes["cell"])]

    def leaves(self, form: Form) -> Iterator[Control]:
        """Every cell's slider answers, so a gesture reaches its own cell whichever is chosen."""
        yield from self._matrices.leaves(form)
        yield from map(self._slider, self._matrices.cells)

    def _slider(self, place: Place) -> Slider:
        (table, row, column), cell = place, self._matrices.cells[place]
        index = subscript(row + 1) + "," * (max(self._shape) > 9) + subscript(column + 1)
        label = f"{self._quantity}{index}" + f", player {table + 1}" * (self._shape[0] > 1)
        return Slider(f"slider {cell.key}", label, cell.value, cell.write, cell.scale, spot="cell")


def _numbered(names: Sequence[str]) -> Sequence[str]:
    """Long names get cut, and those that begin alike can then be told apart by their numbers."""
    if len({name[:3] for name in names}) == len(names) or all(own[-1:].isdigit() for own in names):
        return names
    return [f"{at + 1} {name}" for at, name in enumerate(names)]


def _name(name: str, key: Any) -> str:
    return element("span", escape(name), class_="tw-name", title=name, data_key=key)
