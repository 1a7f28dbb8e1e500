"""Where and when a finite scheme first gives some action a probability.

Let each run begin again once it has settled. In that chain the long-run shares of the two endings,
right and wrong, are in proportion to their chances, and the share of all the rest gives the plays.
So the elimination that never subtracts serves here too.
"""

import numpy as np

from ..checks import Ints
from ..numerics.work import Limits, NoExactResult, Work
from .whole_chain import WholeChain


def settling(
    chain: WholeChain, level: float, best: Ints, limits: Limits
) -> Work[tuple[float, float]]:
    """The chance of settling on one of the actions marked in `best`, and the mean plays."""
    from scipy.sparse import coo_array, csgraph

    from ..numerics.sparse import stationary
    from ..numerics.sparse_kernels import restrict

    lattice, size = chain.lineup.players[0].scheme.lattice, len(chain)
    states = np.unravel_index(chain.codes, chain.shape)[1]
    right, wrong, restart = size, size + 1, size + 2
    ending = np.where(best[lattice.favourite[states]], right, wrong)
    becomes = np.where(lattice.greatest[states] >= level, ending, np.arange(size))
    seeds = np.arange(len(chain.opening))
    sources = np.r_[chain.sources, right, wrong, np.full_like(seeds, restart)]
    targets = np.r_[becomes[chain.targets], restart, restart, seeds]
    moves = coo_array((np.r_[chain.chances, 1, 1, chain.opening], (sources, targets))).tocsr()
    members = csgraph.breadth_first_order(moves, restart, return_predecessors=False)
    if csgraph.connected_components(moves[members][:, members], connection="strong")[0] > 1:
        raise NoExactResult("Some runs never settle, since none of their actions can win.")
    yield
    renamed, shares = np.zeros(size + 3, np.int64), np.zeros(size + 3)
    renamed[members] = np.arange(len(members))
    rows = moves.indptr.astype(np.int32), moves.indices.astype(np.int32), moves.data
    matrix = restrict(*rows, members.astype(np.int64), renamed)
    shares[members] = yield from stationary(matrix, limits, 0)
    settled = shares[right] + shares[wrong]
    return float(shares[right] / settled), float(shares[:size].sum() / settled)
