"""A player as a setting: a kind from the catalogue, and the parameters that were set for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from .. import catalogue, checks, spec
from ..learners import Learner
from .controls import Choice, Group, Slider
from .scales import Scale

# The kind of a learner that came from code, which the tab itself keeps.
OWN = "own"
# The kind of an automaton that was sent from the Design tab, which the player keeps.
DESIGN = "design"


@dataclass(frozen=True)
class Player:
    """`values` and `design` are kept whatever the kind, so that a change of kind loses nothing."""

    kind: str
    values: tuple[tuple[str, float], ...] = ()
    design: Learner | None = None

    @classmethod
    def named(cls, kind: str, **values: Any) -> "Player":
        return cls(kind, tuple(sorted(values.items())))

    @classmethod
    def checked(cls, name: str, value: Any) -> "Player":
        """The check of a setting. It also takes what `to_data` gave."""
        data, design = value, None
        if isinstance(value, Player):
            data, design = replace(value, design=None).to_data(), value.design
        elif isinstance(value, dict) and DESIGN in value:
            data = dict(value)
            design = spec.from_data(data.pop(DESIGN))
            if not isinstance(design, Learner):
                raise ValueError(f"The design of {name} is {checks.shown(design)}: no automaton.")
        kinds = [*catalogue.menu(), OWN, *([DESIGN] if design else [])]
        if not isinstance(data, dict) or data.get("kind") not in kinds:
            raise ValueError(f"{name} is {checks.shown(data)}, but its kind must be in {kinds}.")
        known, values = known_parameters(), {own: data[own] for own in data if own != "kind"}
        if unknown := values.keys() - known.keys():
            raise ValueError(f"{name} has the unknown parameter {checks.shown(min(unknown))}.")
        defaults = {own.name: own.default for own in cls(data["kind"]).parameters}
        values = {own: scale_of(known[own])(own, values[own]) for own in values}
        return cls(data["kind"], design=design).but(**{**defaults, **values})

    @classmethod
    def like(cls, learner: Learner) -> "Player":
        """The nearest to `learner`, which is `OWN` if no menu offers its kind."""
        kind, arguments = catalogue.menu().get(learner.spec.name), learner.spec.arguments
        if kind is None:
            return cls(OWN)
        names = [own.name for own in kind.parameters if own.name in arguments]
        return cls.named(kind.name, **{name: arguments[name] for name in names})

    def to_data(self) -> dict[str, Any]:
        design = {DESIGN: spec.to_data(self.design)} if self.design else {}
        return {"kind": self.kind, **dict(self.values), **design}

    @property
    def parameters(self) -> tuple[catalogue.Parameter, ...]:
        return () if self.kind in (OWN, DESIGN) else tuple(catalogue.menu()[self.kind].parameters)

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
        changed = self.named(values.pop("kind", self.kind), **{**dict(self.values), **values})
        return replace(changed, design=self.design)

    def offered(self, design: Learner) -> "Player":
        """The same, with `design` in its menu of kinds."""
        return replace(self, design=design)

    def playing(self, design: Learner) -> "Player":
        return self.offered(design).but(kind=DESIGN)

    def build(self, actions: int) -> Learner:
        if self.kind == DESIGN and self.design:
            if actions != self.design.actions:
                raise ValueError(
                    f"Your design has {self.design.actions} actions, so it cannot play with "
                    f"{actions}. Keep to {self.design.actions}, or to another kind."
                )
            return self.design
        if self.kind == OWN:
            raise ValueError("The kind is 'own', but there is no automaton of your own here.")
        return catalogue.menu()[self.kind].from_menu(actions, **self.arguments)

    def menu(
        self,
        write: Callable[["Player"], Any],
        whose: str = "",
        own: Mapping[str, str] | None = None,
    ) -> Choice:
        kinds = {**(own or {}), **{name: kind.title for name, kind in catalogue.menu().items()}}
        kinds |= {DESIGN: "Your design"} if self.design else {}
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


def known_parameters() -> dict[str, catalogue.Parameter]:
    return {own.name: own for kind in catalogue.menu().values() for own in kind.parameters}
