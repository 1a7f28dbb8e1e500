"""The public plotting functions. Each draws on `ax`, or on a new figure, and returns the axes.

A `subject` is a `System`, for the exact results alone, or a `Run`, for its simulation as well.
Results that do not exist, or would take long, are left out.
"""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes

from .. import checks
from ..games import Game
from ..learners import Automaton, Classical, Scheme
from ..numerics.work import FOR_FIGURES
from ..simulation import Run
from ..studies.analysis import Analysis
from ..studies.family import Build, Family
from ..system import System
from .board import Board, Panel
from .panels import (
    Cells,
    Convergence,
    Crowd,
    Memory,
    Plays,
    Probabilities,
    StateGraph,
    Timeline,
    Votes,
    graph_height,
)
from .plot import Plot
from .rivals import FACTORIES, Rival, family_of, standing_in

Subject = System | Run


def state_graph(subject: Automaton | Subject, player: int = 0, ax: Axes | None = None) -> Axes:
    """The state graph. Shades and ticks are exact occupancy, and bars simulated, on a square-root
    scale. The ring is the first run's present state. `Automaton.graph()` gives the graph itself."""
    automaton = subject if isinstance(subject, Automaton | Scheme) else _player(subject, player)
    if not isinstance(automaton, Automaton):
        raise ValueError(f"{automaton.name} has no states to draw. Use plots.probabilities(run).")
    size = (62, graph_height(automaton.actions))
    if isinstance(subject, Automaton):
        plot = StateGraph(ax or _new_axes(StateGraph, *size), _em())
        plot.show_alone(subject)
        return plot.ax
    return _draw(StateGraph, subject, ax, size, player=player)


def convergence(
    subject: Subject,
    player: int | None = 0,
    horizon: int | None = None,
    rivals: Sequence[Rival] = (),
    ax: Axes | None = None,
) -> Axes:
    """Running averages against W, chance, and the exact mean ± 2 s.d., up to `horizon` plays.

    `player=None` averages over the players. `rivals` adds other automata's expected curves.
    """
    if player is not None:
        _player(subject, player)
    options = {"player": player, "horizon": _horizon(subject, horizon), "rivals": rivals}
    return _draw(Convergence, subject, ax, (44, 27), **options)


def memory(
    subject: Subject | Build,
    player: int = 0,
    log: bool = False,
    max_depth: int | None = None,
    vary: int | None = None,
    rivals: Sequence[Rival] = (),
    ax: Axes | None = None,
) -> Axes:
    """W against the depth, with the limit, a zero-sum game's bounds and value, or the best depth.

    `subject` may be a function from a depth to a system. Otherwise all depths vary together, or
    only that of the player `vary`. `rivals` adds the curves of other automata.
    """
    if max_depth is not None:
        max_depth = checks.whole("max_depth", max_depth, 2, 10**12)
    if callable(subject):
        family = Family.of_function(subject)
        analysis = Analysis(family(1), family, limits=FOR_FIGURES)
    else:
        analysis = _analysis(subject, vary)
    options = {"player": player, "log": log, "max_depth": max_depth, "rivals": rivals}
    plot = Memory(ax or _new_axes(Memory, 40, 27), _em())
    plot.update(analysis, **options)  # type: ignore[arg-type]
    return plot.ax


def compare(
    game: Game,
    automata: Sequence[Rival],
    depth: int = 5,
    horizon: int = 100_000,
    axes: Sequence[Axes] | None = None,
) -> Sequence[Axes]:
    """Several automata in one medium: W(n), and the expected learning curves, on two `axes`.

    Any of `automata` may be a factory like `linear`, or a function of the depth; its learning
    curve is then for `depth`.
    """
    ordered = sorted(
        _rivals(game, automata, depth), key=lambda automaton: isinstance(automaton, Scheme)
    )
    if not ordered:
        raise ValueError("automata is empty. List the automata to compare.")
    first, *rivals = ordered
    system = System(game, first(depth) if callable(first) else first)
    own_depth = first.depth if isinstance(first, Classical) else None
    if axes is None:
        import matplotlib.pyplot as plt

        figure = plt.figure(layout="none")
        panels = [[Panel(Memory, {}, height=27), Panel(Convergence, {}, 1.25, 27)]]
        plots = Board(_em(), figure).lay_out(panels, 76)
    else:
        plots = [Memory(axes[0], _em()), Convergence(axes[1], _em())]
    analysis = Analysis(system, family_of(system, first), own_depth, FOR_FIGURES)
    plots[1].with_runs = False
    plots[0].update(analysis, rivals=rivals)
    fixed = [standing_in(system, rival, depth).players[0] for rival in rivals]
    plots[1].update(analysis, horizon=_horizon(system, horizon), rivals=fixed)
    return [plot.ax for plot in plots]


def cells(subject: Subject, ax: Axes | None = None) -> Axes:
    """How often each cell of a two-player game is played, with the deciding row or column."""
    return _draw(Cells, subject, ax, (32, 27))


def plays(subject: Subject, noiseless: System | None = None, ax: Axes | None = None) -> Axes:
    """The plays of a two-player game as a graph on its matrix, coloured by basin.

    A random game has no basins, but may borrow those of its `noiseless` version.
    """
    return _draw(Plays, subject, ax, (48, 38), noiseless=noiseless)


def timeline(run: Run, window: int | None = None, ax: Axes | None = None) -> Axes:
    """The regime against the action played, over the last `window` plays of the first run."""
    window = None if window is None else checks.whole("window", window, 1, 10**9)
    return _draw(Timeline, _run(run), ax, (62, 17), window=window)


def probabilities(
    run: Run, player: int = 0, horizon: int | None = None, ax: Axes | None = None
) -> Axes:
    """A scheme's action probabilities over time; the first run's are bold."""
    _player(_run(run), player)
    return _draw(Probabilities, run, ax, (44, 24), player=player, horizon=_horizon(run, horizon))


def crowd(run: Run, ax: Axes | None = None) -> Axes:
    """The present votes of the first run of a Goore game."""
    return _draw(Crowd, _run(run), ax, (44, 20))


def votes(subject: Subject, ax: Axes | None = None) -> Axes:
    """The histogram of a Goore game's share of yes votes, against its reward curve."""
    return _draw(Votes, subject, ax, (40, 27))


def portrait(automaton: Automaton) -> bytes:
    """The PNG by which an automaton shows itself in a notebook."""
    board, panel = Board(12), Panel(StateGraph, {}, height=graph_height(automaton.actions) - 3)
    (plot,) = board.lay_out([[panel]], 62)
    assert isinstance(plot, StateGraph)
    plot.show_alone(automaton)
    image = io.BytesIO()
    board.figure.savefig(
        image, format="png", dpi=80, bbox_inches=board.figure.bbox_inches.padded(0.08)
    )
    return image.getvalue()


def _em() -> float:
    return float(matplotlib.rcParams["font.size"])


def _new_axes(kind: type[Plot], width: float, height: float) -> Axes:
    """Through pyplot, so that it shows in a notebook and with `plt.show()`."""
    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=(width * _em() / 72, height * _em() / 72), layout="none")
    return figure.add_axes(kind.box((0.3, 0.2, width - 0.6, height - 0.4), width, height))


def _system(subject: Any) -> System:
    system = subject.system if isinstance(subject, Run) else subject
    if not isinstance(system, System):
        raise ValueError(
            f"subject is {checks.shown(subject)}, but it must be a System, or the Run that its "
            "simulate returns."
        )
    return system


def _run(run: Any) -> Run:
    if not isinstance(run, Run):
        raise ValueError(f"run is {checks.shown(run)}, but it must be a Run, from System.simulate.")
    return run


def _rivals(game: Game, rivals: Sequence[Any], depth: int) -> list[Rival]:
    """A bare factory, like `linear`, stands for its automaton with the game's actions."""
    return [own(game.actions[0], depth) if own in FACTORIES else own for own in rivals]


def _player(subject: Any, player: int) -> Automaton | Scheme:
    system = _system(subject)
    return system.players[system.index(player)]


def _horizon(subject: Subject, horizon: int | None) -> int:
    if horizon is None:
        return subject.plays if isinstance(subject, Run) else 100_000
    return checks.whole("horizon", horizon, 1, 10**15)


def _analysis(subject: Subject, vary: int | None = None) -> Analysis:
    return Analysis.of(_system(subject), vary, FOR_FIGURES)


def _draw(
    kind: type[Plot], subject: Subject, ax: Axes | None, size: tuple[float, float], **options: Any
) -> Axes:
    analysis = _analysis(subject)
    plot = kind(ax or _new_axes(kind, *size), _em())
    plot.with_runs = isinstance(subject, Run)
    plot.update(analysis, **options)
    plot.follow(subject if isinstance(subject, Run) else None)
    return plot.ax
