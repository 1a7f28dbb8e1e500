"""The feedback rule of O.-C. Granmo, arXiv 1804.01508, section 3.

An automaton has the states 0 … 2n − 1, starts in n − 1, and includes its literal from n up.
"""

from typing import Any

# No feedback is 0.
TYPE_I, TYPE_II = 1, 2
FEEDBACK_NAMES = ("", "I", "II")
MAX_SPECIFICITY, MAX_LITERAL_DEPTH = 1_000_000, 32_768


def moves(type_i: Any, output: Any, literal: Any, rare: Any, boost: Any) -> tuple[Any, Any]:
    """Which automata go up, and which down. Feedback that is not of type I is of type II.

    `output` is the clause's, and `rare` is a coin that shows 1 with probability 1/s. Arguments
    are arrays of truth values for the exact chain, and words of 64 automata for the kernels.
    """
    recognised = output & literal
    up = (type_i & recognised & (boost | ~rare)) | (~type_i & output & ~literal)
    return up, type_i & ~recognised & rare
