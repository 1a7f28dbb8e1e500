"""One tab as a widget."""

from collections.abc import Callable, Sequence
from typing import Any

from ..numerics.work import finish
from . import exports
from .lifetime import kernel_turn
from .live_tab import LiveTab
from .stage import Stage
from .tab import Tab, examples_of


class Explorer(Stage):
    """A live view of one system. `system` and `run` hand its present state to code."""

    def __init__(self, live: LiveTab) -> None:
        self.live = live
        super().__init__()

    @property
    def system(self) -> Any:
        return self.live.experiment.system

    @property
    def run(self) -> Any:
        """The runs on show, at the play that they have reached."""
        with kernel_turn:
            results = self.live.experiment.caught_up()
        if results.run is None:
            raise ValueError(results.refusal)
        return results.run

    def settle(self) -> None:
        """Finish all pending work now, as a page would over the next frames."""
        with kernel_turn:
            self.live.experiment.settle()
            self._painters[self.live].scene(self.live.experiment, self._room)
            self.request_frame()

    def link(self) -> str:
        """An address that opens this very view, paused at the present play."""
        return self.sharing.link(self.live.experiment)

    def export(
        self, kind: str, width: str = "double", panels: Sequence[str] | None = None
    ) -> bytes:
        """The content of a "pdf", "svg", "png", "html", "csv" or "py" file of what is on show.

        A figure is as wide as a journal's "single" or "double" column, and has the `panels` named.
        """
        with kernel_turn:
            experiment = self.live.experiment
            return finish(exports.content(experiment, kind, width, panels, self.sharing.link))

    def deliver(self, kind: type[Tab], change: Callable[[Any], Tab]) -> None:
        self.live.open(change(examples_of(kind)[0].tab))

    def __repr__(self) -> str:
        return f"<Explorer: {self.live.tab.title}>"
