"""Examples to learn from."""

import numpy as np

from .. import checks
from ..checks import Ints


def truth_table(inputs: int) -> Ints:
    """Every row of so many 0s and 1s, in counting order."""
    inputs = checks.whole("inputs", inputs, 1, 20)
    return np.indices((2,) * inputs, np.int8).reshape(inputs, -1).T.copy()


def noisy_xor(
    examples: int = 5_000, inputs: int = 12, noise: float = 0.4, seed: int | None = None
) -> tuple[Ints, Ints]:
    """Random bits, and labels that are the XOR of the first two, flipped with probability `noise`.

    The defaults are those of Granmo, arXiv 1804.01508.
    """
    inputs = checks.whole("inputs", inputs, 2, 10_000)
    examples = checks.whole("examples", examples, 1, checks.MAX_TABLE_ENTRIES // inputs)
    noise = checks.number("noise", noise, 0, 1)
    # NumPy keeps a bit generator's raw stream the same in every release, which links rely on.
    raw = np.random.PCG64(checks.seed(seed)).random_raw((examples, inputs + 1))
    bits = (raw[:, 1:] >> 63).astype(np.int8)
    return bits, bits[:, 0] ^ bits[:, 1] ^ (raw[:, 0] >> 11 < noise * 2**53)
