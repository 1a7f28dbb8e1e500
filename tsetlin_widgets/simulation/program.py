"""A whole system written as words, with the few other facts that the kernel needs."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats, Ints, Refusal
from ..learners import Learner
from ..lineup import Lineup
from .draws import Array, cumulative, threshold
from .own_thresholds import personal
from .player_words import PlayerWords, state_count, words_of
from .scheme_program import SchemeProgram
from .word_layout import TALLY, THRESHOLDS, VISITS, WEIGHT

MAX_SIMULATED_STATES = 10_000_000
MAX_WORDS = 100_000_000
# More equal automata than this are pooled. Pictures follow the first two, which keep their own
# words, and a third copy serves all the rest.
_CROWD, _POOLED_COPIES = 64, 3


class Group(NamedTuple):
    """The players that are one and the same learner, and its words."""

    own: PlayerWords
    members: Ints


class Program:
    """A system's `words`, which every `Track` copies. These tell the kernel how to read them:

    roster       an entry for each player; only its length counts
    picks        each player's number of picks, or None if every move is sure
    joint        if one draw picks an outcome, those that a row's thresholds lie between
    common       True if the first player's luck is everyone's, and otherwise None
    own_columns  whether a row has a threshold for each player, or one that serves all
    switch       with regimes, one less than their number, and the words that each one's rows take
    personal     in a distribution or network game, what its thresholds are worked out from

    `bases` is the position at which each player's words begin. `schemes` has what the players that
    keep numbers need besides.

    With `pool`, a crowd of equal automata shares words, which then fit the processor's cache.
    Those marked in `pooled` have no counts of visits of their own.
    """

    def __init__(self, lineup: Lineup, pool: bool = True) -> None:
        self.lineup, self._pool = lineup, pool and lineup.game.is_crowd
        self.joint: Any = None
        self.switch: Any = None
        self.common: bool | None = None
        self.personal: Any = None
        rows = self._game_rows()
        self._tallies = slice(TALLY, rows.size, rows.shape[1])
        copies = self._group_players()
        self.schemes = SchemeProgram(lineup)
        self._write_words(rows, copies)

    def _game_rows(self) -> Array:
        """`[row, word]`, with a row for each regime and key."""
        game = self.lineup.game
        thresholds = self._outcome_thresholds()
        self.own_columns = thresholds.shape[1] > 1
        columns = [np.zeros((len(thresholds), THRESHOLDS), np.uint64), thresholds]
        if game.switch is None:
            return np.hstack(columns)
        rows = np.hstack([*columns, cumulative(game.switch).reshape(len(thresholds), -1)])
        self.switch = (np.uint64(game.regimes - 1), np.uint64(rows.size // game.regimes))
        return rows

    def _outcome_thresholds(self) -> Array:
        game, rule = self.lineup.game, self.lineup.game.rule
        if rule.odds is not None:
            self.common = rule.one_draw or None
            thresholds = threshold(rule.odds[..., 1].reshape(-1, rule.odds.shape[2]))
            # The kernel for two players always reads a column for each.
            shared_by_two = game.players == 2 and thresholds.shape[1] == 1
            return thresholds.repeat(2, axis=1) if shared_by_two else thresholds
        if rule.joint_table is not None:
            # Impossible outcomes at either end are left out: a zero-sum game keeps two of four.
            possible = np.flatnonzero(rule.joint_table.any(axis=0))
            first = min(possible[0], rule.joint_table.shape[1] - 2)
            outcomes = np.arange(first, max(possible[-1], first + 1) + 1)
            self.joint = _unrolled_if_short(outcomes)
            return cumulative(rule.joint_table[:, outcomes])
        self.personal = personal(game)
        return np.zeros((1, 0), np.uint64)

    def _group_players(self) -> dict[Learner, int]:
        """Fill in `groups`, and say how many copies of its words each learner needs."""
        members: dict[Learner, list[int]] = defaultdict(list)
        for player, learner in enumerate(self.lineup.players):
            members[learner].append(player)
        copies = {learner: self._copies(learner, len(own)) for learner, own in members.items()}
        states = sum(state_count(learner) * count for learner, count in copies.items())
        if states > MAX_SIMULATED_STATES:
            raise Refusal(
                f"The players have {states:,} states between them, but a simulation holds at most "
                f"{MAX_SIMULATED_STATES:,}.",
                "Use smaller depths.",
            )
        self.groups = {
            learner: Group(words_of(learner), np.array(own)) for learner, own in members.items()
        }
        words = sum(len(self.groups[learner].own.words) * n for learner, n in copies.items())
        if words > MAX_WORDS:
            raise Refusal(
                f"The players' moves take {words:,} numbers to store, but a simulation holds at "
                f"most {MAX_WORDS:,}.",
                "Use fewer players, fewer actions or smaller depths.",
            )
        return copies

    def _copies(self, learner: Learner, members: int) -> int:
        return _POOLED_COPIES if self._pool and members > _CROWD and learner.automaton else members

    def _write_words(self, rows: Array, copies: dict[Learner, int]) -> None:
        """Put the rows and the copies end to end, and point each copy's words to their places."""
        game = self.lineup.game
        # A rule's weights add up to the number of a row, and the states' to its position.
        weights = game.rule.weights
        if self.personal is None:
            weights = weights * rows.shape[1]
        else:
            weights = np.broadcast_to(weights, (game.players, weights.size))
        self.bases, picks = np.zeros((2, game.players), np.int64)
        self.pooled = np.zeros(game.players, bool)
        # States stand at even positions.
        blocks = [rows.ravel().view(np.int64), np.zeros(rows.size % 2, np.int64)]
        words_used = sum(map(len, blocks))
        for learner, (own, members) in self.groups.items():
            copy_of = np.minimum(np.arange(len(members)), copies[learner] - 1)
            self.bases[members], picks[members] = words_used + len(own.words) * copy_of, own.picks
            self.pooled[members] = np.bincount(copy_of)[copy_of] > 1

            owners = members[: copies[learner]]
            block = own.is_position * self.bases[owners, None]
            block += own.words
            block[:, own.column(WEIGHT)] = weights[owners][:, own.action_of]
            block[:, own.is_first_chance] = self.schemes.first_chances[owners, None]
            blocks.append(block.ravel())
            words_used += block.size
        self.words = np.concatenate(blocks).view(np.uint64)
        self.roster = _unrolled_if_short(picks)
        self.has_lotteries = any(own.has_lotteries for own, _ in self.groups.values())
        # Lotteries always come with picks, which leaves one version fewer to compile.
        self.picks = self.roster if picks.max() > 1 or self.has_lotteries else None

    @cached_property
    def gaps(self) -> Floats:
        """In a medium, what a play loses against the best action, at the position of its row."""
        return np.repeat(self.lineup.gaps, self._tallies.step)

    def words_of(self, player: int) -> PlayerWords:
        return self.groups[self.lineup.players[player]].own

    def tallies(self, words: Array) -> Ints:
        """How often each key came up, `[regime, key]`, by a used copy of `words`."""
        return words[self._tallies].astype(np.int64).reshape(self.lineup.game.regimes, -1)

    def visits(self, words: Array, player: int) -> Ints:
        """How often a player was in each of its states, by a used copy of `words`."""
        return words[self.bases[player] :][self.words_of(player).column(VISITS)].astype(np.int64)

    def choices(self, words: Array) -> Floats:
        """How often each action was played, by any player, by a used copy of `words`."""
        counts = np.zeros(max(self.lineup.game.actions))
        for own, members in self.groups.values():
            # A group's copies lie end to end, from its first member's to its last's.
            copies = words[self.bases[members[0]] : self.bases[members[-1]] + len(own.words)]
            visits = copies.reshape(-1, len(own.words))[:, own.column(VISITS)].sum(axis=0)
            counts += np.bincount(own.action_of, visits, len(counts))
        return counts

    def position(self, player: int, state: int) -> int:
        return int(self.bases[player]) + self.words_of(player).state_words * state

    def starting_positions(self, actions: Ints) -> Array:
        """Of the states in which `actions[run, player]` start."""
        positions = np.empty(actions.shape, np.uint64)
        for own, members in self.groups.values():
            states = own.initial[actions[:, members]]
            positions[:, members] = self.bases[members] + own.state_words * states
        return positions

    def decode(self, positions: Array) -> tuple[Ints, Ints]:
        """The states and the actions at `positions[..., player]`."""
        states = positions.astype(np.int64) - self.bases
        actions = np.empty_like(states)
        for learner, (own, listed) in self.groups.items():
            # A slice is several times quicker than a list of everyone.
            members = slice(None) if len(self.groups) == 1 else listed
            played = states[..., members] // own.state_words
            states[..., members] = learner.own_states(played)
            actions[..., members] = own.action_of[played]
        return states, actions


def _unrolled_if_short(values: Ints) -> Any:
    """A tuple's length is part of its type, so numba unrolls a loop over it."""
    return tuple(values.tolist()) if len(values) <= 2 else values
