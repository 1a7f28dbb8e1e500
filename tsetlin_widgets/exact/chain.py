"""The Markov chain of a system, built from the transition rules alone.

A state is the medium's regime and each player's state. Only states that the start can reach are
kept, numbered in the order met, so the starting states come first.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from ..checks import Floats, Ints
from ..learners import Automaton, Tables
from ..lineup import Lineup
from ..numerics.work import Limits, NoExactResult, interruptible

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Chain:
    """Transitions are listed by source; each keeps the outcome that caused it.

    `codes` index `shape`, which is (regimes, states of each player). `cells` index
    (regimes, actions of each player). The first `seeds` states are the equally likely starts.
    """

    lineup: Lineup
    shape: tuple[int, ...]
    seeds: int
    codes: Ints
    cells: Ints
    starts: Ints
    targets: Ints
    chances: Floats
    outcomes: Ints

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def sources(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def matrix(self, weights: Floats) -> "csr_array":
        """A sparse matrix with one weight per transition."""
        from scipy.sparse import csr_array

        return csr_array((weights, self.targets, self.starts), (len(self), len(self)), copy=True)


def automata_of(lineup: Lineup) -> list[Automaton]:
    for number, player in enumerate(lineup.players, 1):
        if player.automaton is None:
            raise NoExactResult(
                f"Player {number} is a {player.name.lower()} scheme, which has no finite chain, "
                "so there is no exact result.",
                "Use simulate.",
            )
    return [player.automaton for player in lineup.players]


def too_large(lineup: Lineup, why: str) -> NoExactResult:
    digits = math.log10(lineup.game.regimes) + math.fsum(
        math.log10(player.states) for player in automata_of(lineup)
    )
    size = (
        f"{round(10**digits):,}" if digits < 13 else f"about {Decimal(10) ** Decimal(digits):.1e}"
    )
    return NoExactResult(
        f"This system has {size} states and is too large to solve exactly: {why}.",
        "Use simulate, or smaller depths.",
    )


@interruptible()
def build_chain(lineup: Lineup, limits: Limits) -> Chain:
    game, automata = lineup.game, automata_of(lineup)
    shape = (game.regimes, *(automaton.states for automaton in automata))
    if math.fsum(map(math.log, shape)) > math.log(limits.states + 0.5):
        raise too_large(lineup, f"the limit is {limits.states:,} states")
    many_transitions = f"the limit is {limits.transitions:,} transitions"
    if max(game.outcome_cells, 3 * sum(shape)) > limits.transitions:
        raise too_large(lineup, many_transitions)

    from .chain_kernel import explore_states

    tables = [automaton.tables for automaton in automata]
    seeds = np.arange(game.regimes)
    for player, table in enumerate(tables):
        initial = table.initial if lineup.start is None else table.initial[[lineup.start[player]]]
        seeds = (seeds[:, None] * shape[player + 1] + initial).ravel()
    joined = Tables.joined(tables)
    most_moves = math.prod(int(np.diff(table.row_starts).max()) for table in tables)
    room = math.prod(shape) * 2**game.players * game.regimes * most_moves + 1
    arrays = explore_states(
        seeds,
        np.array(shape[1:]),
        np.array(game.actions),
        joined.action_of,
        joined.row_starts,
        joined.targets,
        joined.chances,
        game.outcomes.copy(),
        np.ones((1, 1, 1, 1)) if game.switch is None else game.switch.copy(),
        min(room, limits.transitions),
    )
    if len(arrays[0]) == 0:
        raise too_large(lineup, many_transitions)
    return Chain(lineup, shape, len(seeds), *arrays)
