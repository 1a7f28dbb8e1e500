"""The long-run shares of a game's plays, listed one by one or by counts, and what follows."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..checks import MAX_TABLE_ENTRIES, Floats, Ints
from ..games import Game
from ..games.crowds import Crowd
from ..numerics.work import NoExactResult

# The logarithm of the most counts, over all plays, that a table of plays is made from.
_MOST_LISTED = math.log(MAX_TABLE_ENTRIES)


def outcome_gains(game: Game, player: int | None) -> Floats:
    """The payoff of each outcome. None is the mean of all players."""
    if player is not None:
        return game.gains(player)
    return np.mean([game.gains(each) for each in range(game.players)], axis=0)


def play_payoffs(game: Game, player: int | None) -> Floats:
    """The expected payoff of each play in each regime, flat."""
    return (game.outcomes @ outcome_gains(game, player)).ravel()


def count_payoffs(game: Crowd, everyone: Ints, own: Ints) -> Floats:
    """The mean payoff of the players `own[play, action]`, among `everyone[play, action]`."""
    odds = game.odds_by_counts(everyone)
    return (own * (odds[..., 1] - odds[..., 0])).sum(axis=1) / own[0].sum()


class Shares(ABC):
    @abstractmethod
    def table(self) -> Floats:
        """The share of each play, `[regime, action_1, …]`."""

    @abstractmethod
    def payoff(self, player: int | None) -> float: ...

    @abstractmethod
    def actions(self, player: int) -> Floats:
        """The share of each of the player's actions."""

    @abstractmethod
    def spread(self) -> Floats:
        """The mean number of players on each action."""

    @abstractmethod
    def votes(self) -> Floats:
        """The share of the plays in which 0, 1, 2… players chose the second of two actions."""


@dataclass(frozen=True, eq=False)
class PlayShares(Shares):
    game: Game
    plays: Floats

    def table(self) -> Floats:
        return self.plays

    def payoff(self, player: int | None) -> float:
        return float(np.vdot(self.plays, play_payoffs(self.game, player)))

    def actions(self, player: int) -> Floats:
        return self.plays.sum(axis=tuple(set(range(self.plays.ndim)) - {1 + player}))

    def spread(self) -> Floats:
        spread = np.zeros(max(self.game.actions))
        for player, actions in enumerate(self.game.actions):
            spread[:actions] += self.actions(player)
        return spread

    def votes(self) -> Floats:
        yes = np.indices(self.plays.shape, np.int8)[1:].sum(axis=0)
        return np.bincount(yes.ravel(), self.plays.ravel())


@dataclass(frozen=True, eq=False)
class CountShares(Shares):
    """Plays in which `counts[row, group, action]` players chose each action have `weights[row]`.

    A player gets the mean of its group, `group_of[player]`.
    """

    game: Crowd
    group_of: Ints
    counts: Ints
    weights: Floats

    @classmethod
    def of_votes(cls, game: Crowd, votes: Floats) -> "CountShares":
        yes = np.arange(len(votes))
        counts = np.column_stack([game.players - yes, yes])[:, None]
        return cls(game, np.zeros(game.players, int), counts, votes)

    def table(self) -> Floats:
        """The plays with the same counts share alike."""
        game, (_, groups, actions) = self.game, self.counts.shape
        if game.players * math.log(actions) + math.log(groups * actions) > _MOST_LISTED:
            raise NoExactResult(
                f"A game of {game.players:,} players has too many plays to list.",
                "Use votes, spread or frequencies.",
            )
        listed = np.zeros((1, groups * actions), np.int8)
        for group in self.group_of:
            chosen = np.eye(actions, groups * actions, group * actions, np.int8)
            listed = (listed[:, None] + chosen).reshape(-1, groups * actions)
        known = self.counts.reshape(len(self.counts), -1).astype(np.int8)
        rows = np.concatenate([listed, known]).view(f"V{groups * actions}").ravel()
        of_play, of_row = np.split(np.unique(rows, return_inverse=True)[1], [len(listed)])
        plays = np.bincount(of_play)
        shares = np.bincount(of_row, self.weights, len(plays)) / plays
        return shares[of_play].reshape(1, *game.actions)

    def payoff(self, player: int | None) -> float:
        everyone = self.counts.sum(axis=1)
        own = everyone if player is None else self.counts[:, self.group_of[player]]
        return float(self.weights @ count_payoffs(self.game, everyone, own))

    def actions(self, player: int) -> Floats:
        own = self.counts[:, self.group_of[player]]
        return self.weights @ own / own[0].sum()

    def spread(self) -> Floats:
        return self.weights @ self.counts.sum(axis=1)

    def votes(self) -> Floats:
        return np.bincount(self.counts[..., 1].sum(axis=1), self.weights, self.game.players + 1)
