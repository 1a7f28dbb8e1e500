"""The behaviour of an automaton with sure moves: which actions answer which words.

A *word* is a list of outcomes, True for a win. Two states are *alike* if every word leads from
them to the same action. An *event* is a set of words, and a *super-event* a set of endless ones.
The terms follow "Automaton, behaviour of an" in the Encyclopedia of Mathematics.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import checks
from ..checks import Refusal
from .learner import outcomes_of

MAX_BEHAVIOUR_STATES = 200_000


class SureMoves(NamedTuple):
    """`after[won][state]` is the next state, and `initial[action]` the first."""

    action_of: list[int]
    after: tuple[list[int], list[int]]
    initial: list[int]

    def follow(self, state: int, word: Iterable[bool]) -> int:
        for won in word:
            state = self.after[won][state]
        return state


class Difference(NamedTuple):
    """Having begun with the action `start`, two automata answer `word` with these two `actions`."""

    word: list[bool]
    start: int
    actions: tuple[int, int]


@dataclass(frozen=True)
class Event:
    """The words that lead from the starting action `start` to `action`. Ask `word in event`."""

    moves: SureMoves = field(repr=False)
    action: int
    start: int

    def __contains__(self, word: Iterable[bool]) -> bool:
        return self.moves.action_of[self._end_of(word, "word")] == self.action

    def recurs(self, repeated: Iterable[bool], after: Iterable[bool] = ()) -> bool:
        """Whether the action comes infinitely often when `repeated` goes on for ever.

        The word `after` comes first, once. An action in the middle of a repetition counts too.
        """
        word = outcomes_of(repeated, "repeated")
        if not word:
            raise ValueError("repeated is empty, but an endless word needs a win or a loss.")
        state, met = self._end_of(after, "after"), set()
        while state not in met:
            met.add(state)
            state = self.moves.follow(state, word)
        # Only the repetitions that lead from this state back to it are made infinitely often.
        first = state
        while True:
            for won in word:
                state = self.moves.after[won][state]
                if self.moves.action_of[state] == self.action:
                    return True
            if state == first:
                return False

    def _end_of(self, word: Iterable[bool], name: str) -> int:
        return self.moves.follow(self.moves.initial[self.start], outcomes_of(word, name))


def sure_moves(learner: Any) -> SureMoves:
    if getattr(learner, "role", None) != "learner":
        raise ValueError(
            f"other is {checks.shown(learner)}, but it must be an automaton, like linear(2, 3)."
        )
    diagram = learner.diagram
    if diagram and diagram.states > MAX_BEHAVIOUR_STATES:
        raise Refusal(
            f"{learner.name} has {diagram.states:,} states, but behaviour is worked out for at "
            f"most {MAX_BEHAVIOUR_STATES:,}.",
            "Use a smaller depth.",
        )
    if not (diagram and diagram.is_sure):
        raise Refusal(
            f"{learner.name} leaves moves or actions to chance, so a word has no single answer.",
            "Use respond with a seed for one of its answers.",
        )
    action_of, initial, row_starts, targets, _ = learner.automaton.tables
    on_loss, on_win = targets[row_starts[:-1]].reshape(-1, 2).T.tolist()
    return SureMoves(action_of.tolist(), (on_loss, on_win), initial.tolist())


def alike_states(moves: SureMoves) -> list[list[int]]:
    """Hopcroft's refinement: group the states by action, and split a group whenever an outcome
    takes only some of it into another group. The smaller part moves out, so it takes n log n."""
    group_of = {state: moves.action_of[state] for state in _reachable(moves)}
    groups: list[set[int]] = [set() for _ in moves.initial]
    before: list[dict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
    for state, action in group_of.items():
        groups[action].add(state)
        for sources, after in zip(before, moves.after, strict=True):
            sources[after[state]].append(state)
    waiting = list(range(len(groups)))
    while waiting:
        targets = list(groups[waiting.pop()])
        for sources in before:
            entering = defaultdict(set)
            for target in targets:
                for state in sources[target]:
                    entering[group_of[state]].add(state)
            for number, part in entering.items():
                whole = groups[number]
                if len(part) < len(whole):
                    smaller = part if 2 * len(part) <= len(whole) else whole - part
                    whole -= smaller
                    group_of.update(dict.fromkeys(smaller, len(groups)))
                    waiting.append(len(groups))
                    groups.append(smaller)
    return sorted(map(sorted, groups))


def _reachable(moves: SureMoves) -> set[int]:
    met, waiting = set(moves.initial), list(moves.initial)
    while waiting:
        state = waiting.pop()
        new = {after[state] for after in moves.after} - met
        met |= new
        waiting += new
    return met


def difference(ours: SureMoves, theirs: SureMoves, starts: Iterable[int]) -> Difference | None:
    """Hopcroft and Karp's test, breadth first.

    A pair of states is skipped if earlier pairs already link the two: a word that told them apart
    would tell one of those pairs apart, and no later. So there are fewer pairs than states.
    """
    from networkx.utils import UnionFind

    linked = UnionFind()
    # Each pair comes with the index of the pair before it and the outcome, or None and the start.
    pairs: list[tuple[int, int, int | None, int]] = [
        (ours.initial[start], theirs.initial[start], None, start) for start in starts
    ]
    for index, (our, their, earlier, letter) in enumerate(pairs):
        actions = ours.action_of[our], theirs.action_of[their]
        if actions[0] != actions[1]:
            word = []
            while earlier is not None:
                word.append(bool(letter))
                _, _, earlier, letter = pairs[earlier]
            return Difference(word[::-1], letter, actions)
        if linked[our] != linked[~their]:
            linked.union(our, ~their)
            pairs += [
                (ours.after[won][our], theirs.after[won][their], index, won) for won in (1, 0)
            ]
    return None
