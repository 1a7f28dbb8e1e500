"""The parameter with which a scheme settles soonest, among those that keep an accuracy."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import checks
from ..checks import Refusal
from ..measures import Settling
from ..system import System

MAX_CANDIDATES = 10**9
# Between two ends that are not whole, the search chooses among so many values.
_GRID = 255
_PILOT_RUNS = 40


@dataclass(frozen=True)
class Fastest:
    """`value` is the fastest shown to keep the accuracy, or None, and `settling` is its result.

    With the chance `confidence`, its true accuracy is at least `least_accuracy`, and that of
    `too_fast` is below the target. So the best value lies between the two. `too_fast` is None if no
    value was shown to miss. An exact search has a confidence of 1. `reason` says this in words.
    """

    value: Any
    settling: Settling | None
    least_accuracy: float | None
    too_fast: Any
    confidence: float
    reason: str
    seed: int
    tried: dict[Any, Settling] = field(repr=False)


def fastest(
    build: Callable[..., System],
    *,
    accuracy: float,
    probability: float = 0.99,
    runs: int = 10_000,
    seed: int | None = None,
    steps: int = 100_000,
    confidence: float = 0.95,
    **parameter: Any,
) -> Fastest:
    """Search one `parameter` of `build`: `rate=(0.001, 0.5)`, or a list or a range of values.

    It bisects, and so takes for granted that accuracy falls as speed rises. A value passes only if
    a lower confidence bound reaches `accuracy`, with unsettled runs counted as wrong. Each trial
    has fresh runs and its share of the risk, so the search cannot profit from lucky ones.
    """
    if len(parameter) != 1 or not callable(build):
        raise ValueError(
            "Give a function from one parameter to a System, and that parameter's range, like "
            "fastest(lambda rate: System(…), accuracy=0.99, rate=(0.001, 0.5))."
        )
    ((name, given),) = parameter.items()
    target, seed = checks.number("accuracy", accuracy, 0, 1), checks.seed(seed)
    runs = checks.whole("runs", runs, 1, 10**6)
    confidence = checks.number("confidence", confidence, 0.5, 0.999_999)

    def settling(value: Any, count: int, number: int) -> Settling:
        system = build(**{name: value})
        if not isinstance(system, System):
            raise ValueError(f"build returned {checks.shown(system)}, but it must return a System.")
        own_seed = int(np.random.SeedSequence([seed, number]).generate_state(1)[0])
        return system.find_settling(probability, count, own_seed, steps)

    values = _candidates(name, given, lambda value: build(**{name: value}))
    first, last = (_usual_plays(settling(values[end], _PILOT_RUNS, 0)) for end in (0, -1))
    values = values if first >= last else values[::-1]
    # The bisection makes two claims a trial, and the search for a miss one.
    risk = (1 - confidence) / (3 * len(values).bit_length())
    tried: dict[Any, Settling] = {}

    def trial(index: int) -> tuple[Settling, float, float]:
        if (own := values[index]) not in tried:
            found = settling(own, _PILOT_RUNS, 2 * len(tried) + 1)
            if not (found.exact or math.isinf(_usual_plays(found))):
                _require_enough(runs, target, risk)
                found = settling(own, runs, 2 * len(tried) + 2)
            tried[own] = found
        return tried[own], *_bounds(tried[own], risk)

    value = least = None
    slower, faster = -1, len(values)
    while faster - slower > 1:
        found, low, _ = trial(middle := (slower + faster) // 2)
        if low >= target:
            slower, value, least = middle, values[middle], low
        elif found.unsettled and not found.accuracy < target:
            # What it lacks is time, so only a faster value can pass.
            slower = middle
        else:
            faster = middle
    beyond = (faster + 2**power - 1 for power in range((len(values) - faster).bit_length()))
    too_fast = next((values[index] for index in beyond if trial(index)[2] < target), None)
    sure = 1.0 if all(own.exact for own in tried.values()) else confidence
    reason = _reason(name, value, least, too_fast, target, sure)
    return Fastest(value, tried.get(value), least, too_fast, sure, reason, seed, tried)


def _candidates(name: str, given: Any, build: Callable[[Any], Any]) -> Sequence[Any]:
    if isinstance(given, range) and 0 < checks.length(given) <= MAX_CANDIDATES:
        return given
    numbers = checks.table(name, given)
    checks.dimensions(name, numbers, 1, "two ends like (0.001, 0.5), or a list of values")
    whole = np.asarray(given).dtype.kind in "iu"
    values = np.unique(numbers.astype(int) if whole else numbers).tolist()
    if not (isinstance(given, tuple) and len(given) == len(values) == 2):
        return values
    low, high = values
    if whole:
        return range(low, high + 1, _stride(low, build))
    spaced = (np.geomspace if low > 0 else np.linspace)(low, high, _GRID)[1:-1]
    rounded = {float(f"{own:.3g}") for own in spaced}
    return sorted({low, high, *(own for own in rounded if low < own < high)})


def _stride(low: int, build: Callable[[int], Any]) -> int:
    """From one whole value that `build` takes to the next: a resolution must be a multiple."""
    for stride in range(1, abs(low) + 1):
        with suppress(ValueError):
            build(low + stride)
            return stride
    return 1


def _usual_plays(found: Settling) -> float:
    """Infinite if most runs never settled."""
    return math.inf if 2 * found.unsettled > (found.runs or 0) else found.plays


def _require_enough(runs: int, target: float, risk: float) -> None:
    if risk ** (1 / runs) < target:
        needed = math.ceil(math.log(risk) / math.log(target)) if target < 1 else None
        raise Refusal(
            f"Even if all {runs:,} runs were right, they could not show an accuracy of {target:g}.",
            f"Use at least runs={needed:_}." if needed else "Ask for an accuracy below 1.",
        )


def _bounds(found: Settling, risk: float) -> tuple[float, float]:
    """Clopper and Pearson's, with unsettled runs as wrong for one and as right for the other."""
    from scipy.special import betaincinv

    if found.runs is None:
        return found.accuracy, found.accuracy
    settled = found.runs - found.unsettled
    right = round(found.accuracy * settled) if settled else 0
    low, other_low = (
        float(betaincinv(count, found.runs - count + 1, risk)) if count else 0.0
        for count in (right, settled - right)
    )
    return low, 1 - other_low


def _reason(name: str, value: Any, least: Any, too_fast: Any, target: float, sure: float) -> str:
    if value is None:
        return (
            f"No {name} tried was shown to keep an accuracy of {target:g}. Try slower values, more "
            "runs, or more steps."
        )
    how = "Exactly" if sure == 1 else f"With {100 * sure:g}% confidence"
    kept = f"{how}, {name}={value!r} has an accuracy of at least {math.floor(least * 1e4) / 1e4:g}"
    if too_fast is None:
        return f"{kept}. No faster value was shown to miss {target:g}."
    return f"{kept}, and {name}={too_fast!r} has less than {target:g}."
