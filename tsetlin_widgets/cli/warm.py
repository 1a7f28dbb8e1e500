"""Loading and compiling what the dashboard needs, by using it as a visitor would."""

from typing import Any

import tsetlin_widgets as tw

from .. import catalogue


def _one_automaton() -> tw.System:
    return tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5))


# These compile different functions for the first view, and load no pictures. So other processes
# can do them while `first_view` is still importing.
FIRST_VIEW_PARTS = (lambda: _one_automaton().occupancy(), lambda: _one_automaton().simulate(1))


def first_view() -> Any:
    """A dashboard that is ready for its page."""
    ready, rehearsal = tw.dashboard(), tw.dashboard()
    rehearsal.explorer.settle()
    rehearsal.close()
    return ready


def other_views() -> None:
    # Long runs have a kernel of their own.
    _one_automaton().simulate(10**6)
    for example in tw.presets.EXAMPLES:
        explorer = tw.explore(example.name)
        explorer.settle()
        explorer.close()
        if game := getattr(example.system, "game", None):
            _simulate_every_kind(game)


def _simulate_every_kind(game: Any) -> None:
    """Sure moves, equally likely moves and schemes each have a version of the kernel."""
    for kind in catalogue.menu().values():
        learners = {count: kind.from_menu(count) for count in set(game.actions)}
        tw.System(game, *(learners[count] for count in game.actions)).simulate(1)


def warm() -> None:
    first_view().close()
    other_views()
