import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.views.pictures import MOODS, moody, words
from tsetlin_widgets.plots.lettering import COMPLETE_FAMILY, font_of
from tsetlin_widgets.plots.panels.crowd import peak_words
from tsetlin_widgets.plots.state_layout import GAP, StateLayout
from tsetlin_widgets.presets import preset

SYSTEM = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5))
FONT = font_of((COMPLETE_FAMILY,), "normal")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def has_curve(ax, values):
    drawn = [np.asarray(line.get_ydata(), float) for line in ax.lines]
    return any(y.shape == np.shape(values) and np.allclose(y, values, atol=1e-12) for y in drawn)


def test_convergence_draws_the_run_w_and_the_expectation():
    run = SYSTEM.simulate(10, runs=3, seed=1)
    ax = tw.plots.convergence(run)
    assert has_curve(ax, run.curves()[1][:, 0])
    assert has_curve(ax, [SYSTEM.payoff()] * 2)
    assert has_curve(ax, SYSTEM.horizon([1, 2, 3, 4, 5, 6, 8, 10]).mean)


def test_memory_draws_w_against_the_limit_and_the_value():
    system = preset("A draw that should not be").system
    ax = tw.plots.memory(system, max_depth=6)
    assert has_curve(ax, [system.at_depth(depth).payoff() for depth in range(1, 7)])
    assert has_curve(ax, [0.25, 0.25])
    assert has_curve(ax, [0, 0])
    assert tw.plots.memory(system, log=True).get_xscale() == "log"


def test_compare_draws_every_automaton_on_both_plots():
    game = tw.medium(win=[0.4, 0.2])
    rivals = [tw.linear(2, 3), tw.krinsky, lambda depth: tw.krylov(2, depth)]
    memory, learning = tw.plots.compare(game, rivals, depth=3, horizon=10)
    for family in (tw.linear, tw.krinsky, tw.krylov):
        system = tw.System(game, family(2, 3))
        assert has_curve(memory, [system.at_depth(depth).payoff() for depth in range(1, 13)])
        assert has_curve(learning, system.horizon([1, 2, 3, 4, 5, 6, 8, 10]).mean)


def test_the_heat_map_holds_the_sweep():
    def build(p, depth):
        return tw.System(tw.medium(win=[p, 0.5]), tw.linear(2, depth))

    table = tw.sweep(build, p=[0.6, 0.9], depth=[1, 2, 3], progress=False)
    ax = tw.plots.heat_map(table, x="depth", y="p")
    assert ax.collections[0].get_array().ravel().tolist() == table.payoff.tolist()
    with pytest.raises(ValueError, match="x is 'n', but the columns are"):
        tw.plots.heat_map(table, x="n", y="p")


@pytest.mark.parametrize(
    ("function", "example"),
    [
        ("state_graph", "A safe row"),
        ("convergence", "A safe row"),
        ("memory", "The best action swaps"),
        ("cells", "A safe column"),
        ("plays", "Coordination"),
        ("timeline", "Three seasons"),
        ("probabilities", "A hasty scheme"),
        ("crowd", "A hundred miss it"),
        ("votes", "Three voters, solved exactly"),
    ],
)
def test_a_plot_keeps_to_the_axes_it_is_given(function, example):
    settings = dict(matplotlib.rcParams)
    figure, (ax, other) = plt.subplots(1, 2, figsize=(11, 4))
    assert getattr(tw.plots, function)(preset(example).system.simulate(200, 2, 1), ax=ax) is ax
    figure.canvas.draw()
    assert ax.lines or ax.patches
    assert not other.has_data()
    assert (figure.get_size_inches().tolist(), plt.get_fignums()) == ([11, 4], [figure.number])
    assert dict(matplotlib.rcParams) == settings


def test_a_plot_names_what_it_cannot_draw():
    with pytest.raises(ValueError, match="must be a System"):
        tw.plots.convergence([0.8, 0.6])
    with pytest.raises(ValueError, match="for a Goore game"):
        tw.plots.votes(SYSTEM)
    with pytest.raises(ValueError, match="has no states"):
        tw.plots.state_graph(tw.reward_inaction(2, 0.1))


def test_an_automaton_shows_itself_at_any_depth_without_pyplot():
    assert tw.krinsky(3, 10**9)._repr_png_().startswith(b"\x89PNG")
    assert not plt.get_fignums()


@pytest.mark.parametrize("kind", [tw.linear, tw.tsetlin_krylov, tw.krinsky, tw.krylov])
@pytest.mark.parametrize("width", [21, 29, 39, 80])
def test_nodes_never_touch_and_stand_for_every_state(kind, width):
    for actions in range(1, 7):
        for depth in (1, 2, 4, 5, 11, 12, 13, 50):
            automaton = kind(actions, depth)
            layout = StateLayout(automaton, width, 16 if actions < 5 else 19.5, True, FONT)
            centres = layout.centres
            gaps = np.abs(centres[:, None] - centres) + 99 * np.eye(len(centres))
            assert gaps.min() > 2.4 * layout.radius
            assert layout.radius < centres.real.min() <= centres.real.max() < width - layout.radius
            nodes = [layout.node_of(state) for state in range(automaton.states)]
            assert layout.totals(np.ones(automaton.states)).tolist() == np.bincount(nodes).tolist()
            for state, node in enumerate(nodes):
                assert layout.labels[node] in (GAP, str(state % depth + 1))


def key_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def key_curves(ax):
    """The drawn line that looks like each sample in the key."""

    def look(line):
        return line.get_color(), line.get_linestyle(), line.get_linewidth()

    samples = ax.get_legend().legend_handles
    return [next(own for own in ax.lines if look(own) == look(sample)) for sample in samples]


def test_compare_draws_three_schemes():
    game = tw.medium(win=[0.8, 0.4])
    schemes = [tw.reward_inaction(2, 0.1), tw.reward_inaction(2, 0.01), tw.reward_penalty(2, 0.1)]
    memory, learning = tw.plots.compare(game, schemes, horizon=300)
    assert key_of(learning) == [
        "R–I, rate 0.1 (simulated)",
        "R–I, rate 0.01 (simulated)",
        "R–P (simulated)",
    ]
    for scheme, line in zip(schemes, key_curves(learning), strict=True):
        mean = tw.System(game, scheme).simulate(300, 200, seed=0).payoff().mean()
        assert (line.get_xdata()[-1], line.get_ydata()[-1]) == (300, pytest.approx(mean))
    assert "no exact W" in words(memory.figure)


@pytest.mark.parametrize(
    ("automata", "names"),
    [
        ([tw.linear(2, 2), tw.linear(2, 6)], ["L, n = 2", "L, n = 6"]),
        ([tw.linear(2, 2), tw.linear(2, 2), tw.krinsky(2, 2)], ["L (1)", "L (2)", "D"]),
        ([tw.linear, lambda depth: tw.linear(2, 2 * depth)], ["L, n = 5", "L, n = 10"]),
        ([moody(), moody(slip=0.5)], [f"{moody().short_name} ({n})" for n in (1, 2)]),
    ],
)
def test_rivals_are_never_labelled_alike(automata, names):
    memory, learning = tw.plots.compare(tw.medium(win=[0.8, 0.4]), automata, horizon=10)
    assert key_of(learning) == names
    assert len(set(key_of(memory))) == len(names)


@pytest.mark.parametrize(
    ("rewards", "said"),
    [
        (0.2 + 0.6 * np.exp(-(((np.arange(6) / 5 - 0.3) / 0.2) ** 2)), "20% and 40%"),
        ([0.2, 0.9, 0.3, 0.1], "33%"),
        ([0.9, 0.1, 0.9, 0.1, 0.9], "0%, 50% and 100%"),
        ([0.1, 0.5, 0.5, 0.5, 0.1], "25% to 75%"),
        (np.where(np.isin(np.arange(1001), [300, 301]), 0.9, 0.1), "30% and 30.1%"),
    ],
)
def test_every_peak_of_a_reward_is_named(rewards, said):
    assert peak_words(tw.goore(rewards)) == said


def test_states_are_named_whole():
    for subject in (moody(), tw.System(SYSTEM.game, moody())):
        shown = words(tw.plots.state_graph(subject).figure)
        assert all(name in shown for name in MOODS)


def test_the_ring_on_the_gap_shows_its_level():
    run = tw.System(SYSTEM.game, tw.linear(2, 50)).simulate(0, seed=1)
    texts = [text.get_text() for text in tw.plots.state_graph(run.place(26)).texts]
    assert (texts.count("27"), texts.count(GAP)) == (1, 2)
    texts = [text.get_text() for text in tw.plots.state_graph(run.place(0)).texts]
    assert (texts.count("27"), texts.count(GAP)) == (0, 2)


@pytest.mark.parametrize("size", [3, 5])
def test_each_basin_has_its_own_mark_and_entry(size):
    ax = tw.plots.plays(tw.System(tw.game(win=np.ones((2, size, size))), *[tw.linear(size, 1)] * 2))
    marks = [(own.get_marker(), own.get_color()) for own in ax.get_legend().legend_handles]
    assert len(set(marks)) == len(set(key_of(ax))) == size**2
    nodes = [(own.get_marker(), own.get_color()) for own in ax.lines if len(own.get_xdata()) == 1]
    assert sorted(nodes) == sorted(marks)


def test_a_key_that_cannot_hold_all_says_how_many_are_missing():
    system = tw.System(tw.game(win=np.ones((2, 8, 8))), *[tw.linear(8, 1)] * 2)
    *listed, rest = key_of(tw.plots.plays(system, ax=plt.figure(figsize=(4, 3)).add_subplot()))
    assert rest == f"{64 - len(listed)} more"


def test_a_graph_of_too_many_plays_is_refused_before_any_work():
    system = tw.System(tw.zero_sum(win=np.full((100, 100), 0.5)), *[tw.linear(100, 1)] * 2)
    with pytest.raises(ValueError, match="100×100 plays, but a graph of more than 400"):
        tw.plots.plays(system)
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    ("wins", "switch", "said"),
    [
        ([[0.8, 0.2], [0.2, 0.8]], 0.01, "best depth: {}"),
        ([[0.55, 0.45], [0.45, 0.55]], 1e-5, "best depth: {}"),
        ([[0.2, 0.3], [0.7, 0.9]], 0.01, "still rising at depth 256"),
    ],
)
def test_the_axis_of_depth_reaches_the_best_depth(wins, switch, said):
    system = tw.System(tw.switching_medium(win=wins, switch=switch), tw.linear(2, 2))
    ax, best = tw.plots.memory(system), tw.best_depth(system)
    (star,) = (line for line in ax.lines if line.get_marker() == "*")
    assert star.get_xydata().tolist() == [[best.depth, pytest.approx(best.value)]]
    assert best.depth < ax.get_xlim()[1]
    assert key_of(ax) == [said.format(best.depth), "this automaton"]


def test_memory_takes_systems_or_numbers_by_depth():
    systems = {depth: SYSTEM.at_depth(depth) for depth in (1, 2, 5)}
    payoffs = [system.payoff() for system in systems.values()]
    assert has_curve(tw.plots.memory(systems), payoffs)
    ax = tw.plots.memory({1: 0.1, 5: SYSTEM, 2: 0.2}, rivals=[("Mine", {1: 0.3, 2: 0.35})])
    assert has_curve(ax, [0.1, 0.2, payoffs[2]])
    assert has_curve(ax, [0.3, 0.35])
    with pytest.raises(ValueError, match="maps no depth to a System"):
        tw.plots.memory({1: 0.1})
