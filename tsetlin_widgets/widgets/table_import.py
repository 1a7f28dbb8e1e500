"""A table of a person's own, uploaded or pasted, and shown as it will be read before it is used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from ..games import Game
from ..reading import MAX_BYTES, Preview, preview
from .controls import (
    Button,
    Checkbox,
    Control,
    Drawer,
    Form,
    Gesture,
    Group,
    Row,
    Text,
    element,
    opener,
)
from .tab import TABS, examples_of

_DRAWER = "Your own table…"
_QUESTIONS = {
    "header": "The first row is labels",
    "index": "The first column is labels",
    "totals": "The last row or column is totals",
}
_REMEDIES = {
    "header": "Tick or clear the box for the first row.",
    "index": "Tick or clear the box for the first column.",
    "totals": "Tick or clear the box for totals.",
    "rescale": "Press “Rescale it to fit”.",
    "cells": "If they are payoffs, set “Cells are” to payoffs.",
}
_MOST_SHOWN = 12


class Upload(Control):
    """A file chooser and a box to paste in, with the button that reads the box."""

    key = "upload"

    def __init__(self, take: Callable[[bytes | str], None], placeholder: str) -> None:
        self._take, self._placeholder = take, placeholder

    def html(self, form: Form) -> str:
        own = {"data_control": self.key}
        file = element(
            "input", None, type="file", aria_label="Upload a table", data_most=MAX_BYTES, **own
        )
        box = element(
            "textarea",
            aria_label="Or paste a table",
            placeholder=self._placeholder,
            maxlength=MAX_BYTES + 1,
        )
        read = element("button", "Read", type="button", data_sends="textarea", **own)
        return element("div", file + box + read, class_="tw-group", data_key=self.key)

    def respond(self, host: Any, gesture: Gesture) -> None:
        self._take(
            bytes(gesture["content"][0]) if gesture["content"] else str(gesture.get("typed"))
        )


@dataclass
class TablePreview(Control):
    entries: Sequence[Sequence[str]]
    column_labels: Sequence[str]
    row_labels: Sequence[str] = ()
    corner: str = ""

    def html(self, form: Form) -> str:
        lines = []
        if self.column_labels:
            lines.append(
                _cells("th", [self.corner] * bool(self.row_labels) + [*self.column_labels])
            )
        for at, entries in enumerate(self.entries[:_MOST_SHOWN]):
            lines.append(_cells("th", self.row_labels[at : at + 1]) + _cells("td", entries))
        rows = "".join(element("tr", line) for line in lines)
        table = element("table", element("tbody", rows), aria_label="The table as it will be read")
        return element("div", table, class_="tw-preview")


class TableDrawer(Group):
    """A drawer that takes a table. A `draft` holds its content, and the answers given about it."""

    placeholder = ""

    def children(self, form: Form) -> list[Control]:
        notes = form.notes
        if not notes.get(_DRAWER):
            return [opener(_DRAWER, form)]
        upload = Upload(lambda content: notes.update(table={"content": content}), self.placeholder)
        draft = notes.get("table")
        return [
            opener(_DRAWER, form),
            Drawer(upload),
            *([Drawer(*self.preview(draft, notes))] if draft else []),
        ]

    def preview(self, draft: dict[str, Any], notes: dict[str, Any]) -> list[Control]:
        raise NotImplementedError


def shut_drawer(form: Form) -> None:
    form.notes.pop("table")
    form.notes[_DRAWER] = False


class TableImport(TableDrawer):
    """For a `tab` that has `with_game`. `cells` says what kind of number the table holds."""

    placeholder = "0.2  0.6\n-0.4  0.8"

    def __init__(self, tab: Any, cells: str, units: str) -> None:
        super().__init__()
        self._tab, self._cells, self._units = tab, cells, units

    def preview(self, draft: dict[str, Any], notes: dict[str, Any]) -> list[Control]:
        asked = {
            **draft,
            "cells": self._cells,
            "rescale": draft.get("rescale", False) and self._cells == "payoff",
        }
        if notes.get("read", (None,))[0] != asked:
            notes["read"] = asked, preview(**asked)
        seen: Preview = notes["read"][1]
        open_question = seen.problem and seen.problem.choice
        table = TablePreview(seen.entries, seen.column_labels, seen.row_labels)
        shown: list[Control] = [table] if seen.entries else []
        for name, label in _QUESTIONS.items():
            answer = draft.get(name, getattr(seen, name))
            if name != "totals" or answer or open_question == name or name in draft:
                answer = None if open_question == name and name not in draft else bool(answer)
                shown.append(Checkbox(name, label, answer, partial(draft.__setitem__, name)))
        shown += map(Text, seen.skipped)
        if seen.game is not None:
            return [*shown, *self._offer(seen.game, asked["rescale"])]
        assert seen.problem is not None
        remedy = _REMEDIES.get(open_question or "", "")
        shown.append(Text(f"{seen.problem.cause} {remedy}", "tw-error"))
        if open_question == "rescale":
            shown.append(Button("Rescale it to fit", lambda _: draft.update(rescale=True)))
        return shown

    def _offer(self, game: Game, rescaled: bool) -> list[Control]:
        """The button that uses `game`, here or on the tab where it belongs."""
        others: Any = (
            examples_of(kind)[0].tab for kind in TABS.values() if hasattr(kind, "with_game")
        )
        try:
            home = next(tab for tab in (self._tab, *others) if tab.with_game(game))
        except ValueError as refusal:
            return [Text(str(refusal), "tw-error")]
        rows, columns = game.actions
        how = f"It will be read as a {rows}×{columns} {game.title} of {self._units}"
        how += ", rescaled to fit." if rescaled else "."

        def use(host: Any) -> None:
            shut_drawer(host.form)
            if home is self._tab:
                host.history.keep(home)
                host.change(home.with_game(game))
            else:
                host.parcel = type(home), lambda tab: tab.with_game(game)

        if home is self._tab:
            return [Text(how), Row(Button("Use this table", use, class_="tw-primary"))]
        how += f" That belongs on the “{home.title}” tab, and will replace the game there."
        return [Text(how), Row(Button(f"Open it in “{home.title}”", use, class_="tw-primary"))]


def _cells(tag: str, texts: Any) -> str:
    return "".join(element(tag, escape(text)) for text in texts[: _MOST_SHOWN + 1])
