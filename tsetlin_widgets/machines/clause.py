"""One clause of a Tsetlin machine, learning from weighted examples."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints, read_only
from ..numerics.work import FOR_FIGURES, IN_CODE, finish
from .feedback import MAX_LITERAL_DEPTH, MAX_SPECIFICITY
from .inputs import bit_list, bit_table, per_example, table_code
from .literals import literal_names, numbered, with_negations
from .runs import MAX_EXAMPLES_SEEN, SECONDS_BEFORE_BAR

if TYPE_CHECKING:
    from .clause_chain import ClauseChain, Moments
    from .clause_run import ClauseRun


class Clause:
    """An AND of literals, each included or excluded by an automaton with 2 × `depth` states.

    Examples are rows of `inputs`, drawn in proportion to their `weights`. The clause gets type I
    feedback on those labelled 1, and type II on the rest (Granmo, arXiv 1804.01508, section 3).
    The greater `s` is, the more seldom it forgets. With `boost`, it never misses a chance to
    reinforce a true literal. Without `negations`, the literals are the inputs alone.

    Results are exact. They are shares of the long run, or chances `after` so many examples.
    """

    inputs: Ints
    labels: Ints
    weights: Floats
    names: tuple[str, ...]
    depth: int
    s: float
    boost: bool
    negations: bool

    def __init__(
        self,
        inputs: Any,
        labels: Any,
        weights: Any = None,
        *,
        depth: int,
        s: float,
        boost: bool = False,
        negations: bool = True,
    ) -> None:
        bits, names = bit_table("inputs", inputs)
        vars(self).update(
            inputs=read_only(bits),
            labels=read_only(bit_list("labels", labels, len(bits))),
            weights=read_only(_weights(weights, len(bits))),
            names=names or numbered(bits.shape[1]),
            depth=checks.whole("depth", depth, 1, MAX_LITERAL_DEPTH),
            s=checks.number("s", s, 1, MAX_SPECIFICITY),
            boost=checks.flag("boost", boost),
            negations=checks.flag("negations", negations),
        )

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A Clause cannot be changed. Make another with the new {name}.")

    @cached_property
    def literal_values(self) -> Ints:
        """`[example, literal]`."""
        return read_only(with_negations(self.inputs)) if self.negations else self.inputs

    @cached_property
    def literals(self) -> tuple[str, ...]:
        return literal_names(self.names) if self.negations else self.names

    @cached_property
    def shares(self) -> Floats:
        """The chance of each example."""
        scaled = self.weights / self.weights.max()
        return read_only(scaled / scaled.sum())

    def occupancy(self, after: int | None = None) -> Floats:
        """`[literal, state]`. A literal is included from the state `depth` up."""
        return self._chain.occupancy(self._distribution(after))

    def rules(self, after: int | None = None) -> dict[str, float]:
        """The share of each rule, like "x1 AND NOT x2", the commonest first."""
        return self._chain.rules(self._distribution(after))

    def accuracy(self, after: int | None = None) -> float:
        """The chance that the rule held labels an example rightly. An empty rule says 0."""
        return self._chain.accuracy(self._distribution(after))

    def mean_accuracy(self, steps: Any) -> Any:
        """The accuracy averaged over the first `steps` examples, which is what a run reports.

        `steps` may be a list.
        """
        counts = checks.counts("steps", steps, MAX_EXAMPLES_SEEN)
        distinct, which = np.unique(counts, return_inverse=True)
        means = self._after(distinct).mean_accuracy[which]
        return means if counts.ndim else means.item()

    def moves(self) -> Floats:
        """For a clause of one literal: the chances of going up, and down, `[way, state]`."""
        if len(self.literals) > 1:
            raise ValueError(
                f"This clause has {len(self.literals)} literals, whose moves depend on each other. "
                "moves is for one input, with negations=False."
            )
        return np.array(self._chain.ladder())

    def chance(self) -> float:
        """The accuracy of always giving the commoner label."""
        return float(np.bincount(self.labels, self.shares).max())

    def simulate(self, steps: int, runs: int = 1, seed: int | None = None) -> "ClauseRun":
        """Independent runs of `steps` examples each."""
        from .clause_run import ClauseRun

        return ClauseRun(self, runs, seed).advance(steps)

    @cached_property
    def _chain(self) -> "ClauseChain":
        from .clause_chain import clause_chain

        return finish(clause_chain(self))

    @cached_property
    def _long_run(self) -> Floats:
        return finish(self._chain.long_run(IN_CODE))

    def _distribution(self, after: int | None) -> Floats:
        if after is None:
            return self._long_run
        return self._after(np.array([checks.whole("after", after, 0, MAX_EXAMPLES_SEEN)])).shares[0]

    def _after(self, steps: Ints) -> "Moments":
        from tqdm.auto import tqdm

        from .clause_chain import MAX_CLAUSE_STATES

        if len(steps) * len(self._chain.states) > checks.MAX_TABLE_ENTRIES:
            raise ValueError(f"steps has {len(steps):,} entries, which is too many. Give fewer.")
        limits = replace(IN_CODE, doubling_states=MAX_CLAUSE_STATES)
        # A small chain is done before a bar could show, and in a notebook each bar is a widget.
        is_brief = len(self._chain.states) <= FOR_FIGURES.doubling_states
        look = {"bar_format": "{l_bar}{bar}| {elapsed}, at most {remaining} more", "leave": False}
        with tqdm(total=100, delay=SECONDS_BEFORE_BAR, disable=is_brief, **look) as bar:

            def report(share: float) -> None:
                bar.update(min(100 * share, 100 - bar.n))

            return finish(self._chain.after(steps, self._long_run, limits, report))

    @cached_property
    def _identity(self) -> tuple:
        tables = (own.tobytes() for own in (self.inputs, self.labels, self.weights))
        return (*tables, self.names, self.depth, self.s, self.boost, self.negations)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clause) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        names = None if self.names == numbered(len(self.names)) else self.names
        parts = [f"inputs={table_code(self.inputs, names)}"]
        parts += [f"labels={self.labels.astype(int).tolist()}"]
        parts += [f"weights={self.weights.tolist()}"] * bool((self.weights != 1).any())
        parts += [f"depth={self.depth}", f"s={self.s!r}"]
        parts += ["boost=True"] * self.boost + ["negations=False"] * (not self.negations)
        return "tw.Clause(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def _weights(values: Any, count: int) -> Floats:
    if values is None:
        return np.ones(count)
    weights = per_example("weights", checks.table("weights", values), count)
    checks.require("weights", weights, weights >= 0, "a weight cannot be negative.")
    if not weights.any():
        raise ValueError("weights are all 0, but at least one example must be possible.")
    return weights
