"""The Link, Figure, Data and Code buttons."""

import gc
from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as widgets

from ..plots.paper import COLUMN_WIDTHS, FORMATS
from .controls import is_hidden, show

if TYPE_CHECKING:
    from .explorer import Explorer


class Takeaway:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer, controls = explorer, explorer.controls
        self._address = controls.make(widgets.Text, "tw-link", description="Link to this view")
        widths = [
            (f"{name.capitalize()} column, {mm} mm", name) for name, mm in COLUMN_WIDTHS.items()
        ]
        self._width = controls.make(
            widgets.Dropdown, description="Width", options=widths, value="double"
        )
        formats = (controls.button(kind.upper(), partial(self._save, kind)) for kind in FORMATS)
        self._figure = controls.column(self._width, controls.row(*formats))
        self.hide_link()
        show(self._figure, False)
        buttons = controls.row(
            controls.button("Link", self._link),
            controls.button("Figure", self._offer_figures),
            controls.button("Data", partial(self._save, "csv")),
            controls.button("Code", partial(self._save, "py")),
        )
        self.widgets = [controls.heading("Take it with you"), buttons, self._address, self._figure]

    def hide_link(self) -> None:
        """After any other action, since a link must never stand beside a view that it is not of."""
        show(self._address, False)

    def _link(self) -> None:
        with self._explorer.reporting_errors():
            self._address.value = self._explorer.link()
            self._explorer.stage.copy(self._address.value)
            show(self._address, True)
            show(self._figure, False)

    def _offer_figures(self) -> None:
        show(self._figure, is_hidden(self._figure))
        self.hide_link()

    def _save(self, kind: str) -> None:
        explorer = self._explorer
        with explorer.reporting_errors():
            name = explorer.setup.title.lower().replace(" ", "_").replace("-", "_")
            explorer.stage.download(
                f"tsetlin_{name}.{kind}", explorer.export(kind, self._width.value)
            )
        # A figure is full of cycles, and holds on to its pixels until they are collected.
        gc.collect()
