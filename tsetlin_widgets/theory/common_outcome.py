"""The Goore game with one outcome for all, played by like automata B (after Pittel, 1965).

They share every win and loss, so they are always at the same level. A loss at level 1 makes all
choose afresh, which gives k yes votes in C(N, k) ways, and these then last (1 + λ + … + λⁿ⁻¹)/q
plays on average. It is all done in logarithms, so any N and n will do.
"""

from typing import Any

import numpy as np

from ..checks import Floats
from ..games.crowds import log_ways
from ..lineup import Lineup


def vote_shares(lineup: Lineup, as_a_whole: bool) -> Floats | None:
    """The share of the plays with each count of yes votes, if the formula applies.

    A start that never loses keeps each voter's own vote, so it serves only `as_a_whole`.
    """
    game, voter = lineup.game, lineup.players[0]
    if game.vote_rewards is None or not game.rule.one_draw or len(set(lineup.players)) > 1:
        return None
    if not (voter.closed_forms and voter.closed_forms.votes_in_step):
        return None
    odds: Any = game.rule.odds
    loss, win = odds[0, :, 0].T
    if lineup.start is not None and loss[sum(lineup.start)] == 0:
        return 1.0 * (np.arange(len(loss)) == sum(lineup.start)) if as_a_whole else None
    stays = _log_stays(win, loss, voter.depth or 1) if loss.all() else np.where(loss, -np.inf, 0)
    # Counted from the likeliest number of votes, the logarithms that matter are small and exact.
    likeliest = int((stays + log_ways(game.players, 0)).argmax())
    weights = np.exp(stays - stays[likeliest] + log_ways(game.players, likeliest))
    return weights / weights.sum()


def _log_stays(p: Floats, q: Floats, n: int) -> Floats:
    """But for a constant. The greatest term of the sum is taken out of it."""
    with np.errstate(all="ignore"):
        log_ratio = np.sign(p - q) * np.log1p(np.abs(p - q) / np.minimum(p, q))
        log_ratio = np.where(np.isinf(log_ratio), np.log(p) - np.log(q), log_ratio)
        falling = -np.abs(log_ratio)
        terms = np.where(p == q, n, np.expm1(n * falling) / np.expm1(falling))
    rising = np.maximum(log_ratio, 0)
    return (n - 1) * (rising - rising.max()) + np.log(terms) - np.log(q)
