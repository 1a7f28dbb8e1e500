"""Network games against SciPy's sparse products, and the cost of large tables and frames."""

import contextlib
import tracemalloc
from functools import partial

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np

import tsetlin_widgets as tw
from tsetlin_widgets.games import network_rules

from .measure import digits, heading, interleaved, ms, row, times

VOTER = tw.linear(2, 3)
GRAPHS = {
    "ring": nx.cycle_graph,
    "torus": lambda nodes: nx.grid_2d_graph(*[round(nodes**0.5)] * 2, periodic=True),
    "small world": lambda nodes: nx.watts_strogatz_graph(nodes, 4, 0.1, seed=1),
    "12 at random": lambda nodes: nx.random_regular_graph(12, nodes, seed=1),
}


def sparse_network(links, plays):
    """States 0 to 2 play 0 and 3 to 5 play 1; the table is indexed by 2 · state + won."""
    generator, table, degrees = np.random.default_rng(1), VOTER.tables.targets, links.sum(axis=1)
    states, wins = 3 * generator.integers(2, size=len(degrees)), np.zeros(len(degrees), int)
    for _ in range(plays):
        signs = np.where(states >= 3, 1.0, -1.0)
        won = generator.random(len(degrees)) < 0.5 + 0.4 * signs * (links @ signs) / degrees
        wins += won
        states = table[2 * states + won]
    return wins


def scaling():
    columns = ("Graph", "Nodes", "Edges", "Making the game, ms", "ns an edge and play", "Ratio")
    heading("Networks, against NumPy with a sparse matrix", *columns)
    for name, make in GRAPHS.items():
        for nodes in (100, 1_024, 10_000):
            graph, plays = make(nodes), 10**7 // max(nodes, 1_000)
            build = partial(tw.network_game, graph, network_rules.agreeing(0.9))
            system = tw.System(build(), *[VOTER] * nodes)
            links = nx.to_scipy_sparse_array(graph, dtype=float)
            making, own, other = interleaved(
                build,
                partial(system.simulate, plays, seed=1),
                partial(sparse_network, links, plays),
                rounds=3,
            )
            edges = graph.number_of_edges()
            cost = digits(1e9 * own / plays / edges)
            row(name, f"{nodes:,}", f"{edges:,}", ms(making), cost, times(other / own))


def peak(work):
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{most / 1e6:,.0f}"


def draw_plays(size):
    wins = np.random.default_rng(size).integers(2, size=(2, size, size))
    with contextlib.suppress(tw.checks.Refusal):
        tw.plots.plays(tw.System(tw.game(win=wins), *[tw.linear(size, 1)] * 2)).figure.canvas.draw()
    plt.close("all")


def large_inputs():
    heading("Large inputs", "Task", "Peer", "ms", "Peer, ms", "Ratio", "Peak, MB", "Peer, MB")

    def compare(name, peer_name, ours, peer):
        own, other = interleaved(ours, peer, rounds=3)
        row(name, peer_name, ms(own), ms(other), times(other / own), peak(ours), peak(peer))

    doubles = np.random.default_rng(1).random((3, 188, 188, 188))
    makers = (partial(tw.game, win=own) for own in (doubles.astype(np.float32), doubles))
    compare("`game`, 20 M entries in float32", "the same in float64", *makers)
    del doubles, makers

    system = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5))
    run = system.simulate(1_000, 10**6, seed=1)
    name = "`to_frame`, 10⁶ runs of 1,000 plays"
    compare(name, "`curves`, which is one of its columns", run.to_frame, run.curves)
    del run
    whole = peak(lambda: system.simulate(1_000, 10**6, seed=1).to_frame())
    row("The same with its simulation", *["—"] * 4, whole, "—")

    drawings = (partial(draw_plays, size) for size in (100, 20))
    compare("`plots.plays`, 100×100: refused", "20×20, the largest drawn", *drawings)


def report():
    scaling()
    large_inputs()
