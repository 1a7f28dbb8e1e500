"""W₀: the payoff of players who pick their actions at random."""

import numpy as np

from ..games import Game, Sharing


def chance(game: Game, player: int) -> float:
    """For a game with one regime."""
    players = game.players
    if isinstance(game.rule, Sharing):
        picked_by_someone = 1 - (1 - 1 / len(game.rule.values)) ** players
        return float(game.rule.values.sum() * picked_by_someone / players)
    if game.kind == "goore":
        yes = np.arange(1, players + 1)
        log_ways = np.append(0, np.log((players + 1 - yes) / yes).cumsum())
        return float(np.average(game.payoff, weights=np.exp(log_ways - log_ways.max())))
    table = game.payoff[player] if game.kind == "game" else game.payoff
    return float(-table.mean() if game.kind == "zero_sum" and player else table.mean())
