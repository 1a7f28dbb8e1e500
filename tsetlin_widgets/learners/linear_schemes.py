"""Variable-structure schemes: a probability for each action, nudged by every outcome."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .. import checks
from ..checks import Floats
from ..spec import Spec
from .automaton import MAX_ACTIONS, outcomes_of


def reinforce(chances: Floats, action: int, won: bool, rate: float, penalty_rate: float) -> None:
    """The linear rule, in place. The simulation kernel compiles this very function."""
    if not won and (penalty_rate == 0 or len(chances) == 1):
        return
    kept = 1 - (rate if won else penalty_rate)
    to_others = 0.0 if won else penalty_rate / (len(chances) - 1)
    for other in range(len(chances)):
        gain = (rate if won else 0.0) if other == action else to_others
        # Flushing the hopeless to zero avoids subnormal numbers, which are slow.
        chances[other] = kept * chances[other] + gain if chances[other] > 1e-300 else gain


@dataclass(frozen=True, repr=False)
class Scheme:
    """Immutable. Made by `reward_inaction` or `reward_penalty`."""

    actions: int
    rate: float
    penalty_rate: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "actions", checks.whole("actions", self.actions, 1, MAX_ACTIONS))
        for name in ("rate", "penalty_rate"):
            object.__setattr__(self, name, checks.number(name, getattr(self, name), 0, 1))

    def __repr__(self) -> str:
        if self.penalty_rate == 0:
            return str(Spec("reward_inaction", actions=self.actions, rate=self.rate))
        return str(Spec("reward_penalty", **vars(self)))

    @property
    def name(self) -> str:
        return "Reward–penalty" if self.penalty_rate else "Reward–inaction"

    def respond(self, wins: Iterable[bool], start: int = 0, seed: int | None = None) -> list[int]:
        """The action drawn after each win or loss, having begun with the action `start`."""
        action = checks.whole("start", start, 0, self.actions - 1)
        chances = np.full(self.actions, 1 / self.actions)
        generator = np.random.default_rng(checks.seed(seed))
        answers = []
        for won in outcomes_of(wins):
            reinforce(chances, action, won, self.rate, self.penalty_rate)
            action = int(generator.choice(self.actions, p=chances))
            answers.append(action)
        return answers


def reward_inaction(actions: int, rate: float) -> Scheme:
    """The linear reward–inaction scheme. A win moves the probabilities `rate` of the way to the
    action played; a loss changes nothing. It starts uniform."""
    return Scheme(actions, rate, 0.0)


def reward_penalty(actions: int, rate: float, penalty_rate: float | None = None) -> Scheme:
    """The linear reward–penalty scheme. As `reward_inaction`, and a loss moves the probabilities
    `penalty_rate` of the way to the other actions. `penalty_rate` defaults to `rate`."""
    return Scheme(actions, rate, rate if penalty_rate is None else penalty_rate)
