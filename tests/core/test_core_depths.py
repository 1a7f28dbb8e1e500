"""The best depth and the least depth, against plain scans."""

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import IN_CODE, finish
from tsetlin_widgets.studies import Family
from tsetlin_widgets.studies.curves import payoffs_at

SYSTEM = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 1))
KINDS = [tw.linear, tw.tsetlin_krylov, tw.krinsky, tw.krylov]


def switching(rate, win=((0.55, 0.45), (0.45, 0.55))):
    return tw.System(tw.switching_medium(win=np.array(win), switch=rate), tw.linear(2, 1))


def awkward_chances(generator, *shape):
    """Round ones, which tie, and now and then a sure or an all but sure one."""
    chances = generator.uniform(size=shape).round(generator.integers(1, 4))
    ends = generator.choice([0, 1, 0.5, 1e-9, 1 - 1e-9], shape)
    return np.where(generator.uniform(size=shape) < 0.15, ends, chances)


def random_changing_medium(seed):
    generator = np.random.default_rng(seed)
    regimes, actions = generator.integers(2, 4, 2)
    switch = 10 ** generator.uniform(-7, 0)
    if seed % 3 == 0:
        switch = generator.dirichlet(np.full(regimes, 0.5), (regimes, actions, 2))
    game = tw.switching_medium(win=awkward_chances(generator, regimes, actions), switch=switch)
    return tw.System(game, KINDS[seed % 4](actions, 1))


def scan(system, count, measure=tw.System.payoff):
    return np.array([measure(system.at_depth(depth)) for depth in range(1, count + 1)])


@pytest.mark.parametrize("seed", range(8))
def test_no_depth_beats_the_best(seed):
    system = random_changing_medium(seed)
    payoffs, found = scan(system, 256), tw.best_depth(system)
    assert found.value == payoffs[found.depth - 1] >= payoffs.max() - 2e-13
    assert (payoffs[: found.depth - 1] < found.value).all()
    assert (found.searched, found.cut_short) == (256, False)
    assert found.fallen == (payoffs[-1] < found.value - 1e-13)


@pytest.mark.parametrize("seed", range(100, 160))
def test_all_depths_in_turn_agree_with_each_alone(seed):
    system, depths = random_changing_medium(seed), range(1, 257)
    curve = finish(payoffs_at(Family.of(system), depths, 0, IN_CODE))
    for depth in (1, 2, 3, 17, 256):
        assert curve[depth - 1] == pytest.approx(system.at_depth(depth).payoff(), abs=5e-14)


def test_best_depth_looks_past_a_local_peak():
    system = switching(0.01, [[0.2, 0.3], [0.7, 0.9]])
    for family in (system, system.at_depth):
        found = tw.best_depth(family)
        assert (found.depth, found.rising, found.fallen) == (256, True, False)
        assert found.value == pytest.approx(0.1921, abs=5e-5)
    early = tw.best_depth(system, max_depth=25)
    assert (early.depth, early.rising, early.fallen) == (3, True, True)
    assert "rising again" in early.reason


@pytest.mark.parametrize("rate", [0.5, 1e-3])
def test_a_flat_curve_is_not_rising(rate):
    found = tw.best_depth(switching(rate, [[0.7, 0.7], [0.2, 0.2]]))
    assert (found.depth, found.rising, found.fallen) == (1, False, False)


def test_a_function_may_change_the_medium_at_any_depth_or_run_out():
    def build(depth):
        win = 0.99 if depth == 77 else 0.55 if depth <= 100 else 2
        return switching(0.01, [[win, 0.45], [0.45, win]]).at_depth(depth)

    found = tw.best_depth(build)
    assert (found.depth, found.value, found.searched) == (77, build(77).payoff(), 100)
    assert "the first being 101: win[0][0] is 2" in found.reason
    with pytest.raises(ValueError, match="is 2"):
        tw.best_depth(build, max_depth=101)


def test_a_search_that_gets_slow_says_where_it_stopped(monkeypatch):
    monkeypatch.setattr("tsetlin_widgets.studies.depth._PATIENCE", 10)
    found = tw.best_depth(switching(1))
    assert (found.searched, found.cut_short) == (32, True)
    assert "up to depth 32." in found.reason and "too large" in found.reason
    assert tw.best_depth(switching(1), max_depth=40).searched == 40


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
    assert "up to 40" in tw.least_depth(switching(0.01), payoff=0.09, max_depth=40).reason
    assert tw.least_depth(SYSTEM, share=0.3, action=1).depth == 1


def test_least_depth_quotes_no_limit_for_a_game_that_changes_with_the_depth():
    def improving(depth):
        return tw.System(tw.medium(win=[1 - 0.5 / depth, 0.6]), tw.linear(2, depth))

    assert tw.least_depth(improving, payoff=0.79).depth == 5
    assert "tends" not in tw.least_depth(improving, payoff=0.79, max_depth=3).reason


@pytest.mark.parametrize("seed", range(60))
def test_least_depth_agrees_with_a_scan(seed):
    generator = np.random.default_rng(seed)
    actions = generator.integers(2, 5)
    win = awkward_chances(generator, actions)
    if seed % 3:
        win = win[0] * 0.9 + generator.choice([0, 0.001, 0.01, 0.09, 0.1], actions)
    system = tw.System(tw.medium(win=win), KINDS[seed % 4](actions, 1))
    shares = scan(system, 150, tw.System.frequencies)
    cases = [("payoff", {}, shares @ (2 * win - 1))]
    cases += [("share", {"action": action}, shares[:, action]) for action in range(actions)]
    for keyword, options, values in cases:
        for target in (values.max() - 1e-7, values.max() + 1e-7, values.mean() - 1e-9):
            target = np.clip(target, -1 if keyword == "payoff" else 0, 1 - 1e-12)
            found = tw.least_depth(system, **{keyword: target}, **options)
            if (values >= target).any():
                assert found.depth == np.argmax(values >= target) + 1
            elif found:
                assert found.depth > 150 and found.value >= target - 1e-15


def test_a_middling_action_may_reach_its_share_late_or_never():
    system = tw.System(tw.medium(win=[0.8, 0.79999, 0.799, 0.799]), tw.linear(4, 1))
    assert tw.least_depth(system, share=0.45, action=1).depth == 375
    assert "never reaches" in tw.least_depth(system, share=0.49, action=1).reason


@pytest.mark.parametrize(
    "game",
    [{"loss": [1e-14, 1e-13]}, {"loss": [1e-30, 1e-29]}, {"win": [0.8 + 2e-13, 0.8]}],
    ids=str,
)
def test_a_tiny_difference_is_no_tie(game):
    system = tw.System(tw.medium(**game), tw.linear(2, 1))
    target = 0.95 if "loss" in game else 0.55
    depth = tw.least_depth(system, share=target).depth
    before, there = (system.at_depth(n).frequencies()[0] for n in (depth - 1, depth))
    assert before < target <= there + 1e-15
    if "loss" in game:
        assert (depth, system.limit().shares) == (2, (1, 0))


@pytest.mark.parametrize("sure_cells", [0, 0.3, 0.9])
def test_a_large_duel_agrees_with_its_closed_form(sure_cells):
    generator = np.random.default_rng(5)
    win = generator.uniform(size=(14, 15)).round(2)
    win = np.where(generator.uniform(size=win.shape) < sure_cells, win.round(), win)
    win[0] = generator.uniform(0.6, 0.9, 15)
    duel = tw.System(tw.zero_sum(win=win), tw.tsetlin_krylov(14, 1), tw.tsetlin_krylov(15, 1))
    curve = finish(payoffs_at(Family.of(duel), range(1, 201), 1, IN_CODE))
    for depth in (1, 2, 7, 200):
        assert curve[depth - 1] == pytest.approx(duel.at_depth(depth).payoff(1), abs=5e-14)
    shares = scan(duel, 12, lambda system: system.frequencies()[0])
    assert (
        tw.least_depth(duel, share=shares[-1], action=0).depth
        == np.argmax(shares >= shares[-1]) + 1
    )


def test_never_is_said_only_with_a_proof():
    game = tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]])
    duel = tw.System(game, *[tw.tsetlin_krylov(2, 1)] * 2)
    assert "never" not in tw.least_depth(duel, payoff=0.5, max_depth=9).reason
    assert "no play pays more than 0.8" in tw.least_depth(duel, payoff=0.9, max_depth=9).reason
