"""A batch as the arrays that docs/formats.md lists: its boards, their graph and their geometry."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import IO, Any, BinaryIO
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from penrose._arguments import whole_between
from penrose._core import MAX_TILES, Provenance, Tiling, check_version, fill_clues
from penrose._graphs import core_of_graph
from penrose._memory import allocate_rows, rows_per_slice
from penrose._polygons import core_of_spec

from .archive import BITS, FLOATS, TEXT, WHOLE, Reader, write_array, write_pieces

FORMAT = "penrose-boards"
# Version 2 added `stalls` to `dealing`, and more kinds of tiling.
VERSION = 2
# For each option of a tiling's spec: the name, type and shape of its array.
_OPTIONS = {
    "seed": ("tiling_seed", "<u8", ()),
    "shape": ("tiling_shape", "<i8", (2,)),
    "patch": ("tiling_patch", "<u8", ()),
    "grid": ("grid", "<i8", (2,)),
    "wrap": ("tiling_wrap", "|b1", ()),
}

#: Some boards' mines and starts.
Chunk = tuple[NDArray[np.bool_], NDArray[np.int64]]
Batch = tuple[Tiling, NDArray[np.bool_], NDArray[np.int64], Provenance]


def least_bytes(tiles: int, count: int) -> int:
    """The disk space that writing takes, the spool's included."""
    return count * (2 * tiles + 8 + _spooled_board(tiles).itemsize)


def _spooled_board(tiles: int) -> np.dtype[np.void]:
    return np.dtype([("start", "<i8"), ("mines", np.uint8, ((tiles + 7) // 8,))])


def write(
    file: BinaryIO,
    spool: IO[bytes],
    tiling: Tiling,
    provenance: Provenance,
    count: int,
    chunks: Iterable[Chunk],
) -> None:
    """A zip takes one array at a time, so the boards wait in `spool` for the later arrays."""
    tiles = len(tiling)
    board = _spooled_board(tiles)

    def spool_mines() -> Iterator[NDArray[np.bool_]]:
        for mines, starts in chunks:
            spool.write(np.rec.fromarrays([starts, np.packbits(mines, axis=1)], board).tobytes())
            yield mines

    def spooled(field: str) -> Iterator[NDArray[Any]]:
        spool.seek(0)
        while data := spool.read(rows_per_slice(tiles) * board.itemsize):
            yield np.frombuffer(data, board)[field]

    with ZipFile(file, "w") as archive:
        write_array(archive, "format", FORMAT)
        write_array(archive, "version", VERSION, "<i8")
        for name, number in (("seed", provenance.seed), ("first", provenance.first)):
            if number is not None:
                write_array(archive, name, number, "<u8")
        if provenance.dealing_json != "null":
            write_array(archive, "dealing", provenance.dealing_json)
        _write_tiling(archive, tiling)
        write_pieces(archive, "mines", "|b1", (count, tiles), spool_mines())
        masks = (np.unpackbits(bits, axis=1, count=tiles).view(bool) for bits in spooled("mines"))
        write_pieces(archive, "clues", "|u1", (count, tiles), (_clues(tiling, it) for it in masks))
        write_pieces(archive, "starts", "<i8", (count,), spooled("start"))


def _write_tiling(archive: ZipFile, tiling: Tiling) -> None:
    spec = json.loads(tiling.spec_json())
    del spec["tiles"]
    write_array(archive, "tiling", spec.pop("name"))
    ends = _edge_ends(tiling)
    write_pieces(archive, "edge_index", "<i8", (2, len(ends[0])), ends)
    if tiling.has_geometry:
        write_array(archive, "vertices", tiling.vertices())
        for name, array in zip(("corner_indptr", "corner_indices"), tiling.corners(), strict=True):
            write_array(archive, name, array)
        _write_extras(archive, spec.pop("extras", {}))
        write_array(archive, "centers", tiling.centers())
        write_array(archive, "kinds", tiling.kinds())
        write_array(archive, "kind_names", tiling.kind_names)
    for option, value in spec.items():
        name, dtype, _ = _OPTIONS[option]
        write_array(archive, name, value, dtype)


def _write_extras(archive: ZipFile, extras: dict[str, Any]) -> None:
    """The arrays that only some maps and drawings have."""
    for name, key in (("sources", "sources"), ("neighbor_pairs", "neighbors")):
        if key in extras:
            write_array(archive, name, extras[key], "<i8")
    if rings := extras.get("visible"):
        owners = [(tile, number) for number, (tile, ring) in enumerate(rings) for _ in ring]
        write_array(archive, "visible_owners", owners, "<i8")
        write_array(archive, "visible_corners", [at for _, ring in rings for at in ring], "<f8")


def read(file: BinaryIO) -> Batch:
    archive = Reader(file)
    if "format" not in archive or archive.value("format", TEXT) != FORMAT:
        raise ValueError(f'this is not a file of boards: its "format" is not "{FORMAT}"')
    version = whole_between("version", archive.value("version", WHOLE), 1, 2**64 - 1)
    check_version("file of boards", version, VERSION)
    count, tiles = archive.require("mines", BITS, (None, None)).shape
    whole_between("tiles", tiles, 2, MAX_TILES)
    archive.require("clues", WHOLE, (count, tiles))
    seed, first = (archive.value(it, WHOLE) if it in archive else None for it in ("seed", "first"))
    dealing = archive.value("dealing", TEXT) if "dealing" in archive else "null"
    provenance = Provenance(seed, first, dealing)
    mines, starts = _read_boards(archive, count, tiles)
    # A large tiling takes many seconds to build, so all that can do without it comes first.
    tiling = _read_tiling(archive, tiles)
    for rows, clues in archive.slices("clues"):
        differs = clues != _clues(tiling, mines[rows])
        _refuse_any(differs, "clues do not agree with the mines", rows.start)
    return tiling, mines, starts, provenance


def _read_boards(archive: Reader, count: int, tiles: int) -> Chunk:
    mines = allocate_rows(count, tiles, np.bool_, "write them to several files")
    starts = archive.array("starts", WHOLE, (count,)).astype(np.int64)
    _refuse_any((starts < 0) | (starts >= tiles), f"start must be from 0 to {tiles - 1}")
    for rows, stored in archive.slices("mines"):
        mines[rows] = stored
        _refuse_any(mines[rows].view(np.uint8) != stored, "mines must be 0 or 1", rows.start)
    _refuse_any(mines[np.arange(count), starts], "a mine is under the start")
    return mines, starts


def _read_tiling(archive: Reader, tiles: int) -> Tiling:
    spec = {"name": archive.value("tiling", TEXT), "tiles": tiles}
    edges = archive.array("edge_index", WHOLE, (2, None))
    mismatch = f"edge_index is not that of the {spec['name'][:40]} tiling with {tiles} tiles"
    if not edges.size or edges.max() != tiles - 1:
        raise ValueError(mismatch)
    for option, (name, _, shape) in _OPTIONS.items():
        if name in archive:
            value = archive.value(name, BITS, shape)
            spec[option] = bool(value) if option == "wrap" else value
    if spec["name"] == "graph":
        tiling = core_of_graph(edges)
    elif spec["name"] == "custom":
        vertices = archive.array("vertices", FLOATS, (None, 2))
        indptr = archive.array("corner_indptr", WHOLE, (tiles + 1,))
        mesh = vertices, indptr, archive.array("corner_indices", WHOLE, (None,))
        spec["extras"] = _read_extras(archive, tiles)
        tiling = core_of_spec(spec, mesh)
    else:
        tiling = core_of_spec(spec, None)
    if not all(map(np.array_equal, edges, _edge_ends(tiling))):
        raise ValueError(mismatch)
    return tiling


def _read_extras(archive: Reader, tiles: int) -> dict[str, Any]:
    """Building the tiling checks that they fit it."""
    extras = {}
    if "sources" in archive:
        extras["sources"] = archive.array("sources", WHOLE, (tiles,)).tolist()
    if "neighbor_pairs" in archive:
        extras["neighbors"] = archive.array("neighbor_pairs", WHOLE, (None, 2)).tolist()
    if "visible_corners" in archive:
        owners = archive.array("visible_owners", WHOLE, (None, 2)).tolist()
        corners = iter(archive.array("visible_corners", FLOATS, (len(owners), 2)).tolist())
        extras["visible"] = [
            (tile, [next(corners) for _ in ring]) for (tile, _), ring in groupby(owners)
        ]
    return extras


def _edge_ends(tiling: Tiling) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The two rows of `edge_index`, in a quarter of its memory."""
    indptr, neighbors = tiling.adjacency()
    return np.arange(len(tiling), dtype=np.uint32).repeat(np.diff(indptr).astype(int)), neighbors


def _clues(tiling: Tiling, mines: NDArray[np.bool_]) -> NDArray[np.uint8]:
    fill_clues(tiling, mines, clues := np.empty(mines.shape, np.uint8))
    return clues


def _refuse_any(is_wrong: NDArray[np.bool_], cause: str, first: int = 0) -> None:
    """`is_wrong` has an entry or a row for each board from `first` on."""
    if is_wrong.any():
        raise ValueError(f"board {first + is_wrong.nonzero()[0][0]}: {cause}")
