"""Draw an automaton of your own, and score it against Tsetlin's and against the bound."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from .. import catalogue, checks
from ..games import medium
from ..learners import automaton, krinsky, linear
from ..plots.board import Panel, Rows
from ..plots.design_layout import SIDE
from ..plots.panels import DesignGraph, Scoreboard
from ..plots.panels.scoreboard import waiting_words
from ..plots.style import counted, listed, percent, subscript
from ..studies.score import (
    best_found,
    better_action,
    classical_rivals,
    flaws,
    mirror_image,
    score,
    search,
)
from ..studies.synthesis import MAX_SEARCH_STATES, cover_hellman
from ..system import System
from ..theory.memory_bound import cover_hellman_bound
from ..widgets import cards, sentences
from ..widgets.controls import Button, Choice, Form, Gesture, Group, Slider, heading
from ..widgets.players import OWN, Player
from ..widgets.results import Card, Number, Results
from ..widgets.scales import PROBABILITY
from ..widgets.sending import SendTo
from ..widgets.settings import Affects, one_of, setting
from ..widgets.sketch import Sketch
from ..widgets.sketch_graph import CHOSEN, SketchGraph
from ..widgets.sketch_table import SketchTable
from ..widgets.sketching import checked_sketch, classical, drawn_alike, sketch_of
from ..widgets.system_tab import SystemTab
from ..widgets.tab import Example

_TWO_STATES = "Two states"
# Scores that are closer than this differ by rounding alone.
_LEVEL = 1e-12


class _StartMenu(Choice):
    """A person's own design stays in the menu of examples. The next begins with no state chosen."""

    def respond(self, host: Any, gesture: Gesture) -> None:
        if self.value is None:
            host.history.keep(host.tab)
        super().respond(host, gesture)
        host.form.notes.pop(CHOSEN, None)


@dataclass(frozen=True, kw_only=True)
class Design(SystemTab):
    """`revealed` is the number of states whose best automaton is on show."""

    name = "design"
    title = "Design"
    takes_designs = False

    player: Player = setting(Player(OWN), Player.checked)
    design: Sketch = setting(linear(2, 1), checked_sketch)
    win: tuple[float, ...] = (0.8, 0.6)
    revealed: int | None = setting(None, one_of(*range(2, MAX_SEARCH_STATES + 1, 2)), Affects.VIEW)

    @classmethod
    def examples(cls) -> list[Example]:
        stubborn = automaton(
            action_of=[0, 0, 1, 1],
            on_win=[1, 1, 3, 3],
            on_loss=[2, {0: 0.1, 1: 0.9}, 0, {2: 0.1, 3: 0.9}],
        )
        near_bound = cover_hellman(medium(win=(0.8, 0.6)), 6, 0.0005)
        return [
            Example(
                _TWO_STATES,
                "It stays after a win and changes after a loss. Add states, and try to beat L.",
                cls(),
            ),
            Example(
                "Beat Tsetlin with six states",
                "This is L. No mirrored design with sure moves and no trap beats it: try a split.",
                cls(design=sketch_of(linear(2, 3))),
            ),
            Example(
                "A harsh medium",
                "In this medium no mirrored design with sure moves and no trap beats Krinsky's D.",
                cls(design=sketch_of(krinsky(2, 3)), win=(0.4, 0.2), revealed=6),
            ),
            Example(
                "Stubbornness pays",
                "Its deepest states heed one loss in ten. It beats L, and waits 590 plays, not 76.",
                cls(design=sketch_of(stubborn)),
            ),
            Example(
                "Always action 1",
                "Its W is the most there is to earn, but in the mirror it is the least.",
                cls(design=sketch_of(automaton(action_of=[0, 1], on_win=[0, 0], on_loss=[0, 0]))),
            ),
            Example(
                "Within 0.001 of the bound",
                "Its inner states draw their action. It waits 44,326 plays, where L waits 249.",
                cls(design=sketch_of(near_bound)),
                "Cover and Hellman (1970)",
            ),
        ]

    def check(self) -> None:
        win = checks.table("win", self.win)
        if win.shape != (2,):
            raise ValueError(f"win is {checks.shown(self.win)}, but a design has two actions.")
        checks.probabilities("win", win)

    def system(self) -> System:
        return System(medium(win=self.win), self.design.automaton)

    def own_part(self) -> Any:
        return self.design

    def at_depth(self, depth: int) -> Self:
        raise ValueError("A design has no depth to set. Give it states instead.")

    def _with(self, design: Sketch) -> Self:
        return self.but(design=design)

    def controls(self) -> list[Any]:
        return [
            self._start_menu(),
            SketchTable(self.design, self._with),
            SketchGraph(self.design, self._with),
            SendTo(self.design.automaton),
            heading("Medium"),
            Group(*map(self._win_slider, (0, 1))),
        ]

    def overlay(self, plot: Any, form: Form) -> str:
        is_graph = isinstance(plot, DesignGraph)
        return SketchGraph(self.design, self._with).over(plot.layout, form) if is_graph else ""

    def _start_menu(self) -> Group:
        """It names the design if that is a classical one."""
        kinds = [own for own in catalogue.menu().values() if catalogue.DEPTH in own.parameters]
        names = {(kinds[0], 1): _TWO_STATES} | {
            (kind, depth): f"{kind.title}, depth {depth}"
            for kind in kinds
            for depth in range(1, SIDE + 1)
            if (kind, depth) != (kinds[0], 1)
        }
        # A user's kind may not fit the editor, which is for whoever chooses it to hear.
        built_in = (own for own in names if own[0].is_built_in)
        alike = (own for own in built_in if 2 * own[1] == len(self.design.states))
        current = next((own for own in alike if drawn_alike(classical(*own), self.design)), None)
        options: dict[Any, str] = names if current else {None: "Choose…", **names}

        def write(choice: Any) -> Design:
            return self._with(classical(*choice)) if choice else self

        menu = _StartMenu("start from", "Start from", current, write, options)
        return Group(menu, shows="state_graph")

    def _win_slider(self, action: int) -> Slider:
        def write(chance: float) -> Design:
            return self.but(win=(self.win[0], chance) if action else (chance, self.win[1]))

        label = f"Win probability p{subscript(action + 1)}"
        return Slider(f"win {action}", label, self.win[action], write, PROBABILITY)

    def rows(self, results: Results) -> Rows:
        graph = Panel(DesignGraph, {"places": tuple(self.design.at)}, height=22.5)
        scores = Panel(Scoreboard, {"best": self.revealed}, 1, 20.5)
        return [[graph], [self.convergence_panel(results, 1.2, 20.5), scores]]

    def cards(self, results: Results) -> list[Card]:
        analysis = results.analysis
        exact, found = cards.exact(results), score(analysis, self.design.automaton).value
        mirror, wait = cards.pending("W in the mirror", "exact"), cards.pending("Waiting time")
        if found:
            here, there = (f"better action: {percent(own)} of plays" for own in found.shares)
            if self._is_even:
                here = there = "neither action is better"
            exact = exact._replace(note=here)
            mirror = cards.number(mirror.label, found.payoffs[1], there, "exact")
        if (plays := sentences.waiting(analysis, 0)) is not None:
            wait = Card(wait.label, waiting_words(plays), f"play{'s' * (plays != 1)} until W shows")
        return [exact, cards.simulated(results), mirror, wait]

    @property
    def _is_even(self) -> bool:
        return self.win[0] == self.win[1]

    def sentence(self, results: Results) -> tuple[str, str]:
        states = len(self.design.states)
        learners = [self.design.automaton, *classical_rivals(states)]
        scores = [job.value for own in learners if (job := score(results.analysis, own)).value]
        if self._is_even:
            return "Nothing to learn:", "the two actions win equally often."
        if len(scores) < len(learners):
            return "Working out the score…", ""
        own, *rivals = (found.share for found in scores)
        standing: dict[str, list[str]] = {"ahead of": [], "level with": [], "behind": []}
        for rival, share in zip(learners[1:], rivals, strict=True):
            word = "ahead of" if own > share else "behind"
            standing["level with" if abs(own - share) < _LEVEL else word].append(rival.short_name)
        verdict = ", ".join(f"{word} {listed(names)}" for word, names in standing.items() if names)
        gap = cover_hellman_bound(results.system.game, states) - own
        short = f"{100 * gap:.2f} points below" if gap >= 5e-5 else "a hair below"
        return (
            f"{verdict[0].upper()}{verdict[1:]}:",
            f"it scores {percent(own, 2)}, {short if gap > _LEVEL else 'which is'} the bound.",
        )

    def caveats(self, results: Results) -> list[str]:
        said = [self._search_report(results), self._spare_states(), *super().caveats(results)]
        return list(filter(None, said))

    def _spare_states(self) -> str:
        """Behaviour is defined for sure moves. Any design can do without what it never reaches."""
        diagram = self.design.automaton.diagram
        names, unreachable = diagram.state_names(), flaws(diagram).unreachable
        groups = [own for own in diagram.alike_states() if own[1:]] if diagram.is_sure else []
        reasons = [f"{listed([names[state] for state in own])} behave alike" for own in groups]
        if unreachable:
            reasons.append(f"no start leads to {listed([names[own] for own in unreachable])}")
        spare = len(unreachable) + sum(len(own) - 1 for own in groups)
        why = "; ".join(reasons)
        why = f": {why}" * (len(why) < 60)
        return f"It has {counted(spare, 'state')} to spare{why}." * bool(spare)

    def _search_report(self, results: Results) -> str:
        if not self.revealed:
            return ""
        job = search(results.analysis, self.revealed)
        if job.refusal:
            return job.refusal.cause
        if job.done:
            return ""
        return f"Trying every mirrored design of {self.revealed} states: {job.value or 0:.0%}."

    def offers(self, results: Results) -> list[Button]:
        states = min(len(self.design.states) // 2 * 2, MAX_SEARCH_STATES)
        zoom = super().offers(results)
        if self.revealed != states:
            reveal = partial(_reveal, states)
            label = "Reveal the best" + f" of {states}" * (states != len(self.design.states))
            return [Button(label, reveal, "reveal", data_shows="scoreboard"), *zoom]
        winner = best_found(results.analysis, states)
        if winner and not drawn_alike(best := sketch_of(winner), self.design):
            draw = Button("Draw the best", lambda host: host.replace(host.tab.but(design=best)))
            return [draw, *zoom]
        return [Button("Hide the best", partial(_reveal, None)), *zoom]

    def files(self) -> dict[str, tuple[str, Callable[[], str]]]:
        diagram = self.design.automaton.diagram
        return {"tex": ("TikZ", diagram.to_tikz), "dot": ("DOT", diagram.to_dot)}

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "win": self.win, "states": len(self.design.states)}

    def opening_lines(self, results: Results, by_hand: Sequence[tuple[int, int]]) -> Iterator[str]:
        yield from super().opening_lines(results, by_hand)
        yield f"mirror = tw.System({mirror_image(results.system.game)!r}, *system.players)"

    def numbers(self, results: Results) -> Iterator[Number]:
        yield from super().numbers(results)
        game, states = results.system.game, len(self.design.states)
        if found := score(results.analysis, self.design.automaton).value:
            yield Number("exact W in the mirror", found.payoffs[1], "mirror.payoff()")
            code = f"mirror.frequencies()[{1 - better_action(game)}]"
            yield Number("better action's share in the mirror", found.shares[1], code)
        code = f"tw.cover_hellman_bound(system.game, {states})"
        yield Number("Cover and Hellman's bound", cover_hellman_bound(game, states), code)


def _reveal(states: int | None, host: Any) -> None:
    host.change(host.tab.but(revealed=states))
