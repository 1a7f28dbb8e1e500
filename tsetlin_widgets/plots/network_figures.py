"""The public plotting functions for network games. They behave as those in `figures` do."""

from matplotlib.axes import Axes

from .. import checks
from ..simulation import Run
from ..simulation.replays import MAX_TRACE_ENTRIES
from .drawing import checked_run, draw_subject
from .panels import Network, SpaceTime
from .panels.space_time import extent


def network(run: Run, ax: Axes | None = None) -> Axes:
    """The present actions of the first run of a network game.

    Nodes stand at their `pos` if the graph gave each one, and nodes named (row, column) on a grid.
    """
    return draw_subject(Network, checked_run(run), ax, (40, 36))


def space_time(
    run: Run, window: int | None = None, nodes: int | None = None, ax: Axes | None = None
) -> Axes:
    """The history of the first run of a network game: the first `nodes` across, by default up to
    300, and `window` plays downwards. The lowest row has the present actions."""
    players = len(checked_run(run).system.players)
    if window is not None:
        window = checks.whole("window", window, 1, MAX_TRACE_ENTRIES // players)
    if nodes is not None:
        nodes = checks.whole("nodes", nodes, 1, players)
    rows, columns = extent(players, window, nodes)
    return draw_subject(
        SpaceTime, run, ax, (52, 34), window=min(rows, run.plays + 1), nodes=columns
    )
