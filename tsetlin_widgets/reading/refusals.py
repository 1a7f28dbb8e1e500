"""Why a table was not read, and which choice would settle it."""

from ..checks import Refusal


class TableRefusal(Refusal):
    """`choice` is the keyword that would settle it, or None if the table itself must change."""

    def __init__(self, cause: str, advice: str = "", choice: str | None = None) -> None:
        super().__init__(cause, advice)
        self.choice = choice


class NeedsRescale(TableRefusal):
    """A payoff lies outside [−1, 1]. The same table reads with `rescale=True`."""
