"""Controls: each shows a setting as HTML, and answers what a person does to it.

They hold no state, and are made afresh from the settings, which are the only truth. The page
reports a gesture: a handle `moved` to a position, a text `typed`, an option `chosen`, a box
`ticked`. A control's `write` gives the settings with the new value, or raises ValueError.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from typing import Any

from .scales import Scale

Gesture = Mapping[str, Any]


@dataclass
class Form:
    """What the controls remember beside the settings, and the latest error by its control's key.

    `begun` is an edit that awaits a further gesture. Only a control that `continues` keeps it.
    """

    notes: dict[str, Any] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    begun: Any = None


def element(tag: str, content: str | None = "", **attributes: Any) -> str:
    """`content` is HTML, or None for a void element. Attributes are escaped here."""
    if "data_control" in attributes:
        # Or JupyterLab takes the arrow keys, to move between cells.
        attributes["data_lm_suppress_shortcuts"] = ""
    listed = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{listed}>" if content is None else f"<{tag}{listed}>{content}</{tag}>"


class Control:
    """`key` names it in a gesture. `host` is the live tab that it stands in."""

    key = ""
    continues = False

    def html(self, form: Form) -> str:
        raise NotImplementedError

    def respond(self, host: Any, gesture: Gesture) -> None:
        raise NotImplementedError

    def leaves(self, form: Form) -> Iterator["Control"]:
        """The controls in it that take gestures."""
        if self.key:
            yield self


class Group(Control):
    """A column, with any error under the control that caused it. A falsy child is left out.

    `shows` names the picture that a phone brings up when the group is used.
    """

    def __init__(self, *children: Any, shows: str | None = None) -> None:
        self._children, self.shows = [child for child in children if child], shows

    def children(self, form: Form) -> list[Control]:
        return self._children

    def leaves(self, form: Form) -> Iterator[Control]:
        for child in self.children(form):
            yield from child.leaves(form)

    def html(self, form: Form) -> str:
        content = "".join(own.html(form) + _errors(own, form) for own in self.children(form))
        return self._wrap(content, "tw-group", form)

    def _wrap(self, content: str, kind: str, form: Form) -> str:
        key = next((f"{kind} {leaf.key}" for leaf in self.leaves(form)), None)
        return element("div", content, class_=kind, data_key=key, data_shows=self.shows)


class Row(Group):
    def html(self, form: Form) -> str:
        return self._wrap("".join(own.html(form) for own in self.children(form)), "tw-row", form)


class Drawer(Group):
    """Controls that a button has just brought up. The page scrolls to them."""

    def _wrap(self, content: str, kind: str, form: Form) -> str:
        return super()._wrap(content, f"tw-drawer {kind}", form)


def _errors(control: Control, form: Form) -> str:
    if not form.errors or (isinstance(control, Group) and not isinstance(control, Row)):
        return ""
    said = (form.errors[leaf.key] for leaf in control.leaves(form) if leaf.key in form.errors)
    return "".join(element("p", escape(own), class_="tw-error", role="alert") for own in said)


@dataclass
class Text(Control):
    text: str
    kind: str = "tw-hint"

    def html(self, form: Form) -> str:
        return element("p", escape(self.text), class_=self.kind)


def heading(text: str) -> Text:
    return Text(text, "tw-heading")


@dataclass
class Setter(Control):
    """A `caption` is shown in place of the `label`, where there is no room for that."""

    key: str = field()
    label: str
    value: Any
    write: Callable[[Any], Any]
    caption: str | None = field(default=None, kw_only=True)

    def _input(self, kind: str, value: Any, **attributes: Any) -> str:
        own = {"aria_label": self.label, "data_control": self.key, "data_value": value}
        return element("input", None, type=kind, **{**own, **attributes})

    def _field(self, text: str, **attributes: Any) -> str:
        quiet = {"autocomplete": "off", "spellcheck": "false", "enterkeyhint": "done"}
        return self._input("text", text, title=text, **quiet, **attributes)

    def _labelled(self, content: str) -> str:
        return element("label", content, class_="tw-labelled", data_key=self.key)

    @property
    def _name(self) -> str:
        shown = self.label if self.caption is None else self.caption
        return element("span", escape(shown)) if shown else ""


@dataclass
class Field(Setter):
    """A number to type."""

    scale: Scale

    def html(self, form: Form) -> str:
        return self._labelled(self._name + self._field(self.scale.text(self.value)))

    def respond(self, host: Any, gesture: Gesture) -> None:
        host.change(self.write(self.scale.read(self.label, str(gesture.get("typed")))))


@dataclass
class Slider(Field):
    """A handle, with the number itself in a field beside it.

    Sliders of one `spot` take turns in one element of the page, which so keeps its focus.
    """

    spot: str | None = field(default=None, kw_only=True)

    def html(self, form: Form) -> str:
        # It stays as wide as a typed number made it, so that a drag does not change its ends.
        low, high = self.scale.ends(self.value, *form.notes.get(f"ends {self.key}", ()))
        text = self.scale.text(self.value)
        width = f"--tw-characters:{min(max(len(text), 2), 9)}"
        number = self._field(text, aria_label=f"{self.label}, typed", style=width)
        handle = self._input(
            "range",
            self.scale.position(self.value),
            min=low,
            max=high,
            aria_valuenow=self.value,
            aria_valuetext=text,
            data_key="handle",
        )
        return element(
            "div", self._name + number + handle, class_="tw-slider", data_key=self.spot or self.key
        )

    def respond(self, host: Any, gesture: Gesture) -> None:
        notes, name = host.form.notes, f"ends {self.key}"
        if "moved" in gesture:
            notes[name] = self.scale.ends(self.value, *notes.get(name, ()))
            value = self.scale.at(self.label, gesture["moved"])
            host.change(self.write(value), continued=bool(gesture.get("continued")))
        else:
            super().respond(host, gesture)
            notes.pop(name, None)


@dataclass
class Choice(Setter):
    """A menu. `options` maps each value to its name. With `restarts`, the runs begin again."""

    options: Mapping[Any, str]
    _: KW_ONLY
    restarts: bool = False

    def html(self, form: Form) -> str:
        listed = (element("option", escape(name), value=name) for name in self.options.values())
        shown = self.options[self.value]
        own = {"aria_label": self.label, "data_control": self.key, "data_value": shown}
        return self._labelled(self._name + element("select", "".join(listed), **own, title=shown))

    def respond(self, host: Any, gesture: Gesture) -> None:
        for value, name in self.options.items():
            if name == gesture.get("chosen"):
                host.change(self.write(value), restart=self.restarts)


class Checkbox(Setter):
    """Its value may be None, for a question that is still open."""

    def html(self, form: Form) -> str:
        state = {True: "true", False: "false", None: "undecided"}[self.value]
        return self._labelled(self._input("checkbox", state) + self._name)

    def respond(self, host: Any, gesture: Gesture) -> None:
        host.change(self.write(bool(gesture.get("ticked"))))


class Button(Control):
    """`act` takes the live tab. Other keywords are attributes of the element."""

    def __init__(self, label: str, act: Callable[[Any], Any], key: str = "", **attributes: Any):
        self.label, self.act, self.key, self._attributes = label, act, key or label, attributes

    def html(self, form: Form) -> str:
        own = {"type": "button", "data_control": self.key, "data_key": self.key}
        return element("button", escape(self.label), **own, **self._attributes)

    def respond(self, host: Any, gesture: Gesture) -> None:
        self.act(host)


def opener(label: str, form: Form) -> Button:
    """A button that opens and shuts a drawer, which is open while `form.notes[label]` holds."""
    is_open = form.notes.get(label, False)

    def toggle(_: Any) -> None:
        form.notes[label] = not is_open

    return Button(label, toggle, aria_expanded=str(is_open).lower())
