"""The stationary distribution of an irreducible chain by iteration, with proof of its accuracy.

An iteration that has stopped moving may still be far off, if the chain rarely leaves some group of
states. So no answer is given without bounds.

Take any vector h. If h − Ph ≥ c > 0 in all states but a marked one, where h is 0, then h/c bounds
the mean time t to reach that one. And if shares x leave the imbalance ρ = xP − x, then their mean
of any quantity from 0 to 1 is within Σ|ρ|t of its true long-run mean. That gives a lower and an
upper bound on W, and on every share at once.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from .jit import jit
from .sparse_kernels import Array, Matrix
from .work import Limits, Work

# The most by which the two bounds on W may differ.
CERTIFIED_GAP = 1e-10
# Iteration goes on to this gap where it can, so that the last digits are right too.
_ROUNDING_GAP = 1e-14
_MOST_SWEEPS, _SWEEP_OVERHEAD, _STEPS_PER_SLICE = 5_000, 20_000, 3_000_000
_NEARLY, _IDLE_ROUNDS = 1e-6, 25
# The rounds in which a residual must fall tenfold, or iteration gives up.
_MOST_PATIENCE = 300
_EPSILON = float(np.finfo(float).eps)


class _Solver:
    """Van der Vorst's BiCGSTAB. SciPy's cannot pause, and loses its progress if it is restarted."""

    def __init__(self, entries: int, limits: Limits) -> None:
        self._per_slice = 1 + _STEPS_PER_SLICE // (2 * (entries + _SWEEP_OVERHEAD))
        self.rounds = min(limits.iteration_steps // (entries + _SWEEP_OVERHEAD), _MOST_SWEEPS) // 2
        # An answer takes three solutions, so none can afford to idle for half of the rounds.
        self._patience = min(self.rounds // 2, _MOST_PATIENCE)

    def solve(self, moved: Callable[[Array], Array], right: Array, goal: float) -> Work[Array]:
        """x, where x − moved(x) is within `goal` of `right`, unless it breaks down or tires."""
        x, residual, direction = np.zeros_like(right), right, right
        # A shadow without structure cannot be orthogonal to the residual by symmetry.
        shadow = np.random.default_rng(self.rounds).random(len(right)) - 0.5
        overlap = shadow @ residual
        first = least = float(np.linalg.norm(right))
        best, idle = x, 0
        milestone, deadline = first / 10, self.rounds - self._patience
        while self.rounds > 0:
            self.rounds -= 1
            with np.errstate(all="ignore"):
                size = float(np.linalg.norm(residual))
                idle += 1
                if size < least:
                    best, least, idle = x, size, 0
                # Near the end it may stall on its own rounding, which a fresh start clears.
                if least < _NEARLY * first and idle > _IDLE_ROUNDS:
                    return best
                if not size > goal:
                    break
                if size < milestone:
                    milestone, deadline = size / 10, self.rounds - self._patience
                elif self.rounds < deadline:
                    self.rounds = 0
                    return best
                pushed = direction - moved(direction)
                alpha = overlap / (shadow @ pushed)
                half = residual - alpha * pushed
                turned = half - moved(half)
                omega = (turned @ half) / (turned @ turned or 1)
                if not np.isfinite(alpha * omega):
                    break
                x = x + (alpha * direction + omega * half)
                residual = half - omega * turned
                earlier, overlap = overlap, shadow @ residual
                direction = residual + overlap / earlier * alpha / omega * (
                    direction - omega * pushed
                )
            if self.rounds % self._per_slice == 0:
                yield
        return x


def certified(matrix: Matrix, limits: Limits, among: slice = slice(None)) -> Work[Array | None]:
    """As `sparse.stationary`; None if the bounds do not meet within `limits.iteration_steps`."""
    starts, columns, mantissas, exponents = matrix
    count = len(starts) - 1
    # Rates below 2^-150 are dropped. They could matter only in times far too long to certify.
    kept = np.where(exponents == 0, mantissas, 0)
    rates = csr_array((kept, columns, starts.astype(np.int32)), (count, count))
    leaving, entering = rates @ np.ones(count), rates.T
    if not leaving.all():
        return None
    solver = _Solver(len(columns), limits)
    # A round carries news two transitions on, and it must cross the chain several times.
    if solver.rounds < 2 * _breadth(rates):
        return None
    shares, imbalance, added = np.zeros(count), np.zeros((2, count)), 0.0
    step, least_gap = 1 / leaving, CERTIFIED_GAP
    times: Array | None = None
    best: Array | None = None
    while True:
        shares += step
        added += np.abs(step).sum()
        _add_flows(starts, columns, kept, step, imbalance)
        excess = imbalance.sum(axis=0)
        yield
        if times is not None:
            # W spans twice what a share does, and may lie on either side.
            error = np.abs(excess) @ times + _EPSILON * added
            gap = 4 * error / max(shares[among].sum(), 1e-300) * (1 + (among != slice(None)))
            if gap <= least_gap:
                least_gap, best = gap, shares[among].clip(1e-300)
            if gap <= _ROUNDING_GAP or np.abs(excess) @ times < _EPSILON * added:
                break
        if solver.rounds <= 0:
            break
        goal = 1e-11 * float(np.linalg.norm(excess))
        flows = yield from solver.solve(lambda flow: entering @ (flow / leaving), excess, goal)
        step = flows / leaving
        if times is None:
            times = yield from _times_to_reach(rates, leaving, shares + step, solver)
        if times is None:
            break
    return None if best is None else best / best.sum()


def _breadth(rates: csr_array) -> int:
    """The most transitions that it takes to get from the first state to another."""
    order, before = breadth_first_order(rates, 0)
    state, steps = order[-1], 0
    while state:
        state, steps = before[state], steps + 1
    return steps


def _times_to_reach(
    rates: csr_array, leaving: Array, shares: Array, solver: _Solver
) -> Work[Array | None]:
    """Proved bounds on the mean time from each state to the one with the greatest of `shares`."""
    marked = shares.argmax()
    if not shares[marked] > 0:
        return None
    wanted = np.ones(len(shares))
    wanted[marked] -= shares.sum() / shares[marked]
    times = np.zeros(len(shares))
    rounding = 4 * _EPSILON * (np.diff(rates.indptr) + 2) * leaving
    while solver.rounds > 0:
        missing = (wanted + rates @ times) / leaving - times
        times += yield from solver.solve(lambda own: rates @ own / leaving, missing, 0.25)
        times -= times[marked]
        drop = leaving * times - rates @ times - rounding * np.abs(times).max()
        if (least := np.delete(drop, marked).min()) > 0.5:
            return times / least
    return None


@jit
def _halves(value: float) -> tuple[float, float]:
    """Dekker's split into two floats of 26 bits, whose products are exact."""
    scaled = 134_217_729.0 * value
    high = scaled - (scaled - value)
    return high, value - high


@jit
def _add_exactly(sums: Array, at: int, value: float, small: float) -> None:
    """`sums[1]` gathers what rounding drops from `sums[0]`."""
    total = sums[0, at] + value
    taken = total - sums[0, at]
    sums[1, at] += (sums[0, at] - (total - taken)) + (value - taken) + small
    sums[0, at] = total


@jit
def _add_flows(starts: Array, columns: Array, rates: Array, shares: Array, sums: Array) -> None:
    """Add each state's inflow less its outflow, to 32 digits: nearly all of it cancels."""
    for state, share in enumerate(shares):
        high, low = _halves(share)
        for edge in range(starts[state], starts[state + 1]):
            flow, (rate_high, rate_low) = share * rates[edge], _halves(rates[edge])
            small = high * rate_high - flow + high * rate_low + low * rate_high + low * rate_low
            _add_exactly(sums, columns[edge], flow, small)
            _add_exactly(sums, state, -flow, -small)
