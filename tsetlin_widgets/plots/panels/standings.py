"""A race's table: each learner's regret, its accuracy, and its plays to settle."""

import math
from typing import Any

from ...studies.racing import Race, Standing
from ..lettering import one_line
from ..plot import Plot
from ..shapes import strands
from ..style import BAND, EXACT, INK, MUTED, counted, percent, series

_NONE = "—"
# An exact result of settling is not cut off at the play on show, as the runs are.
_UNCUT = "no cut-off"
_SAMPLE = 2.6
# For a wide table and for a narrow one: the headings, and the width of each column in ems.
_WIDE = (
    ("regret", "on a best action", "accuracy", "plays to settle", "unsettled"),
    (8, 9, 8.5, 9, 6),
)
_NARROW = ("regret", "on best", "accuracy", "plays", "unsettled"), (3.6, 4.2, 4.9, 3.9, 5.2)


class Standings(Plot):
    function = "standings"
    caption = "Standings"
    needs_run = True
    least_width = 28
    margins = (0.4, 0.2, 0.6, 2.2)

    def create(self) -> None:
        self._names, self._headings = (
            self.texts(0.96, ha="left"),
            self.texts(0.92, ha="right", color=MUTED),
        )
        self._cells = self.texts(0.96, ha="right")
        self._rules = self.line(BAND, 1.0)
        self._samples: list[Any] = []

    def update(self, analysis: Any, horizon: int = 10_000) -> None:
        contest, self._analysis = analysis.system, analysis
        self._head(0)
        count, (width, height) = len(contest.learners), self.size
        self.least_axes_height = 1.35 * (count + 1)
        self._is_wide = width >= sum(_WIDE[1]) + 14
        headings, widths = _WIDE if self._is_wide else _NARROW
        spare = max(width - sum(widths) - 24, 0) / len(widths)
        self._rights = [width - sum(own + spare for own in widths[at + 1 :]) for at in range(5)]
        pitch = min(height / (count + 1), 2.1)
        top, *self._rows = (height - pitch * (row + 0.5) for row in range(count + 1))
        self._headings.show((x, top, text) for x, text in zip(self._rights, headings, strict=True))
        self._rules.set_data(*strands([0, width], [[y + pitch / 2] * 2 for y in self._rows]))

        sample = _SAMPLE if self._is_wide else 0.55 * _SAMPLE
        room = self._rights[0] - widths[0] - sample
        named = zip(contest.names, contest.shorter_names, strict=True)
        forms = [tuple(map(one_line, (name, *shorter))) for name, shorter in named]
        names = [
            self.font.first_fitting(own, room) or self.font.cut(own[-1], room) for own in forms
        ]
        self._names.show((sample, y, name) for y, name in zip(self._rows, names, strict=True))
        while len(self._samples) < count:
            color, dashes, _ = series(len(self._samples))
            self._samples.append(self.line(color, 2.1, linestyle=dashes))
        for index, line in enumerate(self._samples):
            ends = ([0, sample - 0.4], [self._rows[index]] * 2) if index < count else ([], [])
            line.set_data(*ends)
        self._shown: Any = None

    def _head(self, plays: int, is_uncut: bool = False) -> None:
        after = f"After {counted(plays, 'play')}"
        level = f"settling at {self._analysis.system.probability:g}"
        key = f"{after}, {level}. Exact in blue, or ± 1 s.e."
        uncut = f"{key} Exact settling waits for every run, however long."
        self.title(*[uncut] * is_uncut, key, f"{after}, {level}", after)

    def follow(self, run: Any) -> None:
        if self._shown == (state := (run, run and run.measured)):
            return
        self._shown = state
        race: Race | None = run
        standings = race.standings(self._analysis) if race else []
        is_uncut = any(own.settling and own.settling.exact for own in standings)
        self._head(race.measured if race else 0, is_uncut)
        rows = [_cells(own, self._is_wide) for own in standings]
        self._cells.show(
            (x, y, text, {"color": color})
            for y, row in zip(self._rows, rows, strict=False)
            for x, (text, color) in zip(self._rights, row, strict=True)
        )
        said = (
            f"{own.name}: {', '.join(text for text, _ in row)}."
            for own, row in zip(standings, rows, strict=True)
        )
        self.description = " ".join([f"A table of {', '.join(_WIDE[0])}.", *said])

    @classmethod
    def call(cls, analysis: Any, run: Any, **options: Any) -> str:
        return cls.call_on("run")


def amount(value: float) -> str:
    """Three or four digits of a regret or of a count of plays."""
    return f"{value:,.{_decimals(value)}f}"


def _decimals(value: float) -> int:
    return 0 if value >= 1_000 else 1 if value >= 10 else 2


def _cells(own: Standing, with_errors: bool) -> list[tuple[str, str]]:
    def cell(value: float, error: float | None, is_share: bool) -> tuple[str, str]:
        if math.isnan(value):
            return _NONE, MUTED
        text = percent(value) if is_share else amount(value)
        if with_errors and error is not None and not math.isnan(error):
            text += f" ± {100 * error:.1f}" if is_share else f" ± {error:,.{_decimals(value)}f}"
        return text, EXACT if error is None else INK

    cells = [
        cell(own.regret, own.regret_error, False),
        cell(own.chance_of_best, own.chance_of_best_error, True),
    ]
    if (found := own.settling) is None:
        return [*cells, *[(_NONE, MUTED)] * 3]
    return [
        *cells,
        cell(found.accuracy, None if found.exact else found.accuracy_error, True),
        cell(found.plays, None if found.exact else found.plays_error, False),
        (_UNCUT, EXACT) if found.exact else (f"{found.unsettled:,}", INK),
    ]
