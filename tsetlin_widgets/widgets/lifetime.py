"""The kernel that an explorer lives in, and closing it when its cell is run again."""

import os
from typing import Any, Protocol

from IPython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_made_by_cell: dict[str, list[Closable]] = {}


def _name(cell_id: str | None, source: str) -> str:
    """Not every front end gives its cells an id."""
    return cell_id or source


def _before_cell(info: Any) -> None:
    for widget in _made_by_cell.pop(_name(info.cell_id, info.raw_cell), []):
        widget.close()


def under_voila() -> bool:
    return "VOILA_BASE_URL" in os.environ


def close_with_cell(widget: Closable) -> None:
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "kernel") else {}
    if "code" in request.get("content", {}):
        shell.events.register("pre_run_cell", _before_cell)
        name = _name(request["metadata"].get("cellId"), request["content"]["code"])
        _made_by_cell.setdefault(name, []).append(widget)
