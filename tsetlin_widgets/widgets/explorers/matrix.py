"""What the explorers with an editable matrix share."""

from typing import Any

from ...setups import MatrixSetup
from ..explorer import Explorer
from ..matrix_editor import MatrixEditor
from ..own_table import OwnTable


class MatrixExplorer(Explorer):
    def matrix_controls(
        self, rows: str = "Rows", columns: str = "Columns", most: int = 5
    ) -> list[Any]:
        self.editor = MatrixEditor(self.controls, self.headings)
        return [self.editor.size_sliders(rows, columns, most), *self.editor.widgets]

    def game_controls(self) -> list[Any]:
        own_table = OwnTable(self.controls, lambda setup: self.hand_over(setup))
        return [self.controls.heading("Game"), *self.matrix_controls(), own_table.widget]

    def headings(self, setup: MatrixSetup) -> tuple[list[str], list[str]]:
        game = self.system.game
        rows, columns = ([game.label(seat, a) for a in range(setup.shape[seat])] for seat in (0, 1))
        return rows, columns

    def receive(self, message: dict[str, Any]) -> None:
        super().receive(message)
        if "cell" in message:
            self.editor.select(tuple(message["cell"]))
