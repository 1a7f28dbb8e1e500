"""W, or the share of one action, against the depth."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..checks import Floats
from ..exact import play_payoffs
from ..exact.ladder_curve import ladder_curve
from ..numerics.work import Limits, NoExactResult, Work, counting
from ..system import System
from ..theory.duel_curve import duel_curve
from .family import Family

# Smaller differences between two depths are rounding.
ROUNDING = 1e-13
# How a function of the depth may say that it has no system there.
NO_SYSTEM = (ValueError, LookupError)
# For a depth this far beyond the last, solving it alone is the quicker way.
_LONGEST_STRIDE = 32


class Curve:
    """The player's W in a family, or with `action` the share of that action.

    Some systems can be solved at all depths in turn, for far less than at each alone. That serves
    every member that differs from the first one asked for in nothing but its depth.
    """

    def __init__(
        self, family: Family, player: int | None, limits: Limits, action: int | None = None
    ) -> None:
        self._family, self._player, self._limits, self._action = family, player, limits, action
        self._regular: Family | None = None
        self._batches: Iterator[Floats] | None = None
        self._weights: Floats = np.zeros(0)
        self._values: list[float] = []

    def at(self, depth: int) -> Work[float]:
        """As `solved`, but for `ROUNDING`."""
        if not self._in_turn(depth) or self._batches is None:
            return (yield from self.solved(depth))
        while len(self._values) < depth:
            plays = next(self._batches)
            self._values += (plays.reshape(len(plays), -1) @ self._weights).clip(-1, 1).tolist()
            yield
        return self._values[depth - 1]

    def solved(self, depth: int) -> Work[float]:
        """What the member's own `payoff` or `frequencies` gives, to the last digit."""
        system = self._family(depth)
        if self._action is None:
            return (yield from system.solve_payoff(self._player, self._limits))
        shares = yield from system.solve_shares(self._player or 0, self._limits)
        return float(shares[self._action])

    def _in_turn(self, depth: int) -> bool:
        family = self._family
        if self._regular is None:
            self._regular = self._begin(family(depth))
        if self._batches is None or depth > len(self._values) + _LONGEST_STRIDE:
            return False
        return family.all_depths_vary or family(depth) == self._regular(depth)

    def _begin(self, system: System) -> Family:
        game, player = system.game, system.whose(self._player)
        self._batches = ladder_curve(system) or duel_curve(system)
        if self._batches and self._action is None:
            self._weights = play_payoffs(game, player)
        elif self._batches:
            actions = np.indices((game.regimes, *game.actions))[1 + (player or 0)]
            self._weights = (actions == self._action).ravel().astype(float)
        return Family.of(system)


def payoffs_at(
    family: Family, depths: Iterable[int], player: int | None, limits: Limits
) -> Work[Floats]:
    """W at each depth, as far as the limits allow. Yields the part that is known.

    It is NaN at a depth where the family has no system.
    """
    curve = Curve(family, player, limits)
    payoffs: list[float] = []
    slices = 0
    for depth in depths:
        try:
            payoff, spent = yield from counting(curve.at(int(depth)))
            payoffs.append(payoff)
            # A crowd may fit the limits at every depth, and take a second at each.
            slices += spent if spent and family(int(depth)).game.is_crowd else 0
        except NoExactResult:
            if not payoffs:
                raise
            break
        except NO_SYSTEM:
            payoffs.append(np.nan)
        if slices > limits.crowd_curve_slices:
            break
        yield np.array(payoffs)
    return np.array(payoffs)
