"""Compiled helpers on *words*, which hold one bit for each of 64 literals. They load numba."""

from typing import Any

from ..numerics.jit import jit
from ..simulation.draws import CERTAIN, U, draw_at, luck_of
from . import feedback
from .literals import WORD_BITS

word_moves = jit(feedback.moves)


@jit
def spread(truth: Any) -> Any:
    """A word of 64 copies."""
    return U(0) - U(truth)


@jit
def lowest(count: int) -> Any:
    """A word whose lowest `count` bits are set."""
    return spread(True) >> U(max(WORD_BITS - count, 0))


@jit
def below(draw: Any, count: int) -> int:
    return int(luck_of(draw) / CERTAIN * count)


@jit
def digits_of(chance: float) -> Any:
    """The first 64 binary digits of a probability."""
    return U(min(chance, 1 - 1 / CERTAIN) * CERTAIN) << U(11)


@jit
def coins(stream: Any, used: Any, digits: Any, wanted: Any) -> tuple[Any, Any]:
    """Independent coins in the `wanted` bits, and the count of draws `used` afterwards.

    Each draw settles half the coins that are still open, and those take the probability's next
    binary digit. So about eight draws serve 64 coins, and the probability is exact.
    """
    heads = U(0)
    while wanted and digits:
        for _ in range(8):
            settled = wanted & draw_at(stream, used)
            heads |= settled & spread(digits >> U(63))
            wanted ^= settled
            digits <<= U(1)
            used += U(1)
    return heads, used
