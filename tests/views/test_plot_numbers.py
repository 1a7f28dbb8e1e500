"""The numbers behind the pictures, as records and as lines of a script."""

import ast
from collections import defaultdict

import matplotlib.pyplot as plt
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.views.pictures import scene
from tsetlin_widgets.plots import panels
from tsetlin_widgets.plots.board import Board, Panel
from tsetlin_widgets.studies import Family
from tsetlin_widgets.studies.analysis import Analysis


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def numbers(panel, analysis, run):
    """Its records' values by quantity, and what its statements print by caption."""
    recorded, printed = defaultdict(list), defaultdict(list)
    for record in panel.plot.records(analysis, run, **panel.options):
        recorded[record["quantity"]].append(record["value"])
    names = {"tw": tw, "system": analysis.system, **({"run": run} if run else {})}
    names["print"] = lambda caption, value: printed[caption].append(ast.literal_eval(str(value)))
    exec("\n".join(panel.plot.statements(analysis, **panel.options, run=bool(run))), names)
    return dict(recorded), dict(printed)


def of(name, panel):
    own = scene(name)
    (panel,) = (other for other in own.panels if other.name == panel)
    return own.analysis.system, own.run, *numbers(panel, own.analysis, own.run)


def test_occupancy_and_shares():
    system, run, recorded, printed = of("2×2 duel", "state_graph_2")
    for quantity, caption, values in (
        ("exact occupancy", "Exact share of each state", system.occupancy(1)),
        ("exact share", "Exact share of each action", system.frequencies(1)),
        ("simulated occupancy", "In the runs, each state", run.occupancy(1)),
        ("simulated share", "In the runs, each action", run.frequencies(1)),
    ):
        assert recorded[quantity] == printed[f"{caption}, player 2:"][0] == values.tolist()


def test_votes():
    system, run, recorded, printed = of("crowd", "votes")
    exact, seen = system.votes().tolist(), run.play_frequencies().tolist()
    assert [recorded["exact share of plays"], recorded["simulated share of plays"]] == [exact, seen]
    assert list(printed.values()) == [[recorded["reward"]], [exact], [seen]]
    _, _, recorded, printed = of("crowd", "crowd")
    assert recorded["votes yes now"] == run.position()[1].tolist()
    assert printed["Yes votes now in run 1:"] == [sum(recorded["votes yes now"])]


def test_cycles_and_basins_count_from_one():
    wins = np.array([np.eye(2)] * 2)
    noiseless, noisy = (
        tw.System(tw.game(win=own), *[tw.linear(2, 1)] * 2) for own in (wins, 0.1 + 0.8 * wins)
    )
    panel = Panel(panels.Plays, {"noiseless": noiseless})
    recorded, printed = numbers(panel, Analysis.of(noisy), None)
    assert printed["Cycle:"] == printed["Its basin:"] == [[(1, 2), (2, 1)], [(1, 1)], [(2, 2)]]
    assert recorded["cycle"] == recorded["basin"] == [2, 1, 1]
    assert recorded["cycle payoff"] == [-1, -1, 1, 1, 1, 1]
    records = panel.plot.records(Analysis.of(noiseless), None)
    assert "cycle of 2, A: (1, 2) (2, 1)" in [record.get("label") for record in records]


def test_the_value_and_its_bounds():
    system = tw.System(tw.zero_sum(payoff=[[0.9, -0.1], [-0.4, 0.6]]), *[tw.linear(2, 2)] * 2)
    panel = Panel(panels.Memory, {"max_depth": 3})
    recorded, printed = numbers(panel, Analysis.of(system, vary=1), None)
    for quantity, caption, value in (
        ("max_min", "Max-min:", -0.1),
        ("min_max", "Min-max:", 0.6),
        ("von_neumann", "Von Neumann's value:", 0.25),
    ):
        assert recorded[quantity] == printed[caption] == [pytest.approx(value)]
    curve = {depth: system.at_depth(depth, 1).payoff() for depth in (1, 2, 3)}
    assert printed["W(n):"] == [curve]
    assert recorded["W(n)"] == pytest.approx(list(curve.values()))


def test_the_best_depth_and_the_timeline():
    system, run, recorded, printed = of("seasons", "memory")
    assert recorded["best depth"] == printed["Best depth:"] == [tw.best_depth(system).depth]
    _, _, recorded, printed = of("seasons", "timeline")
    trace = run.trace(range(601, 1001))
    assert printed["Plays on the timeline:"] == [trace.plays.tolist()]
    assert [recorded["regime"]] == printed["Their regimes:"] == [(trace.regimes + 1).tolist()]
    assert [recorded["action"]] == printed["Their actions:"] == [(trace.actions[:, 0] + 1).tolist()]


@pytest.mark.parametrize("name", ["scheme", "2×2 duel", "nine basins", "seasons", "crowd"])
def test_statements_need_no_run(name):
    own = scene(name)
    for panel in own.panels:
        recorded, _ = numbers(panel, own.analysis, None)
        assert not any("simulated" in quantity for quantity in recorded)


def doubled(depth):
    return tw.krinsky(2, 2 * depth)


def function_in(game):
    family = Family.of_function(lambda depth: tw.System(game, doubled(depth)))
    return Analysis(family(3), family, 3)


@pytest.mark.parametrize(
    ("analysis", "options"),
    [
        (function_in(tw.medium(win=[0.8, 0.6])), {"rivals": [tw.linear(2, 3)]}),
        (function_in(tw.switching_medium(win=[[0.8, 0.2], [0.2, 0.8]], switch=0.1)), {}),
        (Analysis.of(tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 3))), {"rivals": [doubled]}),
        (Analysis.of(scene("2×2 duel").analysis.system, vary=0), {"max_depth": 6}),
    ],
)
def test_the_call_draws_w_as_the_panel_does_without_the_users_function(analysis, options):
    board = Board(13, keep_font=True)
    board.update([[Panel(panels.Memory, options)]], 40, analysis)
    call = panels.Memory.call(analysis, None, **options)
    scripted, live = eval(call, {"tw": tw, "system": analysis.system}), board.plots[0].ax
    assert len(live.lines[4].get_xdata()) >= 6
    for one, other in zip(scripted.lines, live.lines, strict=True):
        np.testing.assert_allclose(one.get_xydata(), other.get_xydata(), atol=1e-12)
    keys = [[text.get_text() for text in ax.get_legend().get_texts()] for ax in (scripted, live)]
    assert keys[0] == keys[1]
