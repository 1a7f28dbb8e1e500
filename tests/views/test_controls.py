"""What a gesture does to the settings, and that nothing is lost on the way."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tests.systems import MEDIUM, flip
from tsetlin_widgets.widgets.scales import PAYOFF
from tsetlin_widgets.widgets.tab import HORIZON


def payoffs(page):
    return page.explorer.system.game.payoff.tolist()


@pytest.mark.parametrize("value", [0.125, 1 / 3, 0.004, -0.25, 1e-9, 0.1 + 0.2, -1e-300, 1.0])
def test_a_number_is_shown_so_that_it_reads_back_the_same(value):
    assert PAYOFF.read("Payoff", PAYOFF.text(value)) == value


@pytest.mark.parametrize("text", ["12,500", "12 500", "12500", "1.25e4", " 12_500 "])
def test_a_whole_number_may_be_grouped(text):
    assert HORIZON.read("Horizon", text) == 12_500


@pytest.mark.parametrize("text", ["1.000", "1,5", "0", "2e6", "", "nan", "1/0"])
def test_what_is_no_such_number_is_refused(text):
    with pytest.raises(ValueError, match="Type a whole number from 1 to 1,000,000"):
        HORIZON.read("Horizon", text)


@pytest.mark.parametrize(
    ("example", "label", "text", "read", "expected"),
    [
        ("A hundred miss it", "Voters", "13", lambda own: len(own.system.players), 13),
        ("Three seasons", "Switching rate δ", "0,004", lambda own: own.live.tab.switch, 0.004),
        ("A hasty scheme", "Learning rate", "1/8", lambda own: own.system.players[0].rate, 0.125),
        ("A safe row", "Horizon", "2,500", lambda own: own.live.tab.horizon, 2_500),
        ("A safe row", "Plays per second", "7", lambda own: own.live.tab.speed, 7),
        ("A safe row", "Seed", "15", lambda own: own.run.seed, 15),
    ],
)
def test_every_field_applies_what_is_typed_or_refuses_it_in_words(
    example, label, text, read, expected
):
    page = paused(tw.explore(example)).set(label, text)
    shown = page[label]
    assert (read(page.explorer), page.errors()) == (expected, "")
    page.set(label, "1.5")
    assert page.errors().startswith(f"{label} cannot be “1.5”. Type a")
    assert (read(page.explorer), page[label]) == (expected, shown)


def test_cells_are_typed_or_slid_and_bad_text_changes_nothing():
    page = paused(tw.explore("A safe row")).set("Row 2, column 1", "-1/4")
    page.gesture("Row 1, column 2", focused=True).gesture("Payoff a₁₂", moved=150).paint()
    assert payoffs(page) == [[0.2, 0.5], [-0.25, 0.8]]
    page.gesture("Row 1, column 1", typed="<b>7", leaving=True)
    page.gesture("Row 2, column 2", focused=True).click("Step")
    assert page.errors() == "Row 1, column 1 cannot be “<b>7”. Type a number from -1 to 1."
    assert "<b>" not in page.parts["controls"]
    assert (payoffs(page)[0], page["Row 1, column 1"]) == ([0.2, 0.5], "0.2")
    assert page.click("Step").errors() == ""


def test_looking_at_the_cells_in_other_units_changes_none():
    page = (
        paused(tw.explore("A safe row"))
        .set("Row 1, column 1", "-0.25")
        .set("Row 1, column 2", "1/3")
    )
    assert page.set("Cells are", "win probabilities")["Row 1, column 1"] == "0.375"
    page.set("Cells are", "loss probabilities").set("Cells are", "payoffs")
    assert (page["Row 1, column 1"], payoffs(page)[0]) == ("-0.25", [-0.25, 1 / 3])
    page.set("Cells are", "loss probabilities").set("Row 2, column 2", "0.004")
    assert (payoffs(page)[0][0], payoffs(page)[1][1]) == (-0.25, 0.992)


@pytest.mark.parametrize(
    ("example", "label", "smaller"),
    [
        ("Rock, paper, scissors", "Rows", 2),
        ("The paper's 4×5 example", "Columns", 2),
        ("One good action in six", "Actions", 2),
        ("Three seasons", "Regimes", 2),
        ("Ten voters find the peak", "Voters", 10_000),
    ],
)
def test_a_change_of_size_and_back_loses_nothing(example, label, smaller):
    page = paused(tw.explore(example), plays=0).set("Runs", 9)
    before, system = page[label], page.explorer.system
    assert page.set(label, smaller).explorer.system != system
    assert page.set(label, before).explorer.system == system
    assert (page["Runs"], page["Example"]) == ("9", example)


def test_a_listed_reward_survives_another_number_of_voters():
    system = tw.System(tw.goore([0.2, 0.9, 0.4, 0.1]), *[tw.linear(2, 2)] * 3)
    assert paused(tw.explore(system)).set("Voters", 2).set("Voters", 3).explorer.system == system


def test_your_own_settings_come_back_after_examples():
    page = paused(tw.explore(flip(3)))
    own = page.explorer.system
    page.set("Example", "Too much memory").set("Memory depth n", 3).set("Example", "A hasty scheme")
    assert page.set("Example", "Your own settings").explorer.system == own

    page = paused(tw.explore("A safe row")).set("Row 1, column 1", 0.125)
    page.set("Example", "A safe column").set("Memory depth n", 2)
    assert page["Example"] == "An example, changed"
    assert payoffs(page.set("Example", "Your own settings"))[0] == [0.125, 0.6]


def test_undo_takes_back_one_drag_one_entry_or_one_example_at_a_time():
    page = paused(tw.explore()).set("Win probability p₂", 0.125)
    for depth in (6, 7, 8):
        page.gesture("Memory depth n", moved=depth, continued=depth > 6).paint()
    page.set("Example", "Too much memory")
    seen = [(page.click("Undo")["Memory depth n"], page["Win probability p₂"]) for _ in range(4)]
    assert seen == [("8", "0.125"), ("5", "0.125"), ("5", "0.60"), ("5", "0.60")]


@pytest.mark.parametrize("plays", [0, 500, 1_000])
def test_play_goes_on_from_a_state_reached_by_hand(plays, monkeypatch):
    page = paused(tw.explore(tw.System(MEDIUM, tw.linear(2, 9)), horizon=1_000), plays)
    (automaton,), (state,) = page.explorer.system.players, page.explorer.run.position()[0]
    for _ in range(10):
        page.click("Lose")
    state = automaton.walk(state, [False] * 10)[-1]
    assert "You said L L L" in page.text("aside")
    run = page.click("Step").explorer.run
    trace = run.trace([plays + 1])
    assert trace.states[0, 0] == state
    assert run.position()[0][0] == automaton.walk(state, [trace.won[0, 0]])[0]

    for _ in range(30):
        page.click("Step")
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    names = {}
    exec(page.explorer.export("py").decode(), names)
    plt.close("all")
    for again in (
        names["run"],
        tw.from_link(page.explorer.link()).run,
        page.set("Runs", 13).explorer.run,
    ):
        np.testing.assert_array_equal(again.trace().states, run.trace().states)


def test_being_the_medium_steps_the_graph():
    page = paused(tw.explore(tw.System(MEDIUM, tw.linear(2, 2), start=[0])), plays=0)
    before = page.pictures()
    page.click("Win").click("Lose").click("Lose")
    assert page.text("aside") == "It was playing action 1. You said W L L, and it answered 1 1 2."
    assert page.pictures() != before
    assert page.click("Restart").pictures() == before


def test_a_step_at_the_horizon_keeps_the_plays():
    page = paused(tw.explore(), plays=100_000).click("Step")
    assert page.explorer.run.plays == 100_000
    assert "reached the horizon" in page.errors()


def test_the_depth_of_the_rivals_is_labelled_as_theirs():
    page = paused(tw.explore("A hasty scheme", compare=True))
    assert "Rivals' memory depth n" in page
    assert "Memory depth n" not in page


def test_a_pasted_table_is_shown_before_it_replaces_the_game():
    page = paused(tw.explore("A safe row")).paste("4 -2\n-1 3")
    assert "Press “Rescale it to fit”" in page.errors()
    assert "=" not in page.errors()
    page.click("Rescale it to fit")
    assert "<td>-2</td>" in page.parts["controls"]
    assert payoffs(page) == [[0.2, 0.6], [-0.4, 0.8]]
    assert payoffs(page.click("Use this table")) == [[1, -0.5], [-0.25, 0.75]]
    assert "11 columns" in page.paste("0.1 0.3 " * 5 + "0.7\n" + "0.2 0.5 " * 5 + "0.6").errors()


def test_tick_boxes_settle_whether_the_first_row_is_labels():
    page = paused(tw.explore("A safe row")).paste("0,1\n1,-1\n-1,1")
    assert (page["The first row is labels"], "Use this table" in page) == ("undecided", False)
    page.set("The first row is labels", True)
    assert payoffs(page.click("Use this table")) == [[1, -1], [-1, 1]]


def test_a_table_goes_to_another_tab_only_when_asked_and_displaces_nothing():
    page = paused(tw.dashboard()).gesture("Any game").gesture("Step").paint()
    page.set("Player 1, row 1, column 1", 0.125).gesture("Zero-sum game").gesture("Step").paint()
    page.paste('"(1, 0)","(0, 0.5)"\n"(0, 1)","(1, 1)"')
    assert "belongs on the “Any game” tab" in page.text("controls")
    assert page.click("Any game")["Player 1, row 1, column 1"] == "0.125"
    page.click("Zero-sum game").click("Open it in “Any game”")
    assert page["Player 2, row 1, column 2"] == "0.5"
    assert page.click("Undo")["Player 1, row 1, column 1"] == "0.125"


def test_a_gesture_that_comes_twice_or_out_of_turn_is_passed_over():
    page = paused(tw.explore(), plays=0)
    for number in (1, 1, 3, 2, 3, 2):
        page.say(gesture={"number": number, "control": "Step"})
    assert page.paint().explorer.run.plays == 3
    assert page.frames[-1]["heard"] == {page.view: 3}


def test_the_address_follows_the_open_tab():
    page = paused(tw.dashboard()).set("Memory depth n", 7)
    page.gesture("Collective").gesture("Step").paint().set("Voters", 13)
    assert page.frames[-1].get("links", [("collective",)])[-1][0] == "collective"
    assert len(tw.from_link(page.links["collective"][-1]).system.players) == 13
    assert StandIn(tw.dashboard(), link=page.links["one"])["Memory depth n"] == "7"


def test_a_new_kernel_gets_back_your_own_settings_and_the_latest_step():
    page = paused(tw.dashboard()).set("Win probability p₁", 0.125).set("Example", "Too much memory")
    page.set("Memory depth n", 3).set("Seed", 9)
    again = StandIn(tw.dashboard(), link=page.links["one"])
    assert (again["Seed"], again["Example"]) == ("9", "An example, changed")
    assert again.click("Undo")["Seed"] == "1"
    assert again.set("Example", "Your own settings")["Win probability p₁"] == "0.125"


def test_a_slider_sets_its_own_cell_in_a_kernel_that_has_another_chosen():
    page = paused(tw.explore("A safe row")).gesture("Row 2, column 1", focused=True).paint()
    gesture = {"number": 1, "control": page.controls()["Payoff a₂₁"]["data-control"], "moved": 150}
    again = paused(tw.explore("A safe row"))
    again.say(gesture=gesture)
    assert payoffs(again) == [[0.2, 0.6], [0.5, 0.8]]
