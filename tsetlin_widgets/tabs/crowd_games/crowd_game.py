"""What the Collective tab asks of the game that is chosen in it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from ...games import Game
from ...plots.board import Rows
from ...system import System
from ...widgets import cards
from ...widgets.controls import Button
from ...widgets.results import Card, Number, Results


@dataclass(frozen=True)
class CrowdGame(ABC):
    """It reads its own settings from `tab`. `motto` stands where there is no more to say."""

    title: ClassVar[str]
    motto: ClassVar[str]

    tab: Any

    @staticmethod
    @abstractmethod
    def settings_for(system: System) -> Iterator[dict[str, Any]]:
        """Settings that may give the game of `system`. There are none for another sort of game."""

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of players."""

    @abstractmethod
    def game(self) -> Game: ...

    def start(self, game: Game) -> list[int] | None:
        return None

    @abstractmethod
    def controls(self) -> list[Any]: ...

    @abstractmethod
    def rows(self, results: Results) -> Rows: ...

    @abstractmethod
    def card(self, results: Results) -> Card:
        """What the crowd does in the runs."""

    def remark(self, results: Results) -> str:
        """What explains these settings in particular."""
        return ""

    @abstractmethod
    def parameters(self) -> dict[str, Any]: ...

    def imports(self, results: Results) -> list[str]:
        """The lines that the code of its `numbers` needs."""
        return []

    @abstractmethod
    def numbers(self, results: Results) -> Iterator[Number]: ...


def dropping(listed: str, label: str) -> Button:
    """It gives up the setting `listed`, and so brings back the sliders that it stands in for."""
    return Button(label, lambda host: host.change(host.tab.but(**{listed: None})))


def simulated_card(results: Results, label: str, value: str | None, note: str) -> Card:
    card = cards.unplayed(results, label)._replace(note=note, tone="simulated")
    return card if value is None else card._replace(value=value)
