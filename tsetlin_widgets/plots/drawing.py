"""What the public plotting functions share: checks of a subject, and the figure to draw on."""

from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import checks
from ..games import Game
from ..learners import Learner
from ..numerics.work import FOR_FIGURES
from ..simulation import Run
from ..studies.analysis import Analysis
from ..system import System
from .matrix_plot import MatrixPlot
from .plot import Frame, Plot
from .theme import adapted

Subject = System | Run
# In ems. A figure grows to show all that it holds, but no further than this.
_LARGEST_FIGURE = 140


def _em() -> float:
    return float(matplotlib.rcParams["font.size"])


def width_for(game: Game, kind: type[MatrixPlot], usual: float) -> float:
    needed = 5 + kind.least_cell.real * game.actions[-1]
    return max(usual, needed) if needed <= _LARGEST_FIGURE else usual


def new_figure(width: float, height: float) -> Figure:
    """Through pyplot, so that it shows in a notebook and with `plt.show()`."""
    import matplotlib.pyplot as plt

    return plt.figure(figsize=(width * _em() / 72, height * _em() / 72), layout="none")


def drawn(
    kind: type[Plot], ax: Axes | None, size: tuple[float, float], show: Callable[[Any], None]
) -> Axes:
    """`show` a plot on `ax`, or on a new figure of `size` ems that grows if the plot needs it."""

    def box(width: float, height: float) -> Frame:
        return kind.box((0.3, 0.2, width - 0.6, height - 0.4), width, height)

    own = ax or new_figure(*size).add_axes(box(*size))
    with adapted(own):
        plot = kind(own, _em())
        show(plot)
        taller = (size[0], plot.least_height + 0.5)
        if ax is None and size[1] < taller[1] <= _LARGEST_FIGURE:
            own.figure.set_figheight(taller[1] * _em() / 72)
            plot.move_to(box(*taller))
            show(plot)
    return own


def system_of(subject: Any) -> System:
    system = subject.system if isinstance(subject, Run) else subject
    if not isinstance(system, System):
        raise ValueError(
            f"subject is {checks.shown(subject)}, but it must be a System, or the Run that its "
            "simulate returns."
        )
    return system


def checked_run(run: Any) -> Run:
    if not isinstance(run, Run):
        raise ValueError(f"run is {checks.shown(run)}, but it must be a Run, from System.simulate.")
    return run


def player_of(subject: Any, player: int) -> Learner:
    system = system_of(subject)
    return system.players[system.index(player)]


def horizon_of(subject: Subject, horizon: int | None) -> int:
    if horizon is None:
        return subject.plays if isinstance(subject, Run) else 100_000
    return checks.whole("horizon", horizon, 1, 10**15)


def analysis_of(subject: Subject, vary: int | None = None) -> Analysis:
    return Analysis.of(system_of(subject), vary, FOR_FIGURES)


def draw_subject(
    kind: type[Plot], subject: Subject, ax: Axes | None, size: tuple[float, float], **options: Any
) -> Axes:
    analysis, run = analysis_of(subject), subject if isinstance(subject, Run) else None

    def show(plot: Plot) -> None:
        plot.with_runs = run is not None
        plot.update(analysis, **options)
        plot.follow(run)

    return drawn(kind, ax, size, show)
