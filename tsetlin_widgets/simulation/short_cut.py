"""A short cut for long runs in a medium or a zero-sum game: the kernel's moves, worked out ahead.

The players' states are numbered together, as one *pair*. A play then takes one threshold, one count
and one move, in place of two or three of each. The tables come from the program's words, and
results go back into them, so every digit is the kernel's and either can go on where the other
stopped.
"""

import math
from typing import NamedTuple, cast

import numpy as np

from ..numerics.jit import jit
from .draws import Array, U, draw_at, first_counter, luck_of, picked
from .kernel import copy_to_log
from .program import Program
from .word_layout import KEY, MOVES, PLAYERS, TALLY, THRESHOLDS, VISITS, WEIGHT

_PAIR_BITS = 16
# Tabulating has a fixed cost and one for each move, and each stop costs writing the results back.
_LEAST_PLAYS, _LEAST_PLAYS_TO_A_MOVE, _LEAST_PLAYS_TO_A_STOP = 200_000, 4, 64


class PairTables(NamedTuple):
    """One draw decides between a first and a second outcome, in which `won[outcome, player]`.

    For each pair, `positions[pair, player]` are its states in the words, and `rows` the game's row.
    `moves[pair, pick]` has the next pair after the first outcome in its low 16 bits, and after the
    second in its high 16. `pair_parts[position]`, summed over the players' states, is their pair.
    """

    won: Array
    positions: Array
    rows: Array
    thresholds: Array
    moves: Array
    pair_parts: Array


def pays(program: Program, plays: int, runs: int, stops: int) -> bool:
    """Whether one draw decides each play of a small system, and a call gains by its tables."""
    if plays * runs < _LEAST_PLAYS or plays < _LEAST_PLAYS_TO_A_STOP * stops:
        return False
    if _outcomes(program) is None or program.has_lotteries:
        return False
    players = [program.words_of(player) for player in range(len(program.roster))]
    pairs = math.prod(len(own.action_of) for own in players)
    moves = pairs * math.prod(own.picks for own in players)
    return pairs <= 2**_PAIR_BITS and _LEAST_PLAYS_TO_A_MOVE * moves <= plays * runs


def _outcomes(program: Program) -> Array | None:
    """`won[outcome, player]`, if a play has just two outcomes."""
    if program.joint is not None:
        is_duel = (len(program.roster), len(program.joint)) == (2, 2)
        return np.array(program.joint)[:, None] >> [1, 0] & 1 if is_duel else None
    is_alone = len(program.roster) == 1 and program.switch is None and program.personal is None
    return np.array([[1], [0]]) if is_alone else None


def tabulated(program: Program) -> PairTables:
    words, won = program.words.view(np.int64), cast(Array, _outcomes(program))
    pair_parts, states = np.zeros(len(words), np.uint32), list[Array]()
    moves = np.zeros((1, 1), np.uint32)
    for player in reversed(range(len(program.roster))):
        own = program.words_of(player)
        numbers = np.arange(len(own.action_of))
        states.insert(0, program.bases[player] + own.state_words * numbers)
        pair_parts[states[0]] = len(moves) * numbers
        listed = states[0][:, None, None] + MOVES + 2 * np.arange(own.picks)[:, None]
        after = pair_parts[words[listed + won[:, player]]]
        both = after[..., 0] | after[..., 1] << _PAIR_BITS
        # One pick among all their combinations is the same as the first's and then the second's.
        moves = (both[:, None, :, None] + moves[:, None]).reshape(len(both) * len(moves), -1)
    positions = np.stack(np.meshgrid(*states, indexing="ij"), axis=-1).reshape(len(moves), -1)
    rows = words[positions + WEIGHT].sum(axis=1)
    thresholds = program.words[rows + THRESHOLDS]
    return PairTables(won.astype(np.uint64), positions, rows, thresholds, moves, pair_parts)


@jit
def play(
    clock: Array, stops: Array, tables: PairTables, words: Array, runs: Array, log: Array
) -> None:
    """As `kernel.play`."""
    players, thresholds, moves = tables.won.shape[1], tables.thresholds, tables.moves
    records = runs.reshape(-1, PLAYERS + 2 * players)
    keys, picks = records[:, KEY].copy(), U(moves.shape[1])
    draws, pairs, seconds = np.empty_like(keys), np.zeros_like(keys), np.zeros_like(keys)
    for run, record in enumerate(records):
        for player in range(players):
            pairs[run] += tables.pair_parts[record[PLAYERS + 2 * player]]
    visits = np.zeros(len(thresholds), np.uint64)

    for stop_number, stop in enumerate(stops):
        for t in range(clock[0], stop):
            for run in range(U(len(keys))):
                draws[run] = draw_at(keys[run], first_counter(t, U(players)))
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
            for player in range(players):
                wins = tables.won[0, player] * firsts + tables.won[1, player] * seconds[run]
                record[PLAYERS + 2 * player] = tables.positions[pairs[run], player]
                record[PLAYERS + 2 * player + 1] += wins
            seconds[run] = 0
        clock[0] = stop
        if stop_number < len(log):
            copy_to_log(runs, log[stop_number])

    for pair, count in enumerate(visits):
        words[tables.rows[pair] + TALLY] += count
        for player in range(players):
            words[tables.positions[pair, player] + VISITS] += count
