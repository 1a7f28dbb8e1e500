"""A crowd of like automata: in the Goore game, in the distribution game, or on a network."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from ..plots.board import Rows
from ..system import System
from ..widgets.players import Player
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PAYOFF, PROBABILITY, Scale
from ..widgets.settings import Affects, one_of, setting
from ..widgets.system_tab import MAX_LIVE_PLAYERS, SystemTab, same_game
from ..widgets.tab import HORIZON, RUNS, SPEED, Example
from .crowd_games import GAMES, CrowdGame
from .crowd_games.neighbours import SHAPES
from .crowd_games.voting import WIDTH

_SIZES = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)
_CROWD = Scale(_SIZES, 1, _SIZES[-1], whole=True)
# An odd ring cannot alternate, so the handle keeps to even ones.
_NODES = Scale((6, 8, 12, 20, 30, 40, 60, *_SIZES[10:]), 3, _SIZES[-1], whole=True)
_SIDE = Scale((3, 4, 6, 8, 12, 16, 20, 30, 40, 50, 70, 100), 3, 100, whole=True)
_NOISE = Scale((0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5), 0, 1)
_SHARING = "After Ginzburg, Krylov and Tsetlin, Avtomatika i Telemekhanika 25:5 (1964)"
_NEIGHBOURS = "After Gelfand, Pyatetskii-Shapiro and Tsetlin, Doklady 152:4 (1963)"


@dataclass(frozen=True, kw_only=True)
class Collective(SystemTab):
    """Each game has settings of its own, which it keeps while another is `played`."""

    name = "collective"
    title = "Collective"

    player: Player = setting(Player.named("linear", depth=3), Player.checked)
    runs: int = setting(4, RUNS, Affects.RUNS)
    horizon: int = setting(10_000, HORIZON, Affects.RUNS)
    speed: int = setting(1_000, SPEED, Affects.NOTHING)
    played: str = setting("goore", one_of(*GAMES))

    voters: int = setting(10, _CROWD)
    peak: float = setting(0.3, PROBABILITY)
    width: float = setting(0.1, WIDTH)
    curve: tuple[float, ...] | None = None
    common: bool = False
    labels: tuple[str, ...] | None = None

    workers: int = setting(4, _CROWD)
    strategies: int = setting(4, Scale(range(2, 11), 2, 30, whole=True))
    first_value: float = setting(0.9, PAYOFF)
    other_value: float = setting(0.33, PAYOFF)
    values: tuple[float, ...] | None = None
    fund: bool = False
    strategy_labels: tuple[str, ...] | None = None

    shape: str = setting("ring", one_of(*SHAPES))
    nodes: int = setting(60, _NODES)
    side: int = setting(30, _SIDE)
    agreement: float = setting(0.9, PROBABILITY)
    cellular: bool = False
    wolfram: int = setting(30, Scale(range(256), 0, 255, whole=True))
    noise: float = setting(0.0, _NOISE)
    seeded: bool = False

    @classmethod
    def examples(cls) -> list[Example]:
        return [*cls._voting_examples(), *cls._sharing_examples(), *cls._network_examples()]

    @classmethod
    def _voting_examples(cls) -> list[Example]:
        long = cls(runs=12, horizon=100_000, speed=10_000)
        return [
            Example(
                "Ten voters find the peak",
                "No voter sees another, yet 30% of the votes are yes, just where the reward peaks.",
                cls(voters=10),
            ),
            Example(
                "A hundred miss it",
                "One vote now hardly moves the reward, so they swing between the peak and half.",
                cls(voters=100),
            ),
            Example(
                "Three voters, solved exactly",
                "A small collective has an exact W, and it beats chance.",
                long.but(voters=3, peak=0.33),
            ),
            Example(
                "A thousand voters",
                "A crowd this large votes like so many coins, near 50%, and barely beats chance.",
                cls(voters=1_000, peak=0.4, runs=2),
            ),
            Example(
                "Five voters and a lean reward",
                "Only three yes votes of five win more often than not, and at depth 5 the voters "
                "cast them in 65% of the plays.",
                long.but(voters=5, peak=0.6, curve=(0.0, 0.2, 0.4, 0.6, 0.4, 0.2)).at_depth(5),
            ),
            Example(
                "One outcome for all",
                "A hundred voters who win or lose together have an exact W at every depth. Here "
                "they come within two votes of the peak.",
                long.but(voters=100, peak=0.4, common=True, player=_b(3)),
                "After Pittel (1965)",
            ),
        ]

    @classmethod
    def _sharing_examples(cls) -> list[Example]:
        jobs = cls(played="distribution", workers=3, strategies=3, player=_b(4))
        return [
            Example(
                "Sharing out the work",
                "Mostly two of the three crowd on to the best strategy, where one would do.",
                jobs,
                _SHARING,
            ),
            Example(
                "A common fund",
                "With their earnings pooled they spread out, and earn more.",
                jobs.but(fund=True),
                _SHARING,
            ),
        ]

    @classmethod
    def _network_examples(cls) -> list[Example]:
        slow = cls(played="network", runs=2, speed=30)
        cells = slow.but(cellular=True, speed=10, runs=1).at_depth(1)
        return [
            Example(
                "Neighbours learn to agree",
                "No player sees its neighbours, yet patches of one action form and grow.",
                slow.but(shape="torus", side=40, speed=100),
                _NEIGHBOURS,
            ),
            Example(
                "Neighbours learn to alternate",
                "Paid to differ, a ring falls into stripes, with a few faults that wander.",
                slow.but(agreement=0.1),
                _NEIGHBOURS,
            ),
            Example(
                "Conway's Life",
                "Automata of depth 1 play Life. Left alone it dies down; at noise 0.03 it boils.",
                cells.but(shape="torus", side=50),
            ),
            Example(
                "Rule 30",
                "On a ring they play any elementary cellular automaton, here from one live cell.",
                cells.but(nodes=100, seeded=True),
            ),
        ]

    @classmethod
    def nearest(cls, system: System) -> Self:
        for played, kind in GAMES.items():
            for settings in kind.settings_for(system):
                with suppress(ValueError):
                    tab = cls(player=Player.like(system.players[0]), played=played, **settings)
                    if same_game(tab.crowd.game(), system.game):
                        return tab
        raise ValueError("The tab has no such game.")

    @property
    def crowd(self) -> CrowdGame:
        return GAMES[self.played](self)

    @property
    def most_runs(self) -> int:
        return MAX_LIVE_PLAYERS // self.crowd.size

    def system(self) -> System:
        game = self.crowd.game()
        players = [self.player.build(game.actions[0])] * game.players
        return System(game, *players, start=self.crowd.start(game))

    def controls(self) -> list[Any]:
        titles = {name: kind.title for name, kind in GAMES.items()}
        return [self.choice("Game", "played", titles, restarts=True), *self.crowd.controls()]

    def rows(self, results: Results) -> Rows:
        return self.crowd.rows(results)

    def cards(self, results: Results) -> list[Card]:
        exact, simulated, chance = super().cards(results)
        mean = simulated._replace(label="Mean payoff, simulated")
        return [exact, mean, self.crowd.card(results), chance]

    def sentence(self, results: Results) -> tuple[str, str]:
        verdict, sentence = super().sentence(results)
        said = " ".join(filter(None, [sentence, self.crowd.remark(results)]))
        return verdict, said or self.crowd.motto

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "game": self.crowd.title, **self.crowd.parameters()}

    def opening_lines(self, results: Results, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        yield from self.crowd.imports(results)
        yield from super().opening_lines(results, by_hand)

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        yield from self.crowd.numbers(results)


def _b(depth: int) -> Player:
    return Player.named("tsetlin_krylov", depth=depth)
