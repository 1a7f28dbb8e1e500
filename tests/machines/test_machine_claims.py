"""What the Tsetlin machine tab says and draws can be checked against the machine itself."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused

XOR, AND = "A machine learns XOR", "A clause learns AND"


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    plt.close("all")


def number(text):
    return int(text.replace("−", "-"))


@pytest.fixture(scope="module")
def wide():
    bits = tw.noisy_xor(300, 32, seed=1)[0]
    X = pd.DataFrame(bits, columns=[f"a rather long name, number {at}" for at in range(32)])
    return tw.TsetlinMachine(20, 5, seed=1).simulate(X, bits[:, :3] @ [1, 2, 4], 3_000)


def test_step_gives_the_sum_its_empty_clauses_and_its_clipping():
    page = paused(tw.explore(XOR), plays=0).set("Clauses per class", 20).set("Threshold T", 1)
    told, signs = "", np.repeat([1, -1], 10)
    page.click("Step")
    for _ in range(25):
        included = page.explorer.run.machines[0].teams_.included()
        said, step = page.click("Step").text("aside"), page.explorer.run.latest
        x1, x2 = tw.truth_table(2)[step.row]
        assert f": x1 = {x1}, x2 = {x2}, of class" in said
        sums = (~included | np.array([x1, x2, 1 - x1, 1 - x2], bool)).all(axis=2) @ signs
        empty = ~included.any(axis=2) @ signs
        for team, total in enumerate(sums):
            words = f"Class {team} summed {total}"
            words += f" ({empty[team]:+d} from empty clauses)" * bool(empty[team])
            words += f", clipped to {np.sign(total)}" * bool(abs(total) > 1)
            assert f"{words}, so".replace("-", "−") in said
        told += said
    assert "clipped" in told and "from empty" in told


def test_only_a_narration_is_marked_to_get_the_room():
    page = paused(tw.explore(XOR))
    assert "tw-narration" not in page.parts["aside"]
    assert "tw-narration" in page.click("Step").parts["aside"]


def test_a_clause_claims_only_what_holds():
    page = paused(tw.explore(AND)).set("Label noise", 0.5)
    said = page.text("sentence")
    assert "nothing to learn" in said and "4 rules tie" in said
    assert "falls just short" in page.set("Label noise", 0.49999).text("sentence")
    said = page.set("Example", "One clause fails at XOR").text("sentence")
    assert "2 rules tie" in said and "x1 AND NOT x2" in said and "NOT x1 AND x2" in said


@pytest.mark.parametrize(("chance", "verdict"), [(1, "Included"), (0, "Excluded")])
def test_a_certain_literal_is_not_called_mostly_so(chance, verdict):
    page = paused(tw.explore("Eight states, as by hand")).set("P(Y)", 1).set("P(L | Y)", chance)
    assert page.text("sentence").startswith(f"{verdict} for good.")


def test_the_accuracy_axis_ends_at_one():
    clause = tw.Clause([[0]], [0], depth=2, s=2, negations=False)
    assert tw.plots.accuracy(clause).get_yticks().max() == pytest.approx(1)


@pytest.mark.parametrize("inches", [2.2, 4, 9])
def test_the_dots_of_the_rules_add_up_to_the_votes(wide, inches):
    xor = tw.TsetlinMachine(20, 1, s=3, depth=10, seed=1).fit(tw.truth_table(2), [0, 1, 1, 0])
    for machine, bits in ((xor, [1, 0]), (wide.machines[0], wide.task.inputs[0].tolist())):
        ax = tw.plots.machine_rules(machine, bits, plt.subplots(figsize=(5, inches))[1])
        texts = [own for own in ax.texts if own.get_visible()]
        votes = {
            own.get_position()[1]: number(own.get_text())
            for own in texts
            if re.fullmatch(r"[+−]\d+|0", own.get_text())
        }
        sums, block = np.zeros(len(machine.classes_)), ax.get_ylim()[1] / len(machine.classes_)
        for y in ax.lines[0].get_ydata():
            sums[-1 - int(y / block)] += votes[y]
        assert sums.tolist() == machine.votes([bits])[0].tolist()


def test_equal_rules_share_a_line_and_impossible_ones_get_none():
    page = paused(tw.explore(XOR), 200).set("Clauses per class", 20).set("Threshold T", 1)
    machine = page.explorer.run.machines[0]
    assert "x2 AND NOT x2" in machine.rules()
    texts = [own.get_text() for own in tw.plots.machine_rules(machine, [1, 0]).texts]
    assert "NOT x2 (+1 −2)" in texts and not any("x2 AND NOT x2" in own for own in texts)


def test_all_rules_lists_every_rule(wide):
    page = paused(tw.explore(wide), 500).click("All rules")
    rules = page.explorer.run.machines[0].teams_.rules()
    assert all(rule.text in page.text("over1") for rule in rules) and len(rules) > 50
    assert not page.click("All rules").text("over1")


def test_long_names_leave_the_grid_its_room_and_its_halves_are_signed(wide):
    ax = plt.subplots(figsize=(6, 4))[1]
    tw.plots.clause_grid(wide, ax)
    assert ax.get_position().height > 0.55
    texts = [own.get_text() for own in ax.texts if own.get_visible()]
    assert texts.count("+") == texts.count("−") == 8


def test_the_explorer_takes_the_lessons_data_and_owns_its_limits():
    X, y = tw.noisy_xor(seed=1)
    page = paused(tw.explore(tw.TsetlinMachine().simulate(X, y)), 100)
    assert StandIn(tw.from_link(page.explorer.link())).paint().cards() == page.cards()
    with pytest.raises(ValueError, match=r"200.*Only the explorer has this limit"):
        tw.explore(tw.TsetlinMachine(200).simulate(X, y))
