"""The kernel that an explorer lives in: taking turns with its cells, and being closed by them."""

import inspect
import os
import threading
from typing import Any, Protocol

from IPython import get_ipython
from ipywidgets.widgets import interaction


class Closable(Protocol):
    def close(self) -> None: ...


# Older JupyterLabs deliver a widget's messages on a second thread. A running cell holds this, so
# that no frame moves the runs while the cell reads them.
kernel_turn = threading.RLock()


class _Cells:
    """The widgets that each cell made, which are closed when it is run again."""

    def __init__(self) -> None:
        self.made: dict[str, list[Closable]] = {}
        self._has_turn = False

    def take_turn(self) -> None:
        if threading.current_thread() is threading.main_thread() and not self._has_turn:
            self._has_turn = kernel_turn.acquire()

    def before(self, info: Any) -> None:
        self.take_turn()
        # Not every front end gives its cells an id.
        for widget in self.made.pop(info.cell_id or info.raw_cell, []):
            widget.close()

    def after(self, _: Any) -> None:
        if threading.current_thread() is threading.main_thread() and self._has_turn:
            self._has_turn = False
            kernel_turn.release()


class _Interaction:
    """The widgets that the latest call of an `interact` function made."""

    def __init__(self) -> None:
        self.call: Any = None
        self.made: list[Closable] = []

    def close(self) -> None:
        while self.made:
            self.made.pop().close()


_cells = _Cells()


def under_voila() -> bool:
    return "VOILA_BASE_URL" in os.environ


def close_with_owner(widget: Closable) -> None:
    """Close `widget` when the `interact` function, or else the cell, that made it runs again."""
    call, output = _interact_call()
    if output is None:
        _close_with_cell(widget)
        return
    if "tsetlin_widgets" not in vars(output):
        _close_with_cell(vars(output).setdefault("tsetlin_widgets", _Interaction()))
    shown = vars(output)["tsetlin_widgets"]
    if shown.call is not call:
        shown.close()
        shown.call = call
    shown.made.append(widget)


def _interact_call() -> tuple[Any, Any]:
    """The frame in which ipywidgets is calling an `interact` function, and where that shows."""
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_globals is vars(interaction):
            names = frame.f_locals
            return frame, names.get("out") or getattr(names.get("self"), "out", None)
        frame = frame.f_back
    return None, None


def _close_with_cell(widget: Closable) -> None:
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return
    shell.events.register("pre_run_cell", _cells.before)
    shell.events.register("post_run_cell", _cells.after)
    request = shell.get_parent()
    if "code" in request.get("content", {}):
        _cells.take_turn()
        name = request["metadata"].get("cellId") or request["content"]["code"]
        _cells.made.setdefault(name, []).append(widget)
