"""The examples of all the tabs, each with its `name`, `claim`, `source` and `system`."""

from .tabs import TABS
from .widgets.system_tab import SystemTab
from .widgets.tab import Example, examples_of


def _examples() -> tuple[Example, ...]:
    return tuple(example for tab in TABS.values() for example in examples_of(tab))


EXAMPLES = _examples()
# Those whose `system` is a System, and not a race or a classifier.
PRESETS = tuple(example for example in EXAMPLES if isinstance(example.tab, SystemTab))


def preset(name: str) -> Example:
    named = {example.name: example for example in _examples()}
    if name not in named:
        raise ValueError(f"name is {name!r}, but the presets are {list(named)}.")
    return named[name]
