"""The compiled loop that follows a chain play by play, for `regret`."""

import numpy as np

from ..checks import Floats, Ints
from ..numerics.jit import jit
from .chain import NEGLIGIBLE


@jit
def step_on(
    starts: Ints,
    sources: Ints,
    chances: Floats,
    gaps: Floats,
    where: Floats,
    lost: float,
    first: int,
    end: int,
    steps: Ints,
    found: Floats,
) -> float:
    """Make the plays from `first` up to `end`, by transitions listed by target. `where` moves on in
    place, `found` gets a row for each of `steps`, and the result is `lost` with these plays'."""
    before, known = np.empty_like(where), 0
    for play in range(first, end):
        gap = on_best = total = 0.0
        for state in range(len(where)):
            before[state] = where[state] if where[state] > NEGLIGIBLE else 0.0
            gap += where[state] * gaps[state]
            on_best += where[state] * (gaps[state] == 0)
            total += where[state]
        lost += gap
        if known < len(steps) and steps[known] == play:
            found[known, 0], found[known, 1] = lost, on_best / total
            known += 1
        for state in range(len(where)):
            arriving = 0.0
            for move in range(starts[state], starts[state + 1]):
                arriving += before[sources[move]] * chances[move]
            where[state] = arriving
    return lost
