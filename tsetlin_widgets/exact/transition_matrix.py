"""A system's transition matrix over all its states, as their authors wrote and named them.

A `Chain` keeps only what the start can reach, in the order met, and splits a state that draws its
action. That suits a solver, but not a paper.
"""

import itertools
import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..checks import Floats, Ints
from ..learners import Diagram
from ..learners.transitions import spans
from ..lineup import Lineup
from ..numerics.work import NoExactResult
from .chain import automata_of, diagrams_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_MATRIX_STATES = 1_000_000
MAX_MATRIX_TRANSITIONS = 10_000_000


class TransitionMatrix(NamedTuple):
    """`matrix[i, j]` is the chance that one play leads from `states[i]` to `states[j]`."""

    matrix: "csr_array"
    states: list[str]


def transition_matrix(lineup: Lineup) -> TransitionMatrix:
    """States are in row-major order of (regime, state of each player)."""
    from scipy.sparse import coo_array, csr_array

    game, automata = lineup.game, automata_of(lineup)
    diagrams = diagrams_of(lineup)
    # With what each state may draw: `played` has a column for each combination.
    shape = (game.regimes, *(automaton.states for automaton in automata))
    _require_at_most(math.fsum(map(math.log, shape)), MAX_MATRIX_STATES, "states")
    _require_at_most(math.log(game.outcome_cells), 4 * MAX_MATRIX_TRANSITIONS, "outcomes")
    regimes, *played = np.indices(shape, np.int32).reshape(len(shape), -1)
    sources, cells, drawn = regimes, regimes, np.ones(len(regimes))
    for diagram, automaton, own in zip(diagrams, automata, played, strict=True):
        sources = sources * diagram.states + diagram.own_states(own)
        cells = cells * diagram.actions + automaton.tables.action_of[own]
        drawn *= _draw_chances(diagram)[own]

    # The outcome, the next regime and each player's move in turn multiply the transitions.
    outcomes = csr_array(game.outcomes.reshape(-1, 2**game.players))
    origins, entries = _branches(outcomes.indptr, cells)
    endings, chances = outcomes.indices[entries], drawn[origins] * outcomes.data[entries]
    targets = np.zeros(len(origins), np.int64)
    if game.switch is not None:
        switch = csr_array(game.switch.reshape(-1, game.regimes))
        kept, entries = _branches(switch.indptr, cells[origins] * 2**game.players + endings)
        origins, endings = origins[kept], endings[kept]
        targets, chances = switch.indices[entries], chances[kept] * switch.data[entries]
    for player, diagram in enumerate(diagrams):
        tables, won = automata[player].tables, endings >> (game.players - 1 - player) & 1
        kept, entries = _branches(tables.row_starts, 2 * played[player][origins] + won)
        origins, endings = origins[kept], endings[kept]
        targets = targets[kept] * diagram.states + diagram.own_states(tables.targets[entries])
        chances = chances[kept] * tables.chances[entries]

    parts = [diagram.state_titles() for diagram in diagrams]
    if game.regimes > 1:
        parts.insert(0, [f"regime {regime + 1}" for regime in range(game.regimes)])
    names = list(map(" | ".join, itertools.product(*parts)))
    matrix = coo_array((chances, (sources[origins], targets)), (len(names), len(names)))
    return TransitionMatrix(matrix.tocsr(), names)


def _draw_chances(diagram: Diagram) -> Floats:
    if not diagram.draws_actions:
        return np.ones(diagram.states)
    return np.concatenate([diagram.ways_into(state)[1] for state in range(diagram.states)])


def _branches(row_starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    count = np.diff(row_starts)[rows].sum()
    _require_at_most(math.log(count), MAX_MATRIX_TRANSITIONS, "transitions")
    return spans(row_starts, rows)


def _require_at_most(log_count: float, most: int, what: str) -> None:
    if log_count > math.log(most + 0.5):
        raise NoExactResult(
            f"This system has more than {most:,} {what}, the limit for a transition matrix.",
            "Use smaller depths, or fewer players.",
        )
