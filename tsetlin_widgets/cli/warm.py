"""Loading and compiling what the dashboard needs, by using it as a visitor would."""

from dataclasses import replace
from typing import Any

import tsetlin_widgets as tw


def _examples() -> list[Any]:
    from ..setups import TABS

    return [tw.presets.examples(tab)[0] for tab in TABS]


def _simulate() -> None:
    _examples()[0].system.simulate(1)


def _solve() -> None:
    _examples()[0].system.occupancy()


# They compile different functions, so other processes can do them while `first_view` loads.
FIRST_VIEW_PARTS = (_solve, _simulate)


def first_view() -> Any:
    """A dashboard that is ready for a page."""
    dashboard = tw.dashboard()
    dashboard.explorer.settle()
    return dashboard


def other_views() -> None:
    for example in _examples():
        explorer = tw.explore(example.name)
        explorer.settle()
        explorer.close()
        # Sure moves, equally likely moves and schemes each have a version of the kernel.
        for kind in ("L", "B", "RI"):
            replace(example.setup, kind=kind).system().simulate(1)


def warm() -> None:
    first_view().close()
    other_views()
