"""The Markov chain of a system: its long run, its finite horizons and its cycles."""

from . import grouping
from .chain import Chain
from .counted_chain import counted_chain
from .cycles import Cycle, cycles, play_graph, plays_from
from .grouping import Grouping
from .horizon import MAX_PLAYS, Horizon, horizon
from .long_run import LongRun, long_run
from .rational_payoff import payoff_fraction
from .regret import regret
from .settling import settling
from .shares import CountShares, PlayShares, Shares, play_payoffs
from .transition_matrix import TransitionMatrix, transition_matrix
from .waiting import waiting_time
from .whole_chain import WholeChain, whole_chain

__all__ = [
    "MAX_PLAYS",
    "Chain",
    "CountShares",
    "Cycle",
    "Grouping",
    "Horizon",
    "LongRun",
    "PlayShares",
    "Shares",
    "TransitionMatrix",
    "WholeChain",
    "counted_chain",
    "cycles",
    "grouping",
    "horizon",
    "long_run",
    "payoff_fraction",
    "play_graph",
    "play_payoffs",
    "plays_from",
    "regret",
    "settling",
    "transition_matrix",
    "waiting_time",
    "whole_chain",
]
