"""W, frequencies and occupancy: closed forms and the general solver against the oracle."""

import sys
from dataclasses import replace

import core_oracle as oracle
import numpy as np
import pytest
from core_oracle import FACTORIES, Oracle, made
from core_process import output_of

import tsetlin_widgets as tw
from tsetlin_widgets.numerics import sparse
from tsetlin_widgets.numerics.work import IN_CODE, finish

# The ends of a slider come up often.
CHANCES = [0, 0, 1, 1, 0.5, 0.5, 1e-12, 0.999999999999, 0.500000000001, 0.1, 0.35, 0.6, 0.9]
THREE = np.array([[0.7, 0.4, 0.55], [0.35, 0.8, 0.45], [0.6, 0.3, 0.65]])


def some_players(rng, actions, deepest, kinds="LBDK"):
    return [(rng.choice(list(kinds)), int(k), int(rng.integers(1, deepest + 1))) for k in actions]


def some_start(rng, actions):
    return [int(rng.integers(k)) for k in actions] if rng.random() < 0.5 else None


def check(rng, game, rule, players, regimes=1):
    start = some_start(rng, game.actions)
    system = tw.System(game, *made(*players), start=start)
    Oracle(rule, *players, start=start, regimes=regimes).check(system)


@pytest.mark.parametrize("kind", FACTORIES)
def test_media(kind):
    rng = np.random.default_rng(1)
    for _ in range(60):
        win = rng.choice(CHANCES, rng.integers(1, 5))
        check(rng, tw.medium(win=win), oracle.tables([win]), some_players(rng, win.shape, 4, kind))


def test_two_b_automata_of_equal_depth():
    rng = np.random.default_rng(2)
    for _ in range(80):
        win, depth = rng.choice(CHANCES, rng.integers(1, 4, 2)), int(rng.integers(1, 4))
        check(rng, tw.zero_sum(win=win), oracle.zero_sum(win), [("B", k, depth) for k in win.shape])


def test_any_pairing_in_a_zero_sum_game():
    rng = np.random.default_rng(3)
    for _ in range(60):
        win = rng.choice(CHANCES, rng.integers(1, 4, 2))
        check(rng, tw.zero_sum(win=win), oracle.zero_sum(win), some_players(rng, win.shape, 3))


def test_games_with_independent_outcomes():
    rng = np.random.default_rng(4)
    for chances in [CHANCES, [0, 1], [0, 1, 1, 0.3]] * 15:
        actions = [(2, 3), (3, 2), (2, 1, 2)][rng.integers(3)]
        win = rng.choice(chances, (len(actions), *actions))
        check(rng, tw.game(win=win), oracle.tables(win), some_players(rng, actions, 2))


def test_full_outcome_tables_of_three_players():
    rng = np.random.default_rng(5)
    for _ in range(8):
        table = (rng.multinomial(2, [1 / 8] * 8, 12) / 2).reshape(2, 3, 2, 2, 2, 2)
        players = some_players(rng, (2, 3, 2), 2, "LDB")
        check(rng, tw.game(outcomes=table), oracle.joint(table), players)


@pytest.mark.parametrize("leading", [(3,), (3, 2), (3, 2, 2)])
def test_switching_arrays(leading):
    rng = np.random.default_rng(6)
    for _ in range(12):
        win, switch = rng.choice(CHANCES, (3, 2)), rng.multinomial(2, [1 / 3] * 3, leading) / 2
        full = np.broadcast_to(switch.reshape(*leading, *[1] * (3 - len(leading)), 3), (3, 2, 2, 3))
        game = tw.switching_medium(win=win, switch=switch)
        check(rng, game, oracle.switching(win, full), some_players(rng, [2], 3), regimes=3)


def test_one_switching_rate_leads_to_any_other_regime_equally():
    game = tw.switching_medium(win=THREE, switch=0.2)
    np.testing.assert_allclose(game.switch[:, 2, 1], 0.1 + 0.7 * np.eye(3))


def test_collectives():
    rng = np.random.default_rng(7)
    for fund in (False, True) * 2:
        win, values = rng.choice(CHANCES, 4), [0.9, -0.3]
        check(rng, tw.goore(win), oracle.goore(win), some_players(rng, [2] * 3, 2))
        game = tw.distribution_game(values, 3, fund)
        check(rng, game, oracle.distribution(values, fund), some_players(rng, [2] * 3, 2))


def test_closed_classes_are_weighted_by_the_chance_of_ending_there():
    """From (1, 2) a quarter of the plays move only the row, and three quarters the column."""
    table = np.zeros((2, 2, 2, 2))
    table[0, 0, 1, 1] = table[1, 1, 1, 1] = table[1, 0, 0, 0] = 1
    table[0, 1, 0, 1], table[0, 1, 1, 0] = 0.25, 0.75
    system = tw.System(tw.game(outcomes=table), *[tw.linear(2, 1)] * 2, start=[0, 1])
    np.testing.assert_allclose(system.play_frequencies(), [[0.75, 0], [0, 0.25]])


def test_a_periodic_chain_has_its_time_average():
    system = tw.System(tw.medium(win=[0, 0, 0]), tw.linear(3, 2), start=0)
    assert system.occupancy() == pytest.approx([1 / 3, 0] * 3)


@pytest.mark.parametrize("kind", FACTORIES)
@pytest.mark.parametrize("depth", [40, 2_000])
@pytest.mark.parametrize("win", [[0.9, 0.8], [0.5, 0.5001, 0.3], [1e-12, 0, 0.4], [0.99, 0.99]])
def test_closed_forms_equal_the_general_solver_in_media(kind, depth, win):
    system = tw.System(tw.medium(win=win), FACTORIES[kind](len(win), depth))
    general = system.occupancy().reshape(len(win), depth).sum(axis=1)
    np.testing.assert_allclose(system.frequencies(), general, rtol=1e-9, atol=1e-290)


def test_equation_9_equals_the_general_solver():
    rng = np.random.default_rng(8)
    for _ in range(30):
        win, depth = rng.choice(CHANCES[1:], rng.integers(2, 5, 2)), rng.integers(5, 60)
        system = tw.System(tw.zero_sum(win=win), *(tw.tsetlin_krylov(k, depth) for k in win.shape))
        general = finish(system.solve(IN_CODE)).shares.table()[0]
        np.testing.assert_allclose(system.play_frequencies(), general, rtol=1e-9, atol=1e-290)


@pytest.mark.parametrize("kinds", ["BB", "LL", "LB"])
def test_equal_levels_end_up_summing_to_n_plus_1(kinds):
    players = [(kind, 3, 3) for kind in kinds]
    for (_, ((_, own), (_, other))), share in (
        Oracle(oracle.zero_sum(THREE), *players).long_run().items()
    ):
        assert (share > 1e-100) <= (own + other == 4)
    system = tw.System(tw.zero_sum(win=THREE), *made(*players)).at_depth(25)
    first, second = (system.occupancy(player).reshape(3, 25).sum(axis=0) for player in (0, 1))
    np.testing.assert_allclose(first, second[::-1], rtol=1e-11)


def test_swapping_the_players_negates_w():
    rng = np.random.default_rng(9)
    for kinds in ["LBDK", "B"] * 20:
        win = rng.choice(CHANCES, rng.integers(2, 4, 2))
        first, second = made(*some_players(rng, win.shape, 8, kinds))
        system = tw.System(tw.zero_sum(win=win), first, second)
        swapped = tw.System(tw.zero_sum(loss=win.T), second, first)
        assert swapped.payoff() == pytest.approx(-system.payoff(), abs=1e-12)
        assert system.payoff(1) == pytest.approx(-system.payoff(), abs=1e-12)


def on_the_antidiagonal(win, n):
    """Two L automata whose levels sum to n + 1, by dense GTH on logarithms."""
    states = list(np.ndindex(n, *win.shape))
    number = {state: index for index, state in enumerate(states)}
    rates = np.full((len(states),) * 2, -np.inf)
    for (level, i, k), index in number.items():
        up = (level + 1, i, k) if level < n - 1 else (level, i, (k + 1) % 3)
        down = (level - 1, i, k) if level else (0, (i + 1) % 3, k)
        rates[index, [number[up], number[down]]] = np.log([win[i, k], 1 - win[i, k]])
    for last in range(len(states) - 1, 0, -1):
        near = slice(max(0, last - 2 * win.size), last)
        rates[near, last] -= np.logaddexp.reduce(rates[last, near])
        rates[near, near] = np.logaddexp(rates[near, near], rates[near, [last]] + rates[last, near])
    weights = np.zeros(len(states))
    for last in range(1, len(states)):
        near = slice(max(0, last - 2 * win.size), last)
        weights[last] = np.logaddexp.reduce(weights[near] + rates[near, last])
    shares = np.exp(weights - weights.max()).reshape(n, *win.shape).sum(axis=0)
    return shares / shares.sum()


@pytest.mark.parametrize("win", [THREE, np.vstack([[0.95, 0.97, 0.99], THREE[1:]])])
def test_two_linear_automata_at_depth_300(win):
    system = tw.System(tw.zero_sum(win=win), *[tw.linear(3, 300)] * 2)
    expected = on_the_antidiagonal(win, 300)
    np.testing.assert_allclose(system.play_frequencies(), expected, rtol=1e-8, atol=1e-290)


@pytest.fixture
def dense_tails(monkeypatch):
    """For each try of the dense elimination, whether plain floats held it."""
    held, in_floats = [], sparse._in_floats

    def watched(matrix):
        solved = yield from in_floats(matrix)
        held.append(solved is not None)
        return solved

    monkeypatch.setattr(sparse, "_in_floats", watched)
    return held


@pytest.mark.parametrize(("spread", "held"), [(40, True), (295, False)])
@pytest.mark.parametrize("count", [130, 620])
def test_the_dense_tail_and_its_fall_back_to_wide_numbers(dense_tails, count, spread, held):
    """Metropolis moves with symmetric proposals have the stationary weights that they aim at."""
    rng = np.random.default_rng(10)
    weights = 10 ** rng.uniform(-spread, 0, count)
    proposals = rng.random((count, count)) / (2 * count)
    moves = (proposals + proposals.T) * np.minimum(1, weights / weights[:, None])
    moves[np.diag_indices(count)] += 1 - moves.sum(axis=1)
    automaton = tw.automaton(action_of=[0] * count, on_win=moves, on_loss=moves)
    occupancy = tw.System(tw.medium(win=[1]), automaton).occupancy()
    np.testing.assert_allclose(occupancy, weights / weights.sum(), rtol=1e-11)
    assert dense_tails == [held]


def test_the_dense_tail_equals_sparse_elimination_throughout(dense_tails):
    system = tw.System(tw.goore([0.2, 0.9, 0.5, 0.3, 0.1, 0.4]), *[tw.linear(2, 3)] * 5)
    plays = system.play_frequencies()
    only_sparse = replace(IN_CODE, dense_states=0, sparse_steps=10**12)
    sparsely = finish(system.at_depth(3).solve(only_sparse)).shares.table()[0]
    np.testing.assert_allclose(plays, sparsely, rtol=1e-12)
    assert dense_tails == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="RLIMIT_AS is enforced on Linux only")
def test_too_large_systems_are_refused_under_a_2_gb_cap():
    script = """
        import resource
        import numpy as np
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
        three = tw.zero_sum(win=np.full((3, 3), 0.6))
        def voters(count, depth):
            return tw.System(tw.goore([0.6] * (count + 1)), *[tw.linear(2, depth)] * count)
        b = tw.tsetlin_krylov(1000, 1)
        for call in [
            tw.System(three, *[tw.linear(3, 10**9)] * 2).payoff,
            tw.System(three, *[tw.krylov(3, 1400)] * 2).payoff,
            tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 9 * 10**6)).occupancy,
            voters(20, 1).cycles,
            voters(7, 3).play_graph,
            voters(10_000, 3).cycles,
        ]:
            try:
                call()
            except tw.NoExactResult as refusal:
                print(refusal)
        try:
            tw.System(tw.distribution_game([0.5] * 1000, 60), *[b] * 60).simulate(1)
        except ValueError as refusal:
            print(refusal)
    """
    *refusals, simulation = output_of(script)
    sizes = ["about 10¹⁹", "17,640,000", "18,000,000", "1,048,576", "279,936", "about 10⁷⁷⁸²"]
    for refusal, size in zip(refusals, sizes, strict=True):
        assert refusal.startswith(f"This system has {size} states")
        assert "Use simulate" in refusal
    assert "Use fewer players" in simulation


def test_paused_work_leaves_numpys_settings_alone():
    system = tw.System(
        tw.game(win=np.random.default_rng(1).random((2, 3, 3))), *[tw.krylov(3, 9)] * 2
    )
    before = np.geterr()
    assert [np.geterr() for _ in system.solve(IN_CODE) if np.geterr() != before] == []
