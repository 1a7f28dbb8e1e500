"""The random walk's own record of what was entered on each tab, and of the system that it makes.

Nothing here asks the page, or the code behind its controls.
"""

from .classical import AnyGame, ChangingMedium, OneAutomaton, ZeroSum
from .collective import Collective
from .design import Design
from .machine import Machine

RECORDS = {
    "One automaton": OneAutomaton,
    "Zero-sum game": ZeroSum,
    "Any game": AnyGame,
    "Changing medium": ChangingMedium,
    "Collective": Collective,
    "Tsetlin machine": Machine,
    "Design": Design,
}
