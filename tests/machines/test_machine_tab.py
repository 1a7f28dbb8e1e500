"""The Tsetlin machine tab, through the stand-in for the page, and its plots from code."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tsetlin_widgets.machines.machine_run import MachineRun
from tsetlin_widgets.plots.style import signed
from tsetlin_widgets.tabs.tsetlin_machine import MachineTab

LITERAL, CLAUSE, XOR = "Eight states, as by hand", "A clause learns AND", "A machine learns XOR"
ANIMALS = "A small table of animals"
TABLE = (
    "wet,<b>cold</b> or $very$ cold indeed,sky\n1,0,rain\n1,1,@snow\n0,0,fine\n0,1,fine\n0,1,rain"
)


@pytest.fixture(autouse=True)
def no_windows(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    yield
    plt.close("all")


def best_share(clause, rule):
    return next(iter(clause.rules())) == rule and clause.rules()[rule]


def mostly_all_right(task):
    """An example keeps its claim for other seeds, and at each moment."""
    seen, scores = MachineRun(task, 100, 6).advance(10_000).history()
    return (scores[seen >= 1_000] == 1).mean(axis=1).min() > 0.75


def usually_above(task, accuracy):
    return (MachineRun(task, 30, 6).advance(100_000).accuracy() > accuracy).mean() > 0.75


CLAIMS = {
    LITERAL: lambda clause, run: clause.occupancy().argmax() + 1 == 5,
    "A literal to leave out": lambda clause, run: clause.rules()["(empty)"] > 0.95,
    CLAUSE: lambda clause, run: best_share(clause, "x1 AND x2") > 0.8,
    "A clause learns NOT": lambda clause, run: best_share(clause, "NOT x1") > 0.95,
    "One clause fails at XOR": lambda clause, run: (
        set(list(clause.rules())[:2]) == {"x1 AND NOT x2", "NOT x1 AND x2"}
        and run.history()[1].max() <= 0.75
    ),
    XOR: lambda task, run: mostly_all_right(task),
    "Noisy XOR": lambda task, run: run.accuracy().min() > 0.95 and usually_above(task, 0.95),
    ANIMALS: lambda task, run: mostly_all_right(task),
}


@pytest.mark.parametrize("example", MachineTab.examples(), ids=lambda example: example.name)
def test_each_example_shows_its_claim(example):
    run = example.tab.simulation(example.system).advance(example.tab.horizon)
    assert CLAIMS[example.name](example.system, run)


@pytest.mark.parametrize(("name", "plays"), [(LITERAL, 0), (CLAUSE, 90), ("Noisy XOR", 900)])
def test_the_script_the_data_and_a_link_hold_the_numbers_on_show(name, plays, capsys):
    page = paused(tw.explore(name), plays).set("Seed", 7).set("Specificity s", 2.5)
    exec(page.explorer.export("py").decode(), {})
    printed = [line.partition(": ")[2] for line in capsys.readouterr().out.splitlines()]
    printed = {signed(float(own)) for own in printed if own.replace(".", "").isdigit()}
    values = pd.read_csv(io.BytesIO(page.explorer.export("csv"))).value.dropna()
    shown = {number for card in page.cards() for number in card.split(" ± ")} - {"—"}
    assert shown <= printed & set(map(signed, values))
    assert len(plt.get_fignums()) == len(page.descriptions)
    opened = StandIn(tw.from_link(page.explorer.link())).paint()
    assert (opened.cards(), opened.errors()) == (page.cards(), "")


@pytest.mark.parametrize(
    ("name", "width"), [(LITERAL, "single"), (CLAUSE, "double"), ("Noisy XOR", "double")]
)
def test_a_figure_fits_a_page(name, width):
    assert b"<svg" in paused(tw.explore(name)).explorer.export("svg", width)


def test_a_machines_digits_never_change():
    """Printed links rely on them."""
    assert paused(tw.explore("Noisy XOR"), 20_000).cards() == [
        "1.0000",
        "0.8932 ± 0.0415",
        "0.5000",
        "0.5897",
    ]


def test_a_pasted_table_is_learned_and_its_words_stay_text():
    page = paused(tw.explore(XOR)).paste(TABLE)
    assert "5 examples of 2 inputs, in 3 classes" in page.text("controls")
    assert "<tr><th>class</th><th>wet</th>" in page.parts["controls"]
    page.click("Use this table")
    assert page.cards()[0] == "0.8000"
    assert "&lt;b&gt;cold" in page.pictures() and "<b>cold" not in "".join(page.parts.values())
    exec(page.explorer.export("py").decode(), made := {})
    assert made["run"].machines[0].rules() == page.explorer.run.machines[0].rules()
    assert StandIn(tw.from_link(page.explorer.link())).paint().cards() == page.cards()
    assert page.set("Example", CLAUSE).set("Example", "Your own settings").cards()[0] == "0.8000"


def test_a_bad_or_large_table_changes_nothing():
    page = paused(tw.explore(XOR))
    assert "row 2, column 1 is '7'" in page.paste("0,1,a\n7,1,b\n1,1,b\n0,0,a").errors()
    assert "at most 10,000" in page.paste("0,1,a\n1,1,b\n" * 5_001).errors()
    assert "Use this table" not in page
    assert "even number" in page.set("Clauses per class", 5).errors()
    assert page.explorer.live.tab == tw.presets.preset(XOR).tab


def test_step_tells_the_feedback_and_the_moves():
    page = paused(tw.explore(XOR), plays=0)
    for _ in range(12):
        said, step = page.click("Step").text("aside"), page.explorer.run.latest
        for team, clause in np.argwhere(step.feedback):
            part = said.split(f"Class {team} summed")[1].split("Class")[0]
            kind = part.split(f"type {'I' * step.feedback[team, clause]} to")[1].split(";")[0]
            assert f" {clause + 1}" in kind
        assert (" up" in said) == (step.moves > 0).any() or "The grid marks" in said
    clause = paused(tw.explore(CLAUSE), plays=0).click("Step")
    assert "was empty, which counts as 1 while learning, and got type I" in clause.text("aside")
    assert clause.text("aside").endswith(f"now {clause.explorer.run.held()}.")


def test_the_votes_follow_the_chosen_input():
    page = paused(tw.explore(XOR), plays=5_000)
    assert "It says class 1." in page.pictures()
    page.explorer.live.change(page.explorer.live.tab.but(probe=(1, 1)))
    data = pd.read_csv(io.BytesIO(page.explorer.export("csv")))
    sums = page.explorer.run.machines[0].votes([[1, 1]])[0]
    assert list(data[data.quantity == "vote sum"].value) == list(sums) and sums[0] > sums[1]


def test_the_truth_table_and_the_steps_lose_nothing():
    page = paused(tw.explore(CLAUSE, depth=3)).set("Label of 0 0", True)
    before = page.cards()
    assert "cannot learn" in page.text("sentence")
    assert page.set("Inputs", 3).cards()[0] == "—"
    assert "Simulated only" in page.text("sentence")
    page.set("Inputs", 1).set("Inputs", 2).click("On to 3. The machine").set("Specificity s", 9)
    assert page.set("Show", "2. One clause").cards()[0] == before[0]
    assert page.set("Memory depth n", 4).cards()[0] == signed(page.explorer.system.accuracy())


def test_explore_takes_a_clause_or_a_machines_run():
    for clause in (
        tw.Clause([[1], [0], [0]], [1, 1, 0], [3, 1, 2], depth=2, s=4, negations=False),
        tw.Clause(tw.truth_table(3)[::-1], [0, 0, 1, 1, 0, 0, 0, 1], depth=1, s=2, boost=True),
    ):
        assert tw.explore(clause).system.occupancy() == approx(clause.occupancy())
    X, y = tw.noisy_xor(50, 5, seed=1)
    run = tw.TsetlinMachine(6, 3).simulate(pd.DataFrame(X, columns=list("abcde")), y, 500, seed=2)
    assert paused(tw.explore(run), 500).explorer.run.machines[0].rules() == run.machines[0].rules()
    with pytest.raises(ValueError, match=r"tw\.plots"):
        tw.explore(tw.Clause([[0, 1]], [1], depth=2, s=2))


def test_plots_take_an_exact_clause_or_a_fitted_machine():
    clause = tw.presets.preset(CLAUSE).system
    (curve,) = (own for own in tw.plots.accuracy(clause, 100).lines if len(own.get_xdata()) > 2)
    assert curve.get_ydata() == approx(clause.mean_accuracy(curve.get_xdata()))
    assert "x1 AND x2" in [text.get_text() for text in tw.plots.rules_held(clause).texts]
    machine = tw.TsetlinMachine(4, 2, s=3, seed=1).fit(tw.truth_table(2), [0, 1, 1, 0])
    strength = tw.plots.clause_grid(machine).images[0].get_array()[..., 3]
    assert ((strength > 0.5) == (machine.states() >= machine.depth).reshape(8, 4)).all()
    with pytest.raises(ValueError, match="fitted"):
        tw.plots.machine_rules(tw.TsetlinMachine())
