"""A tiling as the named arrays of an .npz file, and back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments import whole_between
from .._tiling import MAX_TILES, Tiling
from .archive import Archive


def to_arrays(tiling: Tiling) -> dict[str, NDArray[Any]]:
    arrays = {
        "tiling": np.array(tiling.name),
        "edge_index": tiling.edge_index,
        "vertices": tiling.vertices,
        "corner_indptr": tiling.corners[0],
        "corner_indices": tiling.corners[1],
        "centers": tiling.centers,
        "kinds": tiling.kinds,
        "kind_names": np.array(tiling.kind_names),
    }
    if tiling.seed is not None:
        arrays["tiling_seed"] = np.array(tiling.seed, np.uint64)
    if tiling._grid_size:
        arrays["grid"] = np.array(tiling._grid_size, np.int64)
    return arrays


def check(archive: Archive, tiles: int) -> None:
    """Finds the damage that shows without building the tiling."""
    whole_between("tiles", tiles, 2, MAX_TILES)
    archive.require("kinds", "iu", (tiles,))
    sources, _ = edges = archive.array("edge_index", "iu", (2, *archive.shape("edge_index")[-1:]))
    # In order, every tile has a neighbor.
    if not (
        sources.size
        and (edges.min(), edges.max()) == (0, tiles - 1)
        and np.count_nonzero(sources[1:] > sources[:-1]) == tiles - 1
    ):
        raise ValueError(f"edge_index is not that of a tiling of {tiles:,} tiles")
    if archive.scalar("tiling", "U") == "voronoi":
        archive.require("tiling_seed", "iu", ())


def from_arrays(archive: Archive, tiles: int) -> Tiling:
    """Builds the tiling that the archive names or holds, and checks that it is the one stored."""
    name = archive.scalar("tiling", "U")
    if name == "grid":
        width, height = archive.array("grid", "iu", (2,)).tolist()
        if width * height != tiles:
            raise ValueError(f"grid is {width}x{height}, but the boards have {tiles} tiles")
        tiling = Tiling.grid(width, height)
    elif name == "custom":
        tiling = _from_polygons(archive, tiles)
    else:
        tiling = Tiling(name, tiles, seed=archive.optional("tiling_seed", "iu"))
    edges = tiling.edge_index
    if not np.array_equal(archive.array("edge_index", "iu", edges.shape), edges):
        raise ValueError(f"edge_index is not that of {tiling!r}")
    return tiling


def _from_polygons(archive: Archive, tiles: int) -> Tiling:
    indptr = archive.array("corner_indptr", "iu", (tiles + 1,))
    indices = archive.array("corner_indices", "iu", (int(indptr[-1]),))
    vertices = archive.array("vertices", "f", (*archive.shape("vertices")[:1], 2))
    try:
        return Tiling._from_mesh(vertices, indptr, indices)
    except (TypeError, IndexError) as error:
        raise ValueError(str(error)) from None
