"""The field's two measures of a scheme: how often it settles on a best action, and how soon."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from . import checks
from .checks import Refusal
from .lineup import Lineup
from .numerics.statistics import Estimate

if TYPE_CHECKING:
    from .simulation import Passage


@dataclass(frozen=True)
class Settling:
    """`accuracy` is the share that settled on a best action, and `plays` the mean until they did.

    A simulated one has `runs` and a `seed`. Its `unsettled` runs had not settled after `steps`
    plays, and count in neither number. If no run settled, both are NaN.
    """

    accuracy: float
    plays: float
    accuracy_error: float = 0.0
    plays_error: float = 0.0
    exact: bool = True
    runs: int | None = None
    unsettled: int = 0
    steps: int | None = None
    seed: int | None = None

    @classmethod
    def of_runs(cls, passage: "Passage", best: Any, steps: int, seed: int) -> Self:
        done = passage.finished
        accuracy = Estimate.mean_of(best[passage.action[done].astype(int)])
        plays = Estimate.mean_of(passage.plays[done])
        errors = accuracy.standard_error, plays.standard_error
        return cls(accuracy, plays, *errors, False, len(done), int((~done).sum()), steps, seed)


def best_actions(lineup: Lineup, level: float) -> Any:
    """Which actions it is right to settle on. It refuses where settling means nothing."""
    best = (lineup.gaps == 0).all(axis=0)
    learner = lineup.players[0]
    if not learner.keeps_probabilities:
        raise Refusal(
            f"{learner.name} keeps no action probabilities, so it never settles.",
            "Use regret or chance_of_best, or a scheme such as reward_inaction.",
        )
    if not best.any():
        raise Refusal(
            "No action is best in every regime, so none is right to settle on.",
            "Use regret or chance_of_best.",
        )
    if level <= (start := learner.scheme.first_probabilities.max()):
        raise Refusal(
            f"An action starts with the probability {start:.6g}, so {checks.shown(level)} is "
            "reached before any play.",
            f"Give a probability above {start:.6g}, or another initial=."
            if start < 1
            else "Give initial= with a chance for more than one action.",
        )
    return best


def advice_on_unsettled(lineup: Lineup, level: float, found: Settling) -> str:
    if level == 1 and not lineup.players[0].scheme.in_steps:
        return "This scheme may only approach 1, so give a lower probability, like 0.99."
    if found.unsettled == found.runs:
        return (
            f"It may never reach {level:g}. Give a lower probability or, if it is slow, more steps."
        )
    return "Raise steps to wait longer."


def simulated(lineup: Lineup, level: float, runs: int, seed: int, steps: int) -> Settling:
    from .simulation import passages_of

    best = best_actions(lineup, level)
    return Settling.of_runs(passages_of(lineup, level, runs, seed, steps), best, steps, seed)
