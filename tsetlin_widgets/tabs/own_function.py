"""A user's function that makes a system, with a slider for each of its parameters."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from .. import checks
from ..studies.family import Family
from ..system import System
from ..widgets.controls import Slider, heading
from ..widgets.players import OWN, Player, known_parameters, scale_of
from ..widgets.scales import Scale
from .plain import Plain

_STOPS, _MOST_STOPS = 50, 10_000


@dataclass(frozen=True)
class Knob:
    name: str
    label: str
    scale: Scale
    value: Any


@dataclass(frozen=True, kw_only=True)
class OwnFunction(Plain):
    """`given` takes the `knobs` by name, and gives a system. No link can hold it."""

    name = "function"
    title = "Your function"
    takes_designs = False

    knobs: tuple[Knob, ...] = ()

    @classmethod
    def with_knobs(cls, given: Callable[..., System], knobs: list[Knob]) -> Self:
        usual = Plain.around(given(**{own.name: own.value for own in knobs}))
        tab = cls(given=given, runs=usual.runs, horizon=usual.horizon, speed=usual.speed)
        return tab._with_knobs(knobs)

    def _with_knobs(self, knobs: list[Knob]) -> Self:
        depths = {own.name: own.value for own in knobs if own.name == "depth"}
        return self.but(knobs=tuple(knobs), player=Player.named(OWN, **depths))

    def _with_value(self, name: str, value: Any) -> Self:
        knobs = [replace(own, value=value) if own.name == name else own for own in self.knobs]
        return self._with_knobs(knobs)

    @property
    def _values(self) -> dict[str, Any]:
        return {own.name: own.value for own in self.knobs}

    def system(self) -> System:
        return self.given(**self._values)

    @property
    def depth(self) -> int | None:
        return self._values.get("depth")

    def at_depth(self, depth: int) -> Self:
        if self.depth is None:
            raise ValueError("Your function has no parameter depth to set.")
        return self._with_value("depth", depth)

    @property
    def family(self) -> Family | None:
        if self.depth is None:
            return None
        others = self._values | {"depth": None}
        key = self.given, *others.values()
        return Family.of_function(lambda depth: self.given(**others | {"depth": depth}), key)

    def controls(self) -> list[Any]:
        sliders = (
            Slider(
                f"knob {own.name}",
                own.label,
                own.value,
                partial(self._with_value, own.name),
                own.scale,
            )
            for own in self.knobs
        )
        return [heading("Parameters"), *sliders]

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), **self._values}


def knobs_of(parameters: Mapping[str, inspect.Parameter], given: Mapping[str, Any]) -> list[Knob]:
    """One for each parameter that is `given` a range, that the catalogue knows, or that has a
    number for its default. `given` may also hold the number at which a slider starts."""
    knobs = []
    for name, parameter in parameters.items():
        known, asked = known_parameters().get(name), given.get(name)
        start = next(filter(checks.is_number, (asked, parameter.default)), None)
        if asked is not None and not checks.is_number(asked):
            scale = _of_range(name, asked)
        elif known:
            scale, start = scale_of(known), known.default if start is None else start
        elif start is not None:
            scale = _around(start)
        elif parameter.default is parameter.empty:
            raise ValueError(
                f"Your function takes {name}. Give its range, like {name}=(0.01, 0.5)."
            )
        else:
            continue
        if start is None or not scale.least <= start <= scale.most:
            start = asked if checks.is_number(asked) else scale.stops[len(scale.stops) // 2]
        knobs.append(Knob(name, known.label if known else name, scale, scale(name, start)))
    return knobs


def _around(start: Any) -> Scale:
    """From 0 to twice the number. Any other can be typed."""
    if isinstance(start, int):
        stops = range(min(1, start), max(2 * start, 10) + 1)
        return Scale(stops, -(10**12), 10**12, whole=True)
    reach = 1.0 if 0 <= start <= 1 else 2.0 * start
    return replace(_of_range("", (min(reach, 0.0), max(reach, 0.0))), least=-1e12, most=1e12)


def _of_range(name: str, asked: Any) -> Scale:
    """From `(low, high)`, `(low, high, step)`, or a list or a range of stops."""
    numbers = checks.table(name, asked)
    checks.dimensions(name, numbers, 1, "a range like (0.01, 0.5), or a list of values")
    whole = np.asarray(asked).dtype.kind in "iu"
    if isinstance(asked, tuple) and len(asked) in (2, 3):
        low, high, *step = asked
        if not (low < high and all(0 < own >= (high - low) / _MOST_STOPS for own in step)):
            raise ValueError(
                f"{name} is {checks.shown(asked)}, but it must be (low, high) or (low, high, step),"
                f" rising, in at most {_MOST_STOPS:,} steps."
            )
        if whole and not step:
            return Scale(range(low, high + 1), low, high, whole=True)
        if step:
            numbers = np.arange(low, high + step[0] * 1e-9, step[0]).round(12)
        else:
            spaced = (np.geomspace if 0 < 20 * low <= high else np.linspace)(low, high, _STOPS + 1)
            decimals = -np.floor(np.log10(np.diff(spaced))).astype(int)
            numbers = np.clip([*map(round, spaced[:-1], decimals), low, high], low, high)
    stops = np.unique(numbers.astype(int) if whole else numbers).tolist()
    return Scale(tuple(stops), stops[0], stops[-1], whole)
