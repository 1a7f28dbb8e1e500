"""Media and games: validated, read-only data."""

from .crowds import distribution_game, goore
from .game import Game
from .matrices import game, zero_sum
from .media import medium, switching_medium

__all__ = [
    "Game",
    "distribution_game",
    "game",
    "goore",
    "medium",
    "switching_medium",
    "zero_sum",
]
