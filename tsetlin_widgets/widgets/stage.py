"""The widget that shows scenes, and the frame clock that the page drives.

The page acknowledges each frame once it is painted, and at most two are ever in flight. So a slow
page gets fewer frames instead of a backlog, and a hidden or closed one costs nothing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .scene import Scene, failure

_HERE = Path(__file__).parent
_MOST_IN_FLIGHT = 2

# A scene, and the seconds until the next is due: None if nothing will change by itself.
Frame = tuple[Scene, float | None]


class Stage(anywidget.AnyWidget):
    """`make_frame` does the explorer's work. `on_message` gets the page's other messages."""

    _esm = (_HERE / "stage.js").read_text(encoding="utf-8")
    _css = (_HERE / "explorer.css").read_text(encoding="utf-8")

    # Shown before the kernel is asked for anything, and by pages that have no kernel.
    opening = traitlets.Dict().tag(sync=True)

    def __init__(
        self, make_frame: Callable[[], Frame], on_message: Callable[[dict[str, Any]], None]
    ) -> None:
        self._make_frame, self._on_message = make_frame, on_message
        self._shown = Scene("", {}, {})
        self._sent = self._painted = 0
        self._watched = self._requested = False
        self._due: float | None = None
        super().__init__(opening=self._changes(make_frame()[0]))
        self.add_class("tw-stage")
        self.on_msg(self._receive)

    def request_frame(self) -> None:
        """Something is out of date. It is sent now if the page can take it, or else when it can."""
        self._requested = True
        self._tick()

    def download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])

    def copy(self, text: str) -> None:
        self.send({"copy": text})

    def _receive(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        if "painted" in message:
            self._painted = min(max(self._painted, int(message["painted"])), self._sent)
            self._requested |= bool(message.get("woken"))
        elif "hello" in message:
            self._watched = False
            self._on_message(message)
            self._shown, self._painted = Scene("", {}, {}), self._sent
            self._watched = self._requested = True
        else:
            self._on_message(message)
        self._tick()

    def _tick(self) -> None:
        # Unprompted frames leave a slot free, so that a slider is answered at once.
        room = _MOST_IN_FLIGHT if self._requested else int(self._due == 0)
        if self._watched and self._sent - self._painted < room:
            self._requested = False
            try:
                scene, self._due = self._make_frame()
            except Exception as error:
                # Or the old numbers would stand beside the new settings, without a word.
                self._due, scene = None, failure(error)
                self.log.exception("An explorer failed to make a frame.")
            self._sent += 1
            self.send({"frame": self._sent, "wake": self._due, **self._changes(scene)})

    def _changes(self, scene: Scene) -> dict[str, Any]:
        shown, self._shown = self._shown, scene
        if scene.skeleton != shown.skeleton:
            return scene._asdict()
        return {
            "parts": dict(scene.parts.items() - shown.parts.items()),
            "descriptions": dict(scene.descriptions.items() - shown.descriptions.items()),
        }
