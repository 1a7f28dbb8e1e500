"""Validation of arguments. Every error names the argument, the value and the fix."""

import math
import numbers
import reprlib
import secrets
import sys
from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .decimals import as_printed

# Names for the reader. NumPy's stubs guess too many dtypes wrong for mypy to check them.
Floats = NDArray[Any]
Ints = NDArray[Any]

MAX_TABLE_ENTRIES = 20_000_000
# Wide enough for a row of float32 probabilities, too narrow for 0.333 typed three times.
ROW_SUM_TOLERANCE = 2e-6


class Refusal(ValueError):
    """The `cause` suits any reader. The `advice` is for code: a page has buttons instead."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause, advice)
        self.cause, self.advice = cause, advice

    def __str__(self) -> str:
        return f"{self.cause} {self.advice}".strip()


def cause_of(error: ValueError) -> str:
    """What a page says of an error."""
    return error.cause if isinstance(error, Refusal) else str(error)


def shown(value: object) -> str:
    """A value as a message quotes it: short, and without NumPy's wrappers."""
    return reprlib.repr(value.tolist() if isinstance(value, np.generic | np.ndarray) else value)


def entry(name: str, index: Any) -> str:
    return name + "".join(f"[{i}]" for i in index)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def is_number(value: object) -> bool:
    if type(value) in (int, float):
        return True
    if isinstance(value, np.ndarray):
        value = value[()]
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def whole(name: str, value: Any, least: int, most: int) -> int:
    if not (is_number(value) and least <= value <= most and value == int(value)):
        raise ValueError(
            f"{name} is {shown(value)}, but it must be a whole number from {least:,} to {most:,}."
        )
    return int(value)


def number(name: str, value: Any, least: float, most: float) -> float:
    if not (is_number(value) and least <= value <= most):
        raise ValueError(
            f"{name} is {shown(value)}, but it must be a number from {least:g} to {most:g}."
        )
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not (isinstance(value, (int, numbers.Integral, np.bool_)) and value in (0, 1)):
        raise ValueError(f"{name} is {shown(value)}, but it must be True or False.")
    return bool(value)


def seed(value: Any) -> int:
    """A checked `seed=` argument, or a fresh seed for None."""
    if value is None:
        return secrets.randbits(32)
    if not (is_number(value) and 0 <= value <= 2**128 and value == int(value)):
        raise ValueError(
            f"seed is {shown(value)}, but it must be a whole number from 0 to 2^128, or None for "
            "a fresh one."
        )
    return int(value)


def length(values: Sized) -> int:
    """As `len`, which overflows on a vast range."""
    if isinstance(values, range) and values:
        return (values[-1] - values[0]) // values.step + 1
    return len(values)


def is_sparse(values: object) -> bool:
    """Whether it is a SciPy sparse matrix. Only one who has imported SciPy can hold one."""
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(values)


def table(name: str, values: Any) -> Floats:
    """A private, rectangular copy of `values`, all finite numbers."""
    _require_room(name, values)
    array = as_floats(name, values)
    if isinstance(values, np.ma.MaskedArray):
        array[np.ma.getmaskarray(values)] = np.nan
    if array.size == 0:
        raise ValueError(f"{name} is {shown(values)}, which is empty. Give at least one number.")
    require(name, array, np.isfinite(array), "every entry must be a finite number. Fill it in.")
    return array


def _require_room(name: str, values: Any) -> None:
    if (count := _cells(values)) > MAX_TABLE_ENTRIES:
        raise Refusal(
            f"{name} has {count:,} entries, but the limit is {MAX_TABLE_ENTRIES:,}.",
            "Use a smaller table.",
        )


def _cells(values: Any) -> int:
    """How many entries it has, judged by its first row and without making them."""
    if isinstance(values, list | tuple):
        return len(values) * _cells(values[0]) if values else 0
    return length(values) if isinstance(values, range) else math.prod(getattr(values, "shape", ()))


def _dense(name: str, values: Any) -> Any:
    """`values` with any sparse matrices in it filled in."""
    if type(values) is np.ndarray:
        return values
    if is_sparse(values):
        _require_room(name, values)
        return values.toarray()
    if isinstance(values, list | tuple) and values and not isinstance(values[0], numbers.Real):
        return [_dense(name, part) for part in values]
    return values


def as_floats(name: str, values: Any) -> Floats:
    values = _dense(name, values)
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "biufO":
            raise TypeError(given.dtype)
        return as_printed(given) if given.dtype == np.float32 else given.astype(float, order="C")
    except (TypeError, ValueError, OverflowError):
        _shape(name, values)
        raise ValueError(f"{name} is {shown(values)}, but it must be a table of numbers.") from None


def _shape(name: str, values: Any) -> tuple[int, ...]:
    """The shape of nested lists; raises at the first entry that spoils it."""
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if isinstance(values, np.ndarray):
        # As a plain array, since every row of an np.matrix is a matrix again.
        values = np.asarray(values) if values.ndim else values.item()
    if isinstance(values, str | Mapping) or not isinstance(values, Sized):
        if not isinstance(values, numbers.Real):
            several = isinstance(values, Iterable) and not isinstance(values, str)
            wanted = "a list of numbers" if several else "a number"
            raise ValueError(f"{name} is {shown(values)}, but it must be {wanted}.")
        return ()
    rows: Any = values
    shapes = [_shape(f"{name}[{i}]", row) for i, row in enumerate(rows)]
    for i, shape in enumerate(shapes):
        if shape != shapes[0]:
            raise ValueError(
                f"{name}[{i}] is {shown(list(rows)[i])}, with {size(shape)}, but {name}[0] has "
                f"{size(shapes[0])}. Give every row the same length."
            )
    return (len(shapes), *(shapes[0] if shapes else ()))


def size(shape: tuple[int, ...]) -> str:
    if shape in ((), (1,)):
        return "1 entry" if shape else "a single number"
    return "×".join(map(str, shape)) + " entries"


def require(
    name: str, array: NDArray[Any], good: NDArray[np.bool_], rule: str, advice: str = ""
) -> None:
    """Raise for the first entry of `array` that is not `good`."""
    if np.count_nonzero(~good):
        index = tuple(np.argwhere(~good)[0])
        raise Refusal(f"{entry(name, index)} is {shown(array[index])}, but {rule}", advice)


def dimensions(name: str, array: NDArray[Any], count: int, example: str) -> None:
    if array.ndim != count:
        raise ValueError(f"{name} has {size(array.shape)}, but it must be {example}.")


def probabilities(name: str, array: Floats, advice: str = "") -> None:
    good = (array >= 0) & (array <= 1)
    require(name, array, good, "a probability lies between 0 and 1.", advice)


def sums_to_one(name: str, sums: Floats) -> None:
    wrong = np.abs(sums - 1) > ROW_SUM_TOLERANCE
    if np.count_nonzero(wrong):
        index = tuple(np.argwhere(wrong)[0])
        raise ValueError(
            f"The row {entry(name, index)} sums to {sums[index]:.8g}, but its probabilities must "
            "sum to 1. Correct an entry, or divide the row by its sum."
        )


def distributions(name: str, array: Floats, axes: int = 1) -> Floats:
    """Check that the last `axes` of `array` hold probabilities summing to 1; remove rounding."""
    probabilities(name, array)
    last = tuple(range(-axes, 0))
    sums = array.sum(axis=last)
    sums_to_one(name, sums)
    return array / np.where(np.abs(sums - 1) < 1e-15, 1.0, sums)[..., *[None] * axes]


def superscript(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))


def indices(name: str, values: Any, count: int, what: str, read: Floats | None = None) -> Ints:
    """A list of whole numbers below `count`. `read` is their `table`, if that has been made."""
    rule = f"{what}s are numbered from 0 to {count - 1:,}."
    array = _wholes(name, values, table(name, values) if read is None else read, 0, count - 1, rule)
    dimensions(name, array, 1, f"a list with one {what} per entry")
    return array


def counts(name: str, values: Any, most: int, least: int = 1) -> Ints:
    """Whole numbers from `least` to `most`, in any shape."""
    rule = f"it must be a whole number from {least} to {most:,}."
    return _wholes(name, values, table(name, values), least, most, rule)


def _wholes(name: str, values: Any, array: Floats, least: int, most: int, rule: str) -> Ints:
    good = (array >= least) & (array <= most) & (array == np.rint(array))
    if np.count_nonzero(~good):
        # The message quotes the entry as it was given.
        require(name, np.asarray(_dense(name, values)), good, rule)
    return array.astype(np.int64)
