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

    p = chain.lineup.players[0].scheme.lattice.probabilities
    # After the first play, each action is drawn afresh. So states that differ only in it are one.
    nodes, node_of = np.unique(chain.codes // p.shape[1], return_inverse=True)
    drawn, at_node, size = p.ravel()[chain.codes % p.size], p[nodes % len(p)], len(nodes)
    right, wrong, restart = size, size + 1, size + 2
    ending = np.where(best[at_node.argmax(axis=1)], right, wrong)
    becomes = np.where(at_node.max(axis=1) >= level, ending, np.arange(size))
    origins, reached = chain.sources, becomes[node_of[chain.targets]]
    sources = np.r_[node_of[origins], np.full_like(origins, restart), right, wrong]
    chances = np.r_[chain.chances * drawn[origins], chain.chances * chain.start[origins], 1, 1]
    moves = coo_array((chances, (sources, np.r_[reached, reached, restart, restart]))).tocsr()
    moves.eliminate_zeros()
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
    return float(shares[right] / settled), float(1 + shares[:size].sum() / settled)
