"""The chain in which a state is the medium's regime and each player's own state."""

import math
from dataclasses import dataclass

import numpy as np

from ..checks import Floats, Ints
from ..learners import Tables
from ..lineup import Lineup
from ..numerics.work import Limits, interruptible
from .chain import Chain, automata_of, state_digits, too_large
from .shares import PlayShares, outcome_gains, play_payoffs


@dataclass(frozen=True, eq=False)
class WholeChain(Chain):
    """Each transition keeps the outcome that caused it.

    `codes` index `shape`, which is (regimes, states of each player). `cells` index
    (regimes, actions of each player).
    """

    outcomes: Ints
    shape: tuple[int, ...]
    codes: Ints
    cells: Ints

    def payoffs(self, player: int | None) -> Floats:
        return play_payoffs(self.lineup.game, player)[self.cells]

    def moments(self, player: int | None) -> tuple[Floats, Floats]:
        gains = outcome_gains(self.lineup.game, player)[self.outcomes]
        return self.chances * gains, np.bincount(self.sources, self.chances * gains**2)

    def class_payoffs(self, states: Ints, classes: Ints, weights: Floats) -> Floats:
        payoffs = (self.payoffs(player)[states] for player in range(self.lineup.game.players))
        return np.array([np.bincount(classes, weights * own) for own in payoffs]).T

    def shares(self, states: Ints, weights: Floats) -> PlayShares:
        game = self.lineup.game
        shape = (game.regimes, *game.actions)
        table = np.bincount(self.cells[states], weights, math.prod(shape))
        return PlayShares(game, table.reshape(shape))

    def occupancy(self, states: Ints, weights: Floats) -> tuple[Floats, ...]:
        own = zip(np.unravel_index(self.codes[states], self.shape), self.shape, strict=True)
        return tuple(np.bincount(held, weights, size) for held, size in list(own)[1:])


@interruptible()
def whole_chain(lineup: Lineup, limits: Limits) -> WholeChain:
    game, automata = lineup.game, automata_of(lineup, weighs_starts=True)
    shape = (game.regimes, *(automaton.states for automaton in automata))
    if state_digits(lineup) > math.log10(limits.states + 0.5):
        raise too_large(lineup, f"the limit is {limits.states:,} states")
    many_transitions = f"the limit is {limits.transitions:,} transitions"
    if max(game.outcome_cells, 3 * sum(shape)) > limits.transitions:
        raise too_large(lineup, many_transitions)

    from .whole_kernel import explore_states

    tables = [automaton.tables for automaton in automata]
    seeds, opening = np.arange(game.regimes), np.ones(game.regimes)
    for player, table in enumerate(tables):
        weights = _first_weights(lineup, player)
        possible = weights > 0
        seeds = (seeds[:, None] * shape[player + 1] + table.initial[possible]).ravel()
        opening = (opening[:, None] * weights[possible]).ravel()
    joined = Tables.joined(tables)
    most_moves = math.prod(int(table.widths.max()) for table in tables)
    room = math.prod(shape) * 2**game.players * game.regimes * most_moves + 1
    codes, cells, *transitions = explore_states(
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
    if len(codes) == 0:
        raise too_large(lineup, many_transitions)
    starts, targets, chances, outcomes = transitions
    opening /= opening.sum()
    return WholeChain(opening, starts, targets, chances, lineup, outcomes, shape, codes, cells)


def _first_weights(lineup: Lineup, player: int) -> Floats:
    """In proportion to the chance of each of the player's actions at the first play."""
    learner = lineup.players[player]
    if lineup.start is not None:
        return np.eye(1, learner.actions, lineup.start[player])[0]
    return np.ones(learner.actions) if learner.first_choice is None else learner.first_choice
