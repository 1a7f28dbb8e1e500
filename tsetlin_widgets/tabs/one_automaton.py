"""One automaton in a stationary medium."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from .. import catalogue, checks
from ..games import medium
from ..learners import Learner
from ..plots.board import Panel, Rows
from ..plots.panels import Memory
from ..plots.style import signed, subscript
from ..studies.family import Family
from ..system import System
from ..widgets import cards
from ..widgets.controls import Button, Group, Row, Slider, Text, heading
from ..widgets.players import OWN, Player
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PROBABILITY, counting
from ..widgets.settings import (
    Affects,
    at_most,
    first_labels,
    made_in_code,
    padded,
    setting,
)
from ..widgets.system_tab import SystemTab, two_rows
from ..widgets.tab import Example

ACTIONS = counting(2, 6, 12)
_LIMIT_NOTES = {
    "best action": "payoff of the best action",
    "harmonic mean": "harmonic mean of the payoffs",
}


@dataclass(frozen=True, kw_only=True)
class OneAutomaton(SystemTab):
    """`own` is an automaton from code, or a function from a depth to one.

    `win` and `labels` keep their entries beyond `actions`, for when there are more again.
    """

    name = "one"
    title = "One automaton"

    win: tuple[float, ...] = (0.8, 0.6)
    actions: int = setting(None, ACTIONS)
    labels: tuple[str, ...] | None = None
    start: int | None = None
    compare: bool = setting(False, affects=Affects.VIEW)
    own: Any = setting(None, made_in_code)

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example(
                "A good and a better action",
                "With five levels of memory it plays the better action 98% of the time.",
                cls(win=(0.8, 0.6)),
            ),
            Example(
                "No action is good",
                "Below p = ½, no depth makes L optimal: W tends to −0.3, not to the best "
                "payoff, −0.2.",
                cls(win=(0.4, 0.2)).at_depth(10),
            ),
            Example(
                "Trust pays in a harsh medium",
                "Where L cannot, Krinsky's and Krylov's automata do tend to the best payoff, −0.2.",
                cls(win=(0.4, 0.2), player=Player.named("krinsky", depth=10), compare=True),
            ),
            Example(
                "Too much memory",
                "W is 0.880, yet after a million plays the expected average is only 0.779.",
                cls(win=(0.94, 0.82)).at_depth(12),
            ),
            Example(
                "One good action in six",
                "Only one action wins more often than not, and it gets over 90% of the plays.",
                cls(win=(0.3, 0.45, 0.75, 0.2, 0.4, 0.35)).at_depth(6),
            ),
            Example(
                "A hasty scheme",
                "Reward–inaction always locks on to one action, and at this rate often the worse.",
                cls(player=Player.named("reward_inaction", rate=0.2), horizon=1_000, speed=100),
            ),
        ]

    @classmethod
    def nearest(cls, system: System) -> Self:
        game, learner = system.game, system.players[0]
        if not game.is_medium:
            raise ValueError("Not a stationary medium.")
        player = Player.like(learner)
        tab = cls(
            player=player,
            win=tuple(game.outcomes[0, :, 1].tolist()),
            labels=game.labels[0] if game.labels else None,
            start=system.start[0] if system.start else None,
        )
        return tab.but(own=learner, compare=True) if player.kind == OWN else tab

    def check(self) -> None:
        win = checks.table("win", self.win)
        checks.dimensions("win", win, 1, "a list with one number per action")
        at_most("actions", len(win), int(ACTIONS.most))
        checks.probabilities("win", win)
        vars(self).update(actions=self.actions or len(win))
        if self.own is not None:
            # It may be on show as a rival, so it must fit at this depth too.
            System(medium(win=self._chances), self._at_depth(self.own))

    @property
    def _chances(self) -> tuple[float, ...]:
        return self._padded[: self.actions]

    @property
    def _padded(self) -> tuple[float, ...]:
        return padded(self.win, self.actions, lambda action: round(max(0.7 - 0.1 * action, 0.1), 2))

    def _at_depth(self, own: Any) -> Any:
        return own(self.player.depth) if callable(own) else own

    def system(self) -> System:
        labels = self.labels and first_labels(self.labels, self.actions)
        playing_own = self.player.kind == OWN and self.own is not None
        learner = self._at_depth(self.own) if playing_own else self.player.build(self.actions)
        start = self.start if self.start is None or self.start < self.actions else None
        return System(medium(win=self._chances, labels=labels), learner, start=start)

    def with_design(self, design: Learner) -> Self:
        return self.but(player=self.player.playing(design), actions=design.actions)

    def own_part(self) -> Any:
        return super().own_part(), self.own

    @property
    def family(self) -> Family | None:
        if self.player.kind == OWN and callable(self.own):
            key = self.own, self._chances, self.start
            return Family.of_function(lambda depth: self.at_depth(depth).system(), key)
        return None

    @property
    def depth(self) -> int | None:
        return self.player.depth if self.family else super().depth

    def _rivals(self) -> list[Any]:
        """The other kinds that have a depth, if they are to be compared."""
        if not self.compare:
            return []
        others = [
            self.player.but(kind=name).build(self.actions)
            for name, kind in catalogue.menu().items()
            if catalogue.DEPTH in kind.parameters and name != self.player.kind
        ]
        return others if self.own is None or self.player.kind == OWN else [*others, self.own]

    def controls(self) -> list[Any]:
        player, write = self.player, lambda player: self.but(player=player)
        sliders = [player.slider(parameter, write) for parameter in player.parameters]
        if catalogue.DEPTH not in player.parameters and (self.family or self.compare):
            label = "" if self.family else "Rivals' memory depth n"
            sliders.append(player.slider(catalogue.DEPTH, write, label=label))
        actions = Slider("actions", "Actions", self.actions, lambda n: self.but(actions=n), ACTIONS)
        by_hand = (
            Button(label, partial(_answer, won)) for label, won in (("Win", True), ("Lose", False))
        )
        return [
            heading("Automaton"),
            player.menu(write, own={} if self.own is None else {OWN: "Your own"}),
            *sliders,
            self.own is None and actions,
            Group(self.checkbox("Compare with the other kinds", "compare"), shows="memory"),
            heading("Medium"),
            Group(*map(self._win_slider, range(self.actions))),
            self.system().players[0].automaton
            and Row(Text("Be the medium", "tw-compact"), *by_hand, shows="state_graph"),
        ]

    def _win_slider(self, action: int) -> Slider:
        def write(chance: float) -> OneAutomaton:
            return self.but(win=(*self._padded[:action], chance, *self._padded[action + 1 :]))

        label = f"Win probability p{subscript(action + 1)}"
        return Slider(f"win {action}", label, self._chances[action], write, PROBABILITY)

    def rows(self, results: Results) -> Rows:
        rivals = self._rivals()
        lower = [self.convergence_panel(results, 1.55, rivals=list(map(self._at_depth, rivals)))]
        if results.system.players[0].automaton or rivals:
            lower.append(Panel(Memory, {"rivals": rivals}))
        return two_rows([self.player_panel(results, 0)], lower)

    def cards(self, results: Results) -> list[Card]:
        third = cards.number("Best action", _best(results), "the most there is to earn")
        if limit := results.analysis.family.limit:
            third = cards.number("Limit, n → ∞", limit.payoff, _LIMIT_NOTES.get(limit.case, ""))
        exact, simulated, chance = super().cards(results)
        return [exact, simulated, third, chance]

    def sentence(self, results: Results) -> tuple[str, str]:
        verdict, sentence = super().sentence(results)
        limit, best = results.analysis.limit, _best(results)
        if limit is None or not sentence:
            return verdict, sentence
        if limit >= best - 1e-13:
            return verdict, f"{sentence} It is asymptotically optimal."
        return (
            verdict,
            f"{sentence} It is not asymptotically optimal: no depth earns {signed(best, 2)}.",
        )

    def parameters(self) -> dict[str, Any]:
        start = self.system().start
        return {**super().parameters(), "win": self._chances, "start": start and start[0] + 1}

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        yield Number("best action's payoff", _best(results), "system.game.payoff.max()")


def _best(results: Results) -> float:
    return float(results.system.game.payoff.max())


def _answer(won: bool, host: Any) -> None:
    host.answer(won)
