"""The least depth that is good enough, or a proof that none is."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numpy as np

from .. import checks
from ..catalogue import MAX_DEPTH
from ..checks import Floats
from ..games.crowds import Crowd
from ..numerics.work import IN_CODE, finish
from ..system import System
from ..theory import Limit
from .curves import ROUNDING, Curve
from .depth import MAX_RANGE, Found
from .family import Build, Family

# The closed forms of a fixed medium are rounded only once or twice.
_LAST_DIGIT = 1e-15
# Smaller shares have lost digits to underflow.
_SMALLEST_SHARE = 1e-290
# A share that all but touches its target can take this many ranges of depths to rule out.
_MOST_RANGES = 20_000


def least_depth(
    system: System | Build,
    *,
    payoff: float | None = None,
    share: float | None = None,
    action: int | None = None,
    player: int = 0,
    max_depth: int = 200,
) -> Found:
    """The least depth at which W reaches `payoff`, or at which `action` gets `share` of the plays.

    `action` defaults to the one with the best mean payoff. For a system of one classical automaton
    in a fixed medium every depth is searched; otherwise those up to `max_depth`. The reason says
    "never" only where that is proved.
    """
    if (payoff is None) == (share is None):
        raise ValueError("Give exactly one target: payoff= or share=.")
    if share is None and action is not None:
        raise ValueError(f"action is {checks.shown(action)}, but it goes with share=, not payoff=.")
    max_depth = checks.whole("max_depth", max_depth, 1, MAX_RANGE)
    family = Family.given(system)
    first = family(1)
    player = first.index(player)
    if share is None:
        name, target = "W", checks.number("payoff", payoff, -1, 1)
    else:
        first.frequencies(player)  # Refuses a vast game before all its plays are listed.
        chosen = _best_action(first, player) if action is None else action
        action = checks.whole("action", chosen, 0, first.game.actions[player] - 1)
        name, target = f"the share of action {action + 1}", checks.number("share", share, 0, 1)

    curve = Curve(family, player, IN_CODE, action)
    if first.game.is_medium and first.players[0].spec.kind.is_built_in and family.limit:
        depth, why_not = _among_all_depths(family, family.limit, action, target)
    else:
        depth, why_not = _among_the_first(curve, target, max_depth)
        if not depth and action is None and family.only_depth_varies:
            most = first.game.payoff_range(player)[1]
            if most < target - ROUNDING:
                why_not = f"never reaches {target:.15g}: no play pays more than {most:.15g}"
    if not depth:
        return Found(None, None, f"{name} {why_not}.")
    value = finish(curve.solved(depth))
    return Found(depth, value, f"{name} is {value:.6g} there.")


def _best_action(system: System, player: int) -> int:
    """By the odds of a win, since payoffs cannot tell two tiny chances apart."""
    game = system.game
    if game.exchangeable:
        return cast(Crowd, game).best_action
    wins = game.gains(player) > 0
    others = tuple(axis for axis in range(1 + game.players) if axis != 1 + player)
    win, loss = (
        (game.outcomes @ outcomes).reshape(game.regimes, *game.actions).sum(axis=others)
        for outcomes in (wins, ~wins)
    )
    with np.errstate(divide="ignore", over="ignore"):
        return int((win / loss).argmax())


def _not_up_to(target: float, depth: int) -> tuple[None, str]:
    return None, f"does not reach {target:.15g} at any depth up to {depth:,}"


def _among_the_first(curve: Curve, target: float, count: int) -> tuple[int | None, str]:
    for depth in range(1, count + 1):
        if finish(curve.at(depth)) >= target - ROUNDING:
            return depth, ""
    return _not_up_to(target, count)


def _among_all_depths(
    family: Family, limit: Limit, action: int | None, target: float
) -> tuple[int | None, str]:
    """Rule out whole ranges of depths, by a ceiling that their two ends give."""
    ceiling = (
        _payoff_ceiling(family, limit) if action is None else _share_ceiling(family, limit, action)
    )
    slack = _LAST_DIGIT * (1 if action is None else target)
    ranges, deepest = [(1, 1)], 1
    for _ in range(_MOST_RANGES):
        if not ranges:
            # The limit takes chances that agree to twelve digits for equal; a vast depth does not.
            if max(ceiling(deepest, MAX_DEPTH), ceiling(deepest, None)) <= target + slack:
                end = ceiling(None, None)
                digits = 6 if abs(end - target) > 1e-5 else 15
                return None, f"only tends to {end:.{digits}g}, and never reaches {target:.15g}"
            if deepest == MAX_DEPTH:
                return _not_up_to(target, deepest)
            ranges = [(deepest + 1, deepest := min(4 * deepest, MAX_DEPTH))]
        low, high = ranges.pop()
        if ceiling(low, high) >= target - slack:
            if low == high:
                return low, ""
            middle = (low + high) // 2
            ranges += [(middle + 1, high), (low, middle)]
    return _not_up_to(target, ranges[-1][0] - 1 if ranges else deepest)


# The most that a value can be between two depths, of which None is the limit.
Ceiling = Callable[[int | None, int | None], float]


def _payoff_ceiling(family: Family, limit: Limit) -> Ceiling:
    """In a fixed medium, the better of two actions gains on the other with depth, so W grows."""
    payoff: Callable[[int | None], Any] = cache(
        lambda depth: limit.payoff if depth is None else family(depth).payoff()
    )
    return lambda _, high: payoff(high)


def _share_ceiling(family: Family, limit: Limit, action: int) -> Ceiling:
    """A middling action's share may rise and fall, but its ratio to any other's moves one way."""

    @cache
    def shares(depth: int | None) -> Floats:
        if depth is not None:
            return family(depth).frequencies()
        # Among several actions that never lose, the depth changes nothing.
        return np.array(limit.shares or shares(1))

    def ratios(depth: int | None) -> Floats:
        known = shares(depth)
        return known * (known > _SMALLEST_SHARE) / max(known[action], _SMALLEST_SHARE)

    def ceiling(low: int | None, high: int | None) -> float:
        if low == high:
            return float(shares(low)[action])
        return float(1 / (1 + np.delete(np.minimum(ratios(low), ratios(high)), action).sum()))

    return ceiling
