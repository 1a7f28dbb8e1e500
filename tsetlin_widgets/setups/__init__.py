"""The settings of each explorer: plain, validated values that make a system and fit in a link."""

from .base import KINDS, OWN, SCHEMES, WATCHING, Setup
from .matrices import UNITS, AnyGame, ChangingMedium, MatrixSetup, ZeroSum
from .simple import Collective, OneAutomaton, Plain

# In the order of the dashboard's tabs.
TABS = (OneAutomaton, ZeroSum, AnyGame, ChangingMedium, Collective)

__all__ = [
    "KINDS",
    "OWN",
    "SCHEMES",
    "TABS",
    "UNITS",
    "WATCHING",
    "AnyGame",
    "ChangingMedium",
    "Collective",
    "MatrixSetup",
    "OneAutomaton",
    "Plain",
    "Setup",
    "ZeroSum",
]
