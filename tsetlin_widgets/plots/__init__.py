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
    spread,
    state_graph,
    timeline,
    votes,
)
from .heat_maps import heat_map
from .machine_figures import (
    accuracy,
    class_votes,
    clause_grid,
    clause_states,
    machine_rules,
    rules_held,
)
from .network_figures import network, space_time
from .race_figures import chance_of_best, regret, standings

__all__ = [
    "accuracy",
    "cells",
    "chance_of_best",
    "class_votes",
    "clause_grid",
    "clause_states",
    "compare",
    "convergence",
    "crowd",
    "heat_map",
    "machine_rules",
    "memory",
    "network",
    "plays",
    "probabilities",
    "regret",
    "rules_held",
    "scoreboard",
    "space_time",
    "spread",
    "standings",
    "state_graph",
    "timeline",
    "votes",
]
