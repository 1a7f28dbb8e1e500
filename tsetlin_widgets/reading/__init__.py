"""Games from tables, as people save, upload or paste them.

`text`, `notations` and `workbook` make rows of cells. `layout` finds the table among them, with
`extent` for its titles and notes and `edges` for its labels and totals. `entries` reads its
numbers. Whatever could mean two different games is refused. `labelled_examples` reads the
same rows of cells as examples for a Tsetlin machine.
"""

from .cell_rows import MAX_BYTES
from .entries import parse_number
from .labelled_examples import ExampleTable, preview_examples
from .refusals import NeedsRescale, TableRefusal
from .table_to_game import Preview, parse_game, preview, read_game

__all__ = [
    "MAX_BYTES",
    "ExampleTable",
    "NeedsRescale",
    "Preview",
    "TableRefusal",
    "parse_game",
    "parse_number",
    "preview",
    "preview_examples",
    "read_game",
]
