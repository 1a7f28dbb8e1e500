"""Games with one player: a stationary medium, and a medium with states of its own."""

import math
from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats
from ..spec import Spec
from .game import Game
from .outcome_rules import Independent, place_values
from .payoff_table import (
    action_counts,
    action_labels,
    axis_labels,
    keywords_only,
    only_one,
    payoff_table,
)
from .rewards import rewards_of

MAX_REGIMES = 1_000


@catalogue.game(title="Stationary medium", writes_spec=True)
@keywords_only
def medium(
    *,
    win: Any = None,
    loss: Any = None,
    payoff: Any = None,
    reward: Any = None,
    labels: Any = None,
    rescale: bool = False,
) -> Game:
    """A stationary random medium: one number per action.

    Give exactly one of `win` or `loss` (probabilities) and `payoff` (2p − 1). `rescale` maps the
    least and the greatest payoff to −1 and 1.

    Or give `reward`, a SciPy distribution from 0 to 1 for each action. A scheme gets the reward as
    it is, and a finite automaton wins with that probability.
    """
    keyword, values = only_one(win=win, loss=loss, payoff=payoff, reward=reward)
    rewards = None if reward is None else rewards_of(reward)
    if rewards:
        table = payoff_table("win", [own.mean for own in rewards], rescale)
    else:
        table = payoff_table(keyword, values, rescale)
    checks.dimensions(keyword, table.given, 1, "a list with one number per action, like [0.8, 0.6]")
    actions = action_counts(keyword, table.given.shape)
    names = action_labels(axis_labels(values) if labels is None else labels, actions)
    given = [own.plain for own in rewards] if rewards else table.given
    spec = Spec(medium, **{keyword: given}, labels=names and names[0])
    rule = Independent(place_values(actions), table.odds[None, :, None])
    quantiles = np.array([own.quantiles for own in rewards]) if rewards else None
    return Game(actions, rule, table.win, table.payoff, spec, names, reward_quantiles=quantiles)


@catalogue.game(title="Changing medium", writes_spec=True)
@keywords_only
def switching_medium(
    *,
    win: Any = None,
    loss: Any = None,
    payoff: Any = None,
    switch: Any = None,
    labels: Any = None,
    rescale: bool = False,
) -> Game:
    """A medium with regimes: one row of `win`, `loss` or `payoff` per regime.

    `switch` is the chance per play of leaving a regime, to any other equally. Or it is an array
    `[regime, next]`, `[regime, action, next]` or `[regime, action, won, next]`; the last is a
    general probabilistic automaton. The regime changes after the play is decided.
    """
    keyword, values = only_one(win=win, loss=loss, payoff=payoff)
    table = payoff_table(keyword, values, rescale)
    checks.dimensions(keyword, table.given, 2, "a row per regime, like [[0.8, 0.2], [0.2, 0.8]]")
    regimes = checks.whole(f"The number of regimes in {keyword}", len(table.given), 1, MAX_REGIMES)
    actions = action_counts(keyword, table.given.shape[1:])
    if labels is None and (axes := axis_labels(values)):
        labels = axes[1]
    names = action_labels(labels, actions)
    if switch is None:
        raise ValueError(
            "switch is missing. Give the chance of leaving a regime, like switch=0.01."
        )
    given = checks.table("switch", switch)
    moves = _regime_moves(given, regimes, actions[0])
    spec = Spec(switching_medium, **{keyword: table.given}, switch=given, labels=names and names[0])
    rule = Independent(place_values(actions), table.odds[:, :, None])
    return Game(actions, rule, table.win, table.payoff, spec, names, moves)


def _regime_moves(switch: Floats, regimes: int, actions: int) -> Floats | None:
    full = (regimes, actions, 2, regimes)
    if math.prod(full) > checks.MAX_TABLE_ENTRIES:
        raise checks.Refusal(
            f"{regimes:,} regimes with {actions:,} actions need {math.prod(full):,} switching "
            f"probabilities, but the limit is {checks.MAX_TABLE_ENTRIES:,}.",
            "Use fewer regimes.",
        )
    if switch.ndim == 0:
        checks.probabilities("switch", switch)
        if regimes == 1:
            return None
        switch = np.where(np.eye(regimes, dtype=bool), 1 - switch, switch / (regimes - 1))
    shapes = [(*full[:leading], regimes) for leading in (1, 2, 3)]
    if switch.shape not in shapes:
        raise ValueError(
            f"switch has {checks.size(switch.shape)}, but it must be one probability, or an array "
            f"[regime, next], [regime, action, next] or [regime, action, won, next], of shape "
            f"{shapes[0]}, {shapes[1]} or {shapes[2]}."
        )
    switch = checks.distributions("switch", switch)
    padded = switch.reshape(*switch.shape[:-1], *[1] * (4 - switch.ndim), regimes)
    return np.broadcast_to(padded, full).copy() if regimes > 1 else None
