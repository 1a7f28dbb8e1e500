"""Players put in a state by hand, and runs that have not yet passed a level."""

import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw

MEDIUM = tw.medium(win=[0.8, 0.6])


def test_play_goes_on_from_a_placed_state():
    run = tw.System(tw.medium(win=[0, 0]), tw.linear(2, 5), start=0).simulate(0, runs=2, seed=1)
    run.place(2).place(9).advance(3).place(1)
    assert run.position()[0].tolist() == [1]
    assert run.placements == [(0, 0, 9), (3, 0, 1)]
    assert run.advance(3).trace().states.ravel().tolist() == [9, 8, 7, 1, 0, 5]
    assert run.trace(run=1).states.ravel().tolist() == [0, 5] * 3
    with pytest.raises(ValueError, match=r"state is 10, .* from 0 to 9"):
        run.place(10)


@pytest.mark.parametrize(
    "system",
    [
        tw.System(tw.zero_sum(win=[[0.6, 0.3], [0.2, 0.9]]), tw.krylov(2, 3), tw.linear(2, 4)),
        tw.System(tw.goore(lambda share: share, voters=70), *[tw.tsetlin_krylov(2, 3)] * 70),
    ],
    ids=["duel", "pooled crowd"],
)
def test_every_replay_honours_placements(system):
    random, last = np.random.default_rng(2), len(system.players) - 1
    run, seen = system.simulate(0, seed=3), []
    for play in range(1, 121):
        if random.random() < 0.3:
            run.place(random.integers(6), player=random.choice([0, last]))
        seen.append(run.position()[0])
        run.advance(1)
        if play % 7 == 0:
            np.testing.assert_array_equal(run.trace([play]).states[0], seen[-1])
            visits = np.bincount(np.array(seen)[:, last], minlength=system.players[last].states)
            np.testing.assert_allclose(run.occupancy(last), visits / play)
    np.testing.assert_array_equal(run.trace().states, seen)
    np.testing.assert_array_equal(run.trace([120, 9, 50]).states, np.array(seen)[[119, 8, 49]])
    assert 2 * run.trace().won[:, 0].mean() - 1 == pytest.approx(run.payoff()[0])

    again = system.simulate(0, seed=3)
    for plays, player, state in run.placements:
        again.advance(plays - again.plays).place(state, player)
    np.testing.assert_array_equal(again.advance(120 - again.plays).curves()[1], run.curves()[1])


def test_a_passage_follows_a_scheme_that_was_made_to_play():
    run = tw.System(tw.medium(win=[1, 1]), tw.reward_inaction(2, 0.5), start=0).simulate(0, seed=1)
    for _ in range(4):
        run.place(1).advance(1)
    passage = run.first_passage(0.9)
    assert (passage.plays.tolist(), passage.action.tolist()) == ([3], [1])


def test_unfinished_runs_cannot_give_a_finite_mean():
    run = tw.System(MEDIUM, tw.reward_inaction(2, 0.1)).simulate(130, runs=101, seed=1)
    early = run.first_passage(0.95)
    whole = run.advance(5_000).first_passage(0.95)
    assert 0.5 < early.finished.mean() < 1
    assert early.plays.mean() == np.nanmean(early.plays) == pd.Series(early.plays).mean() == np.inf
    assert np.median(early.plays) == np.median(whole.plays)
    np.testing.assert_array_equal(early.finished, whole.plays <= 130)
    np.testing.assert_array_equal(early.action, np.where(early.finished, whole.action, np.nan))
    assert whole.plays.dtype == whole.action.dtype == np.int64
