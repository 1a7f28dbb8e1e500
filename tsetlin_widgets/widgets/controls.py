"""Standard ipywidgets, each tied to one part of a setup."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import ipywidgets as widgets

from ..learners import FAMILIES
from ..setups import KINDS, SCHEMES
from .fraction import FractionSlider, typed_number

Edit = Callable[[Any], Any]
Condition = Callable[[Any], Any] | None


class Lens(NamedTuple):
    """How to `read` a value from a setup, and to `write` one into a copy."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], Any]


def lens(part: str | Lens) -> Lens:
    if isinstance(part, Lens):
        return part
    return Lens(
        lambda setup: getattr(setup, part), lambda setup, new: replace(setup, **{part: new})
    )


class Controls:
    """Makes an explorer's widgets, keeps them in step with its setup, and closes them all.

    A widget passes its change to `edit`, as a function from the old setup to the new.
    """

    def __init__(self, edit: Callable[[Edit], None]) -> None:
        self.edit = edit
        self._made: list[widgets.Widget] = []
        self._followers: list[Callable[[Any], None]] = []
        self._writers: dict[FractionSlider, Callable[[Any, float], Any]] = {}
        self._syncing = self._fresh = False
        # Shared, since every layout and style is a widget that the page must build.
        self._layout = self._keep(widgets.Layout())
        self._style_of = cache(lambda kind: self._keep(kind()))

    def sync(self, setup: Any, fresh: bool = False) -> None:
        """Show `setup`. If it is `fresh`, sliders that were widened take their own range again."""
        self._syncing, self._fresh = True, fresh
        try:
            # A follower may make new widgets, whose own followers then join the list.
            for follow in self._followers:
                follow(setup)
        finally:
            self._syncing = False

    def close(self) -> None:
        for widget in self._made:
            for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()
        self._made.clear()
        self._followers.clear()
        self._writers.clear()

    def _keep(self, widget: Any) -> Any:
        self._made.append(widget)
        return widget

    def make(self, kind: type, *classes: str, when: Condition = None, **traits: Any) -> Any:
        if hasattr(kind, "style") and "style" not in traits:
            traits["style"] = self._style_of(kind.style.klass)
        widget = self._keep(kind(**{"layout": self._layout, **traits}, _dom_classes=classes))
        if when is not None:
            self.follow(lambda setup: show(widget, when(setup)))
        return widget

    def follow(self, follower: Callable[[Any], None]) -> None:
        self._followers.append(follower)

    def on_change(self, widget: Any, handle: Callable[[Any], None]) -> None:
        """Call `handle` with each value that did not come from `sync`."""
        widget.observe(lambda change: None if self._syncing else handle(change.new), "value")

    def bind(self, widget: Any, part: str | Lens, fit: Callable[[Any], None] | None = None) -> Any:
        """`fit` makes room in the widget for a value."""
        read, write = lens(part)

        def follow(setup: Any) -> None:
            value = read(setup)
            if fit is not None:
                fit(value)
            widget.value = value

        self.follow(follow)
        self.on_change(widget, lambda new: self.edit(lambda setup: write(setup, new)))
        return widget

    def slider(
        self, label: str, part: str | Lens, low: int, high: int, when: Condition = None
    ) -> Any:
        """For a whole number. It widens to hold any that comes from code or from a link."""
        traits = {"description": label, "min": low, "max": high}
        slider = self.make(widgets.IntSlider, when=when, **traits)

        def fit(value: int) -> None:
            least, most = (low, high) if self._fresh else (slider.min, slider.max)
            slider.min, slider.max = min(least, value), max(most, value)

        return self.bind(slider, part, fit)

    def fraction(
        self, label: str, part: str | Lens, low: float | Callable[[Any], float], high: float
    ) -> "FractionSlider":
        read, write = lens(part)
        slider = self.make(FractionSlider, "tw-fraction", description=label)
        self.follow(
            lambda setup: slider.hold(read(setup), low(setup) if callable(low) else low, high)
        )

        def changed(_: float) -> None:
            if (meant := slider.meant()) is not None:
                self.edit(lambda setup: write(setup, meant))

        self.on_change(slider, changed)
        self._writers[slider] = write
        return slider

    def type_into(self, label: str, text: str) -> None:
        """Take the text typed beside a `fraction`, which the page would have rounded."""
        slider = next((slider for slider in self._writers if slider.description == label), None)
        if slider is not None:
            write = self._writers[slider]
            self.edit(lambda setup: write(setup, typed_number(label, text, slider.min, slider.max)))

    def scale(
        self,
        label: str,
        part: str | Lens,
        stops: Sequence[float],
        word: Callable[[Any], str] = "{:,}".format,
        when: Condition = None,
    ) -> Any:
        """A slider over round numbers. Any other value joins them for as long as it is set."""
        options = tuple((word(stop), stop) for stop in stops)
        traits = {"description": label, "options": options}
        slider = self.make(widgets.SelectionSlider, when=when, **traits)

        def fit(value: float) -> None:
            offered = [stop for _, stop in slider.options]
            if value not in offered or (self._fresh and len(offered) > len(stops)):
                slider.options = tuple((word(stop), stop) for stop in sorted({*stops, value}))

        return self.bind(slider, part, fit)

    def choice(
        self,
        label: str,
        part: str | Lens,
        names: Callable[[Any], Mapping[Any, str]],
        when: Condition = None,
    ) -> Any:
        """A dropdown. `names` gives a setup's options, and the name of each."""
        dropdown = self.make(widgets.Dropdown, description=label, when=when)

        def offer(setup: Any) -> None:
            options = tuple((name, value) for value, name in names(setup).items())
            if options != dropdown.options:
                dropdown.options = options

        self.follow(offer)
        return self.bind(dropdown, part)

    def checkbox(self, label: str, part: str | Lens, when: Condition = None) -> Any:
        return self.bind(
            self.make(widgets.Checkbox, description=label, indent=False, when=when), part
        )

    def button(
        self, label: str, act: Callable[[], Any], *classes: str, when: Condition = None
    ) -> Any:
        button = self.make(widgets.Button, *classes, description=label, when=when)
        button.on_click(lambda _: act())
        return button

    def heading(self, text: str) -> Any:
        return self.make(widgets.HTML, "tw-heading", value=text)

    def row(self, *children: Any, when: Condition = None) -> Any:
        return self.make(widgets.Box, "tw-row", children=children, when=when)

    def column(self, *children: Any, when: Condition = None) -> Any:
        return self.make(widgets.Box, "tw-column", children=children, when=when)

    def repeated(self, count: Callable[[Any], int], make: Callable[[int], Any]) -> Any:
        """A column of `count` widgets, each made when it is first needed."""
        column, made = self.column(), []  # type: ignore[var-annotated]

        def follow(setup: Any) -> None:
            made.extend(map(make, range(len(made), count(setup))))
            column.children = made[: count(setup)]

        self.follow(follow)
        return column

    def player(
        self, deepest: int = 50, kinds: Callable[[Any], Mapping[str, str]] = lambda _: KINDS
    ) -> list[Any]:
        """The first player's kind, with its depth or its learning rate."""

        def learns(setup: Any) -> bool:
            return not SCHEMES.keys().isdisjoint({setup.kind, getattr(setup, "second_kind", None)})

        rates = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
        return [
            self.choice("Kind", "kind", kinds),
            self.slider(
                "Memory depth n",
                "depth",
                1,
                deepest,
                when=lambda s: s.kind not in SCHEMES or getattr(s, "compare", False),
            ),
            self.scale("Learning rate", "rate", rates, "{:g}".format, when=learns),
        ]

    def two_players(self, deepest: int = 50) -> list[Any]:
        second = (
            self.choice("Kind of player 2", "second_kind", lambda _: KINDS),
            self.slider(
                "Depth of player 2",
                "second_depth",
                1,
                deepest,
                when=lambda s: s.second_kind in FAMILIES,
            ),
        )
        return [
            self.heading("Players"),
            *self.player(deepest),
            self.checkbox("Player 2 is the same", "linked"),
            self.column(*second, when=lambda setup: not setup.linked),
        ]


def mark(widget: Any, name: str, marked: Any) -> None:
    """Give or take a CSS class."""
    (widget.add_class if marked else widget.remove_class)(name)


def show(widget: Any, shown: Any) -> None:
    mark(widget, "tw-hidden", not shown)


def is_hidden(widget: Any) -> bool:
    return "tw-hidden" in widget._dom_classes
