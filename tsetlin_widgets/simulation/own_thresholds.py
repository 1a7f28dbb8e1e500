"""Games with too many plays for a row each: the players' thresholds are worked out for every play.

In these games the weight of a state is simply its action. The kernel has the play surveyed, and
then asks for each player's `own_threshold`.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..games import Game
from ..numerics.jit import jit
from .draws import CERTAIN, Array, U, threshold
from .word_layout import WEIGHT


class Shares(NamedTuple):
    """A distribution game. `company` is room to count who picked each strategy."""

    values: Floats
    common_fund: bool
    company: Array


class Neighbourhoods(NamedTuple):
    """A network game, as in `outcome_rules.Local`, with the threshold of each key.

    `actions` is room for a play, and `totals` for the sum of all the terms before each term.
    """

    first_keys: Array
    starts: Array
    sources: Array
    strides: Array
    by_key: Array
    actions: Array
    totals: Array


def personal(game: Game) -> tuple[Shares | None, Neighbourhoods | None]:
    rule = game.rule
    if rule.shared_values is not None:
        values = rule.shared_values.copy()
        return Shares(values, rule.common_fund, np.zeros(len(values), np.int64)), None
    assert rule.local_odds is not None
    # In 32 bits, twice as many edges fit the cache.
    lists = (rule.first_keys, rule.starts, rule.sources, rule.strides)
    first_keys, starts, sources, strides = (own.astype(np.uint32) for own in lists)
    room = np.zeros(game.players, np.uint16), np.zeros(len(sources) + 1, np.uint32)
    by_key = threshold(rule.local_odds[:, 1])
    return None, Neighbourhoods(first_keys, starts, sources, strides, by_key, *room)


# Without `_nrt`, numba counts no references to the arrays, which would take longer than a play.
_inlined = partial(jit, _nrt=False, forceinline=True)


@_inlined
def survey(shares: Any, network: Any, words: Array, runs: Array, first: int, players: int) -> float:
    """Note the play of the run whose players begin at `first`. Gives a common fund's payoff."""
    fund = 0.0
    if shares is not None:
        values, company = shares.values, shares.company
        company[:] = 0
        for player in range(players):
            company[words[runs[first + U(2) * player] + U(WEIGHT)]] += 1
        if shares.common_fund:
            for strategy in range(len(values)):
                fund += values[strategy] * (company[strategy] > 0) / players
    if network is not None:
        for player in range(players):
            network.actions[player] = words[runs[first + U(2) * player] + U(WEIGHT)]
        # One loop over all terms has no end of a neighbourhood for the processor to mispredict.
        total = U(0)
        for term in range(U(len(network.sources))):
            total += U(network.strides[term]) * U(network.actions[network.sources[term]])
            network.totals[term + U(1)] = total
    return fund


@_inlined
def own_threshold(shares: Any, network: Any, fund: float, player: int, action: int) -> Any:
    if shares is not None:
        payoff = fund if shares.common_fund else shares.values[action] / shares.company[action]
        return U(np.int64(np.ceil((1 + payoff) / 2 * CERTAIN)))
    if network is not None:
        begin, end = network.starts[player], network.starts[player + U(1)]
        # The totals may overflow, but their difference is right in 32 bits.
        terms = np.uint32(network.totals[end] - network.totals[begin])
        return network.by_key[network.first_keys[player] + terms]
    return U(0)
