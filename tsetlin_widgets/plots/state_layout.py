"""Where a state graph's nodes and arrows go.

Each action has a band, with its states in a line from the middle of the picture outwards. The
bands go round the middle clockwise, so two actions make one line. States that do not fit are
merged into one node, drawn as an ellipsis. If states draw their action, all share one band.
"""

import math
from functools import lru_cache

import networkx as nx
import numpy as np

from ..checks import Floats
from ..learners import Diagram
from ..learners.arrow_labels import arrow_label
from .arrows import Curve, Points, arc, loop
from .lettering import SMALL, SMALL_LINE, Font, one_line
from .state_order import GAP, by_distance, in_order, level_name, place_of
from .style import percent

# B's random choice is drawn once, as a node of its own, instead of as an arrow for every pair.
HUB = (-1, 0)
_LEAST_PITCH = 3.1
_HEADING_LINE = 1.4
# A band of this height holds a heading, nodes with legible names, and low bars.
LEAST_BAND = 4.2


class StateLayout:
    """All lengths are in ems. A node is `(action, place in the band)`.

    Discs grow to hold long names. If they cannot, they hold numbers, which `notes` spell out.
    """

    def __init__(
        self, automaton: Diagram, width: float, height: float, bars: bool, font: Font
    ) -> None:
        self.automaton, self._ladder = automaton, automaton.ladder
        actions = 1 if automaton.draws_actions else automaton.actions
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

        room = int((band.real - 1.2) / (_LEAST_PITCH + automaton.draws_actions))
        self.graph = self._merged_graph(max(room, 4 if band.real > 11 else 3))
        self.nodes = [node for node in sorted(self.graph) if node != HUB]
        # From the top of a band: the heading, the nodes with their arrows, the bars.
        heights = (3.7, 7, 15)
        self.heading_drop = float(np.interp(band.imag, heights, (0.62, 1.1, 1.3)))
        self.bar_height = float(np.interp(band.imag, heights, (0.45, 1.5, 3.65))) * bars
        self._floor = float(np.interp(band.imag, heights, (0.12, 0.3, 0.3)))
        heading = float(np.interp(band.imag, heights, (1.15, 1.7, 1.7)))
        self._captions = self._drawn_actions()
        if self._captions:
            heading += _HEADING_LINE * ((automaton.actions - 1) // 2) + 0.5
            heading += SMALL_LINE * max(map(len, self._captions.values()))
        self._caption_top = band.imag - heading
        self._headroom = max(band.imag - self.bar_height - self._floor - heading, 0.2) / 2
        longest = max(place for _, place in self.graph) + 1
        pitch = self._size_nodes((band.real - 0.3) / (longest + 0.45), font)
        self._pitch = pitch
        # Arrows between rows cut the inner corner of a band, where no heading may stand.
        self.crossing = 0.5 * pitch * (rows > 1)
        # One band for all is filled from its middle.
        indent = (band.real - longest * pitch) / 2 * automaton.draws_actions
        self._index = {node: index for index, node in enumerate(self.nodes)}
        self._at = {HUB: complex(width / 2, height / 2 - band.imag / 2 + self._row_height)}
        for action, place in self.nodes:
            inner = self.band_corners[action] + (band.real if self.sides[action] < 0 else 0)
            outward = self.sides[action] * (place + 0.5) * pitch + indent
            self._at[action, place] = inner + complex(outward, self._row_height)
        self.centres = np.array([self._at[node] for node in self.nodes])
        self.bar_bases = self.band_corners[[action for action, _ in self.nodes]].imag + self._floor
        self.hub = self._at[HUB] if self._has_hub else None

    @property
    def heading_room(self) -> float:
        return self.band_size.real / (1 + bool(self._captions)) - self.crossing - 0.5

    @property
    def heading_places(self) -> Points:
        """The middle of each action's heading."""
        width, top = self.band_size.real, self.band_size.imag - self.heading_drop
        if self._captions:
            rows, columns = np.divmod(np.arange(self.automaton.actions), 2)
            return (0.25 + 0.5 * columns) * width + 1j * (top - _HEADING_LINE * rows)
        return (
            self.band_corners + complex(width / 2, top) + self.crossing / 2 * np.array(self.sides)
        )

    def captions(self) -> list[tuple[complex, str]]:
        """Above each state, line by line, what it plays, unless its band says so."""
        return [
            (complex(self._at[node].real, self._caption_top + SMALL_LINE * (rise + 0.5)), line)
            for node, lines in self._captions.items()
            for rise, line in enumerate(reversed(lines))
        ]

    def _drawn_actions(self) -> dict[tuple[int, int], list[str]]:
        captions = {}
        for state, node in enumerate(self._node_of_state if self.automaton.draws_actions else ()):
            if self.graph.nodes[node]["label"] != GAP:
                draws = self.automaton.draws(state)
                lines = [f"{action + 1}: {percent(share)}" for action, share in draws.items()]
                captions[node] = lines if len(lines) <= 4 else [*lines[:3], GAP]
        return captions

    def _size_nodes(self, widest_pitch: float, font: Font) -> float:
        """Settle the radius and the labels, and return the distance between nodes."""
        pitch = min(widest_pitch, 12 if self._captions else 7.5)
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
            return self._index[action, place_of(level - 1, self._ladder.levels, self._room)]
        return self._index[self._node_of_state[state]]

    def totals(self, occupancy: Floats) -> Floats:
        """Each node's share of the time, from each state's."""
        if self._ladder:
            depth = self._ladder.levels
            places = place_of(np.arange(depth), depth, self._room)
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
            names = {node: level_name(node[1] - 1, depth, room) for node in full}
        else:
            full = automaton.graph()
            node_of, merged = (in_order if automaton.draws_actions else by_distance)(full, room)
            self._node_of_state = [node_of[node] for node in full]
            self._names = list(map(one_line, automaton.state_names()))
            shown = zip(full, self._names, strict=True)
            names = {node: GAP if node in merged else name for node, name in shown}
        graph = nx.MultiDiGraph()
        graph.add_nodes_from((node_of[node], {"label": names[node]}) for node in full)
        for source, target, data in full.edges(data=True):
            start, end, won = node_of[source], node_of[target], data["won"]
            if self._has_hub and not won and start[1] == 0:
                graph.add_edges_from([(start, HUB, won), (HUB, end, won)], texts=[])
            elif start != end or names[source] != GAP:
                texts = graph.get_edge_data(start, end, won, {"texts": []})["texts"]
                if not self._ladder and GAP not in (names[source], names[target]):
                    texts.append(arrow_label(data["probability"], data.get("action"), digits=2))
                graph.add_edge(start, end, won, texts=texts)
        return graph

    def arrows(self, won: bool) -> list[tuple[Curve, str]]:
        """The curve and the label of each move on a win, or on a loss."""
        return [
            (self._curve(start, end, won), ", ".join(filter(None, texts)))
            for start, end, key, texts in self.graph.edges(keys=True, data="texts")
            if key == won
        ]

    def _curve(self, start: tuple[int, int], end: tuple[int, int], won: bool) -> Curve:
        here, there, radius = self._at[start], self._at[end], self.radius
        # Where a win and a loss share a way, the loss takes the inner lane.
        lane = 0.55 if not won and self.graph.has_edge(start, end, True) else 1.0
        if start == end:
            # A loop inside another would leave no room for its probability.
            labelled = lane < 1 and not self._ladder
            if labelled or self._captions or (start[0], start[1] + 1) in self._index:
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


def radius_around(label: str, font: Font) -> float:
    """Of the circle that holds `label` at a size of one em."""
    half_height = 0.3 + 0.5 * SMALL_LINE / SMALL * label.count("\n")
    return math.hypot(font.width(label) / 2, half_height)


def _roundest(name: str, font: Font) -> str:
    """`name` on as many lines as make the smallest disc."""
    folds = (font.folded(name, font.width(name) * share, 3) for share in (1.01, 0.75, 0.6, 0.45))
    return min(filter(None, folds), key=lambda label: radius_around(label, font), default=name)


state_layout = lru_cache(maxsize=32)(StateLayout)
