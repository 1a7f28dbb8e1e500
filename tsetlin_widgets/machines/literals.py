"""Literals, as bits and in words. They come in the order x1 … xk, NOT x1 … NOT xk."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..checks import Ints

WORD_BITS = 64
EMPTY_RULE = "(empty)"


def with_negations(inputs: Ints) -> Ints:
    return np.hstack([inputs, ~inputs])


def numbered(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def literal_names(names: Sequence[str], negation: str = "NOT ") -> tuple[str, ...]:
    return (*names, *(negation + name for name in names))


def rule_text(included: Iterable[Any], names: Sequence[str]) -> str:
    """The AND of the literals whose numbers are `included`, in the order of the inputs."""
    places = sorted(divmod(int(literal), len(names))[::-1] for literal in included)
    return " AND ".join("NOT " * negated + names[own] for own, negated in places) or EMPTY_RULE


def spaced(bits: Iterable[Any]) -> str:
    """An input as "1 0", which nobody reads as ten."""
    return " ".join(str(int(bit)) for bit in bits)


def packed(bits: Ints) -> Ints:
    """Truth values `[row, literal]` as `[word, row]`. The first literal is the lowest bit."""
    octets = np.zeros((len(bits), 8 * -(-bits.shape[1] // WORD_BITS)), np.uint8)
    octets[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1, bitorder="little")
    return octets.view("<u8").T.copy()


def unpacked(words: Ints, literals: int) -> Ints:
    """Words `[…, word]` as truth values `[…, literal]`."""
    octets = words.astype("<u8", order="C").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=literals, bitorder="little").view(bool)
