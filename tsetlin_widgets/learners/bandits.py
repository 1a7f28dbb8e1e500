"""The usual baselines from the literature on bandits. None of them ever forgets."""

import math
from typing import Any

from .. import catalogue
from ..checks import Floats
from ..spec import Spec
from .schemes import Scheme, checked_actions
from .update_rules import DRAW, Record, in_turn, leader, uniform

_EPSILONS = (0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
EPSILON = catalogue.Parameter("epsilon", "Exploration ε", 0.1, 0, 1, False, _EPSILONS)


class Chooser(Scheme):
    """It names its next action. In place of probabilities it keeps their shares of the plays."""

    @property
    def keeps_probabilities(self) -> bool:
        return False


def _keep_shares(p: Floats, record: Record) -> None:
    for action in range(len(p)):
        p[action] = record.pulls[action] / record.plays


def _upper_bound(p: Floats, action: int, reward: float, record: Record) -> int:
    _keep_shares(p, record)
    if record.plays < len(p):
        return in_turn(record.pulls)
    return leader(record, 2 * math.log(record.plays))


def _sample_posteriors(p: Floats, action: int, reward: float, record: Record) -> int:
    _keep_shares(p, record)
    best, greatest = 0, -1.0
    for other in range(len(p)):
        wins = record.totals[other]
        odds = _beta_odds(1 + wins, 1 + record.pulls[other] - wins, record.dice)
        if odds > greatest:
            best, greatest = other, odds
    return best


def _explore_or_exploit(p: Floats, action: int, reward: float, record: Record) -> int:
    if record.plays < len(p):
        return in_turn(record.pulls)
    for other in range(len(p)):
        p[other] = record.settings[0] / len(p)
    p[leader(record, 0.0)] += 1 - record.settings[0]
    return DRAW


def _beta_odds(a: float, b: float, dice: Any) -> float:
    """x / (1 − x), for x drawn from Beta(a, b) with a, b ≥ 1, by Cheng's method BA (1978)."""
    spread = math.sqrt((a + b - 2) / (2 * a * b - a - b)) if min(a, b) > 1 else 1.0
    while True:
        first, second = uniform(dice), uniform(dice)
        if first * second > 0:
            shift = spread * math.log(first / (1 - first))
            scaled = a * math.exp(shift)
            density = (a + b) * math.log((a + b) / (b + scaled)) + (a + 1 / spread) * shift
            if density >= math.log(4 * first * first * second):
                return scaled / b


@catalogue.learner(title="UCB1", writes_spec=True)
def ucb(actions: int) -> Scheme:
    """UCB1, of Auer, Cesa-Bianchi and Fischer (2002). It plays each action once. Then, after t
    plays, it takes the greatest mean reward + √(2 ln t / pulls)."""
    actions = checked_actions(actions)
    return Chooser(Spec(ucb, actions=actions), actions, _upper_bound, rounds=1)


@catalogue.learner(title="Thompson sampling", short="Thompson", writes_spec=True)
def thompson(actions: int) -> Scheme:
    """Thompson's rule (1933). It draws a number for each action from Beta(1 + wins, 1 + losses),
    and plays the greatest."""
    actions = checked_actions(actions)
    return Chooser(Spec(thompson, actions=actions), actions, _sample_posteriors, effort=12)


@catalogue.learner(title="ε-greedy", parameters=[EPSILON], writes_spec=True)
def epsilon_greedy(actions: int, epsilon: float) -> Scheme:
    """It plays each action once. Then it plays any action with probability `epsilon`, and
    otherwise the one with the best mean reward."""
    actions, epsilon = checked_actions(actions), EPSILON.checked(epsilon)
    spec = Spec(epsilon_greedy, actions=actions, epsilon=epsilon)
    return Scheme(spec, actions, _explore_or_exploit, (epsilon,), rounds=1)
