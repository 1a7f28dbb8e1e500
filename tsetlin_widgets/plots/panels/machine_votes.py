"""How a machine's rules vote on one input."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...machines.literals import spaced
from ..plot import Record, printing
from ..shapes import boxes
from ..style import EXACT, FAINT, LOSS, MUTED
from .clause_grid import MachinePlot
from .machine_rules import rules_by_class, with_sign


def _tally(machine: Any, bits: Sequence[int]) -> Any:
    """The votes for each class, and those against, `[2, class]`."""
    classes = rules_by_class(machine, bits)
    pro = [sum(rule.pro for rule in rules if rule.fires) for rules in classes]
    return np.array([pro, [sum(rule.con for rule in rules if rule.fires) for rules in classes]])


class ClassVotes(MachinePlot):
    function = "class_votes"
    caption = "Votes"
    margins = (0.4, 0.6, 0.4, 3.8)

    def create(self) -> None:
        self._for = self.shape(facecolor=EXACT)
        self._against = self.shape(1.4, facecolor=(LOSS, 0.25), edgecolor=LOSS)
        self._axis = self.line(FAINT, 1)
        self._names, self._sums = self.texts(0.92, ha="left"), self.texts(0.92, ha="right")
        self._counts, self._verdict = self.texts(0.8, color=MUTED), self.texts(ha="left")

    def lay_out(self, machine: Any, bits: Sequence[int] = (), **options: Any) -> None:
        self._bits, digits = bits, spaced(machine.bits([bits])[0])
        self.title(f"Votes for the input {digits}", "Votes for the input")
        self.key([(self._against, "against"), (self._for, "for")])
        self.least_axes_height = 2 + 1.2 * len(machine.classes_)
        self.description = f"The votes for and against each class, for the input {digits}."

    def show(self, machine: Any, step: Any = None) -> None:
        (width, height), (pro, con) = self.size, _tally(machine, self._bits)
        sums, names = pro - con, [f"class {label}" for label in machine.classes_]
        left = min(0.92 * max(map(self.font.width, names)), 0.35 * width)
        middle, reach = (left + width - 4.2) / 2, (width - left - 4.2) / 2 - 1.6
        row, unit = min((height - 2) / len(names), 3), reach / (machine.teams_.clauses / 2)
        y = height - row * (np.arange(len(names)) + 0.5)
        counts: list[tuple] = []
        for bars, votes in ((self._for, pro), (self._against, -con)):
            at, ends = y[votes != 0], middle + unit * votes[votes != 0]
            bars.set_path(boxes(middle, at - 0.3 * row, ends, at + 0.3 * row))
            beyond = ends + 0.8 * np.sign(ends - middle)
            counts += zip(beyond, at, map(str, abs(votes[votes != 0])), strict=True)
        self._counts.show(counts)
        self._axis.set_data([middle] * 2, [height, y[-1] - row / 2])
        cut = (self.font.cut(name, left / 0.92 + 0.01) for name in names)
        self._names.show((0, at, name) for at, name in zip(y, cut, strict=True))
        totals = (f"sum {with_sign(own)}" for own in sums)
        self._sums.show((width, at, own) for at, own in zip(y, totals, strict=True))
        lead = "A tie, so it says" if (sums == sums.max()).sum() > 1 else "It says"
        verdict = self.font.cut(f"{lead} {names[sums.argmax()]}.", width)
        self._verdict.show([(0, y[-1] - row / 2 - 1.2, verdict)])

    @classmethod
    def records(cls, analysis: Any, run: Any, bits: Sequence[int] = ()) -> Iterator[Record]:
        machine = run.machines[0]
        pro, con = _tally(machine, bits)
        for quantity, votes in (
            ("votes for", pro),
            ("votes against", con),
            ("vote sum", pro - con),
        ):
            for label, value in zip(machine.classes_, votes, strict=True):
                yield {"quantity": quantity, "run": 1, "label": f"class {label}", "value": value}

    @classmethod
    def statements(cls, analysis: Any, bits: Sequence[int] = (), run: bool = True) -> Iterator[str]:
        yield printing("Sums of votes", f"run.machines[0].votes([{list(bits)}])[0]")
