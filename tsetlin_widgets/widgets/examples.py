"""The menu of examples."""

from typing import TYPE_CHECKING

import ipywidgets as widgets

from .. import presets
from ..setups import WATCHING

if TYPE_CHECKING:
    from .explorer import Explorer

_OWN = "Your own settings"


class Examples:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer, controls = explorer, explorer.controls
        self._presets = presets.examples(type(explorer.setup))
        names = [*(preset.name for preset in self._presets), _OWN]
        menu = controls.make(widgets.Dropdown, "tw-example", description="Example", options=names)
        controls.follow(lambda _: setattr(menu, "value", getattr(self._on_show, "name", _OWN)))
        controls.on_change(menu, self._open)
        self.widgets = [menu] if self._presets else []

    @property
    def claim(self) -> str:
        return getattr(self._on_show, "claim", "")

    @property
    def _on_show(self) -> presets.Preset | None:
        settings = vars(self._explorer.setup)
        watching = {name: settings[name] for name in WATCHING}
        return next((p for p in self._presets if settings == {**vars(p.setup), **watching}), None)

    def _open(self, name: str) -> None:
        """An example plays from the beginning, unless the user has paused."""
        if name != _OWN:
            explorer = self._explorer
            playing = not explorer.transport.paused_by_hand
            reached = 0 if playing else explorer.playback.reached
            explorer.load(presets.preset(name).setup, reached, playing)
