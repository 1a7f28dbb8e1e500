"""An automaton of two actions as it is being drawn. Every edit gives a valid one, or is refused.

A state keeps its *place* in the picture for as long as it exists, and arrows point at places.
The left side has the places 0 to 7, from the middle outwards, and the right side 8 to 15.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from .. import checks
from ..exact.rational_chain import fraction_of
from ..learners import Learner, automaton
from ..numerics.work import NoExactResult
from ..plots.design_layout import PLACES, SIDE, place_name
from ..plots.lettering import one_line
from .settings import at_most

MAX_NAME = 24
TITLE = "Your design"
# Each place that an arrow may lead to, with its probability.
Branches = tuple[tuple[int, float], ...]


class Exit(NamedTuple):
    """Where an arrow begins. `action` is None in a state that is sure of its action."""

    place: int
    won: bool
    action: int | None = None


@dataclass(frozen=True)
class State:
    """`first` is its chance of playing the first action, and `moves[2 * action + won]` its arrows.

    Those of an action that it does not play are kept, for when it draws its action again.
    """

    place: int
    name: str
    first: float
    moves: tuple[Branches, ...]

    @cached_property
    def chances(self) -> tuple[float, float]:
        return self.first, float(1 - _meant(self.first))

    @property
    def draws(self) -> bool:
        return 0 < self.first < 1

    @property
    def exits(self) -> list[Exit]:
        actions = (0, 1) if self.draws else (None,)
        return [Exit(self.place, won, action) for action in actions for won in (True, False)]

    def branches(self, won: bool, action: int | None = None) -> Branches:
        return self.moves[2 * (self.first == 0 if action is None else action) + won]

    def reflected(self, name: str) -> "State":
        moves = (*self.moves[2:], *self.moves[:2])
        turned = tuple(tuple((twin(to), chance) for to, chance in own) for own in moves)
        return State(twin(self.place), name, self.chances[1], turned)


@dataclass(frozen=True)
class Sketch:
    """`starts` is the place in which each action starts. If `mirrored`, edits go to both sides."""

    states: tuple[State, ...]
    starts: tuple[int, ...]
    mirrored: bool

    @classmethod
    def from_data(cls, states: Any, starts: Any, mirrored: Any) -> "Sketch":
        """From what `to_data` gave, which a link may have spoilt."""
        at_most("states", len(states), PLACES)
        own = {state.place: state for state in (_checked_state(*fields) for fields in states)}
        targets = {to for state in own.values() for arrow in state.moves for to, _ in arrow}
        if len(own) < len(states) or len(starts) != 2 or targets - own.keys():
            raise ValueError("The design's states, arrows and starts do not go together.")
        sketch = cls((), tuple(map(_place, starts)), False).having(own.values())
        return sketch.mirroring(checks.flag("mirrored", mirrored))

    def to_data(self) -> dict[str, Any]:
        states = [astuple(state) for state in self.states]
        return {"states": states, "starts": self.starts, "mirrored": self.mirrored}

    @cached_property
    def at(self) -> dict[int, State]:
        """The states by their places, in the order in which the automaton numbers them."""
        return {state.place: state for state in self.states}

    @cached_property
    def automaton(self) -> Learner:
        number = {place: state for state, place in enumerate(self.at)}

        def rule(state: State, won: bool) -> Any:
            arrows = (state.branches(won, own.action) for own in state.exits if own.won == won)
            rows = [{number[to]: chance for to, chance in arrow} for arrow in arrows]
            return rows if state.draws else rows[0]

        return automaton(
            action_of=[
                dict(enumerate(own.chances)) if own.draws else int(own.first == 0)
                for own in self.states
            ],
            on_win=[rule(state, True) for state in self.states],
            on_loss=[rule(state, False) for state in self.states],
            initial=[number[place] for place in self.starts],
            names=[state.name for state in self.states],
            name=TITLE,
        )

    def arrow(self, way: Exit) -> Branches:
        return self.at[way.place].branches(way.won, way.action)

    @property
    def free_places(self) -> list[int]:
        """The innermost free place of each side that has one."""
        sides = (range(SIDE), range(SIDE, PLACES))
        return [min(free) for side in sides if (free := set(side) - self.at.keys())]

    def having(self, states: Iterable[State]) -> "Sketch":
        """With these states. A start that is no longer possible goes to the innermost that is."""
        states = sorted(states, key=lambda state: state.place)
        names = [state.name for state in states]
        for name in (name for name in names if names.count(name) > 1):
            raise ValueError(f"Another state is called “{name}”. Give each its own name.")
        starts = []
        for action, start in enumerate(self.starts):
            able = [state.place for state in states if state.chances[action]]
            if not able:
                raise ValueError(
                    f"No state would play action {action + 1}. Give it to another state first."
                )
            ranked = [(own != start, own % SIDE, own // SIDE != action, own) for own in able]
            starts.append(min(ranked)[-1])
        return replace(self, states=tuple(states), starts=tuple(starts))

    def mirroring(self, mirrored: bool) -> "Sketch":
        """To begin mirroring is to copy the left side to the right, and to fill its own gaps."""
        sketch = replace(self, mirrored=mirrored)
        leading = (own for own in self.states if own.place < SIDE or twin(own.place) not in self.at)
        sketch = sketch._with(*leading)
        return sketch.starting(0, sketch.starts[0])

    def starting(self, action: int, place: int) -> "Sketch":
        other = twin(place) if self.mirrored else self.starts[1 - action]
        return replace(self, starts=(other, place) if action else (place, other))

    def adding(self, place: int) -> "Sketch":
        """The new state stays after a win, and steps towards the middle after a loss."""
        inner = (own for own in self.at if own // SIDE == place // SIDE and own < place)
        moves = (((max(inner, default=place), 1.0),), ((place, 1.0),)) * 2
        return self._with(State(place, self._name_for(place), float(place < SIDE), moves))

    def removing(self, place: int) -> "Sketch":
        """The arrows that led to it turn back to where they begin."""
        gone = {place, twin(place)} if self.mirrored else {place}
        if len(self.states) - len(gone) < 2:
            raise ValueError("A design needs two states at least.")

        def without(state: State) -> State:
            moves = (
                _merged((state.place if to in gone else to, chance) for to, chance in arrow)
                for arrow in state.moves
            )
            return replace(state, moves=tuple(moves))

        return self.having(without(own) for own in self.states if own.place not in gone)

    def naming(self, place: int, name: str) -> "Sketch":
        """An empty name gives the state that of its place again."""
        named = replace(self.at[place], name=_checked_name(name) or place_name(place))
        return self.having({**self.at, place: named}.values())

    def playing(self, place: int, first: float) -> "Sketch":
        return self._with(replace(self.at[place], first=first))

    def pointing(self, way: Exit, target: int) -> "Sketch":
        return self._with_arrow(way, [(target, 1.0)])

    def splitting(self, way: Exit, target: int | None = None) -> "Sketch":
        """With one more branch, to `target` or to the nearest state that has none."""
        arrow = self.arrow(way)
        others = [place for place in self.at if place not in dict(arrow)]
        if target is None and not others:
            raise ValueError("This arrow has a branch to every state already.")
        if target is None:
            target = min(others, key=lambda own: abs(_across(own) - _across(way.place)))
        if target not in others:
            raise ValueError(f"This arrow leads to {self.at[target].name} already.")
        share = round(1 / (len(arrow) + 1), 2)
        return self._with_arrow(way, _filled((*arrow, (target, share)), {target: share}))

    def rerouting(self, way: Exit, branch: int, target: int) -> "Sketch":
        arrow = list(self.arrow(way))
        arrow[branch] = target, arrow[branch][1]
        return self._with_arrow(way, arrow)

    def weighting(self, way: Exit, branch: int, chance: float) -> "Sketch":
        """Later branches give way if they can, so that a list can be typed from the top down."""
        arrow = self.arrow(way)
        target = arrow[branch][0]
        fixed = {**dict(arrow[:branch]), target: chance}
        if len(fixed) == len(arrow) or sum(map(_meant, fixed.values())) > 1:
            fixed = {target: chance}
        return self._with_arrow(way, _filled(arrow, fixed))

    def _with_arrow(self, way: Exit, branches: Iterable[tuple[int, float]]) -> "Sketch":
        state, arrow = self.at[way.place], _merged(branches)
        moves = list(state.moves)
        for action in (0, 1) if way.action is None else (way.action,):
            moves[2 * action + way.won] = arrow
        return self._with(replace(state, moves=tuple(moves)))

    def _with(self, *changed: State) -> "Sketch":
        states = dict(self.at)
        for state in changed:
            states[state.place] = state
            # The right side is always made from the left, as it is when a link is opened.
            sources = (state.place, twin(state.place))[: 1 + (state.place >= SIDE)]
            for place in sources if self.mirrored else ():
                states[twin(place)] = states[place].reflected(self._name_for(twin(place)))
        sketch = self.having(states.values())
        return sketch.starting(0, sketch.starts[0])

    def _name_for(self, place: int) -> str:
        if place in self.at:
            return self.at[place].name
        name = place_name(place)
        while any(state.name == name for state in self.states):
            name += "′"
        return name


def twin(place: int) -> int:
    return (place + SIDE) % PLACES


def _across(place: int) -> int:
    """Its position from left to right."""
    return place if place >= SIDE else SIDE - 1 - place


def _meant(chance: float) -> Fraction:
    """The fraction or the decimal that was typed. In floats, 1 − 0.9 is 0.09999999999999998."""
    try:
        return fraction_of(chance)
    except NoExactResult:
        return Fraction(chance)


def _filled(arrow: Branches, fixed: dict[int, float]) -> Branches:
    """The branches that are not `fixed` share what is left, in the proportions that they had."""
    free = {to: _meant(chance) for to, chance in arrow if to not in fixed}
    left, total = 1 - sum(map(_meant, fixed.values())), sum(free.values())
    chances = {to: float(left * chance / total) for to, chance in free.items()} | fixed
    return tuple((to, chances[to]) for to, _ in arrow)


def _merged(branches: Iterable[tuple[int, float]]) -> Branches:
    chances: dict[int, Fraction] = {}
    for target, chance in branches:
        if chance:
            chances[target] = chances.get(target, 0) + _meant(chance)
    return tuple((to, float(own) if len(chances) > 1 else 1.0) for to, own in chances.items())


def _place(value: Any) -> int:
    return checks.whole("A state's place", value, 0, PLACES - 1)


def _checked_name(typed: str) -> str:
    name = "".join(filter(str.isprintable, one_line(typed)))
    if len(name) > MAX_NAME:
        raise ValueError(f"This name has {len(name):,} characters, but {MAX_NAME} is the most.")
    return one_line(name)


def _checked_state(place: Any, name: Any, first: Any, moves: Any) -> State:
    arrows = [
        [(_place(to), checks.number("A probability", chance, 0, 1)) for to, chance in arrow]
        for arrow in moves
    ]
    sums = [sum(chance for _, chance in arrow) for arrow in arrows]
    if len(sums) != 4 or max(abs(own - 1) for own in sums) > checks.ROW_SUM_TOLERANCE:
        raise ValueError("A state needs four arrows, whose probabilities each sum to 1.")
    name = _checked_name(str(name)) or place_name(_place(place))
    first = checks.number("A state's chance of action 1", first, 0, 1)
    return State(_place(place), name, first, tuple(map(_merged, arrows)))
