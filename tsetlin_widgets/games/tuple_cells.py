"""Games written as in a textbook: one table, with a tuple of the players' numbers in each cell."""

from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Refusal


def per_player(keyword: str, values: Any) -> Any:
    """`values` with a table for each player, if it was written with a tuple for each cell.

    Tuples could also be the rows of those tables. If both readings fit, neither is guessed.
    """
    # An array or a DataFrame that holds tuples leaves no doubt about which axes are its own.
    boxed = hasattr(values, "__array__") and np.asarray(values).dtype == object
    nested = np.asarray(values).tolist() if boxed else values
    if not _ends_in_tuples(nested):
        return values
    table = checks.table(keyword, nested)
    players = table.ndim - 1
    if table.shape[-1] != players:
        return table
    from_cells = np.moveaxis(table, -1, 0)
    if boxed or len(table) != players or np.array_equal(table, from_cells):
        return from_cells
    raise Refusal(
        f"{keyword} holds tuples, which could be cells with a number for each player, or rows of "
        "a table for each player. The two are different games.",
        f"If they are cells, write {keyword}="
        f"{_spelled(from_cells, 'np.moveaxis(table, -1, 0)')}. "
        f"If they are rows, write {keyword}={_spelled(table, 'np.array(table)')}.",
    )


def _ends_in_tuples(values: Any) -> bool:
    """Whether any innermost sequence is a tuple."""
    if not isinstance(values, list | tuple) or not values:
        return False
    if isinstance(values[0], list | tuple | np.ndarray):
        return any(map(_ends_in_tuples, values))
    return isinstance(values, tuple) and np.isscalar(values[0])


def _spelled(table: Floats, if_long: str) -> str:
    if table.size > 40:
        return if_long
    whole = (table == table.round().clip(-1e9, 1e9)).all()
    return str((table.astype(int) if whole else table).tolist())
