import io
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import tsetlin_widgets as tw
from tests.harness import ROOT
from tests.stand_in import paused
from tests.systems import MEDIUM, flip
from tsetlin_widgets.plots.style import signed

EXAMPLES = [
    "A good and a better action",
    "Trust pays in a harsh medium",
    "A hasty scheme",
    "Short memory exploits long",
    "The paper's 4×5 example",
    "The best action swaps",
    "Ten voters find the peak",
]


@pytest.fixture(autouse=True)
def no_windows(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    yield
    plt.close("all")


def table(explorer):
    return pd.read_csv(io.BytesIO(explorer.export("csv")))


def curves(ax):
    return [line.get_ydata() for line in ax.lines if np.size(line.get_ydata()) > 2]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_script_reproduces_the_numbers_and_the_curves(name, capsys):
    page = paused(tw.explore(name), plays=900).set("Seed", 7)
    exec(page.explorer.export("py").decode(), {})
    printed = dict(line.partition(": ")[::2] for line in capsys.readouterr().out.splitlines())
    exact, simulated = page.cards()[:2]
    assert simulated.startswith(signed(float(next(v for k, v in printed.items() if "Sim" in k))))
    assert [signed(float(v)) for k, v in printed.items() if "Exact W" in k][:1] == [exact][
        : exact != "—"
    ]

    live = page.explorer._painters[page.explorer.live].board.plots
    assert len(plt.get_fignums()) == len(live)
    for plot, number in zip(live, plt.get_fignums(), strict=True):
        if plot.function in ("convergence", "memory", "probabilities"):
            (ax,) = plt.figure(number).axes
            for on_screen, scripted in zip(curves(plot.ax), curves(ax), strict=True):
                np.testing.assert_allclose(scripted, on_screen, atol=1e-12)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_data_hold_the_parameters_and_the_runs(name):
    explorer = paused(tw.explore(name), plays=900).set("Seed", 7).explorer
    data = table(explorer)
    by_name = data.set_index("quantity")
    assert by_name.value["parameter seed"] == 7
    system = eval(by_name.label["parameter system"], {"tw": tw})
    last = data[(data.quantity == "simulated average") & (data.plays == 900)]
    expected = system.simulate(900, explorer.run.runs, 7).payoff(explorer.live.tab.followed(system))
    np.testing.assert_allclose(last.value[: len(expected)], expected, atol=1e-15)


def test_the_data_hold_the_exact_results():
    explorer = paused(tw.explore()).explorer
    data, system = table(explorer), explorer.system
    mean, curve = data[data.quantity == "exact mean"], data[data.quantity == "W(n)"]
    np.testing.assert_allclose(mean.value, system.horizon(mean.plays).mean, atol=1e-13)
    exact = [system.at_depth(depth).payoff() for depth in curve.depth]
    np.testing.assert_allclose(curve.value, exact, atol=1e-15)


@pytest.mark.parametrize(("width", "millimetres"), [("single", 85), ("double", 178)])
def test_figures_have_a_journals_width(width, millimetres):
    explorer = paused(tw.explore()).explorer
    points = pytest.approx(millimetres / 25.4 * 72, abs=0.2)
    pdf = explorer.export("pdf", width)
    assert float(re.search(rb"MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) == points
    assert b"/Type3" not in pdf
    assert float(ElementTree.fromstring(explorer.export("svg", width)).get("width")[:-2]) == points
    assert Image.open(io.BytesIO(explorer.export("png", width))).width / 600 * 72 == points


def test_labels_stay_text_everywhere():
    game = tw.read_game(ROOT / "tests/data/tables/markup-labels.csv")
    system = tw.System(game, tw.linear(2, 2), tw.linear(3, 2))
    page = paused(tw.explore(system))
    assert "&lt;b&gt;Left&lt;/b&gt;" in page.pictures()
    assert "<b>" not in page.pictures()
    svg = page.explorer.export("svg").decode()
    assert "$5 bet^" in svg
    ElementTree.fromstring(svg)
    assert {"'=1+1", "$5 bet^", "<b>Left</b>", "_down"} <= set(table(page.explorer).label)

    quotes = tw.medium(win=[0.5, 0.6], labels=['\'); raise SystemExit #\n"""', "$x^$ $"])
    names = {}
    exec(
        paused(tw.explore(tw.System(quotes, tw.linear(2, 2)))).explorer.export("py").decode(), names
    )
    assert names["system"].game.labels == quotes.labels
    plt.figure(1).canvas.draw()


def test_a_static_viewer_gets_a_picture():
    bundle = tw.explore()._repr_mimebundle_()
    assert bundle["image/png"].startswith("iVBOR")
    assert "application/vnd.jupyter.widget-view+json" in bundle


def numbers_in(text):
    """Each number, with the error that its rounding allows."""
    for digits, percent in re.findall(
        r"(-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?)(%?)", text.replace("−", "-")
    ):
        scale = 0.01 if percent else 1
        yield (
            scale * float(digits.replace(",", "")),
            scale * 0.51 / 10 ** len(digits.partition(".")[2]),
        )


@pytest.mark.parametrize("name", [*EXAMPLES, "A safe row", "Three voters, solved exactly"])
def test_data_and_code_hold_every_number_of_the_cards(name, capsys):
    page = paused(tw.explore(name), plays=900)
    exec(page.explorer.export("py").decode(), {})
    printed = np.array([number for number, _ in numbers_in(capsys.readouterr().out)])
    data = table(page.explorer)
    single = data[data.plays.isna() & data.depth.isna()].value.dropna().to_numpy()
    waiting = re.findall(r"from play ([\d,]+) on", page.text("sentence"))
    for number, error in numbers_in(" ".join([*page.cards(), *waiting])):
        assert np.abs(printed - number).min() < error
        assert np.abs(single - number).min() < error


def test_the_data_count_the_start_from_one():
    page = paused(tw.explore("Coordination")).set("Start", "(2, 2)")
    assert table(page.explorer).set_index("quantity").label["parameter start"] == "[2, 2]"


def test_the_script_keeps_state_names_and_the_curve_of_a_function():
    def named(depth):
        graph = flip(depth).graph()
        return tw.automaton(nx.relabel_nodes(graph, {state: f"mood {state}" for state in graph}))

    names = {}
    exec(paused(tw.explore(named, depth=2)).explorer.export("py").decode(), names)
    assert list(names["system"].players[0].graph()) == [f"mood {state}" for state in range(4)]
    exact = [tw.System(MEDIUM, flip(depth)).payoff() for depth in range(1, 13)]
    drawn = curves(plt.figure(plt.get_fignums()[-1]).axes[0])
    assert any(len(own) == 12 and np.allclose(own, exact, atol=1e-12) for own in drawn)


def test_an_author_chooses_the_panels():
    page = paused(tw.explore("A safe row")).click("Figure")
    for caption in ("State graph", "State graph, player 2", "Convergence"):
        page.set(caption, False)
    svg = page.click("SVG").others[-1][1][0].decode()
    assert "What memory buys" in svg
    assert "10 states" not in svg
    assert "10 states" in page.explorer.export("svg", panels=["state_graph_2"]).decode()
    with pytest.raises(ValueError, match=r"this explorer has \['state_graph', "):
        page.explorer.export("svg", panels=["graph"])


def test_only_the_view_that_asked_gets_the_file():
    explorer = tw.explore()
    first, second = paused(explorer), paused(explorer)
    ((message, _),) = second.click("Data").others
    assert message["view"] == second.view != first.view
