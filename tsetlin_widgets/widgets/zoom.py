"""The offer to zoom out, when the runs are stuck short of W."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..exact import MAX_PLAYS
from . import readings
from .controls import mark, show

if TYPE_CHECKING:
    from .explorer import Explorer


class Zoom:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self.button = explorer.controls.button("Zoom out to W", self._toggle, "tw-zoom")

    @property
    def last_play(self) -> int:
        """Where the time axis ends."""
        explorer, setup = self._explorer, self._explorer.setup
        if not setup.zoomed:
            return setup.horizon
        wait = readings.waiting(explorer.analysis, explorer.player) or MAX_PLAYS
        return max(setup.horizon, min(10 ** math.ceil(math.log10(wait) + 0.5), MAX_PLAYS))

    def offer(self, around: Any) -> None:
        """Show the button if it is of use, and have the box `around` it make room."""
        explorer, setup = self._explorer, self._explorer.setup
        useful = setup.zoomed or readings.is_stuck(explorer.analysis, setup, explorer.player)
        self.button.description = "Zoom back in" if setup.zoomed else "Zoom out to W"
        show(self.button, useful)
        mark(around, "tw-offers-zoom", useful)

    def _toggle(self) -> None:
        self._explorer.edit(lambda setup: replace(setup, zoomed=not setup.zoomed))
