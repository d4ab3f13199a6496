"""Users' graphs as the list of edges that the Rust core takes. It checks their structure."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import shown, whole_array
from ._core import MAX_TILES, Tiling


def core_of_graph(graph: Any) -> Tiling:
    name_of: Callable[[int], str] = str
    if hasattr(graph, "tocoo"):
        if len(graph.shape) != 2 or graph.shape[0] != graph.shape[1]:
            raise ValueError(f"an adjacency matrix must be square, not of shape {graph.shape}")
        nodes, pairs = graph.shape[0], np.column_stack(graph.nonzero())
    elif hasattr(graph, "nodes") and hasattr(graph, "edges"):
        labels = list(graph.nodes)
        places = {label: place for place, label in enumerate(labels)}
        pairs = np.fromiter((places[edge[end]] for edge in graph.edges() for end in (0, 1)), int)
        nodes, name_of = len(labels), lambda place: shown(labels[place])
    else:
        pairs = _edge_index(graph).T
        nodes = int(pairs.max()) + 1 if len(pairs) else 0
    return Tiling.from_graph(nodes, pairs.astype(np.uint32, "C").ravel(), name_of)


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
