"""Settling, regret and the chance of a best action: reference values, and exact against runs."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets import exact, measures
from tsetlin_widgets.numerics.work import IN_CODE, Limits, finish

CASES = json.loads((Path(__file__).parents[1] / "data" / "schemes.json").read_text())
TWO, THREE = tw.medium(win=[0.8, 0.6]), tw.medium(win=[0.5, 0.7, 0.7])
SWAPPING = tw.switching_medium(win=[[0.8, 0.3], [0.2, 0.6]], switch=0.02)


def group(name):
    return pytest.mark.parametrize("case", [own for own in CASES if own["group"] == name])


def system_of(case, *parameters):
    kind = getattr(tw, case.get("kind", "discretised_reward_inaction"))
    return tw.System(tw.medium(win=case["win"]), kind(len(case["win"]), *parameters))


@group("ruin")
def test_discretised_reward_inaction_settles_exactly(case):
    found = system_of(case, case["resolution"]).settling(1)
    assert found.exact and found.accuracy_error == found.plays_error == found.unsettled == 0
    assert found.accuracy == pytest.approx(case["accuracy"], abs=1e-9)
    assert found.plays == pytest.approx(case["plays"], abs=1e-9)


@group("settling")
def test_simulated_settling(case):
    found = system_of(case, case["parameter"]).settling(case["probability"], runs=3_000, seed=1)
    both = np.sqrt(1 / 3_000 + 1 / case["runs"])
    assert not found.exact and not found.unsettled
    assert abs(found.plays - case["plays"]) < 4 * case["plays_std"] * both
    spread = np.sqrt(case["accuracy"] * (1 - case["accuracy"]))
    assert abs(found.accuracy - case["accuracy"]) < 4 * spread * both
    assert found.plays_error == pytest.approx(case["plays_std"] / 3_000**0.5, rel=0.2)


@group("regret")
def test_simulated_regret(case):
    system = system_of(case, *[case[name] for name in case.keys() & {"epsilon"}])
    regret = system.simulate(case["steps"], runs=1_000, seed=1).regret()
    assert abs(regret.mean() - case["regret"]) < 4 * case["regret_std"] * (1 / 800) ** 0.5
    assert regret.std() == pytest.approx(case["regret_std"], rel=0.3)


@pytest.mark.parametrize(
    "system",
    [
        tw.System(THREE, tw.discretised_reward_inaction(3, 12)),
        tw.System(TWO, tw.discretised_reward_inaction(2, 15, initial=[0.2, 0.8])),
        tw.System(THREE, tw.discretised_reward_inaction(3, 6, [0.5, 0, 0.5]), start=1),
        tw.System(
            tw.switching_medium(win=[[0.9, 0.1], [0.3, 0.2]], switch=0.1),
            tw.discretised_reward_inaction(2, 8),
        ),
    ],
)
def test_exact_settling_agrees_with_runs(system):
    known, found = system.settling(0.9), measures.simulated(system, 0.9, 20_000, 1, 10**5)
    assert known.exact
    assert abs(known.accuracy - found.accuracy) < 4 * found.accuracy_error
    assert abs(known.plays - found.plays) < 4 * found.plays_error


def test_the_long_run_of_a_finite_scheme_is_where_it_ends():
    system = tw.System(TWO, tw.discretised_reward_inaction(2, 10, initial=[0.3, 0.7]))
    accuracy = system.settling(1).accuracy
    assert system.frequencies() == pytest.approx([accuracy, 1 - accuracy])
    assert system.occupancy() == pytest.approx([accuracy, 1 - accuracy])


def test_a_finite_scheme_has_the_results_for_papers():
    system = tw.System(TWO, tw.discretised_reward_inaction(2, 6))
    assert float(system.payoff_fraction()) == pytest.approx(system.payoff())
    assert system.transition_matrix().matrix.sum(axis=1) == pytest.approx(np.ones(14))


def test_a_chain_that_is_too_large_is_simulated():
    system = tw.System(tw.medium(win=np.arange(10) / 10), tw.discretised_reward_inaction(10, 500))
    assert not system.settling(1, runs=20, seed=1).exact
    with pytest.raises(tw.NoExactResult, match="resolution of 500"):
        system.regret(10)


def test_settling_uses_the_runs_of_simulate_and_reports_the_unsettled():
    system = tw.System(TWO, tw.reward_inaction(2, 0.05))
    chances = system.simulate(250, 300, 4).probabilities(plays=range(251))[1]
    passed = (chances >= 0.95).any(axis=2)
    done = passed.any(axis=0)
    with pytest.warns(UserWarning, match=f"{(~done).sum()} of 300 runs had not settled"):
        found = system.settling(0.95, runs=300, seed=4, steps=250)
    assert 0 < found.unsettled == (~done).sum() < 300
    assert found.plays == passed.argmax(axis=0)[done].mean()
    assert found.accuracy == (chances[passed.argmax(axis=0), range(300), 0] > 0.5)[done].mean()


@pytest.mark.parametrize(
    "learner", [tw.reward_inaction(2, 0.1), tw.discretised_reward_inaction(2, 4)]
)
def test_runs_that_cannot_settle(learner):
    with pytest.warns(UserWarning, match="10 of 10"):
        found = tw.System(tw.medium(win=[0, 0]), learner).settling(0.9, runs=10, steps=100)
    assert np.isnan([found.accuracy, found.plays]).all()


@pytest.mark.parametrize(
    "system",
    [
        tw.System(THREE, tw.krylov(3, 3)),
        tw.System(SWAPPING, tw.linear(2, 3)),
        tw.System(TWO, tw.discretised_reward_inaction(2, 20, initial=[0.1, 0.9])),
    ],
)
def test_exact_regret_and_chance_agree_with_runs_and_with_each_method(system):
    steps, run = np.array([1, 2, 7, 60, 200]), system.simulate(200, 10_000, 2)
    assert abs(run.regret().mean() - system.regret(200)) < 4 * run.regret().std() / 100
    assert run.chance_of_best(steps) == pytest.approx(system.chance_of_best(steps), abs=0.02)
    chain = exact.whole_chain(system, IN_CODE)
    doubled, stepped = (
        finish(exact.regret(chain, system.gaps, steps, limits))
        for limits in (Limits(stepping_steps=0), Limits(doubling_states=0))
    )
    for one, other in zip(doubled, stepped, strict=True):
        assert one.mean == pytest.approx(other.mean, rel=1e-11)


def test_regret_follows_from_the_horizon_and_survives_a_tiny_share():
    system = tw.System(TWO, tw.linear(2, 4))
    steps = np.array([[10**9, 3], [3, 500]])
    assert system.regret(steps) == pytest.approx(steps * (0.6 - system.horizon(steps).mean) / 2)
    sure = tw.System(tw.medium(win=[1, 0.5]), tw.linear(2, 1))
    assert sure.regret(10**15) == pytest.approx(0.5)


@pytest.mark.parametrize("learner", [tw.linear(2, 2), tw.ucb(2)])
def test_a_runs_regret_and_shares_are_those_of_its_trace(learner):
    run = tw.System(SWAPPING, learner).simulate(40, 1, 3)
    run.regret()
    trace = run.place(1).advance(60).trace()
    win, actions = SWAPPING.win[trace.regimes], trace.actions[:, 0]
    lost = win.max(axis=1) - win[range(100), actions]
    assert run.regret() == pytest.approx([lost.sum()])
    assert (run.chance_of_best(range(1, 101)) == (lost == 0)).all()
    assert run.frequencies(burn_in=30) == pytest.approx(np.bincount(actions[30:], None, 2) / 70)


def test_memory_does_not_grow_with_the_plays():
    system, peaks = tw.System(TWO, tw.reward_penalty(2, 0.01)), []
    for steps in (100, 1_000, 100_000):
        tracemalloc.start()
        system.find_settling(0.999, 20, 1, steps)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000


def test_the_fastest_resolution_is_found_exactly():
    def build(resolution):
        return tw.System(TWO, tw.discretised_reward_inaction(2, resolution))

    found = tw.fastest(build, accuracy=0.95, probability=1, resolution=(2, 400))
    assert (found.confidence, found.too_fast) == (1, found.value - 2)
    assert build(found.value).settling(1).accuracy >= 0.95 > found.tried[found.too_fast].accuracy
    assert tw.fastest(build, accuracy=0.95, probability=1, resolution=[2, 4]).value is None


def test_the_fastest_rate_says_how_sure_it_is():
    def build(rate):
        return tw.System(tw.medium(win=[0.55, 0.3]), tw.reward_inaction(2, rate))

    found = tw.fastest(
        build, accuracy=0.975, probability=0.98, seed=1, steps=3_000, rate=(1e-6, 0.9)
    )
    # The reference has an accuracy of 0.975 at the rate 0.1684.
    assert 0.14 < found.value < 0.1684 < found.too_fast < 0.25
    assert found.settling.accuracy > found.least_accuracy >= 0.975
    assert "95% confidence" in found.reason
    with pytest.raises(ValueError, match="Use at least runs="):
        tw.fastest(build, accuracy=0.999, runs=100, rate=(0.01, 0.5))


def test_a_sweep_takes_several_measures():
    def build(rate):
        return tw.System(TWO, tw.reward_inaction(2, rate))

    both = {"regret": lambda run: run.regret(), "W": lambda run: run.payoff()}
    table = tw.sweep(build, rate=[0.1, 0.2], steps=50, seed=1, measure=both, progress=False)
    assert list(table)[1:5] == ["regret", "regret_standard_error", "W", "W_standard_error"]
    assert table.regret[1] == build(0.2).simulate(50, 12, 1).regret().mean()

    mixed = {"plays": lambda own: own.settling(0.9, seed=1).plays, "W": tw.System.payoff}
    row = tw.sweep(build, rate=0.2, measure=mixed, progress=False).iloc[0]
    assert row.plays_standard_error == build(0.2).settling(0.9, seed=1).plays_error > 0
    assert row.method == "simulated" and np.isnan(row.W) and "no finite chain" in row.note


DUEL = tw.System(tw.zero_sum(win=[[0.8, 0.3], [0.2, 0.6]]), *[tw.reward_inaction(2, 0.1)] * 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tw.System(TWO, tw.linear(2, 2)).settling(0.9), "keeps no action probabilities"),
        (lambda: tw.System(TWO, tw.ucb(2)).settling(0.9), "UCB1 keeps no action probabilities"),
        (lambda: tw.System(SWAPPING, tw.pursuit(2, 0.1)).settling(0.9), "No action is best"),
        (lambda: tw.System(TWO, tw.pursuit(2, 0.1)).settling(0.5), "before any play"),
        (lambda: tw.System(TWO, tw.pursuit(2, 0.1)).regret(5), "no finite chain"),
        (lambda: DUEL.settling(0.9), "depends on what the others do"),
        (lambda: DUEL.regret(5), "depends on what the others do"),
        (lambda: DUEL.simulate(5).regret(), "depends on what the others do"),
        (lambda: DUEL.simulate(5).chance_of_best(), "depends on what the others do"),
        (lambda: DUEL.simulate(5).frequencies(burn_in=5), "burn_in is 5"),
        (lambda: DUEL.simulate(5).probabilities(plays=range(10**9)), "at most"),
        (lambda: tw.sweep(print, measure={"note": print}, n=1), "another column"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
