"""Iteration answers only what it can prove, and work that several ask for is done once."""

import weakref
from dataclasses import replace

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets import exact
from tsetlin_widgets.numerics.iteration import certified
from tsetlin_widgets.numerics.memo import Memo
from tsetlin_widgets.numerics.sparse import stationary
from tsetlin_widgets.numerics.sparse_kernels import restrict
from tsetlin_widgets.numerics.wells import certified_by_wells
from tsetlin_widgets.numerics.work import IN_CODE, LIVE, finish


def matrix_of(system):
    chain = exact.whole_chain(system, IN_CODE)
    states = np.arange(len(chain))
    return restrict(chain.starts, chain.targets, chain.chances, states, states)


def test_whatever_it_certifies_is_what_elimination_finds():
    rng, answered = np.random.default_rng(3), []
    for depth in (2, 4, 6, 8, 10, 12, 16, 20) * 2:
        game = tw.game(win=rng.uniform(0.3, 0.95, (2, 2, 2)))
        matrix = matrix_of(tw.System(game, tw.krylov(2, depth), tw.tsetlin_krylov(2, depth)))
        for among in (slice(None), slice(3)):
            shares = finish(certified(matrix, IN_CODE, among))
            answered.append(shares is not None)
            if shares is not None:
                assert abs(shares - finish(stationary(matrix, IN_CODE, 0, among))).sum() < 1e-10
    assert 8 < sum(answered) < len(answered)


def test_it_is_not_fooled_by_a_chain_that_all_but_falls_apart():
    # An iteration settles at once on the wrong mixture of the two actions.
    system = tw.System(tw.medium(win=[0.9, 0.8]), tw.linear(2, 40))
    assert finish(certified(matrix_of(system), IN_CODE)) is None


def test_it_refuses_when_its_steps_run_out():
    matrix = matrix_of(tw.System(tw.medium(win=[0.5, 0.45]), tw.linear(2, 30)))
    assert finish(certified(matrix, IN_CODE)) is not None
    assert finish(certified(matrix, replace(IN_CODE, iteration_steps=200_000))) is None


def test_it_serves_any_game():
    # Each of three players has a medium to itself, so the formula for one automaton checks it.
    media = np.array([[0.6, 0.45], [0.4, 0.55], [0.5, 0.52]])
    win = [media[player][np.indices((2, 2, 2))[player]] for player in range(3)]
    system = tw.System(tw.game(win=win), *[tw.linear(2, 16)] * 3)
    for player, medium in enumerate(media):
        alone = tw.System(tw.medium(win=medium), tw.linear(2, 16))
        assert system.payoff(player) == pytest.approx(alone.payoff(), abs=1e-13)
        np.testing.assert_allclose(system.occupancy(player), alone.occupancy(), atol=1e-13)


def test_whatever_the_wells_certify_is_what_elimination_finds():
    rng, answered = np.random.default_rng(4), []
    kinds = [tw.linear, tw.krinsky, tw.krylov, tw.tsetlin_krylov]
    for depth in (3, 5, 8, 10, 12, 15, 20, 30) * 3:
        game = tw.game(win=rng.uniform(0.6, 0.95, (2, 2, 2)))
        matrix = matrix_of(tw.System(game, *(kinds[k](2, depth) for k in rng.integers(4, size=2))))
        shares = finish(certified_by_wells(matrix, IN_CODE))
        answered.append(shares is not None)
        if shares is not None:
            assert abs(shares - finish(stationary(matrix, IN_CODE, 0))).sum() < 5e-11
    assert 12 < sum(answered) < len(answered)


def test_players_who_stay_for_ages_are_solved_well_by_well():
    media = np.array([[0.85, 0.84], [0.8, 0.82], [0.83, 0.81]])
    win = [media[player][np.indices((2, 2, 2))[player]] for player in range(3)]
    system = tw.System(tw.game(win=win), *[tw.linear(2, 16)] * 3)
    assert finish(certified(matrix_of(system), IN_CODE)) is None
    for player, medium in enumerate(media):
        alone = tw.System(tw.medium(win=medium), tw.linear(2, 16))
        np.testing.assert_allclose(system.occupancy(player), alone.occupancy(), atol=1e-12)


@pytest.mark.parametrize("kind", [tw.linear, tw.krylov])
def test_five_voters_of_depth_ten_are_solved_for_a_generous_reward_too(kind):
    tent = tw.goore(lambda yes: 0.9 - 0.3 * abs(yes - 0.4), voters=5)
    votes = finish(tw.System(tent, *[kind(2, 10)] * 5).solve_votes(LIVE))
    assert votes[2] > 0.98


def test_what_no_way_can_solve_is_refused():
    win = np.random.default_rng(0).uniform(0.995, 0.999, (3, 2, 2, 2))
    system = tw.System(tw.game(win=win), *[tw.linear(2, 16)] * 3)
    with pytest.raises(tw.NoExactResult, match="mixes too slowly"):
        finish(system.solve_payoff(0, LIVE))


def test_those_who_take_turns_share_one_piece_of_work():
    memo, slices = Memo(), []

    def work():
        for number in range(4):
            slices.append(number)
            yield
        return "done"

    first, second = (memo.once("key", LIVE, work) for _ in range(2))
    for waiter in (first, second, first):
        next(waiter)
    assert [finish(own) for own in (second, first, memo.once("key", IN_CODE, work))] == ["done"] * 3
    assert slices == [0, 1, 2, 3]


def test_work_is_begun_again_after_an_interruption_and_let_go_when_abandoned():
    memo, arrays = Memo(), []

    def work():
        array = np.zeros(3)
        arrays.append(weakref.ref(array))
        yield
        if len(arrays) == 2:
            raise KeyboardInterrupt
        return "done"

    next(memo.once("key", LIVE, work))
    assert arrays[0]() is None
    with pytest.raises(KeyboardInterrupt):
        finish(memo.once("key", LIVE, work))
    assert finish(memo.once("key", LIVE, work)) == "done"


def test_an_explorers_refusal_does_not_bind_code():
    system = tw.System(tw.goore([0.2, 0.8, 0.4, 0.3]), *[tw.linear(2, 5)] * 3)
    with pytest.raises(tw.NoExactResult):
        finish(system.solve_payoff(0, replace(LIVE, counted_states=100)))
    assert system.payoff() > system.chance()


@pytest.mark.parametrize(
    ("voters", "depth", "limits"), [(3, 35, LIVE), (5, 10, LIVE), (3, 40, IN_CODE)]
)
def test_it_does_not_give_up_at_the_depths_that_the_manual_promises(voters, depth, limits):
    bell = tw.goore(lambda yes: 0.2 + 0.75 * np.exp(-((yes - 0.3) ** 2) / 0.02), voters=voters)
    system = tw.System(bell, *[tw.linear(2, depth)] * voters)
    best = 2 * bell.vote_rewards.max() - 1
    assert best - 0.01 < finish(system.solve_payoff(0, limits)) < best + 1e-10
