"""What game theory says that a zero-sum game is worth to players who know its matrix."""

from dataclasses import dataclass

import numpy as np

from ..games import Game


@dataclass(frozen=True)
class Value:
    """The guarantees of pure strategies, and the value in mixed ones, for the first player."""

    max_min: float
    von_neumann: float
    min_max: float


def value(game: Game) -> Value:
    if not game.is_zero_sum:
        raise ValueError(
            "Only a zero-sum game has a value: exactly one of two players must win every play. "
            f"This one, made by {game.kind}, is not such a game. Use zero_sum."
        )
    payoffs = game.expected(0)[0].round(15) + 0.0
    lower, upper = float(payoffs.min(axis=1).max()), float(payoffs.max(axis=0).min())
    if lower == upper:
        return Value(lower, lower, upper)

    from scipy.optimize import LinearConstraint, milp

    # With all entries made positive, the least total x with xA ≥ 1 is one over the value.
    positive = 1 + (payoffs - lower) / np.abs(payoffs - lower).max() / 2
    total = milp(np.ones(len(payoffs)), constraints=LinearConstraint(positive.T, lb=1)).fun
    mixed = lower + (1 / total - 1) * 2 * np.abs(payoffs - lower).max()
    return Value(lower, float(np.clip(mixed, lower, upper).round(14)) + 0.0, upper)
