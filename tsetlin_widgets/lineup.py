"""A game with its players and their start: what analysis and simulation both read."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import checks
from .games.game import Game
from .learners.automaton import Automaton
from .learners.linear_schemes import Scheme

Player = Automaton | Scheme


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Lineup:
    game: Game
    players: tuple[Player, ...]
    start: tuple[int, ...] | None

    def __init__(self, game: Game, *players: Player, start: Any = None) -> None:
        if not isinstance(game, Game):
            raise ValueError(
                f"game is {checks.shown(game)}, but it must be a game, like "
                "medium(win=[0.8, 0.6]). The game comes first, then the players."
            )
        _check_players(game, players)
        vars(self).update(game=game, players=players, start=_checked_start(game, start))

    def index(self, player: Any) -> int:
        """A checked `player=` argument."""
        return checks.whole("player", player, 0, len(self.players) - 1)


def _check_players(game: Game, players: tuple[Any, ...]) -> None:
    for seat, player in enumerate(players):
        if not isinstance(player, Player):
            fix = "Pass each player separately: System(game, *players)."
            if callable(player):
                fix = "Call it with a depth, or pass the function to explore."
            raise ValueError(
                f"players[{seat}] is {checks.shown(player)}, but it must be an automaton, like "
                f"linear(actions=2, depth=5). {fix}"
            )
    if len(players) != game.players:
        raise ValueError(
            f"players has length {len(players):,}, but the game is for {game.players:,}. "
            f"Pass one automaton per player, like System(game, *[automaton] * {game.players})."
        )
    for seat, (player, actions) in enumerate(zip(players, game.actions, strict=True)):
        if player.actions != actions:
            raise ValueError(
                f"players[{seat}] has actions={player.actions}, but the game gives player "
                f"{seat + 1} a choice of {actions}. Build it with actions={actions}."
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
        checks.whole(f"start[{seat}]", action, 0, game.actions[seat] - 1)
        for seat, action in enumerate(actions)
    )
