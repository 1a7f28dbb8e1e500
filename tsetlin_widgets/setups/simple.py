"""The setups that have no matrix: one automaton, a collective, and any system at all."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import checks
from ..games import goore, medium
from ..learners import FAMILIES, Classical
from ..lineup import Player
from ..system import System
from .base import OWN, Setup, at_most, player_settings, resized

MAX_ACTIONS = 12
MAX_VOTERS = 10_000
# Players in all runs together. Each has its own convergence curve in memory.
MAX_SEATS = 20_000


@dataclass(frozen=True, kw_only=True)
class OneAutomaton(Setup):
    """`own` is an automaton from code, or a function from a depth to one."""

    title = "One automaton"

    win: tuple[float, ...] = (0.8, 0.6)
    start: int | None = None
    compare: bool = False
    own: Player | Callable[[int], Player] | None = None

    def check(self) -> None:
        at_most("actions", checks.table("win", self.win).size, MAX_ACTIONS)
        if callable(self.own):
            # It may be on show as a rival, so it must exist at this depth too.
            System(medium(win=self.win), self.own(self.depth))

    def system(self) -> System:
        game = medium(win=self.win, labels=self.labels)
        if self.kind == OWN and self.own is not None:
            player = self.own(self.depth) if callable(self.own) else self.own
        else:
            player = self.player(len(self.win))
        return System(game, player, start=self.start)

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        game, player = system.game, system.players[0]
        settings = player_settings(player)
        if settings["kind"] == OWN:
            settings.update(own=player, compare=True)
        start, labels = system.start and system.start[0], game.labels and game.labels[0]
        return {**settings, "win": game.win, "start": start, "labels": labels}

    @property
    def family(self) -> Callable[[int], System] | None:
        if self.kind == OWN and callable(self.own):
            return lambda depth: replace(self, depth=depth).system()
        return None

    def rivals(self) -> list[Any]:
        """The other kinds at the same depth, if they are to be compared."""
        if not self.compare:
            return []
        others = [self.player(len(self.win), kind) for kind in FAMILIES if kind != self.kind]
        return others if self.own is None or self.kind == OWN else [*others, self.own]

    def with_actions(self, count: int) -> "OneAutomaton":
        return replace(
            self,
            win=resized(self.win, count, lambda action: round(max(0.7 - 0.1 * action, 0.1), 2)),
            labels=self.labels and resized(self.labels, count, lambda action: str(action + 1)),
            start=self.start if self.start is None or self.start < count else None,
            own=None,
        )


@dataclass(frozen=True, kw_only=True)
class Collective(Setup):
    """The Goore game. Its reward is a bell over the share of yes votes, unless `curve` lists it."""

    title = "Collective"

    depth: int = 3
    runs: int = 4
    horizon: int = 10_000
    speed: int = 1_000
    voters: int = 10
    peak: float = 0.3
    width: float = 0.1
    curve: tuple[float, ...] | None = None

    def check(self) -> None:
        vars(self).update(
            voters=checks.whole("voters", self.voters, 1, MAX_VOTERS),
            peak=checks.number("peak", self.peak, 0, 1),
            width=checks.number("width", self.width, 0.001, 10),
        )
        at_most("voters in all runs together", self.voters * self.runs, MAX_SEATS)

    def system(self) -> System:
        win: Any = self.curve
        if win is None:
            distance = (np.arange(self.voters + 1) / self.voters - self.peak) / self.width
            # Rounded, so that a link gives the same digits whichever library computes exp.
            win = (0.2 + 0.75 * np.exp(-(distance**2) / 2)).round(9)
        game = goore(win, voters=self.voters, labels=self.labels)
        return System(game, *[self.player(2)] * self.voters)

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        game = system.game
        if game.kind != "goore":
            raise ValueError("Not a Goore game.")
        return {
            **player_settings(system.players[0]),
            "voters": game.players,
            "runs": _crowd_runs(cls.runs, game.players),
            "curve": game.win,
            "peak": round(game.win.argmax() / game.players, 2),
            "labels": game.labels and game.labels[0],
        }

    def in_use(self) -> dict[str, Any]:
        idle = ("peak", "width") if self.curve else ()
        return {name: own for name, own in super().in_use().items() if name not in idle}

    def with_voters(self, count: int) -> "Collective":
        """A listed curve is stretched over the new count. A large crowd gets fewer runs."""
        curve: Any = self.curve and np.interp(
            np.linspace(0, 1, count + 1), np.linspace(0, 1, len(self.curve)), self.curve
        )
        return replace(self, voters=count, curve=curve, runs=_crowd_runs(self.runs, count))


@dataclass(frozen=True, kw_only=True)
class Plain(Setup):
    """Any system from code. `given` is that system, or a function from a depth to one."""

    title = "System"

    kind: str = OWN
    given: System | Callable[[int], System]

    def check(self) -> None:
        players = len(self.system().players)
        at_most("players in all runs together", players * self.runs, max(MAX_SEATS, players))

    @property
    def has_depth(self) -> bool:
        return callable(self.given) or bool(_depths(self.given))

    @property
    def family(self) -> Callable[[int], System] | None:
        return self.given if callable(self.given) else None

    @property
    def vary(self) -> int | None:
        """Among a few players of unequal depths, the slider is the first one's."""
        depths = {} if callable(self.given) else _depths(self.given)
        return min(depths) if len(set(depths.values())) > 1 and len(depths) <= 4 else None

    def system(self) -> System:
        if callable(self.given):
            return self.given(self.depth)
        # A crowd's unequal depths stay as given until the slider moves.
        unmoved = next(iter(_depths(self.given).values()), self.depth) == self.depth
        return self.given if unmoved else self.given.at_depth(self.depth, self.vary)

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        players = len(system.players)
        crowd = {"runs": _crowd_runs(4, players), "horizon": 10_000, "speed": 1_000}
        return {
            "given": system,
            "depth": next(iter(_depths(system).values()), 1),
            **(crowd if players > 20 else {}),
        }


def _crowd_runs(wanted: int, players: int) -> int:
    return max(1, min(wanted, MAX_SEATS // players))


def _depths(system: System) -> dict[int, int]:
    seated = enumerate(system.players)
    return {seat: own.depth for seat, own in seated if isinstance(own, Classical)}
