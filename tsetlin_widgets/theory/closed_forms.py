"""The long-run share of each play, in time that does not depend on the depth n.

With λ = p/q, powers like λⁿ leave the range of a float at depth 300, and near p = ½ the formulas
cancel twice over. Decimals with 60 digits and an unbounded exponent cure both.
"""

import decimal
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import product
from operator import mul, truediv
from typing import Any

import numpy as np

from ..catalogue import ClosedForms
from ..checks import Floats
from ..games import Game
from ..lineup import Lineup
from ..numerics import dense
from ..numerics.work import finish

_PRECISE = decimal.Context(prec=60, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
# Equation (9) costs (M + N)³ operations on Decimals.
MAX_STRATEGIES = 300

Odds = tuple[Decimal, Decimal]
Decimals = Sequence[Decimal]


def forms_in_medium(lineup: Lineup) -> ClosedForms | None:
    """The closed forms of a player that is alone in a fixed medium, if its kind has any."""
    return lineup.players[0].closed_forms if lineup.game.is_medium else None


def duel_depths(lineup: Lineup) -> set[Any]:
    """The depths of two automata that obey equation (9); empty for any other system."""
    if len(lineup.players) != 2:
        return set()
    duel = all(player.closed_forms and player.closed_forms.duels for player in lineup.players)
    return (
        {player.depth for player in lineup.players} if duel and lineup.game.is_zero_sum else set()
    )


def win_and_loss(game: Game) -> tuple[Floats, Floats]:
    """The first player's p and q, `[action_1, …]`, in a medium or a zero-sum game."""
    table = game.outcomes.reshape(*game.actions, -1)
    return table[..., game.players], table[..., game.players - 1]


def play_shares(lineup: Lineup, for_payoff: bool = False) -> Floats | None:
    """Shares `[action_1, …]` if a closed form applies.

    Among several rows that always win, the start decides. `for_payoff` accepts any of them.
    """
    if forms := forms_in_medium(lineup):
        return _medium_shares(forms, lineup)
    depths = duel_depths(lineup)
    if len(depths) != 1 or sum(lineup.game.actions) > MAX_STRATEGIES:
        return None
    win, loss = win_and_loss(lineup.game)
    if for_payoff or _unbeaten(win, loss).sum() < 2:
        return duel_shares(win, loss, depths.pop())
    return None


@lru_cache(maxsize=4096)
def _odds(win: float, loss: float) -> Odds:
    """p and q as the decimals that were typed. The smaller is the more accurate."""
    smaller = Decimal(repr(min(win, loss)))
    larger = _PRECISE.subtract(1, smaller)
    return (smaller, larger) if win <= loss else (larger, smaller)


def _normalised(weights: Sequence[Decimal]) -> Floats:
    total = sum(weights)
    # Converting a Decimal with a vast exponent is slow, and gives 0 anyway.
    shares = [weight / total for weight in weights]
    return np.array([float(share) if share.adjusted() > -330 else 0.0 for share in shares])


def _medium_shares(forms: ClosedForms, lineup: Lineup) -> Floats | None:
    win, loss = win_and_loss(lineup.game)
    if not loss.all():
        return _first_perfect_action(forms, loss == 0, lineup.start) if forms.next_action else None
    depth: Any = lineup.players[0].depth
    with decimal.localcontext(_PRECISE):
        odds = map(_odds, win.tolist(), loss.tolist())
        return _normalised([Decimal(forms.mean_stay(p, q, depth)) for p, q in odds])


def _first_perfect_action(
    forms: ClosedForms, perfect: np.ndarray, start: tuple[int, ...] | None
) -> Floats:
    """An action that never loses is never left, and any other is."""
    begun = np.full(len(perfect), 1 / len(perfect))
    if start is not None:
        begun = (np.arange(len(perfect)) == start[0]).astype(float)
    if forms.next_action == "at random":
        return perfect * (begun + begun[~perfect].sum() / perfect.sum())
    traps = np.flatnonzero(perfect)
    next_trap = traps[np.searchsorted(traps, np.arange(len(perfect))) % len(traps)]
    return np.bincount(next_trap, begun, len(perfect))


def _unbeaten(win: Floats, loss: Floats) -> np.ndarray:
    """Which rows, then which columns, never lose."""
    return np.concatenate([~loss.any(axis=1), ~win.any(axis=0)])


def duel_shares(win: Floats, loss: Floats, n: int) -> Floats:
    """Equation (9) of Tsetlin and Krylov (1963), as the balance of a chain on M + N nodes.

    τ_i stands for "row i at level n" and σ_k for "column k at level n". In each cell, τ_i flows to
    σ_k at rate v = 1/(1 + λ + … + λⁿ), and back at rate u = λⁿv.
    """
    with decimal.localcontext(_PRECISE):
        odds = list(map(_odds, win.ravel().tolist(), loss.ravel().tolist()))
        v, u, per_tau, per_sigma = zip(*[_cell(p, q, n) for p, q in odds], strict=True)
        is_inside = all(map(all, odds))
        tau, sigma = _balanced(v, u, win.shape[1]) if is_inside else _at_the_ends(v, u, win, loss)
        cells = zip(product(tau, sigma), per_tau, per_sigma, strict=True)
        return _normalised([t * a + s * b for (t, s), a, b in cells]).reshape(win.shape)


def _cell(p: Decimal, q: Decimal, n: int) -> tuple[Decimal, Decimal, Decimal, Decimal]:
    """v, u, and the time spent in the cell per unit of τ and of σ."""
    if p == q:
        return 1 / Decimal(n + 1), 1 / Decimal(n + 1), Decimal(n), Decimal(n)
    if p > q:
        u, v, from_sigma, from_tau = _cell(q, p, n)
        return v, u, from_tau, from_sigma
    ratio = p / q
    power = ratio**n
    v = (1 - ratio) / (1 - ratio * power)
    u = power * v
    return v, u, (1 - (n + 1) * v) / (p - q), ((n + 1) * u - 1) / (p - q)


def _balanced(v: Decimals, u: Decimals, columns: int) -> tuple[Decimals, Decimals]:
    """τ and σ. The nodes are eliminated as in `dense`, but lists are quicker for so few."""
    if len(v) > columns**2:
        by_column = [cell for k in range(columns) for cell in range(k, len(v), columns)]
        turned = [u[cell] for cell in by_column], [v[cell] for cell in by_column]
        return _balanced(*turned, len(v) // columns)[::-1]
    # No σ flows to another, so they all go in one step. The turn above makes them the many.
    leaving = [sum(u[k::columns]) for k in range(columns)]
    rows = [slice(first, first + columns) for first in range(0, len(v), columns)]
    visits = [list(map(truediv, v[row], leaving)) for row in rows]
    rates = [[_dot(own, u[row]) for row in rows] for own in visits]
    entering = []
    while len(rates) > 1:
        *last, _ = rates.pop()
        total = sum(last)
        entering.append([row.pop() / total for row in rates])
        for row, share in zip(rates, entering[-1], strict=True):
            row[:] = [own + share * via for own, via in zip(row, last, strict=True)]
    tau = [Decimal(1)]
    for shares in reversed(entering):
        tau.append(_dot(tau, shares))
    return tau, [_dot(tau, column) for column in zip(*visits, strict=True)]


def _dot(one: Decimals, other: Decimals) -> Any:
    return sum(map(mul, one, other))


def _at_the_ends(v: Any, u: Any, win: Floats, loss: Floats) -> Sequence[Any]:
    """The stationary weights where some p is 0 or 1, so that some nodes may be transient."""
    unbeaten, rows = _unbeaten(win, loss), len(win)
    if unbeaten.any():
        return np.split(np.array([Decimal(int(never_loses)) for never_loses in unbeaten]), [rows])
    rates = np.zeros((len(unbeaten),) * 2, object)
    rates[:rows, rows:], rates[rows:, :rows] = np.reshape(v, win.shape), np.reshape(u, win.shape).T
    # Every row is linked to every column one way or the other, so there is one closed class.
    reaches = (rates > 0) | np.eye(len(rates), dtype=bool)
    while not np.array_equal(further := reaches @ reaches, reaches):
        reaches = further
    order = np.roll(np.arange(len(rates)), -reaches.all(axis=0).argmax())
    weights = np.empty(len(rates), object)
    weights[order] = finish(dense.balance(rates[order][:, order]))
    return np.split(weights, [rows])
