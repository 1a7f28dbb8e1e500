"""Sets of labels that change from frame to frame."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import TransformedPath

from .style import INK


class Texts:
    """A changing number of labels. Only those that differ are touched, and none is read as TeX."""

    def __init__(self, ax: Axes, size: float, kind: type[Text] = Text, **style: Any) -> None:
        self._ax, self._kind = ax, kind
        self._style = {"size": size, "color": INK, "ha": "center", "va": "center", **style}
        self._style.update(parse_math=False, usetex=False, clip_on=False, zorder=6)
        # Without one, each label would work out a clip path of its own, and never use it.
        self._style["clip_path"] = TransformedPath(Path.unit_rectangle(), ax.transAxes)
        self._artists: list[Text] = []
        self._shown: list[tuple] = []

    def show(self, labels: Iterable[tuple]) -> None:
        """Each label is `(x, y, text)`, and may end in a dict of properties."""
        labels = list(labels)
        while len(self._artists) < len(labels):
            self._artists.append(self._kind(**self._style))
            self._ax.add_artist(self._artists[-1])
        for index, label in enumerate(labels):
            if index >= len(self._shown) or label != self._shown[index]:
                artist = self._artists[index]
                artist.set_position(label[:2])
                artist.set_text(label[2])
                for name, value in label[3].items() if len(label) > 3 else ():
                    getattr(artist, f"set_{name}")(value)
        for artist in self._artists[len(labels) : len(self._shown)]:
            artist.set_text("")
        self._shown = labels


class EdgeLabels:
    """Short names beside the right end of some curves, pushed apart so that none overlap."""

    def __init__(self, ax: Axes, em: float) -> None:
        self._ax, self._em = ax, em
        self._texts = Texts(ax, 0.92 * em, transform=ax.transAxes, ha="left")

    def show(self, labels: Iterable[tuple[float, str, str]]) -> None:
        """Each label is its height in data units, its text and its colour."""
        width, height = size_in_ems(self._ax, self._em)
        low, high = self._ax.get_ylim()
        ordered = sorted(labels, key=lambda label: label[0])
        wanted = np.array([(y - low) / (high - low) for y, _, _ in ordered]).clip(0, 1)
        offsets = np.arange(len(ordered)) * 1.15 / height
        raised = np.maximum.accumulate(wanted - offsets)
        lowered = np.minimum.accumulate((wanted - offsets)[::-1])[::-1]
        placed = ((raised + lowered) / 2).clip(0, max(0, 1 - offsets.max(initial=0))) + offsets
        self._texts.show(
            (1 + 0.4 / width, round(y, 4), text, {"color": color})
            for y, (_, text, color) in zip(placed, ordered, strict=True)
        )


def size_in_ems(ax: Axes, em: float) -> tuple[float, float]:
    width, height = ax.bbox.size.tolist()
    pixels = em * ax.figure.dpi / 72
    return round(width / pixels, 6), round(height / pixels, 6)
