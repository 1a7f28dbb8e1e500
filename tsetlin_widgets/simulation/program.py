"""A system translated into the arrays that the kernel reads."""

from collections import defaultdict
from typing import Any

import numpy as np

from ..checks import Ints
from ..learners import Scheme
from ..lineup import Lineup, Player
from .kernel import TALLY, THRESHOLDS, VISITS, WEIGHT, Array
from .player_words import cumulative, machine, state_count, threshold

MAX_STATES = 10_000_000
_CROWD = 64
MAX_WORDS = 100_000_000


class Program:
    """`words` holds the game's rows, one for each regime and key, then the players' machines.

    A row has a tally of its use, then thresholds. These are each player's chance to win or, with
    `joint`, cumulative chances of those outcomes. With regimes there follow the cumulative chances
    of the next one, after a loss and after a win; `switch` is their count and the words per regime.

    With `pool`, a crowd of like automata shares one machine, which then fits the processor's cache.
    Those marked in `pooled` have no tallies of their own.

    `rates` has a row for each probability that a scheme keeps, from its entry of `places` on:
    the two rates and the starting value.
    """

    def __init__(self, lineup: Lineup, pool: bool = True) -> None:
        self.lineup, self._pool = lineup, pool
        self._translate_players(*self._translate_game())

    def _translate_game(self) -> tuple[Array, Ints]:
        """The rows, and what each player's each action adds to the position of the row."""
        game, rule = self.lineup.game, self.lineup.game.rule
        self.joint = self.switch = self.sharing = None
        if rule.odds is not None:
            thresholds = threshold(rule.odds[..., 1].reshape(-1, rule.odds.shape[2]))
            if game.players == 2:
                thresholds = np.broadcast_to(thresholds, (len(thresholds), 2))
        elif rule.joint_table is not None:
            possible = np.flatnonzero(rule.joint_table.any(axis=0))
            first = min(possible[0], rule.joint_table.shape[1] - 2)
            outcomes = np.arange(first, max(possible[-1], first + 1) + 1)
            self.joint = _unrolled_if_short(outcomes)
            thresholds = cumulative(rule.joint_table[:, outcomes])
        else:
            values = rule.shared_values
            self.sharing = (values.copy(), rule.common_fund, np.zeros(len(values), int))
            thresholds = np.zeros((1, 0), np.uint64)
        self.own_columns = thresholds.shape[1] > 1
        columns = [np.zeros((len(thresholds), THRESHOLDS), np.uint64), thresholds]
        if game.switch is not None:
            columns.append(cumulative(game.switch).reshape(len(thresholds), -1))
        rows = np.hstack(columns)
        if game.switch is not None:
            self.switch = (np.uint64(game.regimes - 1), np.uint64(rows.size // game.regimes))
        self._tallies = slice(TALLY, rows.size, rows.shape[1])
        if self.sharing is not None:
            return rows, np.broadcast_to(rule.weights, (game.players, rule.weights.size))
        return rows, rule.weights * rows.shape[1]

    def _translate_players(self, rows: Array, weights: Ints) -> None:
        seats_of: dict[Player, list[int]] = defaultdict(list)
        for seat, player in enumerate(self.lineup.players):
            seats_of[player].append(seat)
        copies = {player: self._copies(player, len(seats)) for player, seats in seats_of.items()}
        total = sum(state_count(player) * count for player, count in copies.items())
        if total > MAX_STATES:
            raise ValueError(
                f"The players have {total:,} states between them, but a simulation holds at most "
                f"{MAX_STATES:,}. Use smaller depths."
            )
        self.groups = {
            player: (machine(player), np.array(seats)) for player, seats in seats_of.items()
        }
        words = sum(len(own.words) * copies[player] for player, (own, _) in self.groups.items())
        if words > MAX_WORDS:
            raise ValueError(
                f"The players' moves take {words:,} numbers to store, but a simulation holds at "
                f"most {MAX_WORDS:,}. Use fewer players, fewer actions or smaller depths."
            )
        self.bases, self.places, picks = np.zeros((3, len(self.lineup.players)), np.int64)
        self.pooled = np.zeros(len(picks), bool)
        blocks = [rows.ravel().view(np.int64), np.zeros(rows.size % 2, np.int64)]
        rates, used = [np.zeros((0, 3))], sum(map(len, blocks))
        for player, (own, seats) in self.groups.items():
            copy = np.minimum(np.arange(len(seats)), copies[player] - 1)
            self.bases[seats], picks[seats] = used + len(own.words) * copy, own.picks
            self.pooled[seats] = np.bincount(copy)[copy] > 1
            seats = seats[: copies[player]]
            block = own.positions * self.bases[seats, None]
            block += own.words
            block[:, own.column(WEIGHT)] = weights[seats][:, own.action_of]
            if isinstance(player, Scheme):
                self.places[seats] = sum(map(len, rates)) + player.actions * np.arange(len(seats))
                block[:, own.places] = self.places[seats, None]
                row = [player.rate, player.penalty_rate, 1 / player.actions]
                rates.append(np.tile(row, (player.actions * len(seats), 1)))
            blocks.append(block.ravel())
            used += block.size
        self.words = np.concatenate(blocks).view(np.uint64)
        self.rates = np.concatenate(rates)
        self.seats = _unrolled_if_short(picks)
        self.has_lotteries = any(own.has_lotteries for own, _ in self.groups.values())
        self.picks = self.seats if picks.max() > 1 or self.has_lotteries else None

    def _copies(self, player: Player, seats: int) -> int:
        """A crowd's game treats all its players alike. Pictures follow the first two."""
        return 3 if self._pool and seats > _CROWD and not isinstance(player, Scheme) else seats

    def tallies(self, words: Array) -> Ints:
        """How often each key came up, `[regime, key]`, by a used copy of `words`."""
        return words[self._tallies].astype(np.int64).reshape(self.lineup.game.regimes, -1)

    def visits(self, words: Array, seat: int) -> Ints:
        """How often a player was in each of its states, by a used copy of `words`."""
        own, _ = self.groups[self.lineup.players[seat]]
        return words[self.bases[seat] :][own.column(VISITS)].astype(np.int64)

    def position(self, player: int, state: int) -> int:
        """Where one state of one player stands in `words`."""
        own, _ = self.groups[self.lineup.players[player]]
        return int(self.bases[player]) + own.stride * state

    def positions(self, actions: Ints) -> Array:
        """The states in which `actions[run, player]` start."""
        positions = np.empty(actions.shape, np.uint64)
        for own, seats in self.groups.values():
            positions[:, seats] = self.bases[seats] + own.stride * own.initial[actions[:, seats]]
        return positions

    def decode(self, positions: Array) -> tuple[Ints, Ints]:
        """The states and the actions at `positions[..., player]`."""
        states = positions.astype(np.int64) - self.bases
        actions = np.empty_like(states)
        for own, seats in self.groups.values():
            states[..., seats] //= own.stride
            actions[..., seats] = own.action_of[states[..., seats]]
        return states, actions


def _unrolled_if_short(values: Ints) -> Any:
    return tuple(values.tolist()) if len(values) <= 2 else values
