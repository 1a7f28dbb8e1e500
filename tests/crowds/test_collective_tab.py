"""The Collective tab's three games, driven without a browser."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tsetlin_widgets.games import graphs, network_rules
from tsetlin_widgets.numerics.work import LIVE
from tsetlin_widgets.plots.style import signed
from tsetlin_widgets.studies.analysis import Analysis
from tsetlin_widgets.widgets.tab import MAX_SPEED


def played(example, **settings):
    page = paused(tw.explore(example), plays=8)
    for label, value in settings.items():
        page.set(label.replace("_", " "), value)
    return page


def test_it_opens_with_an_exact_w_and_the_part_of_its_curve_that_is_affordable():
    page = played("Ten voters find the peak")
    assert page.cards()[0] == signed(page.explorer.system.payoff())
    data = page.explorer.export("csv").decode()
    assert sum(line.startswith("W(n),") for line in data.splitlines()) == 3
    assert "too many states" in page.pictures()


def test_no_game_loses_its_settings_while_another_is_played():
    page, systems = played("A hundred miss it", Voters=200), {}
    changes = {
        "Goore game": ("Peak", 0.7),
        "Distribution game": ("Players", 50),
        "Network": ("Shape", "Small world"),
    }
    for game, change in changes.items():
        systems[game] = page.gesture("Game", chosen=game).paint(2).set(*change).explorer.system
    assert [len(own.players) for own in systems.values()] == [200, 50, 60]
    assert {game: page.set("Game", game).explorer.system for game in changes} == systems


def test_it_says_why_a_large_crowd_stays_near_half_and_the_script_agrees(capsys):
    page = played("A hundred miss it")
    assert "about 0.045, and an even split has over 10³ times" in page.text("sentence")
    exec(page.explorer.export("py").decode().split("tw.plots")[0], {})
    assert "than the peak: 3\n" in capsys.readouterr().out
    assert "towards half" not in page.set("Peak", 0.5).text("sentence")


def test_a_glider_moves_one_cell_diagonally_in_four_steps():
    page = played("Conway's Life", Side=8, Start="A glider").click("Restart")
    run = page.explorer.live.experiment.caught_up().run
    before = run.position()[1].reshape(8, 8)
    after = run.advance(4).position()[1].reshape(8, 8)
    assert before.sum() == 5
    assert (after == np.roll(before, (1, 1), (0, 1))).all()


def test_a_small_network_is_exact_and_one_too_small_is_refused():
    page = played("Neighbours learn to alternate", Memory_depth_n=1, Nodes=4)
    assert page.cards()[0] == signed(page.explorer.system.payoff(None))
    assert page.set("Shape", "Small world").errors() == "A small world needs at least 5 nodes."


def test_life_dies_down_alone_and_boils_with_noise_whatever_the_seed():
    page = played("Conway's Life")
    quiet, noisy = page.explorer.system, played("Conway's Life", Noise=0.03).explorer.system
    for seed in range(5):
        assert quiet.simulate(1_000, seed=seed).position()[1].mean() < 0.12
        assert noisy.simulate(1_000, seed=seed).position()[1].mean() > 0.2
    alive = page.explorer.live.experiment.caught_up().run.position()[1].mean()
    assert page.text("card2").startswith(f"Live cells {alive:.1%}")
    assert page.text("sentence").endswith("about 10⁷⁵³ states and is too large to solve exactly.")


@pytest.mark.parametrize("example", ["Conway's Life", "Rule 30", "Neighbours learn to agree"])
def test_a_network_script_prints_a_few_lines_and_each_once(example, capsys):
    exec(played(example).explorer.export("py").decode().split("tw.plots")[0], {})
    lines = capsys.readouterr().out.splitlines()
    assert len(set(lines)) == len(lines)
    assert max(map(len, lines)) < 100


def test_a_listed_reward_has_no_sliders_and_goes_only_by_its_button():
    page = paused(tw.explore(tw.System(tw.goore([0, 0.2, 0.6, 0.4]), *[tw.linear(2, 1)] * 3)))
    assert "Peak" not in page and "Width" not in page
    assert page.click("Replace it with a bell")["Peak"] == "0.67"
    assert page.explorer.system.game.vote_rewards[0] == pytest.approx(0.2)


def test_it_says_at_once_that_the_exact_curve_is_to_come_and_the_runs_are_far_from_w():
    page = played("One outcome for all", Memory_depth_n=1)
    page.gesture("Voters", typed="1000").paint(2).gesture("Memory depth n", typed="30")
    for _ in range(20):
        if "far from W" in page.paint(1).text("sentence"):
            break
    assert "still being worked out. The runs are far from W." in page.text("sentence")


def test_a_curve_that_is_dear_at_every_depth_stops_early_in_an_explorer():
    game = tw.goore(lambda yes: 0.8 - abs(yes - 0.3), voters=5_000, common=True)
    analysis = Analysis.of(tw.System(game, *[tw.linear(2, 1)] * 5_000), limits=LIVE)
    assert 1 < len(analysis.curve(analysis.family, range(1, 13)).value) < 9


def test_a_curve_of_one_point_or_none_is_described_as_such():
    page = played("A hundred miss it")
    assert "−0.2852 at depth 1 only." in str(page.descriptions)
    assert "no exact value is known." in str(page.set("Voters", 10_000).descriptions)


JOBS = tw.distribution_game([0.2, 0.9, 0.5], 3, True, labels=["$a$", "<b>", "c"])
RULE_110 = tw.network_game(
    graphs.ring(30), win=network_rules.elementary(110, 0.01), labels=["dead", "alive"]
)


@pytest.mark.parametrize("game", [JOBS, RULE_110, tw.goore([0.1, 0.9, 0.3, 0.2], common=True)])
def test_a_crowd_from_code_opens_in_it_and_fits_in_a_link(game):
    system = tw.System(game, *[tw.linear(game.actions[0], 1)] * game.players)
    explorer = tw.explore(system)
    assert (explorer.live.tab.title, explorer.system) == ("Collective", system)
    assert tw.from_link(explorer.live.experiment.link_value()).system == system


def test_listed_values_stay_while_a_further_strategy_gets_its_own():
    page = paused(tw.explore(tw.System(JOBS, *[tw.linear(3, 1)] * 3)), plays=8)
    assert "Value of the first" not in page
    game = page.set("Strategies", 4).set("Value of the rest", 0.7).explorer.system.game
    assert game.rule.shared_values.tolist() == [0.2, 0.9, 0.5, 0.7]


def test_a_chain_on_which_iteration_stalls_at_its_own_rounding_is_still_solved():
    game = tw.distribution_game([0.9, 0.33, 0.33, 0.33], 4)
    system = tw.System(game, *[tw.tsetlin_krylov(4, 8)] * 4)
    simulated = system.simulate(100_000, runs=16, seed=1).payoff(None).mean()
    assert system.payoff() == pytest.approx(simulated, abs=0.002)


def test_the_spread_shows_the_exact_numbers_and_the_players_of_the_first_run():
    system = tw.System(JOBS, *[tw.linear(3, 2)] * 3)
    run = system.simulate(100, seed=1)
    ax = tw.plots.spread(run)
    ticks, dots = ax.lines
    np.testing.assert_allclose(ticks.get_ydata()[::3], system.spread())
    assert list(dots.get_xdata()) == sorted(run.position()[1])
    assert ax.get_xticklabels()[0].get_text() == "$a$ (0.20)"
    with pytest.raises(ValueError, match="for a crowd"):
        tw.plots.spread(tw.System(tw.medium(win=[0.5, 0.6]), tw.linear(2, 1)))
    plt.close("all")


def test_only_players_who_follow_a_rule_are_said_to():
    page = played("Conway's Life", Side=8)
    assert "and so follows the rule" in page.text("sentence")
    assert "choose L of depth 1" in page.set("Memory depth n", 3).text("sentence")


def test_another_game_plays_once_the_runs_have_ended_by_themselves():
    page = StandIn(tw.explore("A hundred miss it", horizon=10, speed=MAX_SPEED)).paint()
    assert "Play" in page
    assert page.set("Game", "Network").explorer.run.plays == 10
