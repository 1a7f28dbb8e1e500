"""The compiled loops that follow a large chain play by play.

Transitions are listed by target, unless a loop takes `targets`.
"""

import numpy as np

from ..checks import Floats, Ints
from ..numerics.jit import jit
from .chain import NEGLIGIBLE


@jit
def follow_totals(
    starts: Ints,
    sources: Ints,
    chances: Floats,
    paid: Floats,
    first: Floats,
    second: Floats,
    where: Floats,
    weighted: Floats,
    plays: int,
) -> float:
    """`where` and `weighted` move on in place, as in `horizon`. The result is what the plays add to
    the mean square of the total payoff."""
    before, square = np.empty((len(where), 2)), 0.0
    for _ in range(plays):
        added = 0.0
        for state in range(len(where)):
            is_likely = where[state] > NEGLIGIBLE
            before[state, 0] = where[state] * is_likely
            before[state, 1] = weighted[state] * is_likely
            added += 2 * first[state] * weighted[state] + second[state] * where[state]
        square += added
        for state in range(len(where)):
            arriving = carried = earned = 0.0
            for move in range(starts[state], starts[state + 1]):
                source = sources[move]
                arriving += before[source, 0] * chances[move]
                carried += before[source, 1] * chances[move]
                earned += before[source, 0] * paid[move]
            where[state], weighted[state] = arriving, carried + earned
    return square


@jit
def follow_back(starts: Ints, targets: Ints, chances: Floats, ahead: Floats, plays: int) -> None:
    """Replace each state's number in `ahead` with the mean of those that `plays` plays lead to."""
    later = np.empty_like(ahead)
    for _ in range(plays):
        for state in range(len(ahead)):
            later[state] = ahead[state]
        for state in range(len(ahead)):
            mean = 0.0
            for move in range(starts[state], starts[state + 1]):
                mean += chances[move] * later[targets[move]]
            ahead[state] = mean


@jit
def follow_lead(
    starts: Ints,
    sources: Ints,
    chances: Floats,
    excess: Floats,
    pair: Floats,
    total: Floats,
    added: Floats,
) -> None:
    """As in `waiting`: `pair` moves on in place and is summed in `total`, for as many plays as
    `added` has room for their mean excess."""
    where, ahead, before = pair[0], pair[1], np.empty_like(pair)
    for play in range(len(added)):
        gain = 0.0
        for state in range(len(where)):
            gain += where[state] * excess[state]
            for part in range(2):
                total[part, state] += pair[part, state]
                before[part, state] = pair[part, state] * (abs(pair[part, state]) > NEGLIGIBLE)
            ahead[state] = 0.0
        added[play] = gain
        for state in range(len(where)):
            arriving, later = 0.0, before[1, state]
            for move in range(starts[state], starts[state + 1]):
                arriving += before[0, sources[move]] * chances[move]
                ahead[sources[move]] += chances[move] * later
            where[state] = arriving


@jit
def follow_regret(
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
    """Make the plays from `first` up to `end`. `where` moves on in place, `found` gets a row for
    each of `steps`, and the result is `lost` with these plays'."""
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
