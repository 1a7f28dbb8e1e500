"""The dashboard: all five explorers in tabs, each built when it is first opened."""

import gc
from typing import Any

import ipywidgets as widgets

from .. import links, presets
from ..setups import TABS, Setup
from .controls import Controls
from .explorer import Explorer
from .explorers import EXPLORERS
from .lifetime import close_with_cell, under_voila


class Dashboard(widgets.Box):
    """`explorer` is the one in the open tab."""

    def __init__(self) -> None:
        self._explorers: dict[int, Explorer] = {}
        self._link_read = False
        parts = self._parts = Controls(lambda _: None)
        pages = [parts.make(widgets.Box) for _ in TABS]
        self.tabs = parts.make(
            widgets.Tab, "tw-tabs", children=pages, titles=[tab.title for tab in TABS]
        )
        self.tabs.observe(lambda _: self.explorer, "selected_index")
        title = parts.make(widgets.HTML, "tw-title", value="<h1>Tsetlin automata</h1>")
        self._build(0, links.View(presets.examples(TABS[0])[0].setup, None, True))
        super().__init__([title, self.tabs], _dom_classes=["tw-dashboard"])
        close_with_cell(self)
        if under_voila():
            # This kernel is ours alone. Searching numba and matplotlib for garbage stalls a frame.
            gc.freeze()

    @property
    def explorer(self) -> Explorer:
        index = self.tabs.selected_index or 0
        if index not in self._explorers:
            self._build(index, links.View(presets.examples(TABS[index])[0].setup, None, True))
        return self._explorers[index]

    def show(self, view: links.View) -> None:
        index = TABS.index(type(view.setup))
        if index in self._explorers:
            self._explorers[index].load(view.setup, view.plays or 0, view.playing)
        else:
            self._build(index, view)
        self.tabs.selected_index = index

    def _build(self, index: int, view: links.View) -> None:
        explorer = self._explorers[index] = EXPLORERS[TABS[index]](*view)
        explorer.hand_over, explorer.on_arrival = self._take_over, self._read_link
        self.tabs.children[index].children = [explorer]

    def _take_over(self, setup: Setup) -> None:
        self.show(links.View(setup, None, True))

    def _read_link(self, link: str) -> None:
        """The page reads the link, since a preheated kernel knows only an earlier visitor's."""
        if not self._link_read:
            self._link_read = True
            try:
                self.show(links.decode(link))
            except ValueError as error:
                self.explorer.error = f"{error} This is the default view."

    def close(self) -> None:
        super().close()
        for explorer in self._explorers.values():
            explorer.close()
        self._parts.close()
        self.layout.close()

    def __repr__(self) -> str:
        return "<Dashboard>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        return bundle if self.comm is None else self.explorer.with_still(bundle)
