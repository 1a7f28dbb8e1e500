"""The games of the Collective tab, by the names that links know them by."""

from .crowd_game import CrowdGame
from .distributing import Distributing
from .neighbours import Neighbours
from .voting import Voting

GAMES: dict[str, type[CrowdGame]] = {
    "goore": Voting,
    "distribution": Distributing,
    "network": Neighbours,
}

__all__ = ["GAMES", "CrowdGame"]
