"""What the tabs whose game is one or two matrices of editable cells share."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from .. import checks
from ..checks import Floats
from ..games import Game
from ..games.payoff_table import payoff_table
from ..learners import Learner
from ..system import System
from .controls import Checkbox, Choice, Group, Row, heading
from .matrix_editor import MatrixEditor, Place
from .players import DESIGN, Player
from .scales import PAYOFF, PROBABILITY, counting
from .settings import Affects, at_most, first_labels, one_of, setting
from .system_tab import SystemTab
from .table_import import TableImport

MAX_SIDE = 10
UNITS = {"payoff": "payoffs", "win": "win probabilities", "loss": "loss probabilities"}
_QUANTITIES = {"payoff": "Payoff a", "win": "Win probability p", "loss": "Loss probability q"}
_SIDE = counting(2, 5, MAX_SIDE)


@dataclass(frozen=True, kw_only=True)
class MatrixTab(SystemTab):
    """`tables[table][row][column]` holds the kind of number that `cells` names.

    The game has only `row_count` and `column_count` of them, so a smaller size loses nothing. Nor
    does looking at them in other units, `shown_as`, which are taken over only when a cell is set.
    """

    table_count: ClassVar[int] = 1

    cells: str = setting("payoff", one_of(*UNITS))
    shown_as: str | None = setting(None, one_of(*UNITS), Affects.NOTHING)
    tables: tuple
    row_count: int = setting(None, _SIDE)
    column_count: int = setting(None, _SIDE)
    labels: tuple | None = None
    start: tuple[int, ...] | None = None

    def check(self) -> None:
        shape = payoff_table(self.cells, self.tables).given.shape
        if len(shape) != 3 or shape[0] != self.table_count:
            raise ValueError(f"tables has {checks.size(shape)}, not {self.table_count} matrices.")
        at_most("rows", shape[1], MAX_SIDE)
        at_most("columns", shape[2], MAX_SIDE)
        vars(self).update(row_count=self.row_count or shape[1])
        vars(self).update(column_count=self.column_count or shape[2])

    @classmethod
    def game_settings(cls, game: Game) -> dict[str, Any]:
        arguments = game.spec.arguments
        cells = next((unit for unit in UNITS if unit in arguments), "win")
        tables = np.array(arguments.get(cells, game.win), ndmin=3)
        sizes = {"row_count": None, "column_count": None, "shown_as": None}
        return {"cells": cells, "tables": tables, "labels": game.labels, **sizes}

    @classmethod
    def nearest(cls, system: System) -> Self:
        player = Player.like(system.players[0])
        return cls(player=player, start=system.start, **cls.game_settings(system.game))

    @property
    def action_counts(self) -> tuple[int, ...]:
        return self.row_count, self.column_count

    def with_design(self, design: Learner) -> Self:
        return super().with_design(design).but(column_count=design.actions)

    @property
    def units(self) -> str:
        return self.shown_as or self.cells

    def matrices(self, units: str | None = None) -> Floats:
        """Those of the game, by default in the units of `cells`."""
        return self._all_cells(units or self.cells)[:, : self.row_count, : self.column_count]

    def _all_cells(self, units: str) -> Floats:
        """New cells are even chances."""
        kept = np.array(self.tables, float)
        if units != self.cells:
            kept = getattr(payoff_table(self.cells, kept), units)
        shape = np.maximum(kept.shape, (0, self.row_count, self.column_count))
        tables = np.full(shape, 0.5 * (units != "payoff"))
        tables[:, : kept.shape[1], : kept.shape[2]] = kept
        return tables

    def _with_cell(self, place: Place, value: float) -> Self:
        tables = self._all_cells(self.units)
        tables[place] = value
        return self.but(cells=self.units, shown_as=None, tables=tables)

    @property
    def action_labels(self) -> tuple | None:
        if not self.labels:
            return None
        if not all(isinstance(own, tuple) for own in self.labels):
            return self.labels
        return tuple(map(first_labels, self.labels, self.action_counts))

    @property
    def first_play(self) -> tuple[int, ...] | None:
        if self.start is None:
            return None
        actions = self.start if isinstance(self.start, tuple) else (self.start,)
        return tuple(
            min(own, count - 1) for own, count in zip(actions, self.action_counts, strict=True)
        )

    def headings(self) -> tuple[list[str], list[str]]:
        """The names of the rows and of the columns."""
        raise NotImplementedError

    def matrix_controls(self, rows: str = "Rows", columns: str = "Columns") -> Group:
        units = self.units
        scale = PAYOFF if units == "payoff" else PROBABILITY
        return Group(
            Row(self.slider(rows, "row_count"), self.slider(columns, "column_count")),
            Choice("units", "Cells are", units, lambda own: self.but(shown_as=own), UNITS),
            MatrixEditor(
                self.matrices(units),
                self.matrices("payoff"),
                self._with_cell,
                scale,
                _QUANTITIES[units],
                self.headings(),
            ),
        )

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "cells": self.cells, "tables": self.matrices().tolist()}


@dataclass(frozen=True, kw_only=True)
class TwoPlayerTab(MatrixTab):
    """While `linked`, the second player is like the first. `second` waits until it is not."""

    linked: bool = True
    second: Player | None = setting(None, Player.checked)

    @classmethod
    def nearest(cls, system: System) -> Self:
        first, second = Player.like(system.players[0]), Player.like(system.players[-1])
        tab = super().nearest(system)
        return tab if first == second else tab.but(linked=False, second=second)

    def with_game(self, game: Game) -> Self | None:
        """The same players in another game; None if that belongs on another tab."""
        settings = self.game_settings(game)
        return (
            self.but(**settings, start=None)
            if len(settings["tables"]) == self.table_count
            else None
        )

    def with_design(self, design: Learner) -> Self:
        """It is the first player, and the second too while they are linked."""
        plays_both = self.linked or self._second.kind == DESIGN
        return self.but(
            player=self.player.playing(design),
            second=(self.second or self.player).offered(design),
            row_count=design.actions,
            column_count=design.actions if plays_both else self.column_count,
        )

    @property
    def vary(self) -> int | None:
        return None if self.linked else 0

    @property
    def _second(self) -> Player:
        return self.player if self.linked else self.second or self.player

    def seated(self, game: Game) -> System:
        players = self.player.build(self.row_count), self._second.build(self.column_count)
        return System(game, *players, start=self.first_play)

    def headings(self) -> tuple[list[str], list[str]]:
        game = self.system().game
        rows, columns = (
            [game.label(player, own) for own in range(game.actions[player])] for player in (0, 1)
        )
        return rows, columns

    def game_controls(self) -> list[Any]:
        return [
            heading("Game"),
            self.matrix_controls(),
            TableImport(self, self.units, UNITS[self.units]),
        ]

    def two_players(self) -> list[Any]:
        def link(linked: bool) -> TwoPlayerTab:
            return self.but(linked=linked, second=self.second or self.player)

        second = self._second.controls(lambda second: self.but(second=second), "player 2")
        return [
            heading("Players"),
            self.player_controls(),
            Checkbox("linked", "Player 2 is the same", self.linked, link),
            not self.linked and Group(second, shows="state_graph_2"),
        ]

    def parameters(self) -> dict[str, Any]:
        second = {"kind": self.system().players[1].short_name, **self._second.arguments}
        return {**super().parameters(), **{f"second_{name}": own for name, own in second.items()}}
