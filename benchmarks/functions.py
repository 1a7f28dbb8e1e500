"""Every public function, on a usual input and on one ten times larger."""

import tempfile
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import tsetlin_widgets as tw

from .measure import heading, interleaved, ms, row, times
from .peers import crowd, duel, random_game, reward

L, B = tw.linear, tw.tsetlin_krylov


def chances(*shape):
    return np.random.default_rng(5).uniform(0.1, 0.9, shape).round(2)


def alone(depth, family=L):
    return tw.System(tw.medium(win=[0.8, 0.6]), family(2, depth))


def changing(depth, payoff=0.6, rate=0.01):
    game = tw.switching_medium(payoff=[[payoff, -payoff], [-payoff, payoff]], switch=rate)
    return tw.System(game, L(2, depth))


def deterministic(cells):
    win = np.random.default_rng(5).integers(2, size=(2, cells // 5, 5))
    return tw.System(tw.game(win=win), L(cells // 5, 1), L(5, 1), start=(0, 0))


def scheme(runs):
    return tw.System(tw.medium(win=[0.8, 0.6]), tw.reward_inaction(2, 0.01)).simulate(
        10**4, runs, 1
    )


def sweep(points, **options):
    return tw.sweep(
        changing,
        depth=range(1, 6),
        rate=np.linspace(0.01, 0.4, points // 5),
        progress=False,
        **options,
    )


def drawn(axes):
    figure = np.ravel(axes)[0].figure
    figure.canvas.draw()
    plt.close(figure)


def read(cells):
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "game.csv"), chances(cells // 5, 5), "%.2f", ";")
        tw.read_game(path)


def own_automaton(states):
    order = np.arange(states)
    return tw.automaton(action_of=order % 2, on_win=order[::-1], on_loss=np.roll(order, 1))


def export(kind, runs):
    explorer = tw.explore(runs=runs)
    explorer.run.advance(100_000 - explorer.run.plays)
    return partial(explorer.export, kind)


# A name with a place for the size, the usual size, and what to time.
CALLS = [
    (
        "linear, krinsky, krylov, tsetlin_krylov with tables, depth {}",
        1_000,
        lambda n: [f(2, n).tables for f in (L, B, tw.krinsky, tw.krylov)],
    ),
    ("automaton, {} states", 100, own_automaton),
    ("graph, depth {}", 50, lambda n: L(2, n).graph()),
    (
        "respond, {} outcomes",
        1_000,
        lambda n: B(3, 5).respond([True, False, False, True] * (n // 4), seed=1),
    ),
    ("medium, {} actions", 6, lambda n: tw.medium(win=chances(n))),
    ("zero_sum, {} cells", 25, lambda n: tw.zero_sum(win=chances(n // 5, 5))),
    ("game, {} cells", 25, lambda n: tw.game(win=chances(2, n // 5, 5))),
    (
        "switching_medium, {} regimes",
        3,
        lambda n: tw.switching_medium(win=chances(n, 3), switch=0.1),
    ),
    (
        "goore and System, {} voters",
        1_000,
        lambda n: tw.System(tw.goore(reward, voters=n), *[L(2, 3)] * n),
    ),
    ("read_game, {} cells", 25, read),
    ("payoff, in a medium, depth {}", 50, lambda n: alone(n).payoff()),
    ("payoff, changing medium, depth {}", 50, lambda n: changing(n).payoff()),
    ("payoff, two L, 3×3, depth {}", 30, lambda n: duel(random_game(3, 7), L, n).payoff()),
    ("payoff, two K, 3×3, depth {}", 10, lambda n: duel(random_game(3, 7), tw.krylov, n).payoff()),
    (
        "payoff, general 3×3 game, depth {}",
        4,
        lambda n: tw.System(tw.game(win=chances(2, 3, 3)), L(3, n), L(3, n)).payoff(),
    ),
    ("frequencies, two B, depth {}", 50, lambda n: duel(random_game(3, 7), B, n).frequencies()),
    ("occupancy, depth {}", 50, lambda n: alone(n).occupancy()),
    (
        "limit, value and chance, {} cells",
        25,
        lambda n: [
            (s.limit(), s.value(), s.chance())
            for s in [tw.System(tw.zero_sum(win=chances(n // 5, 5)), B(n // 5, 1), B(5, 1))]
        ],
    ),
    ("horizon to 10¹⁵, {} states", 50, lambda n: alone(n // 2).horizon([10**3, 10**15])),
    ("waiting_time, {} states", 20, lambda n: alone(n // 2).waiting_time()),
    (
        "cycles, plays and play_graph, {} cells",
        20,
        lambda n: [(s.cycles(), s.plays(50), s.play_graph()) for s in [deterministic(n)]],
    ),
    ("simulate, 12 runs of {} plays", 100_000, lambda n: alone(5).simulate(n, 12, 1)),
    ("simulate a scheme, {} runs of 10,000", 12, scheme),
    (
        "simulate distribution_game, {} players, 10,000 plays",
        5,
        lambda n: tw.System(tw.distribution_game(chances(7), n), *[B(7, 5)] * n).simulate(10**4),
    ),
    ("simulate and first_passage, {} runs", 12, lambda n: scheme(n).first_passage(0.99)),
    ("simulate and trace, {} plays", 10_000, lambda n: alone(5).simulate(n).trace()),
    ("simulate and to_frame, {} runs", 12, lambda n: alone(5).simulate(10**4, n).to_frame()),
    ("best_depth, up to {}", 32, lambda n: tw.best_depth(changing(1), n)),
    (
        "best_depth, {} media (Tsetlin's table has 36)",
        36,
        lambda n: [
            tw.best_depth(changing(1, a, d))
            for a in np.linspace(0.1, 0.8, n // 6)
            for d in (0.001, 0.01, 0.032, 0.1, 0.32, 0.45)
        ],
    ),
    (
        "least_depth, {} actions",
        2,
        lambda n: tw.least_depth(
            tw.System(tw.medium(win=np.linspace(0.3, 0.6, n)), L(n, 1)), share=0.95
        ),
    ),
    ("sweep, exact, {} points", 50, sweep),
    ("sweep, simulated, {} points", 50, lambda n: sweep(n, steps=10**4, seed=1)),
    ("plots.state_graph, depth {}", 5, lambda n: drawn(tw.plots.state_graph(alone(n)))),
    (
        "plots.convergence, {} runs",
        12,
        lambda n: drawn(tw.plots.convergence(alone(5).simulate(10**5, n))),
    ),
    ("plots.memory, up to {}", 12, lambda n: drawn(tw.plots.memory(changing(3), max_depth=n))),
    ("plots.compare, depth {}", 5, lambda n: drawn(tw.plots.compare(alone(1).game, [L, B], n))),
    ("plots.cells, {} cells", 10, lambda n: drawn(tw.plots.cells(deterministic(n)))),
    ("plots.plays, {} cells", 10, lambda n: drawn(tw.plots.plays(deterministic(n)))),
    (
        "plots.timeline, {} plays",
        10**5,
        lambda n: drawn(tw.plots.timeline(changing(3).simulate(n))),
    ),
    ("plots.probabilities, {} runs", 12, lambda n: drawn(tw.plots.probabilities(scheme(n)))),
    (
        "plots.crowd and votes, {} voters",
        100,
        lambda n: [drawn(f(crowd(n, 1000))) for f in (tw.plots.crowd, tw.plots.votes)],
    ),
    (
        "plots.heat_map with its sweep, {} points",
        50,
        lambda n: drawn(tw.plots.heat_map(sweep(n), "depth", "rate")),
    ),
    ("explore, depth {}", 5, lambda n: tw.explore(alone(n)).close()),
    (
        "explore, link and from_link, depth {}",
        5,
        lambda n: tw.from_link(tw.explore(alone(n)).link()).close(),
    ),
]


def report():
    heading("Functions", "Call", "ms", "Ten times larger, ms", "Growth")
    timed = [
        (name, size, partial(call, size), partial(call, 10 * size)) for name, size, call in CALLS
    ]
    for kind in ("pdf", "svg", "png", "csv", "py"):
        timed.append((f"export {kind}, {{}} runs", 10, export(kind, 10), export(kind, 100)))
    for name, size, usual, larger in timed:
        small, large = interleaved(usual, larger, rounds=5, budget=1)
        row(name.format(f"{size:,}"), ms(small), ms(large), times(large / small))

    heading("Refusals of systems that are too large", "System", "ms")
    general = tw.game(win=chances(2, 3, 3))
    for name, build in {
        "Two L, 3×3 zero-sum, depth 10⁶": lambda: duel(random_game(3, 7), L, 10**6),
        "Two L, 3×3 zero-sum, depth 1,400": lambda: duel(random_game(3, 7), L, 1_400),
        "Two K, 3×3 zero-sum, depth 300": lambda: duel(random_game(3, 7), tw.krylov, 300),
        "Two L, general 3×3, depth 100": lambda: tw.System(general, L(3, 100), L(3, 100)),
        "Two L, general 3×3, depth 400": lambda: tw.System(general, L(3, 400), L(3, 400)),
        "Goore, 30 voters of depth 3": lambda: tw.System(
            tw.goore(reward, voters=30), *[L(2, 3)] * 30
        ),
    }.items():
        row(name, ms(interleaved(partial(refused, build), rounds=3)[0]))


def refused(build):
    try:
        build().payoff()
    except tw.NoExactResult:
        return
    raise AssertionError("It was solved.")
