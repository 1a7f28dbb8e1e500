"""The pictures of a network show the run's own actions, in the right places."""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn
from tests.views.pictures import faults
from tests.views.test_plot_numbers import numbers
from tsetlin_widgets.games import graphs
from tsetlin_widgets.games import network_rules as rules
from tsetlin_widgets.plots import panels
from tsetlin_widgets.plots.board import Board, Panel
from tsetlin_widgets.plots.network_layout import laid_out
from tsetlin_widgets.plots.svg_renderer import FragmentRenderer
from tsetlin_widgets.studies.analysis import Analysis

ROWS = [[Panel(panels.Network, {}), Panel(panels.SpaceTime, {})]]
GRAPHS = {
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(500),
    "in pieces": nx.disjoint_union(nx.petersen_graph(), nx.empty_graph(3)),
    "ring": graphs.ring(12),
    "long ring": graphs.ring(3_000),
    "torus": graphs.torus(5, 8),
    "small world": graphs.small_world(90),
    "directed": nx.gn_graph(12, seed=1),
    "forest": nx.disjoint_union(nx.balanced_tree(2, 8), nx.path_graph(5)),
    "with places": nx.random_geometric_graph(40, 0.2, seed=1),
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def played(graph, plays=20, actions=2):
    game = tw.network_game(graph, rules.agreeing(0.8), actions)
    return tw.System(game, *[tw.linear(actions, 2)] * game.players).simulate(plays, 2, seed=1)


def marked(ax):
    return np.asarray(ax.images[0].get_array())[..., 3] > 0


def test_a_grid_is_drawn_row_by_row():
    run = played(nx.grid_2d_graph(4, 7))
    assert (marked(tw.plots.network(run)) == run.position()[1].reshape(4, 7)).all()


def test_each_dot_has_its_action_and_its_given_place():
    graph = nx.path_graph(9)
    nx.set_node_attributes(graph, {node: (node, node % 2) for node in graph}, "pos")
    run = played(graph, actions=3)
    everyone, *later = (own for own in tw.plots.network(run).lines if own.get_marker() == "o")
    x, y = everyone.get_data()
    assert np.diff(x) == pytest.approx(abs(np.diff(y))) and len(later) == 2
    for action, dots in enumerate(later, 1):
        assert list(dots.get_xdata()) == list(x[run.position()[1] == action])


def test_a_history_runs_downwards_to_the_present():
    game = tw.network_game(graphs.ring(7), rules.elementary(90))
    run = tw.System(game, *[tw.linear(2, 1)] * 7, start=[0, 0, 0, 1, 0, 0, 0]).simulate(0)

    def picture(**options):
        rows = marked(tw.plots.space_time(run, **options))
        return ["".join(".#"[int(cell)] for cell in row) for row in rows]

    assert picture() == ["...#..."]
    run.advance(3)
    assert picture() == ["...#...", "..#.#..", ".#...#.", "#.#.#.#"]
    assert picture(window=2, nodes=3) == [".#.", "#.#"]


@pytest.mark.parametrize("name", [name for name in GRAPHS if name != "torus"])
def test_every_node_has_a_place_of_its_own_in_the_box(name):
    places = laid_out(played(GRAPHS[name], 0).system.game.network, 30, 20).places
    assert ((places >= 0) & (places <= (30, 20))).all()
    assert len(np.unique(places, axis=0)) == len(places)


def test_a_reused_board_draws_as_a_fresh_one():
    def drawn(board, run):
        board.update(ROWS, 60, Analysis.of(run.system))
        board.follow(run)
        parts = [own for plot in board.plots for own in plot.ax.get_children()]
        return sorted(filter(None, map(FragmentRenderer().fragment, parts)))

    board = Board(13)
    for name, actions in [("ring", 4), ("torus", 2), ("directed", 2), ("long ring", 3)]:
        run = played(GRAPHS[name], actions=actions)
        assert drawn(board, run) == drawn(Board(13), run)
        assert not faults(board)


def test_their_numbers_are_in_the_data_and_the_script():
    run = played(GRAPHS["ring"], 40)
    analysis, now = Analysis.of(run.system), (run.position()[1] + 1).tolist()
    recorded, printed = numbers(ROWS[0][0], analysis, run)
    assert recorded["action now"] == now
    share = np.mean(np.roll(now, 1) == now)
    assert recorded["share of neighbours who agree now"] == [share]
    assert printed["Share of neighbours who agree:"] == [share]
    recorded, script = numbers(ROWS[0][1], analysis, run)[0], {"run": run, "system": run.system}
    for panel in ROWS[0][:2]:
        exec("\n".join(panel.plot.statements(analysis, **panel.options)), script)
    past, coming = script["history"] + 1, script["actions"] + 1
    assert recorded["action"] == np.ravel([*past, coming]).tolist()
    assert (past == run.trace().actions[-29:] + 1).all() and coming.tolist() == now


def test_other_games_and_vast_windows_are_refused():
    alone = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 2)).simulate(5)
    for plot in (tw.plots.network, tw.plots.space_time):
        with pytest.raises(ValueError, match="for a network game"):
            plot(alone)
    with pytest.raises(ValueError, match="window is 0"):
        tw.plots.space_time(played(GRAPHS["ring"]), window=0)
    with pytest.raises(ValueError, match="window is 4000"):
        tw.plots.space_time(played(GRAPHS["long ring"]), window=4_000)


def test_a_ring_from_code_is_explored_with_its_history():
    explorer = tw.explore(played(nx.cycle_graph(30), 0).system)
    page = StandIn(explorer).paint()
    assert "The network of run 1" in page.pictures() and "The history of" in page.pictures()
    explorer.close()
