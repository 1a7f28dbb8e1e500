"""One class for each picture."""

from .cells import Cells
from .convergence import Convergence
from .crowd import Crowd, Votes
from .design_graph import DesignGraph
from .memory import Memory
from .network import Network
from .plays import Plays
from .probabilities import Probabilities
from .scoreboard import Scoreboard
from .space_time import SpaceTime
from .spread import Spread
from .state_graph import StateGraph, graph_height
from .timeline import Timeline

__all__ = [
    "Cells",
    "Convergence",
    "Crowd",
    "DesignGraph",
    "Memory",
    "Network",
    "Plays",
    "Probabilities",
    "Scoreboard",
    "SpaceTime",
    "Spread",
    "StateGraph",
    "Timeline",
    "Votes",
    "graph_height",
]
