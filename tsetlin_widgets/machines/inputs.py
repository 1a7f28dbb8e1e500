"""Checks of the examples that a clause or a machine is given."""

import math
import numbers
from collections import Counter
from typing import Any

import numpy as np

from .. import checks
from ..checks import Ints, Refusal, shown

MAX_INPUT_CELLS = 100_000_000
_is_bit: Any = np.frompyfunc({0, 1}.__contains__, 1, 1)
_BINARISE = "Turn a measurement into columns like x > 3, and a category into one column a value."


def bit_table(name: str, values: Any) -> tuple[Ints, tuple[str, ...] | None]:
    """Truth values `[example, input]`, and the columns' names if it is a DataFrame with any."""
    if (cells := math.prod(getattr(values, "shape", ()))) > MAX_INPUT_CELLS:
        raise Refusal(
            f"{name} has {cells:,} entries, but the limit is {MAX_INPUT_CELLS:,}.",
            "Give it to partial_fit, or to predict, in pieces.",
        )
    array = _array(name, values)
    checks.dimensions(name, array, 2, "a table with a row for each example, like [[0, 1], [1, 1]]")
    return _bits(name, values, array, _BINARISE), _column_names(name, values)


def bit_list(name: str, values: Any, count: int) -> Ints:
    return _bits(name, values, per_example(name, values, count), "")


def per_example(name: str, values: Any, count: int) -> Ints:
    """A list of `count` entries, which may come as a column."""
    array = _array(name, values)
    array = array[:, 0] if array.shape[1:] == (1,) else array
    if array.shape != (count,):
        raise ValueError(
            f"{name} has {checks.size(array.shape)}, but it must be a list with one entry for "
            f"each of the {count:,} examples."
        )
    return array


def class_labels(name: str, values: Any, count: int) -> Ints:
    labels = per_example(name, values, count)
    if labels.dtype.kind == "f":
        good = np.isfinite(labels) & (labels == np.round(labels))
    elif labels.dtype.kind == "O":
        good = np.array([_is_label(label) for label in labels])
    else:
        return labels
    _require(name, values, labels, good, "a class is a whole number or a text.")
    if labels.dtype.kind == "f":
        return labels
    is_text = np.array([isinstance(label, str) for label in labels])
    rule = f"the first is {shown(labels[0])}. Classes are all numbers or all text."
    _require(name, values, labels, is_text == is_text[0], rule)
    return np.array(labels.tolist())


def class_numbers(name: str, labels: Ints, classes: Ints) -> Ints:
    """Where each label stands in `classes`."""
    distinct, inverse = np.unique(labels, return_inverse=True)
    known = {label: number for number, label in enumerate(classes.tolist())}
    found = np.array([known.get(label, -1) for label in distinct.tolist()])[inverse]
    advice = "Name them all in classes= at the first partial_fit."
    checks.require(name, labels, found >= 0, f"the classes are {shown(classes)}.", advice)
    return found


def _is_label(label: Any) -> bool:
    return isinstance(label, str | np.bool_) or (isinstance(label, numbers.Real) and label % 1 == 0)


def _array(name: str, values: Any) -> Ints:
    values = values.toarray() if checks.is_sparse(values) else values
    try:
        array = np.asarray(values)
    except ValueError:
        # It names the row that is too long or too short.
        array = checks.as_floats(name, values)
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # One text in a list must not turn the numbers beside it into text.
        array = np.asarray(values, object)
    if np.ma.is_masked(values):
        array = np.where(np.ma.getmaskarray(values), None, array)  # type: ignore[call-overload]
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one example, with at least one input.")
    return array


def _bits(name: str, values: Any, array: Ints, advice: str) -> Ints:
    if array.dtype.kind in "biuf":
        good = (array == 0) | (array == 1)
    else:
        try:
            good = _is_bit(array).astype(bool)
        except TypeError:
            good = np.vectorize(lambda cell: np.isscalar(cell) and cell in (0, 1))(array)
    _require(name, values, array, good, "it must be 0 or 1.", advice)
    return array.astype(bool)


def _require(name: str, values: Any, array: Ints, good: Ints, rule: str, advice: str = "") -> None:
    """As `checks.require`, but a pandas object's cell goes by its labels."""
    if hasattr(values, "loc") and not good.all():
        index = np.unravel_index(good.argmin(), good.shape)
        place = ", ".join(shown(axis[at]) for axis, at in zip(values.axes, index, strict=False))
        raise Refusal(f"{name}.loc[{place}] is {shown(array[index])}, but {rule}", advice)
    checks.require(name, array, good, rule, advice)


def _column_names(name: str, values: Any) -> tuple[str, ...] | None:
    columns = list(getattr(values, "columns", ()))
    if columns == list(range(len(columns))):
        return None
    names = tuple(map(str, columns))
    ((commonest, count),) = Counter(names).most_common(1)
    if count > 1:
        raise ValueError(f"{name} has {count} columns named {commonest!r}. Give each its own name.")
    return names


def table_code(bits: Ints, names: tuple[str, ...] | None) -> str:
    """Code that makes the table again. With names, it needs pandas as `pd`."""
    rows = repr(bits.astype(int).tolist())
    return rows if names is None else f"pd.DataFrame({rows}, columns={list(names)!r})"
