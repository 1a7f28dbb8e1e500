"""A clause: reference values, a slow chain written from the rules, and simulation."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import IN_CODE, finish

CASES = json.loads((Path(__file__).parents[1] / "data" / "clauses.json").read_text())
PAIRS = tw.truth_table(2)
XOR = [0, 1, 1, 0]


def clause_of(case, **changes):
    return tw.Clause(**{name: case[name] for name in case if name != "occupancy"} | changes)


def plain_chain(clause):
    """The states and the matrix, from the paper's table of feedback."""
    n, s = clause.depth, clause.s
    states = list(itertools.product(range(2 * n), repeat=len(clause.literals)))
    matrix = np.zeros((len(states), len(states)))
    for row, label, weight in zip(clause.inputs, clause.labels, clause.weights, strict=True):
        values = [*row, *~row][: len(clause.literals)]
        for source, state in enumerate(states):
            output = all(value for value, own in zip(values, state, strict=True) if own >= n)
            joint = np.array([weight / clause.weights.sum()])
            for value, own in zip(values, state, strict=True):
                way, chance = 1, float(output and not value)
                if label and output and value:
                    chance = 1 if clause.boost else (s - 1) / s
                elif label:
                    way, chance = -1, 1 / s
                following = np.zeros(2 * n)
                following[own] += 1 - chance
                following[min(max(own + way, 0), 2 * n - 1)] += chance
                joint = np.outer(joint, following).ravel()
            matrix[source] += joint
    return np.array(states), matrix


def plain_occupancy(clause, after):
    states, matrix = plain_chain(clause)
    shares = (states == clause.depth - 1).all(axis=1) @ np.linalg.matrix_power(matrix, after)
    return np.array([np.bincount(own, shares) for own in states.T]) / shares.sum()


@pytest.mark.parametrize("case", CASES)
def test_the_reference_holds_exactly_and_in_simulation(case):
    clause = clause_of(case)
    assert_allclose(clause.occupancy(), case["occupancy"], atol=1e-10, rtol=0)
    run = clause.simulate(100_000, runs=100, seed=1)
    assert_allclose(run.occupancy(), case["occupancy"], atol=0.01, rtol=0)
    exact, simulated = clause.rules(), run.rules()
    assert simulated == approx({rule: exact.get(rule, 0) for rule in simulated}, abs=0.015)
    assert abs(run.accuracy().mean() - clause.mean_accuracy(run.plays)) < 5 * run.standard_error()


@pytest.mark.parametrize("case", CASES[:2] + CASES[3:])
def test_that_tolerance_would_catch_a_slightly_wrong_rule(case):
    for wrong in ({"boost": not case["boost"]}, {"s": case["s"] + 1}):
        run = clause_of(case, **wrong).simulate(50_000, runs=4, seed=1)
        assert np.abs(run.occupancy() - case["occupancy"]).max() > 0.015


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_a_chain_written_from_the_rules(seed):
    chance = np.random.default_rng(seed)
    inputs, depth, negations = [(1, 3, True), (2, 1, True), (2, 3, False), (3, 2, False)][seed % 4]
    clause = tw.Clause(
        chance.integers(2, size=(5, inputs)),
        chance.integers(2, size=5),
        chance.integers(4, size=5) + np.eye(5)[0],
        depth=depth,
        s=chance.choice([1, 1.5, 4]),
        boost=seed % 3 == 0,
        negations=negations,
    )
    for after in (0, 1, 7, 300):
        assert_allclose(clause.occupancy(after), plain_occupancy(clause, after), atol=1e-11)
    late = [plain_occupancy(clause, 10**6 + step) for step in range(6)]
    assert_allclose(clause.occupancy(), np.mean(late, axis=0), atol=1e-8)
    assert clause.mean_accuracy(9) == approx(np.mean([clause.accuracy(t) for t in range(1, 10)]))


def test_a_clause_that_settles_very_slowly_is_followed_for_any_time():
    clause = tw.Clause([[1], [0]], [1, 1], depth=6, s=5_000)
    for after in (10**4, 10**6):
        assert_allclose(clause.occupancy(after), plain_occupancy(clause, after), atol=1e-9)
    assert np.abs(clause.occupancy(10**4) - clause.occupancy()).max() > 0.01
    assert clause.mean_accuracy([10**15, 1]) == approx([clause.accuracy(), clause.accuracy(1)])


def test_squaring_stops_when_the_chain_has_settled_and_reports_its_progress():
    clause = tw.Clause([[1], [0]], [1, 1], depth=3, s=30)
    chain, steps, shares = clause._chain, np.array([3, 77, 10**6, 10**15]), []
    squared = finish(chain.after(steps, clause._long_run, IN_CODE, shares.append))
    stepped = finish(chain.after(steps, clause._long_run, replace(IN_CODE, doubling_states=0)))
    assert_allclose(squared.shares, stepped.shares, atol=1e-11)
    assert_allclose(squared.mean_accuracy, stepped.mean_accuracy, atol=1e-11)
    assert 0 < len(shares) < 25 and 0 < sum(shares) < 1


def test_two_inputs_at_depth_four_are_exact_and_larger_ones_point_to_simulation():
    noisy = {"inputs": [*PAIRS, *PAIRS], "labels": [*XOR, 1, 0, 0, 1], "weights": [9] * 4 + [1] * 4}
    clause = tw.Clause(**noisy, depth=4, s=3)
    assert_allclose(clause.simulate(100_000, 100, 1).occupancy(), clause.occupancy(), atol=0.02)
    with pytest.raises(tw.NoExactResult, match=r"10,000 states.*Use simulate"):
        tw.Clause(**noisy, depth=5, s=3).accuracy()


def test_rules_take_the_names_of_columns_and_an_empty_one_says_0():
    clause = tw.Clause(pd.DataFrame(PAIRS, columns=["wet", "cold"]), [0, 0, 1, 0], depth=2, s=3)
    assert clause.rules() == approx({"wet AND NOT cold": 1})
    assert (clause.rules(after=0), clause.accuracy(after=0)) == ({"(empty)": 1}, 0.75)
    assert eval(repr(clause), {"tw": tw, "pd": pd}) == clause


def test_a_wide_clause_is_simulated_alike_however_it_is_split():
    X, _ = tw.noisy_xor(300, 40, seed=1)
    clause = tw.Clause(X, X[:, 0] & (1 - X[:, 39]), depth=30, s=1.4)
    whole, split = clause.simulate(9_000, 3, 5), clause.simulate(1, 3, 5).advance(77).advance(8_922)
    assert_array_equal(whole.states, split.states)
    assert_array_equal(whole.history()[1], split.history()[1])
    assert whole.rules() == split.rules()
    assert next(iter(whole.rules())) == "x1 AND NOT x40"
    assert_array_equal(clause.simulate(9_000, 1, 5).states[0], whole.states[0])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": [[0, 1], [2, 0]]}, r"inputs\[1\]\[0\] is 2, but it must be 0 or 1"),
        ({"inputs": [[0, 1], [1]]}, "same length"),
        ({"labels": [1, -1]}, r"labels\[1\] is -1"),
        ({"labels": [1]}, "each of the 2 examples"),
        ({"weights": [1, -1]}, r"weights\[1\] is -1"),
        ({"weights": [0, 0]}, "all 0"),
        ({"s": 0.5}, "s is 0.5"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(ValueError, match=message):
        tw.Clause(**{"inputs": [[0, 1], [1, 0]], "labels": [0, 1], "depth": 2, "s": 3} | changes)
