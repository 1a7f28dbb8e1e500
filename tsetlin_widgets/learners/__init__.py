"""Automata and schemes: validated, read-only data."""

from .automaton import Automaton, Tables
from .classical import krinsky, krylov, linear, tsetlin_krylov
from .custom import automaton
from .diagram import Arrow, Diagram
from .ladder import Ladder
from .learner import Learner
from .linear_schemes import reward_inaction, reward_penalty
from .schemes import Scheme

__all__ = [
    "Arrow",
    "Automaton",
    "Diagram",
    "Ladder",
    "Learner",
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
