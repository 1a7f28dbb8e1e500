"""The stationary distribution of an irreducible chain by iteration, with proof of its accuracy.

An iteration that has stopped moving may still be far off, if the chain rarely leaves some group of
states. So no answer is given without bounds.

Take any vector h. If h − Ph ≥ c > 0 in all states but a marked one, where h is 0, then h/c bounds
the mean time t to reach that one. And if shares x leave the imbalance ρ = xP − x, then their mean
of any quantity from 0 to 1 is within Σ|ρ|t of its true long-run mean. That gives a lower and an
upper bound on W, and on every share at once.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from .iteration_kernels import add_flows, bicgstab_round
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

    def solve(self, jumps: csr_array, right: Array, goal: float) -> Work[Array]:
        """x, where x − jumps·x is within `goal` of `right`, unless it breaks down or tires."""
        matrix = jumps.indptr.astype(np.uint32), jumps.indices.astype(np.uint32), jumps.data
        vectors = np.zeros((6, len(right)))
        x, residual, direction, shadow = vectors[:4]
        residual[:] = direction[:] = right
        # A shadow without structure cannot be orthogonal to the residual by symmetry.
        shadow[:] = np.random.default_rng(self.rounds).random(len(right)) - 0.5
        overlap = shadow @ residual
        first = least = size = float(np.linalg.norm(right))
        best, idle = x.copy(), 0
        milestone, deadline = first / 10, self.rounds - self._patience
        while self.rounds > 0:
            self.rounds -= 1
            idle += 1
            if size < least:
                best[:], least, idle = x, size, 0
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
            overlap, size = bicgstab_round(*matrix, vectors, overlap)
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
    leaving = rates @ np.ones(count)
    if not leaving.all():
        return None
    solver = _Solver(len(columns), limits)
    # A round carries news two transitions on, and it must cross the chain several times.
    if solver.rounds < 2 * _breadth(rates):
        return None
    jumps = rates.copy()
    jumps.data /= leaving.repeat(np.diff(starts))
    entering = jumps.T.tocsr()
    shares, imbalance, added = np.zeros(count), np.zeros((2, count)), 0.0
    step, least_gap = 1 / leaving, CERTIFIED_GAP
    times: Array | None = None
    best: Array | None = None
    while True:
        shares += step
        added += np.abs(step).sum()
        add_flows(starts, columns, kept, step, imbalance)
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
        flows = yield from solver.solve(entering, excess, goal)
        step = flows / leaving
        if times is None:
            times = yield from _times_to_reach(rates, jumps, leaving, shares + step, solver)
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
    rates: csr_array, jumps: csr_array, leaving: Array, shares: Array, solver: _Solver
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
        times += yield from solver.solve(jumps, missing, 0.25)
        times -= times[marked]
        drop = leaving * times - rates @ times - rounding * np.abs(times).max()
        if (least := np.delete(drop, marked).min()) > 0.5:
            return times / least
    return None
