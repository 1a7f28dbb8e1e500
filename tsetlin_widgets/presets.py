"""The examples of all the tabs, each with its `name`, `claim`, `source` and `system`."""

from .tabs import TABS
from .widgets.tab import Example, examples_of


def _examples() -> tuple[Example, ...]:
    return tuple(example for tab in TABS.values() for example in examples_of(tab))


PRESETS = _examples()


def preset(name: str) -> Example:
    named = {example.name: example for example in _examples()}
    if name not in named:
        raise ValueError(f"name is {name!r}, but the presets are {list(named)}.")
    return named[name]
