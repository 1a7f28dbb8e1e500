"""Automata, schemes and games: validated, read-only data."""

from .classical import FAMILIES, Classical, krinsky, krylov, linear, tsetlin_krylov
from .collectives import distribution_game, goore
from .custom import automaton
from .lineup import Lineup, Player
from .machine import Automaton, Tables
from .matrix_games import game, zero_sum
from .media import medium, switching_medium
from .rules import Game, Independent, Joint, Sharing
from .schemes import Scheme, reward_inaction, reward_penalty

__all__ = [
    "FAMILIES",
    "Automaton",
    "Classical",
    "Game",
    "Independent",
    "Joint",
    "Lineup",
    "Player",
    "Scheme",
    "Sharing",
    "Tables",
    "automaton",
    "distribution_game",
    "game",
    "goore",
    "krinsky",
    "krylov",
    "linear",
    "medium",
    "reward_inaction",
    "reward_penalty",
    "switching_medium",
    "tsetlin_krylov",
    "zero_sum",
]
