"""Games given by tables: two-person zero-sum games, and any game of any number of players."""

from typing import Any

import numpy as np

from .. import catalogue, checks
from ..checks import Floats
from ..spec import Spec
from .game import Game
from .outcome_rules import Independent, Joint, place_values
from .payoff_table import (
    action_counts,
    action_labels,
    axis_labels,
    keywords_only,
    only_one,
    payoff_table,
)
from .tuple_cells import per_player


class ZeroSum(Game):
    """`payoff` is the row player's matrix."""

    is_zero_sum = True

    def _payoffs(self, player: int | None) -> Floats:
        return np.zeros(1) if player is None else 0.0 - self.payoff if player else self.payoff


class TablePerPlayer(Game):
    """`payoff` is `[player, action_1, …, action_ν]`."""

    def _payoffs(self, player: int | None) -> Floats:
        return self.payoff.mean(axis=0) if player is None else self.payoff[player]


@catalogue.game(title="Zero-sum game", writes_spec=True)
@keywords_only
def zero_sum(
    *,
    win: Any = None,
    loss: Any = None,
    payoff: Any = None,
    labels: Any = None,
    rescale: bool = False,
) -> Game:
    """A game in which exactly one of two players wins each play (Tsetlin and Krylov 1963, III).

    Give the row player's matrix as exactly one of `win`, `loss` (probabilities) and `payoff`
    (2p − 1): lists, an array, a DataFrame or a Nashpy game. `labels` is `[rows, columns]`.
    `rescale` divides the payoffs by the largest in absolute value.
    """
    keyword, values = only_one(win=win, loss=loss, payoff=payoff)
    if hasattr(values, "payoff_matrices"):
        values, second = _nashpy_matrices(keyword, values)
        if not np.array_equal(values, -np.asarray(second)):
            raise ValueError("payoff is a Nashpy game that is not zero-sum. Use game(payoff=).")
    table = payoff_table(keyword, values, rescale, zero_sum=True)
    checks.dimensions(keyword, table.given, 2, "a matrix, like [[0.6, 0.8], [0.3, 0.9]]")
    actions = action_counts(keyword, table.given.shape)
    names = action_labels(axis_labels(values) if labels is None else labels, actions)
    outcomes = np.zeros((table.given.size, 4))
    outcomes[:, 0b01], outcomes[:, 0b10] = table.loss.ravel(), table.win.ravel()
    spec = Spec(zero_sum, **{keyword: table.given}, labels=names)
    rule = Joint(place_values(actions), outcomes)
    return ZeroSum(actions, rule, table.win, table.payoff, spec, names)


@catalogue.game(title="Game", writes_spec=True)
@keywords_only
def game(
    *,
    win: Any = None,
    loss: Any = None,
    payoff: Any = None,
    outcomes: Any = None,
    labels: Any = None,
    rescale: bool = False,
) -> Game:
    """Any game of automata (Tsetlin and Krylov 1963, I).

    `win`, `loss` or `payoff` lists one table per player, each indexed `[action_1, …, action_ν]`;
    the players then win independently. Or `outcomes` is the full table P(f; s), indexed
    `[action_1, …, action_ν, won_1, …, won_ν]`. `rescale` maps the least and the greatest payoff of
    all players to −1 and 1.

    One table with a tuple in each cell, a number for each player, serves too. Where the tuples
    could equally be rows, as in a 2×2 game, it is refused with the spelling for each reading.
    """
    keyword, values = only_one(win=win, loss=loss, payoff=payoff, outcomes=outcomes)
    if keyword == "outcomes":
        if checks.flag("rescale", rescale):
            raise ValueError("rescale is True, but outcomes= takes probabilities. Use payoff=.")
        return _from_outcomes(values, labels)
    if hasattr(values, "payoff_matrices"):
        values = _nashpy_matrices(keyword, values)
    frame_labels = _common_labels(keyword, values)
    table = payoff_table(keyword, per_player(keyword, values), rescale)
    players = table.given.ndim - 1
    if players < 1 or len(table.given) != players:
        raise ValueError(
            f"{keyword} has {checks.size(table.given.shape)}, but it must list one table per "
            f"player, each with one axis per player, like {keyword}=[A, B] for two matrices."
        )
    actions = action_counts(keyword, table.given.shape[1:])
    if frame_labels and len(frame_labels) > players:
        frame_labels = None  # A DataFrame whose one row is the table of the only player.
    names = action_labels(frame_labels if labels is None else labels, actions)
    odds = table.odds.reshape(players, -1, 2).transpose(1, 0, 2)[None].copy()
    spec = Spec(game, **{keyword: table.given}, labels=names)
    rule = Independent(place_values(actions), odds)
    return TablePerPlayer(actions, rule, table.win, table.payoff, spec, names)


def _nashpy_matrices(keyword: str, nashpy_game: Any) -> list[Any]:
    if keyword != "payoff":
        raise ValueError(f"{keyword} is a Nashpy game, which holds payoffs. Pass it as payoff=.")
    return list(nashpy_game.payoff_matrices)


def _common_labels(keyword: str, tables: Any) -> list[list[str]] | None:
    found = map(axis_labels, tables if isinstance(tables, list | tuple) else [tables])
    named = [labels for labels in found if labels]
    for other in named[1:]:
        if other != named[0]:
            raise ValueError(
                f"The DataFrames in {keyword} are labelled {checks.shown(named[0])} and "
                f"{checks.shown(other)}. Give them the same index and columns, in the same order."
            )
    return named[0] if named else None


def _from_outcomes(values: Any, labels: Any) -> Game:
    given = checks.table("outcomes", values)
    players = given.ndim // 2
    if players < 1 or given.shape[players:] != (2,) * players:
        raise ValueError(
            f"outcomes has {checks.size(given.shape)}, but it must be indexed [action_1, …, "
            "action_ν, won_1, …, won_ν], like M×N×2×2 for two players."
        )
    table = checks.distributions("outcomes", given, axes=players)
    actions = action_counts("outcomes", given.shape[:players])
    names = action_labels(labels, actions)
    win = np.array(
        [
            table.take(1, axis=players + player).reshape(*actions, -1).sum(axis=-1).clip(0, 1)
            for player in range(players)
        ]
    )
    rule = Joint(place_values(actions), table.reshape(-1, 2**players))
    spec = Spec(game, outcomes=given, labels=names)
    return TablePerPlayer(actions, rule, win, 2 * win - 1, spec, names)
