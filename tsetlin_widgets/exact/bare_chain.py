"""The long run of a chain that is given as a matrix, and belongs to no system."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..checks import Floats
from ..numerics.work import Limits, Work
from .chain import Chain
from .long_run import _closed_classes, _endings, _shares_within


def long_run_shares(matrix: csr_array, limits: Limits) -> Work[Floats]:
    """The share of the time in each state, from state 0, which must reach them all."""
    unused: Any = None
    codes = np.arange(matrix.shape[0])
    links = matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data
    chain = Chain(unused, unused, 1, codes, unused, *links, unused)
    recurrent, classes = _closed_classes(chain)
    within = yield from _shares_within(chain, recurrent, classes, limits)
    endings = yield from _endings(chain, recurrent, classes, limits)
    return np.bincount(recurrent, within * endings[classes], len(chain))
