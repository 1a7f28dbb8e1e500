"""The order in which pictures line up the states of each action."""

from typing import Any


def lines_of(graph: Any) -> list[list[Any]]:
    """For each action, the nodes of a state graph by the moves that it takes to leave it."""
    import networkx as nx

    action_of = nx.get_node_attributes(graph, "action")
    within = nx.DiGraph((b, a) for a, b in graph.edges() if action_of[a] == action_of[b])
    within.add_nodes_from(graph)
    exits = {a for a, b in graph.edges() if action_of[a] != action_of[b]}
    distance = nx.multi_source_dijkstra_path_length(within, exits) if exits else {}
    lines: list[list[Any]] = [[] for _ in set(action_of.values())]
    for node in sorted(
        graph, key=lambda node: (distance.get(node, len(graph)), not graph.nodes[node]["initial"])
    ):
        lines[action_of[node]].append(node)
    return lines
