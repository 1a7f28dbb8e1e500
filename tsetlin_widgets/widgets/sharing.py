"""The Link, Figure, Data, Code and HTML buttons, and what they send to the page."""

import gc
import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from time import perf_counter
from typing import Any

from .. import links
from ..checks import cause_of
from ..numerics.work import Work
from ..plots.paper import COLUMN_WIDTHS, FORMATS
from . import exports
from .controls import (
    Button,
    Checkbox,
    Choice,
    Control,
    Drawer,
    Form,
    Gesture,
    Group,
    Row,
    Text,
    element,
    heading,
    opener,
)
from .experiment import Experiment
from .live_tab import LiveTab

# Seconds of a frame that go to a file in the making.
_EXPORTING = 0.05
_WIDTHS = {name: f"{name.capitalize()} column, {mm} mm" for name, mm in COLUMN_WIDTHS.items()}


class _Sender(Button):
    """A button whose result goes to the one view in which it was pressed."""

    def respond(self, host: Any, gesture: Gesture) -> None:
        self.act(gesture["view"])


class _TakenLink(Control):
    """The link itself. The page reports when it has got it on to the clipboard."""

    key = "copied"

    def __init__(self, address: str) -> None:
        self._address = address

    def html(self, form: Form) -> str:
        own = {"aria_label": "Link to this view", "data_value": self._address, "readonly": ""}
        said = "Copied. It opens" if form.notes.get("copied") else "Copy this link. It opens"
        hint = Text(f"{said} paused at this play, with these digits.").html(form)
        field = element("input", None, type="text", **own)
        return element("div", field + hint, class_="tw-link tw-drawer tw-group", role="status")

    def respond(self, host: Any, gesture: Gesture) -> None:
        host.form.notes["copied"] = True


class Sharing:
    def __init__(self, is_dashboard: bool) -> None:
        self._is_dashboard, self._dashboard = is_dashboard, links.LOCAL_DASHBOARD
        self._mail: list[tuple[dict[str, Any], list[bytes]]] = []
        self._exports: list[Work[None]] = []

    def locate(self, address: str, served: bool) -> None:
        self._dashboard = links.dashboard_address(address, served and self._is_dashboard)

    def link(self, experiment: Experiment) -> str:
        return links.share_link(experiment.link_value(), self._dashboard, os.environ)

    def take_mail(self) -> Iterator[tuple[dict[str, Any], list[bytes]]]:
        while self._mail:
            yield self._mail.pop(0)

    def work(self) -> str:
        """Go on with the files in the making, and say how far the first is."""
        deadline = perf_counter() + _EXPORTING
        while self._exports:
            for progress in self._exports[0]:
                if perf_counter() > deadline:
                    return f"Making your file… {progress or ''}"
            del self._exports[0]
        return ""

    def controls(self, live: LiveTab) -> Group:
        form, experiment = live.form, live.experiment
        # A link must never stand beside a view that it is not of.
        of, address = form.notes.get("link", (None, ""))
        current = of == (live.tab, experiment.playback.moment)
        return Group(
            heading("Take it with you"),
            Row(
                _Sender("Link", partial(self._take_link, live)),
                opener("Figure", form),
                self._saver("Data", "csv", live),
                self._saver("Code", "py", live),
                self._saver("HTML", "html", live),
            ),
            current and _TakenLink(address),
            form.notes.get("Figure") and self._figure_controls(live),
        )

    def _figure_controls(self, live: LiveTab) -> Group:
        notes = live.form.notes
        left_out = notes.setdefault("left out", {})
        panels = list(chain(*live.tab.rows(live.experiment.results())))
        boxes = [
            Checkbox(
                f"panel {own.name}",
                own.caption,
                not left_out.get(own.name),
                partial(_leave_out, left_out, own.name),
            )
            for own in panels
        ]
        width = notes.get("width", "double")
        chosen = [own.name for own in panels if not left_out.get(own.name)]
        files = [self._saver(label, kind, live) for kind, (label, _) in live.tab.files().items()]
        return Drawer(
            *boxes,
            Choice("figure width", "Width", width, lambda own: notes.update(width=own), _WIDTHS),
            Row(*(self._saver(kind.upper(), kind, live, width, chosen) for kind in FORMATS)),
            files and Row(*files),
        )

    def _take_link(self, live: LiveTab, view: str) -> None:
        address = self.link(live.experiment)
        live.pause()
        moment = live.experiment.playback.moment
        live.form.notes.update(link=((live.tab, moment), address), copied=False)
        self._mail.append(({"view": view, "copy": address}, []))

    def _saver(
        self, label: str, kind: str, live: LiveTab, width: str = "double", panels: Any = None
    ) -> Button:
        def save(view: str) -> Work[None]:
            name = f"tsetlin_{live.tab.title}.{kind}".lower().replace(" ", "_").replace("-", "_")
            try:
                content = yield from exports.content(
                    live.experiment, kind, width, panels, self.link
                )
            except ValueError as error:
                live.form.errors[label] = cause_of(error)
                live.revision += 1
            else:
                self._mail.append(({"view": view, "download": name}, [content]))
            # A figure is full of cycles, and holds on to its pixels until they are collected.
            gc.collect()

        def begin(view: str) -> None:
            self._exports.append(save(view))
            # The file is of the view as it is now, whatever gestures follow.
            self.work()

        return _Sender(label, begin)


def _leave_out(left_out: dict[str, bool], name: str, ticked: bool) -> None:
    left_out[name] = not ticked
