"""The clause and the Tsetlin machine: classifiers that are teams of Tsetlin's automata.

`feedback` holds the one rule by which both learn. `clause_chain` solves a clause exactly, and
the kernels simulate. Neither imports the other, so each checks the other.
"""

from .clause import Clause
from .machine import TsetlinMachine
from .tasks import noisy_xor, truth_table

__all__ = ["Clause", "TsetlinMachine", "noisy_xor", "truth_table"]
