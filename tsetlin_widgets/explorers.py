"""The ways into an explorer: from a system, from a link, or all of them at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from inspect import Parameter, signature
from typing import Any

import numpy as np

from . import catalogue, checks, presets
from .games import Game, medium
from .learners import Learner
from .learners.schemes import checked_actions
from .system import System
from .tabs import TABS
from .tabs.one_automaton import OneAutomaton
from .tabs.own_function import OwnFunction, knobs_of
from .tabs.plain import Plain
from .widgets.dashboard import Dashboard
from .widgets.experiment import Experiment
from .widgets.explorer import Explorer
from .widgets.live_tab import LiveTab
from .widgets.players import OWN, Player, known_parameters
from .widgets.settings import Affects
from .widgets.tab import Tab


def explore(system: Any = None, *, game: Game | None = None, **settings: Any) -> Explorer:
    """The explorer that fits `system`, or else a plain one. Show it in a notebook cell.

    `system` may also be the name of a preset; an automaton, to be put in the medium `game`; or a
    function from a depth to an automaton or a system. `settings` are where the controls start:
    `depth`, `runs`, `horizon`, `speed` and `seed`, and for one automaton `compare`.

    A function of other parameters gets a slider for each: `explore(function, rate=(0.01, 0.5))`.
    A built-in kind, such as `pursuit`, also takes its other arguments, such as `actions=3`.
    A `race` opens in the Race tab.
    """
    kind = catalogue.kind_of(system) if callable(system) else None
    make = _from_menu(kind, game, settings) if kind else system
    if callable(system) and (parameters := _parameters_to_slide(system, settings)):
        knobs = knobs_of(parameters, settings)
        settings = {name: own for name, own in settings.items() if name not in parameters}
        tab: Any = OwnFunction.with_knobs(_making_systems(make, game), knobs)
        return Explorer(LiveTab(Experiment(_with_settings(tab, settings))))
    depth = checks.whole("depth", settings.get("depth", 5), 1, 10**12)
    if system is None or isinstance(system, str):
        _refuse_second_game(game)
        tab = (presets.PRESETS[0] if system is None else presets.preset(system)).tab
    elif kind:
        tab = _of_system(_seated(make(depth=depth), game))
    elif callable(system):
        tab = _of_family(_explained(system), game, depth)
    else:
        tab = (game is None and _holding(system)) or _of_system(_seated(system, game))
    return Explorer(LiveTab(Experiment(_with_settings(tab, settings))))


def from_link(link: str) -> Explorer:
    """The explorer that a link describes. It takes the whole address, or just the value of `s`."""
    return Explorer(LiveTab(Experiment.of_link(link)))


def dashboard() -> Dashboard:
    """All the explorers, in tabs."""
    return Dashboard()


def _parameters_to_slide(function: Any, settings: dict[str, Any]) -> dict[str, Parameter]:
    """Empty for a function of the depth alone, which has richer explorers."""
    parameters = {
        name: own
        for name, own in signature(function).parameters.items()
        if own.kind not in (own.VAR_POSITIONAL, own.VAR_KEYWORD)
    }
    usual = {"depth", *Tab().affecting(Affects.NOTHING)}
    is_asked = any(
        name not in usual or np.iterable(settings[name]) for name in parameters.keys() & settings
    )
    if kind := catalogue.kind_of(function):
        return {own.name: parameters[own.name] for own in kind.parameters if is_asked}
    needed = [name for name, own in parameters.items() if own.default is own.empty]
    is_no_depth = next(iter(parameters), "") in known_parameters().keys() - usual
    return parameters if is_asked or is_no_depth or len(needed) > 1 else {}


def _from_menu(kind: catalogue.Kind, game: Game | None, settings: dict[str, Any]) -> Any:
    """It takes out of `settings` the arguments that have no slider, such as `actions`."""
    sliding = {own.name for own in kind.parameters}
    fixed = {name: settings.pop(name) for name in kind.defaults.keys() - sliding & settings.keys()}
    actions = checked_actions(fixed.pop("actions", game.actions[0] if game else 2))
    return partial(replace(kind, build=partial(kind.build, **fixed)).from_menu, actions)


def _making_systems(function: Any, game: Game | None) -> Callable[..., System]:
    explained = _explained(function)
    return lambda **values: _seated(explained(**values), game)


def _with_settings(tab: Tab, settings: dict[str, Any]) -> Tab:
    if unknown := settings.keys() - {"depth", *tab.affecting(Affects.NOTHING)}:
        raise ValueError(
            f"{min(unknown)}= is not a setting of this explorer. All have depth, runs, horizon, "
            "speed and seed."
        )
    tab = tab.at_depth(settings.pop("depth")) if "depth" in settings else tab
    tab = tab.but(**settings)
    return tab.with_runs(settings["runs"]) if "runs" in settings else tab


def _seated(subject: Any, game: Game | None) -> System:
    if isinstance(subject, Learner):
        default = np.linspace(0.8, 0.6 if subject.actions < 3 else 0.3, subject.actions).round(2)
        return System(medium(win=default) if game is None else game, subject)
    if not isinstance(subject, System):
        raise ValueError(
            f"system is {checks.shown(subject)}, but it must be a System, an automaton, or a "
            "function from a depth to either, like System(medium(win=[0.8, 0.6]), linear(2, 5))."
        )
    _refuse_second_game(game)
    return subject


def _refuse_second_game(game: Game | None) -> None:
    if game is not None:
        raise ValueError("game= is for a bare automaton. A system or a preset has its own game.")


def _holding(subject: Any) -> Tab | None:
    return next(filter(None, (tab.holding(subject) for tab in TABS.values())), None)


def _of_system(system: System) -> Tab:
    return _holding(system) or Plain.around(system)


def _of_family(family: Callable[[int], Any], game: Game | None, depth: int) -> Tab:
    member = family(depth)
    system, player = _seated(member, game), Player.named(OWN, depth=depth)
    if isinstance(member, Learner) and (tab := OneAutomaton.holding(system)):
        return tab.but(player=player, own=family, compare=True)
    return Plain.around(system).but(given=lambda depth: _seated(family(depth), game), player=player)


def _explained(function: Callable[..., Any]) -> Callable[..., Any]:
    """A user's function, of a depth or of named values, may fail where only a slider reaches."""

    @lru_cache(maxsize=256)
    def member(*depth: int, **values: Any) -> Any:
        try:
            return function(*depth, **values)
        except Exception as error:
            named = ", ".join(f"{name}={value!r}" for name, value in values.items())
            place = f"depth {depth[0]}" if depth else named
            raise ValueError(f"Your function failed at {place}: {error!r}") from error

    return member
