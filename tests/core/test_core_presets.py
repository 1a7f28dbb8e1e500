"""Every preset shows what its text claims."""

import numpy as np
import pytest
from pytest import approx

import tsetlin_widgets as tw
from tsetlin_widgets.presets import PRESETS

CHECKS = {}


def claim(name, *phrases):
    """Register the check of a preset. `phrases` tie it to the figures in the text."""

    def register(check):
        CHECKS[name] = phrases, check
        return check

    return register


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_preset_shows_its_claim(preset):
    assert preset.name in CHECKS, "Every preset needs a check in this file."
    phrases, check = CHECKS[preset.name]
    assert [phrase for phrase in phrases if phrase not in preset.claim] == []
    check(preset.system)


def test_no_check_is_left_without_its_preset():
    assert sorted(CHECKS) == sorted(preset.name for preset in PRESETS)


def yes_share(system, plays=10_000, runs=4):
    histogram = system.simulate(plays, runs, seed=1).play_frequencies()
    return histogram @ np.linspace(0, 1, len(histogram))


@claim("A good and a better action", "five levels", "98%")
def _(system):
    assert system.players[0].depth == 5
    assert system.frequencies()[system.game.win.argmax()] == approx(0.98, abs=0.005)


@claim("No action is good", "−0.3", "−0.2")
def _(system):
    assert (system.players[0].short_name, system.game.payoff.max()) == ("L", -0.2)
    assert (system.limit().payoff, system.at_depth(10**6).payoff()) == approx((-0.3, -0.3))


@claim("Trust pays in a harsh medium", "−0.2")
def _(system):
    makers = (tw.linear, tw.krinsky, tw.krylov)
    payoffs = [tw.System(system.game, make(2, 10**6)).payoff() for make in makers]
    assert payoffs == approx([-0.3, -0.2, -0.2])
    assert system.limit().payoff == approx(system.game.payoff.max())


@claim("Too much memory", "0.880", "million", "0.779")
def _(system):
    assert (system.payoff(), system.horizon(10**6).mean[0]) == approx((0.880, 0.779), abs=5e-4)


@claim("One good action in six", "over 90%")
def _(system):
    (share,) = system.frequencies()[system.game.win > 0.5]
    assert system.game.actions == (6,)
    assert share > 0.9


@claim("A hasty scheme", "always locks", "often the worse")
def _(system):
    passage = system.simulate(1_000, runs=1_000, seed=1).first_passage(0.9999)
    assert passage.finished.all()
    assert 0.1 < (passage.action == system.game.win.argmin()).mean() < 0.5


@claim("A safe row", "saddle point is 0.2", "0.3")
def _(system):
    value = system.value()
    assert (value.max_min, value.min_max, system.limit().payoff) == approx((0.2, 0.2, 0.3))


@claim("A safe column", "Column 2", "−0.36")
def _(system):
    assert system.game.payoff[:, 1].max() <= 0
    assert (system.limit().columns, system.limit().payoff) == ((1,), approx(-0.36))
    assert system.at_depth(1_000).frequencies(1)[1] == approx(1)


@claim("A draw that should not be", "0.25")
def _(system):
    assert (system.value().von_neumann, system.limit().case) == (approx(0.25), "draw")


@claim("Two rows tie", "0.2,", "0.2928", "0.32", "0.2667")
def _(system):
    assert system.game.payoff.min(axis=1).tolist() == [0.2, 0.2]
    assert 2 / (1 / system.game.payoff).sum(axis=1) == approx([0.32, 0.2667], abs=5e-5)
    assert system.limit().payoff == approx(0.2928, abs=5e-5)


@claim("Rock, paper, scissors", "fair", "diagonal")
def _(system):
    plays = system.play_frequencies()
    assert (system.payoff(), system.value().von_neumann) == approx((0, 0), abs=1e-12)
    np.testing.assert_allclose(np.roll(plays, 1, axis=(0, 1)), plays)


@claim("Short memory exploits long", "one level beats", "eight")
def _(system):
    assert [player.depth for player in system.players] == [1, 8]
    assert system.payoff() > 0.05
    assert system.value().von_neumann == approx(0)


@claim("The paper's 4×5 example", "20 starts", "13 reach a cycle of 7", "7 a stable point")
def _(system):
    assert [(len(cycle), len(cycle.basin)) for cycle in system.cycles()] == [(7, 13), (1, 7)]


@claim("Prisoner's dilemma", "0.2", "mostly defect", "worse than chance")
def _(system):
    for player in (0, 1):
        assert system.game.payoff[player, 0, 0] == 0.2
        assert system.frequencies(player)[system.game.labels[player].index("Defect")] > 0.5
        assert system.payoff(player) < system.chance(player)


@claim("Coordination", "swap sides for ever", "least noise")
def _(system):
    assert (system.plays(3), system.payoff()) == ([(0, 1), (1, 0), (0, 1)], -1)
    noisy = tw.game(win=system.game.win.clip(1e-6, 1 - 1e-6))
    assert tw.System(noisy, *system.players, start=system.start).play_frequencies().trace() > 0.4


@claim("The best action swaps", "best depth is 3", "0.533")
def _(system):
    assert (tw.best_depth(system).depth, system.payoff()) == (3, approx(0.533, abs=5e-4))


@claim("Faint and slow", "best depth is 16")
def _(system):
    assert tw.best_depth(system).depth == system.players[0].depth == 16


@claim("Too fast to follow", "every third play", "beyond one level hurts")
def _(system):
    assert 1 / system.game.switch[0, 0, 0, 1] == approx(3, abs=0.2)
    assert (np.diff([system.at_depth(depth).payoff() for depth in range(1, 20)]) < 0).all()


@claim("Three seasons", "own best action", "both extremes")
def _(system):
    assert sorted(system.game.win.argmax(axis=1)) == [0, 1, 2]
    assert system.payoff() > max(system.at_depth(depth).payoff() for depth in (1, 50)) + 0.05


@claim("Ten voters find the peak", "30%")
def _(system):
    assert (system.game.players, system.game.win.argmax()) == (10, 3)
    assert yes_share(system) == approx(0.3, abs=0.01)


@claim("A hundred miss it", "between the peak and half")
def _(system):
    assert (system.game.players, system.game.win.argmax(), system.players[0].depth) == (100, 30, 3)
    votes = system.simulate(20_000, runs=10, seed=1).play_frequencies()
    assert votes[28:36].sum() > 0.25 < votes[44:56].sum()


@claim("Three voters, solved exactly", "beats chance")
def _(system):
    assert system.game.players == 3
    assert system.payoff() > system.chance() + 0.05


@claim("A thousand voters", "near 50%", "barely beats chance")
def _(system):
    run = system.simulate(10_000, runs=2, seed=1)
    assert system.game.players == 1_000
    assert run.play_frequencies() @ np.linspace(0, 1, 1_001) == approx(0.5, abs=0.02)
    assert 0 < run.payoff(None).mean() - system.chance() < 0.1


@claim("Five voters and a lean reward", "three yes votes of five", "depth 5", "65%")
def _(system):
    assert (np.flatnonzero(system.game.win > 0.5).tolist(), system.players[0].depth) == ([3], 5)
    assert system.votes()[3] == approx(0.65, abs=0.005)


@claim("One outcome for all", "hundred", "exact W at every depth", "within two votes")
def _(system):
    assert (system.game.players, system.game.win.argmax()) == (100, 40)
    assert system.spread()[1] == approx(40, abs=2)
    assert system.at_depth(10**9).payoff() == approx(0.9)


@claim("Sharing out the work", "Mostly two of the three")
def _(system):
    assert system.game.players == 3
    firsts = (np.indices((3, 3, 3)) == 0).sum(axis=0)
    assert system.play_frequencies()[firsts == 2].sum() > 0.5


@claim("A common fund", "spread out", "earn more")
def _(system):
    selfish = tw.presets.preset("Sharing out the work").system
    assert system.spread()[0] < 1.3
    assert system.payoff(None) > selfish.payoff(None) + 0.01


def agreement_after(system, *plays):
    run, network = system.simulate(0, seed=1), system.game.network
    return [network.agreement(run.advance(own - run.plays).position()[1]) for own in plays]


@claim("Neighbours learn to agree", "form and grow")
def _(system):
    first, soon, later = agreement_after(system, 0, 100, 3_000)
    assert (first, soon > 0.7, later > soon + 0.05) == (approx(0.5, abs=0.03), True, True)


@claim("Neighbours learn to alternate", "a few faults that wander")
def _(system):
    run = system.simulate(5_000, seed=1)
    actions = run.trace(range(1_000, 5_000)).actions
    faults = actions == np.roll(actions, 1, axis=1)
    assert 0.01 < faults.mean() < 0.15
    assert faults.any(axis=0).mean() > 0.9


@claim("Conway's Life", "depth 1", "dies down", "noise 0.03", "boils")
def _(system):
    before, after = system.simulate(2, seed=1).trace().actions.reshape(2, 50, 50)
    block = sum(np.roll(before, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1))
    assert (after == (block == 3) | (before & (block == 4))).all()

    noisy = tw.presets.preset("Conway's Life").tab.but(noise=0.03).system()
    for seed in range(1, 5):
        calm, boiling = (own.simulate(3_000, seed=seed).position()[1] for own in (system, noisy))
        assert calm.mean() < 0.1
        assert boiling.mean() > 0.2


@claim("Rule 30", "one live cell")
def _(system):
    actions = system.simulate(10, seed=1).trace().actions
    assert actions[:, actions[0].argmax()].tolist() == [1, 1, 0, 1, 1, 1, 0, 0, 1, 1]


@claim("Two states", "stays after a win", "changes after a loss")
def _(system):
    assert system.players[0].respond([True, False, True, False]) == [0, 1, 1, 0]


@claim("Beat Tsetlin with six states", "This is L", "sure moves and no trap")
def _(system):
    assert system.players[0].behaves_like(tw.linear(2, 3))
    assert system.players[0].behaves_like(tw.best_automaton(system.game, 6))


@claim("A harsh medium", "In this medium", "sure moves and no trap", "Krinsky's D")
def _(system):
    trapping = tw.automaton(
        action_of=[0, 0, 0, 1, 1, 1], on_win=[1, 2, 2, 4, 5, 5], on_loss=[3, 3, 2, 0, 0, 5]
    )
    assert tw.System(system.game, trapping).payoff() > system.payoff()
    harsher = tw.medium(win=[0.2, 0.1])
    assert not system.players[0].behaves_like(tw.best_automaton(harsher, 6))
    assert system.players[0].behaves_like(tw.krinsky(2, 3))
    assert system.players[0].behaves_like(tw.best_automaton(system.game, 6))


@claim("Stubbornness pays", "beats L", "590 plays, not 76")
def _(system):
    tsetlin = tw.System(system.game, tw.linear(2, 2))
    assert system.payoff() > tsetlin.payoff()
    assert (system.waiting_time(), tsetlin.waiting_time()) == (590, 76)


@claim("Always action 1", "the most", "in the mirror it is the least")
def _(system):
    mirror = tw.System(tw.medium(win=system.game.win.ravel()[::-1]), *system.players)
    assert (system.payoff(), mirror.payoff()) == approx((0.6, 0.2))


@claim("Within 0.001 of the bound", "draw their action", "44,326", "L waits 249")
def _(system):
    assert 0 < 32 / 33 - system.frequencies()[0] < 0.001
    assert system.players[0].draws(0) == {0: 0.5, 1: 0.5}
    assert system.waiting_time() == 44_326
    assert tw.System(system.game, tw.linear(2, 3)).waiting_time() == 249
