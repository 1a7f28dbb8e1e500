"""A built-in scheme's rule as machine code, which the step calls at its address."""

from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np

from ..learners import Scheme
from ..learners.update_rules import Record, uniform
from ..numerics.jit import callback
from .draws import CERTAIN, INCREMENT, U, draw_at, luck_of
from .step import ANSWER, DESK_WORDS, DICE, RULE, array_at

# `_nrt` is numba's counting of references, which a rule that makes no array can do without.
_INLINED: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "_nrt": False}
# Each copy of `_entry` finds its own rule under this name.
rule: Any = None


class BuiltInRule:
    """`cost` is the work of one play, in moves of one automaton."""

    def __init__(self, scheme: Scheme) -> None:
        self.cost, self._rule = 8 + 2 * scheme.effort * scheme.actions, scheme.rule

    @property
    def address(self) -> int:
        return compiled_rule(self._rule).address


@cache
def compiled_rule(own_rule: Any) -> Any:
    """It is cached on disk, so a rule is compiled once for all its settings."""
    return callback(with_globals(_entry, rule=_with_helpers(own_rule)), RULE)


def with_globals(function: Any, **values: Any) -> Any:
    """A copy of `function` that finds other values under some global names."""
    scope = {**function.__globals__, **values}
    return FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)


def _with_helpers(function: Any) -> Any:
    named = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    helpers = {
        name: _with_helpers(_uniform if own is uniform else own)
        for name, own in named.items()
        if isinstance(own, FunctionType)
    }
    own = with_globals(function, **helpers)
    return numba.njit(own, **_INLINED)


def _uniform(desk: Any) -> float:
    desk[DICE] += np.int64(U(INCREMENT))
    return np.int64(luck_of(draw_at(U(desk[DICE]), U(0)))) / CERTAIN


def _entry(
    p: Any,
    counts: Any,
    settings: Any,
    desk: Any,
    actions: int,
    action: int,
    plays: int,
    reward: Any,
) -> None:
    p, desk = array_at(p, actions, np.float64), array_at(desk, DESK_WORDS, np.int64)
    totals = array_at(counts, actions, np.float64)
    pulls = array_at(counts + U(8 * actions), actions, np.float64)
    # Nothing checks an index here, so the rule may read as many settings as it has.
    record = Record(totals, pulls, plays, array_at(settings, 1, np.float64), desk)
    desk[ANSWER] = rule(p, action, reward, record)
