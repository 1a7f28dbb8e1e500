"""The *lead* after t plays: the expected total payoff, less tW.

Play t is *outside* if the lead is more than t times the tolerance, either way. Take L plays in a
row that are inside. If no later L plays in a row can add more than L times the tolerance to the
lead, then all later plays are inside too, being a multiple of L plays on from one of those.

That is so once the mean payoff of these L plays is that near to W from any start, or once their
mean distribution is that near to the long run. Neither distance can grow again, and both tend to 0
in a periodic chain too.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..checks import Floats, Ints
from .chain import Chain

# What rounding may add to the lead in each play. Allowing for it keeps the answer from being early.
_NOISE = 2e-15
# A play that lies exactly at the tolerance is inside. This part of one play's allowance sees to it.
_TIE = 1e-6


@dataclass(frozen=True, eq=False)
class Lead:
    """`excess` is each state's expected payoff less W, and `long_run` its share of the time."""

    chain: Chain
    excess: Floats
    long_run: Floats
    tolerance: float

    def beyond(self, plays: Ints, leads: Floats) -> Floats:
        """How far each lead is past what is allowed: above 0 for a play that is outside."""
        return np.abs(leads) - (self.tolerance - _NOISE) * plays - _TIE * self.tolerance

    def last_outside(self, plays: Ints, leads: Floats) -> int:
        return int(plays.max(initial=0, where=self.beyond(plays, leads) > 0))

    def last_outside_if_level(self, plays: int, lead: float, ahead: Floats) -> int | None:
        """From the `lead` after some `plays`, if the excess `ahead` of every state has died away.

        The lead then stays as it is, and is outside only until the allowance has grown to it.
        """
        drift = float(np.abs(ahead).max())
        if drift > _NOISE:
            return None
        growth = self.tolerance - _NOISE - drift
        last = math.ceil((abs(lead) - _TIE * self.tolerance) / growth) - 1
        return last if last > plays else 0

    def stays_near(self, where: Floats, ahead: Floats) -> bool:
        """From the mean distribution over some plays, and their mean excess from each state."""
        reach = np.abs(where - self.long_run).sum() * np.ptp(self.excess) / 2
        return bool(min(reach, np.abs(ahead).max()) <= self.tolerance - _NOISE)
