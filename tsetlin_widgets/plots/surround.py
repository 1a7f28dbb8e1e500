"""What stands around a plot's axes: a title and a key above, and notes below.

Each wraps to as many lines as it needs, and the axes give way. Lengths are in ems.
"""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .keys import (
    BEFORE_LABEL,
    BETWEEN_COLUMNS,
    KEY_SCALE,
    Corner,
    Key,
    LiveKey,
    column_spans,
    show_legend,
)
from .labels import Texts, size_in_ems
from .lettering import SMALL, SMALL_LINE, Font, one_line
from .style import MUTED

# Left, bottom, right and top.
Margins = tuple[float, float, float, float]
# A sample, and its label: one text, or several forms of it from the fullest to the shortest.
Entry = tuple[Artist, str | tuple[str, ...]]

_TITLE_LINE, _KEY_LINE = 1.25, 1.2
# A top margin of this much holds one line of title and one of key.
_USUAL_TOP = 3.6
# The shares of a plot's height that its key may take, gladly and at most.
_EASY_KEY, _TALLEST_KEY = 0.2, 0.4


class Surround:
    """`wanted` is the height that all would take whole, and `cut` names what is not whole."""

    def __init__(self, ax: Axes, em: float, margins: Margins, font: Font, bold: Font) -> None:
        self._ax, self._em, self._margins, self._font, self._bold = ax, em, margins, font, bold
        above = {"transform": ax.transAxes, "va": "top"}
        self._title_text = Texts(ax, em, weight="bold", ha="left", **above)
        self._status_text = Texts(ax, 0.9 * em, color=MUTED, ha="right", **above)
        self._note_text = Texts(ax, SMALL * em, color=MUTED, ha="left", **above)
        self._title: list[str] = []
        self._notes: list[str] = []
        self._key, self.indent = Key(), 0.0
        self._key_drawn: tuple = ()
        self._live_key: LiveKey | None = None
        self._lacking = {"key": 0.0, "names": 0.0}
        self.settle_in()

    def settle_in(self) -> None:
        """Take the present place of the axes as the room that there is."""
        self._home = self._ax.get_position(original=True).frozen()
        self._room = size_in_ems(self._ax, self._em)
        self._taken = (0.0, 0.0, 0.0)
        self._shown: tuple = ()
        left, bottom, right, top = self._margins
        self.width = self._room[0] + left + right - 0.2
        self._height = self._room[1] + bottom + top

    @property
    def room(self) -> tuple[float, float]:
        """The size that the axes would have without notes."""
        return self._room[0], self._room[1] - self._above

    @property
    def wanted(self) -> float:
        own = self._margins[1] + self._margins[3] + self._above + self._below
        return own + sum(self._lacking.values())

    @property
    def cut(self) -> set[str]:
        return {f"the whole {part}" for part, height in self._lacking.items() if height}

    def set_title(self, choices: Sequence[str]) -> None:
        whole = self._bold.first_fitting([one_line(choice) for choice in choices], self.width)
        self._title = [whole] if whole else self._bold.lines(choices[-1], self.width)[:4]

    def set_key(self, entries: Sequence[Entry]) -> None:
        samples = tuple(sample for sample, _ in entries)
        forms = [(label,) if isinstance(label, str) else label for _, label in entries]
        keys = [
            self._in_columns(samples, [own[min(form, len(own) - 1)] for own in forms])
            for form in range(max(map(len, forms), default=1))
        ]
        easy, most = (
            max(2, share * self._height // _KEY_LINE) for share in (_EASY_KEY, _TALLEST_KEY)
        )
        # The second form is taken where it saves lines, and later ones only out of need.
        key = min(keys[:2], key=lambda own: own.lines)
        key = keys[0] if key.lines > 1 and keys[0].lines <= easy else key
        key = key if key.lines <= most else keys[-1]
        self._lacking["key"] = max(0, key.lines - most) * _KEY_LINE
        kept = min(len(samples), int(most) * key.columns)
        while key.lines > most and kept:
            kept -= 1
            labels = [*keys[-1].labels[:kept], f"{len(samples) - kept:,} more"]
            key = self._in_columns((*samples[:kept], _NO_SAMPLE), labels)
        self._key = key

    def _in_columns(self, samples: tuple[Artist, ...], labels: list[str]) -> Key:
        """In as few rows as fit."""
        # On a coarse screen, hinting widens the letters.
        room, count = 0.97 * self.width / KEY_SCALE, len(labels)
        if not count:
            return Key()
        labels = ["\n".join(self._lines_of(label, room - BEFORE_LABEL)) for label in labels]
        widths = [BEFORE_LABEL + self._font.width(label) for label in labels]
        for columns in range(min(count, int(room // 3) + 1), 0, -1):
            spans = column_spans(count, columns)
            if sum(max(widths[span]) for span in spans) + BETWEEN_COLUMNS * (columns - 1) <= room:
                break
        lines = max(sum(label.count("\n") + 1 for label in labels[span]) for span in spans)
        return Key(samples, tuple(labels), columns, lines)

    def _lines_of(self, text: str, ems: float) -> list[str]:
        text = one_line(text)
        return [text] if self._font.width(text) <= ems else self._font.lines(text, ems)

    def set_notes(self, notes: Sequence[str], keep: float) -> bool:
        room = self.width / SMALL
        pieces = [line for note in notes for line in self._lines_of(note, room)]
        self._notes = self._font.fill(pieces, room, between="    ")
        is_cramped = bool(notes) and self.room[1] - self._below < keep
        self._lacking["names"] = self._below * is_cramped
        if is_cramped:
            self._notes = []
        return not is_cramped

    def show_status(self, choices: Sequence[str]) -> None:
        """A few words at the right of the title, if there is room for them."""
        taken = self._bold.width(self._title[0]) if self._title else 0
        text = self._font.first_fitting(choices, (self.width - taken - 0.8) / 0.9)
        width, height = size_in_ems(self._ax, self._em)
        x, y = self._margins[2] - 0.1, self._margins[3] + self._above - 0.66
        self._status_text.show([(1 + x / width, 1 + y / height, text)] if text else [])

    @property
    def _above(self) -> float:
        key = _KEY_LINE * max(0, self._key.lines - 1)
        first = max(0, _USUAL_TOP - self._margins[3]) * bool(self._key.lines)
        return first + key + _TITLE_LINE * max(0, len(self._title) - 1)

    @property
    def _below(self) -> float:
        return SMALL_LINE * len(self._notes) + 0.3 * bool(self._notes)

    def arrange(self) -> bool:
        """Put everything in its place, and say whether the axes had to move."""
        taken = (self.indent, self._below, self._above)
        state = (taken, self._title, self._key, self._notes)
        if state == self._shown:
            return False
        moved, self._taken, self._shown = taken != self._taken, taken, state
        if moved:
            self._move_axes()
        (width, height), (left, bottom, _, top) = size_in_ems(self._ax, self._em), self._margins
        x = (0.1 - left - self.indent) / width
        self._title_text.show(
            (x, 1 + (top + self._above - 0.6 - _TITLE_LINE * row) / height, line)
            for row, line in enumerate(self._title)
        )
        self._note_text.show(
            (x, -(bottom + 0.1 + SMALL_LINE * row) / height, line)
            for row, line in enumerate(self._notes)
        )
        self._draw_key((x, 1 + 0.6 / height))
        return moved

    def _move_axes(self) -> None:
        (left, bottom, width, height), (across, down) = self._home.bounds, self._room
        indent, below, above = self._taken
        kept = max(1 - (below + above) / down, 0.1)
        box = (
            left + width * indent / across,
            bottom + height * below / down,
            width * (1 - indent / across),
            height * kept,
        )
        self._ax.set(position=box, in_layout=self._ax.get_in_layout())

    def _draw_key(self, corner: Corner) -> None:
        # A key is dear to make, and to draw again once it has been touched.
        drawn, self._key_drawn = self._key_drawn, (self._key, corner, self._ax.bbox.bounds)
        if drawn == self._key_drawn:
            return
        if self._live_key:
            self._live_key.show(self._key, corner)
        elif drawn[:1] == (self._key,) and (legend := self._ax.get_legend()):
            legend.set_bbox_to_anchor(corner)
        else:
            show_legend(self._ax, self._em, self._key, corner)

    def go_live(self) -> None:
        """It is for the page from now on."""
        self._live_key = LiveKey(self._ax, self._em, self._font)


_NO_SAMPLE = Line2D([], [], linestyle="none", marker="none")
