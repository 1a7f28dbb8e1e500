"""The Design tab through its gestures, against automata that are written in code."""

import csv
import io
import random
import re

import numpy as np
import pytest
from pytest import approx

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tsetlin_widgets import links
from tsetlin_widgets.numerics.work import Limits, finish
from tsetlin_widgets.plots import paper
from tsetlin_widgets.plots.arrows import point_on
from tsetlin_widgets.plots.design_layout import PLACES, DesignLayout
from tsetlin_widgets.plots.design_routes import Routes
from tsetlin_widgets.plots.lettering import SMALL, families, font_of
from tsetlin_widgets.plots.style import signed
from tsetlin_widgets.tabs import TABS
from tsetlin_widgets.widgets.sentences import endings
from tsetlin_widgets.widgets.sketching import sketch_of
from tsetlin_widgets.widgets.tab import examples_of

LEVERS, MIRROR = tw.medium(win=[0.8, 0.6]), tw.medium(win=[0.6, 0.8])


def editor(design=None, **settings):
    return paused(tw.explore("Two states", design=design or tw.linear(2, 1), **settings), 100)


def drawn(page):
    return page.explorer.system.players[0]


def payoff(player, game=LEVERS):
    return signed(tw.System(game, player).payoff())


def drag(page, arrow, onto):
    return page.gesture(f"Arrow of {arrow}", onto=page.controls()[onto]["data-control"]).paint()


def spots(page):
    return dict(re.findall(r'data-key="(\d+)" style="([^"]*)"', page.parts["over0"]))


@pytest.mark.parametrize("make", [tw.linear, tw.tsetlin_krylov, tw.krinsky, tw.krylov])
def test_it_starts_from_any_classical_automaton(make):
    page = editor()
    for depth in (3, 8):
        title = f"{make(2, depth).name}, depth {depth}"
        page.gesture("Start from", chosen=title).paint(most=2)
        assert (page["Start from"], page["Mirror"]) == (title, "true")
        assert payoff(drawn(page)) == payoff(make(2, depth))
    assert "at most 16 states" in page.gesture("Add a state").paint(most=2).errors()


def test_an_arrow_is_set_by_presses_by_a_drag_or_in_the_table():
    page = editor(tw.linear(2, 3))
    page.click("State a1").click("Arrow of a1 after a win")
    assert "choose the state to which a win leads" in page.text("over0")
    assert page.click("State a3")["Start from"] == "Krinsky D, depth 3"
    assert drawn(drag(page, "b1 after a win", "State b2")).behaves_like(tw.linear(2, 3))
    assert drawn(page.set("b1 after a win", "b3")).behaves_like(tw.krinsky(2, 3))


def test_any_other_control_lets_go_of_an_arrow():
    page = editor(tw.linear(2, 2))
    for label, what in (("Name of a2", {"typed": "deep"}), ("Figure", {}), ("Undo", {})):
        assert "Now choose" in page.click("Arrow of a1 after a loss").text("over0")
        assert "Now choose" not in page.gesture(label, **what).paint().text("over0")
    assert page.click("State b2")["Start from"] == "Linear tactics L, depth 2"


def test_a_new_start_shows_the_left_half_again():
    page = editor(tw.linear(2, 2)).click("Other half")
    assert "Name of a1" not in page
    assert "Name of a1" in page.set("Start from", "Two states")


def test_mirror_keeps_a_state_that_has_no_twin():
    page = editor().set("Mirror", False).click("Add a state on the right").set("Mirror", True)
    assert drawn(page).state_names() == ["a1", "a2", "b1", "b2"]


def test_one_play_is_not_plural():
    cards = "".join(editor(win=(0.6, 0.6)).parts.values())
    assert ">play until W shows" in cards


@pytest.mark.parametrize(
    ("wins", "said"),
    [
        ([0.2, 0.4, 0.4], "−0.600 or −0.200"),
        ([0.9, 0.2, 0.4], "−0.600, −0.200 or 0.800"),
        ([0.5, 0.50002], "0.00000 or 0.00004"),
        ([0.2, 0.4, 0.5, 0.9], "one of 4 values from −0.600 to 0.800"),
    ],
)
def test_the_payoffs_that_runs_end_with_are_named(wins, said):
    states = list(range(len(wins)))
    stuck = tw.automaton(action_of=states, on_win=states, on_loss=states)
    long_run = finish(tw.System(tw.medium(win=wins), stuck).solve(Limits()))
    assert endings(long_run) == f" to {said}"


def test_a_design_in_a_changing_medium_has_no_best_depth():
    page = paused(tw.explore("The best action swaps"), 100)
    live = page.explorer.live
    live.change(live.tab.with_design(sketch_of(tw.krinsky(2, 2)).automaton))
    assert "the player has no depth" in page.click("Restart").text("card2")


def test_an_arrow_dragged_to_a_free_place_makes_its_state():
    page = drag(editor(), "a1 after a win", "Add a state on the left")
    assert drawn(page).behaves_like(tw.linear(2, 2))
    assert page.click("Undo")["Start from"] == "Two states"


def test_an_arrow_splits_and_its_probabilities_are_typed_from_the_top_down():
    page = editor(tw.linear(2, 2)).click("Arrow of a2 after a loss").click("split")
    page.click("State a2").set("Probability of a2 after a loss, branch 1", "10%")
    assert (page["Probability of a2 after a loss, branch 2"], page.cards()[0]) == ("0.90", "0.5347")
    page.set("a2 after a loss", "Split again…")
    names = [f"Probability of a2 after a loss, branch {branch}" for branch in (1, 2, 3)]
    page.set(names[0], 0.7).set(names[1], 0.2)
    assert [page[name] for name in names] == ["0.70", "0.20", "0.10"]
    page.click("Remove a2 after a loss, branch 2").set(names[0], 1)
    assert page["Start from"] == "Linear tactics L, depth 2"


def test_a_typed_fraction_keeps_every_digit_on_both_sides():
    page = editor(tw.linear(2, 2)).set("Action of a1", "draw").click("Other half")
    design = drawn(page.set("Chance of action 1 in b1", "1/3"))
    assert (design.draws(0), design.draws(2)) == ({0: 2 / 3, 1: 1 / 3}, {0: 1 / 3, 1: 2 / 3})


def test_cover_and_hellmans_line_can_be_drawn_from_l():
    page = editor(tw.linear(2, 2)).set("Action of a1", "draw")
    for action, target in ((1, "b1"), (2, "a2")):
        page.set(f"a1 after a win with action {action}", "a1")
        page.set(f"a1 after a loss with action {action}", target)
    page.set("a2 after a loss", "Split…").set("Probability of a2 after a loss, branch 1", 0.001)
    line = tw.System(LEVERS, tw.cover_hellman(LEVERS, 4, rarity=0.001))
    assert page.explorer.system.payoff() == approx(line.payoff(), abs=1e-14)
    page.set("Action of a1", "1").set("Action of a1", "draw")
    assert page.cards()[0] == signed(line.payoff())


def test_the_mirror_image_scores_a_lopsided_design_and_mirror_evens_it():
    page = editor(tw.linear(2, 2)).set("Mirror", False).set("b1 after a win", "a1")
    own = tw.automaton(action_of=[0, 0, 1, 1], on_win=[1, 1, 0, 3], on_loss=[2, 0, 0, 2])
    assert page.cards()[::2] == [payoff(own), payoff(own, MIRROR)]
    share = (tw.System(LEVERS, own).frequencies()[0] + tw.System(MIRROR, own).frequencies()[1]) / 2
    assert f"Behind L and D: it scores {share:.2%}" in page.text("sentence")
    assert "for 4 states, 88.89%" in page.pictures()
    assert drawn(page.set("Mirror", True)).behaves_like(tw.linear(2, 2))


def test_unreachable_states_traps_and_spare_states_are_named():
    page = editor().click("Add a state")
    assert page.pictures().count(">unreachable<") == 3
    assert "2 states to spare: no start leads to a2 and b2" in page.text("sentence")
    page.set("a1 after a win", "a2")
    assert "spare" not in page.text("sentence")
    assert "trap " not in page.pictures()
    assert page.set("a2 after a loss", "a2").pictures().count(">trap ") == 2
    page.set("a2 after a loss", "b1")
    assert "2 states to spare: a1 and a2 behave alike" in page.text("sentence")


def test_the_best_is_revealed_and_drawn_and_ones_own_design_is_kept():
    page = editor(tw.krylov(2, 3), win=(0.4, 0.2))
    own = drawn(page)
    assert "Best" not in page.pictures()
    assert "Best mirrored: sure moves, no trap" in page.click("Reveal the best").pictures()
    assert page.click("Draw the best")["Start from"] == "Krinsky D, depth 3"
    assert drawn(page.set("Example", "Your own settings")) == own
    assert "Reveal the best of 8" in editor(tw.linear(2, 5))


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda page: page.click("Remove a1"), "two states at least"),
        (lambda page: page.click("Remove state a1"), "two states at least"),
        (lambda page: page.set("Name of a1", " b1 "), "Another state is called “b1”"),
        (lambda page: page.set("Name of a1", "x" * 5_000), "24 is the most"),
        (lambda page: page.set("Mirror", False).set("Action of b1", "1"), "would play action 2"),
    ],
)
def test_an_edit_that_would_leave_no_automaton_is_refused(edit, said):
    page = editor()
    before = drawn(page)
    assert said in edit(page).errors()
    assert drawn(page) == before


def test_any_edits_leave_an_automaton_that_a_link_holds_and_undo_takes_back():
    chance, page = random.Random(1), editor(tw.krylov(2, 2), horizon=1_000)
    edits = ("Add a", "Remove", "State", "Arrow", "Action", "Name", "Start of", "Prob", "Chance")
    edits += (
        "Mirror",
        "Tidy",
        "split",
        "Other half",
        *(f"{side}{n}" for side in "ab" for n in "123"),
    )
    history = [page.explorer.live.tab]
    for _ in range(45):
        start = chance.choice(edits)
        named = [own for own in page.controls().items() if own[0].startswith(start)]
        label, control = chance.choice(named or [("Tidy", {})])
        typed = chance.choice(["0.3", "1/3", "1e-9", "1", "0", "<b>", "a3", ""])
        chosen, placed = chance.choice(control.get("options", [None])), spots(page)
        page.gesture(label, typed=typed, chosen=chosen, ticked=chance.random() < 0.5).paint(most=2)
        tab = page.explorer.live.tab
        known = len(history)
        history += [tab] * (tab != history[-1])
        if len(history) > known:
            assert tw.from_link(page.explorer.link()).live.tab == tab
        assert "cannot be shown" not in page.errors()
        if tab.design.mirrored:
            assert payoff(drawn(page)) == payoff(drawn(page), MIRROR)
        if max(int(place) % 8 for place in {*placed, *spots(page)}) < 5:
            assert all(spots(page).get(place, own) == own for place, own in placed.items())
    assert len(history) > 10
    for earlier in history[-2::-1]:
        page.explorer.live.undo()
        assert page.explorer.live.tab == earlier


@pytest.mark.parametrize("seed", range(12))
def test_any_automaton_from_code_keeps_its_w_in_the_editor(seed):
    chance = np.random.default_rng(seed)
    states = int(chance.integers(2, 17))
    first = np.r_[1, 0, chance.choice([0, 1, 0.3], states - 2, p=chance.dirichlet([1, 1, 1]))]
    won, lost = chance.dirichlet(np.full(states, 0.3), (2, states, 2))
    own = tw.automaton(action_of=np.c_[first, 1 - first], on_win=won, on_loss=lost)
    sketched = tw.System(LEVERS, sketch_of(own).automaton)
    assert sketched.payoff() == approx(tw.System(LEVERS, own).payoff(), abs=1e-12)


@pytest.mark.parametrize("size", [(79, 17), (56, 15), (28.8, 14.4)])
@pytest.mark.parametrize("levels", [1, 3, 4, 5, 8])
def test_no_disc_meets_another_or_an_arrow_that_passes_it(size, levels):
    places = tuple(place for place in range(PLACES) if place % 8 < levels)
    layout = DesignLayout(places, *size)
    centres = np.array([layout.centre(place) for place in places])
    assert np.sort(abs(centres - centres[:, None]))[:, 1].min() > 2.5 * layout.radius
    for start, end, won, is_inner in np.ndindex(len(places), len(places), 2, 2):
        curve = layout.curve(places[start], places[end], bool(won), bool(is_inner))
        points = point_on(np.array(curve), np.linspace(0, 1, 60))
        assert (abs(points - np.delete(centres, [start, end])[:, None]) > layout.radius).all()
        assert 0 < points.imag.min() < points.imag.max() < size[1]


@pytest.mark.parametrize("size", [(79, 17), (55.8, 17.4), (28.8, 14.4)])
@pytest.mark.parametrize(
    "player", [tw.cover_hellman(LEVERS, 6, 0.0005), tw.krylov(2, 4), tw.krylov(2, 8)]
)
def test_no_label_meets_a_disc_an_arrow_or_another_label(size, player):
    sketch, font = sketch_of(player), font_of(families(), "normal")
    layout = DesignLayout(tuple(sketch.at), *size)
    routes = Routes(sketch.automaton.diagram, layout, font, ())
    assert routes.labels and (layout.is_folded or not routes.unplaced)
    rims = layout.radius * np.exp(1j * np.linspace(0, 7, 50))
    lines = point_on(np.array(list(routes.curves.values())), np.linspace(0, 1, 300)).ravel()
    marks = np.concatenate([lines, *(layout.centre(place) + rims for place in sketch.at)])
    for at, text in routes.labels.values():
        half = SMALL * font.width(text) / 2
        assert not ((abs((marks - at).real) < half) & (abs((marks - at).imag) < SMALL / 2)).any()
        box = np.linspace(-half, half, 30) + 1j * SMALL * np.c_[[-0.5, 0, 0.5]]
        marks = np.append(marks, at + box)


def test_names_stay_text_and_outlast_tidying():
    name = "<i>$x$ & 7%"
    page = editor(tw.linear(2, 2)).set("Name of a1", name).set("Name of a2", "7").click("Tidy")
    assert drawn(page).state_names() == [name, "7", "b1", "b2"]
    assert "<i>" not in "".join(page.parts.values())
    assert page.set("Name of a1", "")["Name of a1"] == "a1"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda design: design["states"].pop(),
        lambda design: design["states"].append(design["states"][0]),
        lambda design: design["states"][0][3][0][0].reverse(),
        lambda design: design["states"][0][3].pop(),
        lambda design: design.update(starts=[0]),
        lambda design: design.update(states=[]),
        lambda design: design.update(states=7),
    ],
)
def test_a_link_with_a_spoilt_design_is_refused(spoil):
    view = links.decode(tw.explore("Two states").link())
    spoil(view.settings["design"])
    with pytest.raises(ValueError, match="settings that cannot be used"):
        tw.from_link(links.encode(view))


@pytest.fixture(scope="module")
def dashboard():
    return StandIn(tw.dashboard())


@pytest.mark.parametrize(
    "tab", [own for own in TABS.values() if own.takes_designs and examples_of(own)]
)
def test_a_design_plays_in_another_tab_and_in_its_link(dashboard, tab):
    page = dashboard
    page.gesture(tab.title).paint(most=2)
    before = page.explorer.live.tab
    page.gesture("Design").paint(most=2).gesture("Example", chosen="Within 0.001 of the bound")
    design = page.paint(most=2).explorer.live.tab.design.automaton
    page.gesture("Send to another tab…").paint(most=2).gesture(f"Play in {tab.title}").paint(most=3)
    sent = page.explorer.live.tab
    assert (type(sent), page.errors()) == (tab, "")
    assert repr(design) in repr(sent.system())
    assert tw.from_link(page.explorer.explorer.link()).live.tab == sent
    assert page.gesture("Undo").explorer.live.tab == before


def test_a_tab_with_more_actions_gets_them_back_with_another_kind():
    page = paused(tw.explore("One good action in six"))
    live, before = page.explorer.live, page.explorer.system
    live.change(live.tab.with_design(sketch_of(tw.krinsky(2, 3)).automaton))
    assert "has 2 actions" in page.set("Actions", 6).errors()
    assert page.set("Kind", "Linear tactics L").set("Actions", 6).explorer.system == before
    page.set("Actions", 2).set("Kind", "Your design")
    assert page.cards()[0] == payoff(tw.krinsky(2, 3), tw.medium(win=[0.3, 0.45]))


def test_a_design_joins_a_race_once_and_displaces_nobody():
    race = examples_of(TABS["race"])[0].tab.but(actions=2, entrants=3)
    first, second = (sketch_of(tw.krinsky(2, depth)).automaton for depth in (3, 4))
    joined = race.with_design(first).with_design(second)
    assert joined.system().learners == (*race.system().learners, second)


def test_the_files_hold_the_graph_and_the_scores():
    page = editor(tw.krinsky(2, 3)).click("Figure").click("TikZ").click("DOT")
    files = {message["download"]: content[0].decode() for message, content in page.others}
    design = drawn(page)
    assert files == {"tsetlin_design.tex": design.to_tikz(), "tsetlin_design.dot": design.to_dot()}
    rows = csv.DictReader(io.StringIO(page.explorer.export("csv").decode("utf-8-sig")))
    values = {(row["quantity"], row["label"]): row["value"] for row in rows}
    assert float(values["score", "Your design"]) == approx(8 / 9)
    assert float(values["score", "Linear tactics L, 6 states"]) == approx(0.8984, abs=1e-4)
    assert float(values["Cover and Hellman's bound", ""]) == approx(32 / 33)


def test_a_figure_spells_out_the_probabilities_that_have_no_room():
    explorer = tw.explore("Two states", design=tw.cover_hellman(LEVERS, 16, rarity=1e-7))
    rows, analysis, _ = explorer.live.experiment.some_way_along()
    board = paper.page(rows[:1], analysis, None, "single")
    assert "0.9999999" in " ".join(text.get_text() for text in board.plots[0].ax.texts)
    assert not board.plots[0].left_out
