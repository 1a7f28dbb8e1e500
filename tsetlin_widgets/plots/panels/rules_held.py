"""The rules that a clause holds, each with its share of the time, exact against simulated."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..lettering import SMALL
from ..plot import Plot, Record
from ..shapes import boxes, strands
from ..style import EXACT, FAINT, SIMULATED, percent

_ROW, _MOST_RULES, _NUMBERS = 2.15, 8, 7.2
_OTHERS = "all other rules"


class RulesHeld(Plot):
    function = "rules_held"
    caption = "Rules held"
    margins = (0.4, 0.5, 0.6, 3.8)

    def create(self) -> None:
        self._tracks = self.line(FAINT, 0.6, alpha=0.6, zorder=1)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.75, zorder=2)
        self._ticks = self.line(EXACT, 2.4, zorder=3, solid_capstyle="butt", clip_on=False)
        self._names = self.texts(0.9, ha="left")
        self._exact_shares = self.texts(SMALL, ha="right", color=EXACT)
        self._run_shares = self.texts(SMALL, ha="right", color=SIMULATED)
        self.run_marks, self.least_axes_height = (self._bars,), 4 * _ROW

    def update(self, analysis: Any) -> None:
        job = analysis.long_run()
        self._exact = job.value.rules if job.value else {}
        self.title("Rules held, by share of the time", "Rules held")
        self.key([*[(self._ticks, "exact")] * (not job.refusal), (self._bars, "simulated")])
        self.description = "The share of the time for which the clause holds each rule."
        for rule, share in list(self._exact.items())[:2]:
            self.description += f" {rule}: {percent(share)}."

    def follow(self, run: Any) -> None:
        (width, height), exact = self.size, self._exact
        simulated = run.rules() if run and run.plays else {}
        # The exact order keeps the rows still. Rules that only the start brings come after.
        ranked = list({**exact, **simulated})
        room = max(2, min(_MOST_RULES, int(height // _ROW)))
        listed = ranked if len(ranked) <= room else ranked[: room - 1]
        names = listed + [_OTHERS] * (len(listed) < len(ranked))
        y = height - min(height / room, 3) * np.arange(len(names)) - 1.5
        span = width - _NUMBERS
        self._tracks.set_data(*strands(np.array([0, span]), y[:, None]))
        self._names.show(
            (0, at + 0.95, self.font.cut(name, width / 0.9))
            for at, name in zip(y, names, strict=True)
        )
        own, theirs = (_shares(rules, listed)[: len(names)] for rules in (exact, simulated))
        self._ticks.set_data(*strands(span * own[:, None], y[: len(own), None] + [-0.45, 0.45]))
        rows = y[: len(theirs)]
        self._bars.set_path(boxes(0, rows - 0.3, span * theirs, rows + 0.3))
        columns = (self._exact_shares, own, width - 3.4), (self._run_shares, theirs, width)
        for texts, shares, x in columns:
            texts.show((x, at, percent(share)) for at, share in zip(y, shares, strict=False))

    @classmethod
    def records(cls, analysis: Any, run: Any) -> Iterator[Record]:
        solved = analysis.long_run().value
        exact, simulated = solved and solved.rules, run and run.plays and run.rules()
        for source, rules in (("exact", exact), ("simulated", simulated)):
            for rule, share in (rules or {}).items():
                yield {"quantity": f"{source} share of rule", "label": rule, "value": share}

    @classmethod
    def statements(cls, analysis: Any, run: bool = True) -> Iterator[str]:
        if analysis.long_run().value:
            yield 'print("Exact rules:", clause.rules())'
        if run:
            yield 'print("Simulated rules:", run.rules())'


def _shares(rules: dict[str, float], listed: list[str]) -> Any:
    """Those of the `listed` rules, and then that of all the others; none if nothing is known."""
    others = sum(share for rule, share in rules.items() if rule not in listed)
    return np.array([*(rules.get(rule, 0) for rule in listed), others] if rules else []).clip(0, 1)
