"""The value of a zero-sum game, against exact fractions."""

import importlib
import itertools
from fractions import Fraction

import numpy as np
import pytest

import tsetlin_widgets as tw


def value_of(payoffs):
    game = tw.zero_sum(payoff=payoffs)
    return tw.System(game, *[tw.linear(actions, 1) for actions in game.actions]).value().von_neumann


def by_envelope(payoffs):
    """Against two rows, the value is the peak of the lower envelope of the columns' lines."""
    lines = [(Fraction(top), Fraction(bottom)) for top, bottom in payoffs.T.tolist()]
    crossings = [
        (d - b) / (a - b - c + d)
        for (a, b), (c, d) in itertools.combinations(lines, 2)
        if a - b != c - d
    ]
    mixtures = [0, 1, *(x for x in crossings if 0 < x < 1)]
    return float(max(min(x * a + (1 - x) * b for a, b in lines) for x in mixtures))


def badly_scaled(generator, *shape):
    return generator.uniform(-1, 1, shape) * 10.0 ** -generator.integers(0, 14, shape)


@pytest.mark.parametrize("seed", range(60))
def test_badly_scaled_games(seed):
    generator = np.random.default_rng(seed)
    payoffs = badly_scaled(generator, 2, 6)
    payoffs *= np.sign(payoffs) * np.array([[1, -1] * 3, [-1, 1] * 3])
    assert value_of(payoffs) == pytest.approx(by_envelope(payoffs), abs=1.5e-15)
    assert value_of(-payoffs.T) == pytest.approx(-by_envelope(payoffs), abs=1.5e-15)


@pytest.mark.parametrize("size", [3, 8, 25])
def test_a_fair_game_is_worth_what_is_added_to_it(size):
    generator = np.random.default_rng(size)
    for table in (badly_scaled(generator, size, size), generator.integers(2, size=(size, size))):
        assert value_of((table - table.T) / 4 + 0.25) == pytest.approx(0.25, abs=1.5e-15)


def test_a_diagonal_game_is_worth_the_inverse_of_its_total_inverse():
    diagonal = np.array([1, 1e-3, 1e-8, 3e-8])
    assert value_of(np.diag(diagonal)) == pytest.approx(1 / (1 / diagonal).sum(), abs=1e-15)


@pytest.mark.parametrize("seed", range(10))
def test_floats_and_decimals_agree(seed, monkeypatch):
    generator = np.random.default_rng(seed)
    payoffs = generator.uniform(-1, 1, (7, 9)) * np.abs(badly_scaled(generator, 7, 1))
    for table in (payoffs, np.sign(payoffs)):
        quick = value_of(table)
        with monkeypatch.context() as patch:
            patch.setattr(importlib.import_module("tsetlin_widgets.theory.value"), "_ATTEMPTS", 0)
            assert value_of(table) == pytest.approx(quick, abs=1.5e-15)
