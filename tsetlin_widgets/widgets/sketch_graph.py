"""Editing a sketch in its picture, by buttons that lie over the states.

A state that is chosen shows a handle for each of its arrows. Pressing a handle and then a state
points the arrow there, and so does dragging the handle on to the state. A free place is a state
that does not exist yet.
"""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any, NamedTuple

from ..plots.design_layout import SIDE, DesignLayout
from .controls import Button, Control, Form, Gesture, element
from .sketch import Exit, Sketch, State

# In the form's notes: the place that is chosen.
CHOSEN = "chosen state"
# What Escape presses. It need do nothing, since any other control lets go of an arrow.
_ESCAPE = Button("let go", lambda _: None)


class _Pull(NamedTuple):
    """An arrow that awaits a target, or one more if it is `splitting`."""

    way: Exit
    splitting: bool = False


class _Spot(Button):
    """`act` also takes the key of the control that it was dragged on to, if any.

    A refusal shows above the picture, which is where the person is looking.
    """

    continues = True

    def __init__(self, label: str, act: Callable[..., Any], key: str = "", **attributes: Any):
        super().__init__(label, act, key, **attributes)
        self._act = act

    def respond(self, host: Any, gesture: Gesture) -> None:
        try:
            self._act(host, gesture.get("onto"))
        except ValueError as error:
            host.notice = str(error)


class SketchGraph(Control):
    """It answers from the sketch alone, so a gesture need not wait for the picture before it."""

    def __init__(self, sketch: Sketch, write: Callable[[Sketch], Any]) -> None:
        self._sketch, self._write = sketch, write
        self._places = {f"place {own}": own for own in (*sketch.at, *sketch.free_places)}

    def html(self, form: Form) -> str:
        return ""

    def leaves(self, form: Form) -> Iterator[Control]:
        yield from (self._disc(place, form) for place in self._places.values())
        for state in self._sketch.states:
            yield from (self._handle(way, form) for way in state.exits)
            yield self._remover(state)
        yield self._splitter(form)
        yield _ESCAPE

    def over(self, layout: DesignLayout, form: Form) -> str:
        """The HTML to lay over a picture that has this layout, in the order of reading."""
        centres = {place: layout.centre(place) for place in self._places.values()}
        order = sorted(centres, key=lambda place: (-centres[place].imag, centres[place].real))
        pulled, spots = _pulled(form), (self._spot(own, layout, form) for own in order)
        reach = min(layout.radius + layout.loop_reach + 1.5, layout.headroom)
        sizes = _lengths(radius=layout.radius, pitch=layout.pitch, reach=reach, width=layout.width)
        hint = element("p", escape(self._hint(form)), class_="tw-prompt", role="status")
        kind = "tw-sketch" + " tw-pulling" * bool(pulled) + " tw-folded" * layout.is_folded
        content = "".join(spots) + hint
        return element("div", content, class_=kind, style=sizes, data_escape=_ESCAPE.key)

    def _spot(self, place: int, layout: DesignLayout, form: Form) -> str:
        buttons, classes = [self._disc(place, form)], ["tw-spot"]
        if state := self._sketch.at.get(place):
            is_pulled = _pulled(form) in state.exits
            buttons += (self._handle(way, form) for way in state.exits)
            buttons.append(self._splitter(form) if is_pulled else self._remover(state))
            classes += ["tw-chosen"] * (form.notes.get(CHOSEN) == place)
            classes += ["tw-draws"] * state.draws
        at = layout.centre(place)
        inward = 1 if at.real < layout.width / 2 else -1
        style = f"{_lengths(x=at.real, y=at.imag)};--tw-inward:{inward}"
        content = "".join(button.html(form) for button in buttons)
        return element("div", content, class_=" ".join(classes), data_key=place, style=style)

    def _hint(self, form: Form) -> str:
        if way := _pulled(form):
            also = "may also lead" if form.begun.splitting else "leads"
            return f"Now choose the state to which a {_outcome(way)} {also}."
        if form.notes.get(CHOSEN) in self._sketch.at:
            return "Drag “win” or “loss” to a state, or press it."
        return "Choose a state to set its arrows, or + to add one."

    def _disc(self, place: int, form: Form) -> Button:
        key, act = f"place {place}", partial(self._press_place, place)
        if state := self._sketch.at.get(place):
            chosen = str(form.notes.get(CHOSEN) == place).lower()
            about = {"aria_label": f"State {state.name}", "aria_pressed": chosen}
            return _Spot("", act, key, class_="tw-disc", title=state.name, **about)
        label = f"Add a state on the {'right' if place >= SIDE else 'left'}"
        return _Spot("+", act, key, class_="tw-disc tw-free", aria_label=label, title=label)

    def _handle(self, way: Exit, form: Form) -> Button:
        drawn = "" if way.action is None else f" {way.action + 1}"
        return _Spot(
            _outcome(way) + drawn,
            partial(self._pull, way),
            f"pull {way.place} {way.won} {way.action}",
            class_=f"tw-handle tw-{_outcome(way)}",
            style=None if way.action is None else f"--tw-aside:{2 * way.action - 1}",
            aria_label=f"Arrow of {exit_name(self._sketch, way)}",
            aria_pressed=str(_pulled(form) == way).lower(),
            data_drags=".tw-disc",
        )

    def _remover(self, state: State) -> Button:
        def remove(host: Any, _: Any) -> None:
            host.change(self._write(self._sketch.removing(state.place)))

        label = f"Remove state {state.name}"
        about = {"class_": "tw-tool tw-remove", "aria_label": label, "title": label}
        return _Spot("×", remove, f"erase {state.place}", **about)

    def _splitter(self, form: Form) -> Button:
        way = _pulled(form)
        splitting = bool(way and form.begun.splitting)

        def toggle(*_: Any) -> None:
            form.begun = way and _Pull(way, not splitting)

        return _Spot(
            "split",
            toggle,
            class_=f"tw-tool tw-split tw-{_outcome(way) if way else 'win'}",
            aria_pressed=str(splitting).lower(),
        )

    def _press_place(self, place: int, host: Any, _: Any) -> None:
        notes = host.form.notes
        if host.form.begun:
            self._point(host, place)
        elif place in self._sketch.at:
            notes[CHOSEN] = None if notes.get(CHOSEN) == place else place
        else:
            host.change(self._write(self._sketch.adding(place)))
            notes[CHOSEN] = place

    def _pull(self, way: Exit, host: Any, onto: Any) -> None:
        form = host.form
        form.notes[CHOSEN], again = way.place, _pulled(form) == way
        if not again:
            form.begun = _Pull(way)
        if str(onto) in self._places:
            self._point(host, self._places[onto])
        elif again:
            form.begun = None

    def _point(self, host: Any, place: int) -> None:
        (way, splitting), host.form.begun = host.form.begun, None
        sketch = self._sketch if place in self._sketch.at else self._sketch.adding(place)
        edit = sketch.splitting if splitting else sketch.pointing
        host.change(self._write(edit(way, place)))


def exit_name(sketch: Sketch, way: Exit) -> str:
    played = "" if way.action is None else f" with action {way.action + 1}"
    return f"{sketch.at[way.place].name} after a {_outcome(way)}{played}"


def _pulled(form: Form) -> Exit | None:
    return form.begun.way if form.begun else None


def _outcome(way: Exit) -> str:
    return "win" if way.won else "loss"


def _lengths(**ems: float) -> str:
    return ";".join(f"--tw-{name}:calc({own:.2f}*var(--tw-em))" for name, own in ems.items())
