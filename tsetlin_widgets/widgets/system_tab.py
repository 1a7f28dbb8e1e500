"""What the tabs that show a `System` share."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from .. import spec
from ..exact import MAX_PLAYS
from ..games import Game
from ..learners import Learner
from ..numerics.work import LIVE
from ..plots.board import Panel, Rows
from ..plots.panels import Convergence, Probabilities, StateGraph, graph_height
from ..simulation import Run, play_cost
from ..studies.analysis import Analysis
from ..studies.family import Family
from ..system import System
from . import cards, sentences
from .controls import Button, Group
from .players import Player
from .results import Card, Number, Results
from .settings import Affects, at_most, setting
from .tab import Tab

MAX_LIVE_STATES = 500_000
# Players in all runs together. Each has its own convergence curve in memory.
MAX_LIVE_PLAYERS = 20_000
_STATES_SOLVED_IN_A_FRAME = 20_000
# In ems, of all the pictures together: what fits a laptop's screen.
FULL_HEIGHT = 43.5


@dataclass(frozen=True, kw_only=True)
class SystemTab(Tab):
    """A subclass gives its `system`, `controls` and `rows`. `zoomed` stretches the time axis."""

    takes_designs = True

    player: Player = setting(Player.named("linear", depth=5), Player.checked)
    zoomed: bool = setting(False, affects=Affects.VIEW)

    def system(self) -> System:
        raise NotImplementedError

    @classmethod
    def nearest(cls, system: System) -> Self:
        """The settings that come closest to `system`, or ValueError."""
        raise ValueError("This tab holds no system from code.")

    @classmethod
    def holding(cls, system: Any) -> Self | None:
        if not isinstance(system, System):
            return None
        try:
            tab = cls.nearest(system)
            own = tab.system()
        except ValueError:
            return None
        alike = (own.players, own.start) == (system.players, system.start)
        return tab if alike and same_game(own.game, system.game) else None

    def own_part(self) -> Any:
        return self.system().game

    @property
    def vary(self) -> int | None:
        """The player whose depth the slider sets; None if it is everyone's."""
        return None

    @property
    def family(self) -> Family | None:
        """The system at any depth, if a user's function decides that."""
        return None

    @property
    def depth(self) -> int | None:
        return self.player.arguments.get("depth")

    def at_depth(self, depth: int) -> Self:
        return self.but(player=self.player.but(depth=depth))

    def with_design(self, design: Learner) -> Self:
        return self.but(player=self.player.playing(design))

    def followed(self, system: System) -> int | None:
        """Whose payoff the runs and the sentences follow; None for the mean of all players."""
        return None if system.game.is_crowd else 0

    def analysis(self, system: System, earlier: Any) -> Analysis:
        if family := self.family:
            return Analysis(system, family, self.player.depth, LIVE, earlier)
        return Analysis.of(system, self.vary, LIVE, earlier)

    def is_slow_to_solve(self, system: System) -> bool:
        states = (own.automaton.states for own in system.players if own.automaton)
        return system.game.players > 2 or math.prod(states) > _STATES_SOLVED_IN_A_FRAME

    def simulation(self, system: System) -> Run:
        states = sum(own.automaton.states for own in set(system.players) if own.automaton)
        at_most("states among the players", states, MAX_LIVE_STATES)
        return system.simulate(0, self.run_count, self.seed)

    def cost(self, system: System) -> int:
        return self.run_count * sum(
            play_cost(own) * n for own, n in Counter(system.players).items()
        )

    def player_controls(self) -> Group:
        return self.player.controls(lambda player: self.but(player=player))

    def player_panel(self, results: Results, player: int) -> Panel:
        """An automaton's state graph, or a scheme's probabilities."""
        actions = results.system.game.actions[:2]
        # Two graphs keep one height at every size of matrix, so that its sliders move no panel.
        height = 22 if len(actions) == 2 and max(actions) <= 6 else graph_height(max(actions))
        if results.system.players[player].automaton:
            return Panel(StateGraph, {"player": player}, 1, height)
        return Panel(Probabilities, {"player": player, "horizon": self.horizon}, 1, height)

    def convergence_panel(
        self, results: Results, share: float = 1, height: float = 24, **options: Any
    ) -> Panel:
        player, last = self.followed(results.system), self.horizon
        if self.zoomed:
            wait = min(sentences.waiting(results.analysis, player) or math.inf, MAX_PLAYS)
            last = max(last, min(10 ** math.ceil(math.log10(wait) + 0.5), MAX_PLAYS))
        return Panel(Convergence, {"player": player, "horizon": last, **options}, share, height)

    def cards(self, results: Results) -> list[Card]:
        player = self.followed(results.system)
        return [own(results, player) for own in (cards.exact, cards.simulated, cards.chance)]

    def sentence(self, results: Results) -> tuple[str, str]:
        return sentences.against_chance(results.analysis, self.followed(results.system))

    def caveats(self, results: Results) -> list[str]:
        return sentences.caveats(results.analysis, self.followed(results.system), self.horizon)

    def news_of_runs(self, results: Results) -> str:
        return sentences.shortfall(results, self.followed(results.system))

    def narration(self, results: Results) -> str:
        return sentences.latest_play(results)

    def offers(self, results: Results) -> list[Button]:
        analysis, player = results.analysis, self.followed(results.system)
        curve = analysis.horizon(player).value
        whole = curve is not None and curve.steps.max(initial=0) == MAX_PLAYS
        if not (
            self.zoomed or (whole and (sentences.waiting(analysis, player) or 0) > self.horizon)
        ):
            return []
        label = "Zoom back in" if self.zoomed else "Zoom out to W"
        return [Button(label, _toggle_zoom, "zoom", data_shows="convergence")]

    def parameters(self) -> dict[str, Any]:
        system = self.system()
        start = system.start and [action + 1 for action in system.start]
        own = {"kind": system.players[0].short_name, **self.player.arguments, "start": start}
        return {**own, **super().parameters()}

    def opening_lines(self, results: Results, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        rivals = chain(*(own.options.get("rivals", ()) for own in chain(*self.rows(results))))
        yield from spec.imports([results.system, *rivals])
        yield from ("", f"system = {results.system!r}")
        yield from _replay(results.run, by_hand) if results.run else ()

    def numbers(self, results: Results) -> Iterator[Number]:
        system, analysis, run = results.system, results.analysis, results.played
        followed = self.followed(system)
        for player in [None] if followed is None else range(min(len(system.players), 2)):
            whose = "all" if player is None else player
            if (payoff := analysis.payoff(player).value) is not None:
                yield Number("exact W", payoff, f"system.payoff({player})", whose)
            yield Number("chance", system.chance(player), f"system.chance({player})", whose)
            if run is not None:
                mean = run.payoff(player).mean()
                yield Number("simulated", mean, f"run.payoff({player}).mean()", whose)
            if run is not None and run.runs > 1:
                error = run.standard_error(player)
                yield Number("standard error", error, f"run.standard_error({player})", whose)
        yield from _shares(results)
        if (wait := analysis.waiting_time(followed).value) is not None:
            yield Number("waiting time", wait, f"system.waiting_time(player={followed})")
        if not self.family and (limit := system.limit()).payoff is not None:
            yield Number("limit", limit.payoff, "system.limit().payoff", 0, remark=limit.reason)


def _replay(run: Any, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
    stops = [*(plays for plays, _ in by_hand), run.plays]
    yield f"run = system.simulate({stops[0]:_}, runs={run.runs}, seed={run.seed})"
    for (plays, state), stop in zip(by_hand, stops[1:], strict=True):
        yield f"run.place({state})  # Moved by hand."
        yield f"run.advance({stop - plays:_})"


def _shares(results: Results) -> Iterator[Number]:
    game, run = results.system.game, results.played
    for player in range(min(game.players, 2)):
        exact = results.analysis.shares(player).value
        simulated = run.frequencies(player) if run else None
        for name, source, shares in (("exact", "system", exact), ("simulated", "run", simulated)):
            for action, share in enumerate(() if shares is None else shares):
                code = f"{source}.frequencies({player})[{action}]"
                yield Number(f"{name} share", share, code, player, game.label(player, action))


def _toggle_zoom(host: Any) -> None:
    host.change(host.tab.but(zoomed=not host.tab.zoomed))


def two_rows(upper: list[Panel], lower: list[Panel]) -> Rows:
    """The lower row gives way to a tall upper one, so that both still fit a laptop's screen."""
    height = max(FULL_HEIGHT - upper[0].height, 20)
    return [upper, [panel._replace(height=height) for panel in lower]]


def same_game(one: Game, other: Game) -> bool:
    """Equal, however each was spelt, but for the rounding of 1 − (1 − q)."""
    if one == other:
        return True
    if (one.labels, type(one.rule)) != (other.labels, type(other.rule)):
        return False
    parts = (
        [game.switch, game.reward_quantiles, *vars(game.rule).values()] for game in (one, other)
    )
    return all(map(_alike, *parts))


def _alike(one: Any, other: Any) -> bool:
    if one is None or other is None or np.shape(one) != np.shape(other):
        return one is other
    return np.allclose(one, other, rtol=1e-14, atol=0)
