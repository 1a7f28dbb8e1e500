"""The first player's payoff as all depths grow, equal, without bound."""

from dataclasses import dataclass

import numpy as np

from ..catalogue import ClosedForms
from ..checks import Floats
from ..games import Game
from ..lineup import Lineup
from .closed_forms import MAX_STRATEGIES, duel_depths, duel_shares, forms_in_medium, win_and_loss

# Chances tie if the lesser of p and q agrees to this many digits, however small it is.
_DIGITS = 12
# At this depth, terms whose chances differ in the last of those digits are e^1000 apart.
_LEADING_TERMS_ONLY = 10**15


@dataclass(frozen=True)
class Limit:
    """`payoff` is None where no limit is known. `reason` says why, in a sentence.

    `case` is "best action", "harmonic mean", "row", "column", "tie", "draw" or "unknown".
    `rows` and `columns` are those that decide it, from 0. In a medium, `rows` are the actions that
    keep a share of the time, and `shares` are those shares.
    """

    payoff: float | None
    reason: str
    case: str
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()
    shares: tuple[float, ...] | None = None


def limit(lineup: Lineup) -> Limit:
    if (forms := forms_in_medium(lineup)) and forms.harsh_limit:
        return _in_medium(forms, lineup.game)
    if duel_depths(lineup):
        return _in_duel(lineup.game)
    reason = (
        "No limit is known: the theory covers L, B, D and K alone in a fixed medium, and two B "
        "automata in a zero-sum game."
    )
    return Limit(None, reason, "unknown")


def _harmonic_mean(payoffs: Floats) -> float:
    return float(len(payoffs) / (1 / payoffs).sum()) if payoffs.all() else 0.0


def _payoffs(game: Game) -> Floats:
    win, loss = win_and_loss(game)
    return (win - loss).round(15) + 0.0


def _rounded(game: Game) -> tuple[Floats, Floats]:
    """p and q without the rounding that tells payoff=0.2 from win=0.6."""
    win, loss = win_and_loss(game)
    lesser = np.minimum(win, loss)
    scale = 10.0 ** (_DIGITS - np.ceil(np.log10(lesser.clip(1e-290))))
    lesser = np.where(lesser > 1e-290, np.round(lesser * scale) / scale, lesser)
    return np.where(win < loss, lesser, 1 - lesser), np.where(win < loss, 1 - lesser, lesser)


def _log_odds(game: Game) -> Floats:
    """These rank the plays as payoffs do, and still tell tiny chances apart."""
    with np.errstate(divide="ignore"):
        return np.subtract(*np.log(_rounded(game)))


def _greatest(log_odds: Floats) -> tuple[int, ...]:
    return tuple(np.flatnonzero(log_odds == log_odds.max()).tolist())


def _named(game: Game, player: int, actions: tuple[int, ...]) -> str:
    labels = (game.label(player, action) for action in actions)
    *others, last = [f"“{label}”" if " " in label else label for label in labels]
    return f"{', '.join(others)} and {last}" if others else last


def _in_medium(forms: ClosedForms, game: Game) -> Limit:
    payoffs = _payoffs(game)
    if forms.harsh_limit == "harmonic mean" and payoffs.max() < 0:
        reason = (
            "Every action loses more often than it wins, so none holds the automaton: "
            "W tends to the harmonic mean of the payoffs."
        )
        shares = tuple((1 / payoffs / (1 / payoffs).sum()).tolist())
        everything = tuple(range(len(payoffs)))
        return Limit(_harmonic_mean(payoffs), reason, "harmonic mean", everything, shares=shares)
    log_odds = _log_odds(game)
    best = _greatest(log_odds)
    subject = "best actions, which tie" if len(best) > 1 else "best action"
    reason = f"W tends to the payoff of the {subject}: {_named(game, 0, best)}."
    # Which of several perfect actions holds the automaton is up to its start.
    even = tuple((action in best) / len(best) for action in range(len(payoffs)))
    known = None if len(best) > 1 and log_odds.max() == np.inf else even
    return Limit(float(payoffs.max()), reason, "best action", best, shares=known)


def _in_duel(game: Game) -> Limit:
    """Properties 1° and 2° of Tsetlin and Krylov (1963), with ties resolved."""
    payoffs = _payoffs(game)
    if payoffs.min(axis=1).max() >= 0:
        player, line, own, sign = 0, "row", payoffs, 1
    elif payoffs.max(axis=0).min() <= 0:
        player, line, own, sign = 1, "column", -payoffs.T, -1
    else:
        reason = "A draw: every row can lose and every column can lose, so W tends to 0, like 1/n."
        return Limit(0.0, reason, "draw")

    worst_cases = (sign * _log_odds(game)).min(axis=1 - player)
    safest = _greatest(worst_cases)
    names = _named(game, player, safest)
    lines = ((), safest) if player else (safest, ())
    if len(safest) > 1 and worst_cases.max() > 0:
        if sum(game.actions) > MAX_STRATEGIES:
            reason = (
                f"A tie between {len(safest)} {line}s. Its mixture is worked out only for games "
                f"with at most {MAX_STRATEGIES} rows and columns together."
            )
            return Limit(None, reason, "unknown", *lines)
        mixture = (duel_shares(*_rounded(game), _LEADING_TERMS_ONLY) * payoffs).sum()
        reason = (
            f"A tie: {line}s {names} guarantee player {player + 1} the same, "
            "so W tends to a mixture of their harmonic means."
        )
        return Limit(float(mixture), reason, "tie", *lines)
    payoff = sign * _harmonic_mean(own[safest[0]]) + 0.0
    reason = (
        f"W tends to the harmonic mean of {line}{'s' * (len(safest) > 1)} {names}, "
        f"where player {player + 1}'s worst case is best and is no loss."
    )
    return Limit(payoff, reason, line, *lines)
