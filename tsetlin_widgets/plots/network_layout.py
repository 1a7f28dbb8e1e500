"""Where the nodes and edges of a network go, in a box that is measured in ems."""

from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from ..checks import Floats, Ints
from ..games.graphs import Network
from .shapes import outlines

_LARGEST_DOT, _SMALLEST_DOT = 2.4, 0.25
# An undirected edge counts twice.
MOST_EDGES_DRAWN = 6_000
_MOST_ARROWS = 300
_MOST_NODES_ON_SPRINGS = 400
_LANDMARKS = 30


class NetworkLayout(NamedTuple):
    """`places[node, xy]`, the diameter of a `dot`, and some or all `edges` and their `length`."""

    places: Floats
    dot: float
    edges: Path
    length: float


def laid_out(network: Network, width: float, height: float) -> NetworkLayout:
    step = 1 + max(network.edges - 1, 0) // MOST_EDGES_DRAWN
    drawn = np.random.default_rng(0).permutation(np.transpose(_edges(network)))[::step]
    near, far, one_way = drawn.T
    if network.places is None and _is_round(network):
        places, dot, lanes = _on_circle(network.nodes, min(width, height) / 2)
        if lanes > 1:
            # The dots of such a band touch, and hide the short edges.
            long = np.hypot(*(places[near] - places[far]).T) > 2 * lanes * dot
            near, far, one_way = near[long], far[long], one_way[long]
        bends = _bends(places[near], places[far], np.minimum(far - near, near - far + len(places)))
    else:
        given = _by_distances(network) if network.places is None else network.places
        places, dot = _fitted(given, width, height)
        bends = (places[near] + places[far]) / 2
    curves = np.stack([places[near], bends, places[far]], axis=1)
    if np.count_nonzero(one_way) <= _MOST_ARROWS:
        curves = np.concatenate([curves, _arrowheads(curves, one_way, min(dot / 3, 0.5))])
    middle = np.array([width, height]) / 2
    edges = outlines(curves + middle, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
    return NetworkLayout(
        places + middle, dot, edges, np.hypot(*(places[near] - places[far]).T).sum()
    )


def _is_round(network: Network) -> bool:
    """Whether it is a ring but for a few edges: most are short, and some close the circle."""
    if network.recipe or network.is_ring or not network.edges:
        return True
    short = network.spans <= np.median(network.degrees)
    closing = abs(network.neighbours - network.listeners) > network.spans
    return bool(short.mean() > 0.7 and (short & closing).any() and network.nodes > 10)


def _edges(network: Network) -> tuple[Ints, Ints, Ints]:
    """Each pair once, the lower node first. Then 1 if only the higher hears, −1 if the lower."""
    source, listener = network.neighbours, network.listeners
    pairs = np.minimum(source, listener) * network.nodes + np.maximum(source, listener)
    distinct, pair_of = np.unique(pairs, return_inverse=True)
    near, far = np.divmod(distinct, network.nodes)
    one_way = np.sign(np.bincount(pair_of, np.sign(listener - source))).astype(int)
    return near[near != far], far[near != far], one_way[near != far]


def _on_circle(nodes: int, radius: float) -> tuple[Floats, float, int]:
    """Clockwise from the top. Dots that would be too small zigzag over several lanes."""
    lanes = 1
    while True:
        spokes = -(-nodes // lanes)
        pitch = min(2 * np.pi * radius / (spokes + 2 * np.pi * lanes), _LARGEST_DOT / 0.8)
        if pitch >= 0.5 or lanes * pitch > 0.4 * radius:
            break
        lanes += 1
    spoke, step = np.divmod(np.arange(nodes), lanes)
    lane = np.where(spoke % 2, lanes - 1 - step, step)
    angle, distance = 2 * np.pi * spoke / spokes, radius - pitch * (lane + 0.5)
    return (distance * [np.sin(angle), np.cos(angle)]).T, (0.8 if lanes == 1 else 1) * pitch, lanes


def _bends(near: Floats, far: Floats, spans: Ints) -> Floats:
    """Edges that skip a node bow inwards, or they would hide behind it."""
    middles = (near + far) / 2
    lengths = np.hypot(*(far - near).T) / np.hypot(*near.T)
    return middles * np.where(spans == 1, 1, np.maximum(1 - 0.9 * lengths, 0.3))[:, None]


def _arrowheads(curves: Floats, one_way: Ints, size: float) -> Floats:
    """Two short strokes at the middle of each edge that has a direction."""
    near, bend, far = curves[one_way != 0].transpose(1, 0, 2)
    tip, along = (near + 2 * bend + far) / 4, (far - near) * one_way[one_way != 0, None]
    along *= size / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    across = along[:, ::-1] * (0.55, -0.55)
    return np.concatenate([np.stack([tip, tip, tip - along + own], 1) for own in (across, -across)])


def _fitted(places: Floats, width: float, height: float) -> tuple[Floats, float]:
    """Centred and scaled to the box, with dots that seldom touch."""
    from scipy.spatial import KDTree

    places = places - (places.min(axis=0) + places.max(axis=0)) / 2
    extent, box = np.ptp(places, axis=0), np.array([width, height])
    places = places / ((extent / box).max() or 1)
    # A tree is slow to search among points that coincide.
    distinct = np.unique(places, axis=0)
    gaps = np.minimum(KDTree(distinct).query(distinct, 2)[0][:, 1], max(box))
    dot = float(np.clip(0.8 * np.quantile(gaps, 0.3), _SMALLEST_DOT, _LARGEST_DOT))
    return places * (1 - dot / min(box)), dot


def _by_distances(network: Network) -> Floats:
    """By springs or, for a large graph, the two main axes of the distances to a few landmarks."""
    import networkx as nx
    from scipy.sparse import csgraph, csr_array

    shape = (network.nodes, network.nodes)
    links = csr_array((np.ones(network.edges), (network.listeners, network.neighbours)), shape)
    chance = np.random.default_rng(0)
    # Unseen edges tie the other components to the largest, or they would drift far away.
    parts = csgraph.connected_components(links, directed=False)[1]
    largest = parts == np.bincount(parts).argmax()
    loose = np.setdiff1d(np.unique(parts, return_index=True)[1], np.flatnonzero(largest))
    anchors = chance.choice(np.flatnonzero(largest), len(loose))
    links += csr_array((np.full(len(loose), 0.3), (loose, anchors)), shape)
    if network.nodes <= _MOST_NODES_ON_SPRINGS:
        places = np.array(list(nx.spring_layout(nx.Graph(links), iterations=150, seed=0).values()))
    else:
        landmarks = chance.choice(network.nodes, _LANDMARKS, replace=False)
        steps = csgraph.shortest_path(links, directed=False, unweighted=True, indices=landmarks).T
        # A little noise parts the nodes that are equally far from every landmark.
        squares = (steps + chance.uniform(-0.3, 0.3, steps.shape)) ** 2
        places = squares - squares.mean(axis=1, keepdims=True)
    # The longest axis lies across, as a panel's does.
    places -= places.mean(axis=0)
    return places @ np.linalg.eigh(places.T @ places)[1][:, :-3:-1]
