"""Plots under other people's matplotlib settings."""

import io
import logging

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.font_manager import findfont, get_font

import tsetlin_widgets as tw
from tests.views.pictures import faults, lettering, scene
from tsetlin_widgets.plots import paper
from tsetlin_widgets.plots.board import Board
from tsetlin_widgets.plots.svg import Layers

pytestmark = pytest.mark.filterwarnings("error:Glyph")

TEX = {"text.usetex": True, "font.family": "serif", "font.serif": ["Computer Modern Roman"]}
STIX = {"font.family": "STIXGeneral"}
SLIDES = {"figure.facecolor": "none", "axes.facecolor": "none", "text.color": "white"}
FUSSY = {
    "font.size": 22,
    "font.weight": "bold",
    "lines.marker": "x",
    "lines.linestyle": ":",
    "axes.grid": True,
    "xtick.minor.visible": True,
    "ytick.right": True,
    "legend.labelspacing": 3,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "figure.autolayout": True,
}
STYLES = ["dark_background", "classic", "ggplot", "Solarize_Light2", "seaborn-v0_8-poster"]
STYLES += [TEX, STIX, SLIDES, FUSSY, {"font.family": "cmr10", "axes.formatter.use_mathtext": True}]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def public_figures():
    table = pd.DataFrame({"p_1": [0.1, 0.1, 0.2, 0.2], "n": [1, 2] * 2, "payoff": [-1, 0, 0.5, 1]})
    return [
        tw.plots.state_graph(scene("deep").run),
        tw.plots.convergence(scene("deep").run, horizon=10**7, ax=plt.figure().add_subplot()),
        tw.plots.plays(scene("nine basins").run),
        tw.plots.votes(scene("crowd").run),
        tw.plots.heat_map(table, "p_1", "n"),
    ]


def contrast(one, other):
    """As the Web Content Accessibility Guidelines define it, with a plain gamma."""
    low, high = sorted(
        np.power(to_rgb(own), 2.2) @ [0.2126, 0.7152, 0.0722] for own in (one, other)
    )
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("style", STYLES, ids=lambda style: str(style)[:30])
def test_every_text_shows_under_the_users_style(style, caplog):
    with plt.style.context(style):
        settings = dict(matplotlib.rcParams)
        for ax in public_figures():
            ground = "black" if style is SLIDES else ax.figure.get_facecolor()
            ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
            for text, _ in lettering(ax.figure):
                on_a_cell = isinstance(text, matplotlib.text.Annotation)
                assert on_a_cell or contrast(text.get_color(), ground) > 3, text
                fonts = [get_font(findfont(name)) for name in text.get_fontfamily()]
                assert fonts[0].family_name != "cmr10"
                for character in text.get_text().replace("\n", ""):
                    assert any(font.get_char_index(ord(character)) for font in fonts), text
        assert dict(matplotlib.rcParams) == settings
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_curves_show_on_a_dark_background_and_the_users_own_text_stays():
    with plt.style.context("dark_background"):
        ax = plt.figure().add_subplot()
        own = ax.text(2, 0.5, "mine", color="white", family="monospace")
        tw.plots.convergence(scene("deep").run, ax=ax)
    assert min(contrast(line.get_color(), "black") for line in ax.lines) > 4.5
    assert 1.1 < contrast(ax.patches[0].get_facecolor(), "black") < 2
    assert (own.get_color(), own.get_fontfamily()) == ("white", ["monospace"])


def live(own):
    board = Board(13)
    board.update(own.rows, 80, own.analysis)
    board.follow(own.run)
    return [list(Layers(plot.ax)) for plot in board.plots]


@pytest.mark.parametrize("style", ["dark_background", "classic", TEX, STIX, FUSSY], ids=str)
def test_live_pictures_do_not_depend_on_the_style(style):
    usual = live(scene("seasons"))
    with plt.style.context(style):
        settings = dict(matplotlib.rcParams)
        assert live(scene("seasons")) == usual
        assert dict(matplotlib.rcParams) == settings


def files():
    own = scene("deep")
    pictured = own.rows, own.analysis, own.run
    return paper.still(*pictured), tw.linear(2, 40)._repr_png_()


@pytest.mark.parametrize("style", ["dark_background", {"text.usetex": True}, FUSSY], ids=str)
def test_stills_do_not_depend_on_the_style(style):
    usual = files()
    with plt.style.context(style):
        assert files() == usual


@pytest.mark.parametrize("style", [STIX, TEX, {"font.family": "monospace"}], ids=str)
def test_a_figure_for_print_takes_the_users_font_and_still_fits(style):
    own = scene("six actions")
    with plt.style.context(style):
        board = paper.page(own.rows, own.analysis, own.run, "single")
        content = paper.figure(own.rows, own.analysis, own.run, "pdf", "single")
    assert faults(board) == []
    assert (b"STIXGeneral" in content) == (style is STIX)
