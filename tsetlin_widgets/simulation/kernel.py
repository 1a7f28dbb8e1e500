"""The simulation kernel: choose, resolve, learn, for all runs side by side.

It knows no learner and no game, only the words that `word_layout` describes. numba compiles a
version for each shape of system: it drops the branches whose argument is None, and unrolls the
loops over tuples. `U` makes an index unsigned, which spares a test for a negative one.

The loop is one function on purpose. All that it touches lies in `words` and `runs`, so it fits the
processor's registers.
"""

from typing import Any

import numpy as np

from ..numerics.jit import jit
from .draws import INCREMENT, Array, U, draw_at, first_counter, luck_of, picked
from .own_thresholds import own_threshold, survey
from .step import move_scheme
from .word_layout import (
    BRANCH_STATE,
    BRANCH_WORDS,
    KEY,
    MOVES,
    PLAYERS,
    REGIME,
    SCHEME_MARK,
    TALLY,
    THRESHOLDS,
    VISITS,
    WEIGHT,
)


@jit
def play(
    clock: Array,
    stops: Array,
    roster: Any,
    picks: Any,
    joint: Any,
    common: Any,
    own_columns: bool,
    switch: Any,
    personal: Any,
    lotteries: Any,
    regrets: Any,
    words: Array,
    runs: Array,
    log: Array,
    chance_log: Array,
) -> None:
    """Advance every run from play `clock[0]` to each of `stops`, logging while `log` has rows.

    `Program` describes the arguments from `roster` to `personal`. `lotteries` is None if no move is
    one, and otherwise the schemes' `Numbers`. `regrets`, unless None, is what a play at each
    position loses against the best action, and each run's sum of that.
    """
    players = U(len(roster))
    record_words = U(PLAYERS) + U(2) * players
    # 0 if all the players share one threshold. For one or two, the compiler knows that it is 1.
    column_step = U(players <= 2 or own_columns)

    # The draws that decide outcomes are made ahead, in one loop that the compiler vectorises.
    # A stream is a run's key, moved on to one player's counter.
    per_run = players if joint is None else U(1)
    streams = np.empty(len(runs) // np.int64(record_words) * np.int64(per_run), np.uint64)
    for index in range(U(len(streams))):
        key = runs[index // per_run * record_words + U(KEY)]
        streams[index] = key + index % per_run * U(INCREMENT)
    draws = np.empty_like(streams)

    for stop_number, stop in enumerate(stops):
        for t in range(clock[0], stop):
            counter = first_counter(t, players)
            for index in range(U(len(streams))):
                draws[index] = draw_at(streams[index], counter)
            run = record = first_draw = U(0)
            while record < U(len(runs)):
                key, first_player = runs[record + U(KEY)], record + U(PLAYERS)

                # Choose. The regime and the weights of the players' states give the game's row.
                row = U(0) if switch is None else runs[record + U(REGIME)] * switch[1]
                if personal is None:
                    for player in range(players):
                        row += words[runs[first_player + U(2) * player] + U(WEIGHT)]
                else:
                    # Here a weight is an action, and the actions give each player's threshold.
                    shares, network = personal
                    fund = survey(shares, network, words, runs, first_player, players)
                thresholds = row + U(THRESHOLDS)

                # Resolve for all at once, if one draw decides. An outcome has a bit per player.
                outcome = won = draw = U(0)
                if joint is not None:
                    draw, outcome = draws[first_draw], U(joint[0])
                    for column in range(U(len(joint) - 1)):
                        outcome += U(luck_of(draw) >= words[thresholds + column])

                for player in range(players):
                    # Resolve for this player.
                    state = runs[first_player + U(2) * player]
                    if joint is None:
                        draw = draws[first_draw + player]
                    elif player > 1:
                        # The joint draw has spare bits for the picks of two players only.
                        draw = draw_at(key, counter + player)
                    luck = luck_of(draw if common is None else draws[first_draw])
                    if joint is not None:
                        won = outcome >> (players - U(1) - player) & U(1)
                    elif personal is not None:
                        action = words[state + U(WEIGHT)]
                        won = U(luck < own_threshold(shares, network, fund, player, action))
                    else:
                        won = U(luck < words[thresholds + player * column_step])
                    runs[first_player + U(2) * player + U(1)] += won
                    words[state + U(VISITS)] += U(1)

                    # Learn. The move depends on the outcome, and may be a pick or a lottery.
                    if picks is not None:
                        pick, draw = picked(draw, picks[player])
                        state += U(2) * pick
                    move = words[state + U(MOVES) + won]
                    if lotteries is not None and move & U(1):
                        own_draw = draw_at(key, counter + players + player)
                        if words[move] == SCHEME_MARK:
                            move = move_scheme(
                                lotteries, words, move, run, t + 1, won, luck, own_draw
                            )
                        else:
                            while luck_of(own_draw) >= words[move]:
                                move += U(BRANCH_WORDS)
                            move = words[move + U(BRANCH_STATE)]
                    runs[first_player + U(2) * player] = move

                words[thresholds - U(THRESHOLDS - TALLY)] += U(1)
                if regrets is not None:
                    regrets[1][run] += regrets[0][row if personal is None else action]
                if switch is not None:
                    # A changing medium has one player, whose `won` selects the thresholds.
                    luck, regime = luck_of(draw_at(key, counter + U(2) * players)), U(0)
                    for column in range(switch[0]):
                        regime += U(luck >= words[thresholds + U(1) + won * switch[0] + column])
                    runs[record + U(REGIME)] = regime
                run, record, first_draw = run + U(1), record + record_words, first_draw + per_run
        clock[0] = stop
        if stop_number < len(log):
            copy_to_log(runs, log[stop_number])
            if lotteries is not None:
                copy_to_log(lotteries.chances.ravel(), chance_log[stop_number].ravel())


@jit
def copy_to_log(source: Array, target: Array) -> None:
    """Copy every word or, to a brief log of half the size, the odd ones."""
    step = len(source) // max(len(target), 1)
    for index in range(len(target)):
        target[index] = source[step * index + step - 1]
