"""Where a state graph's nodes and arrows go.

Each action has a band, with its states in a line from the middle of the picture outwards. The
bands go round the middle clockwise, so two actions make one line. States that do not fit are
merged into one node, drawn as an ellipsis.
"""

import math
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np

from ..checks import Floats
from ..learners import Automaton
from .arrows import Curve, arc, loop
from .lettering import SMALL, SMALL_LINE, Font, one_line

GAP = "⋯"
# B's random choice is drawn once, as a node of its own, instead of as an arrow for every pair.
HUB = (-1, 0)
_LEAST_PITCH = 3.1
# A band of this height holds a heading, nodes with legible names, and low bars.
LEAST_BAND = 4.2


class StateLayout:
    """All lengths are in ems. A node is `(action, place in the band)`.

    Discs grow to hold long names. If they cannot, they hold numbers, which `notes` spell out.
    """

    def __init__(
        self, automaton: Automaton, width: float, height: float, bars: bool, font: Font
    ) -> None:
        self.automaton, self._ladder, actions = automaton, automaton.ladder, automaton.actions
        self.rows = rows = (actions + 1) // 2
        self._has_hub = bool(self._ladder and self._ladder.has_hub and actions > 1)
        middle = 0.7 if rows == 1 and not self._has_hub else min(0.09 * width, 5.0)
        band = complex((width - middle) / 2 if actions > 1 else width, (height + 0.4) / rows - 0.4)
        self.band_size = band
        self.sides = [-1 if actions > 1 and not 1 <= a <= rows else 1 for a in range(actions)]
        self.band_corners = np.array(
            [
                complex(
                    0 if side < 0 else width - band.real,
                    height
                    - band.imag
                    - (band.imag + 0.4) * (a - 1 if side > 0 and a else -a % actions),
                )
                for a, side in enumerate(self.sides)
            ]
        )

        room = int((band.real - 1.2) / _LEAST_PITCH)
        self.graph = self._merged_graph(max(room, 4 if band.real > 11 else 3))
        self.nodes = [node for node in sorted(self.graph) if node != HUB]
        # From the top of a band: the heading, the nodes with their arrows, the bars.
        heights = (3.7, 7, 15)
        self.heading_drop = float(np.interp(band.imag, heights, (0.62, 1.1, 1.3)))
        self.bar_height = float(np.interp(band.imag, heights, (0.45, 1.5, 3.65))) * bars
        self._floor = float(np.interp(band.imag, heights, (0.12, 0.3, 0.3)))
        heading = float(np.interp(band.imag, heights, (1.15, 1.7, 1.7)))
        self._headroom = max(band.imag - self.bar_height - self._floor - heading, 0.2) / 2
        longest = max(place for _, place in self.graph) + 1
        pitch = self._size_nodes((band.real - 0.3) / (longest + 0.45), font)
        self._pitch = pitch
        # Arrows between rows cut the inner corner of a band, where no heading may stand.
        self.crossing = 0.5 * pitch * (rows > 1)
        self._index = {node: index for index, node in enumerate(self.nodes)}
        self._at = {HUB: complex(width / 2, height / 2 - band.imag / 2 + self._row_height)}
        for action, place in self.nodes:
            inner = self.band_corners[action] + (band.real if self.sides[action] < 0 else 0)
            outward = self.sides[action] * (place + 0.5) * pitch
            self._at[action, place] = inner + complex(outward, self._row_height)
        self.centres = np.array([self._at[node] for node in self.nodes])
        self.bar_bases = self.band_corners[[action for action, _ in self.nodes]].imag + self._floor
        self.hub = self._at[HUB] if self._has_hub else None

    def _size_nodes(self, widest_pitch: float, font: Font) -> float:
        """Settle the radius and the labels, and return the distance between nodes."""
        pitch = min(widest_pitch, 7.5)
        legible = min(0.74, 0.33 * pitch, 0.74 * self._headroom)
        self.radius = max(min(0.27 * pitch, 0.58 * self._headroom, 1.45), legible)
        names = [self.graph.nodes[node]["label"] for node in self.nodes]
        self.labels, self.notes = names, []
        if self._ladder or all(name.isdigit() or name == GAP for name in names):
            return pitch
        largest = max(min(0.37 * widest_pitch, 0.62 * self._headroom, 3.2), self.radius)
        for scale in (0.9, SMALL):
            folded = [_roundest(name, font) for name in names]
            radius = max(radius_around(name, font) for name in folded) * scale + 0.12
            if radius <= largest:
                self.labels, self.radius = folded, max(radius, self.radius)
                return min(widest_pitch, max(pitch, 3.4 * radius))
        states = {node: state for state, node in enumerate(self._node_of_state)}
        numbers = [str(states[node] + 1) for node in self.nodes]
        self.labels = [
            GAP if name == GAP else own for name, own in zip(names, numbers, strict=True)
        ]
        spelt = sorted(zip(map(states.get, self.nodes), numbers, names, strict=True))
        self.notes = [f"{number}: {name}" for _, number, name in spelt if name != GAP]
        return pitch

    @property
    def _row_height(self) -> float:
        return self.bar_height + self._floor + 0.1 + self._headroom

    def name_of(self, state: int) -> str:
        """Its level, or its own name."""
        if self._ladder:
            return str(self._ladder.node(state)[1])
        return self._names[state]

    def node_of(self, state: int) -> int:
        """The index in `nodes` that stands for a state."""
        if self._ladder:
            action, level = self._ladder.node(state)
            return self._index[action, _place(level - 1, self._ladder.levels, self._room)]
        return self._index[self._node_of_state[state]]

    def totals(self, occupancy: Floats) -> Floats:
        """Each node's share of the time, from each state's."""
        if self._ladder:
            depth = self._ladder.levels
            places = _place(np.arange(depth), depth, self._room)
            firsts = np.unique(places, return_index=True)[1]
            return np.add.reduceat(occupancy.reshape(-1, depth), firsts, axis=1).ravel()
        return np.bincount([self._index[node] for node in self._node_of_state], occupancy)

    def _merged_graph(self, room: int) -> nx.MultiDiGraph:
        """The state graph with at most `room` nodes to an action. Edges are keyed by `won`."""
        self._room, automaton = room, self.automaton
        if self._ladder:
            depth = self._ladder.levels
            full = self._ladder.with_levels(min(depth, room)).graph()
            node_of = {(action, level): (action, level - 1) for action, level in full}
            names = {node: _level_name(node[1] - 1, depth, room) for node in full}
        else:
            full = automaton.graph()
            node_of, merged = _by_distance(full, room)
            self._node_of_state = [node_of[node] for node in full]
            self._names = state_names(automaton)
            shown = zip(full, self._names, strict=True)
            names = {node: GAP if node in merged else name for node, name in shown}
        graph = nx.MultiDiGraph()
        graph.add_nodes_from((node_of[node], {"label": names[node]}) for node in full)
        for source, target, data in full.edges(data=True):
            start, end, won = node_of[source], node_of[target], data["won"]
            if self._has_hub and not won and start[1] == 0:
                graph.add_edges_from([(start, HUB, won), (HUB, end, won)], probability=1)
            elif start != end or names[source] != GAP:
                graph.add_edge(start, end, won, probability=data["probability"])
        return graph

    def arrows(self, won: bool) -> list[tuple[Curve, float]]:
        """The curve and the probability of each move on a win, or on a loss."""
        return [
            (self._curve(start, end, won), chance)
            for start, end, key, chance in self.graph.edges(keys=True, data="probability")
            if key == won
        ]

    def _curve(self, start: tuple[int, int], end: tuple[int, int], won: bool) -> Curve:
        here, there, radius = self._at[start], self._at[end], self.radius
        # Where a win and a loss share a way, the loss takes the inner lane.
        lane = 0.55 if not won and self.graph.has_edge(start, end, True) else 1.0
        if start == end:
            # A loop inside another would leave no room for its probability.
            labelled = lane < 1 and not self._ladder
            if labelled or (start[0], start[1] + 1) in self._index:
                # It leaves room for a probability at its tip.
                free = 0.9 * (self._headroom - radius)
                reach = min(max(free - 0.9 * (not self._ladder), 0.5 * free), 1.3 * radius)
                return loop(here, 1j if won else -1j, radius, reach)
            reach = min(0.95 * self._pitch - radius - 0.1, 1.7 * radius)
            return loop(here, self.sides[start[0]], radius, lane * reach)
        if HUB in (start, end):
            radii = (0.75, radius) if start == HUB else (radius, 0.75)
            return arc(here, there, min(0.12 * abs(there - here), 0.6), radii)
        span = abs(there - here)
        if abs(here.imag - there.imag) > 1e-9:
            # Between rows, keep to the middle of the picture, away from bars and headings.
            beside = self.sides[start[0]] == self.sides[end[0]]
            inward = -self.sides[start[0]] * np.sign(here.imag - there.imag)
            bulge = inward * (0.5 * self._pitch + 0.6) if beside else 0.4
            return arc(here, there, lane * bulge, (radius, radius))
        steps = max(1.0, span / self._pitch)
        nearest = min(0.62 * self._headroom, 0.3 * self._pitch, 1.3 * radius)
        rise = nearest + (self._headroom - nearest) * (1 - steps**-0.8) * (start[1] + end[1] > 0)
        over = end[1] > start[1] if start[0] == end[0] else there.real > here.real
        leftwards = there.real < here.real
        return arc(here, there, lane * rise * (1 if over != leftwards else -1), (radius, radius))


def _place(rank: Any, count: int, room: int) -> Any:
    """The place in a band of the state with a given rank, of `count`. The middle ones merge."""
    return rank - np.clip(rank - room // 2, 0, max(count - room, 0))


def _level_name(place: int, depth: int, room: int) -> str:
    if depth <= room or place < room // 2:
        return str(place + 1)
    from_end = room - 1 - place
    if place == room // 2:
        return GAP
    return str(depth - from_end) if depth < 1000 else f"n−{from_end}" if from_end else "n"


def _by_distance(graph: nx.MultiDiGraph, room: int) -> tuple[dict, set]:
    """Each state's node, by the moves that it takes to leave the action; and the merged states."""
    action_of = nx.get_node_attributes(graph, "action")
    within = nx.DiGraph((b, a) for a, b in graph.edges() if action_of[a] == action_of[b])
    within.add_nodes_from(graph)
    exits = {a for a, b in graph.edges() if action_of[a] != action_of[b]}
    distance = nx.multi_source_dijkstra_path_length(within, exits) if exits else {}
    node_of, merged = {}, set()
    for action in set(action_of.values()):
        own = [node for node in graph if action_of[node] == action]
        own.sort(
            key=lambda node: (distance.get(node, len(graph)), not graph.nodes[node]["initial"])
        )
        for rank, node in enumerate(own):
            place = int(_place(rank, len(own), room))
            node_of[node] = (action, place)
            if len(own) > room and place == room // 2:
                merged.add(node)
    return node_of, merged


def state_names(automaton: Automaton) -> list[str]:
    """Pictures count from 1. In `(action, level)`, the band already says the action."""
    nodes: list[Any] = list(map(automaton.node, range(automaton.states)))
    if nodes == list(range(len(nodes))):
        return [str(state + 1) for state in range(len(nodes))]
    return [
        one_line(str(node[1] if _is_level(node, automaton.action_in(state)) else node))
        for state, node in enumerate(nodes)
    ]


def _is_level(node: Any, action: int) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and node[0] == action


def radius_around(label: str, font: Font) -> float:
    """Of the circle that holds `label` at a size of one em."""
    half_height = 0.3 + 0.5 * SMALL_LINE / SMALL * label.count("\n")
    return math.hypot(font.width(label) / 2, half_height)


def _roundest(name: str, font: Font) -> str:
    """`name` on as many lines as make the smallest disc."""
    folds = (font.folded(name, font.width(name) * share, 3) for share in (1.01, 0.75, 0.6, 0.45))
    return min(filter(None, folds), key=lambda label: radius_around(label, font), default=name)


state_layout = lru_cache(maxsize=32)(StateLayout)
