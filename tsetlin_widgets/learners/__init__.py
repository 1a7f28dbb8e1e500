"""Automata and schemes: validated, read-only data."""

from .automaton import Automaton, Tables
from .classical import FAMILIES, Classical, krinsky, krylov, linear, tsetlin_krylov
from .custom import automaton
from .linear_schemes import Scheme, reward_inaction, reward_penalty

__all__ = [
    "FAMILIES",
    "Automaton",
    "Classical",
    "Scheme",
    "Tables",
    "automaton",
    "krinsky",
    "krylov",
    "linear",
    "reward_inaction",
    "reward_penalty",
    "tsetlin_krylov",
]
