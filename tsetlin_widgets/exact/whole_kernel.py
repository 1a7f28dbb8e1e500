"""Breadth-first construction of the states that a system can reach."""

from typing import Any

import numpy as np

from ..numerics.jit import jit

Array = np.ndarray[Any, Any]


@jit
def explore_states(
    seeds: Array,
    sizes: Array,
    actions: Array,
    action_of: Array,
    row_starts: Array,
    moves: Array,
    move_chances: Array,
    outcomes: Array,
    switch: Array,
    room: int,
) -> tuple[Array, Array, Array, Array, Array, Array]:
    """Follow every transition from the states coded in `seeds`; no states if `room` runs out.

    A code is the mixed-radix number (regime, state_1, …, state_ν). The players' tables lie end to
    end. Returns the codes, each state's row of `outcomes`, and the transitions by source.
    """
    players, regimes, plays = len(sizes), outcomes.shape[0], outcomes.shape[1]
    places, firsts = np.ones(players, np.int64), np.zeros(players, np.int64)
    for player in range(1, players):
        places[-1 - player] = places[-player] * sizes[-player]
        firsts[player] = firsts[player - 1] + sizes[player - 1]
    regime_place = places[0] * sizes[0]
    number = np.zeros(regimes * regime_place, np.int32)  # From 1; 0 is "not met yet".
    most = min(len(number), room + len(seeds))
    codes, cells, starts = (
        np.empty(most, np.int32),
        np.empty(most, np.int32),
        np.zeros(most + 1, np.int32),
    )
    targets, chances, endings = np.empty(room, np.int32), np.empty(room), np.empty(room, np.int32)
    found = used = source = 0
    for code in seeds:
        codes[found], found = code, found + 1
        number[code] = found

    states = np.empty(players, np.int64)
    while source < found:
        rest, play, stride = np.uint32(codes[source]), 0, 1
        for player in range(players - 1, -1, -1):
            rest, state = divmod(rest, np.uint32(sizes[player]))
            states[player] = firsts[player] + state
            play, stride = play + stride * action_of[states[player]], stride * actions[player]
        regime = np.int64(rest)
        for outcome in range(outcomes.shape[2]):
            if outcomes[regime, play, outcome] == 0:
                continue
            first, sure = used, 0
            for after in range(regimes):
                chance = switch[regime, play, outcome, after] if regimes > 1 else 1.0
                if chance > 0 and used < room:
                    targets[used] = after * regime_place
                    chances[used] = chance * outcomes[regime, play, outcome]
                    used += 1
            # Each player in turn multiplies the partial successors by its own moves.
            for player in range(players):
                row = 2 * states[player] + (outcome >> (players - 1 - player) & 1)
                partial, branches = used - first, row_starts[row + 1] - row_starts[row]
                used = first + partial * branches
                if used >= room:
                    return codes[:0], cells, starts, targets, chances, endings
                if branches == 1:
                    sure += places[player] * moves[row_starts[row]]
                    continue
                for branch in range(branches - 1, -1, -1):
                    move = row_starts[row] + branch
                    for edge in range(first, first + partial):
                        copy = edge + branch * partial
                        targets[copy] = targets[edge] + places[player] * moves[move]
                        chances[copy] = max(chances[edge] * move_chances[move], 5e-324)
            for edge in range(first, used):
                code = targets[edge] + sure
                if number[code] == 0:
                    codes[found], found = code, found + 1
                    number[code] = found
                targets[edge], endings[edge] = number[code] - 1, outcome
        cells[source] = regime * plays + play
        source += 1
        starts[source] = used
    return (
        codes[:found],
        cells[:found],
        starts[: found + 1],
        targets[:used],
        chances[:used],
        endings[:used],
    )
