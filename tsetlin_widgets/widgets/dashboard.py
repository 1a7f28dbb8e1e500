"""All the tabs in one widget. Each comes to life when it is first opened."""

import gc
from collections.abc import Callable
from contextlib import suppress
from html import escape
from time import monotonic
from typing import Any, ClassVar

from .controls import Gesture, element
from .experiment import Experiment, link_value
from .explorer import Explorer
from .lifetime import under_voila
from .live_tab import LiveTab
from .scene import Scene
from .stage import Stage
from .tab import TABS, Tab, examples_of


class Dashboard(Stage):
    """`explorer` is the one in the open tab."""

    # Every visitor's first picture is the same, for as long as the same tabs are registered.
    _openings: ClassVar[dict[tuple, Scene]] = {}

    def __init__(self) -> None:
        self._lives: dict[str, LiveTab] = {}
        self._explorers: dict[LiveTab, Explorer] = {}
        self._linked: dict[str, tuple] = {}
        self.show_tab(next(iter(TABS)))
        registered = tuple(TABS.values())
        super().__init__(self._openings.get(registered), is_dashboard=True)
        self._openings[registered] = self.opening
        if under_voila():
            # This kernel is ours alone. Searching numba and matplotlib for garbage stalls a frame.
            gc.freeze()

    @property
    def explorer(self) -> Explorer:
        if self.live not in self._explorers:
            self._explorers[self.live] = Explorer(self.live)
            self._explorers[self.live].sharing = self.sharing
        return self._explorers[self.live]

    def show_tab(self, name: str) -> None:
        """Show a tab, by its name in links."""
        live = self._lives.pop(name, None) or LiveTab(Experiment(examples_of(TABS[name])[0].tab))
        self.live = self._lives[name] = live

    def arrive(self, links: list[str]) -> None:
        """The page reads the link, since a kernel that was started ahead does not know it.

        After a reload it brings each tab's links, oldest first, and the open tab's last.
        """
        arrived: dict[str, LiveTab] = {}
        for link in links[-3 * len(TABS) :]:
            try:
                experiment = Experiment.of_link(link)
            except ValueError as error:
                self.live.notice = f"{error} This is the default view."
            else:
                name, live = experiment.tab.name, LiveTab(experiment)
                if earlier := arrived.get(name):
                    live.history = earlier.history
                    live.history.keep(earlier.tab)
                    live.history.steps.append((earlier.tab, earlier.experiment.playback.moment))
                self._lives[name] = arrived[name] = live
                self.show_tab(name)

    def respond(self, gesture: Gesture) -> None:
        name = str(gesture.get("control")).removeprefix("tab ")
        if name != gesture.get("control") and name in self._listed():
            self.show_tab(name)
        else:
            # It goes to the tab that the person saw, even if another has been opened since.
            self.respond_in(self._lives.get(str(gesture.get("tab")), self.live), gesture)

    def deliver(self, kind: type[Tab], change: Callable[[Any], Tab]) -> None:
        self.show_tab(kind.name)
        self.live.replace(change(self.live.tab))

    def _listed(self) -> dict[str, str]:
        shown = (kind for kind in TABS.values() if examples_of(kind) or kind.name in self._lives)
        return {kind.name: kind.title for kind in shown}

    def frame_parts(self) -> dict[str, str]:
        buttons = "".join(
            element(
                "button",
                escape(title),
                type="button",
                role="tab",
                aria_selected=str(name == self.live.tab.name).lower(),
                data_control=f"tab {name}",
                data_key=name,
            )
            for name, title in self._listed().items()
        )
        return {"tabs": f'<h1>Tsetlin automata</h1><div role="tablist">{buttons}</div>'}

    def frame_extras(self, whole: bool) -> dict[str, Any]:
        """Each tab's links for the page's address, when any has changed. The open tab's is last."""
        states = {name: _state(live, live is self.live) for name, live in self._lives.items()}
        changed = [name for name in states if whole or states[name] != self._linked.get(name)]
        self._linked = states
        # A damaged link stays in the address, where its reader can correct it.
        if not changed or self.live.notice:
            return {}
        names = dict.fromkeys([*changed, self.live.tab.name])
        return {"links": [(name, _links(self._lives[name])) for name in names]}

    def close(self) -> None:
        super().close()
        for explorer in self._explorers.values():
            explorer.close()

    def __repr__(self) -> str:
        return "<Dashboard>"


def _state(live: LiveTab, is_open: bool) -> tuple:
    """What its link depends on. While the runs play, the link follows them once a second."""
    playback = live.experiment.playback
    when = int(monotonic()) if playback.playing and is_open else playback.reached
    return live, live.revision, playback.playing, is_open, when


def _links(live: LiveTab) -> list[str]:
    """Its view, after those that “Your own settings” and Undo would bring back in a new kernel."""
    with suppress(ValueError):
        views = [*live.history.worth_keeping(), (live.tab, live.experiment.playback.moment)]
        return [link_value(tab, moment) for tab, moment in views]
    return []
