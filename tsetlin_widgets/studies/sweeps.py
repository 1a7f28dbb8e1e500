"""A table of results over a grid of parameters."""

import itertools
import math
import warnings
from collections.abc import Callable, Mapping, Sized
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import checks
from ..checks import Floats
from ..numerics.statistics import Estimate, standard_error
from ..numerics.work import NoExactResult
from ..system import System

if TYPE_CHECKING:
    import pandas as pd

    from ..simulation import Run

MAX_POINTS = 1_000_000
Measure = Callable[[Any], Any]


def sweep(
    build: Callable[..., System],
    *,
    steps: int | None = None,
    runs: int = 12,
    seed: int | None = None,
    player: int | None = 0,
    measure: Measure | Mapping[str, Measure] | None = None,
    jobs: int | None = None,
    progress: bool = True,
    **grid: Any,
) -> "pd.DataFrame":
    """One row for each combination of the `grid`, which `build` takes as keywords.

    The column `payoff` is exact, or with `steps` the mean of `runs` simulated runs, beside its
    `standard_error`. `player=None` averages over the players. A `measure` of your own takes the
    system (or the run) and gives a number (or one per run), for a column named `value`. A dict
    of measures gives each its own column, beside `<name>_standard_error`, all from the same runs.
    Where no exact result exists, the row has NaN and a `note`.

    Every point uses the same `seed`, kept in `table.attrs`, so rows depend neither on the grid
    nor on the workers. `jobs` is joblib's `n_jobs`; `joblib.parallel_config` chooses a cluster.
    Ctrl-C returns the finished rows. After an error they are in its attribute `finished`.
    """
    import joblib
    import pandas as pd
    from tqdm.auto import tqdm

    measures = _measures(measure)
    columns = [*itertools.chain(*measures), "method", "note"]
    points = _points(grid, columns)
    if not callable(build):
        raise ValueError(
            f"build is {checks.shown(build)}, but it must be a function from the grid's keywords "
            "to a System, like lambda depth: System(game, linear(2, depth))."
        )
    runs, seed, simulation = checks.whole("runs", runs, 1, 10**6), checks.seed(seed), None
    if steps is not None:
        simulation = {"steps": checks.whole("steps", steps, 1, 10**13), "runs": runs, "seed": seed}
    rows: dict[int, dict[str, Any]] = {}

    def table() -> "pd.DataFrame":
        listed = [{**points[number], **rows[number]} for number in sorted(rows)]
        frame = pd.DataFrame(listed, columns=[*grid, *columns])
        frame.attrs.update(simulation or {}, complete=len(rows) == len(points))
        return frame

    tasks = (
        joblib.delayed(_row)(number, build, point, simulation, player, measures)
        for number, point in enumerate(points)
    )
    try:
        results = joblib.Parallel(jobs, return_as="generator_unordered")(tasks)
        for number, row in tqdm(results, total=len(points), disable=not progress, leave=False):
            rows[number] = row
    except KeyboardInterrupt:
        warnings.warn(f"Interrupted: {len(rows)} of {len(points)} rows finished.", stacklevel=2)
    except Exception as error:
        vars(error)["finished"] = table()
        raise
    return table()


def _measures(measure: Any) -> dict[tuple[str, str], Measure | None]:
    """By the columns of its value and of its standard error. None stands for the payoff."""
    if measure is None or callable(measure):
        return {("value" if measure else "payoff", "standard_error"): measure}
    named = measure.items() if isinstance(measure, Mapping) else ()
    if not (named and all(isinstance(name, str) and callable(own) for name, own in named)):
        raise ValueError(
            f"measure is {checks.shown(measure)}, but it must be a function, or a dict of them by "
            'name, like {"regret": lambda run: run.regret()}.'
        )
    for name in measure.keys() & {"method", "note", *(f"{own}_standard_error" for own in measure)}:
        raise ValueError(f"measure has {name!r}, which is another column of results. Rename it.")
    return {(name, f"{name}_standard_error"): own for name, own in named}


def _points(grid: dict[str, Any], reserved: list[str]) -> list[dict[str, Any]]:
    axes = {}
    for name, values in grid.items():
        if name in reserved:
            raise ValueError(f"The grid has {name}=, which is a column of results. Rename it.")
        single = isinstance(values, str) or not np.iterable(values)
        if not (single or isinstance(values, Sized)):
            values = list(itertools.islice(values, MAX_POINTS + 1))
        axes[name] = [values] if single else values
        if not checks.length(axes[name]):
            raise ValueError(f"{name} is {checks.shown(values)}. Give it at least one value.")
    count = math.prod(map(checks.length, axes.values()))
    if count > MAX_POINTS:
        raise ValueError(f"The grid has {count:,} points, but the limit is {MAX_POINTS:,}.")
    return [dict(zip(axes, point, strict=True)) for point in itertools.product(*axes.values())]


def _row(
    number: int,
    build: Callable[..., System],
    point: dict[str, Any],
    simulation: dict[str, int] | None,
    player: int | None,
    measures: dict[tuple[str, str], Measure | None],
) -> tuple[int, dict[str, Any]]:
    row: dict[str, Any] = {"method": "simulated" if simulation else "exact", "note": ""}
    try:
        system = build(**point)
        if not isinstance(system, System):
            raise ValueError(f"build returned {checks.shown(system)}, but it must return a System.")
        run = system.simulate(**simulation) if simulation else None
        for columns, measure in measures.items():
            try:
                value, error = _measured(measure, system, run, player)
            except NoExactResult as refusal:
                value, error, row["note"] = np.nan, np.nan, str(refusal)
            else:
                row["method"] = row["method"] if error is None else "simulated"
            row.update(zip(columns, (value, 0.0 if error is None else error), strict=True))
    except NoExactResult as refusal:
        row.update(dict.fromkeys(itertools.chain(*measures), np.nan), note=str(refusal))
    except Exception as error:
        error.add_note(f"This happened at the grid point {point}.")
        raise
    return number, row


def _measured(
    measure: Measure | None, system: System, run: "Run[System] | None", player: int | None
) -> tuple[Any, float | None]:
    """A value and its standard error, which is None if it is exact."""
    if run is not None:
        values = _of_each_run(measure, run) if measure else run.payoff(player)
        return values.mean(), standard_error(values)
    value = measure(system) if measure else system.payoff(player)
    return (float(value), value.standard_error) if isinstance(value, Estimate) else (value, None)


def _of_each_run(measure: Measure, run: "Run[System]") -> Floats:
    """One number, or one for each run."""
    plays, values = run.plays, np.atleast_1d(measure(run))
    fits = values.shape in ((1,), (run.runs,))
    if fits and len(values) > 1:
        # Two shares of actions look like two runs, until there is only one run. A measure that
        # fails there does depend on the count of runs.
        with suppress(ValueError, LookupError), warnings.catch_warnings(action="ignore"):
            fits = np.size(measure(run.system.simulate(plays, 1, run.seed))) != len(values)
    if not fits:
        raise ValueError(
            f"measure gave {checks.size(values.shape)}, which is not by run. It must give one "
            f"number, or one for each of the {run.runs:,} runs: pick one, like "
            "lambda run: run.frequencies()[0]."
        )
    return values
