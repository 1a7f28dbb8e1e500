"""Certified shares of a chain that stays for ages in each of a few *wells*.

Iteration cannot follow the rare moves between wells. But from anywhere the chain soon reaches the
bottom of one. So an *outing* from each bottom, up to the next bottom reached, is quickly found to
many digits, and the outings form a chain that is small enough to eliminate.

If an outing's visits leave the imbalance ρ, the chances of its endings are off by at most Σ|ρ| in
all, and its visits by Σ|ρ|t, where t bounds the time to a bottom. In the small chain that is an
imbalance again, which the bound of `iteration` turns into one on every share.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from . import dense
from .flows import EPSILON, Flows, Solver
from .iteration import CERTIFIED_GAP, ROUNDING_GAP
from .sparse_kernels import Array, Matrix
from .work import Limits, Work, finish

_MOST_WELLS, _SETTLING_SWEEPS, _MOST_REFINEMENTS = 12, 120, 3
# A bottom gathers at least this many times the share that it began with.
_LEAST_GATHERED = 5


class _Outing:
    """The mean `visits` to each state in an outing from one bottom, as far as they are known."""

    def __init__(self, flows: Flows, bottoms: Array, start: int) -> None:
        self._flows, self._bottoms, self.refinements = flows, bottoms, 0
        self.visits, self._imbalance = np.zeros(flows.count), np.zeros((2, flows.count))
        self._add((np.arange(flows.count) == start).astype(float))

    def _add(self, visits: Array) -> None:
        self.visits += visits
        self._excess = self._flows.add(visits, self._imbalance)
        self.endings = self._excess[self._bottoms].clip(0)
        self._excess[self._bottoms] = 0
        # The imbalance itself is rounded at each of the flows that make it up.
        rounding = EPSILON**2 * np.diff(self._flows.rates.indptr).max() * self.visits.sum()
        self.error = float(np.abs(self._excess).sum() + rounding)

    def refine(self, entering: csr_array, solver: Solver) -> Work[None]:
        goal = 1e-10 * float(np.linalg.norm(self._excess))
        self._add((yield from solver.solve(entering, self._excess, goal)) / self._flows.leaving)
        self.refinements += 1


def certified_by_wells(matrix: Matrix, limits: Limits) -> Work[Array | None]:
    """As `iteration.certified`, within `limits.well_steps`."""
    flows = Flows(matrix)
    solver = Solver(flows, limits.well_steps)
    if not flows.leaving.all() or solver.rounds < _SETTLING_SWEEPS + 6 * flows.breadth():
        return None
    bottoms = yield from _bottoms(flows)
    if not 1 < len(bottoms) <= _MOST_WELLS:
        return None
    elsewhere = np.ones(flows.count)
    elsewhere[bottoms] = 0
    onward = (diags_array(elsewhere) @ flows.jumps @ diags_array(elsewhere)).tocsr()
    times = flows.proved(
        (yield from solver.solve(onward, elsewhere / flows.leaving, 0.25)), bottoms
    )
    if times is None:
        return None

    entering, outings = onward.T.tocsr(), [_Outing(flows, bottoms, start) for start in bottoms]
    while True:
        weights, errors = _weights(outings, times.max())
        worst = outings[errors.argmax()]
        if errors.sum() <= ROUNDING_GAP or worst.refinements == _MOST_REFINEMENTS:
            break
        if solver.rounds <= 0:
            break
        yield from worst.refine(entering, solver)
    if not errors.sum() <= CERTIFIED_GAP:
        return None
    shares = (weights @ np.array([outing.visits for outing in outings])).clip(1e-300)
    return shares / shares.sum()


def _bottoms(flows: Flows) -> Work[Array]:
    """The states that gather more of an even spread than any that they lead to."""
    entering, shares = flows.rates.T.tocsr(), np.ones(flows.count)
    for _ in range(_SETTLING_SWEEPS):
        # Part of a step at a time, or a periodic chain would never settle.
        shares += 0.8 * (entering @ shares - flows.leaving * shares)
        yield
    around = np.maximum.reduceat(shares[flows.rates.indices], flows.rates.indptr[:-1])
    return np.flatnonzero((shares >= around) & (shares > _LEAST_GATHERED))


def _weights(outings: list[_Outing], longest_time: float) -> tuple[Array, Array]:
    """How often each outing is made, and what each adds to the gap between the bounds on W."""
    rates = np.array([outing.endings for outing in outings])
    errors = np.array([outing.error for outing in outings])
    np.fill_diagonal(rates, 0)
    with np.errstate(all="ignore"):
        # What may be missing keeps every bottom within reach of every other.
        rates = rates + errors[:, None] / len(outings)
        weights = finish(dense.balance(rates.copy()))
        weights /= weights.sum()
        longest_way = _most_outings_to_reach(rates, int(weights.argmax()))
    # The errors must not be able to lengthen that way by much.
    if not 8 * errors.max() * longest_way < 1:
        return weights, errors / errors.max() + 1
    lengths = np.array([outing.visits.sum() for outing in outings])
    scale = (16 * longest_way * lengths.max() + longest_time) / (weights @ lengths)
    return weights, 8 * scale * weights * errors


def _most_outings_to_reach(rates: Array, goal: int) -> float:
    """Let the goal send the chain to every other bottom at rate 1. The others' weights, relative
    to its own, then add up to the sum of their mean times to reach it."""
    order = np.roll(np.arange(len(rates)), -goal)
    restarting = rates[np.ix_(order, order)]
    restarting[0] = 1
    return float(finish(dense.balance(restarting))[1:].sum())
