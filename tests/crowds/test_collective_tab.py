"""The Collective tab's three games, driven without a browser."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.stand_in import paused
from tsetlin_widgets.games import graphs, network_rules
from tsetlin_widgets.plots.style import signed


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
