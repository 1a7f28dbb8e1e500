"""Games from tables, as people save, upload or paste them.

`text` and `workbook` make a grid of cells, `layout` finds the table in it, and `entries` reads
its numbers. Whatever could mean two different games is refused.
"""

from .entries import parse_number
from .games import NeedsRescale, parse_game, read_game
from .grid import MAX_BYTES

__all__ = ["MAX_BYTES", "NeedsRescale", "parse_game", "parse_number", "read_game"]
