"""What a clause is, apart from what can be computed of it. Its chain and its runs read this."""

from typing import Protocol

from ..checks import Floats, Ints


class ClauseSetting(Protocol):
    labels: Ints
    names: tuple[str, ...]
    depth: int
    s: float
    boost: bool

    @property
    def literal_values(self) -> Ints: ...

    @property
    def literals(self) -> tuple[str, ...]: ...

    @property
    def shares(self) -> Floats: ...
