"""The compiled loop that trains clauses. Examples come as `literals[word, example]`.

Each example that a run sees has a *stream* of random numbers of its own, so a result does not
depend on how the work is split into calls. Printed links rely on the order of a stream's use.
"""

import numpy as np

from ..numerics.jit import jit
from ..simulation.draws import Array, U, draw_at, luck_of
from .literals import WORD_BITS
from .words import coins, digits_of, lowest, spread, word_moves


@jit
def _accuracy(rule: Array, literals: Array, labels: Array, weights: Array) -> float:
    right = 0.0
    for row in range(len(labels)):
        unmet = anything = U(0)
        for word in range(len(rule)):
            unmet |= rule[word] & ~literals[word, row]
            anything |= rule[word]
        right += weights[row] * ((unmet == 0 and anything != 0) == labels[row])
    return right


@jit
def train_clauses(
    runs: tuple[Array, Array, Array],
    examples: tuple[Array, Array, Array, Array],
    settings: tuple[int, float, bool],
    clock: Array,
    steps: int,
    tallies: tuple[Array, Array, Array, Array],
    spells: tuple[Array, Array],
    latest: tuple[Array, Array],
) -> int:
    """Show each run's clause `steps` examples, drawn by their weights.

    `earned[run]` sums the accuracy of the rule held after each example, and is copied to `history`
    at the `marks`. A *spell* is a time for which a run held one rule; their count is returned.
    `shown[run]` gets the last example and the clause's output, and `moved` the moves.
    """
    keys, states, rules = runs
    literals, labels, weights, bounds = examples
    depth, s, boost = settings
    visits, earned, marks, history = tallies
    spell_rules, spell_lengths = spells
    shown, moved = latest
    count, words, rarely, spell = states.shape[1], len(literals), digits_of(1 / s), -1
    for run in range(len(keys)):
        mark, changed, accuracy = 0, True, 0.0
        while marks[mark] <= clock[0]:
            mark += 1
        for seen in range(clock[0], clock[0] + steps):
            stream, used = draw_at(keys[run], U(seen)), U(1)
            luck, row, left = luck_of(draw_at(stream, U(0))), 0, len(labels)
            while left > 1:
                row += left // 2 * (bounds[row + left // 2 - 1] <= luck)
                left -= left // 2
            unmet = U(0)
            for word in range(words):
                unmet |= rules[run, word] & ~literals[word, row]
            shown[run, 0], shown[run, 1] = row, unmet == 0
            for word in range(words):
                first, rule = WORD_BITS * word, U(0)
                rare, used = coins(stream, used, rarely, lowest(count - first))
                up, down = word_moves(
                    spread(labels[row]),
                    spread(unmet == 0),
                    literals[word, row],
                    rare,
                    spread(boost),
                )
                for offset in range(min(WORD_BITS, count - first)):
                    literal, bit = U(first + offset), U(offset)
                    way = np.int64(up >> bit & U(1)) - np.int64(down >> bit & U(1))
                    state = min(max(states[run, literal] + way, 0), 2 * depth - 1)
                    moved[run, literal], states[run, literal] = state - states[run, literal], state
                    visits[literal, U(state)] += 1
                    rule |= U(state >= depth) << bit
                changed |= rule != rules[run, word]
                rules[run, word] = rule
            if changed:
                spell, changed = spell + 1, False
                accuracy = _accuracy(rules[run], literals, labels, weights)
                for word in range(words):
                    spell_rules[spell, word] = rules[run, word]
                spell_lengths[spell] = 0
            spell_lengths[spell] += 1
            earned[run] += accuracy
            if seen + 1 == marks[mark]:
                history[mark, run] = earned[run]
                mark += 1
    clock[0] += steps
    return spell + 1
