"""Automata and schemes: validated, read-only data."""

from .automaton import Automaton, Tables
from .classical import krinsky, krylov, linear, tsetlin_krylov
from .custom import automaton
from .diagram import Arrow, Diagram
from .ladder import Ladder
from .learner import Learner
from .linear_schemes import reward_inaction, reward_penalty
from .schemes import Scheme

# The menus list kinds in the order in which they are imported.
# isort: off
from .discretised import discretised_reward_inaction
from .pursuit_schemes import discretised_pursuit, pursuit
from .bandits import epsilon_greedy, thompson, ucb
from .own_scheme import scheme

__all__ = [
    "Arrow",
    "Automaton",
    "Diagram",
    "Ladder",
    "Learner",
    "Scheme",
    "Tables",
    "automaton",
    "discretised_pursuit",
    "discretised_reward_inaction",
    "epsilon_greedy",
    "krinsky",
    "krylov",
    "linear",
    "pursuit",
    "reward_inaction",
    "reward_penalty",
    "scheme",
    "thompson",
    "tsetlin_krylov",
    "ucb",
]
