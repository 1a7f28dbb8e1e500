"""Time averages of a chain from its start.

A chain ends up in one of its closed classes. Each has one stationary distribution, periodic or
not, and the long run mixes them by the chance of ending in each.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats, Ints
from ..numerics.work import Limits, NoExactResult, Work
from .chain import Chain, Transitions
from .shares import Shares

# Below this many states, or links to a state, elimination is always quick.
_FEW_STATES, _FEW_LINKS = 600, 5


@dataclass(frozen=True, eq=False)
class LongRun:
    """The `shares` of the plays, of each player's states in `occupancy[player]`, and of the
    chain's own `states`.

    `ending_payoffs[class, player]` is what a run earns if it ends in that closed class, as
    `Chain.class_payoffs` gives it. It is empty unless there are several.
    """

    shares: Shares
    occupancy: tuple[Floats, ...]
    ending_payoffs: Floats
    states: Floats

    @property
    def is_lottery(self) -> bool:
        """Whether single runs tend to different payoffs, according to their start and luck."""
        payoffs = self.ending_payoffs
        return bool(payoffs.size and np.ptp(payoffs, axis=0).max() > 1e-9)


class Recurrent(NamedTuple):
    """The recurrent `states`, their `classes`, and their shares `within` those and `overall`."""

    states: Ints
    classes: Ints
    within: Floats
    overall: Floats


def long_run(chain: Chain, limits: Limits) -> Work[LongRun]:
    try:
        states, classes, within, overall = yield from recurrent_shares(chain, limits)
    except NoExactResult as reason:
        raise chain.too_large(reason.cause) from None
    return LongRun(
        chain.shares(states, overall),
        chain.occupancy(states, overall),
        chain.class_payoffs(states, classes, within) if classes[-1] else np.zeros((0, 0)),
        np.bincount(states, overall, len(chain)),
    )


def recurrent_shares(chain: Transitions, limits: Limits) -> Work[Recurrent]:
    recurrent, classes = _closed_classes(chain)
    yield
    within = yield from _shares_within(chain, recurrent, classes, limits)
    endings = yield from _endings(chain, recurrent, classes, limits)
    return Recurrent(recurrent, classes, within, within * endings[classes])


def _closed_classes(chain: Transitions) -> tuple[Ints, Ints]:
    """The recurrent states, grouped by class, and the class of each, from 0."""
    from scipy.sparse.csgraph import connected_components

    count, component = connected_components(chain.links(), connection="strong")
    if count == 1:
        return np.arange(len(chain)), np.zeros(len(chain), np.int64)
    origin = np.repeat(component, np.diff(chain.starts))
    closed = np.ones(count, bool)
    closed[origin[origin != component[chain.targets]]] = False
    recurrent = np.flatnonzero(closed[component])
    classes = (closed.cumsum() - 1)[component[recurrent]]
    order = np.argsort(classes, kind="stable")
    return recurrent[order], classes[order]


def _shares_within(
    chain: Transitions, recurrent: Ints, classes: Ints, limits: Limits
) -> Work[Floats]:
    if len(recurrent) == len(chain) > 1 and not classes[-1]:
        rows = _Rows(chain.starts, chain.targets, chain.chances, recurrent, recurrent)
        return (yield from _stationary(chain, rows, limits))
    sizes = np.bincount(classes)
    firsts = sizes.cumsum() - sizes
    renamed = np.empty(len(chain), np.int64)
    renamed[recurrent] = np.arange(len(recurrent)) - firsts[classes]
    shares = np.ones(len(recurrent))
    for first, size in zip(firsts[sizes > 1], sizes[sizes > 1], strict=True):
        part = slice(first, first + size)
        rows = _Rows(chain.starts, chain.targets, chain.chances, recurrent[part], renamed)
        shares[part] = yield from _stationary(chain, rows, limits)
        # Small classes take no slices of their own, but there may be thousands.
        if classes[first] % 8 == 7:
            yield
    return shares


def _endings(chain: Transitions, recurrent: Ints, classes: Ints, limits: Limits) -> Work[Floats]:
    """The chance of ending in each class.

    Shrink each class to one state that restarts the chain. That chain is irreducible, and visits
    those states in proportion to the chances sought.
    """
    count = int(classes[-1]) + 1
    if count == 1:
        return np.ones(1)
    transient = np.setdiff1d(np.arange(len(chain)), recurrent, assume_unique=True)
    # New rows follow the chain's own: one for each class, then the restart.
    restart = len(chain) + count
    members = np.concatenate([np.arange(len(chain), restart + 1), transient])
    renamed = np.empty(restart + 1, np.int64)
    renamed[members], renamed[recurrent] = np.arange(len(members)), classes
    seeds = len(chain.opening)
    widths = np.append(np.ones(count), seeds)
    starts = np.append(chain.starts, chain.starts[-1] + widths.cumsum()).astype(np.int32)
    targets = np.concatenate([chain.targets, np.full(count, restart), np.arange(seeds)])
    chances = np.concatenate([chain.chances, np.ones(count), chain.opening])
    rows = _Rows(starts, targets.astype(np.int32), chances, members, renamed)
    return (yield from _stationary(chain, rows, limits, slice(count)))


class _Rows(NamedTuple):
    """An irreducible chain, as `restrict` takes it."""

    starts: Ints
    targets: Ints
    chances: Floats
    members: Ints
    renamed: Ints


def _stationary(
    chain: Transitions, rows: _Rows, limits: Limits, among: slice = slice(None)
) -> Work[Floats]:
    """By elimination or iteration, the likelier to serve first. Last, a lattice goes by wells."""
    from ..numerics.sparse_kernels import restrict

    matrix, size = restrict(*rows), len(rows.members)
    shares: Floats | None = None
    fills_in = chain.is_lattice and _FEW_STATES < size < len(matrix[1]) / _FEW_LINKS
    if fills_in and (shares := (yield from _iterated(matrix, limits, among))) is not None:
        return shares
    try:
        shares = yield from _eliminated(chain, matrix, limits, among)
    except NoExactResult as reason:
        if not fills_in:
            shares = yield from _iterated(matrix, limits, among)
        elif among == slice(None):
            from ..numerics.wells import certified_by_wells

            shares = yield from certified_by_wells(matrix, limits)
        if shares is None:
            raise NoExactResult(f"{reason.cause}, and mixes too slowly to iterate") from None
        return shares
    if chain.least_known_chance:
        yield from _require_known_chances(chain, matrix, shares, limits, among)
    return shares


def _require_known_chances(
    chain: Transitions, matrix: Any, shares: Floats, limits: Limits, among: slice
) -> Work[None]:
    """Vague chances are too great, by how much is unknown. So nothing may depend on them."""
    from ..numerics.sparse_kernels import EXPONENT_BITS

    starts, columns, mantissas, exponents = matrix
    vague = np.ldexp(mantissas, EXPONENT_BITS * exponents) < chain.least_known_chance
    if not vague.any():
        return
    lowered = (starts, columns, mantissas, exponents - vague)
    moved = np.abs(shares - (yield from _eliminated(chain, lowered, limits, among))).sum()
    # A transition that leads back to its own source is as good as none.
    sources = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    sure = Transitions(np.ones(1), starts, np.where(vague, sources, columns), mantissas)
    if moved > 1e-12 or _closed_classes(sure)[1].any():
        raise NoExactResult("its long run turns on chances too small to compute")


def _iterated(matrix: Any, limits: Limits, among: slice) -> Work[Floats | None]:
    from ..numerics.iteration import certified

    return certified(matrix, limits, among)


def _eliminated(chain: Transitions, matrix: Any, limits: Limits, among: slice) -> Work[Floats]:
    from ..numerics.sparse import stationary

    return stationary(matrix, limits, chain.steps_spent, among)
