"""The one list of kinds: every factory that a menu, a link or a script may name.

A decorator registers a factory, from inside the package or from outside:

    @catalogue.learner(title="Cautious C", short="C", parameters=[catalogue.DEPTH])
    def cautious(actions, depth):
        return tw.automaton(action_of=…, on_win=…, on_loss=…)

What the factory returns then goes by the factory's name and arguments.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeVar

import numpy as np

from . import checks
from .checks import Refusal

Factory = TypeVar("Factory", bound=Callable[..., Any])
Role = Literal["learner", "game", "system"]

MAX_DEPTH = 10**12
# A factory from outside lists its states one by one, so a vast depth must not reach it.
MAX_LISTED_STATES = 2_000_000


@dataclass(frozen=True)
class Parameter:
    """An argument of a factory, from `least` to `most`. A slider's handle visits `stops`.

    One that must be a `multiple_of_actions` is rounded up where it comes from a menu.
    """

    name: str
    label: str
    default: float
    least: float
    most: float
    whole: bool
    stops: Sequence[float]
    multiple_of_actions: bool = False

    def fitted(self, value: Any, actions: int) -> Any:
        return -(-value // actions) * actions if self.multiple_of_actions else value

    def checked(self, value: Any) -> Any:
        if self.whole:
            return checks.whole(self.name, value, int(self.least), int(self.most))
        return checks.number(self.name, value, self.least, self.most)


DEPTH = Parameter("depth", "Memory depth n", 5, 1, MAX_DEPTH, True, range(1, 51))
_RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
RATE = Parameter("rate", "Learning rate", 0.02, 0, 1, False, _RATES)


@dataclass(frozen=True)
class ClosedForms:
    """What is proved about a kind of automaton with a depth. The chain serves for the rest.

    `mean_stay(p, q, depth)` takes and gives Decimals. In a fixed medium, an action that wins with
    p and loses with q > 0 gets a share of the plays in proportion to it.

    `next_action` is how it leaves an action, which decides among several that never lose.

    With a `harsh_limit`, its W in a fixed medium tends with the depth to the best action's payoff,
    if that is no loss. If every action loses more often than it wins, W tends to `harsh_limit`.

    `duels` says that two of them obey equation (9) of Tsetlin and Krylov in a zero-sum game.

    `votes_in_step` says that like voters obey Pittel's formula when one outcome decides for all.
    """

    mean_stay: Callable[[Decimal, Decimal, int], Decimal]
    next_action: Literal["in turn", "at random"] | None = None
    harsh_limit: Literal["best action", "harmonic mean"] | None = None
    duels: bool = False
    votes_in_step: bool = False


@dataclass(frozen=True, eq=False)
class Kind:
    """A registered factory, `build`. `title` is for menus, and `short` for a crowded legend."""

    role: Role
    build: Callable[..., Any]
    title: str
    short: str
    parameters: tuple[Parameter, ...] = ()
    closed_forms: ClosedForms | None = None

    @property
    def name(self) -> str:
        return self.build.__name__

    @property
    def is_built_in(self) -> bool:
        return self.build.__module__.startswith(f"{__package__}.")

    @functools.cached_property
    def defaults(self) -> dict[str, Any]:
        """Each argument's default, or `inspect.Parameter.empty`."""
        return {name: own.default for name, own in inspect.signature(self.build).parameters.items()}

    def from_menu(self, actions: int, **values: Any) -> Any:
        """Its learner, with those of `values` that it takes, and defaults for the rest."""
        arguments = {
            own.name: own.fitted(values.get(own.name, own.default), actions)
            for own in self.parameters
        }
        return self.build(actions=actions, **arguments)

    @functools.cached_property
    def fits_menu(self) -> bool:
        """Whether it is a learner that needs no more than `actions` and its `parameters`."""
        needed = {name for name, own in self.defaults.items() if own is inspect.Parameter.empty}
        offered = {"actions", *(parameter.name for parameter in self.parameters)}
        return self.role == "learner" and "actions" in self.defaults and needed <= offered


_KINDS: dict[str, Kind] = {}


def learner(
    *,
    title: str,
    short: str | None = None,
    parameters: Sequence[Parameter] = (),
    closed_forms: ClosedForms | None = None,
    writes_spec: bool = False,
) -> Callable[[Factory], Factory]:
    """Register a factory of learners. Its argument `depth`, if it has one, is their depth.

    `writes_spec` is for a factory that validates its arguments and makes its own `Spec` of them.
    """
    facts = (title, short or title, tuple(parameters), closed_forms)
    return lambda factory: _register("learner", factory, writes_spec, *facts)


def game(
    *, title: str, parameters: Sequence[Parameter] = (), writes_spec: bool = False
) -> Callable[[Factory], Factory]:
    """Register a factory of games, as `learner` does."""
    return lambda factory: _register("game", factory, writes_spec, title, title, tuple(parameters))


def system(factory: Factory) -> Factory:
    """Register the class that joins a game and its players."""
    return _register("system", factory, True, "System", "System")


def menu() -> dict[str, Kind]:
    """The learners that `kind.build(actions, **parameters)` makes, in the order registered."""
    return {name: kind for name, kind in _KINDS.items() if kind.fits_menu}


def kind_of(factory: Any) -> Kind | None:
    """The kind of a bare factory such as `linear`, or None for anything else."""
    kind = getattr(factory, "catalogue_entry", None)
    return kind if kind is not None and kind.build is factory else None


def named(name: Any) -> Kind:
    if not isinstance(name, str) or name not in _KINDS:
        raise Refusal(
            f"No kind of learner or game is called {checks.shown(name)} here.",
            "If it is your own, first import the file that registers it.",
        )
    return _KINDS[name]


def _register(role: Role, factory: Any, writes_spec: bool, *facts: Any) -> Any:
    build: Any = factory if writes_spec else _signing(factory)
    kind = Kind(role, build, *facts)
    if not kind.name.isidentifier():
        raise ValueError(f"The factory is {kind.name}, but a link needs its name. Write a def.")
    for parameter in kind.parameters:
        if parameter.name not in kind.defaults:
            raise ValueError(
                f"parameters lists {parameter.name}, but {kind.name} has no such argument."
            )
    if kind.closed_forms and "depth" not in kind.defaults:
        raise ValueError(f"closed_forms needs a depth, but {kind.name} takes no argument depth.")
    # Running a cell again replaces its kind, but two files may not claim one name in links.
    home = _KINDS.get(kind.name, kind).build.__module__
    if home not in (build.__module__, "__main__"):
        raise ValueError(f"The name {kind.name} is taken by a kind in {home}. Rename the factory.")
    # The factory carries its entry, so that the entry travels with it to a worker process.
    build.catalogue_entry = _KINDS[kind.name] = kind
    return build


def _signing(factory: Callable[..., Any]) -> Callable[..., Any]:
    """`factory`, with its name and its checked arguments put on whatever it makes."""
    signature = inspect.signature(factory)
    for argument in signature.parameters.values():
        if argument.kind not in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
            raise ValueError(
                f"{factory.__name__} takes {argument}, but a link gives every argument by its own "
                "name. Use plain, named arguments."
            )

    @functools.wraps(factory)
    def build(*unnamed: Any, **keywords: Any) -> Any:
        kind: Kind = vars(build)["catalogue_entry"]
        call = signature.bind(*unnamed, **keywords)
        call.apply_defaults()
        arguments = _checked(kind, call.arguments)
        made = factory(**_copied(arguments))
        if getattr(made, "role", None) != kind.role:
            example = "tw.automaton(…)" if kind.role == "learner" else "tw.game(…)"
            raise ValueError(
                f"{kind.name} returned {checks.shown(made)}, but it must return a {kind.role}, "
                f"like {example}."
            )
        return made.made_by(build, arguments)

    return build


def _checked(kind: Kind, given: dict[str, Any]) -> dict[str, Any]:
    arguments = _copied(given)
    for parameter in kind.parameters:
        arguments[parameter.name] = parameter.checked(arguments[parameter.name])
    states = 1
    for name in ("actions", "depth"):
        if kind.role == "learner" and name in arguments:
            arguments[name] = checks.whole(name, arguments[name], 1, MAX_LISTED_STATES // states)
            states *= arguments[name]
    return arguments


def _copied(value: Any) -> Any:
    """A private copy, with arrays as lists: what the factory would get from a link."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if type(value) is dict:
        return {_copied(key): _copied(own) for key, own in value.items()}
    return type(value)(map(_copied, value)) if type(value) in (list, tuple) else value
