"""Plots under other people's matplotlib settings.

An explorer's pictures set those aside. A plot on the user's own figure follows them, and is then
adapted to its background, as the page's style sheet adapts a live one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgb, to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from . import style
from .lettering import families

# The groups of settings that artists read. The "classic" style sets one in `_internal`.
_GROUPS = (
    "_internal axes font grid hatch image legend lines markers patch path scatter text xtick ytick"
)
_FILE_GROUPS = "agg figure pdf savefig svg"


def _defaults(groups: str) -> dict[str, Any]:
    wanted = groups.split()
    return {
        name: value
        for name, value in matplotlib.rcParamsDefault.items()
        if name.partition(".")[0] in wanted
    }


_DEFAULTS = _defaults(_GROUPS)
_present_values, _DEFAULT_VALUES = itemgetter(*_DEFAULTS), tuple(_DEFAULTS.values())
_COLOUR_PROPERTIES = {
    Line2D: ("color", "markerfacecolor", "markeredgecolor"),
    Patch: ("facecolor", "edgecolor"),
    Text: ("color",),
    EllipseCollection: ("facecolor",),
}


@contextmanager
def default_style(keep_font: bool = False) -> Iterator[None]:
    """matplotlib's own defaults. Every frame passes through here, so it is cheap when they hold."""
    present = _present_values(matplotlib.rcParams)
    if present == _DEFAULT_VALUES:
        yield
        return
    changed = zip(_DEFAULTS.items(), present, strict=True)
    wanted = {name: default for (name, default), value in changed if value != default}
    if keep_font:
        wanted["font.family"] = list(families())
    # rc_context would copy every setting twice.
    before = {name: matplotlib.rcParams[name] for name in wanted}
    matplotlib.rcParams.update(wanted)
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)


@contextmanager
def file_style() -> Iterator[None]:
    """For a figure that becomes a file: the defaults, in the user's font."""
    # Journals refuse Type 3 fonts, and hinting would change the widths that were measured.
    for_files = {**_defaults(_FILE_GROUPS), "pdf.fonttype": 42, "text.hinting": "no_hinting"}
    with default_style(keep_font=True), matplotlib.rc_context(for_files):
        yield


@contextmanager
def adapted(ax: Axes) -> Iterator[None]:
    """What is drawn on `ax` within gets colours that show, every glyph, and no TeX."""
    theirs = set(ax.get_children()) - {ax.xaxis, ax.yaxis, *ax.spines.values()}
    yield
    axes = (ax.xaxis, ax.yaxis)
    ours = [child for child in ax.get_children() if child not in theirs and child not in axes]
    # Ticks are dear to make, so hidden axes get none.
    for axis in axes if ax.axison else ():
        ours += [axis.label, axis.offsetText, *axis.majorTicks, *axis.minorTicks]
        # Later ticks are copies of the first.
        ours += [*axis.get_major_ticks(1), *axis.get_minor_ticks(1)]
    outside = _over(ax.figure.get_facecolor(), _behind_figure())
    inside = _over(ax.get_facecolor(), outside) if ax.axison else outside
    names, palettes = list(families()), (_palette(inside), _palette(outside))
    for artist in {part for child in ours for part in child.findobj()}:
        if isinstance(artist, Text):
            artist.set_usetex(False)
            artist.set_fontfamily(names)
        if palette := palettes[isinstance(artist, Text)]:
            _recolour(artist, palette)


def _behind_figure() -> np.ndarray:
    """Whoever writes in white on a transparent figure will put it on something dark."""
    return np.full(3, float(not _is_light(to_rgb(matplotlib.rcParams["text.color"]))))


def _is_light(rgb: Any) -> bool:
    return bool(np.dot(rgb, [0.21, 0.72, 0.07]) > 0.5)


def _over(colour: Any, ground: np.ndarray) -> np.ndarray:
    *rgb, alpha = to_rgba(colour)
    return alpha * np.array(rgb) + (1 - alpha) * ground


def _palette(ground: np.ndarray) -> dict[tuple, tuple]:
    """From the colours for white paper to those for `ground`."""
    if (ground == 1).all():
        return {}
    swaps: dict[str, Any] = dict(style.ON_DARK)
    if _is_light(ground):
        # As ink on tinted paper, which keeps the contrast.
        swaps = {colour: tuple(to_rgb(colour) * ground) for colour in swaps}
    ink = swaps[style.INK]
    for tint, strength in ((style.PAPER, 0), (style.PANEL, 0.08), (style.BAND, 0.17)):
        swaps[tint] = tuple(_over((ink, strength), ground))
    return {to_rgb(old): to_rgb(new) for old, new in swaps.items()}


def _recolour(artist: Artist, palette: dict[tuple, tuple]) -> None:
    names = next((own for kind, own in _COLOUR_PROPERTIES.items() if isinstance(artist, kind)), ())
    # All are read first, since a marker's colours may follow its line's.
    for name, colours in [
        (name, to_rgba_array(getattr(artist, f"get_{name}")())) for name in names
    ]:
        old = [tuple(colour) for colour in colours.tolist()]
        new = [(*palette.get(colour[:3], colour[:3]), colour[3]) for colour in old]
        if new != old:
            artist.set(**{name: new[0] if len(new) == 1 else new})
