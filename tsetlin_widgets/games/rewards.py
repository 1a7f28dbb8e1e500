"""Rewards between 0 and 1: a SciPy distribution for each action, tabulated for the simulation."""

from collections.abc import Collection
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import Floats
from ..learners.automaton import MAX_ACTIONS

# Rewards are listed at so many even shares of the probability, and as many even values.
_POINTS = np.linspace(0, 1, 1025)
_EXAMPLE = "like scipy.stats.beta(2, 5)"


class Reward(NamedTuple):
    """`quantiles` has increasing shares of the probability, and then the rewards at them.

    `plain` stands for it in a `repr` and a link: like `("beta", 2, 5)`, if SciPy has a name for it.
    """

    mean: float
    quantiles: Floats
    plain: Any


def rewards_of(given: Any) -> list[Reward]:
    if isinstance(given, str | dict) or not isinstance(given, Collection):
        raise ValueError(
            f"reward is {checks.shown(given)}, but it must be a list with a distribution for each "
            f"action, {_EXAMPLE}."
        )
    checks.whole("The number of actions in reward", len(given), 1, MAX_ACTIONS)
    return [_reward(f"reward[{action}]", own) for action, own in enumerate(given)]


def _reward(name: str, given: Any) -> Reward:
    if isinstance(given, Real):
        sure = checks.number(name, given, 0, 1)
        shares = np.linspace(0, 1, 4 * len(_POINTS))
        return Reward(sure, np.array([shares, np.full_like(shares, sure)]), sure)
    try:
        distribution = _named(*given) if isinstance(given, tuple | list) else given
        low, high = map(float, distribution.support())
        inverse = getattr(distribution, "ppf", None) or distribution.icdf
    except (AttributeError, TypeError):
        raise ValueError(
            f"{name} is {checks.shown(given)}, but it must be a number, or a distribution with "
            f"its parameters, {_EXAMPLE}."
        ) from None
    if np.isnan([low, high]).any():
        raise ValueError(f"{name} has parameters that its distribution does not allow.")
    if not -1e-12 <= low <= high <= 1 + 1e-12:
        raise ValueError(
            f"{name} gives rewards from {low:g} to {high:g}, but they must lie between 0 and 1. "
            "Set its loc and scale, or use a truncated distribution such as truncnorm."
        )
    rewards = np.sort(np.r_[low, inverse(_POINTS[1:-1]), high, low + (high - low) * _POINTS])
    # Each is listed with the share below it and the share up to it, which differ at an atom.
    shares = distribution.cdf(np.column_stack([np.nextafter(rewards, -1), rewards]).ravel())
    shares = np.maximum.accumulate(np.r_[0, shares[1:-1], 1])
    quantiles = np.array([shares, rewards.repeat(2).clip(0, 1)])
    return Reward(float(np.clip(distribution.mean(), 0, 1)), quantiles, _plain(distribution))


def _named(name: str, *parameters: float) -> Any:
    from scipy import stats

    family = getattr(stats, name)
    if not isinstance(family, stats.rv_continuous | stats.rv_discrete):
        raise TypeError(name)
    return family(*map(float, parameters))


def _plain(distribution: Any) -> Any:
    from scipy import stats

    if not hasattr(distribution, "dist"):
        return distribution
    family = distribution.dist
    if type(vars(stats).get(family.name, object)) is not type(family):
        return distribution
    names = [*(family.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = dict(zip(names, distribution.args, strict=False)) | distribution.kwds
    if "scale" in given:
        given.setdefault("loc", 0)
    return family.name, *(float(given[name]) for name in names if name in given)
