"""A scheme from a user's own function."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import ROW_SUM_TOLERANCE, Floats, Refusal
from ..spec import Spec
from .own_update import Update
from .schemes import Scheme, checked_actions, checked_initial
from .update_rules import DRAW, Record


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OwnScheme(Scheme):
    """Made by `scheme`."""

    own_update: Update

    @property
    def update(self) -> Update:
        return self.own_update

    @property
    def name(self) -> str:
        return self.spec.arguments.get("name") or super().name

    @property
    def short_name(self) -> str:
        return self.spec.arguments.get("name") or super().short_name


@catalogue.learner(title="Your own scheme", short="own", writes_spec=True)
def scheme(actions: int, update: Any, initial: Any = None, name: str | None = None) -> Scheme:
    """Your own scheme. After each play, `update(p, action, reward, totals, pulls)` changes the
    probabilities `p` in place. They start at `initial`, by default uniform.

    `reward` is 1 or 0, or in between. `totals` and `pulls` have each action's total reward and
    count of plays, this play included. numba compiles `update` if it can.
    """
    actions = checked_actions(actions)
    own = update if isinstance(update, Update) else Update(update)
    start = checked_initial(initial, actions)
    if not isinstance(name, str | None):
        raise ValueError(f"name is {checks.shown(name)}, but it must be text.")
    spec = Spec(scheme, actions=actions, update=own, initial=start and list(start), name=name)
    settings = tuple(map(float, own.knobs.values()))
    return OwnScheme(spec, actions, partial(_checked_rule, own), settings, start, own_update=own)


def apply(
    update: Any, p: Floats, action: int, reward: float, totals: Floats, pulls: Floats
) -> None:
    """An update that returns the new probabilities means the same as one that stores them."""
    adopt(p, update(p, action, reward, totals, pulls))


def adopt(p: Floats, returned: Any) -> None:
    if returned is not None:
        for action in range(len(p)):
            p[action] = returned[action]


def require_probabilities(p: Floats, when: str) -> None:
    """`when` is like "play 7"."""
    if not np.isfinite(p).all():
        fault, advice = "are not all numbers", " An action not yet played has 0 pulls to divide by."
    elif p.min() < -ROW_SUM_TOLERANCE:
        fault, advice = f"include {p.min():.6g}", ""
    elif abs(p.sum() - 1) > ROW_SUM_TOLERANCE:
        fault, advice = f"sum to {p.sum():.8g}", ""
    else:
        return
    raise Refusal(
        f"After {when}, your update left p = {checks.shown(p.round(8))}, which {fault}.",
        f"It must leave probabilities: none below 0, and 1 in all.{advice}",
    )


def _checked_rule(update: Update, p: Floats, action: int, reward: float, record: Record) -> int:
    apply(update.function, p, action, reward, record.totals, record.pulls)
    require_probabilities(p, f"play {record.plays:,}")
    p[:] = p.clip(0) / p.clip(0).sum()
    return DRAW
