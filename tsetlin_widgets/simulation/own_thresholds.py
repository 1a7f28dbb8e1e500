"""Games with too many plays for a row each: the players' thresholds are worked out for every play.

In these games the weight of a state is simply its action. The kernel lists the players' `actions`,
and `set_thresholds` fills in their `thresholds` to win.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats, Ints
from ..games import Game
from ..numerics.jit import jit
from .draws import CERTAIN, Array, U, threshold


class Shares(NamedTuple):
    """A distribution game. `company` and `by_strategy` are room to work in."""

    values: Floats
    common_fund: bool
    company: Ints
    by_strategy: Array


class Neighbourhoods(NamedTuple):
    """A network game, as in `outcome_rules.Local`, with the threshold of each key."""

    first_keys: Array
    starts: Array
    sources: Array
    strides: Array
    by_key: Array


class Personal(NamedTuple):
    """Room for one play's `actions` and `thresholds`, and the game as one of the other two."""

    actions: Array
    thresholds: Array
    shares: Shares | None
    network: Neighbourhoods | None

    @classmethod
    def of(cls, game: Game) -> "Personal":
        rule, room = game.rule, (np.zeros(game.players, np.uint16), np.zeros(game.players, U))
        if rule.shared_values is not None:
            values = rule.shared_values.copy()
            counts = np.zeros(len(values), np.int64), np.zeros(len(values), U)
            return cls(*room, Shares(values, rule.common_fund, *counts), None)
        assert rule.local_odds is not None
        # In 32 bits, twice as many edges fit the cache.
        lists = (rule.first_keys, rule.starts, rule.sources, rule.strides)
        first_keys, starts, sources, strides = (own.astype(np.uint32) for own in lists)
        by_key = threshold(rule.local_odds[:, 1])
        return cls(*room, None, Neighbourhoods(first_keys, starts, sources, strides, by_key))


# Without `_nrt`, numba counts no references to the arrays, which would take longer than a play.
_inlined = partial(jit, _nrt=False, forceinline=True)


@_inlined
def set_thresholds(shares: Any, network: Any, actions: Array, thresholds: Array) -> None:
    if shares is not None:
        _share_out(shares, actions, thresholds)
    if network is not None:
        _look_around(network, actions, thresholds)


@_inlined
def _share_out(shares: Shares, actions: Array, thresholds: Array) -> None:
    values, company, by_strategy = shares.values, shares.company, shares.by_strategy
    for strategy in range(len(values)):
        company[strategy] = 0
    for player in range(len(actions)):
        company[actions[player]] += 1
    fund = 0.0
    if shares.common_fund:
        for strategy in range(len(values)):
            fund += values[strategy] * (company[strategy] > 0) / len(actions)
    for strategy in range(len(values)):
        payoff = fund if shares.common_fund else values[strategy] / max(company[strategy], 1)
        by_strategy[strategy] = np.int64(np.ceil((1 + payoff) / 2 * CERTAIN))
    for player in range(len(actions)):
        thresholds[player] = by_strategy[actions[player]]


@_inlined
def _look_around(network: Neighbourhoods, actions: Array, thresholds: Array) -> None:
    term = U(0)
    for player in range(U(len(actions))):
        key = U(network.first_keys[player])
        while term < network.starts[player + U(1)]:
            key += U(network.strides[term]) * U(actions[network.sources[term]])
            term += U(1)
        thresholds[player] = network.by_key[key]
