"""What keeps a person's work: Undo, and the settings of their own that an example replaced."""

from collections import deque

from .playback import Moment
from .settings import Affects
from .tab import Example, Tab, examples_of

OWN_SETTINGS = "Your own settings"
_MOST_STEPS = 200


class History:
    def __init__(self) -> None:
        self.steps: deque[tuple[Tab, Moment]] = deque(maxlen=_MOST_STEPS)
        self._own: Tab | None = None
        self._opened: Example | None = None

    def menu(self, tab: Tab) -> tuple[str, list[str]]:
        """The entry of the menu of examples that `tab` is, and all the entries."""
        names = [example.name for example in examples_of(type(tab))]
        example = example_of(tab)
        current = example.name if example else self._variation(tab) or OWN_SETTINGS
        entries = [*names, current, *([OWN_SETTINGS] if self._own else [])]
        return current, list(dict.fromkeys(entries))

    def choose(self, entry: str, tab: Tab) -> Tab:
        """The settings that an entry of the menu stands for, as a person leaves `tab` for them."""
        example = next((own for own in examples_of(type(tab)) if own.name == entry), None)
        if example is None:
            mine = entry == OWN_SETTINGS and self.menu(tab)[0] != OWN_SETTINGS
            return (mine and self._own) or tab
        self.keep(tab)
        self._opened = example
        return example.tab

    def keep(self, tab: Tab) -> None:
        """Remember settings that are about to be replaced, if they are a person's own."""
        if self.menu(tab)[0] == OWN_SETTINGS:
            self._own, self._opened = tab, None

    def _variation(self, tab: Tab) -> str | None:
        """Trying an example's sliders must not displace the table that a person brought."""
        opened = self._opened
        if self._own and opened and tab != self._own and tab.own_part() == opened.tab.own_part():
            return f"{opened.name}, changed"
        return None


def example_of(tab: Tab) -> Example | None:
    """The example that `tab` is, however it is watched."""
    examples = examples_of(type(tab))
    return next((own for own in examples if own.tab.difference(tab) < Affects.SYSTEM), None)
