"""A sketch as a table of menus and fields: a line for each state, and for each branch."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..plots.design_layout import SIDE, place_name
from .controls import (
    Button,
    Checkbox,
    Choice,
    Control,
    Field,
    Form,
    Gesture,
    Group,
    Row,
    Setter,
    Text,
)
from .scales import PROBABILITY
from .sketch import Exit, Sketch, State, twin
from .sketch_graph import CHOSEN, exit_name
from .sketching import tidied

_HEADINGS = ("State", "Action", "After a win", "After a loss")
_ACTIONS = {1.0: "1", 0.0: "2", None: "draw"}
# Beside the places in an arrow's menu.
_IS_SPLIT, _SPLIT = -1, -2


class _Line(Row):
    def __init__(self, kind: str, *children: Any) -> None:
        super().__init__(*children)
        self._kind = kind

    def _wrap(self, content: str, kind: str, form: Form) -> str:
        return super()._wrap(content, f"{kind} tw-line {self._kind}", form)


class _Name(Setter):
    def html(self, form: Form) -> str:
        kind = "tw-chosen" if self.key == f"name {form.notes.get(CHOSEN)}" else None
        return self._field(self.value, data_key=self.key, class_=kind)

    def respond(self, host: Any, gesture: Gesture) -> None:
        host.change(self.write(str(gesture.get("typed"))))


class SketchTable(Group):
    """`write` gives the settings with another sketch. A mirrored one shows a side at a time."""

    def __init__(self, sketch: Sketch, write: Callable[[Sketch], Any]) -> None:
        super().__init__(shows="state_graph")
        self._sketch, self._write = sketch, write
        self._names = {state.place: state.name for state in sketch.states}

    def children(self, form: Form) -> list[Control]:
        sketch, side = self._sketch, (form.notes.get(CHOSEN) or 0) // SIDE
        shown = [own for own in sketch.states if not sketch.mirrored or own.place // SIDE == side]
        # A place is added to the side that has fewer states, or to both.
        emptier = min(sketch.free_places, key=lambda place: place % SIDE, default=None)
        across = twin(shown[0].place)
        return [
            _Line("tw-headings", *(Text(own, "tw-name") for own in _HEADINGS)),
            *(line for state in shown for line in self._lines(state)),
            Row(
                Button("Add a state", partial(self._add, emptier)),
                Button("Tidy", self._press(tidied, sketch)),
                sketch.mirrored
                and Button("Other half", lambda host: host.form.notes.update({CHOSEN: across})),
            ),
            Row(
                Checkbox("mirror", "Mirror", sketch.mirrored, self._edit(sketch.mirroring)),
                Text("Starts in", "tw-compact"),
                *map(self._start, (0, 1)),
            ),
        ]

    def _edit(self, edit: Callable[..., Sketch], *where: Any) -> Callable[[Any], Any]:
        return lambda value: self._write(edit(*where, value))

    def _press(self, edit: Callable[..., Sketch], *where: Any) -> Callable[[Any], None]:
        return lambda host: host.change(self._write(edit(*where)))

    def _add(self, place: int | None, host: Any) -> None:
        if place is None:
            raise ValueError(f"A design has at most {2 * SIDE} states.")
        host.change(self._write(self._sketch.adding(place)))

    def _start(self, action: int) -> Control:
        sketch = self._sketch
        able = {own.place: own.name for own in sketch.states if own.chances[action]}
        label, write = f"Start of action {action + 1}", self._edit(sketch.starting, action)
        return _Bare(f"start {action}", label, sketch.starts[action], write, able)

    def _lines(self, state: State) -> Iterator[Control]:
        sketch, place, name = self._sketch, state.place, state.name
        arrows = list(map(self._arrow, state.exits))
        play = self._edit(sketch.playing, place)
        yield _Line(
            "tw-state",
            _Name(
                f"name {place}",
                f"Name of {place_name(place)}",
                name,
                self._edit(sketch.naming, place),
            ),
            _Bare(
                f"action {place}",
                f"Action of {name}",
                None if state.draws else state.first,
                lambda first: play(first if first is not None else 0.5),
                _ACTIONS,
            ),
            *(arrows if not state.draws else [Text("1 with"), self._first(state)]),
            Button(
                "×",
                self._press(sketch.removing, place),
                f"remove {place}",
                aria_label=f"Remove {name}",
            ),
        )
        for at in range(0, len(arrows), 2):
            if state.draws:
                played = Text(f"if it plays {at // 2 + 1}", "tw-hint tw-wide")
                yield _Line("tw-drawn", played, *arrows[at : at + 2])
            for way in state.exits[at : at + 2]:
                yield from self._branches(way)

    def _first(self, state: State) -> Field:
        label, write = f"Chance of action 1 in {state.name}", self._sketch.playing
        key = f"first {state.place}"
        return _BareField(key, label, state.first, self._edit(write, state.place), PROBABILITY)

    def _arrow(self, way: Exit) -> Choice:
        sketch, arrow = self._sketch, self._sketch.arrow(way)

        def edit(choice: int) -> Sketch:
            if choice == _IS_SPLIT:
                return sketch
            return sketch.splitting(way) if choice == _SPLIT else sketch.pointing(way, choice)

        is_split = len(arrow) > 1
        more = {_IS_SPLIT: f"{len(arrow)} ways"} if is_split else {}
        more[_SPLIT] = "Split again…" if is_split else "Split…"
        shown = _IS_SPLIT if is_split else arrow[0][0]
        label = exit_name(sketch, way)
        return _Bare(f"arrow {_key(way)}", label, shown, self._edit(edit), self._names | more)

    def _branches(self, way: Exit) -> Iterator[Control]:
        sketch, arrow = self._sketch, self._sketch.arrow(way)
        for branch, (target, chance) in enumerate(arrow if len(arrow) > 1 else ()):
            key, label = f"{_key(way)} {branch}", f"{exit_name(sketch, way)}, branch {branch + 1}"
            weigh = self._edit(sketch.weighting, way, branch)
            route = self._edit(sketch.rerouting, way, branch)
            yield _Line(
                "tw-branch",
                Text("a win leads to" if way.won else "a loss leads to", "tw-hint tw-wide"),
                _Bare(f"branch {key}", label, target, route, self._names),
                _BareField(f"chance {key}", f"Probability of {label}", chance, weigh, PROBABILITY),
                Button(
                    "×",
                    self._press(sketch.weighting, way, branch, 0),
                    f"cut {key}",
                    aria_label=f"Remove {label}",
                ),
            )


class _Bare(Choice):
    """The table's headings stand in for its label."""

    _name = ""


class _BareField(Field):
    _name = ""


def _key(way: Exit) -> str:
    return " ".join(map(str, way))
