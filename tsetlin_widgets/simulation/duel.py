"""A short cut for long runs of a zero-sum game: the kernel's moves, worked out ahead.

The two players' states are numbered as one *pair*. A play then takes one threshold, one count and
one move, in place of two or three of each. The tables come from the program's words, and results go
back into them, so every digit is the kernel's and either can go on where the other stopped.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.jit import jit
from .draws import Array, U, draw_at, first_counter, luck_of, picked
from .kernel import copy_to_log
from .program import Program
from .word_layout import KEY, MOVES, PLAYERS, TALLY, THRESHOLDS, VISITS, WEIGHT

_PAIR_BITS = 16
# Tabulating has a fixed cost and one for each move, and each stop costs writing the results back.
_LEAST_PLAYS, _LEAST_PLAYS_TO_A_MOVE, _LEAST_PLAYS_TO_A_STOP = 200_000, 4, 64


class Duel(NamedTuple):
    """One draw decides between a first and a second outcome, in which `won[outcome, player]`.

    For each pair, `positions[pair, player]` are its states in the words, and `rows` the game's row.
    `moves[pair, pick]` has the next pair after the first outcome in its low 16 bits, and after the
    second in its high 16. `pair_parts[position]`, summed over both states, is their pair.
    """

    won: Array
    positions: Array
    rows: Array
    thresholds: Array
    moves: Array
    pair_parts: Array


def pays(program: Program, plays: int, runs: int, stops: int) -> bool:
    """Whether the system is a small duel, and a call is long enough to gain by its tables."""
    if plays * runs < _LEAST_PLAYS or plays < _LEAST_PLAYS_TO_A_STOP * stops:
        return False
    if program.joint is None or (len(program.roster), len(program.joint)) != (2, 2):
        return False
    one, other = program.words_of(0), program.words_of(1)
    pairs = len(one.action_of) * len(other.action_of)
    few_moves = _LEAST_PLAYS_TO_A_MOVE * pairs * one.picks * other.picks <= plays * runs
    return pairs <= 2**_PAIR_BITS and few_moves and not program.has_lotteries


def tabulated(program: Program) -> Duel:
    words = program.words.view(np.int64)
    won = np.array(program.joint)[:, None] >> [1, 0] & 1
    pair_parts, states, moves = np.zeros(len(words), np.uint32), [], []
    for player, stride in enumerate((len(program.words_of(1).action_of), 1)):
        own = program.words_of(player)
        numbers = np.arange(len(own.action_of))
        states.append(program.bases[player] + own.state_words * numbers)
        pair_parts[states[-1]] = stride * numbers
        listed = states[-1][:, None, None] + MOVES + 2 * np.arange(own.picks)[:, None]
        after = pair_parts[words[listed + won[:, player]]]
        moves.append(after[..., 0] | after[..., 1] << _PAIR_BITS)
    positions = np.stack(np.meshgrid(*states, indexing="ij"), axis=-1).reshape(-1, 2)
    rows = words[positions + WEIGHT].sum(axis=1)
    # One pick among all their combinations is the same as the first's pick and then the second's.
    both = (moves[0][:, None, :, None] + moves[1][None, :, None, :]).reshape(len(rows), -1)
    thresholds = program.words[rows + THRESHOLDS]
    return Duel(won.astype(np.uint64), positions, rows, thresholds, both, pair_parts)


@jit
def play(clock: Array, stops: Array, duel: Duel, words: Array, runs: Array, log: Array) -> None:
    """As `kernel.play`."""
    records, thresholds, moves = runs.reshape(-1, PLAYERS + 4), duel.thresholds, duel.moves
    keys, picks = records[:, KEY].copy(), U(moves.shape[1])
    draws, pairs, seconds = np.empty_like(keys), np.empty_like(keys), np.zeros_like(keys)
    for run, record in enumerate(records):
        pairs[run] = duel.pair_parts[record[PLAYERS]] + duel.pair_parts[record[PLAYERS + 2]]
    visits = np.zeros(len(thresholds), np.uint64)

    for stop_number, stop in enumerate(stops):
        for t in range(clock[0], stop):
            for run in range(U(len(keys))):
                draws[run] = draw_at(keys[run], first_counter(t, U(2)))
            for run in range(U(len(keys))):
                pair, draw = pairs[run], draws[run]
                second = U(luck_of(draw) >= thresholds[pair])
                visits[pair] += U(1)
                seconds[run] += second
                # Both moves are loaded at once, so the load need not wait for the outcome.
                both = moves[pair, picked(draw, picks)[0]]
                pairs[run] = both >> U(_PAIR_BITS) * second & U(2**_PAIR_BITS - 1)

        for run, record in enumerate(records):
            firsts = U(stop - clock[0]) - seconds[run]
            for player in range(2):
                wins = duel.won[0, player] * firsts + duel.won[1, player] * seconds[run]
                record[PLAYERS + 2 * player] = duel.positions[pairs[run], player]
                record[PLAYERS + 2 * player + 1] += wins
            seconds[run] = 0
        clock[0] = stop
        if stop_number < len(log):
            copy_to_log(runs, log[stop_number])

    for pair, count in enumerate(visits):
        words[duel.rows[pair] + TALLY] += count
        for player in range(2):
            words[duel.positions[pair, player] + VISITS] += count
