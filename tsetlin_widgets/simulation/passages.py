"""When each run's scheme first gives some action a probability. Runs that have, play no further."""

import numpy as np

from ..lineup import Lineup
from .program import Program
from .records import Passage
from .track import Track, keys_of

# Between two looks at which runs have passed, the plays grow by this share, and by enough
# plays, over all runs, to be worth the look.
_GROWTH, _FEWEST_PLAYS, _FEWEST_IN_ALL = 0.05, 16, 4_000
# So many probabilities at a time stay in the processor's cache.
_BATCH_CHANCES = 20_000


def passages_of(lineup: Lineup, level: float, runs: int, seed: int, plays: int) -> Passage:
    """Of the only player, in the runs that `simulate` would make with this seed."""
    program = Program(lineup)
    track = Track(program, keys_of(program, runs, seed))
    return first_passages(track, slice(lineup.players[0].actions), level, plays)


def first_passages(track: Track, own: slice, level: float, plays: int) -> Passage:
    """Among the probabilities `own` of a `track` that is at play 0, within so many `plays`."""
    track.numbers = track.numbers.watching(level)
    passages, size = track.numbers.passages[:, own].copy(), _BATCH_CHANCES // track.chances.shape[1]
    for first in range(0, len(passages), max(size, 1)):
        waiting = np.arange(first, min(first + max(size, 1), len(passages)))
        batch = track.fork(waiting)
        while True:
            # Placements are the first run's, and go with it.
            batch.placements = () if waiting[0] else track.placements
            fewest = max(_FEWEST_PLAYS, _FEWEST_IN_ALL // len(waiting))
            batch.advance(min(plays, batch.played + fewest + int(_GROWTH * batch.played)))
            passages[waiting] = batch.numbers.passages[:, own]
            going_on = (passages[waiting] < 0).all(axis=1)
            if batch.played == plays or not going_on.any():
                break
            batch, waiting = batch.fork(going_on), waiting[going_on]
    return Passage.earliest(passages)
