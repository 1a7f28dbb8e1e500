"""Summaries of independent runs."""

from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats, Ints


def standard_error(values: Any) -> float:
    """That of the mean of independent `values`; NaN for fewer than two."""
    values = np.asarray(values, float)
    return float(values.std(ddof=1) / values.size**0.5) if values.size > 1 else float("nan")


class Estimate(float):
    """A number found by simulation, which carries its `standard_error` into a sweep."""

    standard_error: float

    @classmethod
    def mean_of(cls, values: Any) -> "Estimate":
        """NaN if there are no `values`."""
        estimate = cls(np.mean(values) if len(values) else np.nan)
        estimate.standard_error = standard_error(values)
        return estimate


class Course(NamedTuple):
    """The `mean` of a measure at each of `plays`. An exact one has no `standard_error`."""

    plays: Ints
    mean: Floats
    standard_error: Floats | None = None
