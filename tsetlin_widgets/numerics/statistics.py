"""Summaries of independent runs."""

from typing import Any

import numpy as np


def standard_error(values: Any) -> float:
    """That of the mean of independent `values`; NaN for fewer than two."""
    values = np.asarray(values, float)
    return float(values.std(ddof=1) / values.size**0.5) if values.size > 1 else float("nan")
