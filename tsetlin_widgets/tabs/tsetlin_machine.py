"""From one literal, by way of one clause, to a Tsetlin machine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from .. import checks
from ..machines import Clause, TsetlinMachine
from ..machines.machine_run import MachineRun
from ..plots.board import Rows
from ..plots.plot import Plot
from ..widgets.controls import Button, Form
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PROBABILITY, Scale, counting, hundredths
from ..widgets.settings import Affects, at_most, one_of, setting
from ..widgets.tab import HORIZON, SPEED, Example, Tab
from .machine_steps import STEPS, OneClause, OneLiteral, WholeMachine
from .machine_steps.all_rules import listing

MAX_LIVE_EXAMPLES, MAX_LIVE_INPUTS, MAX_LIVE_CLASSES = 10_000, 32, 8
_S_STOPS = (1, 1.2, 1.5, 2, 2.5, 3, 3.5, 3.9, 4.5, 5, 6, 7, 8, 10, 12, 15, 20)
SPECIFICITY, NOISE = Scale(_S_STOPS, 1, 1_000), hundredths(0, 0.5)
CLAUSES = Scale(tuple(range(2, 21, 2)), 2, 40, whole=True)
MACHINE_DEPTH = Scale((1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 128), 1, 128, whole=True)
_GRANMO = "Granmo, arXiv 1804.01508"


def _bits(name: str, value: Any) -> tuple[int, ...]:
    at_most(f"entries in {name}", len(value), MAX_LIVE_INPUTS)
    return tuple(int(checks.flag(name, bit)) for bit in value)


@dataclass(frozen=True, kw_only=True)
class MachineTab(Tab):
    """Each step has settings of its own, so that moving between them loses nothing.

    `truth` holds the clause's labels for three inputs, with x1 as the lowest bit of the place.
    `table` has the inputs of each of the machine's examples, like "0110".
    """

    name = "machine"
    title = "Tsetlin machine"

    horizon: int = setting(10_000, HORIZON, Affects.RUNS)
    speed: int = setting(300, SPEED, Affects.NOTHING)
    step: str = setting("literal", one_of(*STEPS))

    literal_s: float = setting(2, SPECIFICITY)
    literal_depth: int = setting(4, counting(1, 10, 50))
    literal_boost: bool = True
    p_y: float = setting(0.5, PROBABILITY)
    p_l_given_y: float = setting(0.3, PROBABILITY)
    p_not_l_given_not_y: float = setting(0.8, PROBABILITY)

    clause_s: float = setting(3, SPECIFICITY)
    clause_depth: int = setting(2, counting(1, 4, 32))
    clause_boost: bool = False
    inputs: int = setting(2, counting(1, 3, 3))
    truth: tuple[int, ...] = setting((0, 0, 0, 1) * 2, _bits)
    clause_noise: float = setting(0.1, NOISE)

    machine_s: float = setting(3, SPECIFICITY)
    machine_depth: int = setting(10, MACHINE_DEPTH)
    machine_boost: bool = False
    clauses: int = setting(4, CLAUSES)
    threshold: int = setting(2, counting(1, 20, 100))
    noisy_xor: bool = False
    noise: float = setting(0.4, NOISE)
    names: tuple[str, ...] = ("x1", "x2")
    table: tuple[str, ...] = ("00", "01", "10", "11")
    labels: tuple[Any, ...] = (0, 1, 1, 0)
    probe: tuple[int, ...] = setting((1,), _bits, Affects.VIEW)

    @classmethod
    def examples(cls) -> list[Example]:
        clause, machine = cls(step="clause"), cls(step="machine")
        animals = {
            "names": ("wings", "eggs", "fur", "swims"),
            "table": ("1100", "1101", "0010", "0011", "1010", "0111", "0101", "0001"),
            "labels": ("bird", "bird", "mammal", "mammal", "mammal", "mammal", "fish", "fish"),
        }
        noisy = {"clauses": 10, "threshold": 15, "machine_s": 3.9, "machine_depth": 100}
        return [
            Example(
                "Eight states, as by hand",
                "This is the chain that courses solve on paper. Type II feedback lifts the "
                "automaton only as far as state 5, the commonest.",
                cls(),
            ),
            Example(
                "A literal to leave out",
                "L disagrees with the label nine times in ten, and is excluded over 95% of the "
                "time.",
                cls(p_l_given_y=0.1, p_not_l_given_not_y=0.1),
            ),
            Example(
                "A clause learns AND",
                "One label in ten is wrong, yet x1 AND x2 is by far its commonest rule.",
                clause,
            ),
            Example(
                "A clause learns NOT",
                "Without noise it ends on NOT x1 nearly all the time, and leaves x2 out.",
                clause.but(truth=(1, 0) * 4, clause_noise=0, clause_s=1.2, clause_depth=3),
            ),
            Example(
                "One clause fails at XOR",
                "It wanders between the two halves of XOR, and never gets more than three rows "
                "of the four right.",
                clause.but(truth=(0, 1, 1, 0) * 2, clause_noise=0, clause_depth=3),
            ),
            Example(
                "A machine learns XOR",
                "The clauses share out the rows between them. From 1,000 examples on, most runs "
                "get all four right.",
                machine.but(speed=100),
            ),
            Example(
                "Noisy XOR",
                "Ten of the twelve inputs are useless and 40% of the labels are wrong, yet the "
                "runs usually end above 95% on clean examples.",
                machine.but(noisy_xor=True, **noisy, runs=3, horizon=100_000, speed=10_000),
                _GRANMO,
            ),
            Example(
                "A small table of animals",
                "Eight animals in three classes. From 1,000 examples on, most runs get them all "
                "right. Paste or upload your own table in its place.",
                machine.but(**animals, probe=(1, 0, 1), speed=100),
            ),
        ]

    @classmethod
    def holding(cls, system: Any) -> Self | None:
        learner: Any
        runs: dict[str, Any]
        if isinstance(system, TsetlinMachine):
            raise ValueError("A machine keeps no examples. Explore machine.simulate(X, y) instead.")
        if isinstance(system, MachineRun):
            learner, found = (
                system.task.machine,
                {"machine": WholeMachine.settings_for(system.task)},
            )
            runs = {"runs": system.runs, "seed": system.seed}
        elif isinstance(system, Clause):
            found = {"literal": OneLiteral.settings_for(system)}
            learner, runs = system, {}
            found["clause"] = OneClause.settings_for(system)
        else:
            return None
        for step, settings in found.items():
            if settings is not None:
                named = {own: getattr(learner, name) for name, own in STEPS[step].fields.items()}
                try:
                    return cls(step=step, **settings, **named, **runs)
                except ValueError as error:
                    raise ValueError(
                        f"{error} Only the explorer has this limit: the functions of tw.plots "
                        "draw larger clauses and machines."
                    ) from None
        raise ValueError(
            "The explorer shows a clause of one literal, a clause that learns a whole truth table "
            "of up to three inputs with equal noise on each row, or a machine without test=. "
            "The functions of tw.plots draw any other."
        )

    def check(self) -> None:
        at_most("examples", len(self.table), MAX_LIVE_EXAMPLES)
        at_most("inputs", len(self.names), MAX_LIVE_INPUTS)
        at_most("classes", len(set(self.labels)), MAX_LIVE_CLASSES)
        if len(self.truth) != 8:
            raise ValueError(f"truth is {checks.shown(self.truth)}, but it must hold eight labels.")
        if not all(isinstance(name, str) for name in self.names):
            raise ValueError(f"names is {checks.shown(self.names)}, but each must be a text.")
        row = re.compile(f"[01]{{{len(self.names)}}}")
        if not (self.table and all(map(row.fullmatch, self.table))):
            raise ValueError("Each row of table must be a text with a 0 or a 1 for each of names.")
        if self.clauses % 2:
            raise ValueError(
                f"Clauses per class cannot be {self.clauses}: half vote for the class and half "
                "against. Type an even number."
            )

    @property
    def _step(self) -> Any:
        return STEPS[self.step](self)

    @property
    def depth(self) -> int:
        return self._step.learning["depth"]

    def at_depth(self, depth: int) -> Self:
        return self.but(**{self._step.fields["depth"]: depth})

    def system(self) -> Any:
        return self._step.system()

    def own_part(self) -> Any:
        return [step(self).own_part() for step in STEPS.values()]

    def analysis(self, system: Any, earlier: Any) -> Any:
        return self._step.analysis(system, earlier)

    def simulation(self, system: Any) -> Any:
        return self._step.simulation(system)

    def cost(self, system: Any) -> int:
        return self._step.cost(system)

    def controls(self) -> list[Any]:
        titles = {name: step.title for name, step in STEPS.items()}
        return [self.choice("Show", "step", titles, restarts=True), *self._step.controls()]

    def rows(self, results: Results) -> Rows:
        return self._step.rows()

    def cards(self, results: Results) -> list[Card]:
        return self._step.cards(results)

    def sentence(self, results: Results) -> tuple[str, str]:
        return self._step.sentence(results)

    def narration(self, results: Results) -> str:
        return self._step.narration(results.played) if results.played else ""

    def offers(self, results: Results) -> list[Button]:
        later = list(STEPS)[list(STEPS).index(self.step) + 1 :]

        def go_on(host: Any) -> None:
            host.open(host.tab.but(step=later[0]))

        onward = [Button(f"On to {STEPS[own].title}", go_on, "next") for own in later[:1]]
        return [*onward, *self._step.offers()]

    def overlay(self, plot: Plot, form: Form) -> str:
        return listing(plot, form)

    def parameters(self) -> dict[str, Any]:
        step = self._step
        return {"step": self.step, **step.learning, **step.parameters(), **super().parameters()}

    def opening_lines(self, results: Results, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        return self._step.opening_lines(results)

    def numbers(self, results: Results) -> Iterator[Number]:
        return self._step.numbers(results)
