"""Which depths a picture of W(n) shows, and its curves there."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..checks import Floats, Ints
from ..learners.names import numbered
from ..studies import Family, Found
from ..studies.analysis import Analysis
from ..studies.curves import ROUNDING
from .rivals import Rival, at_depth, family_of, names_of

# W at each of some depths: what a script has in place of a user's function.
Known = Mapping[int, float]
CurveRival = Rival | tuple[str, Known]
Curve = tuple[Ints, Floats, str]

_DEEPEST_ON_LOG_AXIS = 10_000


def best_depth(analysis: Analysis, player: int = 0) -> Found | None:
    """Only in a changing medium is there one to mark: elsewhere W(n) heads for a limit."""
    has_depths = analysis.depth or not analysis.family.only_depth_varies
    if analysis.system.game.regimes == 1 or not has_depths:
        return None
    return _marked(analysis.best_depth(player).value)


def _marked(best: Found | None) -> Found | None:
    """Where W levels off, only rounding would choose a depth."""
    return best if best and (best.fallen or best.depth == best.searched) else None


def depths_for(analysis: Analysis, best: Found | None, log: bool, deepest: int | None) -> Ints:
    """Up to `deepest`, or else to a round number beyond the present depth and the best."""
    depth, marked = analysis.depth or 1, (best and best.depth) or 1
    least = 20 if analysis.system.game.regimes > 1 else 12
    wanted = max(least, min(1.2 * depth, 50), 1.2 * marked)
    last = next((n for n in (12, 20, 30, 50, 80, 120, 200) if n >= wanted), int(wanted))
    if best and last > least:
        last = min(last, max(best.searched or marked, least))
    last = deepest or max(last, depth, _DEEPEST_ON_LOG_AXIS * log)
    spread = np.geomspace(1, last, 33) if log else np.linspace(1, last, min(last, 50))
    # A changing medium may have a narrow peak among the first depths.
    first = np.arange(1, min(last, 20) + 1 if analysis.system.game.regimes > 1 else 1)
    return np.unique(np.r_[spread.round().astype(np.int64), first, min(marked, last)])


def payoff_curve(
    analysis: Analysis, player: int = 0, log: bool = False, deepest: int | None = None
) -> tuple[Ints, Floats, Found | None]:
    """The depths, the part of W(n) that is known, and the best depth if it is among them."""
    best = best_depth(analysis, player)
    depths = depths_for(analysis, best, log, deepest)
    payoffs = _known_part(analysis, analysis.family, depths, player)
    return depths, payoffs, best if best and best.depth in depths else None


def known_curve(known: Known) -> tuple[Ints, Floats]:
    depths = sorted(known)
    return np.array(depths, np.int64), np.array([known[depth] for depth in depths], float)


def highest(known: Known) -> Found | None:
    """The top of a curve that is given in numbers, and so cannot be searched any further."""
    depth, last = max(sorted(known), key=known.__getitem__), max(known)
    fallen = known[last] < known[depth] - ROUNDING
    return _marked(Found(depth, known[depth], "", last, rising=not fallen, fallen=fallen))


def rival_curves(
    analysis: Analysis, rivals: Sequence[CurveRival], depths: Ints, player: int
) -> tuple[str, list[Curve]]:
    """The system's own name, and each rival's curve. One that has no exact W has no name."""
    system = analysis.system
    learners = [at_depth(own, analysis.depth) for own in rivals if not isinstance(own, tuple)]
    own_name, *names = names_of([system.players[0], *learners], depths_matter=False)
    curves: list[Curve] = []
    for rival in rivals:
        if isinstance(rival, tuple):
            curves.append((*known_curve(rival[1]), rival[0]))
            continue
        name, has_tables = names.pop(0), learners.pop(0).automaton is not None
        payoffs = _known_part(analysis, family_of(system, rival), depths, player)
        curves.append((depths[: len(payoffs)], payoffs, name * has_tables))
    own_name, *names = numbered([own_name, *(name for _, _, name in curves)])
    return own_name, [(x, y, old and new) for (x, y, old), new in zip(curves, names, strict=True)]


def _known_part(analysis: Analysis, family: Family, depths: Ints, player: int) -> Floats:
    payoffs = analysis.curve(family, depths.tolist(), player).value
    return np.zeros(0) if payoffs is None else payoffs
