"""The waiting time: the first play from which on the expected average stays near W.

A large chain is stepped forward, which is quick if it settles early. Otherwise blocks of plays are
doubled. Either way, `lead.py` says why no later play can be outside.
"""

import math

import numpy as np

from ..checks import Floats
from ..numerics.work import Limits, NoExactResult, Work
from .chain import Chain
from .lead import Lead
from .waiting_blocks import by_doubling

# About two seconds of stepping, in transitions.
_MOST_STEPPING = 1_200_000_000
# In transitions too: what a play costs besides them, and what doubling costs at the least.
_PLAY_OVERHEAD, _LEAST_DOUBLING = 300, 1_000_000
# Doubling is so quick for this many states that it is not worth compiling the steps.
_FEW_STATES = 40


def waiting_time(
    chain: Chain, long_run: Floats, player: int | None, tolerance: float, limits: Limits
) -> Work[int | None]:
    """None if it is more than 10^15 plays. `long_run` is each state's share of the time."""
    payoffs = chain.payoffs(player)
    lead = Lead(chain, payoffs - math.fsum(long_run * payoffs), long_run, tolerance)
    can_double = len(chain) <= limits.doubling_states
    # Stepping is worth a try for a fraction of what doubling would cost.
    effort = min(limits.stepping_steps, _MOST_STEPPING)
    if can_double:
        effort = min(effort, len(chain) ** 3 // 2 + _LEAST_DOUBLING) * (len(chain) > _FEW_STATES)
    plays = effort // (2 * len(chain.targets) + _PLAY_OVERHEAD)
    if wait := (yield from _by_stepping(lead, plays)):
        return wait
    if not can_double:
        raise NoExactResult(
            f"This system has {len(chain):,} reachable states, and has not provably settled after "
            f"{plays:,} plays. A longer waiting time needs at most {limits.doubling_states:,}.",
            "Use horizon for the early plays, or simulate.",
        )
    return (yield from by_doubling(lead))


def _by_stepping(lead: Lead, most_plays: int) -> Work[int | None]:
    """None if nothing is proved within `most_plays`."""
    chain, excess = lead.chain, lead.excess
    count = min(1 + 1_000_000 // len(chain.targets), 128)
    if most_plays < count:
        return None
    from .stepping_kernel import follow_lead

    moves = chain.by_target(chain.chances)
    # The distribution moves forward, and each state's excess one play further ahead.
    pair, so_far, last, since = np.array([chain.start, excess]), 0.0, 0, 0
    total, added = np.zeros_like(pair), np.empty(count)
    for played in range(count, most_plays + 1, count):
        follow_lead(*moves, excess, pair, total, added)
        pair[0] /= pair[0].sum()
        leads = so_far + added.cumsum()
        outside = lead.last_outside(np.arange(played - count, played) + 1, leads)
        so_far, last = leads[-1], outside or last
        if not outside and lead.stays_near(*total / (played - since)):
            return last + 1
        if (final := lead.last_outside_if_level(played, so_far, pair[1])) is not None:
            return max(last, final) + 1
        if outside or played >= 2 * since:
            total[:], since = 0, played
        yield
    return None
