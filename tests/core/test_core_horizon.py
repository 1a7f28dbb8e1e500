"""The exact mean and spread after a finite number of plays, by each of its three routes."""

import importlib
import tracemalloc
from dataclasses import replace

import core_oracle as oracle
import numpy as np
import pytest
from core_oracle import Oracle, made

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import IN_CODE, finish

routes = importlib.import_module("tsetlin_widgets.exact.horizon")

STEPPING = replace(IN_CODE, doubling_states=0)
SWAP = [[0.8, 0.2], [0.2, 0.8]]
ONE_AND_OTHER = [[[[0.999, 0.001]] * 2] * 2, [[[0.001, 0.999]] * 2] * 2]
TRAPS = [[[1, 0.3], [0.2, 0.5]], [[1, 0.4], [0.6, 1]]]
TWO_TRAPS = [[[1, 0.3], [1, 1]], [[1, 0.4], [0, 0]]]


def medium(win, player, start=None):
    return (
        tw.System(tw.medium(win=win), *made(player), start=start),
        Oracle(oracle.tables([win]), player, start=start),
    )


def game(win, *players):
    return tw.System(tw.game(win=win), *made(*players)), Oracle(oracle.tables(win), *players)


def periodic():
    """The regimes alternate, and the outcomes are random."""
    win = [[0.9, 0.5], [0.2, 0.4]]
    return (
        tw.System(tw.switching_medium(win=win, switch=1), tw.linear(2, 1)),
        Oracle(
            oracle.switching(win, [[[[0, 1]] * 2] * 2, [[[1, 0]] * 2] * 2]), ("L", 2, 1), regimes=2
        ),
    )


CASES = {
    "mixing": medium([0.8, 0.6], ("L", 2, 3)),
    "from a start": medium([0.3, 0.6, 0.5], ("B", 3, 2), start=[0]),
    "nearly split": medium([0.99999, 0.99998], ("D", 2, 3)),
    "never mixing": medium([0.999999999999, 0.9999999], ("K", 2, 3)),
    "deterministic cycle": game([[[1, 0], [0, 0]], [[0, 1], [1, 0]]], ("L", 2, 1), ("L", 2, 1)),
    "periodic": periodic(),
    "one trap": game(TRAPS, ("L", 2, 1), ("L", 2, 2)),
    "two classes": game(TWO_TRAPS, ("L", 2, 1), ("L", 2, 1)),
    "zero sum": (
        tw.System(tw.zero_sum(win=SWAP), *made(("K", 2, 1), ("B", 2, 2))),
        Oracle(oracle.zero_sum(SWAP), ("K", 2, 1), ("B", 2, 2)),
    ),
    "switching": (
        tw.System(tw.switching_medium(win=SWAP, switch=0.001), tw.linear(2, 2)),
        Oracle(oracle.switching(SWAP, ONE_AND_OTHER), ("L", 2, 2), regimes=2),
    ),
}


def assert_same(found, mean, std):
    np.testing.assert_allclose(found.mean, mean, rtol=0, atol=1e-11)
    np.testing.assert_allclose(found.std, std, rtol=1e-7, atol=1e-13)


@pytest.mark.parametrize("name", CASES)
def test_first_plays_against_the_whole_distribution(name):
    system, second_opinion = CASES[name]
    for seat in range(len(system.players)):
        assert_same(system.horizon(range(1, 10), seat), *second_opinion.by_counting(9, seat))


@pytest.mark.parametrize("name", CASES)
def test_any_count_up_to_10_to_the_15(name):
    system, second_opinion = CASES[name]
    steps = [1, 7, 64, 1_001, 65_537, 10**6, 10**9 + 7, 3 * 10**12, 10**15 - 1, 10**15]
    assert_same(system.horizon(steps), *second_opinion.by_powers(steps))


@pytest.mark.parametrize("name", CASES)
def test_stepping(name):
    system, second_opinion = CASES[name]
    steps = [1, 2, 49, 50, 51, 777]
    stepped = finish(system.solve_horizon(np.array(steps), 0, STEPPING))
    assert_same(stepped, *second_opinion.by_powers(steps))


@pytest.mark.parametrize(
    ("name", "extrapolates"), [("mixing", True), ("periodic", False), ("two classes", False)]
)
def test_only_a_chain_that_forgets_its_start_is_extrapolated(monkeypatch, name, extrapolates):
    calls, extrapolated = [], routes._extrapolated
    monkeypatch.setattr(routes, "_extrapolated", lambda *a: calls.append(a) or extrapolated(*a))
    CASES[name][0].horizon(10**15)
    assert bool(calls) == extrapolates


def test_steps_keep_their_order_and_shape():
    system = CASES["mixing"][0]
    ordered, jumbled = system.horizon([3, 50, 10**9]), system.horizon([[1e9, 3], [50, 3]])
    assert jumbled.steps.tolist() == [[10**9, 3], [50, 3]]
    assert_same(jumbled, ordered.mean[[[2, 0], [1, 0]]], ordered.std[[[2, 0], [1, 0]]])
    assert system.horizon(50).mean == pytest.approx([ordered.mean[1]])


def test_variance_counts_that_one_outcome_sets_payoff_and_state():
    assert CASES["mixing"][0].horizon(10**12).std[0] ** 2 * 10**12 == pytest.approx(1.307, abs=1e-3)


def test_doubling_equals_stepping_on_a_larger_chain(monkeypatch):
    system = tw.System(tw.zero_sum(win=SWAP), tw.linear(2, 7), tw.krylov(2, 8))
    steps = np.array([1, 10, 333, 2_500])
    stepped = finish(system.solve_horizon(steps, 1, STEPPING))
    quickest = system.horizon([*steps, 10**9], 1)
    monkeypatch.setattr(routes, "_MOST_PROBING", 0)
    doubled = system.horizon([*steps, 10**9], 1)
    assert_same(quickest, doubled.mean, doubled.std)
    assert_same(stepped, doubled.mean[:-1], doubled.std[:-1])


def test_two_thousand_states_reach_any_horizon():
    """A random automaton mixes at once, so that few doublings are needed."""
    rng = np.random.default_rng(15)
    moves = np.zeros((2, 2_000, 2_000))
    for matrix in moves:
        np.put_along_axis(matrix, rng.random(matrix.shape).argpartition(128)[:, :128], 1 / 128, 1)
    wanderer = tw.automaton(action_of=np.arange(2_000) % 2, on_win=moves[0], on_loss=moves[1])
    system = tw.System(tw.medium(win=[0.9, 0.2]), wanderer)
    far, near = system.horizon([20, 10**15]), system.horizon([19, 20])
    variances = (near.std * near.steps) ** 2
    assert far.mean == pytest.approx([near.mean[1], np.diff(near.mean * near.steps)[0]], abs=1e-11)
    assert (far.std * far.steps) ** 2 == pytest.approx([variances[1], np.diff(variances)[0] * 1e15])


def test_many_counts_take_bounded_memory(monkeypatch):
    system, steps = (
        tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 20)),
        np.arange(1, 10_001) ** 2,
    )
    whole = system.horizon(steps)
    monkeypatch.setattr(routes, "_MAX_TOTALS", 40_000)
    tracemalloc.start()
    batched = system.horizon(steps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_same(batched, whole.mean, whole.std)
    assert peak < 8 * 40 * len(steps)


def test_a_larger_chain_goes_as_far_as_it_can_and_says_so():
    deep, shallow = (tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, n)) for n in (2_000, 101))
    within_reach = shallow.horizon(100)
    assert_same(deep.horizon(100), within_reach.mean, within_reach.std)
    with pytest.raises(tw.NoExactResult, match=r"4,000 reachable.*up to 500,000 plays.*simulate"):
        deep.horizon(10**9)


@pytest.mark.parametrize("name", ["mixing", "from a start", "periodic", "two classes", "switching"])
def test_simulated_spread_matches(name):
    system = CASES[name][0]
    plays, curves = system.simulate(300, runs=8_000, seed=16).curves()
    exact = system.horizon(plays)
    assert (np.abs(curves.mean(axis=1) - exact.mean) <= 4.5 * exact.std / 8_000**0.5).all()
    np.testing.assert_allclose(curves.std(axis=1), exact.std, rtol=0.05)
