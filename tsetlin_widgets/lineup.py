"""A game with its players and their start: what analysis and simulation both read."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np

from . import checks
from .checks import Floats, Refusal
from .games import Game
from .games.crowds import MAX_PLAYERS
from .learners import Learner
from .spec import Spec, Specified


class LineupSpec(Spec):
    """Its `players` are run lengths, `[player, count]`, so that a crowd takes one line."""

    def __repr__(self) -> str:
        parts = [repr(self.arguments["game"])]
        for player, count in self.arguments["players"]:
            parts += [f"*[{player!r}] * {count}"] if count > 2 else [repr(player)] * count
        if "start" in self.arguments:
            parts.append(f"start={self.arguments['start']}")
        return f"tw.{self.name}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Lineup(Specified):
    role = "system"

    game: Game
    players: tuple[Learner, ...]
    start: tuple[int, ...] | None

    def __init__(self, game: Game, *players: Learner, start: Any = None) -> None:
        if not isinstance(game, Game):
            raise ValueError(
                f"game is {checks.shown(game)}, but it must be a game, like "
                "medium(win=[0.8, 0.6]). The game comes first, then the players."
            )
        _check_players(game, players)
        vars(self).update(game=game, players=players, start=_checked_start(game, start))

    @cached_property
    def spec(self) -> Spec:  # type: ignore[override]
        players = [[player, len(list(alike))] for player, alike in groupby(self.players)]
        start = self.start and list(self.start)
        return LineupSpec("System", game=self.game, players=players, start=start)

    @classmethod
    def from_arguments(cls, game: Game, players: list[Any], start: Any = None) -> Self:
        """From the arguments of its spec."""
        listed: list[Learner] = []
        for player, count in players:
            room = MAX_PLAYERS - len(listed)
            listed += [player] * checks.whole("The count of a player", count, 1, room)
        return cls(game, *listed, start=start)

    @property
    def gaps(self) -> Floats:
        """`[regime, action]`: the wins that one play loses against the regime's best action."""
        if self.game.players > 1:
            raise Refusal(
                f"With {self.game.players:,} players, which action is best depends on what the "
                "others do.",
                "Use a medium. In a game, ask a run for its payoff or its first_passage.",
            )
        wins = self.game.outcomes[..., 1]
        return wins.max(axis=1, keepdims=True) - wins

    def index(self, player: Any) -> int:
        """A checked `player=` argument."""
        return checks.whole("player", player, 0, len(self.players) - 1)


def _check_players(game: Game, players: tuple[Any, ...]) -> None:
    for index, player in enumerate(players):
        if getattr(player, "role", None) != "learner":
            fix = "Pass each player separately: System(game, *players)."
            if callable(player):
                fix = "Call it with a depth, or pass the function to explore."
            raise ValueError(
                f"players[{index}] is {checks.shown(player)}, but it must be an automaton, like "
                f"linear(actions=2, depth=5). {fix}"
            )
    if len(players) != game.players:
        raise ValueError(
            f"players has length {len(players):,}, but the game is for {game.players:,}. "
            f"Pass one automaton per player, like System(game, *[automaton] * {game.players})."
        )
    for index, (player, actions) in enumerate(zip(players, game.actions, strict=True)):
        if player.actions != actions:
            raise ValueError(
                f"players[{index}] has actions={player.actions}, but the game gives player "
                f"{index + 1} a choice of {actions}. Build it with actions={actions}."
            )


def _checked_start(game: Game, start: Any) -> tuple[int, ...] | None:
    if start is None:
        return None
    actions = list(start) if np.iterable(start) else [start]
    if len(actions) != game.players:
        raise ValueError(
            f"start is {checks.shown(start)}, but the game has {game.players:,} players. "
            "Give one action per player."
        )
    return tuple(
        checks.whole(f"start[{index}]", action, 0, game.actions[index] - 1)
        for index, action in enumerate(actions)
    )
