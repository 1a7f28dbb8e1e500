"""The linear schemes: a probability for each action, nudged by every outcome."""

from functools import lru_cache
from typing import Any

from .. import catalogue, checks
from ..catalogue import RATE
from ..checks import Floats
from ..spec import Spec
from .schemes import Probabilities, Scheme, checked_actions, checked_initial
from .update_rules import DRAW, Record, reinforce


class LinearScheme(Scheme):
    """Made by `reward_inaction` or `reward_penalty`."""

    @property
    def rate(self) -> float:
        return self.settings[0]

    @property
    def penalty_rate(self) -> float:
        return self.settings[1]


def _linear(p: Floats, action: int, reward: float, record: Record) -> int:
    rate, penalty_rate = record.settings[0], record.settings[1] * (len(p) > 1)
    if reward or penalty_rate:
        reinforce(p, action, rate * reward, penalty_rate * (1 - reward))
    return DRAW


@catalogue.learner(title="Reward–inaction", short="R–I", parameters=[RATE], writes_spec=True)
def reward_inaction(actions: int, rate: float, initial: Any = None) -> LinearScheme:
    """The linear reward–inaction scheme. A win moves the probabilities `rate` of the way to the
    action played; a loss changes nothing. They start at `initial`, by default uniform."""
    return reward_penalty(actions, rate, 0.0, initial)


@catalogue.learner(title="Reward–penalty", short="R–P", parameters=[RATE], writes_spec=True)
def reward_penalty(
    actions: int, rate: float, penalty_rate: float | None = None, initial: Any = None
) -> LinearScheme:
    """The linear reward–penalty scheme. As `reward_inaction`, and a loss moves the probabilities
    `penalty_rate` of the way to the other actions. `penalty_rate` defaults to `rate`."""
    actions, rate = checked_actions(actions), RATE.checked(rate)
    penalty = rate if penalty_rate is None else checks.number("penalty_rate", penalty_rate, 0, 1)
    return _scheme(actions, rate, penalty, checked_initial(initial, actions))


# Equal members of a crowd are then one object, which compares with itself at no cost.
@lru_cache(maxsize=1_024)
def _scheme(actions: int, rate: float, penalty: float, start: Probabilities | None) -> LinearScheme:
    initial = start and list(start)
    if penalty == 0:
        spec = Spec(reward_inaction, actions=actions, rate=rate, initial=initial)
    else:
        spec = Spec(
            reward_penalty, actions=actions, rate=rate, penalty_rate=penalty, initial=initial
        )
    return LinearScheme(spec, actions, _linear, (rate, penalty), start)
