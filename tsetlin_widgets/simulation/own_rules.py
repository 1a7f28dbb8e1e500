"""A user's update at an address that the step can call: compiled if numba can, or in Python."""

# The global generators are the ones that an update calls.
# ruff: noqa: NPY002

import ctypes
import random
import re
import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import IRProcessing

from ..learners.own_scheme import adopt, apply
from ..learners.own_update import Update, is_helper, keeps_state, outside, rebound
from .knobs import ReadKnobs, readers_of
from .rules import with_globals
from .scratch import UseScratch
from .step import ANSWER, CHECK, DESK_WORDS, DICE, RULE, array_at, drawn, tidied

# The work of one play in Python, in moves of one automaton.
_PYTHON_COST = 3_000
_KEPT = 256
_C_RULE = ctypes.CFUNCTYPE(None, *[ctypes.c_size_t] * 4, *[ctypes.c_int64] * 3, ctypes.c_double)

# Each copy of `_entry` finds its own values under these names.
update: Any = None
ACTION_COUNT = KNOB_COUNT = KNOBS = 0
USES_CHANCE = False

# None stands for an update that numba refused.
_compiled: dict[Hashable, tuple[Update, "CompiledRule | None"]] = {}


def own_rule(own: Update, actions: int) -> "CompiledRule | PythonRule":
    key = own.shape, actions
    if key not in _compiled:
        if len(_compiled) == _KEPT:
            del _compiled[next(iter(_compiled))]
        # The update is kept too, since its shape may name objects by their address.
        _compiled[key] = own, _attempt(own, actions)
    return _compiled[key][1] or PythonRule(own)


def _attempt(own: Update, actions: int) -> "CompiledRule | None":
    try:
        if not isinstance(own.function, FunctionType):
            raise TypeError(f"It is a {type(own.function).__name__}, and no plain function.")
        with warnings.catch_warnings(action="ignore"):
            return CompiledRule(own, actions)
    except Exception as error:  # numba refuses with errors of many kinds.
        code = getattr(own.function, "__code__", _attempt.__code__)
        warnings.warn_explicit(
            f"{own!r} runs in Python, some hundred times slower than it would if numba could "
            f"compile it. The reason: {_reason(error)}",
            UserWarning,
            code.co_filename,
            code.co_firstlineno,
        )
        return None


def _reason(error: Exception) -> str:
    lines = re.sub(r"\x1b\[[\d;]*m", "", str(error)).splitlines()
    said = [line.strip() for line in lines if line.strip() and "Failed in" not in line]
    return " ".join(said[: 1 + said[0].endswith(":")]) if said else type(error).__name__


class CompiledRule:
    def __init__(self, own: Update, actions: int) -> None:
        self.cost, self.error = 8 + 2 * actions + 1_000 * own.uses_chance, None
        self._knobs = np.zeros(max(len(own.knobs), 1))
        self._scratch: list[Any] = []
        readers = readers_of(own.knobs, self._knobs)
        compiler = _compiler(knob_readers=readers, actions=actions, scratch=self._scratch)
        entry = with_globals(
            _entry,
            update=_with_helpers(own.function, (), pipeline_class=compiler),
            ACTION_COUNT=actions,
            KNOB_COUNT=len(own.knobs),
            KNOBS=np.uintp(self._knobs.ctypes.data),
            USES_CHANCE=own.uses_chance,
        )
        self._callback = numba.cfunc(RULE, error_model="numpy")(entry)
        self.address = self._callback.address


def _compiler(**state: Any) -> type:
    """numba's own, with two more passes and the `state` that they need."""

    class Compiler(CompilerBase):
        def define_pipelines(self) -> list[Any]:
            self.state.update(state)
            passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
            passes.add_pass_after(ReadKnobs, IRProcessing)
            passes.add_pass_after(UseScratch, NopythonRewrites)
            passes.finalize()
            return [passes]

    return Compiler


def _with_helpers(function: Any, callers: tuple[Any, ...], **options: Any) -> Any:
    if keeps_state(function.__code__):
        # numba would compile it, and forget the new value after each play.
        raise TypeError(
            f"{function.__name__} assigns to a variable outside itself. Beware: all runs share "
            "that variable. To count one run's plays, use pulls.sum()."
        )
    helpers = {
        name: _with_helpers(own, (*callers, function))
        for name, own in outside(function).items()
        if is_helper(own, function) and own not in (*callers, function)
    }
    # Unchecked, a wrong index would overwrite another run's numbers.
    checked: dict[str, Any] = {"boundscheck": True, "error_model": "numpy", "forceinline": True}
    return numba.njit(rebound(function, helpers), **checked, **options)


_adopt = numba.njit(adopt, boundscheck=True, forceinline=True)


def _entry(
    p: Any, counts: Any, settings: Any, desk: Any, _: int, action: int, plays: int, reward: Any
) -> None:
    p, desk = array_at(p, ACTION_COUNT, np.float64), array_at(desk, DESK_WORDS, np.int64)
    totals = array_at(counts, ACTION_COUNT, np.float64)
    pulls = array_at(counts + np.uintp(8 * ACTION_COUNT), ACTION_COUNT, np.float64)
    knobs = array_at(KNOBS, KNOB_COUNT, np.float64)
    for knob, value in enumerate(array_at(settings, KNOB_COUNT, np.float64)):
        knobs[knob] = value
    if USES_CHANCE:
        np.random.seed(desk[DICE] & 0xFFFFFFFF)
        random.seed(desk[DICE] + 1 & 0xFFFFFFFF)
    try:
        _adopt(p, update(p, action, reward, totals, pulls))
    except Exception:
        return
    # The step would do the same, but here the compiler knows how many actions there are.
    desk[ANSWER] = drawn(p, np.uint64(desk[DICE])) if tidied(p) else CHECK


class PythonRule:
    """The kernel calls back into Python. What the update raises is kept in `error`."""

    cost = _PYTHON_COST

    def __init__(self, own: Update) -> None:
        self._update = own
        self.error: BaseException | None = None
        self._callback = _C_RULE(self._play)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _play(
        self,
        p: int,
        counts: int,
        _: int,
        desk: int,
        actions: int,
        action: int,
        __: int,
        reward: float,
    ) -> None:
        try:
            kept = _floats_at(p, actions), _floats_at(counts, 2 * actions)
            words = (ctypes.c_int64 * DESK_WORDS).from_address(desk)
            # Copies, since the update may hold on to them after the run's own memory is freed.
            own_p, own_counts = kept[0].copy(), kept[1].copy()
            self._seed(words[DICE])
            totals, pulls = own_counts[:actions], own_counts[actions:]
            apply(self._update.function, own_p, action, np.float64(reward), totals, pulls)
            kept[0][:], kept[1][:], words[ANSWER] = own_p, own_counts, CHECK
        except BaseException as error:  # Nothing may be raised through the kernel.
            self.error = error

    def _seed(self, dice: int) -> None:
        """To the very states that the compiled entry gives numba's two generators."""
        if self._update.uses_chance:
            np.random.seed(dice + 1 & 0xFFFFFFFF)
            state: Any = np.random.get_state()
            random.setstate((3, (*state[1].tolist(), state[2]), None))
            np.random.seed(dice & 0xFFFFFFFF)
        for number, generator in enumerate(self._update.generators):
            generator.bit_generator.state = np.random.PCG64([dice % 2**64, number]).state


def _floats_at(address: int, count: int) -> Any:
    return np.frombuffer(memoryview((ctypes.c_double * count).from_address(address)))


@contextmanager
def like_compiled(restores_chance: bool) -> Iterator[None]:
    """As in compiled code, 0/0 is silent, and the user's own random numbers are left alone."""
    states = restores_chance and (np.random.get_state(), random.getstate())
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        if states:
            np.random.set_state(states[0])
            random.setstate(states[1])
