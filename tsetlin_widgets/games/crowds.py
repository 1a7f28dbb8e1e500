"""Games of many players, given by a rule instead of a table with a row for every play."""

from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats, Ints
from ..spec import Spec
from .game import Game
from .outcome_rules import Common, Independent, Sharing
from .payoff_table import action_counts, action_labels, only_one, payoff_table

MAX_PLAYERS = 100_000


class Crowd(Game):
    """A game that asks only how many players chose each action, and never who."""

    exchangeable = True

    def odds_by_counts(self, counts: Ints) -> Floats:
        """`[play, action, won]` for a player of that action, from `counts[play, action]`."""
        raise NotImplementedError

    @property
    def best_action(self) -> int:
        """Against others who choose at random."""
        raise NotImplementedError

    @property
    def pays_alike(self) -> bool:
        """Whether all players expect the same payoff from a play, whatever they chose."""
        return True


class Goore(Crowd):
    """`payoff` has an entry for each count of yes votes, which is the key of a play."""

    rule: Independent | Common

    def odds_by_counts(self, counts: Ints) -> Floats:
        return self.rule.odds[0, counts[:, 1]].repeat(2, axis=1)

    @property
    def vote_rewards(self) -> Floats:
        return self.win

    @property
    def key_shape(self) -> tuple[int, ...]:
        return self.win.shape

    def _chance(self, player: int | None) -> float:
        return float(np.average(self.payoff, weights=_ways(self.players)))

    @property
    def best_action(self) -> int:
        return int(np.diff(self.win) @ _ways(self.players - 1) > 0)


def log_ways(voters: int, base: int) -> Floats:
    """log C(N, k) − log C(N, base) for each k. It is most exact near `base`."""
    yes = np.arange(1, voters + 1)
    steps = np.log((voters + 1 - yes) / yes)
    return np.concatenate([-steps[:base][::-1].cumsum()[::-1], [0], steps[base:].cumsum()])


def _ways(voters: int) -> Floats:
    """In proportion to the chance of each count of yes votes, if all vote at random."""
    return np.exp(log_ways(voters, voters // 2))


class Distribution(Crowd):
    """`payoff` is what each strategy pays to a player who has it alone."""

    rule: Sharing
    key_shape = None

    def odds_by_counts(self, counts: Ints) -> Floats:
        payoff = self.payoff / np.maximum(counts, 1)
        if self.pays_alike:
            payoff[:] = ((counts > 0) @ self.payoff / self.players).clip(-1, 1)[:, None]
        return np.stack([1 - payoff, 1 + payoff], axis=-1) / 2

    @property
    def pays_alike(self) -> bool:
        return self.rule.common_fund

    @property
    def best_action(self) -> int:
        return int(self.payoff.argmax())

    def _payoffs(self, player: int | None) -> Floats:
        return np.append(self.payoff, self.payoff / self.players)

    def _chance(self, player: int | None) -> float:
        picked_by_someone = 1 - (1 - 1 / len(self.payoff)) ** self.players
        return float(self.payoff.sum() * picked_by_someone / self.players)


@catalogue.game(title="Goore game", writes_spec=True)
def goore(
    win: Any = None,
    *,
    loss: Any = None,
    payoff: Any = None,
    voters: int | None = None,
    common: bool = False,
    labels: Any = None,
    rescale: bool = False,
) -> Game:
    """The Goore game: each of N voters wins, independently, with `win[m]` when m vote yes.

    Yes is action 1. `win` is a list of N + 1 probabilities, or a function of the share m/N, with
    `voters=N`. `loss` or `payoff` may stand in for `win`. With `common`, one draw decides for all:
    they win together or lose together.
    """
    keyword, values = only_one(win=win, loss=loss, payoff=payoff)
    if callable(values):
        if voters is None:
            raise ValueError(
                f"voters is None, but {keyword} is a function of their share. Say how many vote, "
                "like voters=10."
            )
        count = checks.whole("voters", voters, 1, MAX_PLAYERS)
        values = [values(yes / count) for yes in range(count + 1)]
    table = payoff_table(keyword, values, rescale)
    checks.dimensions(keyword, table.given, 1, "a list with an entry for 0, 1, …, N yes votes")
    count = checks.whole(f"The number of voters in {keyword}", len(table.given) - 1, 1, MAX_PLAYERS)
    if voters not in (None, count):
        raise ValueError(
            f"voters is {checks.shown(voters)}, but {keyword} has {count + 1} entries, which suits "
            f"{count} voters. Give an entry for each of 0, 1, …, N yes votes."
        )
    actions = (2,) * count
    names = action_labels(("no", "yes") if labels is None else labels, (2,))
    together = checks.flag("common", common)
    own_labels = None if labels is None else names
    spec = Spec(goore, **{keyword: table.given}, common=together, labels=own_labels)
    weights, odds = np.tile([0, 1], (count, 1)), table.odds[None, :, None]
    rule = Common(weights, odds) if together else Independent(weights, odds)
    return Goore(actions, rule, table.win, table.payoff, spec, names and names * count)


@catalogue.game(title="Distribution game", writes_spec=True)
def distribution_game(
    values: Any, players: int, common_fund: bool = False, *, labels: Any = None
) -> Game:
    """The distribution game of Ginzburg, Krylov and Tsetlin (1964).

    A player's expected payoff is the value of its strategy divided by the number who picked it.
    With a `common_fund`, everyone gets the mean of those payoffs.
    """
    worth = checks.table("values", values)
    checks.dimensions("values", worth, 1, "a list with one value per strategy, like [0.9, 0.33]")
    checks.require("values", worth, np.abs(worth) <= 1, "a payoff lies between -1 and 1.")
    count = checks.whole("players", players, 1, MAX_PLAYERS)
    strategies = action_counts("values", worth.shape)
    names = action_labels(labels, strategies)
    fund = checks.flag("common_fund", common_fund)
    spec = Spec(distribution_game, values=worth, players=count, common_fund=fund, labels=names)
    rule = Sharing(worth, fund)
    return Distribution(
        strategies * count, rule, (1 + worth) / 2, worth, spec, names and names * count
    )
