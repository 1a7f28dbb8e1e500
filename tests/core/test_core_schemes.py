"""Users' schemes, the built-in ones on the same path, and rewards between 0 and 1."""

import pickle
import random
import warnings
from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import tsetlin_widgets as tw
from tsetlin_widgets import spec
from tsetlin_widgets.learners.bandits import _beta_odds
from tsetlin_widgets.simulation import own_rules

THREE = tw.medium(win=[0.3, 0.8, 0.6])
BUILT_IN = [
    partial(tw.pursuit, rate=0.02),
    partial(tw.discretised_pursuit, resolution=20),
    partial(tw.discretised_reward_inaction, resolution=30),
    tw.ucb,
    tw.thompson,
    partial(tw.epsilon_greedy, epsilon=0.1),
]
compiles = pytest.mark.filterwarnings("error:.*runs in Python")
slow = pytest.mark.filterwarnings("ignore:.*runs in Python")


def inaction(actions, rate, **options):
    def update(p, action, reward, totals, pulls):
        p *= 1 - rate * reward
        p[action] += rate * reward

    return tw.scheme(actions, update, **options)


class InPython:
    """Whatever the function, numba cannot compile this."""

    def __init__(self, function):
        self.function = function

    def __call__(self, *arguments):
        return self.function(*arguments)


def digits(run, player=0):
    return run.payoff(player).tolist(), run.probabilities(player)[1][-1].tolist()


GAMES = [
    tw.medium(win=[0.8, 0.6]),
    tw.medium(reward=[stats.beta(4, 2), stats.uniform(0.2, 0.5)]),
    tw.switching_medium(win=[[0.8, 0.2], [0.2, 0.8]], switch=0.05),
    tw.zero_sum(win=[[0.8, 0.3], [0.2, 0.6]]),
    tw.goore(win=[0.1, 0.8, 0.4, 0.2], common=True),
    tw.network_game(nx.cycle_graph(3), win=lambda own, others: 0.2 + 0.3 * others.count(own)),
]


@compiles
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.spec.name)
def test_reward_inaction_of_ones_own_is_the_built_in_one_in_any_game(game):
    others = [tw.krylov(2, 2), tw.thompson(2)][: game.players - 1]
    own, built_in = (
        tw.System(game, *others, make(2, 0.05, initial=[0.3, 0.7])).simulate(300, 5, 1)
        for make in (inaction, tw.reward_inaction)
    )
    assert digits(own, len(others)) == digits(built_in, len(others))
    assert len(set(own.payoff(len(others)))) > 1


@compiles
def test_one_compilation_serves_every_rate():
    tw.System(GAMES[0], inaction(2, 0.5)).simulate(1)
    compiled = len(own_rules._compiled)
    game = tw.zero_sum(win=[[0.8, 0.3], [0.2, 0.6]])
    own, built_in = (
        tw.System(game, make(2, 0.01), make(2, 0.2)).simulate(100, 2, 1)
        for make in (inaction, tw.reward_inaction)
    )
    assert (digits(own, 0), digits(own, 1)) == (digits(built_in, 0), digits(built_in, 1))
    assert len(own_rules._compiled) == compiled
    assert inaction(2, 0.1) == inaction(2, 0.1) != inaction(2, 0.2)


def towards(p, best, rate):
    return (1 - rate) * p + rate * (np.arange(len(p)) == best)


@compiles
def test_a_scheme_keeps_the_values_that_it_was_made_with():
    def update(p, action, reward, totals, pulls, *, wait):
        if pulls.sum() > wait:
            return towards(p, 0, rate)
        return p

    schemes = []
    for rate in (0.1, 0.5):
        schemes.append(tw.scheme(3, partial(update, wait=int(10 * rate))))
    ends = [tw.System(THREE, own).simulate(6).probabilities()[1][-1, 0, 1] for own in schemes]
    assert ends == pytest.approx([0.9**5 / 3, 0.5 / 3])


def test_python_gives_the_same_digits_and_says_once_why_it_is_slow():
    def make(rate):
        def update(p, action, reward, totals, pulls):
            seen.append((action, reward, totals, pulls))
            p *= 1 - rate * reward
            p[action] += rate * reward

        return tw.scheme(3, update)

    seen = []
    with warnings.catch_warnings(record=True, action="always") as said:
        tw.System(THREE, make(0.2)).simulate(1)
        seen.clear()
        run = tw.System(THREE, make(0.1)).simulate(50, 1, 2)
    assert len(said) == 1 and "runs in Python" in str(said[0].message)
    assert "seen" in str(said[0].message) or "list" in str(said[0].message)
    assert digits(run) == digits(tw.System(THREE, tw.reward_inaction(3, 0.1)).simulate(50, 1, 2))
    actions, rewards, totals, pulls = map(np.array, zip(*seen, strict=True))
    assert (pulls == np.eye(3)[actions].cumsum(axis=0)).all()
    assert (totals == (np.eye(3)[actions] * rewards[:, None]).cumsum(axis=0)).all()


@slow
def test_random_numbers_in_an_update_follow_the_seed(monkeypatch):
    def update(p, action, reward, totals, pulls):
        p[0] = np.random.random() * random.random()  # noqa: NPY002
        p[1] = 1 - p[0]

    def with_generator(p, action, reward, totals, pulls):
        p[:] = generator.dirichlet([1, 1])

    generator, before = np.random.default_rng(), random.getstate()
    system = tw.System(GAMES[0], tw.scheme(2, update))
    with warnings.catch_warnings(action="error"):
        compiled = system.simulate(20, 3, 1)
    monkeypatch.setattr(own_rules, "_compiled", {})
    monkeypatch.setattr(own_rules, "CompiledRule", None)
    assert digits(system.simulate(7, 3, 1).advance(13)) == digits(compiled)
    assert random.getstate() == before
    system = tw.System(GAMES[0], tw.scheme(2, with_generator))
    assert system.simulate(20, 3, 1).payoff()[0] == system.simulate(20, 1, 1).payoff()[0]
    assert digits(system.simulate(9, 2, 1)) == digits(system.simulate(9, 2, 1))


def test_an_update_that_counts_outside_itself_is_not_compiled_wrongly():
    def update(p, action, reward, totals, pulls):
        nonlocal calls
        calls += 1

    calls = 0
    with pytest.warns(UserWarning, match="all runs share that variable"):
        tw.System(THREE, tw.scheme(3, update)).simulate(10, 2)
    assert calls == 20


def spoiling(how):
    def update(p, action, reward, totals, pulls):
        if pulls.sum() == 7:
            p[3 * (how == 3)] = (0.5, -0.1, np.nan, 0.5)[how]

    return update


@slow
@pytest.mark.parametrize("wrap", [lambda own: own, InPython])
@pytest.mark.parametrize(
    ("how", "message"),
    list(enumerate(["sum to 1.16", "include -0.1", "not all numbers", "raised IndexError"])),
)
def test_a_failing_update_names_the_play_and_leaves_the_run_whole(wrap, how, message):
    run = tw.System(THREE, tw.scheme(3, wrap(spoiling(how)))).simulate(4, 3, 1)
    before = digits(run)
    for _ in range(2):
        with pytest.raises(ValueError, match=f"play 7, .*{message}"):
            run.advance(100)
    assert (run.plays, digits(run)) == (4, before)


@slow
def test_ctrl_c_in_python_leaves_the_run_whole():
    def update(p, action, reward, totals, pulls):
        if pulls.sum() == 5 and pending:
            raise pending.pop()
        return towards(p, action, 0.1 * reward)

    pending = [KeyboardInterrupt()]
    run = tw.System(THREE, tw.scheme(3, update)).simulate(2, 3, 1)
    with pytest.raises(KeyboardInterrupt):
        run.advance(10)
    assert digits(run.advance(10)) == digits(run.system.simulate(12, 3, 1))


@pytest.mark.parametrize("make", [*BUILT_IN, partial(inaction, rate=0.1)])
def test_seeds_hold_however_the_plays_are_split(make):
    system = tw.System(THREE, make(3))
    whole, parts = system.simulate(200, 6, 5), system.simulate(31, 2, 5).advance(1).advance(168)
    assert digits(parts) == tuple(own[:2] for own in digits(whole))
    assert parts.regret().tolist() == whole.regret()[:2].tolist()
    assert whole.frequencies(burn_in=100).argmax() == 1


def test_workers_and_pickles_change_no_digit():
    def build(rate):
        return tw.System(THREE, inaction(3, rate))

    options = {"rate": [0.05, 0.1], "steps": 100, "seed": 1, "progress": False}
    assert tw.sweep(build, jobs=2, **options).equals(tw.sweep(build, **options))
    run = tw.System(THREE, tw.thompson(3)).simulate(10, 2, 1)
    assert digits(pickle.loads(pickle.dumps(run)).advance(10)) == digits(run.advance(10))


@pytest.mark.parametrize("make", BUILT_IN)
def test_built_in_kinds_are_plain_data(make):
    learner = make(3)
    assert spec.from_data(spec.to_data(learner)) == eval(repr(learner)) == learner
    assert len(learner.respond([True, False] * 20, seed=1)) == 40


def test_pursuit_opens_in_turn_and_then_follows_the_best_mean():
    sure = tw.medium(win=[0, 1, 0])
    run = tw.System(sure, tw.pursuit(3, 0.1, initial=[0.5, 0.2, 0.3])).simulate(33, 1, 1)
    assert run.trace(range(1, 31)).actions[:, 0].tolist() == [0, 1, 2] * 10
    chances = run.probabilities(plays=[0, 30, 31, 33])[1][:, 0, 0]
    assert chances == pytest.approx([0.5, 0.5, 0.45, 0.5 * 0.9**3])


def test_discretised_pursuit_steps_after_wins_only():
    run = tw.System(tw.medium(win=[0, 1, 0]), tw.discretised_pursuit(3, 4)).simulate(60, 1, 1)
    wins = run.trace(range(31, 61)).won[:, 0].cumsum()
    chances = run.probabilities(plays=range(31, 61))[1][:, 0]
    assert chances[:, 0].tolist() == (np.maximum(4 - wins, 0) / 12).tolist()
    assert chances[-1].tolist() == [0, 1, 0]


def test_ucb_plays_the_greatest_index():
    trace = tw.System(THREE, tw.ucb(3)).simulate(200, 1, 1).trace()
    played = np.eye(3)[trace.actions[:, 0]]
    pulls, totals = played.cumsum(axis=0)[2:-1], (played * trace.won).cumsum(axis=0)[2:-1]
    index = totals / pulls + np.sqrt(2 * np.log(np.arange(3, 200))[:, None] / pulls)
    assert (index * played[3:]).sum(axis=1) == pytest.approx(index.max(axis=1))


@pytest.mark.parametrize("make", [tw.ucb, partial(tw.epsilon_greedy, epsilon=0)])
def test_ties_are_broken_evenly(make):
    run = tw.System(tw.medium(win=[1, 1, 1]), make(3)).simulate(4, 6_000, 1)
    assert run.frequencies(burn_in=3) == pytest.approx([1 / 3] * 3, abs=0.025)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 40), (300, 1), (1.5, 2.25), (900, 100)])
def test_thompson_draws_from_the_beta_distribution(a, b):
    dice = np.random.default_rng(1)
    odds = np.array([_beta_odds(a, b, dice) for _ in range(4_000)])
    assert stats.kstest(odds / (1 + odds), stats.beta(a, b).cdf).pvalue > 0.001


def test_the_first_action_is_drawn_from_the_starting_probabilities():
    run = tw.System(THREE, tw.reward_penalty(3, 0.1, initial=[0.1, 0, 0.9])).simulate(1, 5_000, 1)
    assert run.frequencies() == pytest.approx([0.1, 0, 0.9], abs=0.015)
    assert run.frequencies()[1] == 0


STARS = stats.rv_discrete(values=([0, 0.25, 1], [0.2, 0.5, 0.3]))


@slow
@pytest.mark.parametrize(
    "reward", [stats.beta(0.5, 3), stats.Uniform(a=0.1, b=0.4), STARS, stats.bernoulli(0.3)]
)
def test_a_scheme_gets_rewards_as_they_are(reward):
    seen, game = [], tw.medium(reward=[reward])
    learner = tw.scheme(1, lambda p, action, reward, totals, pulls: seen.append(reward))
    run = tw.System(game, learner).simulate(3_000, 1, 1)
    marks = np.linspace(0, 1, 21)
    assert (np.array(seen)[:, None] <= marks).mean(axis=0) == pytest.approx(
        reward.cdf(marks), abs=0.03
    )
    assert run.payoff()[0] == run.curves()[1][-1, 0] == pytest.approx(2 * np.mean(seen) - 1)
    shares, rewards = game.reward_quantiles[0]
    assert np.trapezoid(rewards, shares) == pytest.approx(reward.mean(), abs=1e-6)


def test_an_automaton_needs_only_the_mean_rewards():
    graded = tw.medium(reward=[stats.beta(a=4, b=1), 0.6])
    one, other = (tw.System(game, tw.linear(2, 3)) for game in (graded, GAMES[0]))
    assert one.payoff() == other.payoff()
    assert (one.simulate(99, 3, 1).payoff() == other.simulate(99, 3, 1).payoff()).all()
    assert spec.from_data(spec.to_data(graded)) == eval(repr(graded)) == graded != GAMES[0]


def rebinding(p, action, reward, totals, pulls):
    p = p / p.sum()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tw.scheme(2, "update"), "must be a function"),
        (lambda: tw.scheme(2, lambda p, action: None), r"called as update\(p, action, reward"),
        (lambda: tw.scheme(2, rebinding), r"returns nothing.*Write p\[:\] ="),
        (lambda: inaction(2, 0.1, initial=[0.5, 0.6]), "sums to 1.1"),
        (lambda: tw.pursuit(2, 0.1, initial=[1]), "initial has 1 entry"),
        (lambda: tw.discretised_reward_inaction(3, 100), "Try 102"),
        (lambda: tw.discretised_pursuit(2, 2, initial=[0.1, 0.9]), "multiples of 1/4"),
        (lambda: tw.epsilon_greedy(2, 2), "epsilon is 2"),
        (lambda: spec.to_data(inaction(2, 0.1)), "a link cannot hold it"),
        (lambda: tw.medium(reward=[stats.norm(0.5, 0.1)]), "from -inf to inf"),
        (lambda: tw.medium(reward=[stats.beta]), r"reward\[0\].*with its parameters"),
        (lambda: tw.medium(reward=[("describe", 1)]), r"reward\[0\]"),
        (lambda: tw.medium(reward=[stats.beta(-1, 1)]), "does not allow"),
        (lambda: tw.medium(reward=stats.beta(1, 1)), "must be a list"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
