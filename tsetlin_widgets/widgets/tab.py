"""What a tab is: its settings, and the controls, pictures and numbers that they give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from ..learners import Learner
from ..plots.board import Rows
from ..plots.plot import Plot
from .controls import Button, Form
from .results import Card, Number, Results
from .scales import Scale, counting
from .settings import Affects, Settings, setting

MAX_HORIZON, MAX_SPEED = 10**6, 10**9
_SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 1_000_000, MAX_SPEED)
RUNS = counting(1, 50, 100)
HORIZON = Scale((1_000, 10_000, 100_000, MAX_HORIZON), 1, MAX_HORIZON, whole=True)
SPEED = Scale(_SPEEDS, 1, MAX_SPEED, whole=True, words={MAX_SPEED: "max"})
SEED = Scale((), 0, 2**32 - 1, whole=True)


class Example(NamedTuple):
    """Named settings, with what they show. Without a `source`, it was made for this package."""

    name: str
    claim: str
    tab: "Tab"
    source: str = ""

    @property
    def system(self) -> Any:
        return self.tab.system()


@dataclass(frozen=True, kw_only=True)
class Tab(Settings):
    """A tab's fields are its settings. `name` stands for it in links, and never changes.

    `speed` is in plays a second. Most tabs show a `System`, and start from `SystemTab`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    # Whether it has `with_design`.
    takes_designs: ClassVar[bool] = False

    runs: int = setting(12, RUNS, Affects.RUNS)
    horizon: int = setting(100_000, HORIZON, Affects.RUNS)
    speed: int = setting(10_000, SPEED, Affects.NOTHING)
    seed: int = setting(1, SEED, Affects.RUNS)

    @classmethod
    def examples(cls) -> Sequence[Example]:
        """The tab opens on the first. One that has none is not listed in the dashboard."""
        return ()

    @classmethod
    def holding(cls, system: Any) -> "Tab | None":
        """The settings that make exactly `system`, if there are any."""
        return None

    def system(self) -> Any:
        """What is studied. It raises ValueError if the settings make nothing."""
        raise NotImplementedError

    def own_part(self) -> Any:
        """What a person makes here and would mind losing, such as the game."""
        raise NotImplementedError

    def analysis(self, system: Any, earlier: Any) -> Any:
        """Its exact results, as `Jobs` that may take over from the `earlier` ones."""
        raise NotImplementedError

    def is_slow_to_solve(self, system: Any) -> bool:
        """If so, the first picture after a change does not wait for exact results."""
        return False

    def simulation(self, system: Any) -> Any:
        """Its runs at play 0, with `.plays` and `.advance(steps)`. It may raise ValueError."""
        raise NotImplementedError

    def cost(self, system: Any) -> int:
        """The work of one play of all runs, in moves of one automaton."""
        raise NotImplementedError

    @property
    def most_runs(self) -> int:
        return int(RUNS.most)

    @property
    def run_count(self) -> int:
        """A large crowd gets fewer runs than were asked for, until it shrinks again."""
        return min(self.runs, self.most_runs)

    def with_runs(self, runs: int) -> "Tab":
        changed = self.but(runs=runs)
        if changed.run_count < runs:
            raise ValueError(f"With so many players, at most {self.most_runs} runs fit.")
        return changed

    @property
    def depth(self) -> int | None:
        """The depth that its main slider sets, if it has one."""
        return None

    def at_depth(self, depth: int) -> "Tab":
        raise ValueError("This explorer has no depth to set.")

    def with_design(self, design: Learner) -> "Tab":
        """With an automaton from the Design tab as a player. Nothing else is lost."""
        raise NotImplementedError

    def controls(self) -> list[Any]:
        raise NotImplementedError

    def overlay(self, plot: Plot, form: Form) -> str:
        """HTML to lay over a picture, for those of its `controls` that are used there."""
        return ""

    def rows(self, results: Results) -> Rows:
        raise NotImplementedError

    def cards(self, results: Results) -> list[Card]:
        raise NotImplementedError

    def sentence(self, results: Results) -> tuple[str, str]:
        """A verdict, and what the numbers mean."""
        raise NotImplementedError

    def news_of_runs(self, results: Results) -> str:
        """What follows the caveats. Unlike them, it is asked for in every frame."""
        return ""

    def stopped_short(self, results: Results) -> str:
        """What to say in place of the verdict while the runs stand still before the horizon."""
        return ""

    def caveats(self, results: Results) -> list[str]:
        """More sentences, on what keeps the runs from the exact result."""
        return []

    def narration(self, results: Results) -> str:
        """What happened in the latest play."""
        return ""

    def offers(self, results: Results) -> list[Button]:
        """Buttons that follow from the results, shown beside the sentence."""
        return []

    def files(self) -> dict[str, tuple[str, Callable[[], str]]]:
        """Exports of its own: by a file's extension, its button's label and what gives its text."""
        return {}

    def parameters(self) -> dict[str, Any]:
        """The settings that have a say in the results, for the data file. They count from 1."""
        return {"runs": self.run_count, "horizon": self.horizon, "seed": self.seed}

    def opening_lines(self, results: Results, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        """The lines of a script that make what its numbers and pictures are of."""
        raise NotImplementedError

    def numbers(self, results: Results) -> Iterator[Number]:
        """Every number of the cards and the sentence, for the data file and the script."""
        return iter(())


def examples_of(kind: type[Tab]) -> Sequence[Example]:
    """Made once, since every frame looks through them."""
    if kind not in _EXAMPLES:
        _EXAMPLES[kind] = kind.examples()
    return _EXAMPLES[kind]


_EXAMPLES: dict[type[Tab], Sequence[Example]] = {}
TABS: dict[str, type[Tab]] = {}
TabClass = TypeVar("TabClass", bound=type[Tab])


def register(tab: TabClass) -> TabClass:
    """Put a tab in the dashboard, in `explore` and in links."""
    TABS[tab.name] = tab
    return tab
