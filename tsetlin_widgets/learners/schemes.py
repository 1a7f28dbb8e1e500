"""Learners that keep numbers: a probability, a total reward and a count of pulls per action."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .. import checks
from ..checks import Floats
from ..spec import Spec
from .automaton import MAX_ACTIONS
from .learner import Learner, outcomes_of
from .update_rules import DRAW, Record

Probabilities = tuple[float, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Scheme(Learner):
    """A `rule`, as `update_rules` describes, with its `settings`.

    `initial` is None for a uniform start. It opens with so many `rounds` of the actions in turn.
    `effort` says roughly how many times dearer a play is than that of a linear scheme.
    One that moves `in_steps` can reach a probability of 1, and not only approach it.
    """

    spec: Spec
    actions: int
    rule: Callable[..., int]
    settings: tuple[float, ...] = ()
    initial: Probabilities | None = None
    rounds: int = 0
    effort: int = 1
    in_steps: bool = False

    @property
    def scheme(self) -> Self:
        return self

    @property
    def update(self) -> Any:
        """The user's own function behind the rule, if there is one."""
        return None

    @property
    def first_probabilities(self) -> Floats:
        return np.array(self.initial or [1 / self.actions] * self.actions)

    @property
    def first_choice(self) -> Floats | None:
        if self.rounds:
            return np.eye(1, self.actions)[0]
        return None if self.initial is None else self.first_probabilities

    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        """The action drawn after each win or loss, having begun with the action `start`."""
        action = checks.whole("start", start, 0, self.actions - 1)
        p, (totals, pulls) = self.first_probabilities, np.zeros((2, self.actions))
        dice = np.random.default_rng(checks.seed(seed))
        answers = []
        for plays, won in enumerate(outcomes_of(wins), 1):
            totals[action] += won
            pulls[action] += 1
            record = Record(totals, pulls, plays, self.settings, dice)
            action = self.rule(p, action, float(won), record)
            if action == DRAW:
                action = int(dice.choice(self.actions, p=p))
            answers.append(action)
        return answers


def checked_actions(actions: Any) -> int:
    return checks.whole("actions", actions, 1, MAX_ACTIONS)


def checked_initial(initial: Any, actions: int) -> Probabilities | None:
    """Starting probabilities, or None if they are uniform."""
    if initial is None:
        return None
    given = checks.table("initial", initial)
    if given.shape != (actions,):
        raise ValueError(
            f"initial has {checks.size(given.shape)}, but there are {actions:,} actions. Give one "
            "probability for each."
        )
    p = checks.distributions("initial", given)
    return tuple(p.tolist()) if np.ptp(p) else None


def checked_steps(initial: Any, actions: int, steps: int) -> Probabilities | None:
    """The same, for a scheme whose probabilities are multiples of 1/`steps`."""
    if (initial := checked_initial(initial, actions)) is None:
        return None
    held = np.array(initial) * steps
    rule = f"this scheme's probabilities are multiples of 1/{steps:,}."
    checks.require("initial", np.array(initial), np.abs(held - held.round()) < 1e-6, rule)
    return checked_initial(held.round() / steps, actions)
