"""The random walk's own record of what was entered on each tab, and of the system that it makes.

Nothing here asks the page, or the code behind its controls.
"""

from .classical import AnyGame, ChangingMedium, OneAutomaton, ZeroSum
from .collective import Collective
from .design import Design
from .machine import Machine
from .race import Race

RECORDS = {
    "One automaton": OneAutomaton,
    "Zero-sum game": ZeroSum,
    "Any game": AnyGame,
    "Changing medium": ChangingMedium,
    "Collective": Collective,
    "Race": Race,
    "Tsetlin machine": Machine,
    "Design": Design,
}
