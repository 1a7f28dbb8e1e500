"""What a tab is given to show, and the forms in which it hands it back."""

from typing import Any, NamedTuple

from ..simulation import Run
from ..studies.analysis import Analysis
from ..system import System


class Results(NamedTuple):
    """The exact results known so far, and the runs. `plays` is the play on show.

    `run` is None, and `refusal` says why, if the system is too large to simulate live.
    """

    analysis: Analysis
    run: Run | None
    plays: int
    refusal: str = ""

    @property
    def system(self) -> System:
        return self.analysis.system

    @property
    def behind(self) -> bool:
        """Whether the runs are still being replayed after a change."""
        return self.run is not None and self.run.plays < self.plays

    @property
    def played(self) -> Run | None:
        """The runs, if they have numbers to show."""
        return self.run if self.run is not None and self.plays and not self.behind else None


class Card(NamedTuple):
    """A key number. `tone` is "exact", "simulated" or empty; `digits` show on hovering."""

    label: str
    value: str
    note: str
    tone: str = ""
    digits: str = ""


class Number(NamedTuple):
    """A number to export, with `code` that computes it from `system` and `run`.

    `player` counts from 0, and is "all" for the mean of the players. A `label` tells it from
    others of its quantity, and a `remark` is for the data file alone.
    """

    quantity: str
    value: Any
    code: str
    player: int | str | None = None
    label: str = ""
    remark: str = ""
