"""One player written as words: its states, and then its lotteries. See `word_layout`."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..checks import Ints
from ..learners import Automaton, Learner, Tables
from . import word_layout as at
from .draws import CERTAIN, Array, cumulative

# Every state stores a pair of moves for each pick, so many picks would waste the cache.
_MAX_PICKS = 8


class PlayerWords(NamedTuple):
    """`words` as if they began at position 0, with the weights left for the game to fill in.

    Two masks mark the words that depend on where the player is put: `is_position` those that point
    into `words`, and `is_first_chance` those that point into the schemes' probabilities.
    """

    words: Ints
    is_position: Array
    is_first_chance: Array
    picks: int
    action_of: Ints
    initial: Ints

    @property
    def state_words(self) -> int:
        return at.MOVES + 2 * self.picks

    @property
    def has_lotteries(self) -> bool:
        return len(self.words) > self.state_words * len(self.action_of)

    def column(self, offset: int) -> slice:
        """Where one of the words of every state stands."""
        return slice(offset, self.state_words * len(self.action_of), self.state_words)


def state_count(player: Learner) -> int:
    """A scheme's states are its actions."""
    return player.automaton.states if player.automaton else player.actions


def words_of(player: Learner) -> PlayerWords:
    automaton = player.automaton
    if automaton is None:
        return _of_scheme(player.actions)
    return _of_small_automaton(automaton) if automaton.states <= 1_000 else _of_automaton(automaton)


def _of_scheme(count: int) -> PlayerWords:
    """Each action's state leads, on a loss and on a win, to a lottery of its own."""
    actions = np.arange(count)
    states_end = at.SCHEME_STATE_WORDS * count
    words = np.zeros(states_end + at.SCHEME_LOTTERY_WORDS * count, np.int64)
    is_position, is_first_chance = np.zeros((2, len(words)), bool)
    moves: Ints = at.SCHEME_STATE_WORDS * actions[:, None] + [at.MOVES, at.MOVES + 1]
    lotteries = states_end + 1 + at.SCHEME_LOTTERY_WORDS * actions
    words[moves] = lotteries[:, None]
    words[lotteries] = at.SCHEME_MARK
    words[lotteries + at.PLAYED], words[lotteries + at.ACTIONS] = actions, count
    is_position[moves] = is_position[lotteries + at.FIRST_STATE] = True
    is_first_chance[lotteries + at.FIRST_CHANCE] = True
    return PlayerWords(words, is_position, is_first_chance, 1, actions, actions)


def _of_automaton(automaton: Automaton) -> PlayerWords:
    """A row of the tables is what one state may do after one outcome; its width counts the ways."""
    action_of, initial, row_starts, targets, chances = tables = automaton.tables
    firsts, widths = row_starts[:-1], np.diff(row_starts)
    picks, by_picks = _picks(tables)
    state_words = at.MOVES + 2 * picks
    states_end = state_words * automaton.states

    # The other rows get lotteries, from the first odd position on. One more word evens the end.
    lengths = np.where(by_picks, 0, at.BRANCH_WORDS * widths)
    lotteries = states_end + 1 + lengths.cumsum() - lengths
    words = np.zeros(states_end + (0 if by_picks.all() else 2 + lengths.sum()), np.int64)
    is_position = np.zeros(len(words), bool)

    states = words[:states_end].reshape(-1, state_words)
    is_position[:states_end].reshape(-1, state_words)[:, at.MOVES :] = True
    for pick in range(picks):
        moves = np.where(by_picks, state_words * targets[firsts + pick % widths], lotteries)
        states[:, at.MOVES + 2 * pick :][:, :2] = moves.reshape(-1, 2)

    for width in np.unique(widths[~by_picks]):
        rows = np.flatnonzero(~by_picks & (widths == width))
        ways = firsts[rows, None] + np.arange(width)
        branches = lotteries[rows, None] + at.BRANCH_WORDS * np.arange(width)
        words[branches[:, :-1]] = np.maximum(cumulative(chances[ways]), at.SCHEME_MARK + 1)
        words[branches[:, -1]] = CERTAIN
        words[branches + at.BRANCH_STATE] = state_words * targets[ways]
        is_position[branches + at.BRANCH_STATE] = True
    return PlayerWords(words, is_position, np.zeros_like(is_position), picks, action_of, initial)


def _picks(tables: Tables) -> tuple[int, Array]:
    """How many picks the automaton gets, and which rows they serve.

    They serve the rows whose ways are equally likely, if a small number is a multiple of all those
    rows' widths. Otherwise there is one pick, for the sure moves.
    """
    firsts, widths, chances = tables.row_starts[:-1], np.diff(tables.row_starts), tables.chances
    even = np.maximum.reduceat(chances, firsts) == np.minimum.reduceat(chances, firsts)
    picks = math.lcm(*np.unique(widths[even]).tolist())
    return (picks, even) if picks <= _MAX_PICKS else (1, widths == 1)


_of_small_automaton = lru_cache(maxsize=64)(_of_automaton)
