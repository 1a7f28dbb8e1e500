"""The stationary distribution of an irreducible chain by iteration, with proof of its accuracy.

An iteration that has stopped moving may still be far off, if the chain rarely leaves some group of
states. So no answer is given without bounds.

Take any vector h. If h − Ph ≥ c > 0 in all states but a marked one, where h is 0, then h/c bounds
the mean time t to reach that one. And if shares x leave the imbalance ρ = xP − x, then their mean
of any quantity from 0 to 1 is within Σ|ρ|t of its true long-run mean. That gives a lower and an
upper bound on W, and on every share at once.
"""

import numpy as np

from .flows import EPSILON, Flows, Solver
from .sparse_kernels import Array, Matrix
from .work import Limits, Work

# The most by which the two bounds on W may differ.
CERTIFIED_GAP = 1e-10
# Iteration goes on to this gap where it can, so that the last digits are right too.
ROUNDING_GAP = 1e-14


def certified(matrix: Matrix, limits: Limits, among: slice = slice(None)) -> Work[Array | None]:
    """As `sparse.stationary`; None if the bounds do not meet within `limits.iteration_steps`."""
    flows = Flows(matrix)
    solver = Solver(flows, limits.iteration_steps)
    # A round carries news two transitions on, and it must cross the chain several times.
    if not flows.leaving.all() or solver.rounds < 2 * flows.breadth():
        return None
    entering = flows.jumps.T.tocsr()
    shares, imbalance, added = np.zeros(flows.count), np.zeros((2, flows.count)), 0.0
    step, least_gap = 1 / flows.leaving, CERTIFIED_GAP
    times: Array | None = None
    best: Array | None = None
    while True:
        shares += step
        added += np.abs(step).sum()
        excess = flows.add(step, imbalance)
        yield
        if times is not None:
            # W spans twice what a share does, and may lie on either side.
            error = np.abs(excess) @ times + EPSILON * added
            gap = 4 * error / max(shares[among].sum(), 1e-300) * (1 + (among != slice(None)))
            if gap <= least_gap:
                least_gap, best = gap, shares[among].clip(1e-300)
            if gap <= ROUNDING_GAP or np.abs(excess) @ times < EPSILON * added:
                break
        if solver.rounds <= 0:
            break
        goal = 1e-11 * float(np.linalg.norm(excess))
        step = (yield from solver.solve(entering, excess, goal)) / flows.leaving
        if times is None:
            times = yield from _times_to_reach(flows, shares + step, solver)
        if times is None:
            break
    return None if best is None else best / best.sum()


def _times_to_reach(flows: Flows, shares: Array, solver: Solver) -> Work[Array | None]:
    """Proved bounds on the mean time from each state to the one with the greatest of `shares`."""
    marked = shares.argmax()
    if not shares[marked] > 0:
        return None
    wanted = np.ones(len(shares))
    wanted[marked] -= shares.sum() / shares[marked]
    times = np.zeros(len(shares))
    while solver.rounds > 0:
        missing = (wanted + flows.rates @ times) / flows.leaving - times
        times += yield from solver.solve(flows.jumps, missing, 0.25)
        times -= times[marked]
        if (proved := flows.proved(times, np.array([marked]))) is not None:
            return proved
    return None
