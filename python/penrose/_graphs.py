"""Users' graphs as the flat array that the Rust core takes. It checks their structure."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import shown, whole_array
from ._core import MAX_TILES


def flatten_graph(graph: Any) -> tuple[int, NDArray[np.uint32], Callable[[int], str]]:
    """The number of nodes, the edges as shape (E, 2), and what an error should call a node."""
    if hasattr(graph, "tocoo"):
        if len(graph.shape) != 2 or graph.shape[0] != graph.shape[1]:
            raise ValueError(f"an adjacency matrix must be square, not of shape {graph.shape}")
        return graph.shape[0], np.column_stack(graph.nonzero()).astype(np.uint32), str
    if hasattr(graph, "nodes") and hasattr(graph, "edges"):
        nodes = list(graph.nodes)
        places = {node: place for place, node in enumerate(nodes)}
        ends = np.fromiter((places[end] for edge in graph.edges() for end in edge), np.uint32)
        return len(nodes), ends.reshape(-1, 2), lambda place: shown(nodes[place])
    edges = np.ascontiguousarray(_edge_index(graph).T, np.uint32)
    return int(edges.max()) + 1 if len(edges) else 0, edges, str


def _edge_index(value: Any) -> NDArray[Any]:
    try:
        shape = (len(value), len(value[0]))
    except (TypeError, LookupError):
        raise TypeError(
            "edges must be an array of shape (2, E), a SciPy sparse matrix or a networkx graph, "
            f"not {shown(value)}"
        ) from None
    if shape[0] != 2:
        advice = "; transpose a list of pairs" if shape[1] == 2 else ""
        raise ValueError(f"edges must have shape (2, E), not {shape}{advice}")
    return whole_array("edges", value, shape, 0, MAX_TILES - 1)
