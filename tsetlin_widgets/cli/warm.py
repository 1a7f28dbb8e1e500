"""Filling the caches of numba and matplotlib. Cold kernels that start together would each do it."""

from dataclasses import replace
from importlib import import_module

from ..presets import examples
from ..setups import TABS


def warm() -> None:
    import_module("matplotlib.font_manager")
    for tab in TABS:
        # Sure moves, equally likely moves and schemes each have a version of the kernel.
        for kind in ("L", "B", "RI"):
            replace(examples(tab)[0].setup, kind=kind).system().simulate(1)
    examples(TABS[0])[0].system.occupancy()
