"""The public plotting functions for a race. They behave as those in `figures` do."""

from typing import Any

from matplotlib.axes import Axes

from .. import checks
from ..studies.racing import Race
from .drawing import drawn
from .panels.race_courses import ChanceOfBest, Regret
from .panels.standings import Standings
from .plot import Plot


def regret(race: Race, ax: Axes | None = None) -> Axes:
    """Each learner's regret against the plays: exact, or the runs' mean ± 2 standard errors."""
    return _draw_race(Regret, race, ax, (42, 28))


def chance_of_best(race: Race, ax: Axes | None = None) -> Axes:
    """As `regret`, each learner's chance of playing a best action."""
    return _draw_race(ChanceOfBest, race, ax, (42, 28))


def standings(race: Race, ax: Axes | None = None) -> Axes:
    """The table of regret, accuracy and plays to settle. `race.table()` has its numbers."""
    return _draw_race(Standings, race, ax, (68, 5 + 1.8 * len(_checked(race).systems)))


def _checked(race: Any) -> Race:
    if not isinstance(race, Race):
        raise ValueError(
            f"race is {checks.shown(race)}, but it must be a race, like "
            "tw.race(medium, [tw.linear(2, 3), tw.ucb(2)])."
        )
    return race


def _draw_race(kind: type[Plot], race: Race, ax: Axes | None, size: tuple[float, float]) -> Axes:
    def show(plot: Any) -> None:
        plot.update(race.exact, race.horizon)
        plot.follow(race)

    _checked(race)
    return drawn(kind, ax, size, show)
