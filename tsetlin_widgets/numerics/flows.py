"""A chain as the iterative methods see it, and the solver that they share."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from .iteration_kernels import add_flows, bicgstab_round
from .sparse_kernels import Array, Matrix
from .work import Work

EPSILON = float(np.finfo(float).eps)
_MOST_SWEEPS, _SWEEP_OVERHEAD, _STEPS_PER_SLICE = 5_000, 20_000, 3_000_000
_NEARLY, _IDLE_ROUNDS = 1e-6, 25
# The rounds in which a residual must fall tenfold, or iteration gives up.
_MOST_PATIENCE = 150


class Flows:
    """`rates` are between different states, and `jumps` are the same as shares of `leaving`."""

    def __init__(self, matrix: Matrix) -> None:
        starts, columns, mantissas, exponents = matrix
        self.count = count = len(starts) - 1
        # Rates below 2^-150 are dropped. They could matter only in times far too long to certify.
        kept = np.where(exponents == 0, mantissas, 0)
        self._listed = starts, columns, kept
        self.rates = csr_array((kept, columns, starts.astype(np.int32)), (count, count))
        self.leaving = self.rates @ np.ones(count)
        self.jumps = self.rates.copy()
        self.jumps.data /= np.where(self.leaving, self.leaving, 1).repeat(np.diff(starts))

    def breadth(self) -> int:
        """The most transitions that it takes to get from the first state to another."""
        order, before = breadth_first_order(self.rates, 0)
        state, steps = order[-1], 0
        while state:
            state, steps = before[state], steps + 1
        return steps

    def add(self, shares: Array, imbalance: Array) -> Array:
        """Add what `shares` bring to each state, less what they take, to the two parts of an
        `imbalance` of 32 digits. Returns their sum."""
        add_flows(*self._listed, shares, imbalance)
        return imbalance.sum(axis=0)

    def proved(self, times: Array, goals: Array) -> Array | None:
        """Bounds on the mean time to reach one of `goals`, if a multiple of `times` is such."""
        rounding = 4 * EPSILON * (np.diff(self.rates.indptr) + 2) * self.leaving
        drop = self.leaving * times - self.rates @ times - rounding * np.abs(times).max()
        least = np.delete(drop, goals).min()
        return times / least if least > 0.5 else None


class Solver:
    """Van der Vorst's BiCGSTAB. SciPy's cannot pause, and loses its progress if it is restarted."""

    def __init__(self, flows: Flows, steps: int) -> None:
        entries = flows.rates.nnz
        self._per_slice = 1 + _STEPS_PER_SLICE // (2 * (entries + _SWEEP_OVERHEAD))
        self.rounds = min(steps // (entries + _SWEEP_OVERHEAD), _MOST_SWEEPS) // 2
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
