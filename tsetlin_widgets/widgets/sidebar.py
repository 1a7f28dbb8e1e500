"""All the controls of a live tab: the examples, its own, the simulation's, and the exports."""

from .controls import Button, Choice, Control, Field, Group, Row, Slider, heading
from .live_tab import LiveTab
from .tab import SEED, examples_of


def sidebar(live: LiveTab, sharing: Control) -> Group:
    return Group(_examples(live), *live.tab.controls(), _simulation(live), sharing)


def _examples(live: LiveTab) -> Row:
    tab, history = live.tab, live.history
    # It is never disabled, since a press may be on its way right behind the change to undo.
    undo = Button(
        "Undo", LiveTab.undo, class_="tw-compact", aria_disabled=str(not history.steps).lower()
    )
    if not examples_of(type(tab)):
        return Row(undo)
    current, entries = history.menu(tab)
    options = {entry: entry for entry in entries}
    menu = Choice(
        "example", "Example", current, lambda entry: live.open(history.choose(entry, tab)), options
    )
    return Row(menu, undo)


def _simulation(live: LiveTab) -> Group:
    tab = live.tab
    toggle = "Pause" if live.experiment.playback.playing else "Play"
    return Group(
        Row(
            heading("Simulation"),
            Field("seed", "Seed", tab.seed, lambda seed: tab.but(seed=seed), SEED),
        ),
        Row(
            Button(toggle, LiveTab.toggle, "play", class_="tw-primary"),
            Button("Step", LiveTab.step),
            Button("Restart", LiveTab.restart),
        ),
        tab.slider("Plays per second", "speed"),
        Row(
            Slider("runs", "Runs", tab.run_count, tab.with_runs, tab.scale("runs")),
            tab.slider("Horizon", "horizon"),
            shows="convergence",
        ),
    )
