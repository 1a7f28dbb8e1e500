"""A ladder in a changing medium, at the depths 1, 2, 3… in turn, for a fixed cost a depth.

A *stay* on an action begins at level 1 and ends with the step back from there. It is described by
its `exits[first regime, last regime]`, which are probabilities, and its `times[first regime,
regime]`, which are mean counts of plays. A step deeper begins a stay on a ladder that is one level
shorter, so each depth follows from the one before. The stays then form a small chain of their own.

As in the general solver, nothing is subtracted. Times grow like λⁿ, so each action's are kept
apart from a power of two, their `bits`.
"""

from collections.abc import Iterator

import numpy as np

from ..checks import Floats, Ints
from ..learners.ladder import Ladder
from ..lineup import Lineup

# The chain of stays is dense, and has a state for each action in each regime.
_MOST_STAYS = 64
# If no change of regime is rarer, the start is forgotten, and one scale serves all regimes.
_RAREST = 1e-30
# Against such rates, a chance of 2^-600 is so small that a smaller one only stretches the stay.
_FEWEST_BITS = -600
_PRODUCTS_PER_BATCH = 1_000_000

# The exits, times and bits of some depths at once, `[depth, action, …]`.
Stays = Iterator[tuple[Floats, Floats, Ints]]


def ladder_curve(lineup: Lineup) -> Iterator[Floats] | None:
    """Endless batches of long-run shares `[depth, regime, action]`; None if it does not apply."""
    game, player = lineup.game, lineup.players[0]
    # Only the package's own ladders are known to move alike at every level and depth.
    if game.switch is None or player.ladder is None or not player.spec.kind.is_built_in:
        return None
    odds = game.outcomes
    if game.regimes * player.actions > _MOST_STAYS:
        return None
    if min(game.switch.min(), odds[..., 0].max(axis=0).min()) < _RAREST:
        return None
    steps, next_action = _moves(player.ladder)
    back, deeper, deepest = np.einsum("wm,raw,raws->mars", steps, odds, game.switch, order="C")
    if deeper.any() and deepest.any():
        return None
    count = min(max(_PRODUCTS_PER_BATCH // (game.regimes * player.actions) ** 3, 1), 32)
    stays = _jumping(back, deepest, count) if deepest.any() else _climbing(back, deeper, count)
    return _shares(stays, next_action, game.regimes)


def _moves(ladder: Ladder) -> tuple[Floats, Floats]:
    """The chances `[won, (back, deeper, deepest)]`, and those of `[action left, next action]`."""
    short = ladder.with_levels(4)
    steps = np.array([np.bincount(*short.successors(1, won), 4) for won in (False, True)])
    sources, targets, chances = short.moves(4 * np.arange(short.actions), False)
    next_action = np.zeros((short.actions, short.actions))
    np.add.at(next_action, (sources // 4, targets // 4), chances * (targets % 4 == 0))
    return steps[:, [0, 2, 3]], next_action / next_action.sum(axis=1, keepdims=True)


def _until_exit(within: Floats, exits: Floats, times: Floats) -> tuple[Floats, Floats]:
    """For a stack of chains that move `within` until they exit: where to, and the total times."""
    from .ladder_kernel import until_exit

    table = np.ascontiguousarray(np.concatenate([within, exits, times], axis=-1))
    states, ways_out = within.shape[-1], exits.shape[-1]
    until_exit(table.reshape(-1, *table.shape[-2:]), ways_out)
    return table[..., states : states + ways_out], table[..., states + ways_out :]


def _rescaled(matrices: Floats, bits: Ints) -> tuple[Floats, Ints]:
    extra = np.frexp(matrices.max(axis=(1, 2), keepdims=True))[1]
    return np.ldexp(matrices, -extra), bits + extra


def _climbing(back: Floats, deeper: Floats, count: int) -> Stays:
    from .ladder_kernel import climb

    actions, regimes, _ = back.shape
    stays = np.zeros((1 + count, actions, regimes, 2 * regimes))
    bits = np.zeros((1 + count, actions), np.int32)
    stays[0, :, :, :regimes] = np.eye(regimes)
    while True:
        climb(back, deeper, stays, bits)
        yield stays[1:, ..., :regimes], stays[1:, ..., regimes:], bits[1:, :, None, None]
        stays[0], bits[0] = stays[-1], bits[-1]


def _jumping(back: Floats, deepest: Floats, count: int) -> Stays:
    """From level n, it takes n steps back in a row to leave, and any jump begins them anew."""
    identity = np.eye(back.shape[1])
    slide = attempt = np.broadcast_to(identity, back.shape)
    bits = np.zeros((len(back), 1, 1), np.int32)
    while True:
        levels = []
        for _ in range(count):
            slide, bits = _rescaled(back @ slide, bits)
            levels.append((slide, attempt, bits))
            attempt = identity + back @ attempt
        slides, attempts, powers = map(np.array, zip(*levels, strict=True))
        rare = np.ldexp(1.0, np.maximum(powers, _FEWEST_BITS))
        exits, times = _until_exit(attempts @ deepest, rare * slides, rare * attempts)
        yield back + deepest @ exits, np.ldexp(identity, powers) + deepest @ times, -powers


def _shares(stays: Stays, next_action: Floats, regimes: int) -> Iterator[Floats]:
    actions = len(next_action)
    size = actions * regimes
    for exits, times, bits in stays:
        count = len(exits)
        times = np.ldexp(times, bits - bits.max(axis=1, keepdims=True))
        moves = np.einsum("nars,ab->narbs", exits, next_action).reshape(count, size, size)
        times = np.einsum("nars,ab->narsb", times, np.eye(actions)).reshape(count, size, size)
        # The long run is in proportion to the times between two stays of the first sort.
        returns = moves[:, :, :1].copy()
        moves[:, :, 0] = 0
        cycle = _until_exit(moves, returns, times)[1][:, 0]
        yield (cycle / cycle.sum(axis=1, keepdims=True)).reshape(count, regimes, actions)
