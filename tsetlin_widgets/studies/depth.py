"""The best depth, for code and for the page."""

from dataclasses import dataclass

from .. import checks
from ..numerics.work import IN_CODE, Limits, NoExactResult, Work, finish
from ..system import System
from .curves import NO_SYSTEM, ROUNDING, Curve
from .family import Build, Family

# The range of a search for the best depth, unless it is given one.
USUAL_RANGE = 256
MAX_RANGE = 100_000
# Such a search gives up after so many slices of work, which take a few seconds, though never within
# the shortest range. It allows five times as many while its best depth is in the deeper half.
_PATIENCE = 1_200
_SHORTEST_RANGE = 32


@dataclass(frozen=True)
class Found:
    """The `depth` found and the `value` there. If none will do, both are None and it is falsy.

    The rest describes a search for the best depth. `searched` is the greatest depth tried, and
    `cut_short` says that deeper systems were too large. At that depth, W has `fallen` if it is
    below its best, and is `rising` if it has yet to turn down. After a dip, it can be both.
    """

    depth: int | None
    value: float | None
    reason: str
    searched: int | None = None
    rising: bool = False
    fallen: bool = False
    cut_short: bool = False

    def __bool__(self) -> bool:
        return self.depth is not None

    def __str__(self) -> str:
        return f"{self.depth or 'none'}: {self.reason}"


def best_depth(
    system: System | Build, max_depth: int | None = None, player: int | None = 0
) -> Found:
    """The depth with the greatest exact W; the least of any that tie.

    `system` is a system whose depths are varied together, or a function from a depth to one. Every
    depth up to `max_depth` is tried. By default that is 256, or as far as the system can be solved
    in reasonable time; the result says how far that was.
    """
    if max_depth is not None:
        max_depth = checks.whole("max_depth", max_depth, 1, MAX_RANGE)
    return finish(search_best_depth(Family.given(system), max_depth, player, IN_CODE))


def search_best_depth(
    family: Family, max_depth: int | None, player: int | None, limits: Limits
) -> Work[Found]:
    """A `max_depth` is a demand: a depth up to it that cannot be solved is an error."""
    curve = Curve(family, player, limits)
    payoffs: dict[int, float] = {}
    missing: dict[int, Exception] = {}
    slices, best, ending = 0, 0, ""
    for depth in range(1, (max_depth or USUAL_RANGE) + 1):
        patience = _PATIENCE * (5 if 2 * best >= depth else 1)
        if not max_depth and depth > _SHORTEST_RANGE and slices > patience:
            ending = "Deeper systems are too large to solve quickly."
            break
        try:
            work = curve.at(depth)
            while True:
                next(work)
                slices += 1
                yield
        except StopIteration as end:
            payoffs[depth] = end.value
        except NoExactResult:
            if max_depth or not payoffs:
                raise
            ending = f"Depth {depth:,} is too large to solve exactly."
            break
        except NO_SYSTEM as error:
            if max_depth:
                raise
            missing[depth] = error
            continue
        if not best or payoffs[depth] > payoffs[best] + ROUNDING:
            best = depth
        yield
    if not payoffs:
        raise missing[1]

    most = max(payoffs.values())
    best = next(depth for depth, payoff in payoffs.items() if payoff >= most - ROUNDING)
    try:
        value = yield from curve.solved(best)
    except NoExactResult:  # The curve reaches systems whose chain is past the limits.
        value = payoffs[best]
    rising, fallen, trend = _trend(list(payoffs.values()))
    gaps = ""
    if missing:
        first, why = next(iter(missing.items()))
        gaps = f"{len(missing):,} of the depths gave no system, the first being {first:,}: {why}"
    summary = f"W = {value:.6g}, the most up to depth {max(payoffs):,}."
    reason = " ".join(filter(None, [summary, trend, ending, gaps]))
    return Found(best, value, reason, max(payoffs), rising, fallen, bool(ending))


def _trend(payoffs: list[float]) -> tuple[bool, bool, str]:
    """Whether W is rising at the end, whether it has fallen, and a sentence if that matters."""
    if payoffs[-1] < max(payoffs) - ROUNDING:
        if payoffs[-1] > payoffs[-2] + ROUNDING:
            return True, True, "W is rising again there, so a deeper automaton may do better."
        return False, True, ""
    if len(payoffs) > 1 and min(payoffs) >= max(payoffs) - ROUNDING:
        return False, False, "It is the same at every depth."
    return True, False, "W has not begun to fall, so a deeper automaton may do better."
