"""The four classical kinds, each with its tactics and its closed forms.

A mean stay is the number of plays between entering an action and leaving its level 1 on a loss.
"""

from decimal import Decimal

from .. import catalogue
from ..catalogue import DEPTH, ClosedForms
from .ladder import Ladder, Tactics, back, back_or_anywhere, deeper, deeper_or_back, deepest, ladder


def _linear_stay(p: Decimal, q: Decimal, n: int) -> Decimal:
    return Decimal(2 * n) if p == q else ((p / q) ** n - 1) / (p - q)


def _krinsky_stay(p: Decimal, q: Decimal, n: int) -> Decimal:
    return q**-n


def _krylov_stay(p: Decimal, q: Decimal, n: int) -> Decimal:
    return _linear_stay(1 - q / 2, q / 2, n)


@catalogue.learner(
    title="Linear tactics L",
    short="L",
    parameters=[DEPTH],
    closed_forms=ClosedForms(_linear_stay, "in turn", "harmonic mean"),
    writes_spec=True,
)
def linear(actions: int, depth: int) -> Ladder:
    """Tsetlin's automaton with linear tactics, L.

    A win takes it one level deeper and a loss one level back. A loss at level 1 takes it to level
    1 of the next action, cyclically.
    """
    return ladder(linear, actions, depth, Tactics(deeper, back))


@catalogue.learner(
    title="Tsetlin–Krylov B",
    short="B",
    parameters=[DEPTH],
    closed_forms=ClosedForms(
        _linear_stay, "at random", "harmonic mean", duels=True, votes_in_step=True
    ),
    writes_spec=True,
)
def tsetlin_krylov(actions: int, depth: int) -> Ladder:
    """The automaton B of Tsetlin and Krylov (1963).

    As `linear`, but a loss at level 1 picks any action with equal probability, its own included.
    """
    return ladder(tsetlin_krylov, actions, depth, Tactics(deeper, back_or_anywhere))


@catalogue.learner(
    title="Krinsky D",
    short="D",
    parameters=[DEPTH],
    closed_forms=ClosedForms(_krinsky_stay, "in turn", "best action"),
    writes_spec=True,
)
def krinsky(actions: int, depth: int) -> Ladder:
    """Krinsky's trusting automaton, D: as `linear`, but a win takes it straight to level n."""
    return ladder(krinsky, actions, depth, Tactics(deepest, back))


@catalogue.learner(
    title="Krylov K",
    short="K",
    parameters=[DEPTH],
    closed_forms=ClosedForms(_krylov_stay, "in turn", "best action"),
    writes_spec=True,
)
def krylov(actions: int, depth: int) -> Ladder:
    """Krylov's automaton, K: as `linear`, but it takes half of its losses, at random, for wins."""
    return ladder(krylov, actions, depth, Tactics(deeper, deeper_or_back))
