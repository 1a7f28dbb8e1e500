"""What a machine has learned: its rules in words, and first those that are true of an input."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...machines.literals import with_negations
from ..plot import Record
from ..style import EXACT, INK, LOSS, MUTED, counted
from .clause_grid import MachinePlot

_SCALE, _LINE, _INDENT = 0.86, 1.08, 3.0


class ListedRule(NamedTuple):
    """A class's clauses with one rule, for and against it. It `fires` on the chosen input."""

    rule: str
    pro: int
    con: int
    fires: bool
    can_fire: bool

    @property
    def votes(self) -> int:
        return self.pro - self.con

    @property
    def text(self) -> str:
        return self.rule + f" (+{self.pro} −{self.con})" * bool(self.pro and self.con)


def with_sign(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def rules_by_class(machine: Any, bits: Sequence[int]) -> list[list[ListedRule]]:
    """Those that fire come first, and those with both an input and its negation last."""
    values = with_negations(machine.bits([bits]))[0].nonzero()[0] if len(bits) else ()
    true, inputs = set(map(int, values)), machine.n_features_in_
    classes: list[dict[str, ListedRule]] = [{} for _ in machine.classes_]
    for rule in machine.teams_.rules():
        can_fire = len({own % inputs for own in rule.literals}) == len(rule.literals)
        blank = ListedRule(rule.text, 0, 0, true.issuperset(rule.literals), can_fire)
        side = {"pro" if rule.vote > 0 else "con": rule.copies}
        classes[rule.team][rule.text] = classes[rule.team].get(rule.text, blank)._replace(**side)
    return [
        sorted(own.values(), key=lambda rule: (not rule.fires, not rule.can_fire))
        for own in classes
    ]


class MachineRules(MachinePlot):
    """`classes` has the name and all the rules of each class, whether or not they fit."""

    function = "machine_rules"
    caption = "Rules"
    margins = (0.4, 0.4, 0.4, 2.2)

    def create(self) -> None:
        self._headings = self.texts(_SCALE, ha="left", weight="bold")
        self._votes, self._words = self.texts(_SCALE, ha="right"), self.texts(_SCALE, ha="left")
        self._dots = self.line(INK, 0, marker="o", ms=0.45 * self.em, mew=0, clip_on=False)
        self.classes: list[tuple[str, list[ListedRule]]] = []

    def lay_out(self, machine: Any, bits: Sequence[int] = (), **options: Any) -> None:
        self._bits = bits
        self.title("The rules, with their votes", "The rules")
        self.key([(self._dots, "true of the input")] if len(bits) else [])
        lines = len(machine.classes_) * (machine.teams_.clauses + 1)
        self.least_axes_height = _LINE * min(lines, max(24, 2 * len(machine.classes_)))
        self.description = "The rules of each class in words, with the votes that they cast."

    def show(self, machine: Any, step: Any = None) -> None:
        (width, height), names = self.size, [f"Class {label}" for label in machine.classes_]
        self.classes = list(zip(names, rules_by_class(machine, self._bits), strict=True))
        block = height / len(names)
        free = max(1, int(block / _LINE + 1e-6))
        # With few lines to a class, its name stands beside its rules and not above them.
        is_headed = free > 2
        left = 0 if is_headed else min(_SCALE * max(map(self.font.width, names)) + 1, 0.33 * width)
        headings, votes, words, dots = [], [], [], []
        for team, (name, rules) in enumerate(self.classes):
            y, room = height - team * block - _LINE / 2, (width - left - _INDENT) / _SCALE
            possible = [rule for rule in rules if rule.can_fire]
            entries, unlisted = self._fitted(possible, free - is_headed, room)
            closing = "" if rules else "no rules yet"
            never = len(rules) - len(possible)
            if never and sum(len(lines) for _, lines in entries) < free - is_headed:
                closing = f"{counted(never, 'rule')} never true"
            else:
                unlisted += never
            remark = f" ({counted(unlisted, 'rule')} not shown)" * bool(unlisted and is_headed)
            name = self.font.cut(name, 0.85 * (left or width) / _SCALE - self.font.width(remark))
            headings.append((0, y, name + remark))
            y -= _LINE * is_headed
            for rule, lines in entries:
                colour = EXACT if rule.votes > 0 else LOSS if rule.votes else MUTED
                votes.append((left + _INDENT - 0.5, y, with_sign(rule.votes), {"color": colour}))
                dots += [y] * rule.fires
                for line in lines:
                    words.append((left + _INDENT, y, line, {"color": INK}))
                    y -= _LINE
            if closing:
                words.append((left + _INDENT, y, closing, {"color": MUTED}))
        self._headings.show(headings)
        self._votes.show(votes)
        self._words.show(words)
        self._dots.set_data([left + 0.35] * len(dots), dots)

    def _fitted(
        self, rules: list[ListedRule], free: int, room: float
    ) -> tuple[list[tuple[ListedRule, list[str]]], int]:
        """The rules that fit in `free` lines, each with its lines, and how many others there are.

        Every vote on the input is there: if need be, the last line sums up several rules.
        """
        firing = [rule for rule in rules if rule.fires]
        unlisted, due = len(rules), max(len(firing), 1)
        if len(firing) > free:
            rest = firing[free - 1 :]
            text = f"from {len(rest)} {'more' if free > 1 else 'rules'}"
            summary = ListedRule(
                text, sum(own.pro for own in rest), sum(own.con for own in rest), True, True
            )
            rules, unlisted, due = [*firing[: free - 1], summary], unlisted + 1, free
        entries = []
        for rule in rules:
            due -= 1
            lines, most = self.font.lines(rule.text, room), free - max(due, 0)
            if len(lines) > most:
                if due < 0:
                    break
                lines[most - 1 :] = [self.font.cut(" ".join(lines[most - 1 :]), room)]
            entries.append((rule, lines))
            free -= len(lines)
        return entries, unlisted - len(entries)

    @classmethod
    def records(cls, analysis: Any, run: Any, bits: Sequence[int] = ()) -> Iterator[Record]:
        machine = run.machines[0]
        for rule in machine.teams_.rules():
            label = f"class {machine.classes_[rule.team]} if {rule.text}"
            yield {"quantity": "rule", "run": 1, "label": label, "value": rule.vote * rule.copies}

    @classmethod
    def statements(cls, analysis: Any, bits: Sequence[int] = (), run: bool = True) -> Iterator[str]:
        yield "print(run.machines[0].rules())"
