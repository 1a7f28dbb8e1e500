"""The best that m states can do between two actions.

T. Cover and M. Hellman, IEEE Transactions on Information Theory 16:2 (1970).
"""

from typing import NamedTuple

from .. import checks
from ..checks import Refusal
from ..games import Game


class Evidence(NamedTuple):
    """The outcome that says most about which action is better, and how much less likely it is
    under one action than under the other: 1/l, from 0 to 1."""

    won: bool
    ratio: float


def odds_of_two(medium: Game) -> list[list[float]]:
    """`[action][won]`, once it is known to be a stationary medium with two actions."""
    if not isinstance(medium, Game):
        raise ValueError(
            f"medium is {checks.shown(medium)}, but it must be a medium, like "
            "medium(win=[0.8, 0.6])."
        )
    if not (medium.is_medium and medium.actions == (2,)):
        raise Refusal(
            "This needs a stationary medium with two actions, and no other player.",
            "Pass one like medium(win=[0.8, 0.6]).",
        )
    return medium.outcomes[0].tolist()


def strongest_evidence(medium: Game) -> Evidence:
    chances = zip(*odds_of_two(medium), strict=True)
    on_loss, on_win = (min(pair) / max(pair) if any(pair) else 1.0 for pair in chances)
    return Evidence(on_win < on_loss, min(on_win, on_loss))


def cover_hellman_bound(medium: Game, states: int) -> float:
    """No automaton with so many `states` plays the better action a greater share of the time,
    on average over the `medium` and its mirror image: l^(m−1) / (l^(m−1) + 1)."""
    states = checks.whole("states", states, 1, 10**15)
    return 1 / (1 + strongest_evidence(medium).ratio ** (states - 1))
