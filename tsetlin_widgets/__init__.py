"""Tsetlin's learning automata: exact results, simulation, pictures and live explorers."""

from importlib import import_module
from typing import Any

from .games import distribution_game, game, goore, medium, network_game, switching_medium, zero_sum
from .learners import (
    automaton,
    discretised_pursuit,
    discretised_reward_inaction,
    epsilon_greedy,
    krinsky,
    krylov,
    linear,
    pursuit,
    reward_inaction,
    reward_penalty,
    scheme,
    thompson,
    tsetlin_krylov,
    ucb,
)
from .numerics.work import NoExactResult
from .system import System

# Loaded on first use, because they bring numba, matplotlib, pandas or ipywidgets with them.
_LAZY = {
    "Clause": "machines",
    "TsetlinMachine": "machines",
    "noisy_xor": "machines",
    "truth_table": "machines",
    "read_game": "reading",
    "sweep": "studies",
    "fastest": "studies",
    "race": "studies.racing",
    "best_depth": "studies",
    "least_depth": "studies",
    "best_automaton": "studies.synthesis",
    "cover_hellman": "studies.synthesis",
    "cover_hellman_bound": "theory.memory_bound",
    "explore": "explorers",
    "dashboard": "explorers",
    "from_link": "explorers",
}

__all__ = [
    "Clause",
    "NoExactResult",
    "System",
    "TsetlinMachine",
    "automaton",
    "best_automaton",
    "best_depth",
    "cover_hellman",
    "cover_hellman_bound",
    "dashboard",
    "discretised_pursuit",
    "discretised_reward_inaction",
    "distribution_game",
    "epsilon_greedy",
    "explore",
    "fastest",
    "from_link",
    "game",
    "goore",
    "krinsky",
    "krylov",
    "least_depth",
    "linear",
    "medium",
    "network_game",
    "noisy_xor",
    "plots",
    "presets",
    "pursuit",
    "race",
    "read_game",
    "reward_inaction",
    "reward_penalty",
    "scheme",
    "sweep",
    "switching_medium",
    "thompson",
    "truth_table",
    "tsetlin_krylov",
    "ucb",
    "zero_sum",
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
