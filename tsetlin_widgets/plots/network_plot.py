"""What the pictures of a network share: a colour for each action, and cells in those colours."""

import matplotlib
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from ..checks import Floats, Ints
from ..games import Game
from ..games.graphs import Network
from .plot import Plot
from .shapes import boxes
from .style import BAND

# An image cannot follow the page's theme, so this green shows on both.
_SECOND_ACTION = "#009e73"


def network_of(game: Game) -> Network:
    if game.network is None:
        raise ValueError(f"This plot is for a network game, but the system's is “{game.title}”.")
    return game.network


def action_colours(actions: int) -> Floats:
    """`[action, rgba]`. Each is darker than the one before, so that they differ in grey too."""
    later = matplotlib.colormaps["viridis"](np.linspace(0.92, 0.25, actions - 1))
    return np.vstack(
        [to_rgba_array(BAND), to_rgba_array(_SECOND_ACTION) if actions == 2 else later]
    )


class NetworkPlot(Plot):
    """The cells are one image, since thousands of them change in every frame."""

    needs_run = True

    def create(self) -> None:
        self._ground = self.shape(facecolor=BAND, zorder=0.5)
        self._cells = AxesImage(self.ax, interpolation="none", origin="upper", zorder=1)
        self.ax.add_image(self._cells)
        self._samples: list[Line2D] = []
        self._pixels = np.zeros((0, 4), np.uint8)
        self.show_cells(None)

    def action_key(self, game: Game, marker: str) -> None:
        colours = action_colours(game.actions[0])
        if self.changed("colours", len(colours), marker):
            size = 0.7 * self.em
            self._samples = [self.sample(own, 0, marker=marker, ms=size) for own in colours]
            self._pixels = np.rint(255 * colours).astype(np.uint8)
            # The first action lets the ground show, which does follow the theme.
            self._pixels[0] = 0
        names = game.labels[0] if game.labels else [f"action {n + 1}" for n in range(len(colours))]
        self.key(list(zip(self._samples, names, strict=True)))

    def place_cells(self, left: float, bottom: float, right: float, top: float) -> None:
        self._ground.set_path(boxes(left, bottom, right, top))
        self._cells.set_extent((left, right, bottom, top))

    def show_cells(self, actions: Ints | None) -> None:
        """`actions[row, column]`, from the top."""
        blank = np.zeros((1, 1, 4), np.uint8)
        self._cells.set_data(blank if actions is None else self._pixels[actions])

    def use_cells(self, really: bool) -> None:
        self._ground.set_visible(really)
        self._cells.set_visible(really)
