"""Breadth-first construction of the chain of counts.

A *place* is one state of one group's automaton. A state of the chain lists the places that are
held, and by how many. In a play, the players in each place split among the places that it leads to.
That is done in *stages*: all are first sent to the last of those places, and each stage then
diverts a binomial number of those who are left to one of the others.

A state is known by its *key*, the sum of a random 64-bit number for each player's place, so that
diverting a player just adds a constant. Even at the limit of 10^6 states, the odds that any two
share a key are about 1 in 10^7.
"""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.jit import jit

Array = np.ndarray[Any, Any]

# A possible transition keeps at least this chance. Products are formed in units of it, so that
# none underflows.
FLOOR = 1e-300
# What `States.totals` counts.
FOLLOWED, FOUND, SPLITS = range(3)


class Places(NamedTuple):
    """As `Tables`, with each place's key and what a win there adds to the payoff followed."""

    action_of: Array
    row_starts: Array
    targets: Array
    chances: Array
    keys: Array
    worth: Array


class States(NamedTuple):
    """Room for a chain. A state's places are `held`, by `holders`, from its `held_starts` on.

    `slots` is a hash table of the states, numbered from 1. `latest` is one past where each state
    last stood among the `targets`.
    """

    totals: Array
    slots: Array
    keys: Array
    latest: Array
    held_starts: Array
    held: Array
    holders: Array
    starts: Array
    targets: Array
    chances: Array
    paid: Array


@jit
def _binomial(row: Array, count: int, chosen: float, others: float) -> None:
    """Outwards from the mode, so that nothing overflows and the large terms are the most exact."""
    mode = min(int((count + 1) * (chosen / (chosen + others))), count)
    row[mode] = total = 1.0
    for x in range(mode, count):
        row[x + 1] = max(row[x] * (chosen / others * (count - x) / (x + 1)), FLOOR)
        total += row[x + 1]
    for x in range(mode, 0, -1):
        row[x - 1] = max(row[x] * (others / chosen * x / (count - x + 1)), FLOOR)
        total += row[x - 1]
    for x in range(count + 1):
        row[x] = max(row[x] / total, FLOOR)


@jit
def _ways_on(places: Places, place: int, loss: float, win: float, ways: Array, odds: Array) -> int:
    """Fill in the distinct next places, with their chances and mean gains. Returns how many."""
    count = 0
    for won in range(2):
        outcome, gain = (win, places.worth[place]) if won else (loss, -places.worth[place])
        for move in range(
            places.row_starts[2 * place + won], places.row_starts[2 * place + won + 1]
        ):
            if outcome == 0:
                break
            way = 0
            while way < count and ways[way] != places.targets[move]:
                way += 1
            if way == count:
                ways[way], odds[way, 0], odds[way, 1] = places.targets[move], 0.0, 0.0
                count += 1
            chance = max(outcome * places.chances[move], FLOOR)
            odds[way, 0] += chance
            odds[way, 1] += (gain - odds[way, 1]) * (chance / odds[way, 0])
    return count


@jit
def _hold(states: States, first: int, end: int, place: int, count: int) -> int:
    """Add `count` holders of a place to the list from `first` to `end`. Returns its new end."""
    entry = first
    while entry < end and states.held[entry] != place:
        entry += 1
    if entry < end:
        states.holders[entry] += count
    elif count:
        states.held[end], states.holders[end] = place, count
        return end + 1
    return end


@jit
def follow_states(
    places: Places, states: States, odds: Array, together: bool, effort: int, most_splits: int
) -> bool:
    """Follow the next states, which have `odds[state, action, won]`, for about `effort` splits.

    With `together`, all win or all lose. Returns False if room runs out, or if one state alone
    has over `most_splits`.
    """
    slots, keys, latest = states.slots, states.keys, states.latest
    targets, chances, paid = states.targets, states.chances, states.paid
    mask = len(slots) - 1
    shift = 64 - int(np.log2(len(slots)) + 0.5)
    done, found, spent = states.totals[FOLLOWED], states.totals[FOUND], 0
    widest, most_held, players = 1, 1, 0
    for source in range(done, done + len(odds)):
        most_held = max(most_held, states.held_starts[source + 1] - states.held_starts[source])
        for entry in range(states.held_starts[source], states.held_starts[source + 1]):
            row = 2 * states.held[entry]
            widest = max(widest, places.row_starts[row + 2] - places.row_starts[row])
            players += states.holders[entry] * (source == done)
    room = most_held * widest + 1
    ways, way_odds = np.empty(widest, np.int64), np.empty((widest, 2))
    # By stage. `fresh` is the count of players if it is the first stage of their place, or else −1.
    to, away, fresh = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.int64)
    left, taken, tabled = np.empty_like(to), np.empty_like(to), np.empty_like(to)
    key_at, key_step, row_at = np.empty_like(to), np.empty_like(to), np.empty_like(to)
    chosen, others, gain_step = np.empty(room), np.empty(room), np.empty(room)
    chance_at, gain_at = np.empty(room), np.empty(room)
    rows, lasts = np.empty((players + most_held) * widest + 1), np.empty(most_held, np.int64)

    for own in odds:
        first, used = states.held_starts[done], states.starts[done]
        count, row_start = states.held_starts[done + 1] - first, used
        for outcome in range(1 + together):
            chance_at[0] = (own[0, outcome] if together else 1.0) / FLOOR
            if chance_at[0] == 0:
                continue
            # Stage 0 diverts nobody. It is there for a play in which every move is sure.
            stages, splits, key_at[0], gain_at[0] = 1, 1.0, 0, 0.0
            to[0] = away[0] = fresh[0] = key_step[0] = row_at[0] = tabled[0] = 0
            rows[0], gain_step[0], row_at[1] = 1.0, 0.0, 1
            for entry in range(count):
                place, holders = states.held[first + entry], states.holders[first + entry]
                loss, win = own[places.action_of[place], 0], own[places.action_of[place], 1]
                if together:
                    loss, win = 1.0 - outcome, 1.0 * outcome
                last = _ways_on(places, place, loss, win, ways, way_odds) - 1
                lasts[entry] = ways[last]
                key_at[0] += holders * places.keys[ways[last]]
                gain_at[0] += holders * way_odds[last, 1]
                later = way_odds[last, 0]
                for way in range(last - 1, -1, -1):
                    stage = stages + way
                    to[stage], away[stage], tabled[stage] = ways[way], ways[last], -1
                    fresh[stage] = -1 if way else holders
                    row_at[stage + 1] = row_at[stages] + (way + 1) * (holders + 1)
                    chosen[stage], others[stage] = way_odds[way, 0], later
                    key_step[stage] = places.keys[ways[way]] - places.keys[ways[last]]
                    gain_step[stage] = way_odds[way, 1] - way_odds[last, 1]
                    later += way_odds[way, 0]
                    splits *= (holders + way + 1) / (way + 1)
                stages += last
            if splits > most_splits:
                return False
            spent += int(splits) + stages

            stage, left[0], taken[0] = 0, 0, 0
            while stage >= 0:
                x = taken[stage]
                if x > left[stage]:
                    stage -= 1
                    taken[max(stage, 0)] += 1
                elif stage < stages - 1:
                    chance_at[stage + 1] = max(chance_at[stage] * rows[row_at[stage] + x], 1.0)
                    key_at[stage + 1] = key_at[stage] + x * key_step[stage]
                    gain_at[stage + 1] = gain_at[stage] + x * gain_step[stage]
                    stage += 1
                    taken[stage] = 0
                    left[stage] = fresh[stage] if fresh[stage] >= 0 else left[stage - 1] - x
                    if tabled[stage] != left[stage]:
                        tabled[stage] = left[stage]
                        _binomial(rows[row_at[stage] :], left[stage], chosen[stage], others[stage])
                else:
                    # The last stage, where nearly all the time goes.
                    key, gain, before = key_at[stage], gain_at[stage], chance_at[stage]
                    key_added, gain_added, at_row = key_step[stage], gain_step[stage], row_at[stage]
                    for x in range(left[stage] + 1):
                        slot = np.uint64(key >> shift & mask)
                        while slots[slot] and keys[np.uint32(slots[slot] - 1)] != key:
                            slot = (slot + np.uint64(1)) & np.uint64(mask)
                        if not slots[slot]:
                            begin = end = states.held_starts[found]
                            if found == len(keys) or end + count + stages > len(states.held):
                                return False
                            taken[stage] = x
                            for entry in range(count):
                                holders = states.holders[first + entry]
                                end = _hold(states, begin, end, lasts[entry], holders)
                            for each in range(stages):
                                end = _hold(states, begin, end, to[each], taken[each])
                                end = _hold(states, begin, end, away[each], -taken[each])
                            states.held_starts[found + 1] = _without_empty(states, begin, end)
                            keys[found], slots[slot] = key, found + 1
                            found += 1
                        target = np.uint32(slots[slot] - 1)
                        if latest[target] <= row_start:
                            if used == len(targets):
                                return False
                            targets[used], chances[used], paid[used] = target, 0.0, 0.0
                            used += 1
                            latest[target] = used
                        edge = np.uint32(latest[target] - 1)
                        chance = max(before * rows[np.uint64(at_row + x)], 1.0)
                        chances[edge] += chance
                        paid[edge] += chance * (gain + x * gain_added)
                        key += key_added
                    taken[stage] = left[stage] + 1
        for entry in range(row_start, used):
            chances[entry] *= FLOOR
            paid[entry] *= FLOOR
        done += 1
        states.starts[done] = used
        if spent > effort:
            break
    states.totals[FOLLOWED], states.totals[FOUND] = done, found
    states.totals[SPLITS] += spent
    return True


@jit
def _without_empty(states: States, first: int, end: int) -> int:
    kept = first
    for entry in range(first, end):
        states.held[kept], states.holders[kept] = states.held[entry], states.holders[entry]
        kept += states.holders[entry] > 0
    return kept
