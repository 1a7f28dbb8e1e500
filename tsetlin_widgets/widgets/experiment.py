"""A tab's settings with all that follows from them, worked out again as far as a change needs."""

import math
from time import perf_counter
from typing import Any

from .. import links
from ..plots.board import Rows
from .playback import Moment, Playback
from .results import Results
from .settings import Affects
from .tab import TABS, Tab

# Seconds that a frame may spend on simulation.
_SIMULATING = 0.02
# And on exact results: the first after a change, the same if they are slow, and any later one.
_SOLVING_FIRST, _SOLVING_BRIEFLY, _SOLVING_LATER = 0.025, 0.004, 0.008


class Experiment:
    """A change only marks what is out of date. `work` or `settle` then does the work.

    `version` counts the changes to what the pictures show, apart from the runs.
    """

    def __init__(self, tab: Tab, moment: Moment | None = None) -> None:
        self.tab, self.system, self.version = tab, tab.system(), 0
        self.playback = Playback(moment or Moment(min(tab.speed // 10, tab.horizon), True))
        self._analysis: Any = None
        self._stale, self._worked_on = Affects.SYSTEM, -1

    @classmethod
    def of_link(cls, link: str) -> "Experiment":
        view = links.decode(link)
        try:
            if view.tab not in TABS:
                raise ValueError(
                    f"The tab {view.tab!r} is unknown. It needs a newer version, or a notebook "
                    "that imports the file which registers it."
                )
            tab = TABS[view.tab].from_data(view.settings)
            experiment = cls(tab, Moment(view.plays, view.playing, view.by_hand))
            if view.plays > tab.horizon:
                raise ValueError("Its runs go beyond its horizon.")
            # A state that the automaton lacks is refused now, and not in the middle of a replay.
            if view.by_hand:
                run = tab.simulation(experiment.system)
                if not hasattr(run, "place"):
                    raise ValueError("Its runs cannot be moved by hand.")
                run.place(max(dict(view.by_hand).values()))
        except (ValueError, TypeError) as error:
            raise ValueError(f"This link holds settings that cannot be used. {error}") from None
        return experiment

    def link_value(self) -> str:
        """It opens paused, and so with the digits that are on show now."""
        return link_value(self.tab, self.playback.moment._replace(playing=False))

    def adopt(self, tab: Tab) -> None:
        """Take other settings, or raise ValueError and keep these."""
        affected = self.tab.difference(tab)
        if affected == Affects.SYSTEM:
            self.system = tab.system()
            self.playback.by_hand = {}
        self.tab, self._stale = tab, max(self._stale, affected)
        self.playback.cut(tab.horizon)
        self.version += affected >= Affects.VIEW

    def go_to(self, moment: Moment) -> None:
        self.playback = Playback(moment)
        self.playback.cut(self.tab.horizon)
        self._stale = max(self._stale, Affects.RUNS)

    def results(self) -> Results:
        """What is known now."""
        if self._stale >= Affects.RUNS:
            self.playback.load(self.system, self.tab)
        if self._stale == Affects.SYSTEM:
            self._analysis = self.tab.analysis(self.system, self._analysis)
            self._analysis.deadline = 0
        self._stale, playback = Affects.NOTHING, self.playback
        return Results(self._analysis, playback.run, playback.reached, playback.refusal)

    def work(self) -> float | None:
        """Do one frame's share. Returns the seconds until the runs have more to show."""
        analysis = self.results().analysis
        due = self.playback.advance(self.tab, perf_counter() + _SIMULATING)
        seconds = _SOLVING_LATER
        if self._worked_on != self.version:
            seconds = _SOLVING_BRIEFLY if self.tab.is_slow_to_solve(self.system) else _SOLVING_FIRST
        analysis.deadline = perf_counter() + seconds
        self.version += analysis.work()
        self._worked_on = self.version
        return due

    def caught_up(self) -> Results:
        """With the runs at the play on show."""
        self.results()
        self.playback.catch_up(self.playback.reached)
        return self.results()

    def settle(self) -> Results:
        """As `caught_up`, and every exact result is whole as soon as it is asked for."""
        results = self.caught_up()
        results.analysis.deadline = math.inf
        results.analysis.work()
        self.version += 1
        return results

    def some_way_along(self) -> tuple[Rows, Any, Any]:
        """The rows, exact results and runs of a still picture, as far as a moment affords them."""
        results = self.results()
        results.analysis.deadline = perf_counter() + 0.3
        results.analysis.work()
        self.version += 1
        plays = min(self.tab.horizon, 5_000_000 // self.tab.cost(self.system))
        run = results.run and self.tab.simulation(self.system).advance(plays)
        return self.tab.rows(results), results.analysis, run

    def release(self) -> None:
        """Let go of all that can be worked out again."""
        self._analysis, self.playback.run, self._stale = None, None, Affects.SYSTEM
        # A system remembers its chains.
        self.system = self.tab.system()


def link_value(tab: Tab, moment: Moment) -> str:
    return links.encode(links.View(tab.name, tab.to_data(), *moment))
