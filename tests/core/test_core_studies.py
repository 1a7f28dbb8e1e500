"""Sweeps, families, and results as jobs."""

import math
import signal

import joblib
import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import LIVE
from tsetlin_widgets.studies import Family
from tsetlin_widgets.studies.analysis import Analysis

SYSTEM = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 1))
GRID = {"p": [0.3, 0.9], "depth": range(1, 4), "progress": False}
SIMULATED = {"steps": 2_000, "runs": 8, "seed": 1}


@pytest.fixture
def build():
    """A lambda travels by value, so workers need not import this file."""
    return lambda p, depth: tw.System(tw.medium(win=[p, 0.6]), tw.linear(2, depth))


def switching(rate):
    game = tw.switching_medium(win=[[0.55, 0.45], [0.45, 0.55]], switch=rate)
    return tw.System(game, tw.linear(2, 1))


def test_exact_sweep(build, capsys):
    table = tw.sweep(build, **GRID)
    assert list(table) == ["p", "depth", "payoff", "standard_error", "method", "note"]
    assert table.to_numpy().tolist() == [
        [p, depth, build(p, depth).payoff(), 0, "exact", ""]
        for p in (0.3, 0.9)
        for depth in (1, 2, 3)
    ]
    assert table.attrs == {"complete": True}
    assert capsys.readouterr().err == ""
    assert tw.sweep(build, p=0.3, depth=iter([1, 2, 3])).equals(table[:3])
    assert "0/3" in capsys.readouterr().err


def test_simulated_sweep(build):
    table = tw.sweep(build, **GRID, **SIMULATED)
    assert set(table.method) == {"simulated"}
    for row in table.itertuples():
        payoffs = build(row.p, row.depth).simulate(**SIMULATED).payoff()
        assert row.payoff == payoffs.mean()
        assert row.standard_error == pytest.approx(payoffs.std(ddof=1) / 8**0.5)
    unseeded = tw.sweep(build, **GRID, steps=100)
    assert tw.sweep(build, **GRID, steps=100, seed=unseeded.attrs["seed"]).equals(unseeded)


def test_measures_and_players(build):
    table = tw.sweep(build, **GRID, measure=lambda system: system.frequencies()[0])
    assert table.value[5] == build(0.9, 3).frequencies()[0]
    duel = tw.System(tw.zero_sum(win=[[0.9]]), *[tw.linear(1, 1)] * 2)
    payoffs = [
        tw.sweep(lambda: duel, player=seat, progress=False).payoff[0] for seat in (0, 1, None)
    ]
    assert payoffs == pytest.approx([0.8, -0.8, 0])


def test_a_point_too_large_gets_a_note():
    table = tw.sweep(switching(0.01).at_depth, depth=[2, 10**9], progress=False)
    assert table.payoff.isna().tolist() == [False, True]
    assert "Use simulate" in table.note[1]


def test_an_error_names_its_point_and_keeps_the_rows(build):
    with pytest.raises(ValueError, match=r"win\[0\] is 1.3") as caught:
        tw.sweep(build, p=[0.3, 0.9, 1.3], depth=2, progress=False)
    assert "{'p': 1.3, 'depth': 2}" in caught.value.__notes__[0]
    assert caught.value.finished.p.tolist() == [0.3, 0.9]


def test_ctrl_c_keeps_the_finished_rows():
    def build(depth):
        if depth == 4:
            signal.raise_signal(signal.SIGINT)
        return SYSTEM.at_depth(depth)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.warns(UserWarning, match="3 of 9 rows"):
            table = tw.sweep(build, depth=range(1, 10), progress=False)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert table.payoff.tolist() == [SYSTEM.at_depth(depth).payoff() for depth in (1, 2, 3)]
    assert table.attrs["complete"] is False


def test_two_workers_give_the_same_table(build):
    with joblib.parallel_config("loky", idle_worker_timeout=5):
        for options in (GRID, {**GRID, **SIMULATED}):
            one, two = (tw.sweep(build, jobs=jobs, **options) for jobs in (1, 2))
            pd.testing.assert_frame_equal(one, two, check_exact=True)


def test_a_dask_cluster_gives_the_same_table(build):
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even without a dashboard the scheduler opens an HTTP port, so pin that to loopback.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    expected = [tw.sweep(build, **GRID), tw.sweep(build, **GRID, **SIMULATED)]
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback
        ) as cluster,
        Client(cluster) as client,
        joblib.parallel_config("dask"),
    ):
        for options, table in zip(({}, SIMULATED), expected, strict=True):
            pd.testing.assert_frame_equal(
                tw.sweep(build, **GRID, **options), table, check_exact=True
            )
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0


@pytest.mark.parametrize(("runs", "shares"), [(2, "frequencies"), (4, "occupancy")])
def test_shares_are_not_taken_for_runs(build, runs, shares):
    options = {"p": 0.9, "depth": 2, "steps": 500, "runs": runs, "seed": 1, "progress": False}
    with pytest.raises(ValueError, match="not by run"):
        tw.sweep(build, measure=lambda run: getattr(run, shares)(), **options)
    payoffs = build(0.9, 2).simulate(500, runs, seed=1).payoff()
    for measure in (lambda run: run.payoff(), lambda run: [run.payoff()[i] for i in range(runs)]):
        assert tw.sweep(build, measure=measure, **options).value[0] == payoffs.mean()


def test_a_job_waits_for_its_turn_and_keeps_a_refusal_whole():
    analysis = Analysis.of(switching(0.01).at_depth(10**6), limits=LIVE)
    analysis.deadline = 0
    payoff, best = analysis.payoff(), analysis.best_depth()
    assert analysis.pending and best.value is None
    analysis.deadline = math.inf
    assert analysis.work() and not analysis.pending
    assert isinstance(payoff.refusal, tw.NoExactResult) and payoff.value is None
    assert best.value == tw.best_depth(switching(0.01))


def test_what_belongs_to_a_family_outlives_a_change_of_depth_only():
    first = Analysis.of(switching(0.01))
    curve, best = first.curve(first.family, [1, 2, 3]), first.best_depth()
    deeper = Analysis.of(switching(0.01).at_depth(9), earlier=first)
    assert (deeper.curve(deeper.family, [1, 2, 3]), deeper.best_depth()) == (curve, best)
    assert Analysis.of(switching(0.02), earlier=deeper).best_depth() is not best


def test_only_a_family_in_which_all_depths_vary_has_a_limit(build):
    changing = Family.of_function(lambda depth: build(0.8 if depth < 10 else 0.3, depth))
    assert Analysis(changing(3), changing, 3).limit is None
    assert Analysis.of(SYSTEM).limit == Analysis.of(SYSTEM, vary=0).limit == 0.6
    game = tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]])
    duel = tw.System(game, tw.tsetlin_krylov(2, 3), tw.tsetlin_krylov(2, 5))
    assert Analysis.of(duel).limit == pytest.approx(0.3)
    assert Analysis.of(duel, vary=1).limit is None


def test_votes_and_means_over_players():
    rewards = np.array([0.2, 0.9, 0.5, 0.1])
    system = tw.System(tw.goore(rewards), tw.linear(2, 1), tw.linear(2, 2), tw.krinsky(2, 3))
    votes = Analysis.of(system).votes().value
    assert votes @ (2 * rewards - 1) == pytest.approx(system.payoff(None))
    assert votes @ np.arange(4) == pytest.approx(sum(system.frequencies(j)[1] for j in range(3)))
    with pytest.raises(ValueError, match="do not vote"):
        SYSTEM.votes()
