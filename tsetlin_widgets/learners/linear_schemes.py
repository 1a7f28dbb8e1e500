"""Variable-structure schemes: a probability for each action, nudged by every outcome."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from .. import catalogue, checks
from ..catalogue import RATE
from ..checks import Floats
from ..spec import Spec
from .automaton import MAX_ACTIONS
from .learner import Learner, outcomes_of
from .update_rules import reinforce


@dataclass(frozen=True, eq=False, repr=False)
class Scheme(Learner):
    """Made by `reward_inaction` or `reward_penalty`."""

    spec: Spec
    actions: int
    rate: float
    penalty_rate: float

    @property
    def scheme(self) -> Self:
        return self

    @property
    def first_probabilities(self) -> Floats:
        return np.full(self.actions, 1 / self.actions)

    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        """The action drawn after each win or loss, having begun with the action `start`."""
        action = checks.whole("start", start, 0, self.actions - 1)
        chances = self.first_probabilities
        generator = np.random.default_rng(checks.seed(seed))
        answers = []
        for won in outcomes_of(wins):
            reinforce(chances, action, won, self.rate, self.penalty_rate)
            action = int(generator.choice(self.actions, p=chances))
            answers.append(action)
        return answers


@catalogue.learner(title="Reward–inaction", short="R–I", parameters=[RATE], writes_spec=True)
def reward_inaction(actions: int, rate: float) -> Scheme:
    """The linear reward–inaction scheme. A win moves the probabilities `rate` of the way to the
    action played; a loss changes nothing. It starts uniform."""
    return reward_penalty(actions, rate, 0.0)


@catalogue.learner(title="Reward–penalty", short="R–P", parameters=[RATE], writes_spec=True)
def reward_penalty(actions: int, rate: float, penalty_rate: float | None = None) -> Scheme:
    """The linear reward–penalty scheme. As `reward_inaction`, and a loss moves the probabilities
    `penalty_rate` of the way to the other actions. `penalty_rate` defaults to `rate`."""
    actions, rate = checks.whole("actions", actions, 1, MAX_ACTIONS), RATE.checked(rate)
    penalty = rate if penalty_rate is None else checks.number("penalty_rate", penalty_rate, 0, 1)
    return _scheme(actions, rate, penalty)


# Equal members of a crowd are then one object, which compares with itself at no cost.
@lru_cache(maxsize=1_024)
def _scheme(actions: int, rate: float, penalty_rate: float) -> Scheme:
    if penalty_rate == 0:
        spec = Spec(reward_inaction, actions=actions, rate=rate)
    else:
        spec = Spec(reward_penalty, actions=actions, rate=rate, penalty_rate=penalty_rate)
    return Scheme(spec, actions, rate, penalty_rate)
