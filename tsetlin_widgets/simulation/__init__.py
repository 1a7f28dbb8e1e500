"""One numba kernel, and the Run that it advances. Importing this package loads numba."""

from .run import Passage, Run, Trace

__all__ = ["Passage", "Run", "Trace"]
