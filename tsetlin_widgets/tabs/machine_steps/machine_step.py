"""What the three steps share."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from ...machines.literals import spaced
from ...plots.style import counted, listed, signed
from ...widgets import cards
from ...widgets.results import Card, Number

_MOST_INPUTS_NAMED = 4


class Step:
    """A subclass has the methods of a `Tab` that `MachineTab` hands on to it.

    `fields` names its own s, depth and boost among the settings of the tab.
    """

    title: ClassVar[str]
    fields: ClassVar[dict[str, str]]

    def __init__(self, tab: Any) -> None:
        self.tab = tab
        self.learning = {name: getattr(tab, own) for name, own in self.fields.items()}

    def learning_controls(self) -> list[Any]:
        tab, fields = self.tab, self.fields
        return [
            tab.slider("Memory depth n", fields["depth"]),
            tab.slider("Specificity s", fields["s"]),
            tab.checkbox("Boost", fields["boost"]),
        ]

    def offers(self) -> list[Any]:
        return []


def fields_of(step: str) -> dict[str, str]:
    return {name: f"{step}_{name}" for name in ("s", "depth", "boost")}


def simulated(results: Any, label: str, value: Any, with_error: bool = False) -> Card:
    """`value` takes the runs, and gives a number or one for each."""
    run = results.played
    if results.behind:
        return Card(label, cards.PENDING, f"replaying up to example {results.plays:,}", "simulated")
    note = f"{counted(results.run.runs, 'run')} of {counted(results.plays, 'example')}"
    if run is None:
        return Card(label, cards.NONE, note)
    error = f" ± {run.standard_error():.4f}" if with_error and run.runs > 1 else ""
    hint = "mean ± standard error" * bool(error)
    return Card(label, signed(np.mean(value(run))) + error, note, "simulated", hint)


def accuracy_numbers(run: Any) -> Iterator[Number]:
    if run:
        yield Number("simulated accuracy", run.accuracy().mean(), "run.accuracy().mean()")
    if run and run.runs > 1:
        yield Number("standard error", run.standard_error(), "run.standard_error()")


def run_arguments(run: Any) -> str:
    return f"{run.plays:_}, runs={run.runs}, seed={run.seed}"


def input_text(names: Sequence[str], bits: Any) -> str:
    """Such as "x1 = 1, x2 = 0", or for many inputs "inputs 1 0 0 1 1"."""
    if len(names) > _MOST_INPUTS_NAMED:
        return f"inputs {spaced(bits)}"
    return ", ".join(f"{name} = {bit:d}" for name, bit in zip(names, bits, strict=True))


def moved(moves: Any, literals: Sequence[str]) -> str:
    """Such as "x1 up, x2 and NOT x1 down", or nothing."""
    ways = ((np.flatnonzero(moves == way), word) for way, word in ((1, "up"), (-1, "down")))
    return ", ".join(
        f"{listed([literals[int(at)] for at in own])} {word}" for own, word in ways if len(own)
    )
