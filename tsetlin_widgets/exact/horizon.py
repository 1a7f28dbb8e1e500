"""The exact mean and spread of the average payoff after a finite number of plays.

A *block* of plays is described by its transition matrix P, by R, the same weighted by the block's
total payoff, and by each state's first and second moments of that total, m = R·1 and s. Two blocks
in a row have s + 2Rm + Ps, RP + PR and P². Any count of plays is a sum of doubled blocks.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Floats, Ints
from ..numerics.work import Limits, NoExactResult, Work, finish
from .chain import NEGLIGIBLE, Chain

MAX_PLAYS = 10**15
# What one sparse step costs in Python, counted in transitions.
STEP_OVERHEAD = 12_000
# Doubling keeps a distribution for each count of plays: at most this many numbers at once.
_MAX_TOTALS = 4_000_000
# A chain of so many states is doubled to the end in a few milliseconds.
_FEW_STATES = 100
# A total that goes uncentred for more plays loses digits of its variance.
_PLAYS_UNCENTRED = 50
# Partial results serve a curve on screen, and take time that grows with their length.
_MAX_PARTIAL_STEPS = 1_000
# What may be left of the start, and about two seconds of looking for that, in transitions.
_FORGOTTEN, _MOST_PROBING = 1e-14, 2_000_000_000

# As `Chain.moments` gives them.
Moments = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Horizon:
    """The `mean` and standard deviation `std` of the average payoff after each of `steps`."""

    steps: Ints
    mean: Floats
    std: Floats


def horizon(
    chain: Chain, steps: Ints, player: int | None, limits: Limits, whole: bool = False
) -> Work[Horizon]:
    """For increasing `steps`, as far as the limits allow, or else the `whole` is refused. Yields
    the part that is known.

    With `player=None` it is for the mean payoff of all players.
    """
    gains = chain.moments(player)
    plays, cost = int(steps[-1]), len(chain.targets) + STEP_OVERHEAD
    batch_size = max(1, _MAX_TOTALS // len(chain))
    batches = np.split(steps, range(batch_size, len(steps), batch_size))
    products = len(chain) ** 2 * (len(chain) * len(batches) + len(steps) // 2)
    doubling_cost = plays.bit_length() * (products // 40 + 4 * STEP_OVERHEAD)
    if len(chain) <= limits.doubling_states and doubling_cost < plays * cost:
        if len(chain) > _FEW_STATES:
            # Stepping is far quicker if the chain soon forgets its start, which is cheap to ask.
            affordable = min(len(chain) ** 3, _MOST_PROBING) // len(chain.targets) // 2
            if forgotten := (yield from _forgetting_time(chain, affordable)):
                return (yield from _by_stepping(chain, gains, steps, forgotten))
        if len(batches) == 1:
            return (yield from _by_doubling(chain, gains, steps))
        moments = []
        for batch in batches:
            part = finish(_by_doubling(chain, gains, batch))
            moments.append((part.mean, part.std))
            yield
        return Horizon(steps, *np.concatenate(moments, axis=1))
    farthest = _farthest(chain, limits)
    # Following one vector back costs less than following the moments forward.
    forgotten = yield from _forgetting_time(chain, min(plays // 2, farthest, _MOST_PROBING // cost))
    if forgotten is None:
        if whole and plays > farthest:
            raise NoExactResult(
                f"This system has {len(chain):,} reachable states and is slow to forget its start. "
                f"Above {limits.doubling_states:,} states its curve is worked out play by play, "
                f"here up to {farthest:,} plays, not {plays:,}.",
                "Ask for fewer steps, or use simulate.",
            )
        return (yield from _by_stepping(chain, gains, steps[steps <= farthest]))
    return (yield from _by_stepping(chain, gains, steps, forgotten))


def _forgetting_time(chain: Chain, most_plays: int) -> Work[int | None]:
    """After how many plays no trace of the start is left, if that is within `most_plays`.

    The mean of some random numbers, one for each state, is then the same from every start.
    """
    from .stepping_kernel import follow_back

    moves = chain.matrix(chain.chances)
    rows = moves.indptr.astype(np.uint32), moves.indices.astype(np.uint32), moves.data
    ahead = np.random.default_rng(0).random(len(chain))
    per_slice, spreads = min(1 + 2_000_000 // len(chain.targets), 128), [1.0]
    for played in range(per_slice, most_plays + 1, per_slice):
        follow_back(*rows, ahead, per_slice)
        ahead -= ahead.mean()
        spreads.append(float(np.ptp(ahead)))
        if spreads[-1] < _FORGOTTEN:
            return played
        # At the pace of the latter half so far, it would not get there.
        pace = min(spreads[-1] / spreads[len(spreads) // 2 - 1], 1) ** (2 * most_plays / played)
        if 8 * played > most_plays and spreads[-1] * pace > _FORGOTTEN:
            break
        yield
    return None


def _farthest(chain: Chain, limits: Limits) -> int:
    if len(chain) <= limits.doubling_states:
        return MAX_PLAYS
    return limits.stepping_steps // (len(chain.targets) + STEP_OVERHEAD)


class _Totals:
    """Running moments of several totals: `where` they are, weighted by the total so far."""

    def __init__(self, chain: Chain, count: int) -> None:
        self.where = chain.start[:, None].repeat(count, axis=1)
        self.weighted = np.zeros_like(self.where)
        self.square = np.zeros(count)
        self.centre = np.zeros(count)

    def extend(
        self, which: Ints, moves: Floats, paid: Floats, first: Floats, second: Floats
    ) -> None:
        """Append a block to the totals `which`. `moves` and `paid` are P and R, transposed."""
        where, weighted = self.where[:, which], self.weighted[:, which]
        self.square[which] += 2 * first @ weighted + second @ where
        self.weighted[:, which] = moves @ weighted + paid @ where
        self.where[:, which] = moves @ where

    def recentre(self) -> None:
        """Of a single total. It keeps the variance from being a difference of two huge numbers."""
        shift = self.weighted.sum()
        self.where /= self.where.sum()
        self.weighted -= shift * self.where
        self.square -= shift**2
        self.centre += shift

    def moments(self, which: Any) -> tuple[Floats, Floats]:
        """The mean and the variance."""
        residue = self.weighted[:, which].sum(axis=0)
        return self.centre[which] + residue, np.maximum(self.square[which] - residue**2, 0)


def _averages(steps: Ints, mean: Floats, variance: Floats) -> Horizon:
    return Horizon(steps, np.clip(mean / steps, -1, 1), np.sqrt(np.maximum(variance, 0)) / steps)


def _by_doubling(chain: Chain, gains: Moments, steps: Ints) -> Work[Horizon]:
    size, start = len(chain), chain.start
    moves, paid = chain.dense_matrix(chain.chances), chain.dense_matrix(gains[0])
    second, centre = gains[1].copy(), 0.0
    totals = _Totals(chain, len(steps))
    mixed: list[tuple[float, float]] = []
    for level in range(int(steps[-1]).bit_length()):
        # Centring each block keeps the variance from being a difference of two huge numbers.
        first = paid.sum(axis=1)
        shift = start @ first
        second += shift * (shift - 2 * first)
        paid -= shift * moves
        first -= shift
        centre += shift

        if mixed or np.abs(moves[-1] - moves[0]).max() < 1e-9 > np.ptp(moves, axis=0).sum():
            mixed.append((centre, float(start @ second)))
        if len(mixed) == 3:
            return _extrapolated(steps, totals, 2**level, *mixed[1:])
        which = np.flatnonzero(steps >> level & 1)
        totals.extend(which, moves.T, paid.T, first, second)
        totals.centre[which] += centre

        second += 2 * paid @ first + moves @ second
        centre *= 2
        if size > _FEW_STATES:
            known = slice(np.searchsorted(steps, 2 << level))
            yield _averages(steps[known], *totals.moments(known))
        paid = (yield from product(paid, moves)) + (yield from product(moves, paid))
        moves = yield from product(moves, moves)
        moves /= moves.sum(axis=1, keepdims=True)
    return _averages(steps, *totals.moments(slice(None)))


def product(left: Floats, right: Floats) -> Work[Floats]:
    result = left @ right
    if len(right) > _FEW_STATES:
        result[np.abs(result) < NEGLIGIBLE] = 0
        yield
    return result


def _extrapolated(
    steps: Ints, totals: _Totals, plays: int, half: tuple[float, float], whole: tuple[float, float]
) -> Horizon:
    """Once the start is forgotten, the mean and the variance of the total grow linearly."""
    beyond = 2 * (steps / plays - 1)
    mean, variance = (
        np.where(steps < plays, known, at_whole + (at_whole - at_half) * beyond)
        for known, at_half, at_whole in zip(totals.moments(slice(None)), half, whole, strict=True)
    )
    return _averages(steps, mean, variance)


def _by_stepping(
    chain: Chain, gains: Moments, steps: Ints, forgotten: int = MAX_PLAYS
) -> Work[Horizon]:
    """After `forgotten` plays, each play adds the same to the mean and to the variance."""
    from .stepping_kernel import follow_totals

    moves = chain.by_target(chain.chances, gains[0])
    yield
    first, second = np.add.reduceat(gains[0], chain.starts[:-1]), gains[1]
    totals = _Totals(chain, 1)
    where, weighted = totals.where[:, 0], totals.weighted[:, 0]
    moments = np.zeros((2, len(steps)))
    per_slice = min(1 + 1_500_000 // len(chain.targets), _PLAYS_UNCENTRED)
    played = 0
    for known, goal in enumerate(steps):
        while played < (end := min(int(goal), forgotten)):
            plays = min(end - played, per_slice - played % per_slice)
            totals.square += follow_totals(*moves, first, second, where, weighted, plays)
            played += plays
            if played % per_slice == 0:
                totals.recentre()
                yield
        if goal > played:
            totals.recentre()
            payoff = first @ totals.where
            added = [payoff, 2 * first @ weighted + second @ where - payoff**2]
            moments[:, known:] = totals.moments([0]) + (steps[known:] - played) * np.array(added)
            break
        moments[:, known] = totals.moments(0)
        if known < _MAX_PARTIAL_STEPS:
            yield _averages(steps[: known + 1], *moments[:, : known + 1])
    return _averages(steps, *moments)
