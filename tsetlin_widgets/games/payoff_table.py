"""The table that a game's factory takes, as `win=`, `loss=` or `payoff=`, and its labels."""

import functools
from collections.abc import Callable, Sized
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np

from .. import checks
from ..checks import Floats
from ..decimals import in_blocks
from ..learners.automaton import MAX_ACTIONS
from .game import Labels

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


class PayoffTable(NamedTuple):
    """Both probabilities are kept, since 1 − p would forget a tiny chance of losing."""

    keyword: str
    given: Floats
    win: Floats
    loss: Floats

    @property
    def odds(self) -> Floats:
        """`[..., won]`."""
        return np.concatenate([self.loss[..., None], self.win[..., None]], axis=-1)

    @property
    def payoff(self) -> Floats:
        return self.given if self.keyword == "payoff" else 0.0 - _one_plus(-2 * self.win)


@in_blocks
def tidy(values: Floats) -> Floats:
    """Read 0.30000000000000004 as 0.3, so that ties survive the arithmetic that led here."""
    short = np.minimum(np.maximum(values, -2), 2).round(12)
    if not np.count_nonzero(short != values):
        return values
    return np.where(
        np.abs(values - short) < np.minimum(3e-16, 1e-12 * np.abs(short)), short, values
    )


@in_blocks
def _one_plus(values: Floats) -> Floats:
    """1 + values, in decimal arithmetic wherever the values are short decimals."""
    sums = 1 + values
    return np.where(values.round(15) == values, sums.round(15), sums)


def keywords_only(factory: Callable[Arguments, Made]) -> Callable[Arguments, Made]:
    """Explain why a bare table is refused: 0.2 could be a probability or a payoff."""

    @functools.wraps(factory)
    def checked(*unnamed: Arguments.args, **named: Arguments.kwargs) -> Made:
        if unnamed:
            raise TypeError(
                f"{factory.__name__} got {checks.shown(unnamed[0])} without a keyword. Say what "
                "the numbers are: win= or loss= for probabilities, payoff= for payoffs."
            )
        return factory(*unnamed, **named)

    return checked


def only_one(**keywords: Any) -> tuple[str, Any]:
    given = [(name, value) for name, value in keywords.items() if value is not None]
    if len(given) != 1:
        offered = ", ".join(f"{name}=" for name in keywords)
        got = " and ".join(f"{name}=" for name, _ in given) or "none"
        raise ValueError(f"Give exactly one of {offered}; got {got}.")
    return given[0]


def payoff_table(
    keyword: str, values: Any, rescale: bool = False, zero_sum: bool = False
) -> PayoffTable:
    given, rescale = checks.table(keyword, values), checks.flag("rescale", rescale)
    if keyword != "payoff":
        if rescale:
            raise ValueError(f"rescale is True, but {keyword}= takes probabilities. Use payoff=.")
        given = tidy(given)
        checks.probabilities(keyword, given, "For payoffs from -1 to 1, use payoff=.")
        other = _one_plus(-given)
        return PayoffTable(
            keyword, given, *((given, other) if keyword == "win" else (other, given))
        )
    given = tidy(_rescaled(given, zero_sum) if rescale else given)
    advice = "Pass rescale=True to bring the table into that range."
    checks.require(keyword, given, np.abs(given) <= 1, "a payoff lies between -1 and 1.", advice)
    return PayoffTable(keyword, given, _one_plus(given) / 2, _one_plus(-given) / 2)


def _rescaled(payoff: Floats, zero_sum: bool) -> Floats:
    largest = np.abs(payoff).max() or 1.0
    if zero_sum:
        # A shift would change which case of the zero-sum theorem holds.
        return payoff / largest
    # A power of two prevents overflow and rounds nothing, so the midpoint becomes exactly 0.
    payoff = np.ldexp(payoff, -np.frexp(largest)[1])
    above, below, spread = payoff - payoff.min(), payoff.max() - payoff, np.ptp(payoff)
    return (above - below) / spread if spread else np.zeros_like(payoff)


def action_counts(keyword: str, shape: tuple[int, ...]) -> tuple[int, ...]:
    if max(shape) > MAX_ACTIONS:
        raise ValueError(
            f"{keyword} gives a player {max(shape):,} actions, but the limit is {MAX_ACTIONS:,}."
        )
    return shape


def axis_labels(values: Any) -> list[list[str]] | None:
    """The labels of a pandas Series or DataFrame, unless they only count from 0."""
    if not hasattr(values, "axes"):
        return None
    axes = [list(axis) for axis in values.axes]
    if all(axis == list(range(len(axis))) for axis in axes):
        return None
    return [
        [str(label + 1 if axis == list(range(len(axis))) else label) for label in axis]
        for axis in axes
    ]


def action_labels(labels: Any, actions: tuple[int, ...]) -> Labels | None:
    """One list of labels for each player, from that or from a single list that suits all."""
    if labels is None:
        return None
    listed = list(labels) if _is_list(labels) else []
    if not any(map(_is_list, listed)):
        listed = [listed] * len(actions)
    if [len(own) if _is_list(own) else None for own in listed] != list(actions):
        raise ValueError(
            f"labels is {checks.shown(labels)}, but the players have "
            f"{checks.shown(list(actions))} actions. Give a list for each player, with one label "
            "for each action."
        )
    return tuple(tuple(map(str, own)) for own in listed)


def _is_list(value: Any) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | set | frozenset)
