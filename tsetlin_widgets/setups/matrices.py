"""The setups whose game is one or two matrices of editable cells."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from .. import checks
from ..checks import Floats
from ..games import Game, game, switching_medium, zero_sum
from ..games.payoff_table import payoff_table
from ..system import System
from .base import Setup, at_most, player_settings, resized

MAX_SIDE = 10
UNITS = {"payoff": "payoffs", "win": "win probabilities", "loss": "loss probabilities"}


@dataclass(frozen=True, kw_only=True)
class MatrixSetup(Setup):
    """`tables[table][row][column]` holds the kind of number that `cells` names."""

    table_count: ClassVar[int] = 1

    cells: str = "payoff"
    tables: tuple
    start: tuple[int, ...] | None = None

    def check(self) -> None:
        if not (isinstance(self.cells, str) and self.cells in UNITS):
            raise ValueError(f"cells is {checks.shown(self.cells)}, but must be in {list(UNITS)}.")
        shape = checks.table("tables", self.tables).shape
        if len(shape) != 3 or shape[0] != self.table_count:
            raise ValueError(f"tables has {checks.size(shape)}, not {self.table_count} matrices.")
        at_most("rows", shape[1], MAX_SIDE)
        at_most("columns", shape[2], MAX_SIDE)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.tables[0]), len(self.tables[0][0])

    def in_units(self, cells: str) -> Floats:
        return getattr(payoff_table(self.cells, self.tables), cells)

    def with_units(self, cells: str) -> Self:
        return replace(self, cells=cells, tables=self.in_units(cells))  # type: ignore[arg-type]

    def with_cell(self, place: tuple[int, int, int], value: float) -> Self:
        tables: Any = np.array(self.tables, float)
        tables[place] = value
        return replace(self, tables=tables)

    def with_shape(self, rows: int, columns: int) -> Self:
        """New cells are even chances, and new labels are numbers."""
        tables: Any = np.full((self.table_count, rows, columns), 0.5 * (self.cells != "payoff"))
        kept = np.array(self.tables)[:, :rows, :columns]
        tables[:, : kept.shape[1], : kept.shape[2]] = kept
        counts = self._action_counts(rows, columns)
        labels = self.labels and tuple(
            resized(own, count, lambda action: str(action + 1))
            for own, count in zip(self.labels, counts, strict=True)
        )
        start = self.start and tuple(min(a, n - 1) for a, n in zip(self.start, counts, strict=True))
        return replace(self, tables=tables, labels=labels, start=start)

    def _action_counts(self, rows: int, columns: int) -> tuple[int, ...]:
        return rows, columns

    @classmethod
    def game_settings(cls, source: Game) -> dict[str, Any]:
        arguments = source.spec.arguments
        cells = next((unit for unit in UNITS if unit in arguments), "win")
        tables = arguments.get(cells, source.win)
        tables = tables if tables.ndim == 3 else tables[None]
        return {"cells": cells, "tables": tables, "labels": source.labels}

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        first = player_settings(system.players[0])
        return {**first, **cls.game_settings(system.game), "start": system.start}


@dataclass(frozen=True, kw_only=True)
class TwoPlayers(MatrixSetup):
    """While `linked`, the second player has the first one's kind and depth."""

    linked: bool = True
    second_kind: str = "L"
    second_depth: int = 5

    def check(self) -> None:
        super().check()
        if self.linked:
            vars(self).update(second_kind=self.kind, second_depth=self.depth)
        self.player(1, self.second_kind, checks.whole("second_depth", self.second_depth, 1, 10**12))

    @property
    def vary(self) -> int | None:
        return None if self.linked else 0

    def seated(self, played: Game) -> System:
        rows, columns = self.shape
        second = self.player(columns, self.second_kind, self.second_depth)
        return System(played, self.player(rows), second, start=self.start)

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        first, second = (player_settings(system.players[seat]) for seat in (0, -1))
        own = {f"second_{name}": value for name, value in second.items() if name != "rate"}
        return {**second, **super().settings_of(system), **own, "linked": first == second}


@dataclass(frozen=True, kw_only=True)
class ZeroSum(TwoPlayers):
    title = "Zero-sum game"

    kind: str = "B"
    log_depth: bool = False

    def system(self) -> System:
        return self.seated(zero_sum(**{self.cells: self.tables[0]}, labels=self.labels))


@dataclass(frozen=True, kw_only=True)
class AnyGame(TwoPlayers):
    """`noise` is the chance that a player's outcome is reversed."""

    title = "Any game"
    table_count = 2

    depth: int = 1
    noise: float = 0.0

    def system(self) -> System:
        noise = checks.number("noise", self.noise, 0, 1)
        tables: Any = payoff_table(self.cells, self.tables).given
        if noise:
            even = 0.5 * (self.cells != "payoff")
            tables = (even + (1 - 2 * noise) * (tables - even)).round(15)
        return self.seated(game(**{self.cells: tables}, labels=self.labels))


@dataclass(frozen=True, kw_only=True)
class ChangingMedium(MatrixSetup):
    """The rows are regimes, and `switch` is the chance per play of leaving one."""

    title = "Changing medium"

    cells: str = "win"
    speed: int = 300
    switch: float = 0.01

    def system(self) -> System:
        switch = checks.number("switch", self.switch, 0, 1)
        medium = switching_medium(**{self.cells: self.tables[0]}, switch=switch, labels=self.labels)
        return System(medium, self.player(self.shape[1]), start=self.start)

    def _action_counts(self, rows: int, columns: int) -> tuple[int, ...]:
        return (columns,)

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        switch = system.game.spec.arguments.get("switch")
        if switch is None or switch.ndim:
            raise ValueError("The medium has no single switching rate.")
        return {**super().settings_of(system), "switch": float(switch)}
