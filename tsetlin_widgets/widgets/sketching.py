"""From any automaton to a sketch: networkx finds each state its side and its place."""

from dataclasses import replace
from functools import cache
from typing import Any

import networkx as nx

from .. import catalogue, checks
from ..learners import Learner
from ..plots.design_layout import PLACES, SIDE, place_name
from ..plots.lettering import one_line
from ..studies.score import links_between
from .settings import at_most
from .sketch import MAX_NAME, Sketch, State


def checked_sketch(name: str, value: Any) -> Sketch:
    """The check of a setting. It also takes an automaton, and what `to_data` gave."""
    if isinstance(value, Sketch):
        return value
    if isinstance(value, dict):
        return Sketch.from_data(**value)
    if not isinstance(value, Learner) or value.diagram is None or value.actions != 2:
        raise ValueError(
            f"{name} is {checks.shown(value)}, but it must be an automaton with two actions."
        )
    return sketch_of(value)


def sketch_of(learner: Learner, names: list[str] | None = None) -> Sketch:
    """It is mirrored if its two sides are alike. An empty name gives way to that of the place."""
    diagram = learner.diagram
    at_most("states", diagram.states, PLACES)
    places = _places(diagram)
    moves: list[list[list]] = [[[], [], [], []] for _ in places]
    for source, won, target, chance, action in diagram.arrows():
        for own in (0, 1) if action is None else (action,):
            moves[source][2 * own + won].append((places[target], chance))
    firsts = (diagram.draws(state).get(0, 0) for state in range(diagram.states))
    states = list(zip(places, names or _names(diagram), firsts, moves, strict=True))
    starts = [places[diagram.initial_state(action)] for action in (0, 1)]
    sketch = Sketch.from_data(states, starts, False)
    mirrored = sketch.mirroring(True)
    return mirrored if _drawing(mirrored) == _drawing(sketch) else sketch


def tidied(sketch: Sketch) -> Sketch:
    names = [own.name * (own.name != place_name(own.place)) for own in sketch.states]
    tidy = sketch_of(sketch.automaton, names)
    return replace(tidy, mirrored=tidy.mirrored and sketch.mirrored)


@cache
def classical(kind: catalogue.Kind, depth: int) -> Sketch:
    usual = {own.name: own.default for own in kind.parameters}
    return checked_sketch(kind.title, kind.build(2, **{**usual, "depth": depth}))


def drawn_alike(one: Sketch, other: Sketch) -> bool:
    """Whatever their states are called."""
    return _drawing(one) == _drawing(other)


def _drawing(sketch: Sketch) -> tuple:
    def marks(state: State) -> tuple:
        arrows = [{to: round(own, 14) for to, own in sketch.arrow(way)} for way in state.exits]
        return state.place, round(state.first, 14), arrows

    return sketch.starts, *map(marks, sketch.states)


def _places(diagram: Any) -> list[int]:
    """Each action has a side. The more moves a state needs to cross over, the farther out it is."""
    graph = links_between(diagram)
    sure = ({own for own in graph if diagram.draws(own).keys() == {action}} for action in (0, 1))
    first, second = (_distances(graph.to_undirected(), own) for own in sure)
    # A state that draws goes with the nearer action, or else with its half of the list.
    left = {own for own in graph if (first[own], own) < (second[own], len(graph) / 2)}
    sides = []
    for side in (left, set(graph) - left):
        crossing = _distances(graph.reverse(), set(graph) - side)
        sides.append([state for _, state in sorted((crossing[own], own) for own in side)])
    for full, other in (sides, sides[::-1]):
        while len(full) > SIDE:
            other.insert(0, full.pop(0))
    place_of = {own: SIDE * side + at for side in (0, 1) for at, own in enumerate(sides[side])}
    return [place_of[state] for state in graph]


def _distances(graph: nx.Graph, sources: set[int]) -> dict[int, int]:
    found = nx.multi_source_dijkstra_path_length(graph, sources) if sources else {}
    return {state: found.get(state, PLACES) for state in graph}


def _names(diagram: Any) -> list[str]:
    """Its own, if they are more than numbers and stay distinct when they are cut short."""
    given = [one_line(name)[:MAX_NAME].strip() for name in diagram.state_names()]
    are_telling = len(set(given)) == len(given) and not all(map(str.isdigit, given))
    return given if are_telling else [""] * len(given)
