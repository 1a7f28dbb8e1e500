"""What the sources state, where they err, and three published results."""

import core_oracle as oracle
import numpy as np
import pytest
from core_oracle import Oracle

import tsetlin_widgets as tw

# Section II of Tsetlin and Krylov (1963): each player's chance to lose.
LOSSES = [
    [[1, 0, 1, 1, 0], [1, 0, 1, 1, 1], [1, 0, 1, 1, 0], [0, 0, 0, 1, 0]],
    [[0, 1, 0, 0, 1], [1, 1, 1, 1, 0], [1, 1, 1, 1, 1], [0, 1, 1, 0, 1]],
]
PAPER = tw.System(tw.game(loss=LOSSES), tw.linear(4, 1), tw.linear(5, 1))
WIN, N = np.array([[0.6, 0.8, 0.3], [0.45, 0.2, 0.7]]), 4


def printed(plays):
    return " ".join(f"{row + 1}{column + 1}" for row, column in plays)


def duel(depth=1, **table):
    game = tw.zero_sum(**table)
    return tw.System(game, *(tw.tsetlin_krylov(actions, depth) for actions in game.actions))


@pytest.fixture(scope="module")
def r():
    """The final probabilities r[i, k, α, β]. The paper's α = 1 is the deepest level."""
    final = np.zeros((*WIN.shape, N + 1, N + 1))
    shares = Oracle(oracle.zero_sum(WIN), ("B", 2, N), ("B", 3, N)).long_run()
    for (_, ((i, own), (k, other))), share in shares.items():
        final[i, k, N + 1 - own, N + 1 - other] = round(share, 30)
    return final


def test_the_printed_sequence():
    assert printed(PAPER.starting([0, 0]).plays(13)) == "11 21 32 33 44 14 24 35 31 42 43 44 14"


def test_the_cycle_the_stable_point_and_their_basins():
    cycle, point = PAPER.cycles()
    assert (printed(cycle.plays), printed(point.plays)) == ("14 24 35 31 42 43 44", "41")
    assert (len(cycle), cycle.is_stable_point, point.is_stable_point) == (7, False, True)
    assert (len(cycle.basin), len(point.basin), len({*cycle.basin, *point.basin})) == (13, 7, 20)
    assert (0, 4) in cycle.basin
    assert cycle.payoff == pytest.approx((-1 / 7, -3 / 7))
    assert point.payoff == (1, 1)
    assert PAPER.payoff() == pytest.approx((13 * cycle.payoff[0] + 7) / 20)
    assert PAPER.starting([3, 0]).cycles() == [cycle, point]


def test_every_deterministic_game_ends_in_cycles():
    rng = np.random.default_rng(18)
    for _ in range(20):
        game = tw.game(win=rng.integers(0, 2, (2, 3, 4)))
        system = tw.System(game, tw.linear(3, rng.integers(1, 3)), tw.krinsky(4, 2))
        cycles = system.cycles()
        assert sorted(start for cycle in cycles for start in cycle.basin) == list(np.ndindex(3, 4))
        for cycle in cycles:
            started = system.starting(cycle.basin[-1])
            assert sorted(started.plays(100)[-len(cycle) :]) == sorted(cycle.plays)
            assert (started.payoff(0), started.payoff(1)) == pytest.approx(cycle.payoff)


def test_a_medium_with_regimes_has_no_one_sequence():
    system = tw.System(tw.switching_medium(win=np.eye(2), switch=1), tw.linear(2, 1), start=0)
    with pytest.raises(tw.NoExactResult, match="first regime"):
        system.plays(3)


def test_play_graph():
    graph = PAPER.play_graph()
    assert (len(graph), graph.number_of_edges()) == (20, 20)
    assert dict(graph[0, 0]) == {(1, 0): {"probability": 1}}
    noisy = tw.System(tw.zero_sum(win=WIN), tw.linear(2, 1), tw.linear(3, 1)).play_graph()
    assert dict(noisy[0, 0]) == {(0, 1): {"probability": 0.6}, (1, 0): {"probability": 0.4}}


def test_equations_1_2_and_6(r):
    assert duel(N, win=WIN).payoff() == pytest.approx(((2 * WIN - 1) * r.sum(axis=(2, 3))).sum())
    for a, b in np.ndindex(N + 1, N + 1):
        assert r[..., a, b].all() if a + b == N + 1 else not r[..., a, b].any()
        if 1 < a < N and 1 < b < N:
            inflow = WIN * r[..., a + 1, b - 1] + (1 - WIN) * r[..., a - 1, b + 1]
            np.testing.assert_allclose(r[..., a, b], inflow)
    assert r.sum() == pytest.approx(1)


def test_equations_7_8_and_9(r):
    p, q, ratio = WIN, 1 - WIN, WIN / (1 - WIN)
    sigma, tau = (q * r[..., N, 1]).mean(axis=0), (p * r[..., 1, N]).mean(axis=1)[:, None]
    c = (r[..., N - 1, 2] - r[..., N, 1]) / (ratio - 1)
    b = r[..., N, 1] - c
    np.testing.assert_allclose(p * b + q * c - sigma, 0, atol=1e-14)
    np.testing.assert_allclose(q * b + p * ratio ** (N - 1) * c - tau, 0, atol=1e-14)
    v = (ratio - 1) / (ratio ** (N + 1) - 1)
    for axis in (0, 1):
        np.testing.assert_allclose((sigma * ratio**N * v).sum(axis), (tau * v).sum(axis))
    np.testing.assert_allclose(duel(N, win=WIN).play_frequencies(), r.sum(axis=(2, 3)))


def test_linear_tactics_are_expedient_and_stay_between_the_payoffs():
    rng = np.random.default_rng(19)
    for _ in range(30):
        payoff = rng.uniform(-1, 1, 3)
        system = tw.System(tw.medium(payoff=payoff), tw.linear(3, rng.integers(1, 9)))
        assert system.payoff() == pytest.approx(system.frequencies() @ payoff)
        assert system.chance() == pytest.approx(payoff.mean())
        assert payoff.min() < system.chance() < system.payoff() < payoff.max()


def test_error_1_the_start_2_5_reaches_the_cycle():
    assert printed(PAPER.starting([1, 4]).plays(2)) == "25 35"
    assert (1, 4) in PAPER.cycles()[0].basin


def test_error_2_equations_3_to_5_fail_at_the_corners(r):
    p, q = WIN, 1 - WIN
    printed_3 = p * (r[..., 1, N - 1] + r[..., 2, N - 1])
    printed_4 = q * r[..., N - 1, 2] + (q * r[..., N, 2]).mean(axis=0)
    printed_5 = p * r[..., 2, N - 1] + (p * r[..., 2, N]).mean(axis=1, keepdims=True)
    sigma, tau = (q * r[..., N, 1]).mean(axis=0), (p * r[..., 1, N]).mean(axis=1, keepdims=True)
    assert min(sigma.min(), tau.min()) > 1e-3
    np.testing.assert_allclose(r[..., 1, N], printed_3 + tau)
    np.testing.assert_allclose(r[..., N, 1], printed_4 + sigma)
    np.testing.assert_allclose(r[..., 1, N], printed_5 + tau)
    np.testing.assert_allclose(duel(N, win=WIN).occupancy()[::N], r[:, :, N, 1].sum(axis=1))


def test_error_3_tied_rows_give_a_mixture():
    system = duel(150, win=[[0.6, 0.9], [0.7, 0.6]])
    assert system.limit().payoff == pytest.approx(0.292784, abs=1e-6)
    assert system.limit().payoff == pytest.approx(system.payoff(), abs=1e-12)


def test_error_4_optimality_needs_only_a_payoff_of_0():
    for win, best, optimal in (
        ([0.6, 0.4], 0.2, True),
        ([0.5, 0.1], 0, True),
        ([0.49, 0.1], -0.02, False),
    ):
        system = tw.System(tw.medium(win=win), tw.linear(2, 10**9))
        assert (system.payoff() == pytest.approx(best, abs=1e-8)) == optimal


def test_error_5_w_can_exceed_the_upper_value():
    system = duel(payoff=[[0.2, 0.6], [-0.4, 0.8]])
    assert (system.value().max_min, system.value().min_max) == (0.2, 0.2)
    assert system.limit().payoff == pytest.approx(0.3)


# Tsetlin, Uspekhi Mat. Nauk 18:4 (1963), §3: the best depth and its W, for a payoff and a rate.
RATES = [0.001, 0.01, 0.032, 0.1, 0.32, 0.45]
BEST = {
    0.8: ([3, 2, 2, 1, 1, 1], [0.792, 0.744, 0.672, 0.512, 0.230, 0.064]),
    0.6: ([5, 3, 2, 2, 1, 1], [0.588, 0.532, 0.446, 0.314, 0.130, 0.036]),
    0.5: ([6, 4, 3, 2, 1, 1], [0.488, 0.424, 0.344, 0.232, 0.090, 0.024]),
    1 / 3: ([8, 5, 3, 2, 1, 1], [0.306, 0.250, 0.182, 0.110, 0.040, 0.012]),
    0.2: ([11, 6, 4, 2, 1, 1], [0.178, 0.112, 0.074, 0.040, 0.014, 0.004]),
    0.1: ([16, 7, 4, 2, 1, 1], [0.072, 0.034, 0.020, 0.010, 0.004, 0.002]),
}
# Two cells, as read from a scan, are further than the rest from their exact values.
MISREAD = {(1 / 3, 0.001): 0.3168, (0.2, 0.01): 0.1157}


@pytest.mark.parametrize("a", BEST)
def test_tsetlins_table_of_best_depths(a):
    for rate, depth, payoff in zip(RATES, *BEST[a], strict=True):
        game = tw.switching_medium(payoff=[[a, -a], [-a, a]], switch=rate)
        found = tw.best_depth(tw.System(game, tw.linear(2, 1)))
        assert found.depth == depth
        tolerance = 5e-5 if (a, rate) in MISREAD else 0.0025
        assert found.value == pytest.approx(MISREAD.get((a, rate), payoff), abs=tolerance)


@pytest.mark.parametrize(
    ("fund", "published"),
    [
        (False, [0.353, 0.368, 0.374, 0.376, 0.376, 0.377, 0.371]),
        (True, [0.315, 0.327, 0.335, 0.350, 0.360, 0.380, 0.410]),
    ],
)
def test_the_distribution_game_of_1964(fund, published):
    """Ginzburg, Krylov and Tsetlin, Avtomatika i Telemekhanika 25:5, table 1."""
    game = tw.distribution_game([0.9] + [0.33] * 6, 5, common_fund=fund)
    system = tw.System(game, *[tw.tsetlin_krylov(7, 1)] * 5)
    depths = [1, 2, 3, 4, 5, 7, 10]
    table = tw.sweep(
        system.at_depth, depth=depths, steps=200_000, runs=6, seed=1, player=None, progress=False
    )
    np.testing.assert_allclose(table.payoff, published, atol=0.012)


def test_the_course_exercise():
    def least(loss):
        return tw.least_depth(tw.System(tw.medium(loss=[loss, 0.7]), tw.linear(2, 1)), share=0.95)

    assert [least(loss).depth for loss in (0.05, 0.15, 0.25, 0.35, 0.45)] == [2, 2, 3, 5, 9]
    assert str(least(0.55)).startswith("none: the share of action 1 only tends to 0.8")
    for loss, automaton in (([0.6, 0.8], tw.krylov(2, 9)), ([0.3, 0.4], tw.linear(2, 9))):
        share = tw.System(tw.medium(loss=loss), automaton).frequencies()[0]
        assert share == pytest.approx(0.964744, abs=1e-6)
