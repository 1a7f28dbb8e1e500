"""The last play that is outside, up to 10^15, from blocks of plays that double in length.

Within a block, the lead strays from a straight line by no more than its *bend*: as much as at its
middle, plus as much as at the middle of either half, and so on down. Taken from the worst state,
each of those can only shrink as the block begins later. So most blocks are cleared by their two
ends, and the rest are halved until the last play outside is found.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..checks import Floats, Ints
from ..numerics.work import Work
from .horizon import MAX_PLAYS, product
from .lead import Lead

# The halving of ranges stops after about a second: each costs states² plus an overhead.
_MOST_HALVING, _RANGE_OVERHEAD = 10_000_000_000, 2_000
_MOST_NUMBERS_AT_ONCE = 200_000


def _period(lead: Lead) -> int:
    """A count of plays in which every closed class of the chain comes full circle."""
    chain = lead.chain
    recurrent = np.flatnonzero(lead.long_run)
    sources, targets = chain.sources, chain.targets
    # A chain that may stand still is rarely periodic, and any answer here costs only time.
    if len(recurrent) == len(chain) and (sources == targets).any():
        return 1
    from scipy.sparse.csgraph import connected_components, dijkstra

    links = chain.links()[recurrent][:, recurrent]
    count, classes = connected_components(links, connection="strong")
    roots = np.unique(classes, return_index=True)[1]
    distances = dijkstra(links, indices=roots, unweighted=True, min_only=True).astype(np.int64)
    sources, targets = links.nonzero()
    periods = np.zeros(count, np.int64)
    np.gcd.at(periods, classes[sources], distances[sources] + 1 - distances[targets])
    period = math.lcm(*periods.clip(1).tolist())
    return period if period * len(chain) <= _MOST_NUMBERS_AT_ONCE else 1


class _Blocks:
    """Blocks of `period · 2^level` plays: their transition matrices, and their `leads` by state.

    Plays that lie a period apart do not swing with the cycles, so their lead hardly bends.
    """

    def __init__(self, size: int, period: int) -> None:
        self.period = period
        self.leads: list[Floats] = []
        # A large matrix is kept only now and then, and applied repeatedly in place of the others.
        self._spacing = 1 if size <= 200 else 6
        self._moves: list[Floats] = []

    def add(self, moves: Floats, leads: Floats) -> None:
        if len(self.leads) % self._spacing == 0:
            self._moves.append(moves)
        self.leads.append(leads)

    def after(self, level: int, where: Floats) -> Work[Floats]:
        kept, rest = divmod(level, self._spacing)
        for _ in range(2**rest):
            where = yield from product(where, self._moves[kept])
        return where


@dataclass(frozen=True, eq=False)
class _Ranges:
    """Blocks of one `level`: the `plays` before each, `where` it begins, and its two leads.

    `bends[level]` is how far the lead can stray from a straight line within such a block.
    """

    level: int
    plays: Ints
    where: Floats
    first: Floats
    final: Floats
    bends: Floats

    def only(self, which: np.ndarray) -> "_Ranges":
        ends = self.first[which], self.final[which]
        return _Ranges(self.level, self.plays[which], self.where[which], *ends, self.bends)


def _first_period(lead: Lead, period: int) -> Work[tuple[Floats, Floats, Floats, Floats]]:
    """The distributions and the leads after 0 to `period - 1` plays, and a block of that length."""
    chain = lead.chain
    moves = chain.dense_matrix(chain.chances)
    where, leads = [chain.start], lead.excess
    if period > 1:
        step = chain.matrix(chain.chances)
        for _ in range(period - 1):
            where.append(where[-1] @ step)
            moves, leads = step @ moves, lead.excess + step @ leads
            yield
    added = np.array(where) @ lead.excess
    return np.array(where), added.cumsum() - added, moves, leads


def _with_progress(levels: range, size: int) -> Iterable[int]:
    if size <= 1_000:
        return levels
    from tqdm.auto import tqdm

    return tqdm(levels, desc="Waiting time", unit="doubling", leave=False, delay=1)


def by_doubling(lead: Lead) -> Work[int | None]:
    size, period = len(lead.chain), _period(lead)
    start, start_leads, moves, leads = yield from _first_period(lead, period)
    phases, visited = np.arange(period), start.mean(axis=0)
    blocks, levels = _Blocks(size, period), range((MAX_PLAYS // period).bit_length())
    # How far the middle of a block of the next level lies from a straight line, by state.
    middles = np.zeros((len(levels), size))
    unchecked: list[_Ranges] = []
    last = max(
        lead.last_outside(phases, start_leads),
        lead.last_outside(phases + period, start_leads + start @ leads),
    )
    for level in _with_progress(levels, size):
        blocks.add(moves, leads)
        length, onward = period << level, moves @ leads
        # The plays from one block's length to twice that. Their bends allow for the first block.
        bends = np.zeros(level + 1)
        np.abs(middles[:level] @ moves.T).max(axis=1).cumsum(out=bends[1:])
        first = start_leads + start @ leads
        unchecked.append(
            _Ranges(level, phases + length, start @ moves, first, first + start @ onward, bends)
        )
        later = visited @ moves
        if level == levels[-1] or lead.stays_near(later, onward / length):
            last = yield from _last_outside(lead, blocks, unchecked, last)
            if last < length + period:
                break
        middles[level] = (leads - onward) / 2
        leads, visited = leads + onward, (visited + later) / 2
        moves = yield from product(moves, moves)
        moves /= moves.sum(axis=1, keepdims=True)
    return last + 1 if last < MAX_PLAYS else None


def _last_outside(lead: Lead, blocks: _Blocks, ranges: list[_Ranges], last: int) -> Work[int]:
    """Use up `ranges`, the latest first. What is too costly to decide counts as outside."""
    effort = 0
    while ranges and last < MAX_PLAYS:
        own = ranges.pop()
        ends = own.plays + (blocks.period << own.level)
        if ends.max() <= last:
            continue
        at_end = lead.beyond(ends, own.final)
        last = int(ends.max(initial=last, where=at_end > 0))
        worst = np.maximum(lead.beyond(own.plays, own.first), at_end) + own.bends[own.level]
        doubtful = np.flatnonzero((worst > 0) & (ends > last))
        if not (own.level and len(doubtful)):
            continue
        if effort > _MOST_HALVING:
            last = int(ends[doubtful].max())
        elif len(doubtful) > 1 and len(doubtful) * own.where.shape[1] > _MOST_NUMBERS_AT_ONCE:
            in_order = doubtful[np.argsort(own.plays[doubtful])]
            ranges += map(own.only, np.array_split(in_order, 2))
        else:
            effort += len(doubtful) * (own.where.shape[1] ** 2 + _RANGE_OVERHEAD)
            ranges.append((yield from _halved(blocks, own.only(doubtful))))
            yield
    return last


def _halved(blocks: _Blocks, whole: _Ranges) -> Work[_Ranges]:
    level = whole.level - 1
    middle = whole.first + whole.where @ blocks.leads[level]
    return _Ranges(
        level,
        np.concatenate([whole.plays, whole.plays + (blocks.period << level)]),
        np.concatenate([whole.where, (yield from blocks.after(level, whole.where))]),
        np.concatenate([whole.first, middle]),
        np.concatenate([middle, whole.final]),
        whole.bends,
    )
