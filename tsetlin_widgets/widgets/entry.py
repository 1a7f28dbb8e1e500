"""The ways into an explorer: from a system, from a link, or all of them at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from .. import checks, links, presets
from ..games import Game, medium
from ..lineup import Player
from ..plots.rivals import FACTORIES
from ..setups import OWN, AnyGame, ChangingMedium, Collective, OneAutomaton, Plain, Setup, ZeroSum
from ..system import System
from .explorer import Explorer
from .explorers import EXPLORERS
from .tabs import Dashboard

_SETUP_OF_GAME: dict[str, type[Setup]] = {
    "medium": OneAutomaton,
    "zero_sum": ZeroSum,
    "game": AnyGame,
    "switching_medium": ChangingMedium,
    "goore": Collective,
}


def explore(system: Any = None, *, game: Game | None = None, **settings: Any) -> Explorer:
    """The explorer that fits `system`, or else a plain one. Show it in a notebook cell.

    `system` may also be the name of a preset; an automaton, to be put in the medium `game`; or a
    function from a depth to an automaton or a system. `settings` are where the controls start:
    `depth`, `runs`, `horizon`, `speed` and `seed`, and for one automaton `compare`.
    """
    depth = checks.whole("depth", settings.get("depth", 5), 1, 10**12)
    if system is None or isinstance(system, str):
        setup = (presets.PRESETS[0] if system is None else presets.preset(system)).setup
        _refuse_second_game(game)
    elif callable(system) and system in FACTORIES:
        setup = _of_system(_seated(system(2 if game is None else game.actions[0], depth), game))
    elif callable(system):
        setup = _of_family(_explained(system), game, depth)
    else:
        setup = _of_system(_seated(system, game))
    if unknown := settings.keys() - vars(setup).keys():
        raise ValueError(
            f"{min(unknown)}= is not a setting of this explorer. All have depth, runs, horizon, "
            "speed and seed."
        )
    return EXPLORERS[type(setup)](replace(setup, **settings))


def from_link(link: str) -> Explorer:
    """The explorer that a link describes. It takes the whole address, or just the value of `s`."""
    view = links.decode(link)
    return EXPLORERS[type(view.setup)](*view)


def dashboard() -> Dashboard:
    """All the explorers, in tabs."""
    return Dashboard()


def _seated(subject: Any, game: Game | None) -> System:
    if isinstance(subject, Player):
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


def _of_system(system: System) -> Setup:
    fitting = _SETUP_OF_GAME.get(system.game.kind)
    return (fitting and fitting.of(system)) or Plain(**Plain.settings_of(system))


def _of_family(family: Callable[[int], Any], game: Game | None, depth: int) -> Setup:
    member = family(depth)
    setup = _of_system(_seated(member, game))
    if isinstance(member, Player) and isinstance(setup, OneAutomaton):
        return replace(setup, kind=OWN, own=family, depth=depth, compare=True)
    settings = Plain.settings_of(_seated(member, game))
    return Plain(**{**settings, "given": lambda n: _seated(family(n), game), "depth": depth})


def _explained(family: Callable[[int], Any]) -> Callable[[int], Any]:
    """A user's function may fail at a depth that only the slider reaches."""

    @cache
    def member(depth: int) -> Any:
        try:
            return family(depth)
        except Exception as error:
            raise ValueError(f"Your function failed at depth {depth}: {error!r}") from error

    return member
