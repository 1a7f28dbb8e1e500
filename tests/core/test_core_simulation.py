"""Simulation against exact values, and what a seed promises."""

import pickle
import signal
import sys

import numpy as np
import pytest
from core_oracle import FACTORIES, made
from core_process import output_of

import tsetlin_widgets as tw

RUNS, PLAYS = 3_000, 120
MEDIUM = tw.medium(win=[0.8, 0.4, 0.6])


def _systems():
    rng = np.random.default_rng(17)

    def stochastic(actions, states):
        on_win, on_loss = rng.dirichlet([0.3] * states, (2, states))
        return tw.automaton(action_of=np.arange(states) % actions, on_win=on_win, on_loss=on_loss)

    def outcomes(*actions):
        table = rng.dirichlet([0.4] * 2 ** len(actions), actions)
        return tw.game(outcomes=table.reshape(*actions, *[2] * len(actions)))

    def zero_sum(*players, start=None):
        game = tw.zero_sum(win=rng.random([actions for _, actions, _ in players]))
        return tw.System(game, *made(*players), start=start)

    mixed = made(("L", 2, 2), ("B", 2, 1), ("K", 2, 2), ("D", 2, 2))
    three = made(("B", 3, 2), ("L", 3, 1), ("K", 3, 2))
    general = tw.switching_medium(
        win=rng.random((3, 2)), switch=rng.dirichlet([0.3] * 3, (3, 2, 2))
    )
    return {
        **{kind: tw.System(MEDIUM, make(3, 3)) for kind, make in FACTORIES.items()},
        "certainties": tw.System(tw.medium(win=[0, 0.5, 1]), tw.linear(3, 2), start=0),
        "eleven actions": tw.System(tw.medium(win=0.8 * rng.random(11)), tw.tsetlin_krylov(11, 2)),
        "stochastic": tw.System(MEDIUM, stochastic(3, 7)),
        "B against B": zero_sum(("B", 3, 2), ("B", 2, 2)),
        "K against K": zero_sum(("K", 2, 1), ("K", 2, 2)),
        "L against D": zero_sum(("L", 2, 2), ("D", 3, 3), start=[1, 2]),
        "K against eleven": zero_sum(("K", 2, 2), ("B", 11, 1)),
        "two matrices": tw.System(tw.game(win=rng.random((2, 3, 2))), three[0], mixed[2]),
        "three tables": tw.System(tw.game(win=rng.random((3, 3, 3, 3))), *three),
        "joint of two": tw.System(outcomes(3, 2), three[0], mixed[2]),
        "joint of three": tw.System(outcomes(3, 2, 2), three[0], stochastic(2, 3), mixed[2]),
        "switching": tw.System(tw.switching_medium(win=1 - np.eye(3) * 0.7, switch=0.1), three[0]),
        "general switching": tw.System(general, mixed[2]),
        "goore": tw.System(tw.goore([0.2, 0.9, 0.4, 0.1, 0.6]), *mixed),
        "distribution": tw.System(tw.distribution_game([0.9, 0.4, -0.3], 3), *three),
        "common fund": tw.System(tw.distribution_game([0.9, 0.4, -0.3], 3, True), *three),
    }


SYSTEMS = _systems()
WITH_SCHEMES = tw.System(
    tw.goore([0.2, 0.9, 0.4, 0.1]),
    tw.reward_inaction(2, 0.05),
    tw.krylov(2, 2),
    tw.reward_penalty(2, 0.1),
)


def standard_errors_apart(run, system):
    """The widest gap between a mean curve and the exact one, over all players and counts."""
    gaps = []
    for player in range(len(system.players)):
        plays, curves = run.curves(player)
        exact = system.horizon(plays, player)
        gaps.append(np.abs(curves.mean(axis=1) - exact.mean) / (exact.std / run.runs**0.5 + 1e-12))
    return np.max(gaps)


@pytest.mark.parametrize("name", SYSTEMS)
def test_simulation_agrees_with_the_exact_values(name):
    system = SYSTEMS[name]
    assert standard_errors_apart(system.simulate(PLAYS, RUNS, seed=1), system) < 4.5
    run = system.simulate(50_000, runs=20, seed=2)
    for player in range(len(system.players)):
        # The second term allows for the first plays, which W leaves out.
        margin = 5 * run.standard_error(player) + 10 / run.plays
        assert run.payoff(player).mean() == pytest.approx(system.payoff(player), abs=margin)
        np.testing.assert_allclose(run.occupancy(player), system.occupancy(player), atol=0.006)
        np.testing.assert_allclose(run.frequencies(player), system.frequencies(player), atol=0.006)
    if system.game.key_shape is not None:
        plays = system.play_frequencies()
        if system.game.vote_rewards is not None:
            plays = np.bincount(np.indices(plays.shape).sum(axis=0).ravel(), plays.ravel())
        np.testing.assert_allclose(run.play_frequencies(), plays, atol=0.006)


@pytest.mark.parametrize(
    ("rule", "state", "target"), [("on_win", 2, 1), ("on_loss", 3, 7), ("on_loss", 8, 6)]
)
def test_one_wrong_transition_fails_that_comparison(rule, state, target):
    tables = {
        "action_of": [0, 0, 0, 1, 1, 1, 2, 2, 2],
        "on_win": [1, 2, 2, 4, 5, 5, 7, 8, 8],
        "on_loss": [3, 0, 1, 6, 3, 4, 0, 6, 7],
    }

    def gap():
        run = tw.System(MEDIUM, tw.automaton(**tables)).simulate(PLAYS, RUNS, seed=1)
        return standard_errors_apart(run, SYSTEMS["L"])

    assert gap() < 4.5
    tables[rule][state] = target
    assert gap() > 4.5


@pytest.mark.parametrize("system", [*SYSTEMS.values(), WITH_SCHEMES], ids=[*SYSTEMS, "schemes"])
def test_a_seed_fixes_each_run_however_it_is_split_and_accompanied(system):
    whole, split = system.simulate(1_234, runs=5, seed=3), system.simulate(0, runs=5, seed=3)
    for steps in (1, 0, 8, 1, 90, 1_000):
        split.advance(steps).trace([1])
    split = pickle.loads(pickle.dumps(split)).advance(134)
    assert split.to_frame().equals(whole.to_frame())
    np.testing.assert_array_equal(split.occupancy(), whole.occupancy())
    fewer = system.simulate(1_234, runs=2, seed=3)
    np.testing.assert_array_equal(fewer.curves(None)[1], whole.curves(None)[1][:, :2])
    assert not system.simulate(1_234, runs=5, seed=4).to_frame().equals(whole.to_frame())


def test_a_run_without_a_seed_keeps_the_one_it_drew():
    run = SYSTEMS["L"].simulate(500, runs=4)
    assert SYSTEMS["L"].simulate(500, 4, run.seed).to_frame().equals(run.to_frame())
    assert len({SYSTEMS["L"].simulate(0).seed for _ in range(4)}) > 1


SWAP, B = [[0.8, 0.2], [0.2, 0.8]], tw.tsetlin_krylov(2, 8)


@pytest.mark.parametrize(
    ("game", "players", "totals"),
    [
        (tw.medium(win=[0.8, 0.6]), [tw.linear(2, 5)], [5884, 5834, 5726]),
        (tw.medium(win=np.arange(11) / 20), [tw.tsetlin_krylov(11, 2)], [-3488, -3544, -3608]),
        (tw.medium(win=[0.8, 0.6]), [tw.reward_penalty(2, 0.1)], [4548, 4706, 4532]),
        (tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]]), [B, B], [2768, 2918, 2702]),
        (tw.game(win=[SWAP, SWAP]), [tw.krylov(2, 1), B], [3680, 3722, 3714]),
        (tw.switching_medium(win=SWAP, switch=0.01), [tw.krinsky(2, 3)], [5078, 5296, 5176]),
        (tw.goore([0.2, 0.9, 0.4, 0.1]), [tw.linear(2, 3)] * 3, [7924, 7922, 7904]),
        (tw.distribution_game([0.9, 0.33], 3), [B] * 3, [4260, 3512, 4156]),
    ],
)
def test_digits_that_printed_links_rely_on(game, players, totals):
    payoffs = tw.System(game, *players).simulate(10_000, runs=3, seed=1).payoff()
    assert (payoffs * 10_000).round().tolist() == totals


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_a_long_call_and_leaves_the_run_whole():
    script = """
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        system = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5))
        run = system.simulate(1, runs=3, seed=1)
        def interrupt():
            while run.plays < 100_000:
                pass
            os.kill(os.getpid(), signal.SIGINT)
        try:
            threading.Thread(target=interrupt).start()
            run.advance(10**12)
        except KeyboardInterrupt:
            print(100_000 <= run.plays < 10**12)
        fresh = system.simulate(run.advance(1_000).plays, runs=3, seed=1)
        print(fresh.to_frame().equals(run.to_frame()), (fresh.occupancy() == run.occupancy()).all())
    """
    assert output_of(script) == ["True", "True True"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_interrupt_inside_an_exact_kernel_stays_an_interrupt():
    system = tw.System(tw.zero_sum(win=SWAP), tw.linear(2, 3), tw.krylov(2, 3))
    system.payoff()
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for delay in np.linspace(0.002, 0.04, 16):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, delay)
                for _ in range(300):
                    system.at_depth(100).payoff()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


def test_trace_obeys_the_rules_and_adds_up_to_the_payoff():
    system = SYSTEMS["L against D"]
    run = system.simulate(400, runs=3, seed=5)
    trace = run.trace(run=2)
    assert trace.actions[0].tolist() == [1, 2]
    assert (trace.won.sum(axis=1) == 1).all()
    for index, player in enumerate(system.players):
        answers = player.respond(trace.won[:, index], start=system.start[index])
        assert answers == [*trace.actions[1:, index], run.position(2)[1][index]]
        assert (trace.states[:, index] // player.depth == trace.actions[:, index]).all()
        assert 2 * trace.won[:, index].mean() - 1 == pytest.approx(run.payoff(index)[2])
    for plays in ([300, 400], [301], [7, 2, 7]):
        part = run.trace(plays, run=2)
        np.testing.assert_array_equal(part.states, trace.states[np.array(plays) - 1])
        np.testing.assert_array_equal(part.won, trace.won[np.array(plays) - 1])


def test_trace_gives_the_regime_that_decided_each_play():
    game = tw.switching_medium(win=np.eye(2), switch=0.2)
    trace = tw.System(game, tw.linear(2, 2)).simulate(200, seed=6).trace()
    assert set(trace.regimes) == {0, 1}
    np.testing.assert_array_equal(trace.won[:, 0], trace.regimes == trace.actions[:, 0])


def test_to_frame_lists_the_running_averages():
    run = SYSTEMS["two matrices"].simulate(150, runs=2, seed=7)
    frame = run.to_frame()
    assert list(frame) == ["run", "player", "plays", "payoff"]
    assert len(frame) == 4 * len(run.curves()[0])
    for (number, player), rows in frame.groupby(["run", "player"]):
        totals = (2 * run.trace(run=number).won[:, player] - 1).cumsum()
        np.testing.assert_allclose(rows.payoff, totals[rows.plays - 1] / rows.plays, atol=1e-15)
        assert rows.plays.iloc[-1] == 150
    np.testing.assert_allclose(run.payoff(None), (run.payoff(0) + run.payoff(1)) / 2)


def test_ten_thousand_voters_keep_memory_flat():
    voters = [tw.linear(2, 3), tw.krylov(2, 2)] * 5_000
    run = tw.System(tw.goore(lambda share: share / 2, voters=10_000), *voters).simulate(100, seed=8)
    size = len(pickle.dumps(run))
    assert len(pickle.dumps(run.advance(900))) < 2 * size
    assert run.payoff(None)[0] == pytest.approx(-0.5, abs=0.01)


def replayed(scheme, actions, won):
    """The probabilities after each play, by the written rule."""
    x, history = np.full(scheme.actions, 1 / scheme.actions), []
    for action, win in zip(actions, won, strict=True):
        chosen = np.eye(scheme.actions)[action]
        rate, goal = (scheme.rate, chosen) if win else (scheme.penalty_rate, (1 - chosen) / 2)
        history.append(x := (1 - rate) * x + rate * goal)
    return np.array(history)


@pytest.mark.parametrize(
    "scheme",
    [tw.reward_inaction(3, 0.1), tw.reward_penalty(3, 0.4), tw.reward_penalty(3, 0.2, 0.02)],
)
def test_schemes_and_first_passage_follow_the_written_rule(scheme):
    game = tw.game(win=[np.full((2, 3), 0.5), [[0.8, 0.4, 0.6]] * 2])
    run = tw.System(game, tw.reward_penalty(2, 0.3), scheme).simulate(70, runs=12, seed=9)
    (plays, chances), passage = run.probabilities(1), run.first_passage(0.95, player=1)
    for number in range(run.runs):
        trace = run.trace(run=number)
        history = replayed(scheme, trace.actions[:, 1], trace.won[:, 1])
        np.testing.assert_allclose(chances[:, number], history[plays - 1], atol=1e-13)
        passed = np.argwhere(history >= 0.95)
        expected = (passed[0, 0] + 1, passed[0, 1]) if len(passed) else (np.inf, np.nan)
        np.testing.assert_equal((passage.plays[number], passage.action[number]), expected)
    assert passage.finished.any()
    assert run.first_passage(0.3, player=1).plays.tolist() == [0] * 12


def test_symmetric_reward_penalty_shares_go_as_one_over_q():
    run = tw.System(MEDIUM, tw.reward_penalty(3, 0.1)).simulate(20_000, runs=20, seed=10)
    stays = 1 / (1 - MEDIUM.win)
    np.testing.assert_allclose(run.frequencies(), stays / stays.sum(), atol=0.005)


def test_reward_inaction_at_full_rate_keeps_the_first_action_that_wins():
    run = tw.System(MEDIUM, tw.reward_inaction(3, 1)).simulate(50, runs=20_000, seed=11)
    shares = np.bincount(run.first_passage(1).action) / run.runs
    np.testing.assert_allclose(shares, MEDIUM.win / MEDIUM.win.sum(), atol=0.012)


def test_each_member_of_a_crowd_keeps_its_own_frequencies():
    system = tw.System(
        tw.goore(lambda share: 0.3 + share / 2, voters=100), *[tw.linear(2, 2)] * 100
    )
    run = system.simulate(200, seed=3)
    for _ in range(2):
        votes = run.advance(100).trace().actions.mean(axis=0)
        np.testing.assert_allclose([run.frequencies(voter)[1] for voter in range(100)], votes)
