"""The limit of W, the value of a game, and chance."""

import nashpy
import numpy as np
import pytest
from core_oracle import FACTORIES

import tsetlin_widgets as tw


def duel(depth=1, **table):
    game = tw.zero_sum(**table)
    return tw.System(game, *(tw.tsetlin_krylov(actions, depth) for actions in game.actions))


def slider_games(count):
    """Coarse entries, so that ties, zeros and certainties are common."""
    rng = np.random.default_rng(11)
    for _ in range(count):
        entries = rng.integers(-5, 6, rng.integers(1, 5, 2)) + rng.integers(-4, 5)
        yield entries.clip(-5, 5) / 5


@pytest.mark.parametrize("kind", FACTORIES)
def test_limit_in_a_medium_is_w_at_great_depth(kind):
    rng = np.random.default_rng(12)
    for _ in range(100):
        win = rng.choice([0, 0.1, 0.3, 0.45, 0.5, 0.8, 1], rng.integers(1, 5))
        system = tw.System(tw.medium(win=win), FACTORIES[kind](len(win), 10**12))
        limit = system.limit()
        assert limit.payoff == pytest.approx(system.payoff(), abs=1e-9), system
        assert limit.case == ("harmonic mean" if kind in "LB" and max(win) < 0.5 else "best action")
        if limit.shares:
            assert limit.shares == pytest.approx(system.frequencies(), abs=1e-9), system


def test_limit_of_a_duel_is_w_at_great_depth_and_keeps_the_true_bounds():
    cases = set()
    for payoff in slider_games(400):
        system = duel(10**12, payoff=payoff)
        limit, lower, upper = system.limit(), payoff.min(axis=1).max(), payoff.max(axis=0).min()
        cases.add(limit.case)
        assert limit.payoff == pytest.approx(system.payoff(), abs=1e-9), system
        assert duel(payoff=-payoff.T).limit().payoff == pytest.approx(-limit.payoff, abs=1e-12)
        if not limit.columns:
            assert limit.payoff >= lower - 1e-12, system
        if not limit.rows:
            assert limit.payoff <= upper + 1e-12, system
    assert cases == {"row", "column", "tie", "draw"}


def test_limit_names_what_decides_it():
    row = duel(payoff=[[-0.4, 0.8], [0.2, 0.6]], labels=["Bold", "Safe"]).limit()
    assert (row.payoff, row.case, row.rows, row.columns) == (pytest.approx(0.3), "row", (1,), ())
    assert "harmonic mean of row Safe" in row.reason
    column = duel(payoff=[[0.4, -0.2], [-0.8, -0.6]]).limit()
    assert (column.payoff, column.columns) == (pytest.approx(-0.3), (1,))
    assert "harmonic mean of column 2" in column.reason


def test_a_draw_is_approached_like_one_over_n():
    near, far = (duel(depth, payoff=[[0.9, -0.1], [-0.4, 0.6]]) for depth in (10**6, 10**9))
    assert (far.limit().payoff, far.limit().case) == (0, "draw")
    assert near.payoff() / far.payoff() == pytest.approx(1000, rel=1e-3)


@pytest.mark.parametrize(
    "table",
    [
        {"payoff": [[0.2, 0.8], [0.4, 0.2]]},
        {"loss": [[0.4, 0.1], [0.3, 0.4]]},
        {"win": [[0.2 * 3, 0.9], [0.7, 0.6]]},
        {"win": np.float32([[0.6, 0.9], [0.7, 0.6]])},
        {"payoff": [[2 * 0.6 - 1, 0.8], [0.4, 0.2]]},
    ],
)
def test_ties_survive_rounding(table):
    limit = duel(**table).limit()
    assert (limit.case, limit.rows) == ("tie", (0, 1))
    assert limit.payoff == pytest.approx(0.292784, abs=1e-6)


def test_no_limit_is_made_up():
    linear, swap = tw.linear(2, 2), [[0.8, 0.2], [0.2, 0.8]]
    for system in (
        tw.System(tw.zero_sum(win=swap), linear, linear),
        tw.System(tw.game(win=[swap, swap]), *[tw.tsetlin_krylov(2, 2)] * 2),
        tw.System(tw.switching_medium(win=swap, switch=0.1), linear),
        tw.System(tw.medium(win=swap[0]), tw.reward_inaction(2, 0.1)),
    ):
        assert system.limit().payoff is None
        assert system.limit().reason.startswith("No limit is known")
    vast_tie = duel(payoff=np.full((500, 500), 0.2)).limit()
    assert vast_tie.payoff is None
    assert "at most 300" in vast_tie.reason


def test_value_equals_nashpys():
    for payoff in slider_games(60):
        value = duel(payoff=payoff).value()
        rows, _ = nashpy.Game(payoff).linear_program()
        assert value.von_neumann == pytest.approx((rows @ payoff).min(), abs=1e-9)
        assert value.max_min == pytest.approx(payoff.min(axis=1).max())
        assert value.min_max == pytest.approx(payoff.max(axis=0).min())


@pytest.mark.parametrize("scale", [1, 1e-6])
def test_value_of_a_mixed_two_by_two_game(scale):
    value = duel(payoff=scale * np.array([[0.9, -0.1], [-0.4, 0.6]])).value()
    assert value.von_neumann == pytest.approx(0.25 * scale, rel=1e-7)


@pytest.mark.parametrize(
    "game",
    [
        tw.medium(win=[0.8, 0.6, 0.1]),
        tw.zero_sum(win=[[0.8, 0.6, 0.1], [0.9, 0.9, 0.3]]),
        tw.game(win=np.random.default_rng(13).random((3, 2, 3, 2))),
        tw.game(outcomes=np.random.default_rng(14).dirichlet([1] * 4, 6).reshape(2, 3, 2, 2)),
        tw.goore([0.1, 0.9, 0.3, 0.2]),
        tw.distribution_game([0.9, 0.3, -0.2], 3),
        tw.distribution_game([0.9, 0.3], 3, common_fund=True),
        tw.switching_medium(win=[[0.9, 0.6]], switch=0.5),
    ],
    ids=lambda game: game.spec.name,
)
def test_chance_is_what_dice_earn(game):
    tosses = [np.full((actions, actions), 1 / actions) for actions in game.actions]
    dice = [tw.automaton(action_of=range(len(t)), on_win=t, on_loss=t) for t in tosses]
    system = tw.System(game, *(tw.linear(actions, 2) for actions in game.actions))
    for player in range(game.players):
        assert system.chance(player) == pytest.approx(
            tw.System(game, *dice).payoff(player), abs=1e-13
        )


def test_chance_weighs_regimes_and_crowds():
    game = tw.switching_medium(win=[[0.9, 0.7], [0.1, 0.5]], switch=[[0.9, 0.1], [0.3, 0.7]])
    assert tw.System(game, tw.linear(2, 3)).chance() == pytest.approx(0.75 * 0.6 - 0.25 * 0.4)
    crowd = tw.System(tw.goore(lambda share: share**2, voters=10_000), *[tw.linear(2, 1)] * 10_000)
    assert crowd.chance() == pytest.approx(2 * (0.25 + 0.25 / 10_000) - 1, abs=1e-12)
