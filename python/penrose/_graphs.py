"""Users' graphs as the list of edges that the Rust core takes. It checks their structure."""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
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
        pairs = _pairs(graph)
        nodes = int(pairs.max()) + 1 if len(pairs) else 0
    return Tiling.from_graph(nodes, pairs.astype(np.uint32, "C").ravel(), name_of)


def _pairs(value: Any) -> NDArray[Any]:
    value = list(value) if isinstance(value, Set) else value
    shape = None
    with suppress(TypeError, LookupError):
        shape = (len(value), len(value[0]))
    if shape is None or isinstance(value, str | Mapping):
        raise TypeError(
            "edges must be a list of pairs, an array of shape (2, E), a SciPy sparse matrix or a "
            f"networkx graph, not {shown(value)}"
        )
    if 2 not in shape:
        raise ValueError(f"edges must have shape (2, E) or (E, 2), not {shape}")
    edges = whole_array("edges", value, shape, 0, MAX_TILES - 1)
    # Two edges make the same graph by rows as by columns, unless one of those has a loop.
    is_listed = shape[0] != 2 or (shape[1] == 2 and (edges[0] == edges[1]).any())
    return edges if is_listed else edges.T
