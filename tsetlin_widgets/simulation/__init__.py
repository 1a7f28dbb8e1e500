"""Seeded runs of a system. Importing this package loads numba.

Read it in this order:

    draws           random numbers, as a function of the run, the play and the purpose
    word_layout     how a whole system is written into one array of integers, its *words*
    player_words    one player, written as words
    program         the game and all its players, written as words
    kernel          the compiled loop that plays by reading them
    own_thresholds  the chances in a distribution or network game, which the kernel asks for
    step            one play of a learner that keeps numbers, which the kernel calls
    rules           such a learner's rule, as machine code that the step calls
    own_rules       the same for a user's update, with `knobs` for the numbers that it reads
    scheme_program  the numbers and rules of all such players
    short_cut       long runs in a medium or a zero-sum game, from tables of the moves
    track           the runs' changing state, and the calls to the kernel
    run             what a user holds and asks
    replays         questions about single plays
    passages        runs that stop once they have settled
    lane            runs of which only the means are kept, for a race
"""

from .passages import passages_of
from .records import Passage, Trace
from .run import Run
from .scheme_program import play_cost

__all__ = [
    "Passage",
    "Run",
    "Trace",
    "passages_of",
    "play_cost",
]
