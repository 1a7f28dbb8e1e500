"""The simulation kernel: choose, resolve, learn, for all runs side by side.

Random numbers are SplitMix64 used as a counter: draw `slot` of play `t` in a run is a hash of
that run's key, `t` and `slot`. So a result depends neither on how the plays are split into calls
nor on the other runs, and a small change to the game changes few outcomes. Printed links rely on
this numbering: changing it changes every simulated digit.

numba compiles one version for each kind of game: it drops the branches whose argument is None, and
unrolls the loops over tuples. Indices are unsigned, which spares a test for negative ones.
"""

from typing import Any

import numpy as np

from ..learners.linear_schemes import reinforce
from ..numerics.jit import jit

Array = np.ndarray[Any, Any]
U: Any = np.uint64

# Offsets within a row of the game, within a state, and within a run.
TALLY, THRESHOLDS = 0, 1
WEIGHT, VISITS, MOVES = 0, 1, 2
KEY, REGIME, SEATS = 0, 1, 2
# An event of probability p happens when the top 53 bits of a draw are below p times this.
CERTAIN = 2**53
_STRIDE = 0x9E3779B97F4A7C15

_reinforce = jit(reinforce)


@jit
def _draw(key: int, counter: int) -> Any:
    z = key + counter * U(_STRIDE)
    z = (z ^ z >> U(30)) * U(0xBF58476D1CE4E5B9)
    z = (z ^ z >> U(27)) * U(0x94D049BB133111EB)
    return z ^ z >> U(31)


@jit
def _luck(draw: int) -> Any:
    return draw >> U(11)


@jit
def opening(keys: Array, choices: Array) -> Array:
    """Each run's uniform picks among `choices`, by the draws of play 0."""
    picks = np.empty((len(keys), len(choices)), np.int64)
    for run, key in enumerate(keys):
        for slot, count in enumerate(choices):
            picks[run, slot] = int(_luck(_draw(key, U(slot))) / CERTAIN * count)
    return picks


@jit
def play(
    clock: Array,
    stops: Array,
    seats: Any,
    picks: Any,
    joint: Any,
    own_columns: bool,
    switch: Any,
    sharing: Any,
    lotteries: Any,
    words: Array,
    runs: Array,
    log: Array,
    chance_log: Array,
) -> None:
    """Advance every run from play `clock[0]` to each of `stops`, logging while `log` has rows.

    `Program` describes `words` and the arguments before it, and `Track` the rest. Everything hot
    lies in those two arrays, so that the inner loop fits the processor's registers.
    """
    players = U(len(seats))
    record = U(SEATS) + U(2) * players
    column_step = U(players <= 2 or own_columns)
    # The draws that every play needs are made in one loop, which the compiler vectorises.
    slots = players if joint is None else U(1)
    streams = np.empty(len(runs) // np.int64(record) * np.int64(slots), np.uint64)
    for index in range(U(len(streams))):
        streams[index] = runs[index // slots * record + U(KEY)] + index % slots * U(_STRIDE)
    draws = np.empty_like(streams)
    for stop_number, stop in enumerate(stops):
        for t in range(clock[0], stop):
            counter = U(t + 1) * (U(2) * players + U(1))
            for index in range(U(len(streams))):
                draws[index] = _draw(streams[index], counter)
            run = drawn = U(0)
            while run < U(len(runs)):
                key, first = runs[run + U(KEY)], run + U(SEATS)

                # Choose: reduce the play to its row of the game's table.
                row = U(0) if switch is None else runs[run + U(REGIME)] * switch[1]
                if sharing is None:
                    for seat in range(players):
                        row += words[runs[first + U(2) * seat] + U(WEIGHT)]
                else:
                    values, common_fund, company = sharing
                    company[:] = 0
                    for seat in range(players):
                        company[words[runs[first + U(2) * seat] + U(WEIGHT)]] += 1
                    fund = 0.0
                    for strategy in range(len(values)):
                        fund += values[strategy] * (company[strategy] > 0) / players
                row += U(THRESHOLDS)

                outcome = won = draw = U(0)
                if joint is not None:
                    draw, outcome = draws[drawn], U(joint[0])
                    for column in range(U(len(joint) - 1)):
                        outcome += U(_luck(draw) >= words[row + column])

                for seat in range(players):
                    # Resolve.
                    state = runs[first + U(2) * seat]
                    if joint is None:
                        draw = draws[drawn + seat]
                    elif seat > 1:
                        draw = _draw(key, counter + seat)
                    if joint is not None:
                        won = outcome >> (players - U(1) - seat) & U(1)
                    elif sharing is not None:
                        own = words[state + U(WEIGHT)]
                        payoff = fund if common_fund else values[own] / company[own]
                        won = U(_luck(draw) < (1 + payoff) / 2 * CERTAIN)
                    else:
                        won = U(_luck(draw) < words[row + seat * column_step])
                    runs[first + U(2) * seat + U(1)] += won
                    words[state + U(VISITS)] += U(1)

                    # Learn. The draw's low half picks among equally likely moves, without a
                    # branch to mispredict, and what is left of it serves the opponent.
                    if picks is not None:
                        draw = (draw & U(0xFFFFFFFF)) * U(picks[seat])
                        state += U(2) * (draw >> U(32))
                    move = words[state + U(MOVES) + won]
                    if lotteries is not None and move & U(1):
                        luck = _luck(_draw(key, counter + players + seat))
                        if words[move] == 0:
                            move = _learn(lotteries, run // record, words, move, won, luck)
                        else:
                            while luck >= words[move]:
                                move += U(2)
                            move = words[move + U(1)]
                    runs[first + U(2) * seat] = move

                words[row - U(THRESHOLDS - TALLY)] += U(1)
                if switch is not None:
                    luck, regime = _luck(_draw(key, counter + U(2) * players)), U(0)
                    for column in range(switch[0]):
                        regime += U(luck >= words[row + U(1) + won * switch[0] + column])
                    runs[run + U(REGIME)] = regime
                run, drawn = run + record, drawn + slots
            if lotteries is not None:
                _note_passages(lotteries, t + 1)
        clock[0] = stop
        if stop_number < len(log):
            _copy(runs, log[stop_number])
            if lotteries is not None:
                _copy(lotteries[0].ravel(), chance_log[stop_number].ravel())


@jit
def _copy(source: Array, target: Array) -> None:
    """Copy every word or, to a target of half the size, the odd ones."""
    step = len(source) // max(len(target), 1)
    for index in range(len(target)):
        target[index] = source[step * index + step - 1]


@jit
def _learn(schemes: Any, run: int, words: Array, move: int, won: int, luck: int) -> Any:
    """Update a scheme's probabilities, and draw its next action."""
    first_state, offset = words[move + U(1)], words[move + U(2)]
    played, actions = words[move + U(3)], words[move + U(4)]
    chances, rates = schemes[0][run, offset : offset + actions], schemes[1][offset]
    _reinforce(chances, np.int64(played), won == 1, rates[0], rates[1])
    action, total = 0, 0.0
    for earlier in range(len(chances) - 1):
        total += chances[earlier]
        action += luck >= total * CERTAIN
    return first_state + U((MOVES + 2) * action)


@jit
def _note_passages(schemes: Any, played: int) -> None:
    chances, _, passages, level = schemes
    for run in range(len(passages)):
        for action in range(chances.shape[1]):
            if passages[run, action] < 0 and chances[run, action] >= level:
                passages[run, action] = played
