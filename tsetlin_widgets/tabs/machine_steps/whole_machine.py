"""The third step: a Tsetlin machine learns a table, or Noisy XOR."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ...machines import TsetlinMachine, noisy_xor, truth_table
from ...machines.feedback import FEEDBACK_NAMES, TYPE_I, TYPE_II
from ...machines.inputs import table_code
from ...machines.literals import literal_names, numbered
from ...machines.machine_run import MachineRun, Task
from ...plots.board import Panel, Rows
from ...plots.panels.accuracy import MachineAccuracy
from ...plots.panels.clause_grid import ClauseGrid
from ...plots.panels.machine_rules import MachineRules, with_sign
from ...plots.panels.machine_votes import ClassVotes
from ...plots.style import counted, listed, percent, signed
from ...reading import ExampleTable
from ...studies.learning import TaskAnalysis
from ...widgets import cards
from ...widgets.controls import Checkbox, Form, Group, element, heading
from ...widgets.results import Card, Number
from ...widgets.settings import padded
from .all_rules import toggle
from .machine_step import (
    Step,
    accuracy_numbers,
    fields_of,
    input_text,
    moved,
    run_arguments,
    simulated,
)
from .own_examples import ExampleImport

_NOISY_EXAMPLES, _NOISY_INPUTS, _NOISY_SEED = 5_000, 12, 1
# Any more, and the words would push the pictures aside. The grid marks them all.
_MOST_MOVES_TOLD, _MOST_CLAUSES_TOLD = 8, 6


class _Wrapped(Group):
    def html(self, form: Form) -> str:
        content = "".join(own.html(form) for own in self.children(form))
        style = "display:flex;flex-wrap:wrap;gap:0.1em 0.7em;overflow:hidden"
        return element("div", content, style=style, data_key="input", data_shows=self.shows)


class WholeMachine(Step):
    title, fields = "3. The machine", fields_of("machine")

    def system(self) -> Task:
        tab = self.tab
        machine = TsetlinMachine(tab.clauses, tab.threshold, **self.learning)
        if tab.noisy_xor:
            X, y = noisy_xor(_NOISY_EXAMPLES, _NOISY_INPUTS, tab.noise, _NOISY_SEED)
            clean = truth_table(_NOISY_INPUTS)
            return Task(machine, X, y, (clean, clean[:, 0] ^ clean[:, 1]))
        digits = np.frombuffer("".join(tab.table).encode(), np.uint8).reshape(len(tab.table), -1)
        return Task(machine, digits == ord("1"), np.array(tab.labels), names=tab.names)

    def own_part(self) -> Any:
        return self.tab.noisy_xor or (self.tab.names, self.tab.table, self.tab.labels)

    @staticmethod
    def settings_for(task: Task) -> dict[str, Any] | None:
        if task.test is not task.examples:
            return None
        machine = task.machine
        return {
            "clauses": machine.clauses,
            "threshold": machine.threshold,
            "names": machine.teams_.names,
            "table": ["".join(map(str, row)) for row in task.inputs.astype(int).tolist()],
            "labels": machine.classes_[task.examples.labels],
        }

    def analysis(self, system: Task, earlier: Any) -> TaskAnalysis:
        return TaskAnalysis(system)

    def simulation(self, system: Task) -> MachineRun:
        return MachineRun(system, self.tab.run_count, self.tab.seed)

    def cost(self, system: Task) -> int:
        return self.tab.run_count * (10 + 2 * self.tab.clauses)

    @property
    def _names(self) -> tuple[str, ...]:
        return numbered(_NOISY_INPUTS) if self.tab.noisy_xor else self.tab.names

    @property
    def _probe(self) -> tuple[int, ...]:
        return padded(self.tab.probe, len(self._names), lambda _: 0)

    def controls(self) -> list[Any]:
        tab, probe = self.tab, self._probe

        def write(at: int, ticked: bool) -> Any:
            return tab.but(probe=(*probe[:at], int(ticked), *probe[at + 1 :]))

        boxes = (
            Checkbox(f"input {at}", name, bool(probe[at]), partial(write, at))
            for at, name in enumerate(self._names)
        )
        return [
            *self.learning_controls(),
            tab.slider("Clauses per class", "clauses"),
            tab.slider("Threshold T", "threshold"),
            tab.noisy_xor and tab.slider("Label noise", "noise"),
            ExampleImport(self._with_table),
            heading("An input to vote on"),
            _Wrapped(*boxes, shows="class_votes"),
        ]

    def _with_table(self, read: ExampleTable) -> Any:
        table = {"names": read.names, "table": read.rows, "labels": read.labels}
        return self.tab.but(noisy_xor=False, probe=list(map(int, read.rows[0])), **table)

    def rows(self) -> Rows:
        bits = {"bits": self._probe[: len(self._names)]}
        return [
            [Panel(ClauseGrid, {}, 1.45, 27), Panel(MachineRules, bits, 1, 27)],
            [
                Panel(MachineAccuracy, {"horizon": self.tab.horizon}, 1.45, 16.5),
                Panel(ClassVotes, bits, 1, 16.5),
            ],
        ]

    def cards(self, results: Any) -> list[Card]:
        task = results.system
        note = "on clean examples" if self.tab.noisy_xor else "for any rule"
        shown = [
            cards.number("Best accuracy", task.best_accuracy(), note, "exact"),
            simulated(results, "Simulated", MachineRun.accuracy, with_error=True),
            cards.number("Guessing", task.chance(), "the commonest class"),
        ]
        if self.tab.noisy_xor:
            shown.append(simulated(results, "On noisy labels", MachineRun.training_accuracy))
        return shown

    def sentence(self, results: Any) -> tuple[str, str]:
        tab, task = self.tab, results.system
        verdict = f"{len(task.machine.classes_)} classes of {tab.clauses} clauses."
        said = "Half of a class's clauses vote for it (+) and half against (−). "
        if tab.noisy_xor:
            said += (
                f"It learns from {_NOISY_EXAMPLES:,} examples, each mislabelled with a chance of "
                f"{percent(tab.noise)}, and is scored on clean ones. "
            )
        elif task.best_accuracy() < 1:
            said += "Some rows have equal inputs but different classes, so none can get all right. "
        return verdict, f"{said}The pictures follow run 1."

    def narration(self, run: MachineRun) -> str:
        step: Any = run.latest
        classes, threshold = run.task.machine.classes_, self.tab.threshold
        example = input_text(self._names, run.task.inputs[step.row])
        said = [f"Example {run.plays:,}: {example}, of class {classes[step.own_class]}."]
        counts = [int(np.count_nonzero(own)) for own in (step.moves, step.feedback)]
        is_brief = counts[0] <= _MOST_MOVES_TOLD and counts[1] <= _MOST_CLAUSES_TOLD
        sides = (step.own_class, step.own_sum, 1), (step.other_class, step.other_sum, -1)
        for team, total, side in sides:
            clipped, empty = min(max(total, -threshold), threshold), step.empty_votes[team]
            chance = percent((threshold - side * clipped) / (2 * threshold), 0)
            summed = signed(total, 0) + f" ({with_sign(empty)} from empty clauses)" * bool(empty)
            summed += f", clipped to {signed(clipped, 0)}" * (clipped != total)
            given = [
                f"type {FEEDBACK_NAMES[kind]} to {self._clauses(own, step.moves[team], is_brief)}"
                for kind in (TYPE_I, TYPE_II)
                if len(own := np.flatnonzero(step.feedback[team] == kind))
            ]
            said.append(
                f"Class {classes[team]} summed {summed}, so feedback had a "
                f"chance of {chance}: {'; '.join(given) or 'none came'}."
            )
        if not is_brief:
            up, down = (np.count_nonzero(step.moves == way) for way in (1, -1))
            said.append(f"The grid marks the moves, {up} up and {down} down.")
        said.append("Sums precede the moves, and an empty clause counts as 1 while learning.")
        return " ".join(said)

    def offers(self) -> list[Any]:
        return [toggle("All rules")]

    def _clauses(self, clauses: Any, moves: Any, with_moves: bool) -> str:
        if len(clauses) > _MOST_CLAUSES_TOLD and not with_moves:
            return counted(len(clauses), "clause")
        literals = literal_names(self._names)
        told = [
            f"{own + 1}" + f" ({moved(moves[own], literals) or 'no move'})" * with_moves
            for own in clauses
        ]
        return f"clause{'s' * (len(told) > 1)} {listed(told)}"

    def parameters(self) -> dict[str, Any]:
        tab = self.tab
        own = {"clauses": tab.clauses, "threshold": tab.threshold}
        own["input"] = self._probe[: len(self._names)]
        if tab.noisy_xor:
            return {**own, "table": "Noisy XOR", "noise": tab.noise}
        examples = enumerate(zip(tab.table, tab.labels, strict=True), 1)
        return {**own, "names": tab.names, **{f"example {at}": row for at, row in examples}}

    def opening_lines(self, results: Any) -> Iterator[str]:
        tab, test = self.tab, ""
        if tab.noisy_xor:
            sizes = f"{_NOISY_EXAMPLES:_}, {_NOISY_INPUTS}"
            yield from (
                "",
                f"X, y = tw.noisy_xor({sizes}, noise={tab.noise!r}, seed={_NOISY_SEED})",
            )
            yield f"clean = tw.truth_table({_NOISY_INPUTS})"
            test = ", test=(clean, clean[:, 0] ^ clean[:, 1])"
        else:
            yield from ("import pandas as pd", "")
            yield f"X = {table_code(results.system.inputs, tab.names)}"
            yield f"y = {list(tab.labels)!r}"
        settings = {"clauses": tab.clauses, "threshold": tab.threshold, **self.learning}
        yield f"machine = tw.TsetlinMachine({', '.join(f'{a}={b!r}' for a, b in settings.items())})"
        yield f"run = machine.simulate(X, y, {run_arguments(results.run)}{test})"

    def numbers(self, results: Any) -> Iterator[Number]:
        task, run = results.system, results.played
        yield Number("best accuracy", task.best_accuracy(), "run.task.best_accuracy()")
        yield from accuracy_numbers(run)
        yield Number("guessing", task.chance(), "run.task.chance()")
        if run and self.tab.noisy_xor:
            code = "run.training_accuracy().mean()"
            yield Number("accuracy on noisy labels", run.training_accuracy().mean(), code)
