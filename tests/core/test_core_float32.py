"""A float32 table reads as the decimals that it prints as."""

import numpy as np

import tsetlin_widgets as tw
from tsetlin_widgets import checks


def test_every_magnitude_reads_as_it_prints():
    singles = np.random.default_rng(0).integers(2**32, size=30_000, dtype=np.uint32).view("f4")
    singles = singles[np.isfinite(singles)]
    read, printed = checks.table("payoff", singles), singles.astype(str).astype(float)
    # Beyond these, a power of ten is itself rounded.
    usual = (abs(singles) > 1e-14) & (abs(singles) < 1e28)
    assert (read[usual] == printed[usual]).all()
    np.testing.assert_allclose(read, printed, rtol=1e-15)


def test_a_table_of_many_blocks_in_any_order_equals_its_float64_twin():
    typed = np.random.default_rng(1).integers(10**6 + 1, size=(150, 160)) / 10**6
    typed[0, :4] = 0, 1, 0.5, 0.6
    assert tw.zero_sum(win=typed.astype(np.float32).T) == tw.zero_sum(win=typed.T)
    assert checks.table("switch", np.float32(0.1)) == 0.1
