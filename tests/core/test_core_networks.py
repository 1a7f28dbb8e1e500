"""Games on a graph: against reference values, cellular automata, and the same game as tables."""

import json
import pickle
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets import spec
from tsetlin_widgets.games import graphs
from tsetlin_widgets.games import network_rules as rules

RINGS = json.loads((Path(__file__).parents[1] / "data" / "ring.json").read_text())
CELL = tw.linear(2, 1)
# Directed, with a node that hears nobody, one that hears itself, and neighbours out of order.
TANGLE = nx.DiGraph([("c", "a"), ("d", "b"), ("a", "b"), ("b", "b"), ("b", "a"), ("c", "b")])


def everywhere(game, learner, start=None):
    return tw.System(game, *[learner] * game.players, start=start)


def lopsided(own, others):
    """It depends on the order of the neighbours."""
    return (3 * own + sum((7 * at + 2) * action for at, action in enumerate(others)) + 1) % 11 / 10


def as_tables(graph, win, actions):
    nodes = list(graph)
    heard = graph.predecessors if graph.is_directed() else graph.neighbors
    tables = np.empty((len(nodes), *[actions] * len(nodes)))
    for play in product(range(actions), repeat=len(nodes)):
        for player, node in enumerate(nodes):
            others = tuple(play[nodes.index(other)] for other in heard(node))
            tables[player][play] = win(play[player], others)
    return tw.game(win=tables)


@pytest.mark.parametrize("case", RINGS)
def test_reference_rings(case):
    ring, table = nx.cycle_graph(case["players"]), case["win"]
    game = tw.network_game(ring, win=lambda own, others: table[own][sum(others)])
    assert game == tw.network_game(ring, win=table)
    system = everywhere(game, getattr(tw, case["kind"])(2, case["depth"]))
    assert system.payoff() == pytest.approx(case["payoff"], abs=1e-12)
    run = system.simulate(5_000, 100, seed=1)
    assert abs(run.payoff(None).mean() - system.horizon(5_000, None).mean[0]) < (
        4 * run.standard_error(None)
    )


@pytest.mark.parametrize(("graph", "actions"), [(TANGLE, 2), (TANGLE, 3), (nx.star_graph(3), 3)])
def test_it_is_the_same_game_as_its_tables(graph, actions):
    game, tables = tw.network_game(graph, lopsided, actions), as_tables(graph, lopsided, actions)
    np.testing.assert_allclose(game.outcomes, tables.outcomes, atol=1e-15)
    for player in (None, *range(game.players)):
        assert game.chance(player) == pytest.approx(tables.chance(player), abs=1e-14)
        (low, high), (least, most) = game.payoff_range(player), tables.payoff_range(player)
        assert low - 1e-15 <= least and most <= high + 1e-15
    learners = [tw.reward_penalty(actions, 0.1), tw.krylov(actions, 2), tw.linear(actions, 2)]
    players = (learners * 2)[: game.players]
    ours, theirs = (tw.System(own, *players).simulate(300, 3, 5) for own in (game, tables))
    assert ours.to_frame().equals(theirs.to_frame())


def test_a_glider_moves_one_cell_diagonally_in_four_plays():
    board = nx.grid_2d_graph(7, 9, periodic=True)
    board.add_edges_from(((r, c), ((r + 1) % 7, (c + d) % 9)) for r, c in board for d in (-1, 1))
    start = rules.pattern(graphs.torus(7, 9), rules.GLIDER)
    for graph in (board, graphs.torus(7, 9, corners=True)):
        run = everywhere(tw.network_game(graph, rules.life()), CELL, start).simulate(0)
        for moved in range(1, 12):
            expected = np.roll(np.reshape(start, (7, 9)), (moved, moved), (0, 1))
            assert (run.advance(4).position()[1].reshape(7, 9) == expected).all()
    assert sum(start) == 5


@pytest.mark.parametrize("number", [30, 110, 184])
def test_a_directed_ring_is_an_elementary_cellular_automaton(number):
    ring = nx.empty_graph(71, nx.DiGraph)
    ring.add_edges_from(((node + side) % 71, node) for node in range(71) for side in (-1, 1))
    history = [np.random.default_rng(number).integers(2, size=71)]
    for _ in range(39):
        cells = history[-1]
        history.append(number >> (4 * np.roll(cells, 1) + 2 * cells + np.roll(cells, -1)) & 1)
    for graph in (ring, graphs.ring(71), nx.cycle_graph(71), nx.cycle_graph(71).to_directed()):
        system = everywhere(tw.network_game(graph, rules.elementary(number)), CELL, history[0])
        assert (system.simulate(40).trace().actions == history).all()


@pytest.mark.parametrize(
    ("graph", "rule", "actions", "message"),
    [
        (nx.path_graph(5), rules.elementary(30), 2, "but node 1 has 1"),
        (nx.cycle_graph(5, nx.DiGraph), rules.elementary(30), 2, "but node 1 has 1"),
        (nx.circulant_graph(5, [2]), rules.elementary(30), 2, "tell left from right"),
        (nx.cycle_graph(5), rules.elementary(30), 3, "a cell has 2"),
        (nx.grid_2d_graph(5, 5), rules.life(), 2, "8 neighbours, but .* is 4"),
        ({"shape": "torus", "rows": 3}, rules.life(), 2, "'columns' is missing"),
        ({"shape": "ring", "nodes": 3, "rows": 3}, rules.life(), 2, "'rows' is unknown"),
        ({"shape": "cube"}, rules.life(), 2, "one of .*torus"),
    ],
)
def test_a_graph_that_does_not_suit_is_refused(graph, rule, actions, message):
    with pytest.raises(ValueError, match=message):
        tw.network_game(graph, rule, actions)


def test_agreeing_takes_a_hub_and_gives_the_game_of_its_function():
    rule, small = rules.agreeing(0.9), nx.barabasi_albert_graph(12, 2, seed=1)
    assert tw.network_game(small, rule) == tw.network_game(small, rule.__call__)
    star = tw.network_game(nx.star_graph(500), rules.agreeing(1))
    assert everywhere(star, CELL, [1] * 501).simulate(5).payoff(None) == 1


def test_agreement_takes_a_list_with_an_action_for_each_node():
    assert graphs.ring(4).agreement([0, 1, 1, 1]) == 0.5
    with pytest.raises(ValueError, match="each of the 4 nodes"):
        graphs.ring(4).agreement([0, 1, 0, 1, 0])


def test_a_small_cellular_automaton_is_exact():
    system = everywhere(
        tw.network_game(graphs.ring(5), rules.elementary(30)), CELL, [0, 0, 1, 0, 0]
    )
    assert system.plays(3) == [(0, 0, 1, 0, 0), (0, 1, 1, 1, 0), (1, 1, 0, 0, 1)]


def test_noise_is_the_chance_that_a_cell_errs():
    game = tw.network_game(graphs.torus(100, 100, corners=True), rules.life(0.03))
    born = everywhere(game, CELL, [0] * 10_000).simulate(1, seed=1).position()[1]
    assert born.mean() == pytest.approx(0.03, abs=0.007)


@pytest.mark.parametrize(("reward", "least", "most"), [(0.95, 0.85, 1), (0.05, 0, 0.15)])
@pytest.mark.parametrize("graph", [graphs.ring(200), graphs.torus(14, 14)], ids=["ring", "torus"])
def test_neighbours_learn_to_agree_or_to_alternate(graph, reward, least, most):
    game = tw.network_game(graph, rules.agreeing(reward))
    actions = everywhere(game, tw.linear(2, 4)).simulate(3_000, seed=2).position()[1]
    assert least <= game.network.agreement(actions) <= most
    assert game.chance(None) == pytest.approx(0, abs=1e-12)


def test_a_small_world_is_simple_undirected_and_always_the_same():
    def as_graph(network):
        return nx.MultiDiGraph(list(zip(network.neighbours, network.listeners, strict=True)))

    lattice = as_graph(graphs.small_world(9, 0))
    assert set(lattice.edges()) == set(nx.circulant_graph(9, [1, 2]).to_directed().edges)
    world = graphs.small_world(2_000, 0.25, seed=3)
    edges = list(as_graph(world).edges())
    assert sorted(edges) == sorted({(far, near) for near, far in edges if near != far})
    assert (world.spans > 2).mean() == pytest.approx(0.25, abs=0.03)
    assert graphs.small_world(8, 0.5).neighbours.tolist() == [
        int(n) for n in "1203403712615646345726"
    ]


@pytest.mark.parametrize(
    "graph",
    [
        TANGLE,
        graphs.ring(5),
        graphs.torus(3, 4),
        graphs.small_world(12, 0.4, 7),
        nx.grid_2d_graph(2, 3),
        nx.random_geometric_graph(6, 0.5, seed=1),
        nx.MultiGraph([(0, 1), (0, 1), (1, 2)]),
        nx.empty_graph(1),
    ],
    ids=lambda own: type(own).__name__,
)
def test_its_spec_is_plain_data(graph):
    game = tw.network_game(graph, lopsided, 3, labels=["a", "b", "c"])
    linked = spec.from_data(json.loads(json.dumps(spec.to_data(game))))
    for twin in (linked, eval(repr(game)), pickle.loads(pickle.dumps(game))):
        assert twin == game and hash(twin) == hash(game) and repr(twin) == repr(game)
        assert (twin.rule.strides == game.rule.strides).all() and (twin.win == game.win).all()
    assert game != tw.network_game(graph, lambda own, others: 0.5, 3, labels=["a", "b", "c"])


def test_a_later_change_to_the_graph_changes_nothing():
    graph = nx.path_graph(3)
    game = tw.network_game(graph, lopsided)
    graph.add_edge(0, 2)
    assert game == tw.network_game(nx.path_graph(3), lopsided) != tw.network_game(graph, lopsided)


def test_too_large_a_degree_is_refused_before_any_call():
    def win(own, others):
        raise AssertionError

    with pytest.raises(ValueError, match=r"Node 1 has 20 neighbours.*the limit is 19,"):
        tw.network_game(nx.star_graph(20), win)
    with pytest.raises(ValueError, match=r"Node 1 has 8 neighbours.*5 actions the limit is 7,"):
        tw.network_game(nx.star_graph(8), win, actions=5)


def test_a_table_by_sums_serves_any_degree():
    yes = np.arange(3_001) / 3_000
    game = tw.network_game(nx.star_graph(3_000), {1: [[1, 1], [1, 1]], 3_000: [1 - yes, yes]})
    assert game.chance(0) == pytest.approx(0, abs=1e-12)
    system = everywhere(game, CELL, [1] * 2_401 + [0] * 600)
    assert system.simulate(1, 300, seed=1).payoff().mean() == pytest.approx(0.6, abs=0.15)
    with pytest.raises(tw.NoExactResult, match="too large"):
        system.payoff()


@pytest.mark.parametrize(
    ("graph", "win", "message"),
    [
        (nx.cycle_graph(3), lambda own, others: 0.6 * sum(others), r"win\(0, \(1, 1\)\) is 1.2,"),
        (nx.cycle_graph(3), lambda own, others: None, r"win\(0, \(0, 0\)\) is None"),
        (nx.cycle_graph(3), lambda own, others: "0.5", "is '0.5', but it must be a probability"),
        (nx.cycle_graph(3), [[0.5, 0.5], [0.5, 0.5]], "for 2 neighbours it must have 2×3"),
        (nx.cycle_graph(3), [[0, 0, 0], [0, -1, 0]], r"win\[1\]\[1\] is -1"),
        (nx.path_graph(3), [[0.5] * 3] * 2, "2 different degrees"),
        (nx.path_graph(3), {2: [[0.5] * 3] * 2}, "no table for the degree 1"),
        (nx.Graph(), lopsided, "number of nodes in graph is 0"),
        ([[0, 1], [1, 0]], lopsided, "must be a networkx graph"),
        ({"shape": "ring", "nodes": 10**9}, lopsided, "from 3 to 100,000"),
        ({"shape": "ring", "size": 5}, lopsided, "'nodes' is missing and 'size' is unknown"),
        ({"neighbours": [[1], [2]]}, lopsided, "nodes are numbered from 0 to 1"),
        ({"neighbours": [[1], [0]], "grid": [2, 2]}, lopsided, "must hold 2 nodes"),
    ],
)
def test_bad_input_is_named(graph, win, message):
    with pytest.raises(ValueError, match=message):
        tw.network_game(graph, win)


def test_a_lone_node_is_a_medium():
    game, medium = tw.network_game(nx.empty_graph(1), [[0.8], [0.3]]), tw.medium(win=[0.8, 0.3])
    ours, theirs = (tw.System(own, tw.reward_penalty(2, 0.1)) for own in (game, medium))
    assert (ours.simulate(200, 3, 1).regret() == theirs.simulate(200, 3, 1).regret()).all()
