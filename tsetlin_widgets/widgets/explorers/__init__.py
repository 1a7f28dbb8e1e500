"""One explorer for each kind of setup."""

from ...setups import AnyGame, ChangingMedium, Collective, OneAutomaton, Plain, Setup, ZeroSum
from ..explorer import Explorer
from .any_game import AnyGameExplorer
from .changing_medium import ChangingMediumExplorer
from .collective import CollectiveExplorer
from .one_automaton import OneAutomatonExplorer
from .plain import PlainExplorer
from .zero_sum import ZeroSumExplorer

EXPLORERS: dict[type[Setup], type[Explorer]] = {
    OneAutomaton: OneAutomatonExplorer,
    ZeroSum: ZeroSumExplorer,
    AnyGame: AnyGameExplorer,
    ChangingMedium: ChangingMediumExplorer,
    Collective: CollectiveExplorer,
    Plain: PlainExplorer,
}
