"""Time averages of a chain from its start.

A chain ends up in one of its closed classes. Each has one stationary distribution, periodic or
not, and the long run mixes them by the chance of ending in each.
"""

from dataclasses import dataclass

import numpy as np

from ..checks import Floats, Ints
from ..numerics.work import Limits, NoExactResult, Work
from .chain import Chain, too_large


@dataclass(frozen=True, eq=False)
class LongRun:
    """`plays[regime, action_1, …]` and `occupancy[player][state]` are shares of the time.

    `ending_payoffs[class, player]` is what a run earns if it ends in that closed class.
    `states` has the share of each state of the chain.
    """

    plays: Floats
    occupancy: tuple[Floats, ...]
    ending_payoffs: Floats
    states: Floats

    @property
    def is_lottery(self) -> bool:
        """Whether single runs tend to different payoffs, according to their start and luck."""
        return bool(np.ptp(self.ending_payoffs, axis=0).max() > 1e-9)


def long_run(chain: Chain, limits: Limits) -> Work[LongRun]:
    game = chain.lineup.game
    recurrent, classes = _closed_classes(chain)
    yield
    try:
        within = yield from _shares_within(chain, recurrent, classes, limits)
        shares = within * (yield from _endings(chain, recurrent, classes, limits))[classes]
    except NoExactResult as reason:
        raise too_large(chain.lineup, reason.cause) from None
    cells, shape = chain.cells[recurrent], (game.regimes, *game.actions)
    states = np.unravel_index(chain.codes[recurrent], chain.shape)[1:]
    payoffs = [game.expected(player).ravel()[cells] for player in range(game.players)]
    return LongRun(
        np.bincount(cells, shares, game.outcomes[..., 0].size).reshape(shape),
        tuple(np.bincount(own, shares, n) for own, n in zip(states, chain.shape[1:], strict=True)),
        np.array([np.bincount(classes, within * payoff) for payoff in payoffs]).T,
        np.bincount(recurrent, shares, len(chain)),
    )


def _steps_spent(chain: Chain) -> int:
    """What the chain has cost so far, in steps of elimination, so that any refusal comes soon."""
    return 11 * len(chain.targets)


def _closed_classes(chain: Chain) -> tuple[Ints, Ints]:
    """The recurrent states, grouped by class, and the class of each, from 0."""
    from scipy.sparse.csgraph import connected_components

    # SciPy's search never ends on a matrix that lists an entry twice.
    links = chain.matrix(chain.chances)
    links.sum_duplicates()
    count, component = connected_components(links, connection="strong")
    if count == 1:
        return np.arange(len(chain)), np.zeros(len(chain), np.int64)
    origin = np.repeat(component, np.diff(chain.starts))
    closed = np.ones(count, bool)
    closed[origin[origin != component[chain.targets]]] = False
    recurrent = np.flatnonzero(closed[component])
    classes = (closed.cumsum() - 1)[component[recurrent]]
    order = np.argsort(classes, kind="stable")
    return recurrent[order], classes[order]


def _shares_within(chain: Chain, recurrent: Ints, classes: Ints, limits: Limits) -> Work[Floats]:
    from ..numerics.sparse import stationary
    from ..numerics.sparse_kernels import restrict

    sizes = np.bincount(classes)
    firsts = sizes.cumsum() - sizes
    renamed = np.empty(len(chain), np.int64)
    renamed[recurrent] = np.arange(len(recurrent)) - firsts[classes]
    shares = np.ones(len(recurrent))
    for first, size in zip(firsts[sizes > 1], sizes[sizes > 1], strict=True):
        part = slice(first, first + size)
        matrix = restrict(chain.starts, chain.targets, chain.chances, recurrent[part], renamed)
        shares[part] = yield from stationary(matrix, limits, _steps_spent(chain))
    return shares


def _endings(chain: Chain, recurrent: Ints, classes: Ints, limits: Limits) -> Work[Floats]:
    """The chance of ending in each class.

    Shrink each class to one state that restarts the chain. That chain is irreducible, and visits
    those states in proportion to the chances sought.
    """
    from ..numerics.sparse import stationary
    from ..numerics.sparse_kernels import restrict

    count = int(classes[-1]) + 1
    if count == 1:
        return np.ones(1)
    transient = np.setdiff1d(np.arange(len(chain)), recurrent, assume_unique=True)
    # New rows follow the chain's own: one for each class, then the restart.
    restart = len(chain) + count
    members = np.concatenate([np.arange(len(chain), restart + 1), transient])
    renamed = np.empty(restart + 1, np.int64)
    renamed[members], renamed[recurrent] = np.arange(len(members)), classes
    widths = np.append(np.ones(count), chain.seeds)
    starts = np.append(chain.starts, chain.starts[-1] + widths.cumsum()).astype(np.int32)
    targets = np.concatenate([chain.targets, np.full(count, restart), np.arange(chain.seeds)])
    chances = np.append(chain.chances, np.ones(count + chain.seeds))
    matrix = restrict(starts, targets.astype(np.int32), chances, members, renamed)
    return (yield from stationary(matrix, limits, _steps_spent(chain), among=slice(count)))
