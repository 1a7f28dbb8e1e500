"""An automaton against L and D of its size, and against Cover and Hellman's bound."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...exact import MAX_PLAYS
from ...learners import Learner
from ...simulation import Run
from ...studies.analysis import Analysis
from ...studies.score import Score, best_found, better_action, classical_rivals, score, wait
from ...theory.memory_bound import cover_hellman_bound
from ..lettering import SMALL
from ..plot import Plot, Record
from ..shapes import boxes, strands
from ..style import BAND, DASHED, DOTTED, EXACT, FAINT, INK, MUTED, count, percent, signed


class Entrant(NamedTuple):
    """`code` makes the learner in a script. A `wait` that is None has not been worked out."""

    name: str
    short_name: str
    code: str
    score: Score | None
    wait: float | None


class Scoreboard(Plot):
    function = "scoreboard"
    caption = "Score"
    least_width = 24
    margins = (0.1, 0.5, 0.1, 3.6)

    def create(self) -> None:
        self._tracks = self.shape(facecolor=BAND, zorder=0)
        self._own, self._others = self.shape(facecolor=EXACT), self.shape(facecolor=FAINT)
        self._chance = self.line(MUTED, 1.1, linestyle=DOTTED)
        self._bound = self.line(INK, 1.6, linestyle=DASHED)
        self._left, self._right = self.texts(ha="left"), self.texts(ha="right")
        self._details = self.texts(SMALL, color=MUTED, ha="left")

    def update(self, analysis: Analysis, best: int | None = None) -> None:
        """`best` is the number of states of `best_automaton`, if it is shown."""
        system = analysis.system
        states = system.players[0].diagram.states
        bound, entrants = cover_hellman_bound(system.game, states), entrants_of(analysis, best)
        self.title(
            "Score: the better action's share, in medium and mirror",
            "Score: the better action's share",
        )
        limit = percent(bound, 2)
        named = (f"Cover and Hellman's bound for {states} states, {limit}", f"bound, {limit}")
        self.key([(self._bound, named), (self._chance, "chance")])
        self.least_axes_height = 3.3 * len(entrants)
        width, height = self.size
        tops = height - 0.3 - min(height / len(entrants), 4.2) * np.arange(len(entrants))
        ends = width * np.array([own.score.share if own.score else 0 for own in entrants])
        low, high = tops - 2.05, tops - 1.35
        self._tracks.set_path(boxes(0, low, width, high))
        self._own.set_path(boxes(0, low[0], ends[0], high[0]))
        self._others.set_path(boxes(0, low[1:], ends[1:], high[1:]))
        for line, share in ((self._chance, 0.5), (self._bound, bound)):
            line.set_data(*strands(share * width, np.c_[low - 0.2, high + 0.2]))
        rows = list(zip(tops.tolist(), entrants, strict=True))
        self._left.show((0, top - 0.6, self._name(own, width - 4.3)) for top, own in rows)
        self._right.show((width, top - 0.6, _share(own)) for top, own in rows)
        self._details.show((0, top - 2.75, self._detail(own)) for top, own in rows)
        listed = "; ".join(f"{own.name}: {_share(own)}" for own in entrants)
        self.description = f"The share of the better action. {listed}. The bound is {limit}."

    def _name(self, entrant: Entrant, room: float) -> str:
        fitting = self.font.first_fitting([entrant.name], room)
        return fitting or self.font.cut(entrant.short_name, room)

    def _detail(self, entrant: Entrant) -> str:
        if entrant.score is None:
            return ""
        here, there = map(signed, entrant.score.payoffs)
        plays = "…" if entrant.wait is None else waiting_words(entrant.wait)
        forms = [
            f"W = {here}, in the mirror {there}; waiting time {plays}",
            f"W {here}, mirror {there}, waits {plays}",
            f"W {here}, waits {plays}",
        ]
        return self.font.first_fitting(forms, self.size[0] / SMALL) or forms[-1]

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, best: int | None = None
    ) -> Iterator[Record]:
        for name, _, _, found, plays in entrants_of(analysis, best):
            if found:
                values = (found.share, *found.payoffs, plays)
                quantities = ("score", "W in the medium", "W in the mirror", "plays of waiting")
                for quantity, value in zip(quantities, values, strict=True):
                    yield {"quantity": quantity, "label": name, "value": value}

    @classmethod
    def statements(
        cls, analysis: Analysis, best: int | None = None, run: bool = True
    ) -> Iterator[str]:
        better = better_action(analysis.system.game)
        listed = ", ".join(f"({own.name!r}, {own.code})" for own in entrants_of(analysis, best))
        yield (
            f"for name, entrant in [{listed}]:\n"
            "    here = tw.System(system.game, entrant)\n"
            "    there = tw.System(tw.medium(win=system.game.win.ravel()[::-1]), entrant)\n"
            f"    score = (here.frequencies()[{better}] + there.frequencies()[{1 - better}]) / 2\n"
            '    print(f"{name}, score:", score)\n'
            '    print(f"{name}, W in the medium and the mirror:", here.payoff(), there.payoff())\n'
            '    print(f"{name}, waiting time:", here.waiting_time())'
        )


def entrants_of(analysis: Analysis, best: int | None) -> list[Entrant]:
    """The system's own automaton, L, D and, once it has been found, the best."""

    def entrant(name: str, learner: Learner, code: str, is_sized: bool = True) -> Entrant:
        found, job = score(analysis, learner).value, wait(analysis, learner)
        plays = (job.value or np.inf) if job.done and not job.refusal else None
        size = f", {learner.diagram.states} states" * is_sized
        return Entrant(name + size, name, code, found, plays)

    own = analysis.system.players[0]
    entrants = [entrant(own.name, own, "system.players[0]", is_sized=False)]
    for rival in classical_rivals(own.diagram.states):
        entrants.append(entrant(rival.name, rival, repr(rival)))
    if winner := best_found(analysis, best):
        code = f"tw.best_automaton(system.game, {best}, progress=False)"
        entrants.append(entrant("Best mirrored: sure moves, no trap", winner, code))
    return entrants


def waiting_words(plays: float) -> str:
    return f"{plays:,}" if plays < np.inf else f"over {count(MAX_PLAYS)}"


def _share(entrant: Entrant) -> str:
    return percent(entrant.score.share, 2) if entrant.score else "…"
