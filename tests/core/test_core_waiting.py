"""The waiting time, against the expected average after every single play."""

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.exact import waiting_blocks
from tsetlin_widgets.numerics.work import LIVE, Limits, finish
from tsetlin_widgets.studies.analysis import Analysis

KINDS = [tw.linear, tw.tsetlin_krylov, tw.krinsky, tw.krylov]
PENNIES = tw.System(tw.zero_sum(win=[[1, 0], [0, 1]]), *[tw.linear(2, 10)] * 2, start=[0, 0])
ONLY_STEPPING = Limits(doubling_states=0)


def alone(win, depth):
    return tw.System(tw.medium(win=win), tw.linear(len(win), depth))


def gaps(system, plays, player=0):
    return np.abs(system.horizon(plays, player).mean - system.payoff(player))


def random_system(seed):
    """Sure, nearly sure or noisy outcomes, in a medium, a changing medium or a game."""
    generator = np.random.default_rng(seed)
    noise = [0, 0, 0.002, 0.3][seed % 4]

    def chances(*shape):
        return np.abs(generator.integers(2, size=shape) - generator.uniform(0, noise, shape))

    def player(actions):
        kinds = KINDS if noise else [tw.linear, tw.krinsky]
        return generator.choice(kinds)(actions, generator.integers(1, 5))

    game = [
        tw.medium(win=chances(3) * 0.8),
        tw.switching_medium(win=chances(2, 2), switch=generator.choice([1, 0.99, 0.01])),
        tw.zero_sum(win=chances(2, 3)),
        tw.game(win=chances(2, 3, 3)),
        tw.game(win=chances(2, 2, 3)),
    ][seed % 5]
    start = [generator.integers(count) for count in game.actions] if seed % 3 else None
    return tw.System(game, *map(player, game.actions), start=start)


@pytest.mark.parametrize("seed", range(80))
def test_it_follows_the_last_play_that_is_outside(seed):
    system, player = random_system(seed), None if seed % 7 == 0 else 0
    every = gaps(system, np.arange(1, 3_001), player)
    for tolerance in (0.1, 0.01, 0.0013):
        wait = system.waiting_time(tolerance, player)
        if wait is None:
            assert gaps(system, 10**15, player) > tolerance
        elif wait < 2_000:
            assert wait == np.flatnonzero(every > tolerance + 1e-12).max(initial=-1) + 2
            assert finish(system.solve_waiting_time(tolerance, player, ONLY_STEPPING)) == wait
        else:
            near = gaps(system, np.r_[wait - 1 : wait + 200, 2 * wait, 10**15], player)
            assert near[1:].max() <= tolerance + 1e-12
            assert near[0] > tolerance - 1e-12


def test_the_page_and_the_code_agree():
    system = alone([0.8, 0.6], 5)
    assert system.waiting_time() == Analysis.of(system, limits=LIVE).waiting_time().value == 1_011
    assert alone([0.7, 0.7], 3).waiting_time() == 1
    assert alone([0.94, 0.82], 40).waiting_time() is None


@pytest.mark.parametrize("tolerance", [1e-2, 1e-4, 1e-6])
def test_a_cycle_cannot_hide_between_round_counts(tolerance):
    wait = PENNIES.waiting_time(tolerance)
    plays = np.arange(wait - 1, wait + 200)
    assert (gaps(PENNIES, plays) > tolerance * (1 + 1e-9)).tolist() == [True] + [False] * 200
    assert tolerance < 0.01 or wait > 495


def test_a_play_exactly_at_the_tolerance_is_inside():
    # One loss and then wins for ever: the average is 1 - 2/t.
    system = alone([0, 1], 3).starting([0])
    assert [system.waiting_time(tolerance) for tolerance in (0.1, 0.01, 0.001)] == [20, 200, 2_000]


@pytest.mark.parametrize(("depth", "tolerance"), [(12, 0.02), (15, 0.01), (5, 1e-4)])
def test_a_long_wait_is_exact_to_the_play(depth, tolerance):
    system = alone([0.94, 0.82], depth)
    wait = system.waiting_time(tolerance)
    assert wait > 10**6
    assert (gaps(system, [wait - 1, wait, 10 * wait]) > tolerance).tolist() == [True, False, False]


def test_an_average_that_starts_near_w_may_leave_it_later():
    rare = 1e-6
    moves = [[1 - rare, rare, 0], [0, 1 - rare, rare], [0, 0, 1]]
    drifter = tw.automaton(action_of=[0, 1, 0], on_win=moves, on_loss=moves)
    system = tw.System(tw.medium(win=[0.9, 0.1]), drifter, start=[0])
    assert gaps(system, np.arange(1, 1_000)).max() < 0.01
    assert system.waiting_time() == pytest.approx(1.6 / rare / 0.01, abs=1)


def test_what_is_too_costly_to_decide_counts_as_outside(monkeypatch):
    system = tw.System(tw.zero_sum(win=[[1, 1e-9], [0, 1]]), *PENNIES.players, start=[0, 0])
    exact = system.waiting_time()
    monkeypatch.setattr("tsetlin_widgets.exact.waiting._MOST_STEPPING", 0)
    assert system.waiting_time() == exact
    monkeypatch.setattr(waiting_blocks, "_MOST_HALVING", 0)
    assert exact < system.waiting_time() < 100 * exact


def test_a_large_chain_is_answered_if_it_settles_early():
    assert alone([0.4, 0.3], 20_000).waiting_time() == alone([0.4, 0.3], 40).waiting_time() > 1
    stuck = Analysis.of(alone([0.8, 0.6], 2_000), limits=LIVE).waiting_time()
    assert "4,000 reachable" in stuck.refusal.cause and "simulate" in stuck.refusal.advice


def test_a_chain_whose_blocks_are_not_all_kept():
    system = alone([0.53, 0.51], 110)
    wait = system.waiting_time()
    assert wait > 10**4
    assert (gaps(system, [wait - 1, wait]) > 0.01).tolist() == [True, False]
