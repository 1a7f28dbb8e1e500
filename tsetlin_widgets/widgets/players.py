"""A player as a setting: a kind from the catalogue, and the parameters that were set for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import catalogue, checks
from ..learners import Learner
from .controls import Choice, Group, Slider
from .scales import Scale

# The kind of a learner that came from code, which the tab itself keeps.
OWN = "own"


@dataclass(frozen=True)
class Player:
    """`values` also keeps the parameters of other kinds, so that a change of kind loses none."""

    kind: str
    values: tuple[tuple[str, float], ...] = ()

    @classmethod
    def named(cls, kind: str, **values: Any) -> "Player":
        return cls(kind, tuple(sorted(values.items())))

    @classmethod
    def checked(cls, name: str, value: Any) -> "Player":
        """The check of a setting. It also takes what `to_data` gave."""
        data = value.to_data() if isinstance(value, Player) else value
        kinds = [*catalogue.menu(), OWN]
        if not isinstance(data, dict) or data.get("kind") not in kinds:
            raise ValueError(f"{name} is {checks.shown(data)}, but its kind must be in {kinds}.")
        known, values = _parameters(), {own: data[own] for own in data if own != "kind"}
        if unknown := values.keys() - known.keys():
            raise ValueError(f"{name} has the unknown parameter {checks.shown(min(unknown))}.")
        defaults = {own.name: own.default for own in cls(data["kind"]).parameters}
        values = {own: scale_of(known[own])(own, values[own]) for own in values}
        return cls.named(data["kind"], **{**defaults, **values})

    @classmethod
    def like(cls, learner: Learner) -> "Player":
        """The nearest to `learner`, which is `OWN` if no menu offers its kind."""
        kind, arguments = catalogue.menu().get(learner.spec.name), learner.spec.arguments
        if kind is None:
            return cls(OWN)
        names = [own.name for own in kind.parameters if own.name in arguments]
        return cls.named(kind.name, **{name: arguments[name] for name in names})

    def to_data(self) -> dict[str, Any]:
        return {"kind": self.kind, **dict(self.values)}

    @property
    def parameters(self) -> tuple[catalogue.Parameter, ...]:
        return () if self.kind == OWN else tuple(catalogue.menu()[self.kind].parameters)

    @property
    def arguments(self) -> dict[str, Any]:
        """The parameters that its kind takes."""
        return {own.name: self.value(own) for own in self.parameters}

    @property
    def depth(self) -> int:
        """The depth that was set, whether or not its kind has one."""
        return self.value(catalogue.DEPTH)

    def value(self, parameter: catalogue.Parameter) -> Any:
        return dict(self.values).get(parameter.name, parameter.default)

    def but(self, **values: Any) -> "Player":
        return self.named(values.pop("kind", self.kind), **{**dict(self.values), **values})

    def build(self, actions: int) -> Learner:
        if self.kind == OWN:
            raise ValueError("The kind is 'own', but there is no automaton of your own here.")
        return catalogue.menu()[self.kind].build(actions, **self.arguments)

    def menu(
        self,
        write: Callable[["Player"], Any],
        whose: str = "",
        own: Mapping[str, str] | None = None,
    ) -> Choice:
        kinds = {**(own or {}), **{name: kind.title for name, kind in catalogue.menu().items()}}
        label = f"Kind of {whose}" if whose else "Kind"
        key = f"kind {whose}".strip()
        return Choice(key, label, self.kind, lambda kind: write(self.but(kind=kind)), kinds)

    def slider(
        self,
        parameter: catalogue.Parameter,
        write: Callable[["Player"], Any],
        whose: str = "",
        label: str = "",
    ) -> Slider:
        name = parameter.name
        return Slider(
            f"{name} {whose}".strip(),
            label or (f"{name.capitalize()} of {whose}" if whose else parameter.label),
            self.value(parameter),
            lambda value: write(self.but(**{name: value})),
            scale_of(parameter),
        )

    def controls(self, write: Callable[["Player"], Any], whose: str = "") -> Group:
        """The menu of kinds, and a slider for each parameter. `whose` is like "player 2"."""
        sliders = (self.slider(parameter, write, whose) for parameter in self.parameters)
        return Group(self.menu(write, whose), *sliders)


def scale_of(parameter: catalogue.Parameter) -> Scale:
    return Scale(parameter.stops, parameter.least, parameter.most, parameter.whole)


def _parameters() -> dict[str, catalogue.Parameter]:
    return {own.name: own for kind in catalogue.menu().values() for own in kind.parameters}
