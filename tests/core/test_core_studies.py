"""Sweeps, and searches over the depth."""

import signal

import joblib
import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw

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


@pytest.mark.parametrize("rate", [0.3, 0.001, 1e-6])
def test_best_depth_is_the_best_of_all(rate):
    payoffs = [switching(rate).at_depth(depth).payoff() for depth in range(1, 120)]
    found = tw.best_depth(switching(rate))
    assert (found.depth, found.value) == (np.argmax(payoffs) + 1, max(payoffs))
    assert "deeper" not in found.reason


def test_best_depth_says_when_w_is_still_rising():
    found = tw.best_depth(SYSTEM.at_depth, max_depth=6)
    assert found.depth == 6
    assert "a deeper automaton may do better" in found.reason


def test_best_depth_stops_where_the_system_gets_too_large():
    def build(depth):
        return switching(0.1).at_depth(depth if depth < 5 else 10**9)

    found = tw.best_depth(build)
    assert found.depth == 2
    assert "up to depth 4. Depth 5 is too large" in found.reason
    with pytest.raises(tw.NoExactResult):
        tw.best_depth(build, max_depth=5)


@pytest.mark.parametrize(
    ("system", "target"),
    [
        (SYSTEM, 0.59),
        (tw.System(tw.medium(win=[0.5, 0.4]), tw.linear(2, 1)), -1e-7),
        (tw.System(tw.medium(win=[0.4, 0.2, 0.3]), tw.krinsky(3, 1)), -0.21),
        (switching(0.001), 0.07),
        (
            tw.System(
                tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]]), *[tw.tsetlin_krylov(2, 1)] * 2
            ),
            0.299,
        ),
    ],
)
def test_least_depth_is_the_first_to_reach_the_target(system, target):
    found = tw.least_depth(system, payoff=target)
    assert found.value == system.at_depth(found.depth).payoff()
    assert system.at_depth(found.depth - 1).payoff() < target <= found.value + 1e-13


def test_least_depth_says_none():
    for target in ({"payoff": 0.6}, {"payoff": 0.7}, {"share": 1}, {"share": 0.4, "action": 1}):
        found = tw.least_depth(SYSTEM, **target)
        assert not found
        assert str(found).startswith("none: ") and "only tends to" in found.reason
    assert "up to 40" in tw.least_depth(switching(0.01), payoff=0.5, max_depth=40).reason
    assert tw.least_depth(SYSTEM, share=0.3, action=1).depth == 1


def test_least_depth_quotes_no_limit_for_a_game_that_changes_with_the_depth(build):
    def improving(depth):
        return build(1 - 0.5 / depth, depth)

    assert tw.least_depth(improving, payoff=0.79).depth == 5
    assert "tends" not in tw.least_depth(improving, payoff=0.79, max_depth=3).reason
