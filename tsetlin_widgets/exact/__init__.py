"""The Markov chain of a system: its long run, its finite horizons and its cycles."""

from .chain import Chain, build_chain
from .cycles import Cycle, cycles, play_graph, plays_from
from .horizon import MAX_PLAYS, Horizon, farthest_horizon, horizon, play_payoffs
from .long_run import LongRun, long_run
from .rational_payoff import payoff_fraction
from .transition_matrix import TransitionMatrix, transition_matrix
from .waiting import waiting_time

__all__ = [
    "MAX_PLAYS",
    "Chain",
    "Cycle",
    "Horizon",
    "LongRun",
    "TransitionMatrix",
    "build_chain",
    "cycles",
    "farthest_horizon",
    "horizon",
    "long_run",
    "payoff_fraction",
    "play_graph",
    "play_payoffs",
    "plays_from",
    "transition_matrix",
    "waiting_time",
]
