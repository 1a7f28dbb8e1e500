"""Like players are only counted, and that changes no result."""

import json
import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets import exact
from tsetlin_widgets.numerics.work import IN_CODE, LIVE, finish

CASES = json.loads((Path(__file__).parents[1] / "data" / "crowds.json").read_text())
KINDS = (tw.linear, tw.tsetlin_krylov, tw.krinsky, tw.krylov)
STEPS = np.array([1, 2, 7, 40])


def close(found, wanted, tolerance=1e-12):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=tolerance)


def counted(system, limits=IN_CODE):
    return finish(exact.counted_chain(system, exact.grouping.for_shares(system, None), limits))


@pytest.mark.parametrize(
    "case", CASES, ids=lambda c: f"{len(c['win']) - 1}-{c['kind']}-{c['depth']}"
)
def test_values_computed_apart_from_this_package(case):
    game = tw.goore(win=case["win"], common=case["common"])
    system = tw.System(game, *[getattr(tw, case["kind"])(2, case["depth"])] * game.players)
    close(system.payoff(), case["payoff"], 2e-11)
    close(system.votes(), case["votes"], 2e-11)
    if "states" in case:
        assert len(counted(system)) == case["states"]


def random_crowd(seed):
    """Small enough for the whole chain. Sure wins and losses make the start matter."""
    rng = np.random.default_rng(seed)
    players, actions = int(rng.integers(3, 5)), 2
    if seed % 3 == 2:
        players, actions = 3, int(rng.integers(2, 4))
        values = rng.choice([1, 1, -1, 0.3, -0.4, 0.8], actions)
        game = tw.distribution_game(values, players, common_fund=bool(rng.integers(2)))
    else:
        win = np.where(rng.random(players + 1) < 0.4, rng.integers(2, size=players + 1), 0.0)
        win = np.where(rng.random(players + 1) < 0.5, rng.random(players + 1), win)
        game = tw.goore(win, common=seed % 3 == 1)
    moves = rng.dirichlet(np.ones(3), (2, 3)) * (rng.random((2, 3, 3)) < 0.5) + np.eye(3)[[1, 2, 0]]
    on_win, on_loss = moves / moves.sum(axis=2, keepdims=True)
    pool = [kind(actions, int(rng.integers(1, 3))) for kind in KINDS]
    pool += [tw.automaton(action_of=np.arange(3) % actions, on_win=on_win, on_loss=on_loss)]
    first, other = (pool[index] for index in rng.integers(len(pool), size=2))
    lineup = [other if rng.random() < 0.25 else first for _ in range(players)]
    start = rng.integers(actions, size=players).tolist() if rng.random() < 0.7 else None
    return tw.System(game, *lineup, start=start)


@pytest.mark.parametrize("seed", range(90))
def test_counted_and_whole_chains_agree_from_any_start(seed):
    system = random_crowd(seed)
    assert exact.grouping.for_shares(system, None) is not None
    chain = exact.whole_chain(system, IN_CODE)
    whole = finish(exact.long_run(chain, IN_CODE))
    close(system.play_frequencies(), whole.shares.table()[0])
    close(system.spread(), whole.shares.spread())
    if system.game.vote_rewards is not None:
        close(system.votes(), whole.shares.votes())
    for player in range(len(system.players)):
        close(system.frequencies(player), whole.shares.actions(player))
        close(system.occupancy(player), whole.occupancy[player])
        close(finish(system.solve(IN_CODE)).occupancy[player], whole.occupancy[player])
    for player in (None, 0, len(system.players) - 1):
        close(system.payoff(player), whole.shares.payoff(player))
        found, wanted = (
            system.horizon(STEPS, player),
            finish(exact.horizon(chain, STEPS, player, IN_CODE)),
        )
        close(found.mean, wanted.mean)
        close(found.std**2, wanted.std**2)
    wait = finish(exact.waiting_time(chain, whole.states, 1, 0.013, IN_CODE))
    assert system.waiting_time(0.013, player=1) == wait


@pytest.mark.parametrize("fund", [False, True])
def test_a_distribution_game_beyond_the_whole_chain_agrees_with_its_runs(fund):
    game = tw.distribution_game([0.9, 0.33, 0.33], 6, fund)
    system = tw.System(game, *[tw.tsetlin_krylov(3, 3)] * 6)
    run, expected = system.simulate(300, runs=4000, seed=1), system.horizon(300, player=None)
    assert abs(run.payoff(None).mean() - expected.mean[0]) < 5 * run.standard_error(None)
    assert run.payoff(None).std() == pytest.approx(expected.std[0], rel=0.06)
    assert system.spread().sum() == pytest.approx(6)


def test_a_thousand_voters_of_depth_one_are_exact_in_an_explorer_too():
    rewards = 0.2 + 0.75 * np.exp(-((np.arange(1001) / 1000 - 0.4) ** 2) / 0.02)
    system = tw.System(tw.goore(rewards), *[tw.linear(2, 1)] * 1000)
    votes = finish(system.solve_votes(LIVE))
    # Each voter flips with chance q, so the expected change of these powers of the count is known.
    yes, q = np.arange(1001), 1 - rewards
    drift = q * (1000 - 2 * yes)
    close(votes @ drift, 0, 1e-10)
    close(votes @ (2 * (yes - 500) * drift + drift**2 + 1000 * q * (1 - q)), 0, 1e-9)
    close(system.payoff(), votes @ (2 * rewards - 1))


def test_a_crowd_ends_at_a_sure_win_however_unlikely_it_is_to_get_there():
    system = tw.System(tw.goore([1] + [0.5] * 300), *[tw.linear(2, 1)] * 300)
    assert system.payoff() == 1


def test_chances_too_small_for_a_float_are_never_guessed():
    # Three losses at once have a chance of 10^-360, but nothing depends on that.
    rare = tw.System(tw.goore(loss=[1e-120, 0.5, 0.5, 2e-120]), *[tw.linear(2, 1)] * 3)
    close(rare.votes(), [2 / 3, 0, 0, 1 / 3])
    ladder = tw.automaton(action_of=[0, 0, 1, 1], on_win=[0, 0, 2, 2], on_loss=[1, 2, 3, 0])
    system = tw.System(tw.goore(loss=[1e-305, 0.5, 0.5, 2e-305]), *[ladder] * 3)
    with pytest.raises(tw.NoExactResult, match="too small"):
        system.votes()


def pittel(win, depth):
    voters = len(win) - 1
    weights = [
        math.comb(voters, yes) * sum((p / (1 - p)) ** level for level in range(depth)) / (1 - p)
        for yes, p in enumerate(map(Fraction, win))
    ]
    return [float(weight / sum(weights)) for weight in weights]


@pytest.mark.parametrize("seed", range(8))
def test_one_outcome_for_all_has_a_formula_that_the_chain_confirms(seed):
    rng = np.random.default_rng(seed)
    voters, depth = int(rng.integers(3, 40)), int(rng.integers(1, 30))
    win = rng.choice([0, 0.5, 0.5 + 2**-40, *rng.random(6).round(2) * 0.99], voters + 1)
    system = tw.System(tw.goore(win, common=True), *[tw.tsetlin_krylov(2, depth)] * voters)
    np.testing.assert_allclose(system.votes(), pittel(win, depth), rtol=1e-11)
    close(finish(exact.long_run(counted(system), IN_CODE)).shares.votes(), system.votes())


def test_the_formula_holds_at_any_size():
    game = tw.goore(lambda x: 0.9 - abs(x - 0.3), voters=100_000, common=True)
    shallow, deep = (
        tw.System(game, *[tw.tsetlin_krylov(2, depth)] * 100_000) for depth in (1, 10**12)
    )
    assert shallow.frequencies(7)[1] == pytest.approx(0.5, abs=1e-4)
    assert (deep.votes()[30_000], deep.payoff()) == (1, pytest.approx(0.8, abs=1e-15))


@pytest.mark.parametrize(("voters", "depth"), [(10, 12), (100, 3), (10_000, 1), (3, 10**9)])
def test_a_refusal_keeps_its_advice_for_code_apart(voters, depth):
    system = tw.System(
        tw.goore(lambda x: 0.3 + x / 2, voters=voters), *[tw.linear(2, depth)] * voters
    )
    with pytest.raises(tw.NoExactResult, match="Even with like players counted") as caught:
        system.payoff()
    assert "simulate" in caught.value.advice
    assert "simulate" not in caught.value.cause


def test_a_crowd_has_too_many_plays_to_list():
    system = tw.System(tw.goore(lambda x: x / 2, voters=40), *[tw.linear(2, 1)] * 40)
    with pytest.raises(tw.NoExactResult, match=r"too many plays.*votes"):
        system.play_frequencies()


def test_a_large_chain_that_forgets_its_start_reaches_any_horizon():
    system = tw.System(tw.goore([0.1, 0.7, 0.4, 0.3, 0.2]), *[tw.linear(2, 3)] * 4)
    steps, only_stepping = 10 ** np.arange(16), replace(IN_CODE, doubling_states=0)
    for player in (None, 0):
        stepped = finish(system.solve_horizon(steps, player, only_stepping))
        doubled = system.horizon(steps, player)
        close(stepped.mean, doubled.mean)
        np.testing.assert_allclose(stepped.std, doubled.std, rtol=1e-9)


def test_one_that_is_slow_to_forget_is_never_extended():
    system = tw.System(tw.goore([0.99, 0.1, 0.1, 0.995]), *[tw.linear(2, 14)] * 3)
    with pytest.raises(tw.NoExactResult, match="slow to forget"):
        system.horizon(10**9, player=None)


@pytest.mark.parametrize("tolerance", [0.01, 1e-5, 1e-9])
def test_its_waiting_time_may_lie_far_beyond_the_plays_that_were_followed(tolerance):
    system = tw.System(tw.goore([0.1, 0.7, 0.4, 0.3, 0.2]), *[tw.linear(2, 2)] * 4)
    stepped = finish(system.solve_waiting_time(tolerance, None, replace(LIVE, doubling_states=0)))
    assert stepped == pytest.approx(system.waiting_time(tolerance), rel=1e-5)
