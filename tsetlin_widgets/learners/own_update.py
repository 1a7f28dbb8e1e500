"""A user's update function, held with the values that its variables had when it was given.

numba fixes those values when it compiles. Fixing them here makes Python agree with it, and gives
each scheme of `[scheme(2, …) for rate in rates]` its own rate.
"""

import dis
import inspect
import random
import textwrap
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from .. import checks
from ..spec import is_scalar, key_of

ARGUMENTS = ("p", "action", "reward", "totals", "pulls")
_CALL = f"update({', '.join(ARGUMENTS)})"


class Update:
    """`function` takes `ARGUMENTS`. Its `knobs` are the numbers that it reads from outside.

    Updates that differ only in those have the same `shape`, and so share their machine code.
    `generators` stand in for any NumPy generators that it uses, so that a run can seed them.
    """

    def __init__(self, given: Any) -> None:
        _require_arguments(given)
        self.generators: list[np.random.Generator] = []
        self.uses_chance = False
        self.function = self._fixed_function(_plain(given), ())
        self.__name__ = getattr(self.function, "__name__", "update")
        self.knobs: dict[str, float] = {}
        if isinstance(self.function, FunctionType):
            _require_effect(self.function.__code__)
            if not keeps_state(self.function.__code__):
                self.knobs = _knobs(self.function)

    def __repr__(self) -> str:
        return self.__name__ if self.__name__.isidentifier() else "update"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Update) and (self.shape, self.knobs) == (other.shape, other.knobs)

    def __hash__(self) -> int:
        return hash(getattr(self.function, "__code__", None))

    @property
    def script_lines(self) -> str:
        """Its definition and its numbers, for an exported script, as far as they can be had."""
        try:
            source = textwrap.dedent(inspect.getsource(self.function))
        except (OSError, TypeError):
            source = ""
        if not source.startswith(f"def {self!r}("):
            return f"# Paste the definition of {self!r} here."
        used = outside(self.function).items()
        return "\n".join([*(_binding(*own) for own in used), "", source])

    @property
    def shape(self) -> Hashable:
        return _shape(self.function, {name: type(own) for name, own in self.knobs.items()}, ())

    def _fixed_function(self, function: Any, callers: tuple[Any, ...]) -> Any:
        if not isinstance(function, FunctionType) or function in callers:
            return function
        self.uses_chance |= "random" in names_in(function.__code__)
        if keeps_state(function.__code__):
            return function
        fix = partial(self._fixed, callers=(*callers, function))
        return rebound(function, {name: fix(own) for name, own in outside(function).items()})

    def _fixed(self, value: Any, callers: tuple[Any, ...]) -> Any:
        if isinstance(value, np.random.Generator):
            self.generators.append(np.random.default_rng())
            return self.generators[-1]
        self.uses_chance |= isinstance(
            getattr(value, "__self__", None), np.random.RandomState | random.Random
        ) or (isinstance(value, ModuleType) and value in (random, np.random))
        return self._fixed_function(value, callers) if is_helper(value, callers[0]) else value


def _binding(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    value = value.item() if isinstance(value, np.generic) else value
    return f"{name} = {value!r}" if is_scalar(value) else f"# Define {name} here."


def is_helper(value: Any, function: Any) -> bool:
    """Whether it is another function from the same file or notebook, and so no library's."""
    return isinstance(value, FunctionType) and value.__module__ == function.__module__


def outside(function: Any) -> dict[str, Any]:
    """By name, the globals, the enclosed variables and the defaults that a function reads."""
    code, scope = function.__code__, function.__globals__
    named = {name: scope[name] for name in _globals_in(code) if name in scope}
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    return named | {name: cell.cell_contents for name, cell in cells} | _defaults(function)


def rebound(function: Any, values: dict[str, Any]) -> Any:
    """A copy of `function`, with other values for some of what is `outside` it."""
    code, values = function.__code__, outside(function) | values
    scope = {name: values[name] for name in _globals_in(code) if name in values}
    scope |= {"__name__": function.__module__}
    defaults = tuple(values[name] for name in _defaults(function))
    cells = tuple(CellType(values[name]) for name in code.co_freevars)
    copy = FunctionType(code, scope, function.__name__, defaults or None, cells)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def names_in(code: CodeType) -> set[str]:
    return {name for own in _codes_in(code) for name in own.co_names}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    """Itself, and then the functions and comprehensions in it."""
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes_in(inner)


@lru_cache(maxsize=256)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [each for own in _codes_in(code) for each in dis.get_instructions(own)]


def _globals_in(code: CodeType) -> list[str]:
    return sorted({own.argval for own in _instructions(code) if own.opname == "LOAD_GLOBAL"})


def _defaults(function: Any) -> dict[str, Any]:
    code, given = function.__code__, function.__defaults__ or ()
    return dict(zip(code.co_varnames[code.co_argcount - len(given) :], given, strict=False))


def keeps_state(code: CodeType) -> bool:
    """Whether it assigns to a global or a nonlocal variable."""
    return any(
        own.opname == "STORE_GLOBAL"
        or (own.opname == "STORE_DEREF" and own.argval in code.co_freevars)
        for own in _instructions(code)
    )


def _knobs(function: Any) -> dict[str, float]:
    """Only the function's own statements can read a knob, so those of inner ones stay fixed."""
    code = function.__code__
    inner = [(*own.co_names, *own.co_freevars) for own in list(_codes_in(code))[1:]]
    fixed = set(code.co_varnames[: len(ARGUMENTS)]).union(*inner)
    return {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in outside(function).items()
        if type(value) in (int, float, np.int64, np.float64)
        and name not in fixed
        and abs(value) < 2**53
    }


def _shape(value: Any, knobs: dict[str, type], callers: tuple[Any, ...]) -> Any:
    if isinstance(value, FunctionType) and value not in callers:
        if callers and not is_helper(value, callers[0]):
            return value
        if not keeps_state(value.__code__):
            parts = (
                knobs.get(name) or _shape(own, {}, (*callers, value))
                for name, own in outside(value).items()
            )
            return value.__code__, key_of(value.__kwdefaults__), *parts
    # Python reads a list or a dict afresh at each play, so it counts as itself and not its items.
    return (id, id(value)) if isinstance(value, list | dict) else (type(value), key_of(value))


def _plain(given: Any) -> Any:
    """Without numba's wrapper, and with keywords, those of a `partial` too, as plain defaults."""
    given = getattr(given, "py_func", given)
    is_partial = isinstance(given, partial) and not given.args
    function, keywords = (given.func, given.keywords) if is_partial else (given, {})
    if not isinstance(function, FunctionType) or not (is_partial or function.__kwdefaults__):
        return given
    code, values = (
        function.__code__,
        _defaults(function) | (function.__kwdefaults__ or {}) | keywords,
    )
    count = code.co_argcount + code.co_kwonlyargcount
    later = code.co_varnames[len(ARGUMENTS) : count]
    if set(later) != values.keys():
        return given
    code, defaults = code.replace(co_argcount=count, co_kwonlyargcount=0), map(values.get, later)
    return FunctionType(code, function.__globals__, None, tuple(defaults), function.__closure__)


def _require_arguments(given: Any) -> None:
    if not callable(given):
        raise ValueError(f"update is {checks.shown(given)}, but it must be a function, {_CALL}.")
    signature = inspect.signature(given)
    try:
        signature.bind(*ARGUMENTS)
    except TypeError:
        raise ValueError(f"update takes {signature}, but it is called as {_CALL}.") from None


def _returns_something(code: CodeType) -> bool:
    return any(
        own.opname == "RETURN_VALUE"
        and (own.is_jump_target or (before.opname, before.argval) != ("LOAD_CONST", None))
        for before, own in pairwise(dis.get_instructions(code))
    )


def _require_effect(code: CodeType) -> None:
    """Unless it is returned, `p = …` leaves the probabilities as they were, and nothing tells."""
    if _returns_something(code):
        return
    name = code.co_varnames[0] if code.co_argcount else None
    for before, own in pairwise(dis.get_instructions(code)):
        stored = own.argval[0] if isinstance(own.argval, tuple) and own.argval else own.argval
        in_place = before.opname == "BINARY_OP" and before.argrepr.endswith("=")
        if own.opname.startswith(("STORE_FAST", "STORE_DEREF")) and stored == name and not in_place:
            line = own.positions and own.positions.lineno
            raise ValueError(
                f"update sets {name} = … in line {line} and returns nothing, which leaves the "
                f"scheme's probabilities as they were. Write {name}[:] = …, or return {name}."
            )
