"""The Race tab, its examples' claims, and the explorer of a function's parameters."""

import csv
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tsetlin_widgets.tabs.race import Race

EXAMPLES = {own.name: own for own in Race.examples()}
TWO = tw.medium(win=[0.8, 0.6])


def raced(name, steps=None, runs=300):
    contest, tab = EXAMPLES[name].system, EXAMPLES[name].tab
    return tw.race(contest.game, contest.learners, steps or tab.horizon, runs, 2, tab.level).table()


def wins(table, row):
    """Whether its regret is the least, by four standard errors."""
    others = table.drop(table.index[row])
    return table.regret.iloc[row] < (others.regret - 4 * others.regret_error).min()


def test_six_states_win_early_and_lose_late():
    name = "Six states, early and late"
    assert EXAMPLES[name].system.learners[0].states == 6
    assert wins(raced(name, 50, 20_000), 0)
    late = raced(name, runs=50)
    assert late.regret.iloc[0] > 2 * late.regret.iloc[1:].max()


@pytest.mark.parametrize(
    ("name", "plays"),
    [("Ten actions", [1_130, 740]), ("Ten actions, a close second", [3_700, 2_700])],
)
def test_the_pursuit_schemes_settle_as_claimed(name, plays):
    table = raced(name)
    assert table.accuracy.tolist() == pytest.approx([0.99] * 3, abs=0.02)
    assert table.plays.iloc[:2].tolist() == pytest.approx(plays, rel=0.1)
    assert table.plays.iloc[2] > table.plays.iloc[0] and not table.unsettled.iloc[:2].any()


def test_it_pays_to_forget():
    assert EXAMPLES["It pays to forget"].system.learners[0].states == 4
    assert wins(raced("It pays to forget", runs=50), 0)


def test_a_race_has_the_runs_of_simulate_and_of_settling():
    game = tw.switching_medium(win=[[0.8, 0.6], [0.5, 0.1]], switch=0.1)
    learners = [tw.pursuit(2, 0.05), tw.krylov(2, 2), tw.discretised_reward_inaction(2, 10)]
    race = tw.race(game, learners, 777, 40, 3, 0.9)
    for index, system in enumerate(race.systems):
        run, (plays, regret, error) = system.simulate(777, 40, 3), race.regret(index)
        assert regret[-1] == pytest.approx(run.regret().mean())
        assert error[-1] == pytest.approx(stats.sem(run.regret()))
        assert (race.chance_of_best(index).mean == run.chance_of_best(plays)).all()
    assert race.settling(0) == race.systems[0].settling(0.9, 40, 3, 777)
    table = race.table()
    assert table.regret.iloc[1] == pytest.approx(race.systems[1].regret(777))
    assert table.plays.iloc[2] == race.systems[2].settling(0.9).plays
    for plot in (tw.plots.regret, tw.plots.chance_of_best, tw.plots.standings):
        plt.close(plot(race).figure)


def page_of(*arguments, **settings):
    return StandIn(tw.explore(*arguments, speed=10**9, **settings)).paint()


def test_fewer_learners_and_actions_lose_nothing():
    page = page_of("Ten actions", runs=10, horizon=100)
    page.set("Learners", 6)
    page.set("Kind of learner 6", "Discretised reward–inaction")
    before = page.pictures()
    for name, size in (("Learners", 1), ("Actions", 3), ("Learners", 6), ("Actions", 10)):
        page.set(name, size)
        assert not page.errors()
    assert page.pictures() == before


def test_a_link_repeats_the_race():
    page = page_of("It pays to forget", runs=10, horizon=300)
    page.set("Kind of learner 2", "ε-greedy")
    page.set("Epsilon of learner 2", "0.3")
    again = StandIn(tw.from_link(page.explorer.link())).paint()
    assert (again.cards(), again.descriptions) == (page.cards(), page.descriptions)


def leaning(p, action, reward, totals, pulls):
    p *= 1 - 0.1 * reward
    p[action] += 0.1 * reward


def test_a_race_from_code_is_explored_and_exported(capsys):
    game = tw.medium(reward=[stats.beta(4, 2), stats.beta(2, 2)])
    learners = [tw.scheme(2, leaning, name="=Mine"), tw.discretised_reward_inaction(2, 20)]
    race = tw.race(game, learners, 500, 20, 1)
    page = page_of(race)
    assert page["Kind of learner 1"] == "Yours: =Mine" and "Win probability p₁" not in page
    assert page.cards()[0] == f"{race.systems[1].regret(500):.1f}"

    rows = list(csv.DictReader(io.StringIO(page.explorer.export("csv").decode("utf-8-sig"))))
    data = [float(row["value"]) for row in rows if row["quantity"] == "plays to settle"]
    assert data == pytest.approx(race.table().plays.tolist())
    exec(page.explorer.export("py").decode().replace("plt.show()", "plt.close('all')"), {})
    printed = capsys.readouterr().out.splitlines()
    assert [
        float(own.split()[-1]) for own in printed if own.startswith("Plays to settle, p")
    ] == data


def test_a_function_gets_a_slider_for_each_parameter():
    def build(depth, second, first=0.8, labels=None):
        return tw.System(tw.medium(win=[first, second]), tw.linear(2, depth))

    page = page_of(build, second=(0.1, 0.7), depth=3, horizon=100)
    assert (page["Memory depth n"], page["second"], page["first"]) == ("3", "0.40", "0.80")
    page.set("second", "0.65")
    page.set("Memory depth n", 7)
    assert page.cards()[0] == f"{build(7, 0.65).payoff():.4f}"
    page.set("first", 3)
    assert "Your function failed at depth=7, second=0.65, first=3.0" in page.errors()
    with pytest.raises(ValueError, match=r"like second=\(0.01, 0.5\)"):
        tw.explore(build)


@pytest.mark.parametrize("function", [tw.pursuit, lambda rate: tw.pursuit(2, rate)])
def test_a_scheme_is_explored_by_its_rate(function):
    page = page_of(function, game=TWO, rate=(0.01, 0.5), horizon=100)
    page.gesture("Learning rate", moved=0).paint()
    run = tw.System(TWO, tw.pursuit(2, 0.01)).simulate(100, 12, 1)
    assert page.cards()[1].startswith(f"{run.payoff().mean():.4f}")


def test_rewards_between_0_and_1_are_not_lost_in_an_explorer():
    system = tw.System(tw.medium(reward=[0.8, 0.6]), tw.reward_inaction(2, 0.1))
    assert tw.from_link(tw.explore(system).link()).system == system


@pytest.mark.parametrize("kind", ["Discretised pursuit", "Thompson sampling"])
@pytest.mark.parametrize(
    "example", ["A good and a better action", "Three seasons", "DUEL", "CROWD"]
)
def test_the_new_kinds_play_in_the_other_tabs(kind, example):
    duel = tw.System(tw.zero_sum(win=np.eye(2) * 0.6 + 0.2), *[tw.tsetlin_krylov(2, 2)] * 2)
    page = page_of({"DUEL": duel, "CROWD": "A thousand voters"}.get(example, example), horizon=50)
    for label in [own for own in page.controls() if own.startswith("Kind")]:
        page.set(label, kind)
    assert not page.errors() and "…" not in page.cards()
    assert any("±" in card for card in page.cards())


def test_a_race_stopped_short_says_so_and_its_cards_speak_of_one_span():
    page = page_of("Six states, early and late", horizon=50)
    assert "Stopped" not in page.text("sentence")
    page.set("Horizon", 1_000)
    assert page.text("sentence").startswith("Stopped at play 50 of 1,000. Press Play")
    assert "in 50 plays" in page.text("card0") and "in 50 plays" in page.text("card1")
    assert page.cards()[0] == f"{tw.System(TWO, tw.linear(2, 3)).regret(50):.2f}"
    page.click("Play")
    assert "Stopped" not in page.text("sentence") and "in 1,000 plays" in page.text("card0")


def test_exact_settling_is_marked_and_does_not_win_before_its_time():
    race = tw.race(TWO, [tw.discretised_reward_inaction(2, 100), tw.pursuit(2, 0.1)], 50, 50, 1)
    assert race.table().waited.tolist() == [np.inf, 50]
    page = page_of(race)
    assert "no cut-off" in page.pictures() and page.cards()[3] == "—"


@pytest.mark.parametrize(
    ("rates", "verdict"),
    [((0.1, 0.1), "Tied"), ((0.1, 0.101), "Too close to call"), ((0.2, 0.02), "R–I, rate 0.2")],
)
def test_a_winner_is_named_only_for_a_clear_lead(rates, verdict):
    race = tw.race(TWO, [tw.reward_inaction(2, rate) for rate in rates], 5_000, 50, 1)
    assert page_of(race).cards()[3] == verdict


def test_alike_actions_tie_everyone():
    race = tw.race(tw.medium(win=[0.7, 0.7]), [tw.linear(2, 3), tw.ucb(2)], 100, 10, 1)
    assert page_of(race).cards()[1:3] == ["Tied", "Tied"]


def test_rows_keep_their_parameters_and_all_differ():
    learners = [*[tw.scheme(2, leaning, name="Mine")] * 2, tw.discretised_reward_inaction(2, 20)]
    race = tw.race(TWO, learners, 10, 10, 1)
    assert race.table().index.tolist()[:2] == ["Mine (1)", "Mine (2)"]
    narrow = StandIn(tw.explore(race), width=760).paint()
    assert re.search("D-R–I, (resolution )?20", narrow.pictures())


def test_the_other_regimes_are_described():
    assert "p₁ and p₂ swap" in page_of("It pays to forget", runs=10, horizon=100).text("sentence")


def test_a_built_in_kind_takes_its_other_arguments():
    start = [0.5, 0.25, 0.25]
    explorer = tw.explore(tw.pursuit, actions=3, initial=start, rate=(0.01, 0.5))
    assert explorer.system.players[0].initial == tuple(start)
    assert tw.explore(tw.linear, actions=3, depth=2).system.players[0] == tw.linear(3, 2)


def test_one_straggler_does_not_hand_the_title_to_a_slower_learner():
    explorer = tw.explore("Ten actions", horizon=5_000)
    page = paused(explorer, plays=5_000)
    pursuit, discretised = (explorer.run.settling(at) for at in (0, 1))
    assert (pursuit.unsettled, discretised.unsettled) == (
        0,
        1,
    ) and discretised.plays < pursuit.plays
    assert page.cards()[3] == "Not yet known" and "D-pursuit leads; 1 of" in page.text("card3")
    assert (
        paused(tw.explore("Ten actions"), plays=EXAMPLES["Ten actions"].tab.horizon).cards()[3]
        == "D-pursuit"
    )
