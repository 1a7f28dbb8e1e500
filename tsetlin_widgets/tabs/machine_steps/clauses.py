"""The first two steps: a clause of one literal, and a clause that learns a truth table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...machines import Clause, truth_table
from ...machines.feedback import FEEDBACK_NAMES
from ...machines.literals import numbered
from ...numerics.work import LIVE
from ...plots.board import Panel, Rows
from ...plots.panels.accuracy import ClauseAccuracy
from ...plots.panels.clause_states import ClauseStates
from ...plots.panels.rules_held import RulesHeld
from ...plots.style import listed, percent, signed
from ...studies.learning import ClauseAnalysis
from ...widgets import cards
from ...widgets.controls import Checkbox, Control, Form, Group, element, heading
from ...widgets.results import Card, Number
from .machine_step import (
    Step,
    accuracy_numbers,
    fields_of,
    input_text,
    moved,
    run_arguments,
    simulated,
)

_MOST_TIES_NAMED = 4


class _ClauseStep(Step):
    def analysis(self, system: Clause, earlier: Any) -> ClauseAnalysis:
        return ClauseAnalysis(system, LIVE, earlier)

    def simulation(self, system: Clause) -> Any:
        return system.simulate(0, self.tab.run_count, self.tab.seed)

    def cost(self, system: Clause) -> int:
        return self.tab.run_count * (6 + len(system.literals))

    def narration(self, run: Any) -> str:
        clause, step = run.clause, run.latest
        example = input_text(clause.names, clause.inputs[step.row])
        was_empty = (run.states[0] - step.moves < clause.depth).all()
        gave = (
            "was empty, which counts as 1 while learning," if was_empty else f"gave {step.output:d}"
        )
        return (
            f"Example {run.plays:,} of run 1: {example}, labelled {clause.labels[step.row]:d}. "
            f"The clause {gave} and got type {FEEDBACK_NAMES[step.feedback]} "
            f"feedback. Moved: {moved(step.moves, clause.literals) or 'nothing'}. "
            f"The rule is now {run.held()}."
        )

    def opening_lines(self, results: Any) -> Iterator[str]:
        clause = results.system
        yield from ["import pandas as pd"] * (clause.names != numbered(len(clause.names)))
        yield from ("", f"clause = {clause!r}")
        yield f"run = clause.simulate({run_arguments(results.run)})"

    def numbers(self, results: Any) -> Iterator[Number]:
        if solved := results.analysis.long_run().value:
            yield Number("exact accuracy", solved.accuracy, "clause.accuracy()")
        yield from accuracy_numbers(results.played)
        yield Number("guessing", results.system.chance(), "clause.chance()")

    def _accuracy_panel(self, height: float) -> Panel:
        return Panel(ClauseAccuracy, {"horizon": self.tab.horizon}, 1, height)


def _exact(results: Any, label: str, value: Any, note: str) -> Card:
    job = results.analysis.long_run()
    if not job.done:
        return cards.pending(label, "exact")
    if job.refusal:
        return cards.number(label, None, "no exact result")
    return cards.number(label, value(job.value), note, "exact")


def _accuracy_cards(results: Any) -> list[Card]:
    return [
        _exact(results, "Exact accuracy", lambda own: own.accuracy, "in the long run"),
        simulated(results, "Simulated", lambda run: run.accuracy(), with_error=True),
        cards.number("Guessing", results.system.chance(), "the commoner label"),
    ]


def _included(occupancy: Any) -> float:
    return min(float(occupancy[0, occupancy.shape[1] // 2 :].sum()), 1.0)


def _part(share: float) -> str:
    """A share that is known to be short of the whole, even if it has been rounded to 1."""
    return percent(min(share, 1 - 1e-9))


def _commonest(rules: dict[str, float]) -> str:
    most = max(rules.values())
    tied = [rule for rule, share in rules.items() if math.isclose(share, most, rel_tol=1e-9)]
    held = f"held {_part(most) if len(rules) > 1 else percent(1)} of the time"
    if len(tied) == 1:
        return f"Its commonest rule is {tied[0]}, {held}."
    named = f": {listed(tied)}" * (len(tied) <= _MOST_TIES_NAMED)
    return f"{len(tied)} rules tie as its commonest, each {held}{named}."


class OneLiteral(_ClauseStep):
    title, fields = "1. One literal", fields_of("literal")

    def system(self) -> Clause:
        y, hit, rejection = self.own_part()
        weights = [y * hit, y * (1 - hit), (1 - y) * (1 - rejection), (1 - y) * rejection]
        # Fifteen digits, so that a script shows 0.1 and not 0.09999999999999998.
        weights = [float(f"{weight:.15g}") for weight in weights]
        return Clause([[1], [0], [1], [0]], [1, 1, 0, 0], weights, negations=False, **self.learning)

    def own_part(self) -> Any:
        return self.tab.p_y, self.tab.p_l_given_y, self.tab.p_not_l_given_not_y

    @staticmethod
    def settings_for(clause: Clause) -> dict[str, Any] | None:
        if len(clause.literals) > 1:
            return None
        cells = np.bincount(2 * clause.labels + clause.inputs[:, 0], clause.shares, 4).reshape(2, 2)
        no, yes = cells.sum(axis=1)
        chances = yes, cells[1, 1] / (yes or 1), cells[0, 0] / (no or 1)
        names = "p_y", "p_l_given_y", "p_not_l_given_not_y"
        return {name: float(f"{own:.14g}") for name, own in zip(names, chances, strict=True)}

    def controls(self) -> list[Any]:
        return [
            *self.learning_controls(),
            heading("Examples: label Y, literal L"),
            self.tab.slider("P(Y)", "p_y"),
            self.tab.slider("P(L | Y)", "p_l_given_y"),
            self.tab.slider("P(¬L | ¬Y)", "p_not_l_given_not_y"),
        ]

    def rows(self) -> Rows:
        return [[Panel(ClauseStates, {}, 1, 23.5)], [self._accuracy_panel(20)]]

    def cards(self, results: Any) -> list[Card]:
        exact, _, guessing = _accuracy_cards(results)
        return [
            _exact(
                results, "Included", lambda own: _included(own.occupancy), "exact share of time"
            ),
            simulated(results, "Simulated", lambda run: _included(run.occupancy())),
            exact,
            guessing,
        ]

    def sentence(self, results: Any) -> tuple[str, str]:
        if not (solved := results.analysis.long_run().value):
            return "", ""
        excluded, included = solved.occupancy.reshape(2, -1).sum(axis=1)
        if not (excluded and included):
            verdict, verb = ("Included", "includes") if included else ("Excluded", "excludes")
            return (
                f"{verdict} for good.",
                f"In the long run the automaton always {verb} the literal L, here x1.",
            )
        verdict = "Mostly included." if included > 0.5 else "Mostly excluded."
        return (
            "Undecided." if abs(included - 0.5) < 0.05 else verdict,
            f"In the long run the automaton includes the literal L, here x1, {_part(included)} of "
            "the time.",
        )

    def parameters(self) -> dict[str, Any]:
        return dict(zip(("P(Y)", "P(L|Y)", "P(not L|not Y)"), self.own_part(), strict=True))

    def numbers(self, results: Any) -> Iterator[Number]:
        code = f".occupancy()[0, {self.learning['depth']}:].sum()"
        if solved := results.analysis.long_run().value:
            yield Number("exact share included", _included(solved.occupancy), f"clause{code}")
        if run := results.played:
            yield Number("simulated share included", _included(run.occupancy()), f"run{code}")
        yield from super().numbers(results)


class _Label(Checkbox):
    def html(self, form: Form) -> str:
        return self._input("checkbox", str(self.value).lower(), style="justify-self:center")


@dataclass
class _TruthTable(Control):
    """On its side: a line for each input, and a line of boxes that are ticked for the label 1."""

    inputs: Any
    boxes: list[_Label]

    def leaves(self, form: Form) -> Iterator[Control]:
        yield from self.boxes

    def html(self, form: Form) -> str:
        names = numbered(self.inputs.shape[1])
        texts = [own for at, name in enumerate(names) for own in (name, *self.inputs[:, at])]
        cells = [element("span", str(own), class_="tw-name") for own in (*texts, "label")]
        cells += (box.html(form) for box in self.boxes)
        style = f"grid-template-columns:3em repeat({len(self.boxes)}, 1fr);flex:none"
        return element("div", "".join(cells), class_="tw-matrix", style=style, data_key=len(names))


def _places(inputs: Any) -> Any:
    """Where rows stand in the setting `truth`. x1 is the lowest bit, so a new input moves none."""
    return inputs @ (1 << np.arange(inputs.shape[1]))


class OneClause(_ClauseStep):
    title, fields = "2. One clause", fields_of("clause")

    def system(self) -> Clause:
        inputs, labels, noise = truth_table(self.tab.inputs), self.own_part(), self.tab.clause_noise
        if not noise:
            return Clause(inputs, labels, **self.learning)
        weights = np.repeat([float(f"{1 - noise:.15g}"), noise], len(labels))
        both = [*labels, *(1 - label for label in labels)]
        return Clause([*inputs, *inputs], both, weights, **self.learning)

    def own_part(self) -> Any:
        return [self.tab.truth[place] for place in _places(truth_table(self.tab.inputs))]

    @staticmethod
    def settings_for(clause: Clause) -> dict[str, Any] | None:
        count = clause.inputs.shape[1]
        if count > 3 or not clause.negations:
            return None
        places = 2 * _places(clause.inputs) + clause.labels
        cells = 2**count * np.bincount(places, clause.shares, 2 ** (count + 1)).reshape(-1, 2)
        noise = float(f"{cells.min():.14g}")
        if not np.allclose(np.sort(cells), [noise, 1 - noise], rtol=1e-12, atol=0):
            return None
        truth = np.resize(cells.argmax(axis=1), 8)
        return {"inputs": count, "truth": truth, "clause_noise": noise}

    def controls(self) -> list[Any]:
        tab, inputs, boxes = self.tab, truth_table(self.tab.inputs), []

        def write(place: int, ticked: bool) -> Any:
            return tab.but(truth=(*tab.truth[:place], int(ticked), *tab.truth[place + 1 :]))

        for row, place in zip(inputs, _places(inputs), strict=True):
            label = f"Label of {' '.join(map(str, row))}"
            boxes.append(_Label(label, label, bool(tab.truth[place]), partial(write, place)))
        return [
            *self.learning_controls(),
            heading("Truth table"),
            Group(_TruthTable(inputs, boxes), shows="rules_held"),
            tab.slider("Inputs", "inputs"),
            tab.slider("Label noise", "clause_noise"),
        ]

    def rows(self) -> Rows:
        upper = [Panel(ClauseStates, {}, 1.4, 23.5), Panel(RulesHeld, {}, 1, 23.5)]
        return [upper, [self._accuracy_panel(20)]]

    def cards(self, results: Any) -> list[Card]:
        return [
            *_accuracy_cards(results),
            cards.number("Best possible", self._best, "for any rule"),
        ]

    @property
    def _best(self) -> float:
        return max(self.tab.clause_noise, 1 - self.tab.clause_noise)

    def sentence(self, results: Any) -> tuple[str, str]:
        job = results.analysis.long_run()
        if job.refusal:
            return "Simulated only.", f"{job.refusal.cause} Lower the depth, or the inputs."
        if not job.value:
            return "", ""
        said, noise = _commonest(job.value.rules), self.tab.clause_noise
        if noise == 0.5:
            return "There is nothing to learn.", f"The labels are coin tosses. {said}"
        if not self._is_conjunction():
            return "One clause cannot learn this.", f"No AND of literals has this table. {said}"
        # Noise shrinks the gap, so the claim rests on the share of the rows that it gets wrong.
        if (gap := self._best - job.value.accuracy) < 5e-5 * (1 - 2 * noise):
            return "It learns the table.", said
        return f"It falls {signed(gap) if gap >= 5e-5 else 'just'} short of the best.", said

    def _is_conjunction(self) -> bool:
        """The rows labelled 1 are none, or all those that agree on some inputs, at least one."""
        ones = truth_table(self.tab.inputs)[np.array(self.own_part(), bool)]
        free = int(np.ptp(ones, axis=0).sum()) if len(ones) else 0
        return not len(ones) or (len(ones) == 2**free and free < self.tab.inputs)

    def parameters(self) -> dict[str, Any]:
        return {"labels": self.own_part(), "noise": self.tab.clause_noise}

    def numbers(self, results: Any) -> Iterator[Number]:
        yield from super().numbers(results)
        yield Number("best possible", self._best, f"1 - {self.tab.clause_noise!r}")
