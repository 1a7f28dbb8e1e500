"""The order of the states in a band of a state graph, and which merge where `room` is short."""

from typing import Any

import networkx as nx
import numpy as np

from ..learners.state_lines import lines_of

GAP = "⋯"


def place_of(rank: Any, count: int, room: int) -> Any:
    """The place in a band of the state with a given rank, of `count`. The middle ones merge."""
    return rank - np.clip(rank - room // 2, 0, max(count - room, 0))


def level_name(place: int, depth: int, room: int) -> str:
    if depth <= room or place < room // 2:
        return str(place + 1)
    from_end = room - 1 - place
    if place == room // 2:
        return GAP
    return str(depth - from_end) if depth < 1000 else f"n−{from_end}" if from_end else "n"


def by_distance(graph: nx.MultiDiGraph, room: int) -> tuple[dict, set]:
    """Each state's node, by the moves that it takes to leave the action; and the merged states."""
    node_of, merged = {}, set()
    for action, own in enumerate(lines_of(graph)):
        for rank, node in enumerate(own):
            place = int(place_of(rank, len(own), room))
            node_of[node] = (action, place)
            if len(own) > room and place == room // 2:
                merged.add(node)
    return node_of, merged


def in_order(graph: nx.MultiDiGraph, room: int) -> tuple[dict, set]:
    """As `by_distance`, for one band that holds all the states as they were listed."""
    node_of = {node: (0, int(place_of(rank, len(graph), room))) for rank, node in enumerate(graph)}
    return node_of, {node for node in graph if len(graph) > room and node_of[node][1] == room // 2}
