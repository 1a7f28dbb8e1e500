"""The compiled loops of the Tsetlin machine. Examples come as `literals[word, example]`.

Random numbers are made a block at a time, in loops that use the processor's vector instructions.
Each depends only on the key and on its place in its sequence, so a result does not depend on how
the work is split into calls. Printed links rely on the order of their use.

Indices are unsigned, which spares numba a test for negative ones.
"""

from typing import Any

import numpy as np

from ..numerics.jit import jit
from ..simulation.draws import Array, U, draw_at
from .feedback import TYPE_I, TYPE_II
from .literals import WORD_BITS
from .words import below, coins, digits_of, lowest, spread, word_moves

_ROWS_AT_ONCE, _BLOCK, _SURE_ROUNDS = 512, 256, 12
_SHUFFLES, _RIVALS, _PICKS, _COINS, _LATE_COINS = range(5)


@jit
def _toss(block: Array, undecided: Array, key: Any, first: Any, digits: Any) -> None:
    """Fill `block` with the words of coins from number `first` on, by the method of `coins`."""
    stream = draw_at(key, U(_COINS))
    for at in range(len(block)):
        heads, wanted = U(0), spread(True)
        for turn in range(_SURE_ROUNDS):
            settled = wanted & draw_at(stream, (first + U(at)) * U(_SURE_ROUNDS) + U(turn))
            heads |= settled & spread(digits >> U(63 - turn) & U(1))
            wanted ^= settled
        block[at], undecided[at] = heads, wanted
    for at in range(len(block)):
        if undecided[at]:
            late = draw_at(draw_at(key, U(_LATE_COINS)), first + U(at))
            block[at] |= coins(late, U(0), digits << U(_SURE_ROUNDS), undecided[at])[0]


@jit
def _shuffle(order: Array, stream: Any) -> None:
    for row in range(len(order)):
        swap = below(draw_at(stream, U(row)), row + 1)
        order[row] = order[swap]
        order[swap] = row


@jit
def train_teams(
    automata: tuple[Array, Array, tuple],
    examples: tuple[Array, Array, Array],
    settings: tuple[int, int, float, bool],
    key: Any,
    clock: Array,
    steps: int,
    latest: tuple[Array, Array],
) -> None:
    """Show a machine `steps` examples, in an order that is shuffled for each pass.

    An automaton is its bit of `included[class, word, clause]` and its level, from 0 at the
    boundary, with one binary digit in each of `levels[class, clause, word, :]`. `spare` has a full
    word for each digit that is 0 at the deepest level; as a tuple, it unrolls the loops over them.

    `clock` counts the examples seen, those of this pass, and the coins used. Of the last example,
    `given[class, clause]` gets the feedback, and `judged` its row, then its class and that one's
    sum before clipping, then the other class's.
    """
    included, levels, spare = automata
    literals, labels, order = examples
    count, threshold, s, boost = settings
    given, judged = latest
    classes, words, clauses = included.shape
    half, rarely, boosted, key = U(clauses // 2), digits_of(1 / s), spread(boost), U(key)
    rivals, picks = draw_at(key, U(_RIVALS)), draw_at(key, U(_PICKS))
    unmet, chosen = np.empty(clauses, np.uint64), np.empty(clauses + 1, np.uint64)
    block, undecided = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.uint64)
    # A clause of few literals needs only a part of a word of coins.
    width = U(16 if count <= 16 else 32 if count <= 32 else WORD_BITS)
    seen, place, tossed = U(clock[0]), U(clock[1]), U(clock[2])
    start = end = tossed - tossed % U(WORD_BITS)
    scale, last_word = 2.0**32 / (2 * threshold), lowest(count - WORD_BITS * (words - 1))
    given[:] = 0
    for step in range(steps):
        if place == 0:
            _shuffle(order, draw_at(draw_at(key, U(_SHUFFLES)), seen))
        row = U(order[place])
        other = below(draw_at(rivals, seen), classes - 1) if classes > 2 else 0
        other += other >= labels[row]
        for side in range(2):
            team = U(other if side else labels[row])
            for word in range(U(1), U(words)):
                missing = ~literals[word, row]
                kept = spread(word > 1)
                for own in range(U(clauses)):
                    unmet[own] = (unmet[own] & kept) | (included[team, word, own] & missing)
            missing, kept, total = ~literals[0, row], spread(words > 1), 0
            for pro in range(half):
                con = pro + half
                unmet[pro] = (unmet[pro] & kept) | (included[team, 0, pro] & missing)
                unmet[con] = (unmet[con] & kept) | (included[team, 0, con] & missing)
                total += int(unmet[pro] == 0) - int(unmet[con] == 0)
            if step == steps - 1:
                judged[0], judged[1 + 2 * side], judged[2 + 2 * side] = row, team, total
            total = min(max(total, -threshold), threshold)
            bound = U(np.int64(scale * (threshold + (total if side else -total)) + 0.5))

            # One draw picks, or passes over, a clause due for type I and one due for type II.
            first_i, first_ii = half * U(side), half * U(1 - side)
            counter, picked = (U(2) * seen + U(side)) * half, U(0)
            for pair in range(half if bound else U(0)):
                draw = draw_at(picks, counter + pair)
                gets_i, gets_ii = draw >> U(32) < bound, draw & U(0xFFFFFFFF) < bound
                chosen[picked] = first_i + pair
                picked += U(gets_i)
                # Type II leaves a silent clause alone.
                chosen[picked] = first_ii + pair
                picked += U(gets_ii & (unmet[first_ii + pair] == 0))
                if step == steps - 1:
                    given[team, first_i + pair] = TYPE_I * gets_i
                    given[team, first_ii + pair] = TYPE_II * gets_ii

            for turn in range(picked):
                own = chosen[turn]
                type_i, output = spread(own - first_i < half), spread(unmet[own] == 0)
                for word in range(U(words)):
                    if tossed >= end:
                        start, end = end, end + U(_BLOCK * WORD_BITS)
                        _toss(block, undecided, key, start // U(WORD_BITS), rarely)
                    rare = block[(tossed - start) // U(WORD_BITS)] >> tossed % U(WORD_BITS)
                    tossed += width & type_i
                    real = last_word | spread(word + U(1) < U(words))
                    up, down = word_moves(type_i, output, literals[word, row], rare, boosted)
                    inside = included[team, word, own]
                    deeper = real & ((up & inside) | (down & ~inside))
                    back = real & (up | down) & ~deeper
                    off_boundary, at_end = U(0), real
                    for digit in range(len(spare)):
                        plane = levels[team, own, word, digit]
                        off_boundary |= plane
                        at_end &= plane | spare[digit]
                    included[team, word, own] = inside ^ (back & ~off_boundary)
                    # One ripple both adds and subtracts.
                    carry = (deeper & ~at_end) | (back & off_boundary)
                    for digit in range(len(spare)):
                        plane = levels[team, own, word, digit]
                        levels[team, own, word, digit] = plane ^ carry
                        carry &= plane ^ back
        seen, place = seen + U(1), (place + U(1)) * U(place + U(1) < U(len(order)))
    clock[0], clock[1], clock[2] = seen, place, tossed


@jit
def count_votes(included: Array, literals: Array, sums: Array, winners: Array) -> None:
    """Add up `sums[class, example]`, which come as zeros, and find the first of the greatest."""
    classes, words, clauses = included.shape
    unmet = np.empty(_ROWS_AT_ONCE, np.uint64)
    for first in range(0, len(winners), _ROWS_AT_ONCE):
        rows = min(_ROWS_AT_ONCE, len(winners) - first)
        for team in range(classes):
            for clause in range(clauses):
                vote = 0
                for row in range(rows):
                    unmet[row] = 0
                for word in range(words):
                    # An empty clause casts no vote.
                    wanted = included[team, word, clause]
                    if wanted != 0:
                        vote = 1 if 2 * clause < clauses else -1
                        for row in range(rows):
                            unmet[row] |= wanted & ~literals[word, U(first + row)]
                for row in range(rows):
                    sums[team, U(first + row)] += vote * (unmet[row] == 0)
    for row in range(len(winners)):
        best, most = 0, sums[0, row]
        for team in range(1, classes):
            if sums[team, row] > most:
                best, most = team, sums[team, row]
        winners[row] = best
