"""The widget that shows a live tab, and the frame clock that the page drives.

The page acknowledges each frame once it is painted, and at most two are ever in flight. So a slow
page gets fewer frames instead of a backlog, and a hidden or closed one costs nothing. An empty
frame has nothing to paint, so while it says `solving` it is acknowledged at once.
"""

from base64 import b64encode
from collections import defaultdict
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..checks import cause_of
from ..plots import paper
from . import page
from .controls import Gesture, Group, element
from .lifetime import close_with_owner, kernel_turn, under_voila
from .live_tab import LiveTab
from .room import Room
from .scene import Painter, Scene, failure
from .sharing import Sharing
from .sidebar import sidebar

_MOST_IN_FLIGHT = 2


class Stage(anywidget.AnyWidget):
    """A subclass says which tab is `live`. A widget may have several views, each with a name."""

    _esm, _css = page.SCRIPT, page.STYLE
    # Shown before the kernel is asked for anything, and by pages that have no kernel.
    page = traitlets.Dict().tag(sync=True)

    live: LiveTab

    def __init__(self, opening: Scene | None = None, is_dashboard: bool = False) -> None:
        self.sharing, self._room = Sharing(is_dashboard), Room()
        self._painters: dict[LiveTab, Painter] = defaultdict(Painter)
        self._heard: dict[str, int] = {}
        self._shown: Scene | None = None
        self._sidebar: tuple[tuple, str] = ((), "")
        self._sent = self._painted = 0
        self._watched = self._requested = self._solving = False
        self._due: float | None = None
        self.opening = opening or self._scene()
        first = {"layout": page.LAYOUT, "opening": self.opening.since(None)}
        classes = ["tw-root", "tw-dashboard"][: 1 + is_dashboard]
        super().__init__(page={**first, "is_dashboard": is_dashboard}, _dom_classes=classes)
        self.on_msg(self._receive)
        close_with_owner(self)

    def request_frame(self) -> None:
        """Something is out of date. It is sent now if the page can take it, or else when it can."""
        self._requested = True
        self._tick()

    def arrive(self, links: list[str]) -> None:
        """The first page has come, with the links in its address."""

    def respond(self, gesture: Gesture) -> None:
        self.respond_in(self.live, gesture)

    def respond_in(self, live: LiveTab, gesture: Gesture) -> None:
        controls = Group(sidebar(live, self.sharing.controls(live)), *self._painters[live].offers)
        for control in controls.leaves(live.form):
            if control.key == gesture.get("control"):
                live.respond(control, gesture)
                break
        if live.parcel:
            parcel, live.parcel = live.parcel, None
            try:
                self.deliver(*parcel)
            except ValueError as error:
                self.live.notice = cause_of(error)

    def deliver(self, kind: Any, change: Any) -> None:
        """Show the tab `kind`, with its settings changed by `change`."""
        raise NotImplementedError

    def frame_parts(self) -> dict[str, str]:
        """The parts of the page around the explorer."""
        return {}

    def frame_extras(self, whole: bool) -> dict[str, Any]:
        return {}

    def _receive(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        view = str(message.get("view"))
        with kernel_turn:
            if "painted" in message:
                self._painted = min(max(self._painted, int(message["painted"])), self._sent)
                self._requested |= bool(message.get("woken"))
            elif "gesture" in message:
                self._hear(view, {**message["gesture"], "view": view, "content": buffers})
            elif "hello" in message:
                self._greet(message["hello"])
            elif "room" in message:
                self._room, self._requested = Room.measured(message["room"]), True
            elif "ping" in message:
                self.send({"view": view, "pong": {"sent": self._sent, "painted": self._painted}})
            self._tick()

    def _hear(self, view: str, gesture: Gesture) -> None:
        """One that comes twice or out of turn is passed over. The page sends the rest again."""
        self._requested = True
        if gesture["number"] == self._heard.get(view, 0) + 1:
            self._heard[view] = gesture["number"]
            self.respond(gesture)

    def _greet(self, hello: dict[str, Any]) -> None:
        self._room = Room.measured(hello)
        self.sharing.locate(hello["address"], hello["served"])
        if not self._watched:
            self.arrive(hello["links"])
        self._shown, self._painted = None, self._sent
        self._watched = self._requested = True

    def _tick(self) -> None:
        # Unprompted frames leave a slot free, so that a slider is answered at once.
        room = _MOST_IN_FLIGHT if self._requested else int(self._due == 0)
        if self._watched and self._sent - self._painted < room:
            self._requested = False
            scene, whole = self._scene(), self._shown is None
            self._sent += 1
            about = {"frame": self._sent, "wake": self._due, "heard": self._heard, "whole": whole}
            about["solving"] = self._solving
            self.send({**about, **scene.since(self._shown), **self.frame_extras(whole)})
            self._shown = scene
            for message, buffers in self.sharing.take_mail():
                self.send(message, buffers)

    def _scene(self) -> Scene:
        live = self.live
        try:
            due = live.experiment.work()
            busy = self.sharing.work()
            aside, narration = (busy, "") if busy else (live.claim(), live.narration())
            painter = self._painters[live]
            scene = painter.scene(
                live.experiment, self._room, aside, live.notice, live.form, narration
            )
            self._solving = live.experiment.results().analysis.pending
            self._due = 0 if busy or self._solving else due
        except Exception as error:
            # Or the old numbers would stand beside the new settings, without a word.
            self._due, self._solving, scene = None, False, failure(error)
            self.log.exception("An explorer failed to make a frame.")
        return scene._replace(
            parts={**scene.parts, **self.frame_parts(), "controls": self._controls()}
        )

    def _controls(self) -> str:
        live = self.live
        state = (live, live.revision, live.experiment.playback.playing)
        if state != self._sidebar[0]:
            content = sidebar(live, self.sharing.controls(live)).html(live.form)
            name = live.tab.name
            self._sidebar = state, element("div", content, data_tab=name, data_key=name)
        return self._sidebar[1]

    def close(self) -> None:
        """Let go of all but the settings, since a notebook's history keeps a closed widget."""
        if self.comm is not None:
            self.layout.close()
            super().close()
            for live in self._painters:
                live.experiment.release()
            self._painters.clear()
            self._watched, self._shown, self.page = False, None, {}
            self.opening, self._sidebar = Scene("", {}, {}), ((), "")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With a picture of the runs some way along, for viewers that cannot run widgets."""
        bundle = ipywidgets.DOMWidget._repr_mimebundle_(self, **options)
        if under_voila() or self.comm is None:
            return bundle
        try:
            with kernel_turn:
                still = paper.still(*self.live.experiment.some_way_along())
        except Exception:
            self.log.exception("An explorer failed to make its still picture.")
            return bundle
        return {**bundle, "image/png": b64encode(still).decode()}
