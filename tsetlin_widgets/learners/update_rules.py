"""What the rules of schemes share, in the plain Python that numba can compile.

A *rule* is `rule(p, action, reward, record)`, and is called after each play. It changes the
probabilities `p` in place, and returns the next action, or `DRAW` to have that drawn from `p`.
"""

import math
from typing import Any, NamedTuple

from ..checks import Floats

DRAW = -1
# Smaller probabilities become 0. That avoids subnormal numbers, which are slow.
HOPELESS = 1e-300


class Record(NamedTuple):
    """Each action's total reward and its pulls, and the count of `plays`, the last one included.

    `settings` are the scheme's parameters: as they are no part of the rule, it is compiled once for
    all their values. `dice` are for `uniform`.
    """

    totals: Floats
    pulls: Floats
    plays: int
    settings: Any
    dice: Any


def uniform(dice: Any) -> float:
    """A random number from 0 up to 1. The simulation puts its own in this function's place."""
    return dice.random()


def reinforce(p: Floats, action: int, towards: float, away: float) -> None:
    """Move `p` the share `towards` of the way to `action`, and `away` to all the others."""
    kept = 1 - (towards + away)
    to_others = away / (len(p) - 1) if away else 0.0
    own = kept * p[action] + towards if p[action] > HOPELESS else towards
    for other in range(len(p)):
        p[other] = kept * p[other] + to_others if p[other] > HOPELESS else to_others
    p[action] = own


def step_towards(p: Floats, action: int, steps: float) -> None:
    """Every other action loses 1/`steps`, down to 0. Counting in steps lets no rounding gather."""
    rest = steps
    for other in range(len(p)):
        if other != action:
            held = max(math.floor(p[other] * steps + 0.5) - 1, 0)
            p[other] = held / steps
            rest -= held
    p[action] = rest / steps


def leader(record: Record, bonus: float) -> int:
    """The action with the greatest mean reward + √(bonus / pulls). Ties are broken at random."""
    best, greatest, ties = 0, -1.0, 0
    for action in range(len(record.pulls)):
        tried = max(record.pulls[action], 1.0)
        score = record.totals[action] / tried
        if bonus:
            score += math.sqrt(bonus / tried)
        if score > greatest:
            best, greatest, ties = action, score, 1
        elif score == greatest:
            ties += 1
            if uniform(record.dice) * ties < 1:
                best = action
    return best


def in_turn(pulls: Floats) -> int:
    """The first of the actions that have been played least."""
    least = 0
    for action in range(len(pulls)):
        if pulls[action] < pulls[least]:
            least = action
    return least
