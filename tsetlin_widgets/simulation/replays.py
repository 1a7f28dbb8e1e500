"""Questions about single plays, answered by playing a track again, since no history is kept."""

from collections.abc import Sized
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from .records import Trace
from .track import Track
from .word_layout import REGIME, STATES, WINS

MAX_TRACE_ENTRIES = 10_000_000


def listed(plays: Any, first: int, last: int, width: int) -> Ints:
    """A checked `plays=` argument, for an answer with `width` numbers to each."""
    is_list = np.iterable(plays) and isinstance(plays, Sized)
    if not is_list or checks.length(plays) * width > MAX_TRACE_ENTRIES:
        raise ValueError(
            f"plays is {checks.shown(plays)}, but it must list at most "
            f"{MAX_TRACE_ENTRIES // width:,} plays here, like range(1, 1001)."
        )
    numbers = checks.counts("plays", plays, last, first)
    checks.dimensions("plays", numbers, 1, "a flat list, like range(1, 1001)")
    return numbers


def trace(follower: Track, numbers: Ints) -> Trace:
    """The plays with these `numbers`, of a track of one run. It is left just before the first."""
    stops, program = np.union1d(numbers - 1, numbers), follower.program
    follower.advance(int(stops[0]))
    log = follower.blank_log(stops)
    log.runs[0] = follower.runs
    follower.fork().advance(int(stops[-1]), log)
    # The kernel logs a stop before the placements of that play are made.
    for played, player, state in follower.between(stops[0], stops[-1]):
        if stops[at := np.searchsorted(stops, played)] == played:
            log.runs[at, 0, STATES][player] = program.position(player, state)
    before, after = (log.runs[np.searchsorted(stops, at), 0] for at in (numbers - 1, numbers))
    states, actions = program.decode(before[:, STATES])
    won = after[:, WINS] > before[:, WINS]
    return Trace(numbers, before[:, REGIME].astype(np.int64), states, actions, won)


def chances_after(track: Track, own: slice, plays: Any, last: int) -> tuple[Ints, Floats]:
    """The counts in `plays`, and the probabilities `own` after each, from a track at play 0."""
    numbers = listed(plays, 0, last, track.chances.size)
    stops, places = np.unique(numbers, return_inverse=True)
    log = track.blank_log(stops, brief=True)
    log.chances[0] = track.chances
    track.advance(int(stops[-1]), log)
    return numbers, log.chances[places, :, own]


def shares_on_best(track: Track, numbers: Ints) -> Any:
    """The share of the runs on a best action in each of these plays, from a track at play 0."""
    stops, places = np.unique(numbers, return_inverse=True)
    shares = np.empty(len(stops))
    for at, stop in enumerate(stops.tolist()):
        track.advance(stop - 1)
        shares[at] = track.on_best().mean()
    return shares[places].reshape(numbers.shape) if numbers.ndim else shares.item()
