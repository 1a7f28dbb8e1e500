"""Who hears whom in a network game: any graph, or one of three shapes that take a line to spell."""

import contextlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints
from ..spec import Packed

MAX_NODES = 100_000


@dataclass(frozen=True, eq=False)
class Network(Packed):
    """A node's neighbours are `neighbours[starts[node] : starts[node + 1]]`, in order.

    For pictures, it may have `places[node, xy]`, or fill a `grid` of (rows, columns) row by row.
    `recipe` names the shape that it was made as.
    """

    starts: Ints
    neighbours: Ints
    places: Floats | None = None
    grid: tuple[int, int] | None = None
    recipe: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        for array in self.arrays:
            checks.read_only(array)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @property
    def arrays(self) -> tuple[np.ndarray, ...]:  # type: ignore[override]
        places = np.zeros(0) if self.places is None else self.places
        return self.starts, self.neighbours, places, np.array(self.grid or ())

    @property
    def nodes(self) -> int:
        return len(self.starts) - 1

    @property
    def edges(self) -> int:
        """One for each neighbour of each node, so an undirected edge counts twice."""
        return len(self.neighbours)

    @property
    def degrees(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def listeners(self) -> Ints:
        """The node to which each of `neighbours` belongs."""
        return np.repeat(np.arange(self.nodes), self.degrees)

    @cached_property
    def spans(self) -> Ints:
        """How far each edge reaches, if the nodes stand round a circle in their order."""
        apart = np.abs(self.neighbours - self.listeners)
        return np.minimum(apart, self.nodes - apart)

    @property
    def is_ring(self) -> bool:
        """Whether nodes hear only the nodes just before and after them."""
        return bool(self.spans.max(initial=0) == 1)

    def agreement(self, actions: Any) -> float:
        """The share of the edges whose ends play the same of `actions[node]`; NaN without edges."""
        actions = np.asarray(actions)
        if actions.shape != (self.nodes,):
            raise ValueError(
                f"actions is {checks.shown(actions.tolist())}, but it must list one action for "
                f"each of the {self.nodes:,} nodes."
            )
        agree = actions[self.neighbours] == actions[self.listeners]
        return float(agree.mean()) if self.edges else float("nan")

    def tolist(self) -> Any:
        if self.recipe:
            return dict(self.recipe)
        listed = [own.tolist() for own in np.split(self.neighbours, self.starts[1:-1])]
        if self.grid:
            return {"neighbours": listed, "grid": list(self.grid)}
        if self.places is not None:
            return {"neighbours": listed, "places": self.places.tolist()}
        return {"neighbours": listed}


def ring(nodes: int) -> Network:
    """Each node hears the one before it, and then the one after."""
    nodes = checks.whole("nodes", nodes, 3, MAX_NODES)
    neighbours = (np.arange(nodes)[:, None] + [-1, 1]) % nodes
    recipe = {"shape": "ring", "nodes": nodes}
    return Network(2 * np.arange(nodes + 1), neighbours.ravel(), recipe=recipe)


def torus(rows: int, columns: int, corners: bool = False) -> Network:
    """Each cell hears the four beside it or, with `corners`, all eight, in reading order."""
    rows = checks.whole("rows", rows, 3, MAX_NODES // 3)
    columns = checks.whole("columns", columns, 3, MAX_NODES // rows)
    corners = checks.flag("corners", corners)
    down, across = np.indices((3, 3)).reshape(2, -1) - 1
    heard = np.isin(abs(down) + abs(across), (1, 2) if corners else 1)
    row, column = np.indices((rows, columns)).reshape(2, -1, 1)
    neighbours = (row + down[heard]) % rows * columns + (column + across[heard]) % columns
    recipe = {"shape": "torus", "rows": rows, "columns": columns, "corners": corners}
    starts = heard.sum() * np.arange(rows * columns + 1)
    return Network(starts, neighbours.ravel(), grid=(rows, columns), recipe=recipe)


def small_world(nodes: int, rewiring: float = 0.1, seed: int = 0) -> Network:
    """After Watts and Strogatz: on a ring, each node is joined to the next two, and with the
    chance `rewiring` an edge leads to any other node instead. Edges that coincide become one.

    Links depend on it, so it draws from `SeedSequence`, whose numbers NumPy never changes.
    """
    nodes = checks.whole("nodes", nodes, 5, MAX_NODES)
    rewiring = checks.number("rewiring", rewiring, 0, 1)
    seed = checks.whole("seed", seed, 0, 2**128)
    luck, aim = np.random.SeedSequence(seed).generate_state(4 * nodes).reshape(2, -1) / 2**32
    near, span = np.divmod(np.arange(2 * nodes), 2)
    far = (near + 1 + np.where(luck < rewiring, (aim * (nodes - 1)).astype(int), span)) % nodes
    pairs = np.sort(np.append(near * nodes + far, far * nodes + near))
    listeners, neighbours = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], nodes)
    recipe = {"shape": "small_world", "nodes": nodes, "rewiring": rewiring, "seed": seed}
    return Network(np.searchsorted(listeners, np.arange(nodes + 1)), neighbours, recipe=recipe)


_SHAPES: dict[str, Callable[..., Network]] = {
    shape.__name__: shape for shape in (ring, torus, small_world)
}


def as_network(graph: Any) -> Network:
    """From a networkx graph, or from any form that `Network.tolist` gives."""
    if isinstance(graph, Network):
        return graph
    if hasattr(graph, "is_directed"):
        return _from_networkx(graph)
    if isinstance(graph, dict) and graph.keys() & {"shape", "neighbours"}:
        # A TypeError is a key that is no name, or neighbours that are no lists.
        with contextlib.suppress(TypeError):
            return _from_dict(**graph)
    raise ValueError(
        f"graph is {checks.shown(graph)}, but it must be a networkx graph, like nx.cycle_graph(8). "
        "For an adjacency matrix or a list of edges, pass nx.Graph(…) of it."
    )


def _from_dict(shape: Any = None, **given: Any) -> Network:
    if shape not in (None, *_SHAPES):
        raise ValueError(f"shape is {checks.shown(shape)}, but it must be one of {list(_SHAPES)}.")
    build = _SHAPES.get(shape, _from_lists)
    known = inspect.signature(build).parameters
    missing = [key for key, own in known.items() if own.default is own.empty and key not in given]
    faults = [f"{key!r} is missing" for key in missing]
    faults += [f"{key!r} is unknown" for key in given if key not in known]
    if faults:
        raise ValueError(f"In graph, {' and '.join(faults)}. It takes {list(known)}.")
    return build(**given)


def _from_networkx(graph: Any) -> Network:
    checks.whole("The number of nodes in graph", len(graph), 1, MAX_NODES)
    number = {node: index for index, node in enumerate(graph)}
    heard = graph.pred if graph.is_directed() else graph.adj
    listed = [[number[other] for other in heard[node]] for node in graph]
    drawn_at = _pairs([place for _, place in graph.nodes(data="pos")])
    cells = _pairs(list(graph))
    if drawn_at is None and cells is not None:
        rows, columns = (len(np.unique(own)) for own in cells.T)
        if rows * columns == len(cells) and (np.lexsort(cells.T[::-1]) == range(len(cells))).all():
            return _from_lists(listed, grid=(rows, columns))
        drawn_at = cells[:, ::-1] * (1, -1) + 0.0
    return _from_lists(listed, places=drawn_at)


def _pairs(values: list[Any]) -> Floats | None:
    """`[node, 2]`, if each of `values` is a pair of numbers."""
    try:
        table = checks.table("places", values)
    except ValueError:
        return None
    return table if table.shape[1:] == (2,) else None


def _from_lists(
    neighbours: Sequence[Sequence[int]], places: Any = None, grid: Any = None
) -> Network:
    nodes = checks.whole("The number of nodes in graph", len(neighbours), 1, MAX_NODES)
    starts, flat = np.cumsum([0, *map(len, neighbours)]), list(chain.from_iterable(neighbours))
    heard = checks.indices("neighbours", flat, nodes, "node") if flat else starts[:0]
    if places is not None and (places := checks.table("places", places)).shape != (nodes, 2):
        raise ValueError(f"places has {checks.size(places.shape)}, but it must have {nodes}×2.")
    if grid is not None:
        grid = tuple(checks.counts("grid", grid, nodes).tolist())
        if len(grid) != 2 or grid[0] * grid[1] != nodes:
            raise ValueError(f"grid is {grid}, but its rows and columns must hold {nodes:,} nodes.")
    return Network(starts, heard, places, grid)
