"""One class for each picture."""

from .cells import Cells
from .convergence import Convergence
from .crowd import Crowd, Votes
from .design_graph import DesignGraph
from .memory import Memory
from .plays import Plays
from .probabilities import Probabilities
from .scoreboard import Scoreboard
from .state_graph import StateGraph, graph_height
from .timeline import Timeline

__all__ = [
    "Cells",
    "Convergence",
    "Crowd",
    "DesignGraph",
    "Memory",
    "Plays",
    "Probabilities",
    "Scoreboard",
    "StateGraph",
    "Timeline",
    "Votes",
    "graph_height",
]
