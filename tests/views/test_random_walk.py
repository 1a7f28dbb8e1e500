"""Every control of every explorer, moved at random. WALK_MOVES sets the moves per explorer."""

import os
import random
import re

import ipywidgets as widgets
import pytest

import tsetlin_widgets as tw
from tests.stand_in import paused
from tsetlin_widgets import links, presets
from tsetlin_widgets.plots.style import signed
from tsetlin_widgets.setups import TABS

MOVES = int(os.environ.get("WALK_MOVES", 400))
TYPED = ["0", "1", "0.5", "-1", "1/3", "0,25", "1e-12", "7", "nan", "", "<b>"]
TABLES = ["0.1 0.9\n0.8 0.3", "1 0 1", '"(1, 0)","(0, 1)"\n"(0, 1)","(1, 1)"', "5 3\n1", "3 9\n2 4"]
# Exports have tests of their own, and a million plays would only make the walk slow.
SKIPPED = {"Data", "Code", "PDF", "SVG", "PNG", "Link to this view"}


def move(page, chance):
    controls = [control for control in page.controls() if control.description not in SKIPPED]
    cells = [control for control in controls if "column" in control.description]
    others = [control for control in controls if control not in cells]
    control = chance.choice(cells if cells and chance.random() < 0.2 else others)
    if isinstance(control, widgets.Button):
        page.click(control.description)
    elif hasattr(control, "options"):
        control.index = _end_or_middle(chance, 0, len(control.options) - 1)
    elif isinstance(control, widgets.Checkbox):
        control.value = not control.value
    elif isinstance(control, widgets.FloatSlider):
        ends = round(100 * control.min), round(100 * control.max)
        control.value = _end_or_middle(chance, *ends) / 100
    elif hasattr(control, "max"):
        control.value = _end_or_middle(chance, control.min, control.max)
    else:
        control.value = chance.choice(TABLES if isinstance(control, widgets.Textarea) else TYPED)
    return control.description


def _end_or_middle(chance, low, high):
    small = chance.randint(low, min(high, low + 6))
    return chance.choice([low, high, (low + high) // 2, chance.randint(low, high), small])


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.title)
def test_the_numbers_shown_are_always_those_of_the_system(tab):
    chance = random.Random(f"{tab.title}{os.environ.get('WALK_SEED', '')}")
    page = paused(tw.explore(presets.examples(tab)[0].name), plays=40)
    explorer, compared = page.explorer, 0
    for number in range(MOVES):
        label = move(page, chance)
        explorer.transport.pause()
        if explorer.playback.reached > 60:
            explorer.go_to(60)
        explorer.stage.request_frame()
        page.paint(most=3)
        where = f"move {number}, {label}: {explorer.setup}"
        assert "card0" in page.parts, f"{where}: {page.text('error')}"
        assert not re.search(
            r"\b(nan|inf|-9223372036\d*)\b", page.pictures() + page.text("sentence")
        ), where

        exact, simulated = page.cards()[:2]
        fresh = eval(repr(explorer.system), {"tw": tw})
        if exact not in "…—":
            compared += 1
            assert float(exact.replace("−", "-")) == pytest.approx(fresh.payoff(), abs=5.001e-5), (
                where
            )
        if simulated not in "…—":
            run = fresh.simulate(
                explorer.playback.reached, explorer.setup.runs, explorer.setup.seed
            )
            assert simulated.startswith(signed(run.payoff(explorer.player).mean())), where
        assert links.decode(explorer.link()).setup == explorer.setup, where
    assert compared > MOVES / 30
