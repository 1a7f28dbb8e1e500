"""What a machine has learned: its rules in words, and how they vote on one input."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...machines.literals import with_negations
from ..plot import Record, printing
from ..shapes import boxes
from ..style import EXACT, FAINT, INK, LOSS, MUTED, counted
from .clause_grid import MachinePlot

_SCALE, _LINE, _INDENT = 0.86, 1.08, 3.0


def _with_sign(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def _firing(machine: Any, rules: list, bits: Sequence[int]) -> list:
    literals = with_negations(machine.bits([bits]))[0]
    return [rule for rule in rules if literals[list(rule.literals)].all()]


def _tally(machine: Any, bits: Sequence[int]) -> Any:
    """The votes for each class, and those against, `[2, class]`."""
    tally = np.zeros((2, len(machine.classes_)), int)
    for rule in _firing(machine, machine.teams_.rules(), bits):
        tally[int(rule.vote < 0), rule.team] += rule.copies
    return tally


class MachineRules(MachinePlot):
    function = "machine_rules"
    caption = "Rules"
    margins = (0.4, 0.4, 0.4, 2.2)

    def create(self) -> None:
        self._headings = self.texts(_SCALE, ha="left", weight="bold")
        self._votes, self._words = self.texts(_SCALE, ha="right"), self.texts(_SCALE, ha="left")
        self._dots = self.line(INK, 0, marker="o", ms=0.45 * self.em, mew=0, clip_on=False)

    def lay_out(self, machine: Any, bits: Sequence[int] = (), **options: Any) -> None:
        self._bits = bits
        self.title("The rules, with their votes", "The rules")
        self.key([(self._dots, "true of the input")] if len(bits) else [])
        lines = len(machine.classes_) * (machine.teams_.clauses + 1)
        self.least_axes_height = _LINE * min(lines, max(24, 2 * len(machine.classes_)))
        self.description = "The rules of each class in words, with the votes that they cast."

    def show(self, machine: Any, step: Any = None) -> None:
        (width, height), rules = self.size, machine.teams_.rules()
        firing = _firing(machine, rules, self._bits) if len(self._bits) else []
        block, room = height / len(machine.classes_), (width - _INDENT) / _SCALE
        headings, votes, words, dots = [], [], [], []
        for team, label in enumerate(machine.classes_):
            own = [rule for rule in rules if rule.team == team]
            y, free = height - team * block - _LINE / 2, int(block / _LINE + 1e-6) - 1
            top, unlisted = y, len(own)
            for rule in own:
                lines = self.font.lines(rule.text, room)
                if (free := free - len(lines)) < 0:
                    break
                colour = {"color": EXACT if rule.vote > 0 else LOSS}
                votes.append(
                    (_INDENT - 0.5, y - _LINE, _with_sign(rule.vote * rule.copies), colour)
                )
                dots += [y - _LINE] * (rule in firing)
                for line in lines:
                    y -= _LINE
                    words.append((_INDENT, y, line))
                unlisted -= 1
            remark = f" ({counted(unlisted, 'rule')} not shown)" * bool(unlisted)
            remark = remark if own else " (no rules yet)"
            name = self.font.cut(f"Class {label}", 0.85 * width / _SCALE - self.font.width(remark))
            headings.append((0, top, name + remark))
        self._headings.show(headings)
        self._votes.show(votes)
        self._words.show(words)
        self._dots.set_data([0.35] * len(dots), dots)

    @classmethod
    def records(cls, analysis: Any, run: Any, bits: Sequence[int] = ()) -> Iterator[Record]:
        machine = run.machines[0]
        for rule in machine.teams_.rules():
            label = f"class {machine.classes_[rule.team]} if {rule.text}"
            yield {"quantity": "rule", "run": 1, "label": label, "value": rule.vote * rule.copies}

    @classmethod
    def statements(cls, analysis: Any, bits: Sequence[int] = (), run: bool = True) -> Iterator[str]:
        yield "print(run.machines[0].rules())"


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
        self._bits, digits = bits, "".join(str(int(bit)) for bit in machine.bits([bits])[0])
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
        totals = (f"sum {_with_sign(own)}" for own in sums)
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
