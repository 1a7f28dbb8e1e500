"""The field's two measures of a scheme: how often it settles on a best action, and how soon."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from . import checks, exact
from .checks import Refusal
from .lineup import Lineup
from .numerics.statistics import Estimate
from .numerics.work import Limits, Work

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
            "Give a higher probability, like 0.99.",
        )
    return best


def solved(lineup: Lineup, level: float, limits: Limits) -> Work[Settling]:
    best, chain = best_actions(lineup, level), exact.whole_chain(lineup, limits)
    yield
    return Settling(*(yield from exact.settling(chain, level, best, limits)))


def simulated(lineup: Lineup, level: float, runs: int, seed: int, steps: int) -> Settling:
    from .simulation import passages_of

    best = best_actions(lineup, level)
    return Settling.of_runs(passages_of(lineup, level, runs, seed, steps), best, steps, seed)
