"""A learner's expected regret after so many plays, and its chance of playing a best action then.

Both follow from where the chain is before each play. Short courses are stepped play by play. Long
ones are sums of doubled blocks, as for the horizon. Nothing is subtracted, so nothing cancels.
"""

import numpy as np

from ..checks import Floats, Ints
from ..numerics.statistics import Course
from ..numerics.work import Limits, NoExactResult, Work
from .horizon import product
from .whole_chain import WholeChain

# A multiplication in a dense product costs this many times less than a step along a transition.
_DENSE_GAIN = 20
_STEPS_PER_SLICE = 2_000_000
_NUMBERS_AT_ONCE = 4_000_000


def regret(
    chain: WholeChain, gaps: Floats, steps: Ints, limits: Limits
) -> Work[tuple[Course, Course]]:
    """The regret, and the chance of a best action, for increasing `steps`."""
    gaps = gaps.ravel()[chain.cells]
    size, plays = len(chain), int(steps[-1])
    stepping = plays * (len(chain.targets) + 2 * size)
    doubling = plays.bit_length() * (size**2 * (size + len(steps)) // _DENSE_GAIN + 20_000)
    if size <= limits.doubling_states and (doubling < stepping or stepping > limits.stepping_steps):
        parts = []
        for first in range(0, len(steps), batch := max(1, _NUMBERS_AT_ONCE // size)):
            parts.append((yield from _by_doubling(chain, gaps, steps[first : first + batch])))
        found = np.concatenate(parts)
    elif stepping <= limits.stepping_steps:
        found = yield from _by_stepping(chain, gaps, steps)
    else:
        raise NoExactResult(
            f"This system has {size:,} reachable states, so it can be followed exactly for only "
            f"{limits.stepping_steps * plays // stepping:,} plays, and not for {plays:,}.",
            "Ask for fewer, or use simulate.",
        )
    return Course(steps, found[:, 0]), Course(steps, found[:, 1])


def _by_doubling(chain: WholeChain, gaps: Floats, steps: Ints) -> Work[Floats]:
    moves, block = chain.dense_matrix(chain.chances), gaps
    where, lost = np.tile(chain.start, (len(steps), 1)), np.zeros(len(steps))
    for level in range(int(steps[-1] - 1).bit_length()):
        which = np.flatnonzero(steps - 1 >> level & 1)
        lost[which] += where[which] @ block
        where[which] = where[which] @ moves
        block = block + moves @ block
        moves = yield from product(moves, moves)
        moves /= moves.sum(axis=1, keepdims=True)
    on_best, elsewhere = where @ (gaps == 0), where @ (gaps != 0)
    # As a share of their sum, a certainty is exactly 1.
    return np.column_stack([lost + where @ gaps, on_best / (on_best + elsewhere)])


def _by_stepping(chain: WholeChain, gaps: Floats, steps: Ints) -> Work[Floats]:
    from .stepping_kernel import follow_regret

    moves = chain.by_target(chain.chances)
    where, lost, found = chain.start, 0.0, np.zeros((len(steps), 2))
    per_slice = 1 + _STEPS_PER_SLICE // (len(chain.targets) + len(chain))
    for first in range(1, int(steps[-1]) + 1, per_slice):
        end = min(first + per_slice, int(steps[-1]) + 1)
        due = slice(*np.searchsorted(steps, [first, end]))
        lost = follow_regret(*moves, gaps, where, lost, first, end, steps[due], found[due])
        where /= where.sum()
        yield
    return found
