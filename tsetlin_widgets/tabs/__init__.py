"""One file a tab: its settings, controls, pictures, cards and examples."""

from ..widgets.tab import TABS, register
from .any_game import AnyGame
from .changing_medium import ChangingMedium
from .collective import Collective
from .design import Design
from .one_automaton import OneAutomaton
from .plain import Plain
from .race import Race
from .tsetlin_machine import MachineTab
from .zero_sum import ZeroSum

# In the dashboard's order.
for _tab in (
    OneAutomaton,
    ZeroSum,
    AnyGame,
    ChangingMedium,
    Collective,
    Race,
    MachineTab,
    Design,
    Plain,
):
    register(_tab)

__all__ = ["TABS", "register"]
