"""The public plotting functions. Each draws on `ax`, or on a new figure, and returns the axes.

A `subject` is a `System`, for the exact results alone, or a `Run`, for its simulation as well.
Results that do not exist, or would take long, are left out.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from .. import catalogue, checks
from ..games import Game
from ..learners import Diagram, Learner
from ..numerics.work import FOR_FIGURES
from ..simulation import Run
from ..studies.analysis import Analysis
from ..studies.family import Build, Family
from ..system import System
from .board import Panel, arrange
from .depth_curves import CurveRival, highest
from .drawing import (
    Subject,
    analysis_of,
    checked_run,
    draw_subject,
    drawn,
    horizon_of,
    new_figure,
    player_of,
    system_of,
    width_for,
)
from .panels import (
    Cells,
    Convergence,
    Crowd,
    Memory,
    Plays,
    Probabilities,
    Scoreboard,
    Spread,
    StateGraph,
    Timeline,
    Votes,
    graph_height,
)
from .panels.plays import check_drawable
from .plot import Plot
from .rivals import Rival, at_depth, family_of


def state_graph(subject: Diagram | Subject, player: int = 0, ax: Axes | None = None) -> Axes:
    """The state graph. Shades and ticks are exact occupancy, and bars simulated, on a square-root
    scale. The ring is the first run's present state. `Automaton.graph()` gives the graph itself."""
    learner = subject if isinstance(subject, Learner) else player_of(subject, player)
    if learner.diagram is None:
        raise ValueError(f"{learner.name} has no states to draw. Use plots.probabilities(run).")
    size = (62, graph_height(learner.actions))
    if isinstance(subject, Learner):
        return drawn(StateGraph, ax, size, lambda plot: plot.show_alone(subject))
    return draw_subject(StateGraph, subject, ax, size, player=player)


def scoreboard(subject: Subject, best: int | None = None, ax: Axes | None = None) -> Axes:
    """An automaton of two actions against L and D of its size and Cover and Hellman's bound, in
    its medium and the mirror image. `best` adds `best_automaton` with that many states."""
    if player_of(subject, 0).diagram is None:
        raise ValueError(f"{player_of(subject, 0).name} has no states, so no bound applies to it.")
    return draw_subject(Scoreboard, subject, ax, (40, 21), best=best)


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
        player_of(subject, player)
    rivals = _rivals(system_of(subject).game, rivals, analysis_of(subject).depth or 5)
    options = {"player": player, "horizon": horizon_of(subject, horizon), "rivals": rivals}
    return draw_subject(Convergence, subject, ax, (44, 27), **options)


def memory(
    subject: Subject | Build | Mapping[int, System | float],
    player: int = 0,
    log: bool = False,
    max_depth: int | None = None,
    vary: int | None = None,
    rivals: Sequence[CurveRival] = (),
    ax: Axes | None = None,
) -> Axes:
    """W against the depth, with the limit, a zero-sum game's bounds and value, or the best depth.

    `subject` may be a function from a depth to a system, or a mapping from depths to systems, any
    but one of which may be replaced by its W. Otherwise all depths vary together, or only that of
    the player `vary`. `rivals` adds the curves of other automata, or of pairs `(name, {depth: W})`.
    """
    if max_depth is not None:
        max_depth = checks.whole("max_depth", max_depth, 2, 10**12)
    known = None
    if isinstance(subject, Mapping):
        analysis, known = _listed(subject, player, max_depth)
    elif callable(subject):
        family = Family.of_function(subject)
        analysis = Analysis(family(1), family, limits=FOR_FIGURES)
    else:
        analysis = analysis_of(subject, vary)
    options: dict[str, Any] = {
        "player": analysis.system.index(player),
        "log": log,
        "max_depth": max_depth,
    }
    options["rivals"] = _rivals(analysis.system.game, rivals, analysis.depth or 1)
    return drawn(Memory, ax, (40, 27), lambda plot: plot.update(analysis, **options, known=known))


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
    contenders = _rivals(game, automata, depth)
    if not contenders:
        raise ValueError("automata is empty. List the automata to compare.")
    # One that has an exact W comes first, since the plots mark the first one's.
    first, *rivals = sorted(contenders, key=lambda own: at_depth(own, depth).automaton is None)
    system = System(game, at_depth(first, depth))
    own_depth = depth if callable(first) else first.depth
    analysis = Analysis(system, family_of(system, first), own_depth, FOR_FIGURES)
    last, fixed = horizon_of(system, horizon), [at_depth(rival, depth) for rival in rivals]
    if axes is None:
        panels = [Panel(Memory, {}, height=27), Panel(Convergence, {}, 1.25, 27)]
        figure, frames = new_figure(76, 27), arrange([panels], 76)
        axes = [figure.add_axes(p.plot.box(f, 76, 27)) for p, f in zip(panels, frames, strict=True)]

    def learning_curves(plot: Plot) -> None:
        plot.with_runs = False
        plot.update(analysis, horizon=last, rivals=fixed)

    return [
        drawn(Memory, axes[0], (0, 0), lambda plot: plot.update(analysis, rivals=rivals)),
        drawn(Convergence, axes[1], (0, 0), learning_curves),
    ]


def cells(subject: Subject, ax: Axes | None = None) -> Axes:
    """How often each cell of a two-player game is played, with the deciding row or column."""
    return draw_subject(Cells, subject, ax, (width_for(system_of(subject).game, Cells, 32), 27))


def plays(subject: Subject, noiseless: System | None = None, ax: Axes | None = None) -> Axes:
    """The plays of a two-player game as a graph on its matrix, coloured by basin.

    A random game has no basins, but may borrow those of its `noiseless` version.
    """
    game = system_of(subject).game
    check_drawable(game)
    return draw_subject(Plays, subject, ax, (width_for(game, Plays, 48), 38), noiseless=noiseless)


def timeline(run: Run, window: int | None = None, ax: Axes | None = None) -> Axes:
    """The regime against the action played, over the last `window` plays of the first run."""
    window = None if window is None else checks.whole("window", window, 1, 10**9)
    return draw_subject(Timeline, checked_run(run), ax, (62, 17), window=window)


def probabilities(
    run: Run, player: int = 0, horizon: int | None = None, ax: Axes | None = None
) -> Axes:
    """A scheme's action probabilities over time; the first run's are bold."""
    player_of(checked_run(run), player)
    return draw_subject(
        Probabilities, run, ax, (44, 24), player=player, horizon=horizon_of(run, horizon)
    )


def crowd(run: Run, ax: Axes | None = None) -> Axes:
    """The present votes of the first run of a Goore game."""
    return draw_subject(Crowd, checked_run(run), ax, (44, 20))


def votes(subject: Subject, ax: Axes | None = None) -> Axes:
    """The histogram of a Goore game's share of yes votes, against its reward curve."""
    return draw_subject(Votes, subject, ax, (40, 27))


def spread(subject: Subject, ax: Axes | None = None) -> Axes:
    """The mean number of a crowd's players on each strategy, as in a distribution game."""
    return draw_subject(Spread, subject, ax, (44, 22))


def _rivals(game: Game, rivals: Sequence[Any], depth: int) -> list[Any]:
    """A bare factory, like `linear`, stands for its learner with the game's actions."""
    return [
        kind.from_menu(game.actions[0], depth=depth) if (kind := catalogue.kind_of(own)) else own
        for own in rivals
    ]


def _listed(members: Mapping, player: int, deepest: int | None) -> tuple[Analysis, tuple]:
    """The analysis of the mapping's system, and W(n) with its best depth."""
    members = {checks.whole("a depth", depth, 1, 10**12): own for depth, own in members.items()}
    systems = {depth: own for depth, own in members.items() if isinstance(own, System)}
    if not systems:
        raise ValueError(
            "subject maps no depth to a System, but the plot needs one for the game. Give it in "
            "place of one W, like {1: 0.47, 2: system, 3: 0.56}."
        )
    depth, curve = min(systems), {}
    for at, own in members.items():
        if at not in systems:
            curve[at] = checks.number(f"subject[{at}]", own, -1, 1)
        elif (payoff := analysis_of(own).payoff(player).value) is not None:
            curve[at] = payoff
    curve = {at: payoff for at, payoff in curve.items() if at <= (deepest or at)}
    system, family = systems[depth], Family.of_function(systems.__getitem__)
    best = highest(curve) if curve and system.game.regimes > 1 else None
    analysis = Analysis(system, family, depth if len(systems) == 1 else None, FOR_FIGURES)
    return analysis, (curve or {depth: float("nan")}, best)
