"""A slow second opinion: tiny chains from the written rules, sharing no code with the package.

The long run is the Abel mean ε·start·(I − (1 − ε)P)⁻¹ at ε = 10⁻¹⁵⁰, by plain Gaussian elimination
with 330 digits. It needs no notion of classes or periods, so it checks the package's.
"""

import decimal
import itertools
import math
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import numpy as np

import tsetlin_widgets as tw

FACTORIES = {"L": tw.linear, "B": tw.tsetlin_krylov, "D": tw.krinsky, "K": tw.krylov}
DIGITS, EPSILON = 330, Decimal("1e-150")


def made(*players):
    """The package's automata for (kind, actions, depth) triples."""
    return [FACTORIES[kind](actions, depth) for kind, actions, depth in players]


def typed(number):
    return Fraction(repr(float(number)))


def moves(player, state, won):
    """The (next state, probability) pairs from a state (action, level)."""
    (kind, actions, depth), (action, level) = player, state
    deeper = (action, min(level + 1, depth))
    back = (action, level - 1) if level > 1 else ((action + 1) % actions, 1)
    if won:
        return [((action, depth) if kind == "D" else deeper, 1)]
    if kind == "K":
        return [(deeper, Fraction(1, 2)), (back, Fraction(1, 2))]
    if kind == "B" and level == 1:
        return [((other, 1), Fraction(1, actions)) for other in range(actions)]
    return [(back, 1)]


# A game maps a regime and a play to (who won, next regime, probability) triples.


def independent(chances_of):
    def game(regime, play):
        chances = chances_of(play)
        for won in itertools.product((0, 1), repeat=len(play)):
            yield won, 0, math.prod(p if w else 1 - p for p, w in zip(chances, won, strict=True))

    return game


def tables(win):
    return independent(lambda play: [typed(np.asarray(table)[play]) for table in win])


def goore(win):
    return independent(lambda play: [typed(win[sum(play)])] * len(play))


def distribution(values, fund):
    def chances(play):
        payoffs = [typed(values[action]) / play.count(action) for action in play]
        return [(1 + (sum(payoffs) / len(play) if fund else own)) / 2 for own in payoffs]

    return independent(chances)


def zero_sum(win):
    def game(regime, play):
        p = typed(np.asarray(win)[play])
        return [((1, 0), 0, p), ((0, 1), 0, 1 - p)]

    return game


def joint(table):
    def game(regime, play):
        row = {won: typed(p) for won, p in np.ndenumerate(table[play])}
        return [(won, 0, p / sum(row.values())) for won, p in row.items()]

    return game


def switching(win, switch):
    """`switch` is [regime, action, won, next]."""

    def game(regime, play):
        p = typed(win[regime][play[0]])
        for won, chance in enumerate((1 - p, p)):
            row = [typed(onward) for onward in switch[regime][play[0]][won]]
            for after, onward in enumerate(row):
                yield (won,), after, chance * onward / sum(row)

    return game


def _decimal(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


class Oracle:
    """A state is (regime, each player's (action, level))."""

    def __init__(self, game, *players, start=None, regimes=1):
        self.players = players
        openings = [start] if start else itertools.product(*(range(own[1]) for own in players))
        self.seeds = [
            (regime, tuple((action, 1) for action in play))
            for play in openings
            for regime in range(regimes)
        ]
        self.edges, waiting = {}, list(self.seeds)
        while waiting:
            if (state := waiting.pop()) not in self.edges:
                self.edges[state] = list(self._edges_from(game, *state))
                waiting += [target for target, _, _ in self.edges[state]]

    def _edges_from(self, game, regime, states):
        for won, after, chance in game(regime, tuple(action for action, _ in states)):
            for choice in itertools.product(*map(moves, self.players, states, won)):
                targets, chances = zip(*choice, strict=True)
                if chance:
                    yield (after, targets), chance * math.prod(chances), won

    def long_run(self):
        """Each state's share of the time."""
        with decimal.localcontext(prec=DIGITS):
            rows = {state: defaultdict(Decimal, {state: Decimal(1)}) for state in self.edges}
            for source, edges in self.edges.items():
                for target, chance, _ in edges:
                    rows[target][source] -= (1 - EPSILON) * _decimal(chance)
            known = {state: EPSILON * (state in self.seeds) / len(self.seeds) for state in rows}
            solved = []
            while rows:
                pivot = min(rows, key=lambda state: len(rows[state]))
                row = rows.pop(pivot)
                diagonal = row.pop(pivot)
                for state, other in rows.items():
                    if pivot in other:
                        factor = other.pop(pivot) / diagonal
                        known[state] -= factor * known[pivot]
                        for column, entry in row.items():
                            other[column] -= factor * entry
                solved.append((pivot, diagonal, row))
            shares = {}
            for pivot, diagonal, row in reversed(solved):
                rest = sum(entry * shares[column] for column, entry in row.items())
                shares[pivot] = (known[pivot] - rest) / diagonal
        return {state: float(share) for state, share in shares.items()}

    def check(self, system):
        """Assert that the system has this chain's payoffs, frequencies and occupancy."""
        shares = self.long_run()
        for player, (_, actions, depth) in enumerate(self.players):
            occupancy, payoff = np.zeros((actions, depth)), 0.0
            for state, share in shares.items():
                action, level = state[1][player]
                occupancy[action, level - 1] += share
                payoff += share * sum(p * (2 * won[player] - 1) for _, p, won in self.edges[state])
            close = {"rtol": 0, "atol": 1e-12, "err_msg": repr(system)}
            np.testing.assert_allclose(system.payoff(player), payoff, **close)
            np.testing.assert_allclose(system.frequencies(player), occupancy.sum(axis=1), **close)
            np.testing.assert_allclose(system.occupancy(player), occupancy.ravel(), **close)

    def by_counting(self, plays, player=0):
        """The mean and spread after 1, …, `plays` plays, from the total's whole distribution."""
        now, found = {(seed, 0): Fraction(1, len(self.seeds)) for seed in self.seeds}, []
        for count in range(1, plays + 1):
            before, now = now, defaultdict(Fraction)
            for (state, total), chance in before.items():
                for target, onward, won in self.edges[state]:
                    now[target, total + 2 * won[player] - 1] += chance * onward
            mean, square = (sum(p * total**k for (_, total), p in now.items()) for k in (1, 2))
            found.append((mean / count, math.sqrt(square - mean**2) / count))
        return np.array(found, float).T

    def by_powers(self, counts, player=0):
        """The same for any counts, by powers of a matrix that carries the total's moments."""
        number = {state: index for index, state in enumerate(self.edges)}
        with decimal.localcontext(prec=70):
            plain, paid, zero = np.full((3, len(number), len(number)), Decimal(0))
            for source, edges in self.edges.items():
                for target, chance, won in edges:
                    plain[number[source], number[target]] += _decimal(chance)
                    paid[number[source], number[target]] += _decimal(chance) * (2 * won[player] - 1)
            power = np.block([[plain, paid, plain], [zero, plain, 2 * paid], [zero, zero, plain]])
            moments = np.full((len(counts), len(power)), Decimal(0))
            moments[:, [number[seed] for seed in self.seeds]] = Decimal(1) / len(self.seeds)
            for bit in range(max(counts).bit_length()):
                due = [row for row, count in enumerate(counts) if count >> bit & 1]
                moments[due] = moments[due] @ power
                power = power @ power
            sums = moments.reshape(len(counts), 3, -1).sum(axis=2)
            found = [
                (mean / count, abs(square - mean**2).sqrt() / count)
                for (_, mean, square), count in zip(sums, counts, strict=True)
            ]
        return np.array(found, float).T
