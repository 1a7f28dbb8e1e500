"""The public plots of a clause and of a Tsetlin machine. Each draws on `ax`, or on a new figure.

A clause's `subject` is a `Clause`, for the exact results alone, or its run. A machine's is a
fitted `TsetlinMachine`, or its run, of which the first machine is drawn.
"""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from .. import checks
from ..machines import Clause, TsetlinMachine
from ..machines.clause_run import ClauseRun
from ..machines.machine_run import MachineRun
from ..machines.runs import MAX_EXAMPLES_SEEN
from ..numerics.work import FOR_FIGURES
from ..studies.learning import ClauseAnalysis, TaskAnalysis
from .drawing import drawn
from .panels.accuracy import ClauseAccuracy, MachineAccuracy
from .panels.clause_grid import ClauseGrid, MachinePlot
from .panels.clause_states import ClauseStates
from .panels.machine_rules import MachineRules
from .panels.machine_votes import ClassVotes
from .panels.rules_held import RulesHeld
from .plot import Plot

Size = tuple[float, float]


def clause_states(subject: Clause | ClauseRun, ax: Axes | None = None) -> Axes:
    """Each literal's automaton, with exact occupancy as ticks and simulated as bars."""
    return _of_runs(ClauseStates, subject, ax, (52, 22))


def rules_held(subject: Clause | ClauseRun, ax: Axes | None = None) -> Axes:
    """The commonest rules, each with its share of the time."""
    return _of_runs(RulesHeld, subject, ax, (36, 22))


def accuracy(
    subject: Clause | ClauseRun | MachineRun, horizon: int | None = None, ax: Axes | None = None
) -> Axes:
    """Accuracy against the examples seen, up to `horizon`."""
    if horizon is None:
        horizon = getattr(subject, "plays", 0) or 10_000
    horizon = checks.whole("horizon", horizon, 1, MAX_EXAMPLES_SEEN)
    kind = MachineAccuracy if isinstance(subject, MachineRun) else ClauseAccuracy
    return _of_runs(kind, subject, ax, (44, 25), horizon=horizon)


def clause_grid(subject: TsetlinMachine | MachineRun, ax: Axes | None = None) -> Axes:
    """The state of every automaton, with a run's last feedback and moves."""
    return _of_machine(ClauseGrid, subject, ax, (48, 28))


def machine_rules(
    subject: TsetlinMachine | MachineRun, bits: Sequence[int] = (), ax: Axes | None = None
) -> Axes:
    """The rules in words. Those that are true of the input `bits` are marked."""
    return _of_machine(MachineRules, subject, ax, (40, 20), bits=bits)


def class_votes(
    subject: TsetlinMachine | MachineRun, bits: Sequence[int], ax: Axes | None = None
) -> Axes:
    """The votes for and against each class, for the input `bits`."""
    return _of_machine(ClassVotes, subject, ax, (36, 14), bits=bits)


def _of_runs(kind: type[Plot], subject: Any, ax: Axes | None, size: Size, **options: Any) -> Axes:
    run: Any = None if isinstance(subject, Clause) else subject
    analysis: Any
    if kind is MachineAccuracy:
        analysis = TaskAnalysis(run.task)
    elif isinstance(subject, Clause | ClauseRun):
        clause: Any = subject if isinstance(subject, Clause) else subject.clause
        analysis = ClauseAnalysis(clause, FOR_FIGURES)
        if run is None and (refusal := analysis.long_run().refusal):
            raise refusal
    else:
        raise ValueError(
            f"subject is {checks.shown(subject)}, but it must be a Clause, or the run that "
            "simulate returns."
        )

    def show(plot: Plot) -> None:
        plot.with_runs = run is not None
        plot.update(analysis, **options)
        plot.follow(run)

    return drawn(kind, ax, size, show)


def _of_machine(
    kind: type[MachinePlot], subject: Any, ax: Axes | None, size: Size, **options: Any
) -> Axes:
    is_run = isinstance(subject, MachineRun)
    machine, step = (subject.machines[0], subject.latest) if is_run else (subject, None)
    if not hasattr(machine, "teams_"):
        raise ValueError(
            f"subject is {checks.shown(subject)}, but it must be a fitted TsetlinMachine, or the "
            "run that its simulate returns."
        )

    def show(plot: MachinePlot) -> None:
        plot.with_runs = is_run
        plot.lay_out(machine, **options)
        plot.show(machine, step)

    return drawn(kind, ax, size, show)
