"""The long run of a chain that is given as a matrix, and belongs to no system."""

import numpy as np
from scipy.sparse import csr_array

from ..checks import Floats
from ..numerics.work import Limits, Work
from .chain import Transitions
from .long_run import recurrent_shares


def long_run_shares(matrix: csr_array, limits: Limits) -> Work[Floats]:
    """The share of the time in each state, from state 0, which must reach them all."""
    links = matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data
    chain = Transitions(np.ones(1), *links)
    found = yield from recurrent_shares(chain, limits)
    return np.bincount(found.states, found.overall, len(chain))
