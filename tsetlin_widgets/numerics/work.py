"""Long computations as generators, and the limits past which they are refused.

`Work` yields between short slices, so that Ctrl-C or a slider can get in. It may yield a partial
result, and it returns the whole one.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from ..checks import Refusal

Result = TypeVar("Result")
Work = Generator[Any, None, Result]


class NoExactResult(Refusal):
    """The system is too large for an exact method, or not of the kind that it needs."""


@dataclass(frozen=True)
class Limits:
    """Counts rather than seconds, so that every machine refuses the same systems.

    `splits` are the ways in which counted players can move, many of which end alike.
    `iteration_steps` are the transitions that iteration follows, over all its sweeps, and
    `well_steps` the same for a second try, well by well.
    After `crowd_curve_slices` of work, a crowd's W(n) begins no further depth.
    """

    states: int = 20_000_000
    transitions: int = 6_000_000
    counted_states: int = 1_000_000
    counted_transitions: int = 12_000_000
    splits: int = 1_000_000_000
    iteration_steps: int = 2_000_000_000
    well_steps: int = 4_000_000_000
    sparse_steps: int = 70_000_000
    dense_states: int = 5_000
    doubling_states: int = 3_000
    stepping_steps: int = 10_000_000_000
    crowd_curve_slices: int = 10**9


IN_CODE = Limits()
# A figure leaves out a band that would take more than a few seconds.
FOR_FIGURES = Limits(doubling_states=850, stepping_steps=1_500_000_000)
# An explorer shares its memory with a class, and no slice of its work may hold up a slider.
LIVE = Limits(
    states=400_000,
    transitions=400_000,
    counted_states=60_000,
    counted_transitions=1_200_000,
    splits=200_000_000,
    iteration_steps=400_000_000,
    well_steps=3_000_000_000,
    sparse_steps=60_000_000,
    dense_states=1_300,
    doubling_states=520,
    stepping_steps=400_000_000,
    crowd_curve_slices=2_000,
)


@contextmanager
def interruptible() -> Iterator[None]:
    """Keep Ctrl-C what it is. It surfaces as a SystemError from a kernel that returns arrays."""
    try:
        yield
    except SystemError as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise


def counting(work: Work[Result]) -> Work[tuple[Result, int]]:
    """The same work, which also returns how many slices it took."""
    slices = 0
    try:
        while True:
            yield next(work)
            slices += 1
    except StopIteration as end:
        return end.value, slices


def quietly(work: Work[Result]) -> Work[Result]:
    """Without NumPy's warnings. Between the slices, other code has its own settings back."""
    while True:
        try:
            with np.errstate(all="ignore"):
                known = next(work)
        except StopIteration as end:
            return end.value
        yield known


def finish(work: Work[Result]) -> Result:
    with interruptible():
        try:
            while True:
                next(work)
        except StopIteration as end:
            return end.value
