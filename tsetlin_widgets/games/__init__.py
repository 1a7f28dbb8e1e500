"""Media and games: validated, read-only data."""

from .crowds import distribution_game, goore
from .game import Game
from .matrices import game, zero_sum
from .media import medium, switching_medium
from .networks import network_game

__all__ = [
    "Game",
    "distribution_game",
    "game",
    "goore",
    "medium",
    "network_game",
    "switching_medium",
    "zero_sum",
]
