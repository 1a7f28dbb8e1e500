"""The Tsetlin machine, as a classifier with scikit-learn's manners."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .. import checks
from ..checks import Ints, shown
from .feedback import MAX_LITERAL_DEPTH, MAX_SPECIFICITY
from .inputs import bit_table, class_labels, class_numbers
from .literals import numbered, packed, with_negations
from .runs import SECONDS_BEFORE_BAR, keys_of
from .teams import Examples, Learning, Teams

if TYPE_CHECKING:
    from .machine_run import MachineRun

_PARAMETERS = ("clauses", "threshold", "s", "depth", "epochs", "boost", "seed")


class TsetlinMachine:
    """A classifier of rows of 0s and 1s, after Granmo, arXiv 1804.01508, section 3.

    Each class has `clauses` clauses, half voting for it and half against, and the greatest sum
    wins. Feedback dies away as a sum nears ±`threshold`. `s`, `depth` and `boost` are as for a
    `Clause`. `fit` makes `epochs` passes over the examples, each in a new order.
    """

    _estimator_type = "classifier"

    def __init__(
        self,
        clauses: int = 20,
        threshold: int = 15,
        s: float = 3.9,
        depth: int = 100,
        epochs: int = 200,
        boost: bool = False,
        seed: int | None = None,
    ) -> None:
        # scikit-learn's `clone` requires the very objects that were given.
        self.clauses, self.threshold, self.s, self.depth = clauses, threshold, s, depth
        self.epochs, self.boost, self.seed = epochs, boost, seed
        self.learning()

    def learning(self) -> Learning:
        """Check all the parameters, and give those that decide the feedback."""
        if checks.whole("clauses", self.clauses, 2, 1_000_000) % 2:
            raise ValueError(
                f"clauses is {shown(self.clauses)}, but it must be even: half of a class's "
                "clauses vote for it, and half against."
            )
        checks.whole("depth", self.depth, 1, MAX_LITERAL_DEPTH)
        checks.whole("epochs", self.epochs, 0, 10**9)
        checks.seed(self.seed)
        return Learning(
            checks.whole("threshold", self.threshold, 1, 1_000_000),
            checks.number("s", self.s, 1, MAX_SPECIFICITY),
            checks.flag("boost", self.boost),
        )

    def fit(self, X: Any, y: Any) -> Self:
        """Learn afresh. After Ctrl-C it keeps what it has learned, and `partial_fit` goes on."""
        return self._train(self.start(X, y), int(self.epochs))

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """One more pass. The first call needs `classes` if its examples lack some of them."""
        if not self.__sklearn_is_fitted__():
            return self._train(self.start(X, y, classes), 1)
        if (self.clauses, self.depth) != (self.teams_.clauses, self.teams_.depth):
            raise ValueError("clauses or depth has changed since the machine began. Call fit.")
        if classes is not None and _classes("classes", classes).tolist() != self.classes_.tolist():
            raise ValueError(
                f"classes is {shown(classes)}, but the machine began with "
                f"{shown(self.classes_)}. Call fit to begin again."
            )
        return self._train(self.examples(X, y), 1)

    def predict(self, X: Any) -> Ints:
        """The class with the greatest sum, or the first of them in `classes_`."""
        winners = self._vote(X)[1]
        return self.classes_[winners]

    def score(self, X: Any, y: Any) -> float:
        """The share of the examples that it labels rightly."""
        predicted = self.predict(X)
        labels = class_labels("y", y, len(predicted))
        if (labels.dtype.kind in "US") != (predicted.dtype.kind in "US"):
            raise ValueError(
                f"y[0] is {shown(labels[0])}, but the classes are {shown(self.classes_)}."
            )
        return float(np.mean(predicted == labels))

    def votes(self, X: Any) -> Ints:
        """`[example, class]`: the votes for each class less those against, not clipped."""
        return self._vote(X)[0].T

    def decision_function(self, X: Any) -> Ints:
        """The votes; with two classes, the second's lead, as scikit-learn's scorers expect."""
        sums = self.votes(X)
        return sums[:, 1] - sums[:, 0] if sums.shape[1] == 2 else sums

    def states(self) -> Ints:
        """`[class, clause, literal]`. A literal is included from the state `depth` up."""
        return self._fitted().states()

    def rules(self) -> str:
        """The clauses in words, each with the votes that it and its copies cast."""
        rules, lines = self._fitted().rules(), []
        for team, label in enumerate(self.classes_.tolist()):
            own = [f"  {it.vote * it.copies:+d} if {it.text}" for it in rules if it.team == team]
            lines += [f"Class {label}", *(own or ["  no rules"])]
        return "\n".join(lines)

    def simulate(
        self,
        X: Any,
        y: Any,
        steps: int = 0,
        runs: int = 1,
        seed: int | None = None,
        test: tuple[Any, Any] | None = None,
    ) -> "MachineRun":
        """Train `runs` copies on `steps` examples each, and record their accuracy on the way.

        It is measured on `test`, a pair like (X, y), or else on the examples themselves.
        """
        from .machine_run import MachineRun, Task

        seed = self.seed if seed is None else seed
        return MachineRun(Task(self, X, y, test), runs, seed).advance(steps)

    def start(
        self, X: Any, y: Any, classes: Any = None, names: tuple[str, ...] | None = None
    ) -> Examples:
        """Forget everything, take the inputs and classes of these examples, and pack them."""
        self.learning()
        bits, columns = bit_table("X", X)
        names = names or columns
        labels = class_labels("y", y, len(bits))
        known = _classes("y", labels) if classes is None else _classes("classes", classes)
        examples = Examples.of(bits, class_numbers("y", labels, known))
        key = keys_of(checks.seed(self.seed), 1)[0]
        inputs = names or numbered(bits.shape[1])
        teams = Teams(len(known), int(self.clauses), inputs, int(self.depth), key)
        # Only now, so that a refused table leaves the machine as it was.
        self.teams_, self.classes_, self.n_features_in_ = teams, known, bits.shape[1]
        vars(self).pop("feature_names_in_", None)
        if names:
            self.feature_names_in_ = np.array(names, object)
        return examples

    def examples(self, X: Any, y: Any) -> Examples:
        """More examples, checked against its inputs and classes, and packed."""
        bits = self.bits(X)
        return Examples.of(bits, class_numbers("y", class_labels("y", y, len(bits)), self.classes_))

    def bits(self, X: Any) -> Ints:
        """The inputs, checked. Named columns are put in the order that the machine knows."""
        known = self._fitted().names
        bits, names = bit_table("X", X)
        if names and hasattr(self, "feature_names_in_"):
            if strange := set(names) ^ set(known):
                raise ValueError(
                    f"The column {min(strange)!r} is in only one of X and the table that the "
                    "machine learned from. Give it the same columns."
                )
            places = {name: place for place, name in enumerate(names)}
            return bits[:, [places[name] for name in known]]
        if bits.shape[1] != len(known):
            raise ValueError(
                f"X has {bits.shape[1]:,} columns, but the machine learned from {len(known):,}."
            )
        return bits

    def _vote(self, X: Any) -> tuple[Ints, Ints]:
        return self._fitted().vote(packed(with_negations(self.bits(X))))

    def _fitted(self) -> Teams:
        if not self.__sklearn_is_fitted__():
            raise ValueError("This machine has learned nothing yet. Call fit first.")
        return self.teams_

    def _train(self, examples: Examples, epochs: int) -> Self:
        from tqdm.auto import tqdm

        teams, learning, total = self.teams_, self.learning(), epochs * len(examples.labels)
        teams.begin_pass()
        # Compiling must not count as a long fit, or spoil the bar's estimate.
        teams.learn(examples, learning, 0)
        look = {"unit": " examples", "unit_scale": True, "leave": False}
        # One slice is over before a bar could show, and in a notebook each bar is a widget.
        is_brief = total <= teams.slice_steps
        with tqdm(total=total, delay=SECONDS_BEFORE_BAR, disable=is_brief, **look) as bar:
            for done in range(0, total, teams.slice_steps):
                steps = min(teams.slice_steps, total - done)
                teams.learn(examples, learning, steps)
                bar.update(steps)
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def set_params(self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - set(_PARAMETERS):
            raise ValueError(f"{min(unknown)}= is unknown. The parameters are {_PARAMETERS}.")
        vars(self).update(parameters)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "teams_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there.
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(sparse=True, positive_only=True),
        )

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={shown(own)}" for name, own in self.get_params().items())
        return f"tw.TsetlinMachine({listed})"


def _classes(name: str, values: Any) -> Ints:
    classes = np.unique(class_labels(name, values, np.size(values)))
    if len(classes) < 2:
        raise checks.Refusal(
            f"{name} holds only the class {shown(classes[0])}, but a machine needs two or more.",
            "For a first partial_fit, name them all in classes=.",
        )
    return classes
