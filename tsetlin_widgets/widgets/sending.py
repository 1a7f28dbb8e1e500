"""Sending a design to another tab, as a player."""

from functools import partial
from typing import Any

from ..learners import Learner
from .controls import Button, Control, Drawer, Form, Group, Text, opener
from .tab import TABS, Tab, examples_of

_SEND = "Send to another tab…"


class SendTo(Group):
    """Buttons, since a menu would send it to the first tab that the arrow keys pass."""

    def __init__(self, design: Learner) -> None:
        super().__init__()
        self._design = design

    def children(self, form: Form) -> list[Control]:
        if not form.notes.get(_SEND):
            return [opener(_SEND, form)]
        tabs = (tab for tab in TABS.values() if tab.takes_designs and examples_of(tab))
        buttons = (Button(f"Play in {tab.title}", partial(self._send, tab)) for tab in tabs)
        return [opener(_SEND, form), Drawer(*buttons, Text("It joins the menu of kinds there."))]

    def _send(self, tab: type[Tab], host: Any) -> None:
        host.form.notes[_SEND] = False
        host.parcel = tab, lambda settings: settings.with_design(self._design)
