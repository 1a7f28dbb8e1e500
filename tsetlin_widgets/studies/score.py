"""How well an automaton of two actions does when it cannot know which is the better.

It is scored in a medium and in the mirror image of that, where the actions have changed places.
"""

from functools import partial
from typing import Any, NamedTuple

import networkx as nx

from ..games import Game, medium
from ..learners import Learner, krinsky, linear
from ..numerics.work import Limits, Work
from ..system import TOLERANCE, System
from .analysis import Analysis
from .jobs import Job
from .synthesis import search_automata


class Score(NamedTuple):
    """W and the better action's share, each in the medium and in its mirror image."""

    payoffs: tuple[float, ...]
    shares: tuple[float, ...]

    @property
    def share(self) -> float:
        return sum(self.shares) / 2


class Flaws(NamedTuple):
    """States that no start leads to, and those of traps.

    A trap is a group that is never left, and that shuts out an action or another such group. A
    single state that is never left is one too.
    """

    unreachable: list[int]
    trapped: list[int]


def win_chances(game: Game) -> list[float]:
    return game.outcomes[0, :, 1].tolist()


def mirror_image(game: Game) -> Game:
    return medium(win=win_chances(game)[::-1])


def better_action(game: Game) -> int:
    """The first, if they are equally good."""
    first, second = win_chances(game)
    return int(second > first)


def classical_rivals(states: int) -> list[Learner]:
    """L and D with as many states, or with one fewer."""
    return [kind(2, max(states // 2, 1)) for kind in (linear, krinsky)]


def score(analysis: Analysis, learner: Learner) -> Job[Score]:
    game = analysis.system.game
    begin = partial(_score, _system(analysis, learner), analysis.limits)
    return analysis.ask(("score", game, learner), begin, lasting=True)


def wait(analysis: Analysis, learner: Learner) -> Job[int | None]:
    """The waiting time of the analysis's own player, or of a rival in its medium."""
    if learner is analysis.system.players[0]:
        return analysis.waiting_time()
    system = _system(analysis, learner)
    begin = partial(system.solve_waiting_time, TOLERANCE, 0, analysis.limits)
    return analysis.ask(("wait", system), begin, lasting=True)


def search(analysis: Analysis, states: int) -> Job[Any]:
    """Its value is the fraction that is done, and in the end the best automaton."""
    game = analysis.system.game
    return analysis.ask(("search", game, states), partial(_search, game, states), lasting=True)


def best_found(analysis: Analysis, states: int | None) -> Learner | None:
    """None until the search has ended, or if there is none."""
    job = search(analysis, states) if states else None
    return job.value if job and job.done and not job.refusal else None


def _search(game: Game, states: int) -> Work[Any]:
    """It reports only tenths, since each report has the pictures drawn again."""
    work, reported = search_automata(game, states), 0
    while True:
        try:
            tenths = int(10 * next(work))
        except StopIteration as end:
            return end.value
        yield tenths / 10 if tenths > reported else None
        reported = tenths


def _system(analysis: Analysis, learner: Learner) -> System:
    own = analysis.system
    return own if learner is own.players[0] and own.start is None else System(own.game, learner)


def _score(system: System, limits: Limits) -> Work[Score]:
    payoffs, shares, better = [], [], better_action(system.game)
    mirrored = System(mirror_image(system.game), *system.players)
    for own, action in ((system, better), (mirrored, 1 - better)):
        payoffs.append((yield from own.solve_payoff(0, limits)))
        shares.append(float((yield from own.solve_shares(0, limits))[action]))
    return Score(tuple(payoffs), tuple(shares))


def links_between(diagram: Any) -> nx.DiGraph:
    """Which states can follow which, by their numbers."""
    graph = nx.empty_graph(diagram.states, nx.DiGraph)
    graph.add_edges_from((arrow.source, arrow.target) for arrow in diagram.arrows())
    return graph


def flaws(diagram: Any) -> Flaws:
    graph = links_between(diagram)
    starts = {diagram.initial_state(action) for action in range(diagram.actions)}
    reached = starts.union(*(nx.descendants(graph, start) for start in starts))
    closed = [group for group in nx.attracting_components(graph) if group <= reached]
    kept = set().union(*closed)
    played = set().union(*map(diagram.draws, kept))
    is_sound = len(closed) == 1 and len(kept) > 1 and len(played) == diagram.actions
    return Flaws(sorted(set(graph) - reached), [] if is_sound else sorted(kept))
