"""The Markov chain of a clause's automata, and its exact results.

A state lists the state of each literal's automaton. Given the example they move independently,
but they are tied together by the clause's output, so the chain has (2n)^literals states.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from ..checks import Floats, Ints
from ..exact.chain import Transitions
from ..exact.long_run import recurrent_shares
from ..numerics.work import Limits, NoExactResult, Work
from .clause_setting import ClauseSetting
from .feedback import moves
from .literals import rule_text

MAX_CLAUSE_STATES, MAX_CLAUSE_MOVES = 4_096, 10_000_000
_ADVICE = "Use simulate, or fewer inputs or a smaller depth."
# A distribution that is this close to the long run's, in total, stays so for ever.
_SETTLED = 1e-12
# How many multiplications of dense matrices cost as much as one of sparse ones.
_DENSE_GAIN = 20


class Moments(NamedTuple):
    """After each of `steps` examples: the distribution, and the mean of the accuracy so far."""

    steps: Ints
    shares: Floats
    mean_accuracy: Floats


class ClauseChain:
    """`states[state, literal]` lists those that the start can reach, beginning with the start.

    `accuracies` are those of the rule that each state holds.
    """

    def __init__(self, clause: ClauseSetting, matrix: csr_array, states: Ints) -> None:
        self.clause, self.matrix, self.states = clause, matrix, states
        self._bits = 1 << np.arange(states.shape[1])
        self._rule_of = (states >= clause.depth) @ self._bits
        rules = np.arange(2 * self._bits[-1])[:, None]
        predictions = (rules & ~(clause.literal_values @ self._bits) == 0) & (rules > 0)
        self.accuracies = ((predictions == clause.labels) @ clause.shares)[self._rule_of]

    def occupancy(self, shares: Floats) -> Floats:
        return np.array([np.bincount(own, shares, 2 * self.clause.depth) for own in self.states.T])

    def rules(self, shares: Floats) -> dict[str, float]:
        held = np.bincount(self._rule_of, shares)
        # Rounded, so that rules that tie keep their order on every machine.
        order = np.argsort(-held.round(12), kind="stable")
        return {
            rule_text(np.flatnonzero(rule & self._bits), self.clause.names): float(held[rule])
            for rule in order[held[order] > 0]
        }

    def accuracy(self, shares: Floats) -> float:
        return min(float(shares @ self.accuracies), 1.0)

    def ladder(self) -> tuple[Floats, Floats]:
        """For a clause of one literal, the chance of going up, and down, from each state."""
        moved, state = self.matrix.tocoo(), self.states[:, 0]
        source, way = state[moved.row], state[moved.col] - state[moved.row]
        up, down = (
            np.bincount(source, moved.data * (way == own), 2 * self.clause.depth) for own in (1, -1)
        )
        return up, down

    def long_run(self, limits: Limits) -> Work[Floats]:
        # The count of states is bounded already, and two inputs at depth 4 must never be refused.
        limits = replace(limits, dense_states=MAX_CLAUSE_STATES)
        starts, targets = (
            own.astype(np.int32) for own in (self.matrix.indptr, self.matrix.indices)
        )
        chain = Transitions(np.ones(1), starts, targets, self.matrix.data)
        try:
            found = yield from recurrent_shares(chain, limits)
        except NoExactResult as reason:
            cause = f"This clause is too large to solve exactly: {reason.cause}."
            raise NoExactResult(cause, _ADVICE) from None
        return np.bincount(found.states, found.overall, len(chain))

    def after(
        self,
        steps: Ints,
        long_run: Floats,
        limits: Limits,
        report: Callable[[float], Any] = lambda share: None,
    ) -> Work[Moments]:
        """For rising `steps`, as many of them as the `limits` afford.

        It goes example by example until the chain has settled. Where squaring is the cheaper way
        to the end, it only tries that briefly. `report` is told of each share of the work done.
        """
        count, forward, last = len(self.states), self.matrix.T.tocsr(), int(steps[-1])
        cost = forward.nnz + 10_000
        can_square = count <= limits.doubling_states
        # Work is measured in steps of one example.
        squaring, squarings = count**3 / _DENSE_GAIN / cost, last.bit_length()
        if not can_square:
            affordable = work = limits.stepping_steps / cost
        elif last <= squaring * squarings:
            affordable = work = last
        else:
            affordable, work = squaring, squaring * (1 + squarings)
        shares, earned, seen = np.eye(1, count)[0], 0.0, 0
        reached, totals = np.empty((len(steps), count)), np.empty(len(steps))
        for at, stop in enumerate(steps.tolist()):
            while seen < stop:
                if np.abs(shares - long_run).sum() < _SETTLED:
                    earned += (stop - seen) * self.accuracy(long_run)
                    shares, seen = long_run, stop
                elif seen < affordable:
                    for _ in range(stride := min(stop - seen, 1_000_000 // cost + 1)):
                        shares = forward @ shares
                        earned += shares @ self.accuracies
                    shares, seen = shares / shares.sum(), seen + stride
                    report(stride / work)
                    yield
                elif can_square:
                    reached[at:], totals[at:] = shares, earned
                    for _ in self._leap(reached[at:], totals[at:], steps[at:] - seen, long_run):
                        report(squaring / work)
                        yield
                    return Moments(steps, reached, totals / np.maximum(steps, 1))
                else:
                    return Moments(steps[:at], reached[:at], (totals / np.maximum(steps, 1))[:at])
            reached[at], totals[at] = shares, earned
        return Moments(steps, reached, totals / np.maximum(steps, 1))

    def _leap(self, shares: Floats, totals: Floats, steps: Ints, long_run: Floats) -> Work[None]:
        """Move each row of `shares` on by its `steps`, one binary digit at a time."""
        power, stride = self.matrix.toarray(), 1
        gains = power @ self.accuracies
        while True:
            going, ahead = steps > 0, shares @ power
            if (np.abs(ahead[going] - long_run).sum(axis=1) < _SETTLED).all():
                settled = (steps[going] - 1) * stride * self.accuracy(long_run)
                totals[going] += shares[going] @ gains + settled
                shares[going] = long_run
                return
            odd = steps % 2 == 1
            totals[odd] += shares[odd] @ gains
            shares[odd] = ahead[odd]
            if not (steps := steps // 2).any():
                return
            gains, power, stride = gains + power @ gains, power @ power, 2 * stride
            power /= power.sum(axis=1, keepdims=True)
            # Products of numbers this small would be subnormal, and very slow.
            power[power < 1e-150] = 0
            yield


def clause_chain(clause: ClauseSetting) -> Work[ClauseChain]:
    literals, size = len(clause.literals), 2 * clause.depth
    if literals * math.log(size) > math.log(MAX_CLAUSE_STATES + 0.5):
        count = f"{size**literals:,}" if literals * math.log10(size) <= 15 else "over 10¹⁵"
        raise NoExactResult(
            f"This clause has {count} states, too many to solve exactly: the limit is "
            f"{MAX_CLAUSE_STATES:,}.",
            _ADVICE,
        )
    table = np.column_stack([clause.literal_values, clause.labels])[clause.shares > 0]
    examples, which = np.unique(table, axis=0, return_inverse=True)
    if len(examples) * (2 * size - 1) ** literals > MAX_CLAUSE_MOVES:
        raise NoExactResult(
            f"This clause has {len(examples):,} different examples, too many to solve exactly "
            f"with {literals} literals.",
            _ADVICE,
        )
    states = np.indices((size,) * literals, np.int32).reshape(literals, -1).T
    matrix = csr_array((len(states), len(states)))
    weights = np.bincount(which, clause.shares[clause.shares > 0])
    for example, weight in zip(examples, weights, strict=True):
        matrix += weight * _transitions(clause, states, example[:-1], example[-1])
        yield
    matrix.eliminate_zeros()
    start = np.ravel_multi_index((clause.depth - 1,) * literals, (size,) * literals)
    others = np.sort(breadth_first_order(matrix, start, return_predecessors=False)[1:])
    kept = np.append(start, others)
    return ClauseChain(clause, matrix[kept][:, kept], states[kept])


def _transitions(clause: ClauseSetting, states: Ints, values: Ints, label: Any) -> csr_array:
    """On one example. Each automaton's coin splits the ways that there are in two."""
    size, literals = 2 * clause.depth, len(values)
    output = ((states < clause.depth) | values).all(axis=1, keepdims=True)
    shifts = []
    for coin in (np.False_, np.True_):
        up, down = moves(label, output, values, coin, np.bool_(clause.boost))
        shift = (states + up - down).clip(0, size - 1) - states
        shifts.append(shift * size ** np.arange(literals, dtype=np.int32)[::-1])
    usual, rare = shifts
    sources = np.arange(len(states), dtype=np.int32)
    targets, chances = sources + usual.sum(axis=1, dtype=np.int32), np.ones(len(states))
    for difference in (rare - usual).T:
        split = np.flatnonzero(difference[sources])
        unlikely = chances[split] / clause.s
        chances[split] *= (clause.s - 1) / clause.s
        targets = np.append(targets, targets[split] + difference[sources[split]])
        sources, chances = np.append(sources, sources[split]), np.append(chances, unlikely)
    return csr_array((chances, (sources, targets)), (len(states), len(states)))
