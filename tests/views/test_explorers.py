import gc
import re

import numpy as np
import pytest
from ipywidgets import IntSlider, Widget, interactive, interactive_output

import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused
from tests.systems import FITTING, MEDIUM, flip
from tsetlin_widgets.plots.style import signed
from tsetlin_widgets.presets import PRESETS
from tsetlin_widgets.widgets import playback


def test_a_slider_replays_the_same_seed_up_to_the_same_play():
    page = paused(tw.explore(), plays=5_000)
    before = page.pictures()
    page.set("Win probability p₁", 0.9).set("Memory depth n", 3)
    system = tw.System(tw.medium(win=[0.9, 0.6]), tw.linear(2, 3))
    expected = system.simulate(5_000, runs=12, seed=1).payoff()
    np.testing.assert_array_equal(page.explorer.run.payoff(), expected)
    assert page.cards()[0] == signed(system.payoff())
    assert page.cards()[1].startswith(signed(expected.mean()))
    assert page.pictures() != before
    assert "Play" in page


def test_an_updated_picture_equals_a_fresh_one():
    page = paused(tw.explore())
    page.set("Actions", 4).set("Kind", "Krylov K").set("Memory depth n", 30).set(
        "Kind", "Tsetlin–Krylov B"
    )
    page.set("Actions", 3).set("Memory depth n", 2).set("Win probability p₃", 0.95)
    assert page.pictures() != paused(tw.explore()).pictures()
    fresh = paused(tw.explore(page.explorer.system))
    assert sorted(page.pictures().split("<")) == sorted(fresh.pictures().split("<"))


def test_a_page_that_paints_nothing_gets_two_frames_and_then_only_the_latest():
    page = paused(tw.explore())
    sent = len(page.frames)
    for hundredths in range(50, 90):
        page.gesture("Win probability p₁", moved=hundredths)
    assert len(page.frames) == sent + 2
    assert page.paint().cards()[0] == signed(page.explorer.system.payoff())
    assert page.explorer.system.game.win[0] == 0.89


def test_it_opens_playing_and_stops_at_the_horizon():
    page = StandIn(tw.explore(speed=10**9))
    assert page.paint().explorer.run.plays == 100_000
    assert "Play" in page
    page.set("Plays per second", 1).gesture("Play")
    assert "Pause" in page
    assert page.explorer.run.plays < 100


def test_speed_is_in_plays_a_second(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(playback, "perf_counter", lambda: now[0])
    page = StandIn(tw.explore(speed=2)).paint()
    assert page.frames[-1]["wake"] == pytest.approx(0.5)
    for _ in range(6):
        now[0] += 0.5
        page.say(painted=page.frames[-1]["frame"], woken=True)
    assert page.explorer.run.plays == 6
    trace = page.explorer.run.trace([6])
    told = f"action {trace.actions[0, 0] + 1}, {'win' if trace.won[0, 0] else 'loss'}"
    assert page.text("aside") == f"{tw.presets.PRESETS[0].claim} Play 6 of run 1 · {told}"


def test_a_waiting_time_says_whose_it_is_where_the_players_differ():
    assert "average of player 1 stays" in paused(tw.explore("Coordination")).text("sentence")
    assert "expected average stays" in paused(tw.explore("A safe row")).text("sentence")


def test_an_example_begins_at_its_first_play_also_while_paused():
    page = paused(tw.explore()).set("Example", "One good action in six")
    assert page.explorer.run.plays == 0 and "Play" in page


def test_step_and_restart_leave_it_paused():
    page = StandIn(tw.explore()).click("Step").paint()
    reached = page.explorer.run.plays
    assert page.click("Step").paint().explorer.run.plays == reached + 1
    assert page.click("Restart").paint().explorer.run.plays == 0
    assert "Play" in page


def test_what_is_not_ready_shows_as_pending_and_never_as_the_old_number():
    page = paused(tw.explore(horizon=10**6, runs=50), plays=10**6)
    page.gesture("Win probability p₁", moved=70)
    assert page.cards()[1] == "…"
    assert page.paint().cards()[1].startswith(signed(page.explorer.run.payoff().mean()))


def test_a_plateau_is_named_and_can_be_zoomed_out_of():
    page = paused(tw.explore("Too much memory"))
    assert "stuck" in page.text("sentence")
    assert "100,000" in page.descriptions["1"]
    assert "10¹⁰" in page.click("Zoom out to W").paint().descriptions["1"]
    assert "Zoom out to W" not in paused(tw.explore())


def test_it_says_when_the_start_decides():
    system = tw.presets.preset("The paper's 4×5 example").system
    for start in (None, (0, 0)):
        assert "depends on the start" in paused(tw.explore(system.starting(start))).text("sentence")


@pytest.mark.parametrize(
    ("win", "phrase"),
    [
        ([0.8, 0.6], "Expedient: it beats chance by 0.192. It is asymptotically optimal"),
        ([0.4, 0.2], "not asymptotically optimal"),
        ([0.6, 0.6], "Not expedient"),
    ],
)
def test_the_verdict(win, phrase):
    page = paused(tw.explore(tw.System(tw.medium(win=win), tw.linear(2, 5))))
    assert phrase in page.text("sentence")


def test_players_are_linked_until_told_otherwise():
    page = paused(tw.explore("A safe row")).set("Memory depth n", 7).set("Kind", "Krinsky D")
    assert page.explorer.system.players == (tw.krinsky(2, 7),) * 2
    page.set("Player 2 is the same", False).set("Depth of player 2", 2).set("Memory depth n", 4)
    assert page.explorer.system.players == (tw.krinsky(2, 4), tw.krinsky(2, 2))
    held = tw.System(page.explorer.system.game, tw.krinsky(2, 12), tw.krinsky(2, 2)).payoff()
    assert f"{signed(held)} at depth 12" in page.descriptions["4"]


def test_noise_makes_the_papers_game_random():
    page = paused(tw.explore("The paper's 4×5 example"))
    assert "cycle of 7: 13 starts; stable point: 7 starts" in page.descriptions["0"]
    page.set("Start", "(1, 2)")
    assert (page.explorer.run.plays, page.cards()[0]) == (0, "1.0000")
    assert page.set("Noise", 0.1).explorer.system.game.win[0, 0].tolist() == [
        0.1,
        0.9,
        0.1,
        0.1,
        0.9,
    ]
    assert page.text("sentence").startswith("A random game")


def test_too_large_a_system_keeps_whatever_still_fits():
    b = tw.tsetlin_krylov(2, 1_000)
    page = paused(tw.explore(tw.System(tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]]), b, b)))
    assert page.cards()[0] == "0.3000"
    assert "too many states for an exact curve" in page.text("sentence")
    page.set("Kind", "Linear tactics L")
    assert "4,000,000 states" in page.text("sentence")
    simulated = page.explorer.system.simulate(1_000, runs=12, seed=1)
    mean, error = simulated.payoff().mean(), simulated.standard_error()
    assert page.cards()[:2] == ["—", f"{signed(mean)} ± {error:.4f}"]

    page = paused(tw.explore(tw.System(MEDIUM, tw.linear(2, 10**9))))
    assert page.cards()[:2] == ["0.6000", "—"]
    assert page.controls()["Memory depth n"]["max"] == str(10**9)


def test_a_large_band_stops_early_and_says_why():
    page = paused(tw.explore("A safe row"))
    page.set("Row 1, column 1", 0.9).set("Row 2, column 1", 0.7).set("Memory depth n", 40)
    assert "The exact curve stops at" in page.text("sentence")


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_every_preset_with_an_exact_w_has_its_whole_band(preset):
    page = paused(tw.explore(preset.name), plays=0)
    assert page.text("aside") == preset.claim
    experiment = page.explorer.live.experiment
    horizon = experiment.results().analysis.horizon(experiment.tab.followed(preset.system)).value
    assert (page.cards()[0] == "—") if horizon is None else horizon.steps[-1] == 10**15


@pytest.mark.parametrize(
    ("kind", "system"), [(kind, system) for kind, listed in FITTING.items() for system in listed]
)
def test_explore_picks_an_explorer_that_holds_the_very_system(kind, system):
    page = paused(tw.explore(system), plays=300)
    explorer = page.explorer
    assert (type(explorer.live.tab).__name__, page.errors()) == (kind, "")
    again = system.simulate(300, explorer.run.runs, seed=1)
    np.testing.assert_array_equal(explorer.run.payoff(), again.payoff())
    assert explorer.system.players == system.players


def test_a_function_of_the_depth_gets_the_slider_and_its_failures_are_shown():
    page = paused(tw.explore(lambda depth: flip(depth) if depth != 9 else 1 / 0, game=MEDIUM))
    assert page.set("Memory depth n", 3).cards()[0] == signed(tw.System(MEDIUM, flip(3)).payoff())
    page.set("Memory depth n", 9)
    assert "failed at depth 9: ZeroDivisionError" in page.errors()
    assert page["Memory depth n"] == "3"

    page = paused(tw.explore(lambda depth: tw.System(MEDIUM, flip(depth)))).set("Memory depth n", 2)
    assert page.explorer.system.players[0].states == 4


@pytest.mark.parametrize("given", [3, [0.8, 0.6], MEDIUM])
def test_explore_names_what_it_cannot_take(given):
    with pytest.raises(ValueError, match=r"system is .* but it must be a System"):
        tw.explore(given)


def test_the_dashboard_hands_code_the_explorer_of_the_open_tab():
    page = paused(tw.dashboard())
    first = page.explorer.explorer
    assert page.click("Changing medium").explorer.explorer.system.game.regimes == 2
    assert first.system.game.is_medium


def test_a_gesture_goes_to_the_tab_that_the_person_saw():
    page = paused(tw.dashboard())
    page.gesture("Collective").gesture("Memory depth n", moved=2, tab="one").paint()
    assert page["Memory depth n"] == "3"
    assert page.click("One automaton")["Memory depth n"] == "2"


def open_widgets():
    gc.collect()
    return {own for own in gc.get_objects() if issubclass(type(own), Widget) and own.comm}


def test_closing_leaves_no_widget_behind():
    before = open_widgets()
    dashboard = tw.dashboard()
    explorer = paused(dashboard).gesture("Collective").explorer.explorer
    dashboard.close()
    assert open_widgets() <= before
    assert explorer.run.system is explorer.system


@pytest.mark.parametrize(
    "wrap", [interactive, lambda show, depth: interactive_output(show, {"depth": depth})]
)
def test_interact_closes_the_explorers_of_its_last_call(wrap):
    made, slider = [], IntSlider(1)

    def show(depth):
        made.extend([tw.explore(depth=depth), tw.explore(depth=depth + 1)])

    wrap(show, depth=slider)
    for depth in (2, 3, 4):
        slider.value = depth
    assert [explorer.system.players[0].depth for explorer in made if explorer.comm] == [4, 5]


def test_a_failed_still_picture_leaves_the_widget(monkeypatch):
    monkeypatch.setattr("tsetlin_widgets.plots.paper.still", lambda *_: 1 / 0)
    assert "application/vnd.jupyter.widget-view+json" in tw.explore()._repr_mimebundle_()


def test_a_later_peak_is_the_best_depth_and_a_named_one_can_be_set():
    game = tw.switching_medium(win=[[0.2, 0.3], [0.7, 0.9]], switch=0.01)
    page = paused(tw.explore(tw.System(game, tw.linear(2, 5))))
    assert "hurts" not in page.text("sentence")
    assert "0.1921" in page.text("sentence")

    game = tw.switching_medium(win=[[0.52, 0.48], [0.48, 0.52]], switch=1e-5)
    page = paused(tw.explore(tw.System(game, tw.linear(2, 5)))).click("Use depth 72")
    assert (page["Memory depth n"], page.controls()["Memory depth n"]["max"]) == ("72", "72")


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_the_page_and_the_code_give_one_waiting_time(preset):
    page = paused(tw.explore(preset.name), plays=0)
    said = re.findall(r"from play ([\d,]+) on", page.text("sentence"))
    player = preset.tab.followed(preset.system)
    expected = [] if page.cards()[0] == "—" else [preset.system.waiting_time(player=player)]
    assert said == [f"{plays:,}" for plays in expected]


def test_a_tie_for_the_peak_is_named():
    assert "20% and 40%" in paused(tw.explore("A hundred miss it")).set("Voters", 5).text("card2")


@pytest.mark.parametrize(
    ("win", "switch", "depth", "best"),
    [(0.52, 1e-5, 3, "72"), (0.8, 0.01, 200, "3"), (0.8, 0.5, 9, "1"), (0.8, 0, 40, "—")],
)
def test_the_best_depth_is_found_or_not_claimed(win, switch, depth, best):
    game = tw.switching_medium(win=[[win, 1 - win], [1 - win, win]], switch=switch)
    page = paused(tw.explore(tw.System(game, tw.linear(2, depth))))
    assert page.cards()[2] == best
    assert ("hurts" in page.text("sentence")) == (best == "3")


def test_no_limit_is_claimed_for_a_game_that_changes_with_the_depth():
    def shrinking(depth):
        return tw.System(tw.medium(win=[0.5 + 0.4 / depth, 0.5]), tw.linear(2, depth))

    assert paused(tw.explore(shrinking)).cards()[2] == "—"

    def changing_at_ten(depth):
        return tw.System(MEDIUM if depth < 10 else tw.medium(win=[0.6, 0.5]), tw.linear(2, depth))

    assert paused(tw.explore(changing_at_ten)).cards()[2] == "—"


def test_unequal_members_of_a_collective_are_averaged_and_varied_one_at_a_time():
    system = tw.System(tw.distribution_game([0.9, 0.3], 2), tw.linear(2, 1), tw.linear(2, 8))
    page = paused(tw.explore(system))
    assert page.cards()[0] == signed((system.payoff(0) + system.payoff(1)) / 2)
    players = page.set("Memory depth n", 2).explorer.system.players
    assert players == (tw.linear(2, 2), tw.linear(2, 8))
    assert b"parameter kind,,,,,L" not in page.explorer.export("csv")


def test_a_curve_that_stops_short_of_w_says_so_and_offers_no_zoom():
    game, b = tw.zero_sum(payoff=[[0.9, 0.9], [0.5, 0.5]]), tw.tsetlin_krylov(2, 20)
    page = paused(tw.explore(tw.System(game, b, b), horizon=1_000))
    assert "still 0." in page.text("sentence")
    assert "Zoom out to W" not in page


def test_a_link_is_withdrawn_when_the_view_moves_on():
    page = paused(tw.explore()).click("Link")
    assert "Link to this view" in page
    assert "Link to this view" not in page.click("Step")
