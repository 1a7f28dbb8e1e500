"""Other automata in the first player's place, for comparison on one plot."""

from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.lines import Line2D

from ..learners import Classical, krinsky, krylov, linear, tsetlin_krylov
from ..lineup import Player
from ..studies import Family
from ..system import System
from .plot import Plot
from .style import series

FACTORIES = (linear, tsetlin_krylov, krinsky, krylov)
# An automaton or a scheme, or a function from a depth to an automaton.
Rival = Player | Callable[[int], Player]


def standing_in(system: System, rival: Rival, depth: int) -> System:
    """The system with `rival` for its first player. `depth` serves if it is a function."""
    player = rival(depth) if callable(rival) else rival
    return System(system.game, player, *system.players[1:], start=system.start)


def family_of(system: System, rival: Rival) -> Family:
    """As `standing_in`, at any depth. An automaton that has no depth stays as it is."""
    if not callable(rival):
        return Family.of(standing_in(system, rival, 1), vary=0)
    key = (rival, system.game, system.players[1:], system.start)
    return Family.of_function(lambda depth: standing_in(system, rival, depth), key)


def short_name(rival: Rival, system: System, usual_depth: int | None = None) -> str:
    """A classical automaton goes by its letter, and by its depth if that is not the usual one."""
    player = system.players[0]
    if isinstance(player, Classical) and not callable(rival):
        return (
            f"{player.kind}, n = {player.depth}"
            if usual_depth not in (None, player.depth)
            else player.kind
        )
    return player.name


class RivalCurves:
    """A changing number of curves, told apart by dash and colour."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._lines: list[Line2D] = []

    def show(self, curves: Sequence[tuple[Any, Any, str]]) -> list[tuple[Line2D, str]]:
        """Draw each `(x, y, name)`, and return the entries for a key."""
        while len(self._lines) < len(curves):
            color, dashes, _ = series(1 + len(self._lines))
            self._lines.append(self._plot.line(color, 1.9, linestyle=dashes, zorder=3))
        for index, line in enumerate(self._lines):
            line.set_data(curves[index][:2] if index < len(curves) else ([], []))
        return [(line, name) for line, (_, _, name) in zip(self._lines, curves, strict=False)]
