"""W against the depth n, the best depth, and the least depth that is good enough."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from .. import checks
from ..checks import Floats
from ..learners.classical import MAX_DEPTH
from ..numerics.work import IN_CODE, Limits, NoExactResult, Work, finish
from ..system import System
from .family import Build, Family

# Smaller differences are rounding.
_EQUAL = 1e-13


@dataclass(frozen=True)
class Found:
    """The `depth` found and the `value` there. If none will do, both are None and it is falsy."""

    depth: int | None
    value: float | None
    reason: str
    # Whether W has not begun to fall at `searched`, the greatest depth that was tried.
    rising: bool = False
    searched: int = 0

    def __bool__(self) -> bool:
        return self.depth is not None

    def __str__(self) -> str:
        return f"{self.depth or 'none'}: {self.reason}"


def depth_curve(
    build: Build, depths: Iterable[int], player: int | None, limits: Limits
) -> Work[Floats]:
    """W at each depth, up to the first that is too large. Yields the part that is known.

    It is NaN at a depth where `build` has no system.
    """
    payoffs: list[float] = []
    for depth in depths:
        try:
            payoffs.append((yield from build(int(depth)).solve_payoff(player, limits)))
        except NoExactResult:
            if not payoffs:
                raise
            break
        except ValueError:
            payoffs.append(np.nan)
        yield np.array(payoffs)
    return np.array(payoffs)


def best_depth(system: System | Build, max_depth: int | None = None, player: int = 0) -> Found:
    """The depth with the greatest exact W; the least of any that tie.

    `system` is a system whose depths are varied together, or a function from a depth to one. Every
    depth up to `max_depth` is tried; by default up to 32, and on to twice the best or to 256,
    as far as the system can be solved.
    """
    if max_depth is not None:
        max_depth = checks.whole("max_depth", max_depth, 1, 100_000)
    return finish(search_best_depth(Family.given(system), max_depth, player, IN_CODE))


def search_best_depth(
    family: Family, max_depth: int | None, player: int | None, limits: Limits
) -> Work[Found]:
    payoffs: list[float] = []
    deepest, remark = max_depth or 32, ""
    while len(payoffs) < deepest:
        try:
            payoffs.append((yield from family(len(payoffs) + 1).solve_payoff(player, limits)))
        except NoExactResult:
            if max_depth is not None or not payoffs:
                raise
            remark = f" Depth {len(payoffs) + 1:,} is too large to solve exactly."
            break
        if max_depth is None and payoffs[-1] > max(payoffs[:-1], default=1) + _EQUAL:
            deepest = min(max(deepest, 2 * len(payoffs)), 256)
        yield
    found = best_of(np.arange(1, len(payoffs) + 1), np.array(payoffs))
    return replace(found, reason=found.reason + remark)


def best_of(depths: np.ndarray, payoffs: Floats) -> Found:
    best = int(np.argmax(payoffs >= np.nanmax(payoffs) - _EQUAL))
    reason = f"W = {payoffs[best]:.6g}, the most up to depth {depths[-1]:,}."
    if rising := bool(payoffs[-1] >= np.nanmax(payoffs) - _EQUAL):
        reason += " W has not begun to fall, so a deeper automaton may do better."
    return Found(int(depths[best]), float(payoffs[best]), reason, rising, int(depths[-1]))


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

    `action` defaults to the one with the best mean payoff. For a classical automaton in a fixed
    medium every depth is searched; otherwise those up to `max_depth`.
    """
    if (payoff is None) == (share is None):
        raise ValueError("Give exactly one target: payoff= or share=.")
    if share is None and action is not None:
        raise ValueError(f"action is {checks.shown(action)}, but it goes with share=, not payoff=.")
    max_depth = checks.whole("max_depth", max_depth, 1, 100_000)
    build = Family.given(system)
    first = build(1)
    seat, limit = first.index(player), first.limit()
    # The limit of the first system says nothing of a family whose game changes with the depth.
    has_limit = limit.payoff is not None and build.only_depth_varies
    # In a fixed medium, W and the best action's share only grow with the depth.
    growing = first.game.is_medium and has_limit
    if share is None:
        name, target = "W", checks.number("payoff", payoff, -1, 1)
        tends_to = None if limit.payoff is None else limit.payoff * (-1) ** seat
    else:
        first.frequencies(seat)  # Refuses a vast game before all its plays are listed.
        best = _best_action(first, seat)
        action = checks.whole(
            "action", best if action is None else action, 0, first.game.actions[seat] - 1
        )
        name, target = f"the share of action {action + 1}", checks.number("share", share, 0, 1)
        tends_to = limit.shares[action] if limit.shares else None
        growing &= action == best

    def value(depth: int) -> float:
        built = build(depth)
        return (
            built.payoff(seat)
            if action is None or share is None
            else built.frequencies(seat)[action]
        )

    def reaches(depth: int) -> bool:
        return value(depth) >= target - _EQUAL

    out_of_reach = has_limit and tends_to is not None and tends_to <= target + _EQUAL
    if growing:
        deepest = 1 if out_of_reach else MAX_DEPTH
        depths: Iterable[int] = [
            min(1 + bisect_left(range(1, deepest), True, key=reaches), deepest)
        ]
    else:
        deepest = max_depth
        depths = range(1, deepest + 1)
    for depth in filter(reaches, depths):
        return Found(depth, float(value(depth)), f"{name} is {value(depth):.6g} there.")
    if out_of_reach:
        return Found(
            None, None, f"{name} only tends to {tends_to:.6g}, and never reaches {target:g}."
        )
    return Found(None, None, f"{name} does not reach {target:g} at any depth up to {deepest:,}.")


def _best_action(system: System, seat: int) -> int:
    payoffs = np.moveaxis(system.game.expected(seat), 1 + seat, 0)
    return int(payoffs.reshape(len(payoffs), -1).mean(axis=1).argmax())
