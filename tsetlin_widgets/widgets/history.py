"""What keeps a person's work: Undo, and the settings of their own that an example replaced."""

from collections import deque

from .playback import Moment
from .settings import Affects
from .tab import Example, Tab, examples_of

OWN_SETTINGS, _VARIATION = "Your own settings", "An example, changed"
_MOST_STEPS = 200


class History:
    def __init__(self) -> None:
        self.steps: deque[tuple[Tab, Moment]] = deque(maxlen=_MOST_STEPS)
        self._own: Tab | None = None

    def menu(self, tab: Tab) -> tuple[str, list[str]]:
        """The entry of the menu of examples that `tab` is, and all the entries."""
        names = [example.name for example in examples_of(type(tab))]
        example = example_of(tab)
        current = (
            example.name if example else _VARIATION if self._is_variation(tab) else OWN_SETTINGS
        )
        entries = [*names, current, *([OWN_SETTINGS] if self._own else [])]
        return current, list(dict.fromkeys(entries))

    def choose(self, entry: str, tab: Tab) -> Tab:
        """The settings that an entry of the menu stands for, as a person leaves `tab` for them."""
        example = next((own for own in examples_of(type(tab)) if own.name == entry), None)
        if example is None:
            mine = entry == OWN_SETTINGS and self.menu(tab)[0] != OWN_SETTINGS
            return (mine and self._own) or tab
        self.keep(tab)
        return example.tab

    def keep(self, tab: Tab) -> None:
        """Remember settings that are about to be replaced, if they are a person's own."""
        if self.menu(tab)[0] == OWN_SETTINGS:
            self._own = tab

    def worth_keeping(self) -> list[tuple[Tab, Moment]]:
        """A person's own settings and the latest step, which outlast a reload."""
        own = [(self._own, Moment(0, False))] if self._own else []
        return [*own, *([self.steps[-1]] if self.steps else [])]

    def _is_variation(self, tab: Tab) -> bool:
        """Trying an example's sliders must not displace the table that a person brought."""
        if self._own is None or (part := tab.own_part()) == self._own.own_part():
            return False
        return any(part == example.tab.own_part() for example in examples_of(type(tab)))


def example_of(tab: Tab) -> Example | None:
    """The example that `tab` is, however it is watched."""
    examples = examples_of(type(tab))
    return next((own for own in examples if own.tab.difference(tab) < Affects.SYSTEM), None)
