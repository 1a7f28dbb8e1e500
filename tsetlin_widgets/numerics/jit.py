"""The one way in which this package calls numba. Importing this module loads it.

numba copies into a kernel every function and constant that the kernel uses, yet renews its cache
only when the kernel's own file changes. So each kernel is cached under a name that ends in a
digest of all the rest, as loaded: edit any of it, and the old machine code is never found again.
"""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted


def jit(function: Any, **options: Any) -> Callable[..., Any]:
    """A serial kernel, cached on disk if any cache folder is writable."""
    return _cached(numba.njit, function, options)


def callback(function: Any, signature: Any) -> Any:
    """The same, compiled at once as a C function, which a kernel can call at its `.address`."""
    return _cached(partial(numba.cfunc, signature), function, {})


def _cached(compiler: Any, function: Any, options: dict[str, Any]) -> Any:
    # The whole module counts, since a helper further down may use anything imported at the top.
    used = (function, *_public(function.__globals__))
    package = function.__module__.partition(".")[0]
    digest = hashlib.sha256(repr(list(_contents(used, package, set()))).encode()).hexdigest()

    renamed = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    renamed.__qualname__ = f"{function.__name__}_{digest[:12]}"
    try:
        return compiler(cache=True, error_model="numpy", **options)(renamed)
    except RuntimeError:
        return compiler(error_model="numpy", **options)(renamed)


def _public(namespace: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in namespace.items() if not name.startswith("__")]


def _contents(value: Any, package: str, seen: set[Any]) -> Iterator[Any]:
    """The constants and the bytecode that `value` leads to, short of other packages' own."""
    parts: Any = ()
    if isinstance(value, tuple):
        parts = value
    elif isinstance(value, np.ndarray | np.generic):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, int | float | complex | str | bytes | None):
        yield value
    elif isinstance(value, CodeType):
        parts = (value.co_code, value.co_names, value.co_consts)
    elif isinstance(value, ModuleType):
        if value.__name__.partition(".")[0] == package and value not in seen:
            seen.add(value)
            parts = _public(vars(value))
    elif is_jitted(value) or (
        isinstance(value, FunctionType) and str(value.__module__).partition(".")[0] == package
    ):
        function: Any = getattr(value, "py_func", value)
        if function not in seen:
            seen.add(function)
            named = [function.__globals__.get(name) for name in _names_in(function.__code__)]
            enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
            parts = (function.__code__, function.__defaults__, *named, *enclosed)
    for part in parts:
        yield from _contents(part, package, seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
