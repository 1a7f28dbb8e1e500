"""W as an exact fraction, by removing the chain's states one by one.

A state that is removed hands its moves, its time and its earnings to those that lead to it. Of
each closed class one state remains, which earns that class's W, and the start leads to these.
"""

from fractions import Fraction

from ..lineup import Lineup
from .rational_chain import rational_chain, too_large_for_fractions

# Python refuses to print a whole number of more than 4,300 digits.
MAX_FRACTION_DIGITS = 4_000
# A few seconds' worth, in products of short fractions.
_MOST_PRODUCTS = 1_500_000


def payoff_fraction(lineup: Lineup, player: int | None) -> Fraction:
    opening, rows, earned = rational_chain(lineup, player)
    waiting, start = set(range(len(rows))), len(rows)
    rows.append(opening)
    earned.append(Fraction(0))
    plays = [Fraction(1)] * len(rows)
    sources: list[set[int]] = [set() for _ in rows]
    for source, row in enumerate(rows):
        for target in row:
            sources[target].add(source)

    products = 0.0
    while waiting:
        state = min(waiting, key=lambda own: len(sources[own]) * len(rows[own]))
        waiting.remove(state)
        row, leaving = rows[state], 1 - rows[state].pop(state, Fraction(0))
        if not leaving:
            continue
        sources[state].discard(state)
        bits = _bits(plays[state], *row.values())
        products += len(sources[state]) * (len(row) + 2) * (1 + (bits / 300) ** 1.5)
        if products > _MOST_PRODUCTS:
            raise too_large_for_fractions("its fractions grow too long")
        for target in row:
            sources[target].remove(state)
        for source in sources[state]:
            visits = rows[source].pop(state) / leaving
            earned[source] += visits * earned[state]
            plays[source] += visits * plays[state]
            for target, chance in row.items():
                rows[source][target] = rows[source].get(target, 0) + visits * chance
                sources[target].add(source)
    endings = (chance * earned[end] / plays[end] for end, chance in rows[start].items())
    payoff = sum(endings, Fraction(0))
    if payoff.denominator >= 10**MAX_FRACTION_DIGITS:
        raise too_large_for_fractions(f"its W has more than {MAX_FRACTION_DIGITS:,} digits")
    return payoff


def _bits(*fractions: Fraction) -> int:
    return max(max(own.numerator, own.denominator).bit_length() for own in fractions)
