"""One play of a learner that keeps numbers: count it, apply the rule, and draw the next action.

The kernel has already resolved the play, so such a learner can join any game. Its rule is machine
code at an address. So the kernel is compiled once for all rules, even those not yet written.
"""

from functools import partial
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from ..checks import ROW_SUM_TOLERANCE, Floats, Ints
from ..learners.update_rules import DRAW, HOPELESS
from ..numerics.jit import jit
from .draws import CERTAIN, Array, U, luck_of
from .word_layout import ACTIONS, FIRST_CHANCE, FIRST_STATE, PLAYED, SCHEME_STATE_WORDS

# Addresses of `p`, of the totals and then the pulls, of the settings and of the desk. Then the
# number of actions, the action played, the count of plays, and the reward.
RULE = types.void(*[types.uintp] * 4, *[types.int64] * 3, types.float64)

# The *desk* is where a rule finds its dice and leaves its answer. The first failure stays there.
DICE, ANSWER, FAILED_PLAY, FAILED_RUN, FAILED_CHANCE, FAILED_ACTION, FAILED_REWARD = range(7)
DESK_WORDS = 7
# Answers besides an action and `DRAW`: check `p` and then draw, or no answer was left.
CHECK, SILENT = -2, -3

# Its stubs do not know that a caller leaves out the first argument.
_intrinsic: Any = intrinsic


class Numbers(NamedTuple):
    """What the schemes keep, with a row for each run, and what they play by.

    `chances` has their probabilities end to end. Where rewards lie between 0 and 1, a last column
    adds them up. `counts` has each scheme's totals and then its pulls. Unless it has no columns,
    `passages` gets the play at which each probability first reached `level`, and is −1 until then.

    `rules` and `settings` are indexed like a scheme's first probability. `quantiles[action]` has
    increasing chances and the rewards at them, or is empty if every play is won or lost.
    """

    chances: Floats
    counts: Floats
    passages: Ints
    level: float
    rules: Array
    settings: Floats
    quantiles: Floats
    desk: Ints

    def of_runs(self, runs: Any) -> "Numbers":
        own = {name: getattr(self, name)[runs].copy() for name in ("chances", "counts", "passages")}
        return self._replace(**own, desk=self.desk.copy())

    def watching(self, level: float) -> "Numbers":
        return self._replace(level=level, passages=np.where(self.chances >= level, 0, -1))


@_intrinsic
def _call(context: Any, address: Any, arguments: Any) -> Any:
    """Call the C function of the type `RULE` at an address."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer_type = context.get_function_pointer_type(types.ExternalFunctionPointer(RULE, id))
        unpacked = [builder.extract_value(values[1], at) for at in range(len(RULE.args))]
        builder.call(builder.inttoptr(values[0], pointer_type), unpacked)
        return context.get_dummy_value()

    return types.void(types.uintp, types.Tuple(RULE.args)), emit


@_intrinsic
def _pointer(context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(types.voidptr))

    return types.voidptr(types.uintp), emit


# It would inherit `_nrt=False` from its caller, and could then return no new array.
@partial(jit, _nrt=True, forceinline=True)
def array_at(address: Any, count: int, kind: Any) -> Any:
    return numba.carray(_pointer(address), count, kind)


# Counting references to so many arrays would take longer than the step itself.
@partial(jit, _nrt=False, forceinline=True)
def move_scheme(
    numbers: Numbers,
    words: Array,
    lottery: int,
    run: int,
    plays: int,
    won: int,
    luck: int,
    draw: int,
) -> Any:
    """The position of the scheme's next state. `luck` decided the play, and `draw` is its own."""
    chances, counts, desk = numbers.chances, numbers.counts, numbers.desk
    first, actions = words[lottery + U(FIRST_CHANCE)], words[lottery + U(ACTIONS)]
    first_state, played = words[lottery + U(FIRST_STATE)], words[lottery + U(PLAYED)]
    if desk[FAILED_PLAY]:
        return first_state
    reward = float(np.int64(won))
    if len(numbers.quantiles):
        reward = _reward(numbers.quantiles, played, 1 - luck / CERTAIN)
        chances[run, actions] += reward
    own = U(2) * first
    counts[run, own + played] += reward
    counts[run, own + actions + played] += 1

    desk[DICE], desk[ANSWER] = draw, SILENT
    at = _address(chances, run, first)
    others = _address(counts, run, own), _address(numbers.settings, first, U(0)), desk.ctypes.data
    _call(numbers.rules[first], (at, *others, np.int64(actions), np.int64(played), plays, reward))
    p = array_at(at, np.int64(actions), np.float64)
    answer = desk[ANSWER]
    if answer < DRAW and (answer == SILENT or not tidied(p)):
        desk[FAILED_PLAY], desk[FAILED_RUN], desk[FAILED_CHANCE] = plays, run, first
        desk[FAILED_ACTION], desk[FAILED_REWARD] = played, reward * CERTAIN
        return first_state

    if numbers.passages.shape[1]:
        for action in range(actions):
            if p[action] >= numbers.level and numbers.passages[run, first + action] < 0:
                numbers.passages[run, first + action] = plays
    return first_state + U(SCHEME_STATE_WORDS * (drawn(p, draw) if answer < 0 else answer))


@partial(jit, _nrt=False, forceinline=True)
def _address(table: Floats, row: int, column: int) -> Any:
    return table.ctypes.data + U(8) * (row * U(table.shape[1]) + column)


@partial(jit, _nrt=False, forceinline=True)
def drawn(p: Floats, draw: int) -> int:
    """The action that a draw picks."""
    action, total, share = 0, 0.0, np.int64(luck_of(draw)) / CERTAIN
    for earlier in range(len(p) - 1):
        total += p[earlier]
        action += share >= total
    return action


@partial(jit, _nrt=False, forceinline=True)
def tidied(p: Floats) -> bool:
    """Whether `p` holds probabilities, but for rounding. If so, the hopeless become 0."""
    total, least = 0.0, 1.0
    for action in range(len(p)):
        total, least = total + p[action], min(least, p[action])
    if not (abs(total - 1) <= ROW_SUM_TOLERANCE and least >= -ROW_SUM_TOLERANCE):
        return False
    if least < HOPELESS:
        for action in range(len(p)):
            p[action] = p[action] if p[action] >= HOPELESS else 0.0
    return True


@partial(jit, _nrt=False)
def _reward(quantiles: Floats, action: int, share: float) -> float:
    """The reward at a `share` above 0 and up to 1, between the two nearest that are listed."""
    shares, rewards = quantiles[action, 0], quantiles[action, 1]
    below, above = 0, len(shares) - 1
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (middle, above) if shares[middle] < share else (below, middle)
    part = (share - shares[below]) / (shares[above] - shares[below])
    return rewards[below] + part * (rewards[above] - rewards[below])
