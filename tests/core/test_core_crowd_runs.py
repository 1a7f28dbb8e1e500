"""What runs of crowds count, one outcome for all, and the short cut for long duels."""

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.simulation import run, short_cut

REWARDS = [0.3, 0.9, 0.6, 0.2]


@pytest.mark.parametrize(
    "players",
    [
        [tw.krylov(2, 2)] * 2,
        [tw.tsetlin_krylov(2, 2)] * 3,
        [tw.linear(2, 2), tw.krylov(2, 1), tw.tsetlin_krylov(2, 3)],
    ],
)
def test_common_runs_follow_the_chain(players):
    system = tw.System(tw.goore(REWARDS[: len(players) + 1], common=True), *players)
    played, exact = system.simulate(2_000, 500, seed=3), system.horizon(2_000)
    assert (played.payoff(0) == played.payoff(len(players) - 1)).all()
    assert abs(played.payoff().mean() - exact.mean[0]) < 4 * played.standard_error()
    assert played.payoff().std() == pytest.approx(exact.std[0], rel=0.15)
    if len(set(players)) == 1:
        assert played.votes() == pytest.approx(system.votes(), abs=0.01)


@pytest.mark.parametrize("voter", [tw.tsetlin_krylov(2, 1), tw.reward_penalty(2, 0.1)])
def test_a_large_crowd_wins_together_but_moves_apart(voter):
    game = tw.goore(lambda share: 0.4, voters=200, common=True)
    trace = tw.System(game, *[voter] * 200, start=[0] * 200).simulate(2_000, seed=1).trace()
    assert (trace.won == trace.won[:, :1]).all()
    assert trace.won.mean() == pytest.approx(0.4, abs=0.04)
    assert trace.actions[50:].mean(axis=1).std() < 0.06


@pytest.mark.parametrize(
    "system",
    [
        tw.System(tw.goore(lambda share: share, voters=70), *[tw.linear(2, 2)] * 70),
        tw.System(
            tw.distribution_game([0.9, 0.5, -0.2], 73),
            *[tw.krinsky(3, 2)] * 70,
            *[tw.reward_inaction(3, 0.1)] * 2,
            tw.linear(3, 1),
        ),
        tw.System(
            tw.zero_sum(win=[[0.2, 0.7, 0.5], [0.6, 0.4, 1]]), *map(tw.linear, (2, 3), (2, 2))
        ),
    ],
)
def test_spread_and_votes_count_the_plays_of_all_runs(system):
    played = system.simulate(200, 2, seed=4)
    actions = np.vstack([played.trace(run=own).actions for own in (0, 1)])
    assert played.spread() == pytest.approx(np.bincount(actions.ravel()) / 400)
    if system.game.vote_rewards is None:
        with pytest.raises(ValueError, match="do not vote"):
            played.votes()
    else:
        assert played.votes() == pytest.approx(np.bincount(actions.sum(1), minlength=71) / 400)


@pytest.mark.parametrize(
    ("players", "outcomes"),
    [
        ((tw.tsetlin_krylov(3, 4), tw.tsetlin_krylov(5, 2)), (1, 2)),
        ((tw.linear(2, 128), tw.krinsky(2, 128)), (1, 2)),
        ((tw.krylov(2, 3),) * 2, (1, 2)),
        ((tw.linear(3, 1), tw.tsetlin_krylov(2, 2)), (2, 3)),
    ],
)
def test_a_long_duel_has_the_digits_of_the_kernel(players, outcomes, monkeypatch):
    shape = [own.actions for own in players]
    table, chances = np.zeros((*shape, 4)), np.random.default_rng(1).uniform(0.3, 0.7, shape)
    table[..., outcomes] = np.stack([chances, 1 - chances], axis=-1)
    game = tw.game(outcomes=table.reshape(*shape, 2, 2))
    assert_short_cut_changes_no_digit(tw.System(game, *players), monkeypatch)


@pytest.mark.parametrize("player", [tw.linear(3, 40), tw.tsetlin_krylov(3, 2), tw.krylov(3, 3)])
def test_a_long_run_in_a_medium_has_the_digits_of_the_kernel(player, monkeypatch):
    system = tw.System(tw.medium(win=[0.3, 0.55, 0.5]), player)
    assert_short_cut_changes_no_digit(system, monkeypatch)


def assert_short_cut_changes_no_digit(system, monkeypatch):
    def results():
        played = system.simulate(7, 3, seed=9).advance(100_000).place(1).advance(100_000).advance(5)
        trace = played.trace([3, 100_007, 100_008, 200_011])
        counted = *map(played.occupancy, range(len(system.players))), played.play_frequencies()
        return *counted, played.to_frame().payoff, trace.states, trace.won

    made, tabulated = [], short_cut.tabulated
    monkeypatch.setattr(
        short_cut, "tabulated", lambda program: made.append(1) or tabulated(program)
    )
    quick = results()
    assert made
    monkeypatch.setattr(short_cut, "pays", lambda *call: False)
    for ours, theirs in zip(quick, results(), strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_a_frame_lists_every_curve_or_is_refused_first(monkeypatch):
    played = tw.System(tw.goore(REWARDS), *[tw.linear(2, 2)] * 3).simulate(130, 4, seed=1)
    frame = played.to_frame()
    plays, curves = played.curves(2)
    own = frame[(frame.run == 3) & (frame.player == 2)]
    assert (own.plays == plays).all() and (own.payoff == curves[:, 3]).all()
    monkeypatch.setattr(run, "MAX_FRAME_ROWS", len(frame) - 1)
    with pytest.raises(ValueError, match=f"{len(frame)} rows"):
        played.to_frame()
