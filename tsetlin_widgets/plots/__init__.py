"""Pictures in matplotlib. Each is drawn by one piece of code, for a paper or for a live panel."""

from .figures import (
    cells,
    compare,
    convergence,
    crowd,
    memory,
    plays,
    probabilities,
    scoreboard,
    state_graph,
    timeline,
    votes,
)
from .heat_maps import heat_map
from .network_figures import network, space_time

__all__ = [
    "cells",
    "compare",
    "convergence",
    "crowd",
    "heat_map",
    "memory",
    "network",
    "plays",
    "probabilities",
    "scoreboard",
    "space_time",
    "state_graph",
    "timeline",
    "votes",
]
