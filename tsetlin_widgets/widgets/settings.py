"""Settings: plain, checked values that can be compared, undone, and put in a link."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np

from .. import checks, spec
from .controls import Checkbox, Choice, Slider

MAX_LABEL = 200
Check = Callable[[str, Any], Any]


class Affects(IntEnum):
    """How much must be worked out again when a setting changes. Each includes those before."""

    NOTHING = 0
    VIEW = 1
    RUNS = 2
    SYSTEM = 3


def setting(
    default: Any = MISSING, check: Check | None = None, affects: Affects = Affects.SYSTEM
) -> Any:
    """A field of a tab. `check(name, value)` returns the value to keep, and may be a `Scale`."""
    return field(default=default, metadata={"check": check, "affects": affects})


def _reach(own: Field[Any]) -> Affects:
    return own.metadata.get("affects", Affects.SYSTEM)


@dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        for own in fields(self):
            value = frozen(getattr(self, own.name))
            check = own.metadata.get("check") or (checks.flag if own.type is bool else None)
            unset = value is None and own.default is None
            vars(self)[own.name] = check(own.name, value) if check and not unset else value
        self.check()

    def check(self) -> None:
        """Refuse settings that do not go together."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def affecting(self, least: Affects) -> dict[str, Any]:
        """The settings that affect at least so much."""
        return {own.name: getattr(self, own.name) for own in fields(self) if _reach(own) >= least}

    def difference(self, other: "Settings") -> Affects:
        """The most that a change from these settings to `other` affects."""
        if type(self) is not type(other):
            return Affects.SYSTEM
        ours, theirs = vars(self), vars(other)
        changed = (own for own in fields(self) if ours[own.name] != theirs[own.name])
        return max(map(_reach, changed), default=Affects.NOTHING)

    def to_data(self) -> dict[str, Any]:
        """Every setting by its name, so that no link depends on a default."""
        return {name: _plain(value) for name, value in self.affecting(Affects.NOTHING).items()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """A setting that is missing is newer than the data, and takes its default."""
        if unknown := data.keys() - {own.name for own in fields(cls)}:
            raise ValueError(
                f"The setting {checks.shown(min(unknown))} is unknown. It may need a newer "
                "tsetlin-widgets."
            )
        return cls(**data)

    def scale(self, name: str) -> Any:
        """Of a setting whose check is a `Scale`."""
        return next(own.metadata["check"] for own in fields(self) if own.name == name)

    def slider(self, label: str, name: str) -> Slider:
        return Slider(name, label, getattr(self, name), self._writer(name), self.scale(name))

    def checkbox(self, label: str, name: str) -> Checkbox:
        return Checkbox(name, label, getattr(self, name), self._writer(name))

    def choice(self, label: str, name: str, options: Mapping[Any, str], **how: Any) -> Choice:
        return Choice(name, label, getattr(self, name), self._writer(name), options, **how)

    def _writer(self, name: str) -> Callable[[Any], Self]:
        return lambda value: self.but(**{name: value})


def one_of(*options: Any) -> Check:
    def check(name: str, value: Any) -> Any:
        if value not in options:
            raise ValueError(f"{name} is {checks.shown(value)}, but must be in {list(options)}.")
        return value

    return check


def made_in_code(name: str, value: Any) -> Any:
    """The check of a learner or a system, which a link holds as its spec."""
    return spec.from_data(value) if isinstance(value, dict) else value


def at_most(what: str, count: int, most: int) -> None:
    if count > most:
        raise ValueError(f"There are {count:,} {what}, but this explorer shows at most {most:,}.")


def padded(values: tuple, count: int, filler: Callable[[int], Any]) -> tuple:
    """With at least `count` entries. None is dropped, so that a smaller size loses nothing."""
    return (*values, *map(filler, range(len(values), count)))


def first_labels(labels: tuple, count: int) -> tuple:
    return padded(labels, count, lambda action: str(action + 1))[:count]


def frozen(value: Any, nesting: int = 0) -> Any:
    """Lists and arrays as tuples."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str):
        at_most("characters in a label", len(value), MAX_LABEL)
        # A lone surrogate could be sent to no page.
        return value.encode(errors="replace").decode()
    if isinstance(value, list | tuple):
        at_most("levels of nesting", nesting, 3)
        flat = all(type(item) is float for item in value)
        return tuple(value) if flat else tuple(frozen(item, nesting + 1) for item in value)
    return value


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [own if type(own) is float else _plain(own) for own in value]
    if hasattr(value, "to_data"):
        return value.to_data()
    if callable(value):
        raise checks.Refusal(
            "A link cannot carry a function of yours. Use the Code button instead."
        )
    return spec.to_data(value) if hasattr(value, "spec") else value
