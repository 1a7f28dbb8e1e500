"""The lettering of the pictures, measured: on a phone, on a small laptop and on paper."""

from itertools import combinations

import pytest

from tests.views.pictures import MOODS, SCENES, faults, lettering, scene, words
from tsetlin_widgets.plots import paper
from tsetlin_widgets.plots.board import Board

# All five panels, with ten labels of some 35 letters, are more than one column holds.
TOO_MUCH = ("5×5 duel, long labels", "single")


def shown(rows, width, own):
    board = Board(13)
    board.update(rows, width, own.analysis)
    board.follow(own.run)
    return board


@pytest.mark.parametrize("name", SCENES)
def test_every_panel_is_readable_on_a_phone(name):
    own = scene(name)
    board = shown([[panel._replace(height=19)] for panel in own.panels], 29, own)
    assert faults(board) == []
    assert "long labels" in name or not any(plot.left_out for plot in board.plots)


@pytest.mark.parametrize(("name", "width"), [(n, (53, 66)[i % 2]) for i, n in enumerate(SCENES)])
def test_flattened_panels_are_readable(name, width):
    own = scene(name)
    rows = [[panel._replace(height=0.85 * panel.height) for panel in row] for row in own.rows]
    assert faults(shown(rows, width, own)) == []


def test_state_names_stay_in_their_discs_on_a_phone():
    own = scene("named states")
    (plot,) = shown([[own.panels[0]._replace(height=19)]], 29, own).plots
    assert {name.replace(" ", "\n") for name in MOODS} <= {t.get_text() for t in plot.ax.texts}


def test_a_board_that_is_used_again_looks_like_a_new_one():
    board = Board(13)
    for name in ("25 basins", "seasons", "5×5 game, long labels", "long state names", "deep"):
        own = scene(name)
        for width in (70, 80):
            board.update(own.rows, width, own.analysis)
            board.follow(own.run)
        texts = [
            sorted((text.get_text(), *box.round(1)) for text, box in lettering(figure))
            for figure in (board.figure, shown(own.rows, 80, own).figure)
        ]
        assert texts[0] == texts[1]


def assert_fits_a_page(board, width):
    across, down = board.figure.get_size_inches() * 25.4
    assert across == pytest.approx(paper.COLUMN_WIDTHS[width])
    assert down <= 230.001
    assert faults(board) == []
    found = lettering(board.figure)
    assert min(text.get_fontsize() for text, _ in found) >= 6
    assert not any("…" in text.get_text() for text, _ in found)


@pytest.mark.parametrize(
    ("name", "width"), [(n, w) for n in SCENES for w in paper.COLUMN_WIDTHS if (n, w) != TOO_MUCH]
)
def test_a_figure_fits_a_page_with_whole_labels(name, width):
    own = scene(name)
    board = paper.page(own.rows, own.analysis, own.run, width)
    assert_fits_a_page(board, width)
    text = words(board.figure)
    assert [label for label in own.names if label not in text] == []


def test_too_much_for_a_column_is_refused_and_any_panel_fewer_fits():
    own = scene(TOO_MUCH[0])
    with pytest.raises(ValueError, match="Choose fewer panels or the double width"):
        paper.figure(own.rows, own.analysis, own.run, "pdf", "single")
    for names in combinations([panel.name for panel in own.panels], 4):
        rows = [[panel for panel in row if panel.name in names] for row in own.rows]
        assert_fits_a_page(paper.page(rows, own.analysis, own.run, "single"), "single")
    with pytest.raises(ValueError, match="No panel is chosen"):
        paper.figure([[], []], own.analysis, own.run, "pdf", "single")


@pytest.mark.parametrize("width", paper.COLUMN_WIDTHS)
def test_a_panel_alone_fits_and_has_all_its_numbers(width):
    own = scene("5×5 duel")
    (cells,) = (panel for panel in own.panels if panel.name == "cells")
    board = paper.page([[], [cells]], own.analysis, own.run, width)
    assert_fits_a_page(board, width)
    assert words(board.figure).count("%") == 2 * 25


def test_panels_have_names_and_captions_of_their_own():
    panels = scene("2×2 duel").panels
    assert [panel.name for panel in panels[:3]] == ["state_graph", "state_graph_2", "cells"]
    assert [panel.caption for panel in panels[:2]] == ["State graph", "State graph, player 2"]
