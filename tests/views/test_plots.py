from itertools import combinations

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import tsetlin_widgets as tw
from tests.stand_in import paused
from tsetlin_widgets import catalogue
from tsetlin_widgets.plots.state_layout import GAP, StateLayout
from tsetlin_widgets.presets import PRESETS, preset

SYSTEM = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5))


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


@pytest.mark.parametrize("kind", "LBDK")
@pytest.mark.parametrize("width", [26, 39, 80])
def test_nodes_never_touch_and_stand_for_every_state(kind, width):
    for actions in range(1, 7):
        for depth in (1, 2, 4, 5, 11, 12, 13, 50):
            automaton = {own.short: own for own in catalogue.menu().values()}[kind].build(
                actions, depth
            )
            layout = StateLayout(automaton, width, 16 if actions < 5 else 19.5, True)
            centres = layout.centres
            gaps = np.abs(centres[:, None] - centres) + 99 * np.eye(len(centres))
            assert gaps.min() > 2.4 * layout.radius
            assert layout.radius < centres.real.min() <= centres.real.max() < width - layout.radius
            nodes = [layout.node_of(state) for state in range(automaton.states)]
            assert layout.totals(np.ones(automaton.states)).tolist() == np.bincount(nodes).tolist()
            for state, node in enumerate(nodes):
                assert layout.labels[node] in (GAP, str(state % depth + 1))


ENDS = [
    ("A good and a better action", {"Actions": 6, "Memory depth n": 50}),
    ("A good and a better action", {"Memory depth n": 1, "Compare with the other kinds": True}),
    ("A safe row", {"Rows": 5, "Columns": 5, "Memory depth n": 50}),
    ("Three seasons", {"Regimes": 4, "Actions": 4, "Switching rate δ": 1e-5}),
]


@pytest.mark.parametrize("width", [360, 700, 1040])
@pytest.mark.parametrize(("example", "settings"), [*ENDS, *((p.name, {}) for p in PRESETS[::3])])
def test_no_text_overlaps_another_or_leaves_the_figure(example, settings, width):
    page = paused(tw.explore(example), plays=100, width=width)
    for label, value in settings.items():
        page[label].value = value
    figure = page.paint(most=12).explorer._painter.board.figure
    renderer, drawn = FigureCanvasAgg(figure).get_renderer(), []
    renderer.draw_text = lambda *_, mtext, **__: drawn.append(mtext)
    figure.draw(renderer)
    boxes = [(text.get_text(), Text.get_window_extent(text, renderer).padded(-1)) for text in drawn]
    assert len(boxes) > 20
    for text, box in boxes:
        assert figure.bbox.padded(1).contains(*box.min), text
        assert figure.bbox.padded(1).contains(*box.max), text
    for (text, box), (other, other_box) in combinations(boxes, 2):
        assert not box.overlaps(other_box), (text, other)
