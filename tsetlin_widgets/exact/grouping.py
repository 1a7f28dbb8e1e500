"""Which players of a crowd need only be counted, for each thing that may be asked.

Like players, in a game that treats them alike, follow the same rules. So how many of them are in
each state is itself a Markov chain, and a far smaller one.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, cast

from ..games.crowds import Crowd
from ..lineup import Lineup


class Grouping(NamedTuple):
    """Each player's group, numbered in the order met. A `tagged` player is alone in its own."""

    group_of: tuple[int, ...]
    tagged: int | None = None


def for_payoff(lineup: Lineup, player: int | None) -> Grouping | None:
    """For an expected payoff. None, here and below, says that the players cannot be counted."""
    pays_alike = lineup.game.exchangeable and cast(Crowd, lineup.game).pays_alike
    return for_shares(lineup, None if pays_alike else player)


def for_shares(lineup: Lineup, player: int | None) -> Grouping | None:
    """For a player's own shares. They are the mean of its like, unless these start differently."""
    # Counting two players would only halve the states.
    if not lineup.game.exchangeable or len(lineup.players) < max(3, len(set(lineup.players)) + 1):
        return None
    if player is not None and lineup.start is not None:
        learner = lineup.players[player]
        if len({action for own, action in _beginnings(lineup) if own == learner}) > 1:
            return _tagging(lineup, player)
    return Grouping(_numbered(lineup.players))


def for_horizon(lineup: Lineup, player: int | None) -> Grouping | None:
    """For the spread of a player's total, which depends on its own luck unless all share one."""
    everyone = for_shares(lineup, None)
    if everyone is None or player is None or lineup.game.rule.one_draw:
        return everyone
    return _tagging(lineup, player)


def for_everyone(lineup: Lineup) -> Grouping | None:
    """For the shares of all players at once."""
    return for_shares(lineup, None) and Grouping(_numbered(_beginnings(lineup)))


def _tagging(lineup: Lineup, player: int) -> Grouping:
    players = enumerate(lineup.players)
    return Grouping(_numbered(None if index == player else own for index, own in players), player)


def _beginnings(lineup: Lineup) -> Iterable[tuple[Hashable, int | None]]:
    return zip(lineup.players, lineup.start or [None] * len(lineup.players), strict=True)


def _numbered(keys: Iterable[Hashable]) -> tuple[int, ...]:
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(key, len(numbers)) for key in keys)
