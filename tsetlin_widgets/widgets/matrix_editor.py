"""A setup's matrices as coloured cells to type in, and one slider for the cell last chosen."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..plots.style import subscript
from ..setups import UNITS, MatrixSetup
from .controls import Controls, Lens, mark
from .fraction import typed_number

Place = tuple[int, int, int]
_SLIDER_NAMES = {"payoff": "Payoff a", "win": "Win probability p", "loss": "Loss probability q"}


class MatrixEditor:
    """`names` gives a setup's row and column headings."""

    def __init__(
        self, controls: Controls, names: Callable[[Any], tuple[list[str], list[str]]]
    ) -> None:
        self._controls, self._names = controls, names
        self._selected: Place = (0, 0, 0)
        self._cells: dict[Place, Any] = {}
        # Each is made when first needed. A box for each line lets the page add a row or a column
        # without building the other cells again.
        make = controls.make
        self._grid = cache(lambda _: make(widgets.GridBox, "tw-matrix", layout=widgets.Layout()))
        self._line = cache(lambda *_: make(widgets.Box, "tw-line"))
        self._name = cache(lambda *_: make(widgets.HTML, "tw-name"))
        self._box = controls.make(widgets.Box, "tw-matrices")
        controls.follow(self._show)
        chosen = Lens(
            lambda setup: float(np.array(setup.tables)[self._selected]),
            lambda setup, value: setup.with_cell(self._selected, value),
        )
        self._slider = controls.fraction("Payoff", chosen, _least, 1)
        self._slider.tooltip = "Sets the outlined cell. Click another to choose it."
        controls.follow(self._name_slider)
        units = Lens(lambda setup: setup.cells, lambda setup, cells: setup.with_units(cells))
        self.widgets = [
            controls.choice("Cells are", units, lambda _: UNITS),
            self._box,
            self._slider,
        ]

    def size_sliders(self, rows: str, columns: str, most: int) -> Any:
        down = Lens(lambda s: s.shape[0], lambda s, count: s.with_shape(count, s.shape[1]))
        across = Lens(lambda s: s.shape[1], lambda s, count: s.with_shape(s.shape[0], count))
        slider = self._controls.slider
        return self._controls.row(slider(rows, down, 2, most), slider(columns, across, 2, most))

    def select(self, place: Place) -> None:
        if place in self._cells:
            self._selected = place
            self._controls.sync(self._setup)

    def _name_slider(self, setup: MatrixSetup) -> None:
        table, row, column = self._selected
        index = subscript(row + 1) + "," * (max(setup.shape) > 9) + subscript(column + 1)
        whose = f", player {table + 1}" * (setup.table_count > 1)
        self._slider.description = f"{_SLIDER_NAMES[setup.cells]}{index}{whose}"

    def _show(self, setup: MatrixSetup) -> None:
        self._setup = setup
        values, payoffs = np.array(setup.tables), setup.in_units("payoff")
        self._selected = tuple(np.minimum(self._selected, np.array(values.shape) - 1).tolist())
        row_names, column_names = self._names(setup)
        texts = {place: f"{value:z.6g}" for place, value in np.ndenumerate(values)}
        width = 0.7 + 0.55 * max(map(len, texts.values()))
        for table in range(len(values)):
            lines = [[f"P{table + 1}" * (len(values) > 1), *column_names], *zip(row_names)]
            for line, names in enumerate(lines):
                children = [self._heading(table, line, i, name) for i, name in enumerate(names)]
                for column in range(len(column_names) if line else 0):
                    place = (table, line - 1, column)
                    children.append(self._cell(place, texts[place], payoffs[place], len(values)))
                self._line(table, line).children = children
            grid = self._grid(table)
            grid.children = [self._line(table, line) for line in range(len(lines))]
            columns = f"repeat({len(column_names)}, minmax({min(width, 3.4):.1f}em, 1fr))"
            grid.layout.grid_template_columns = f"fit-content(4.5em) {columns}"
        self._box.children = [self._grid(table) for table in range(len(values))]

    def _heading(self, table: int, line: int, index: int, name: str) -> Any:
        heading = self._name(table, line, index)
        heading.value = f'<span title="{escape(name)}">{escape(name)}</span>'
        return heading

    def _cell(self, place: Place, text: str, payoff: float, tables: int) -> Any:
        if place not in self._cells:
            table, row, column = place
            name = f"Player {table + 1}, row" if tables > 1 else "Row"
            self._cells[place] = self._controls.make(
                widgets.Text,
                "tw-cell",
                f"tw-at-{table}-{row}-{column}",
                description=f"{name} {row + 1}, column {column + 1}",
                continuous_update=False,
                style={},
            )
            self._controls.on_change(self._cells[place], lambda typed: self._type(place, typed))
        cell = self._cells[place]
        cell.value = text
        colour = "0, 114, 178" if payoff > 0 else "213, 94, 0"
        cell.style.background = f"rgba({colour}, {0.5 * abs(payoff):.2f})"
        mark(cell, "tw-selected", place == self._selected)
        return cell

    def _type(self, place: Place, typed: str) -> None:
        what, self._selected = f"Row {place[1] + 1}, column {place[2] + 1}", place
        self._controls.edit(
            lambda setup: setup.with_cell(place, typed_number(what, typed, _least(setup), 1))
        )


def _least(setup: MatrixSetup) -> float:
    return -1 if setup.cells == "payoff" else 0
