"""Other automata in the first player's place, for comparison on one plot."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from matplotlib.lines import Line2D

from ..learners import Learner
from ..learners.names import numbered
from ..studies import Family
from ..system import System
from .plot import Plot
from .style import SIMULATED, series

# A learner, or a function from a depth to one.
Rival = Learner | Callable[[int], Learner]


def at_depth(rival: Rival, depth: int | None) -> Learner:
    """`depth` serves if the rival is a function."""
    return rival(depth or 1) if callable(rival) else rival


def standing_in(system: System, player: Learner) -> System:
    return System(system.game, player, *system.players[1:], start=system.start)


def family_of(system: System, rival: Rival) -> Family:
    """The system with `rival` at any depth. A learner that has no depth stays as it is."""
    if not callable(rival):
        return Family.of(standing_in(system, rival), vary=0)
    key = (rival, system.game, system.players[1:], system.start)
    return Family.of_function(lambda depth: standing_in(system, rival(depth)), key)


def names_of(learners: Sequence[Learner], depths_matter: bool = True) -> list[str]:
    """Short names that all differ: "L" and "D", but "L, n = 3" and "L, n = 5"."""
    depths_differ = depths_matter and len({own.depth for own in learners} - {None}) > 1
    names = []
    for learner in learners:
        namesakes = [other for other in learners if other.short_name == learner.short_name]
        details = [
            f"n = {value}" if argument == "depth" else f"{argument.replace('_', ' ')} {value:g}"
            for argument, value in _numbers(learner).items()
            if (depths_differ and argument == "depth")
            or any(_numbers(other).get(argument) != value for other in namesakes)
        ]
        names.append(", ".join([learner.short_name, *details]))
    return numbered(names)


def _numbers(learner: Learner) -> dict[str, float]:
    arguments = learner.spec.arguments.items()
    return {name: value for name, value in arguments if isinstance(value, int | float)}


class RivalCurves:
    """A changing number of curves, told apart by dash and colour."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._lines: list[Line2D] = []
        # The runs may be in the same picture, and have that colour to themselves.
        self._looks = (look for look in map(series, count(1)) if look[0] != SIMULATED)

    def show(self, curves: Sequence[tuple[Any, Any, str]]) -> list[tuple[Line2D, str]]:
        """Draw each `(x, y, name)`, and return the entries for a key. One may have no name."""
        while len(self._lines) < len(curves):
            color, dashes, _ = next(self._looks)
            self._lines.append(self._plot.line(color, 1.9, linestyle=dashes, zorder=3))
        for index, line in enumerate(self._lines):
            line.set_data(curves[index][:2] if index < len(curves) else ([], []))
        named = zip(self._lines, curves, strict=False)
        return [(line, name) for line, (_, _, name) in named if name]
