"""Up to six learners in one medium, fixed or changing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from .. import checks, spec
from ..games import Game, medium, switching_medium
from ..learners import Learner
from ..numerics.work import LIVE
from ..plots.board import Panel, Rows
from ..plots.panels.race_courses import ChanceOfBest, Regret
from ..plots.panels.standings import Standings
from ..plots.style import subscript
from ..simulation import play_cost
from ..studies import racing
from ..studies.racing import Contest, ExactRace
from ..widgets.controls import Field, Group, Row, Slider, Text, heading
from ..widgets.players import DESIGN, OWN, Player
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PROBABILITY, Scale, counting
from ..widgets.settings import Affects, at_most, made_in_code, padded, setting
from ..widgets.system_tab import FULL_HEIGHT, MAX_LIVE_STATES, same_game
from ..widgets.tab import HORIZON, MAX_HORIZON, SPEED, Example, Tab
from .race_report import race_cards, race_numbers, race_sentence, regimes_said

RACE_ACTIONS, ENTRANTS = counting(2, 10, 10), counting(1, 6, 6)
RACE_RUNS = Scale((10, 20, 50, 100, 200, 500, 1_000, 2_000), 1, 10_000, whole=True)
SWITCH = Scale((0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3), 0, 1)
LEVEL = Scale((0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 1), 0, 1)

_L3, _UCB, _THOMPSON = Player.named("linear", depth=3), Player("ucb"), Player("thompson")
# Those who join when the number of learners grows.
_RESERVES = (_L3, _UCB, _THOMPSON, *map(Player, ("pursuit", "reward_inaction", "epsilon_greedy")))
_SLIDERS_ACROSS = 3
_CAPTIONS = {"depth": "n", "epsilon": "ε", "rate": "rate", "resolution": "res."}
_TEN_ACTIONS = "The two ten-action media that papers on pursuit schemes use as their benchmark"

# A slider changes one learner, and the runs of all the others are still good.
_kept_lane = lru_cache(maxsize=18)(racing.new_lane)


def _each(check: Any) -> Any:
    def check_each(name: str, values: Any) -> tuple:
        at_most("learners", len(values), int(ENTRANTS.most))
        return tuple(check(name, own) for own in values)

    return check_each


@dataclass(frozen=True, kw_only=True)
class Race(Tab):
    """With a `switch` above 0, each regime has `win` moved on by one more action.

    `win` and `learners` keep their entries beyond `actions` and `entrants`. `own` has the learners
    from code, each in its place, and `given` a medium from code that the sliders cannot make.
    """

    name = "race"
    title = "Race"
    takes_designs = True

    win: tuple[float, ...] = (0.8, 0.6)
    actions: int = setting(None, RACE_ACTIONS)
    switch: float = setting(0.0, SWITCH)
    learners: tuple[Player, ...] = setting(_RESERVES[:3], _each(Player.checked))
    entrants: int = setting(None, ENTRANTS)
    level: float = setting(0.99, LEVEL)
    own: tuple[Any, ...] = setting((), _each(made_in_code))
    given: Any = setting(None, made_in_code)
    runs: int = setting(500, RACE_RUNS, Affects.RUNS)
    horizon: int = setting(10_000, replace(HORIZON, stops=(100, *HORIZON.stops)), Affects.RUNS)
    speed: int = setting(3_000, SPEED, Affects.NOTHING)

    @classmethod
    def examples(cls) -> list[Example]:
        def pursuers(rate: float, resolution: int, inaction: float) -> tuple[Player, ...]:
            return (
                Player.named("pursuit", rate=rate),
                Player.named("discretised_pursuit", resolution=resolution),
                Player.named("reward_inaction", rate=inaction),
            )

        easier = (0.7, 0.5, 0.3, 0.2, 0.4, 0.5, 0.4, 0.3, 0.5, 0.2)
        harder = (0.1, 0.45, 0.84, 0.76, 0.2, 0.4, 0.6, 0.7, 0.5, 0.3)
        forgetful = (Player.named("linear", depth=2), _UCB, _THOMPSON, Player("pursuit"))
        return [
            Example(
                "Six states, early and late",
                "After 50 plays, six states have less regret than UCB1 or Thompson. After 10,000 "
                "they have the most, since they never stop making mistakes.",
                cls(),
            ),
            Example(
                "Ten actions",
                "Both kinds of pursuit are right about 99% of the time. The discretised one "
                "settles in about 740 plays, the other in 1,130, and reward–inaction later still.",
                cls(win=easier, learners=pursuers(0.007, 188, 0.02), level=0.999),
                _TEN_ACTIONS,
            ),
            Example(
                "Ten actions, a close second",
                "With 0.84 against 0.76, the same accuracy takes over three times the plays: about "
                "2,700 for discretised pursuit, and 3,700 for pursuit.",
                cls(win=harder, learners=pursuers(0.002, 1_060, 0.01), level=0.999).but(
                    horizon=20_000, runs=200
                ),
                _TEN_ACTIONS,
            ),
            Example(
                "It pays to forget",
                "The best action swaps every 50 plays or so. Four states follow it, and beat "
                "three learners that never forget.",
                cls(win=(0.8, 0.2), switch=0.02, learners=forgetful),
            ),
        ]

    @classmethod
    def holding(cls, system: Any) -> Self | None:
        if not isinstance(system, racing.Race):
            return None
        game, learners = system.contest.game, system.contest.learners
        players = [_player_for(own) for own in learners]
        tab = cls(
            learners=tuple(players),
            own=tuple(
                own if p.kind == OWN else None for own, p in zip(learners, players, strict=True)
            ),
            given=game,
            level=system.contest.probability,
            horizon=min(system.horizon, MAX_HORIZON),
            runs=min(system.runs, int(RACE_RUNS.most)),
            seed=system.seed % 2**32,
        )
        with suppress(ValueError, TypeError):
            switch = float(game.spec.arguments.get("switch", 0))
            win = tuple(game.outcomes[0, :, 1].tolist())
            movable = tab.but(given=None, win=win, actions=len(win), switch=switch)
            return movable if same_game(movable.own_part()[0], game) else tab
        return tab

    def check(self) -> None:
        win = checks.table("win", self.win)
        checks.dimensions("win", win, 1, "a list with one number per action")
        at_most("actions", len(win), int(RACE_ACTIONS.most))
        checks.probabilities("win", win)
        if not all(isinstance(own, Learner | None) for own in self.own):
            raise ValueError(f"own is {checks.shown(self.own)}, but it must list learners.")
        if not isinstance(self.given, Game | None):
            raise ValueError(f"given is {checks.shown(self.given)}, but it must be a medium.")
        vars(self).update(actions=self.actions or len(win))
        vars(self).update(entrants=self.entrants or len(self.learners))

    @property
    def _wins(self) -> tuple[float, ...]:
        return padded(self.win, self.actions, lambda action: round(0.6 - 0.05 * action, 2))

    @property
    def _players(self) -> tuple[Player, ...]:
        return padded(self.learners, self.entrants, _RESERVES.__getitem__)

    def _own(self, index: int) -> Learner | None:
        return self.own[index] if index < len(self.own) else None

    def _medium(self) -> Game:
        if self.given is not None:
            return self.given
        win = self._wins[: self.actions]
        if not self.switch:
            return medium(win=win)
        regimes = [np.roll(win, by) for by in range(len(win))]
        return switching_medium(win=regimes, switch=self.switch)

    def system(self) -> Contest:
        game = self._medium()
        learners = [
            (player.kind == OWN and self._own(index)) or player.build(game.actions[0])
            for index, player in enumerate(self._players[: self.entrants])
        ]
        return Contest(game, tuple(learners), self.level)

    def own_part(self) -> Any:
        return self._medium(), self.own

    def with_design(self, design: Learner) -> Self:
        """It joins the others. It takes the place of an earlier design, or of the last of six."""
        kinds = [player.kind for player in self._players[: self.entrants]]
        index = kinds.index(DESIGN) if DESIGN in kinds else min(len(kinds), int(ENTRANTS.most) - 1)
        tab = self.but(entrants=max(self.entrants, index + 1), actions=design.actions)
        return tab._with_player(index, tab._players[index].playing(design))

    def analysis(self, system: Contest, earlier: Any) -> ExactRace:
        return ExactRace(system, LIVE, earlier)

    def simulation(self, system: Contest) -> racing.Race:
        states = sum(own.automaton.states for own in system.learners if own.automaton)
        at_most("states among the learners", states, MAX_LIVE_STATES)
        return racing.Race(system, self.horizon, self.runs, self.seed, _kept_lane)

    def cost(self, system: Contest) -> int:
        # Early on nearly every play is measured, which costs more than a few runs do.
        return sum(max(self.runs * (2 + play_cost(own)), 5_000) for own in system.learners)

    @property
    def most_runs(self) -> int:
        return int(RACE_RUNS.most)

    def controls(self) -> list[Any]:
        entrants = Field("entrants", "Learners", self.entrants, self._setter("entrants"), ENTRANTS)
        return [
            Row(heading("Learners"), replace(entrants, caption="How many")),
            *map(self._learner_controls, range(self.entrants)),
            *(self._medium_controls() if self.given is None else self._given_controls()),
        ]

    def _setter(self, name: str) -> Any:
        return lambda value: self.but(**{name: value})

    def _with_player(self, index: int, player: Player) -> Self:
        return self.but(learners=(*self._players[:index], player, *self._players[index + 1 :]))

    def _learner_controls(self, index: int) -> Row:
        def write(player: Player) -> Race:
            return self._with_player(index, player)

        player, own, whose = self._players[index], self._own(index), f"learner {index + 1}"
        menu = player.menu(write, whose, own={OWN: f"Yours: {own.name}"} if own else None)
        sliders = [
            replace(player.slider(each, write, whose), caption=_CAPTIONS.get(each.name, each.name))
            for each in player.parameters
        ]
        return Row(replace(menu, caption=""), *sliders)

    def _medium_controls(self) -> list[Any]:
        actions = Field("actions", "Actions", self.actions, self._setter("actions"), RACE_ACTIONS)
        lines = np.array_split(range(self.actions), -(-self.actions // _SLIDERS_ACROSS))
        rows = (Row(*map(self._win_slider, line.tolist())) for line in lines)
        switch = replace(self.slider("Switching rate δ", "switch"), caption="Switch δ")
        return [
            Row(heading("Medium"), actions),
            Group(*rows),
            Row(switch, self.slider("Settled at", "level")),
        ]

    def _given_controls(self) -> list[Any]:
        said = Text("The medium is the one from your code.")
        return [heading("Medium"), said, self.slider("Settled at", "level")]

    def _win_slider(self, action: int) -> Slider:
        def write(chance: float) -> Race:
            return self.but(win=(*self._wins[:action], chance, *self._wins[action + 1 :]))

        name = f"p{subscript(action + 1)}"
        label, chance = f"Win probability {name}", self._wins[action]
        return Slider(f"win {action}", label, chance, write, PROBABILITY, caption=name)

    def rows(self, results: Results) -> Rows:
        options, table = {"horizon": self.horizon}, 11.5 if self.entrants < 5 else 14
        curves = [Panel(plot, options, 1, FULL_HEIGHT - table) for plot in (Regret, ChanceOfBest)]
        return [curves, [Panel(Standings, options, 1, table)]]

    def cards(self, results: Results) -> list[Card]:
        return race_cards(results, self.horizon)

    def sentence(self, results: Results) -> tuple[str, str]:
        is_ours = self.switch and self.given is None
        return race_sentence(results, self.horizon, regimes_said(self.actions) if is_ours else "")

    def stopped_short(self, results: Results) -> str:
        return f"Stopped at play {results.plays:,} of {self.horizon:,}. Press Play to go on."

    def numbers(self, results: Results) -> Iterator[Number]:
        return race_numbers(results, self.horizon)

    def parameters(self) -> dict[str, Any]:
        made = {"win": self._wins[: self.actions], "switch": self.switch}
        own = {"learners": self.system().names, "settled at": self.level}
        return {**(made if self.given is None else {}), **own, **super().parameters()}

    def opening_lines(self, results: Any, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        contest, steps = results.system, max(results.run.measured if results.run else 0, 1)
        yield from spec.imports([contest.game, contest.learners])
        yield from ("", f"medium = {contest.game!r}", "learners = [")
        yield from (f"    {own!r}," for own in contest.learners)
        yield "]"
        how = f"steps={steps:_}, runs={self.runs}, seed={self.seed}, probability={self.level!r}"
        yield f"run = tw.race(medium, learners, {how})"


def _player_for(learner: Learner) -> Player:
    """The entry of the menu that makes exactly this learner, or else `OWN`."""
    player = Player.like(learner)
    return (
        player if player.kind != OWN and player.build(learner.actions) == learner else Player(OWN)
    )
