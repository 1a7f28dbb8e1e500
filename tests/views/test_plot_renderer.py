"""The live renderer, against the places where matplotlib's own puts things."""

import io
import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image

from tests.views.pictures import lettering, scene
from tsetlin_widgets.plots.board import Board, Panel
from tsetlin_widgets.plots.numerals import Numeral
from tsetlin_widgets.plots.plot import Plot
from tsetlin_widgets.plots.shapes import Discs
from tsetlin_widgets.plots.svg import SCALE, CannotDraw, Layers


@pytest.fixture
def ax():
    """A unit of data is 100 points."""
    ax = Figure(figsize=(400 / 72, 400 / 72), dpi=72).add_axes((0, 0, 1, 1))
    ax.set(xlim=(0, 4), ylim=(0, 4))
    ax.set_axis_off()
    return ax


def drawn(layers, tag):
    return list(ElementTree.fromstring(f"<g>{''.join(layers)}</g>").iter(tag))


def corners(path):
    return np.array(re.findall(r"(-?\d+) (-?\d+)", path.get("d")), float) / (SCALE, -SCALE)


def inked(ax):
    """The box of what Agg draws, in points."""
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    rows, columns = np.nonzero(np.asarray(canvas.buffer_rgba())[::-1, :, :3].min(axis=2) < 200)
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


def outline_of(element):
    """Where a page that has matplotlib's font puts the letters of a text."""
    size = float(re.search(r"font-size:(\d+)", element.get("style"))[1]) / SCALE
    letters = TextPath((0, 0), element.text, size=size)
    part = ["start", "middle", "end"].index(re.search(r"anchor:(\w+)", element.get("style"))[1]) / 2
    angle = -float(re.search(r"rotate\((\S+)", element.get("transform", "rotate(0"))[1])
    move = Affine2D().translate(-part * letters.get_extents().x1, 0).rotate_deg(angle)
    move.translate(float(element.get("x")) / SCALE, -float(element.get("y")) / SCALE)
    return move.transform(np.concatenate(letters.to_polygons()))


@pytest.mark.parametrize("text", ["Help", "Help\nfor two lines"])
@pytest.mark.parametrize("rotation", [0, 30, 90])
def test_text_stands_where_matplotlib_puts_it(ax, text, rotation):
    label = ax.text(2, 2, text, size=20, rotation=rotation)
    layers = Layers(ax)
    for across in ("left", "center", "right"):
        for upward in ("top", "center", "center_baseline", "baseline", "bottom"):
            label.set(ha=across, va=upward)
            elements = drawn(layers, "text")
            assert [element.text for element in elements] == text.split("\n")
            points = np.concatenate(list(map(outline_of, elements)))
            box = [*points.min(axis=0), *points.max(axis=0)]
            assert box == pytest.approx(inked(ax), abs=5), (across, upward)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.scatter([1, 3], [1, 2], s=400, linewidths=0),
        lambda ax: ax.scatter([1, 3], [1, 2], s=[100, 900], c=["red", "blue"], marker="s"),
        lambda ax: ax.bar([1, 2], [1, 3], bottom=0.5),
        lambda ax: ax.fill_between([1, 2, 2.5, 3, 3.5], [1, 1, np.nan, 1, 2], 3),
        lambda ax: ax.add_collection(LineCollection([[(1, 1), (2, 3)], [(2, 1), (3, 2)]])),
        lambda ax: ax.add_collection(PolyCollection([[(1, 1), (2, 3), (3, 1)]])),
        lambda ax: ax.pcolormesh([1, 2, 3], [1, 2], [[0, 1]], cmap="winter"),
        lambda ax: ax.stairs([1, 2], [1, 2, 3], baseline=0.5, fill=True),
        lambda ax: ax.annotate("", (1, 1), (3, 3), arrowprops={"arrowstyle": "-|>"}),
    ],
)
def test_shapes_stand_where_matplotlib_puts_them(ax, draw):
    draw(ax)
    points = np.concatenate([corners(path) for path in drawn(Layers(ax), "path")])
    # A dot is written as its centre and a width.
    dots = [re.search(r"stroke-width:(\d+)", g.get("style", "")) for g in drawn(Layers(ax), "g")]
    radius = max((int(dot[1]) / 2 / SCALE for dot in dots if dot), default=0)
    box = [*points.min(axis=0) - radius, *points.max(axis=0) + radius]
    assert box == pytest.approx(inked(ax), abs=2)


def test_discs_stand_where_matplotlib_puts_them(ax):
    discs = Discs(ax, zorder=1)
    discs.place(np.array([[1, 1], [3, 2]]), [0.5, 1.2])
    assert not drawn(Layers(ax), "circle")
    discs.set_facecolor(["red", ("blue", 0.5)])
    circles = drawn(Layers(ax), "circle")
    x, y, radius = (
        np.array([int(own.get(at)) for own in circles]) / SCALE for at in ("cx", "cy", "r")
    )
    box = [min(x - radius), min(-y - radius), max(x + radius), max(radius - y)]
    assert box == pytest.approx(inked(ax), abs=2)
    assert [own.get("style") for own in circles] == [
        "fill:#ff0000;",
        "fill:#0000ff;fill-opacity:0.50;",
    ]


@pytest.mark.parametrize("text", ["23.4%", "<0.1%", "10,5", "W"])
def test_a_numeral_is_inked_where_a_text_would_be(ax, text):
    for across, upward in (("center", "center"), ("right", "top"), ("left", "baseline")):
        boxes = []
        for kind in (Text, Numeral):
            label = ax.add_artist(kind(2, 2, text, size=20, ha=across, va=upward))
            boxes.append(inked(ax))
            label.remove()
        assert boxes[1] == pytest.approx(boxes[0], abs=3)


@pytest.mark.parametrize(("origin", "first_row"), [("upper", 3), ("lower", 1)])
def test_an_image_keeps_its_cells_and_follows_its_data(ax, origin, first_row):
    look = {"cmap": "gray", "vmin": 0, "vmax": 1, "aspect": "auto", "origin": origin}
    image, layers = ax.imshow([[0, 1, 1], [1, 1, 1]], extent=(0.5, 2, 1, 3), **look), Layers(ax)
    ax.set(xlim=(0, 4), ylim=(0, 4))

    def pixels():
        (element,) = drawn(layers, "image")
        place = np.array(element.get("transform")[7:-1].split(), float) / (100 * SCALE)
        assert place.tolist() == [1.5, 0, 0, 2 * (first_row - 2), 0.5, -first_row]
        assert "pixelated" in element.get("style")
        return np.asarray(Image.open(io.BytesIO(b64decode(element.get("href").split(",")[1]))))

    assert pixels()[..., 0].tolist() == [[0, 255, 255], [255, 255, 255]]
    image.set_data([[1, 0, np.nan]])
    assert pixels()[0, :, [0, 3]].tolist() == [[255, 0, 0], [255, 255, 0]]


def test_titles_ticks_and_grids_are_drawn_and_follow_changes(ax):
    ax.set_axis_on()
    ax.set_title("Middle")
    ax.set_title("Left <", loc="left")
    ax.set_xticks([1], ["one"])
    ax.set_yticks([])
    layers = Layers(ax)
    assert sorted(text.text for text in drawn(layers, "text")) == ["Left <", "Middle", "one"]
    paths = len(drawn(layers, "path"))
    ax.set_title("Other")
    ax.set_xticks([2], ["two"])
    ax.set_xlabel("plays")
    ax.grid(True)
    assert {text.text for text in drawn(layers, "text")} == {"Left <", "Other", "two", "plays"}
    assert len(drawn(layers, "path")) == paths + 1


def test_what_is_hidden_is_not_drawn_and_what_is_behind_comes_first(ax):
    ax.text(1, 1, "hidden", visible=False)
    ax.plot([1, 2], [1, 2], zorder=2)
    ax.text(1, 1, "behind", zorder=1, alpha=0.5, style="italic")
    markup = "".join(Layers(ax))
    assert "hidden" not in markup
    assert markup.index("behind") < markup.index("<path")
    assert "fill-opacity:0.50" in markup
    assert "italic" in markup


@pytest.mark.parametrize(
    ("draw", "name"),
    [
        (lambda ax: ax.text(1, 1, "$x^2$"), "Text.*mathtext"),
        (lambda ax: ax.text(1, 1, "x", usetex=True), "Text.*TeX"),
        (lambda ax: ax.bar([1], [1], hatch="/"), "Rectangle.*hatched"),
        (lambda ax: ax.pcolormesh(np.eye(2), shading="gouraud"), "QuadMesh.*Gouraud"),
        (lambda ax: ax.pcolorfast([0, 1, 3], [0, 1, 3], np.eye(2)), "PcolorImage"),
        (lambda ax: ax.inset_axes((0, 0, 0.5, 0.5)), "Axes"),
        (lambda ax: ax.plot([1, 2])[0].set_clip_path(ax.add_patch(Circle((1, 1)))), "Line2D.*clip"),
    ],
)
def test_anything_else_is_named(ax, draw, name):
    draw(ax)
    with pytest.raises(CannotDraw, match=f"cannot draw {name}"):
        list(Layers(ax))


@pytest.mark.parametrize("name", ["six long labels", "nine basins", "5×5 duel"])
def test_a_live_key_stands_where_a_legend_would(name):
    own, keys = scene(name), []
    for for_print in (False, True):
        board = Board(13, keep_font=for_print)
        board.update(own.rows, 70, own.analysis)
        keys.append({text.get_text(): box for text, box in lettering(board.figure)})
    listed = [text.get_text() for plot in board.plots for text in plot.ax.get_legend().get_texts()]
    assert len(listed) > 8
    for label in listed:
        assert keys[0][label] == pytest.approx(keys[1][label], abs=8), label


def test_what_a_plot_puts_beside_its_axes_is_named():
    class Headed(Plot):
        def update(self, analysis):
            self.ax.figure.suptitle("Stray")

    with pytest.raises(CannotDraw, match="Stray"):
        Board(13).update([[Panel(Headed, {})]], 40, scene("deep").analysis)
