"""Pursuit schemes, which move towards the action that has paid best, whichever they played.

After Thathachar and Sastry (1986) and, for the discretised one, Oommen and Lanctôt (1990).
"""

from typing import Any

from .. import catalogue
from ..catalogue import RATE
from ..checks import Floats
from ..spec import Spec
from .discretised import RESOLUTION
from .schemes import Scheme, checked_actions, checked_initial, checked_steps
from .update_rules import DRAW, Record, in_turn, leader, reinforce, step_towards, uniform

# Each action is first played so often, while the probabilities stay as they are.
ROUNDS = 10


def _pursue(p: Floats, action: int, reward: float, record: Record) -> int:
    if record.plays > ROUNDS * len(p):
        reinforce(p, leader(record, 0.0), record.settings[0], 0.0)
    return in_turn(record.pulls) if record.plays < ROUNDS * len(p) else DRAW


def _pursue_in_steps(p: Floats, action: int, reward: float, record: Record) -> int:
    if record.plays > ROUNDS * len(p) and uniform(record.dice) < reward:
        step_towards(p, leader(record, 0.0), record.settings[0])
    return in_turn(record.pulls) if record.plays < ROUNDS * len(p) else DRAW


@catalogue.learner(title="Pursuit", parameters=[RATE], writes_spec=True)
def pursuit(actions: int, rate: float, initial: Any = None) -> Scheme:
    """It plays the actions in turn, ten times each. Then every play moves its probabilities `rate`
    of the way to the action with the best mean reward. They start at `initial`, or uniform."""
    actions, rate = checked_actions(actions), RATE.checked(rate)
    start = checked_initial(initial, actions)
    spec = Spec(pursuit, actions=actions, rate=rate, initial=start and list(start))
    return Scheme(spec, actions, _pursue, (rate,), start, rounds=ROUNDS)


@catalogue.learner(
    title="Discretised pursuit", short="D-pursuit", parameters=[RESOLUTION], writes_spec=True
)
def discretised_pursuit(actions: int, resolution: int, initial: Any = None) -> Scheme:
    """It opens as `pursuit`. Then after a win, every action but the one with the best mean reward
    loses 1/(actions · resolution) of probability, down to 0, and that one takes the rest."""
    actions, resolution = checked_actions(actions), RESOLUTION.checked(resolution)
    start = checked_steps(initial, actions, actions * resolution)
    spec = Spec(
        discretised_pursuit, actions=actions, resolution=resolution, initial=start and list(start)
    )
    steps = float(actions * resolution)
    return Scheme(spec, actions, _pursue_in_steps, (steps,), start, rounds=ROUNDS, in_steps=True)
