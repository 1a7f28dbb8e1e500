"""The chain in which a state says only how many like players are in each of their own states.

Ten voters of depth 3 have 60 million states between them, but only 3,003 such counts.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import numpy as np

from ..checks import Floats, Ints
from ..games.crowds import Crowd
from ..learners import Automaton, Tables
from ..lineup import Lineup
from ..numerics.work import Limits, NoExactResult, Work
from .chain import Chain, automata_of, state_digits, too_large
from .grouping import Grouping
from .shares import CountShares, count_payoffs

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from .counted_kernel import Places, States

# In splits: a slice of a few milliseconds, and what Python costs for each.
_SLICE, _SLICE_OVERHEAD = 400_000, 30_000
# A state with over this part of the limit on splits has too many neighbours like it.
_LARGEST_STATE = 0.005


@dataclass(frozen=True, eq=False)
class CountedChain(Chain):
    """`holders[state, place]` counts the players in each state of each group's automaton, and
    `counts[state, group, action]` those on each action.

    A transition sums all outcomes that end alike. `paid` is its chance times the mean payoff of
    the tagged player, or of all if there is none.
    """

    # The kernel's floor, summed over all the splits of a state.
    least_known_chance = 1e-293

    paid: Floats
    game: Crowd
    grouping: Grouping
    holders: "csr_array"
    counts: Ints

    @property
    def steps_spent(self) -> int:
        # Independent moves fill in so fast that a large chain would only take memory in vain.
        return super().steps_spent * (1 if self.game.rule.one_draw else 18)

    def links(self) -> "csr_array":
        return self._sparse(self.chances)

    def payoffs(self, player: int | None) -> Floats:
        everyone = self.counts.sum(axis=1)
        own = everyone if player is None else self.counts[:, self.grouping.group_of[player]]
        return count_payoffs(self.game, everyone, own)

    def moments(self, player: int | None) -> tuple[Floats, Floats]:
        if player is not None or self.game.rule.one_draw:
            return self.paid, np.ones(len(self))
        everyone = self.counts.sum(axis=1)
        variance = (4 * everyone * self.game.odds_by_counts(everyone).prod(axis=2)).sum(axis=1)
        return self.paid, self.payoffs(None) ** 2 + variance / self.game.players**2

    def class_payoffs(self, states: Ints, classes: Ints, weights: Floats) -> Floats:
        payoffs = (self.payoffs(player)[states] for player in _leaders(self.grouping))
        sums = np.array([np.bincount(classes, weights * own) for own in payoffs]).T
        return sums[:, self.grouping.group_of[: max(_leaders(self.grouping)) + 1]]

    def shares(self, states: Ints, weights: Floats) -> CountShares:
        group_of = np.array(self.grouping.group_of)
        return CountShares(self.game, group_of, self.counts[states], weights)

    def occupancy(self, states: Ints, weights: Floats) -> tuple[Floats, ...]:
        held = np.bincount(states, weights, len(self)) @ self.holders
        ends = np.cumsum([own.states for own, _ in _groups(self.lineup, self.grouping)])
        by_group = [own / own.sum() for own in np.split(held, ends)[:-1]]
        return tuple(by_group[group] for group in self.grouping.group_of)

    def too_large(self, why: str) -> NoExactResult:
        return too_large(self.lineup, why, math.log10(len(self)))


def counted_chain(lineup: Lineup, grouping: Grouping, limits: Limits) -> Work[CountedChain]:
    game, groups = cast(Crowd, lineup.game), _groups(lineup, grouping)
    digits = math.fsum(_digits_of_ways(size, own.states) for own, size in groups)
    many_states = f"the limit is {limits.counted_states:,} states"
    many_moves = "they can follow one another in too many ways"
    # Players who share their luck, or have little, may reach only a few of their states.
    may_be_few = game.rule.one_draw or state_digits(lineup) < math.log10(limits.states)
    width = len(groups) * game.actions[0]
    most_states = min(limits.counted_states, 4 * limits.counted_transitions // width)
    if digits > math.log10(limits.counted_states + 0.5) and not may_be_few:
        raise too_large(lineup, many_states, digits)
    if 3 * sum(own.states for own, _ in groups) > limits.transitions:
        raise too_large(lineup, many_states, digits)
    if not may_be_few and _splits_digits(groups) > math.log10(limits.splits):
        raise too_large(lineup, many_moves, digits)

    from scipy.sparse import csr_array

    from .counted_kernel import FOLLOWED, FOUND, SPLITS, follow_states

    places, cell_of, waiting = _places(lineup, grouping)
    room = min(math.ceil(10 ** min(digits, 15)), most_states) + 1
    states = _room(places, waiting, room, min(room**2, limits.counted_transitions))

    def counts_of(first: int, end: int) -> Ints:
        bounds = states.held_starts[first : end + 1]
        own = slice(bounds[0], bounds[-1])
        cells = width * np.repeat(np.arange(end - first), np.diff(bounds))
        sums = np.bincount(
            cells + cell_of[states.held[own]], states.holders[own], width * (end - first)
        )
        return sums.astype(np.int32).reshape(end - first, len(groups), -1)

    totals, batch = states.totals, 1
    while (done := int(totals[FOLLOWED])) < (found := int(totals[FOUND])):
        odds = game.odds_by_counts(counts_of(done, min(found, done + batch)).sum(axis=1))
        most_splits = int(_LARGEST_STATE * limits.splits)
        fits = follow_states(places, states, odds, game.rule.one_draw, _SLICE, most_splits)
        totals[SPLITS] += _SLICE_OVERHEAD
        if not fits or totals[SPLITS] > limits.splits:
            raise too_large(lineup, many_moves, digits)
        batch = min(2 * (int(totals[FOLLOWED]) - done), 1 + 20_000 // width)
        yield

    # State 0 only leads to the starts, and is dropped.
    starts, bounds = states.starts[1 : found + 1], states.held_starts[1 : found + 1]
    edges, held = slice(starts[0], starts[-1]), slice(bounds[0], bounds[-1])
    listed = (states.holders[held].copy(), states.held[held].copy(), bounds - bounds[0])
    states.targets[edges] -= 1
    return CountedChain(
        states.chances[: starts[0]],
        starts - starts[0],
        states.targets[edges],
        states.chances[edges],
        lineup,
        states.paid[edges],
        game,
        grouping,
        csr_array(listed, (found - 1, len(cell_of))),
        counts_of(1, found),
    )


def _leaders(grouping: Grouping) -> list[int]:
    """The first player of each group."""
    return np.unique(grouping.group_of, return_index=True)[1].tolist()


def _groups(lineup: Lineup, grouping: Grouping) -> list[tuple[Automaton, int]]:
    automata, sizes = automata_of(lineup), np.bincount(grouping.group_of).tolist()
    return [(automata[own], size) for own, size in zip(_leaders(grouping), sizes, strict=True)]


def _digits_of_ways(players: int, places: int) -> float:
    """The logarithm of the number of ways to put like players in places."""
    fewer, more = sorted((players, places - 1))
    return float(np.log10(1 + more / np.arange(1, fewer + 1)).sum())


def _splits_digits(groups: list[tuple[Automaton, int]]) -> float:
    """Over all states, a split puts each player on one link from a state to another."""
    digits = 0.0
    for own, size in groups:
        tables = own.tables
        sources = np.repeat(np.arange(2 * own.states) // 2, np.diff(tables.row_starts))
        digits += _digits_of_ways(size, len(np.unique(sources * own.states + tables.targets)))
    return digits


def _places(lineup: Lineup, grouping: Grouping) -> tuple["Places", Ints, Ints]:
    """The groups' states end to end, and the group and action of each, as one number.

    After them come places in which the players wait for their start, with how many wait in each.
    """
    from .counted_kernel import Places

    tables = [own.tables for own, _ in _groups(lineup, grouping)]
    group_at = list(range(len(tables)))
    actions = lineup.start or [None] * len(lineup.players)
    waiting = Counter(zip(grouping.group_of, actions, strict=True))
    for group, action in waiting:
        initial = tables[group].initial[slice(None) if action is None else [action]]
        moves = (0 * initial, initial, np.full(len(initial), 1 / len(initial)))
        tables.append(Tables.of(np.zeros(1, int), initial, moves, moves))
        group_at.append(group)
    sizes, joined = [len(own.action_of) for own in tables], Tables.joined(tables)
    firsts = (np.cumsum(sizes) - sizes)[group_at]
    targets = joined.targets + np.repeat(firsts, [len(own.targets) for own in tables])
    groups = np.repeat(group_at, sizes)
    worth = np.full(len(groups), 1 / len(lineup.players))
    if grouping.tagged is not None and not lineup.game.rule.one_draw:
        worth = 1.0 * (groups == grouping.group_of[grouping.tagged])
    keys = np.random.PCG64(0).random_raw(len(groups)).view(np.int64)
    whole = (own.astype(np.int64) for own in (joined.action_of, joined.row_starts, targets))
    action_of, row_starts, targets = whole
    places = Places(action_of, row_starts, targets, joined.chances, keys, worth)
    return places, groups * lineup.game.actions[0] + action_of, np.array(list(waiting.values()))


def _room(places: "Places", waiting: Ints, count: int, transitions: int) -> "States":
    """For `count` states, of which the first is that of waiting. Memory is taken as it is used."""
    from .counted_kernel import FOUND, States

    entries = 2 * transitions + 1_000
    states = States(
        totals=np.zeros(3, np.int64),
        slots=np.zeros(4 << count.bit_length(), np.int32),
        keys=np.zeros(count, np.int64),
        latest=np.zeros(count, np.int32),
        held_starts=np.zeros(count + 1, np.int32),
        held=np.empty(entries, np.int32),
        holders=np.empty(entries, np.int32),
        starts=np.zeros(count + 1, np.int32),
        targets=np.empty(transitions, np.int32),
        chances=np.empty(transitions),
        paid=np.empty(transitions),
    )
    states.totals[FOUND], states.held_starts[1] = 1, len(waiting)
    states.held[: len(waiting)] = np.arange(len(places.keys))[-len(waiting) :]
    states.holders[: len(waiting)] = waiting
    return states
