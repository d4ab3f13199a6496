"""NumPy's .npz: the boards, their graph and their geometry as plain arrays."""

import json
import pathlib
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._boards import Boards, allocate_rows, clues_of, rows_per_slice
from .._files import naming
from .._json import parse_json
from .._origin import Origin, stored_origin
from .._tiling import Tiling
from . import tiling_arrays
from .archive import Archive, reading, write_array
from .versions import check_version

FORMAT = "penrose-boards"
VERSION = 1


def _spooled(tiles: int) -> np.dtype[np.void]:
    return np.dtype([("start", np.int64), ("bits", np.uint8, (-(-tiles // 8),))])


def least_bytes(like: Boards, count: int) -> int:
    tiles = len(like.tiling)
    return count * (2 * tiles + 8 + _spooled(tiles).itemsize)


def _preamble(like: Boards) -> dict[str, NDArray[Any]]:
    seed, first, dealing = like._origin
    arrays = {"format": np.array(FORMAT), "version": np.array(VERSION, np.int64)}
    for name, number in (("seed", seed), ("first", first)):
        if number is not None:
            arrays[name] = np.array(number, np.uint64)
    if dealing is not None:
        arrays["dealing"] = np.array(json.dumps(dealing))
    return arrays | tiling_arrays.to_arrays(like.tiling)


def write(
    file: BinaryIO, like: Boards, count: int, chunks: Iterable[Boards], folder: pathlib.Path | None
) -> None:
    """A zip takes one array at a time, so the boards wait in `folder` for the later ones."""
    tiles = len(like.tiling)
    with tempfile.TemporaryFile(dir=folder) as spool, zipfile.ZipFile(file, "w") as archive:
        for name, array in _preamble(like).items():
            write_array(archive, name, array.dtype, array.shape, [array])
        write_array(archive, "mines", np.bool_, (count, tiles), _spooling(chunks, spool))
        clues = (
            clues_of(like.tiling, np.unpackbits(rows["bits"], axis=1, count=tiles).view(np.bool_))
            for rows in _replay(spool, tiles)
        )
        write_array(archive, "clues", np.uint8, (count, tiles), clues)
        starts = (rows["start"] for rows in _replay(spool, tiles))
        write_array(archive, "starts", np.int64, (count,), starts)


def _spooling(chunks: Iterable[Boards], spool: IO[bytes]) -> Iterator[NDArray[np.bool_]]:
    for chunk in chunks:
        rows = np.empty(len(chunk), _spooled(len(chunk.tiling)))
        rows["start"], rows["bits"] = chunk.starts, np.packbits(chunk.mines, axis=1)
        spool.write(rows.tobytes())
        yield chunk.mines


def _replay(spool: IO[bytes], tiles: int) -> Iterator[NDArray[Any]]:
    spool.seek(0)
    dtype = _spooled(tiles)
    while data := spool.read(rows_per_slice(tiles) * dtype.itemsize):
        yield np.frombuffer(data, dtype)


def read(file: BinaryIO) -> Boards:
    with reading(file) as archive:
        if archive.optional("format", "U") != FORMAT:
            raise ValueError(f'this is not a file of boards: its "format" is not "{FORMAT}"')
        check_version(archive.scalar("version", "iu"), VERSION)
        if len(shape := archive.shape("mines")) != 2:
            raise ValueError(f"mines must have shape (boards, tiles), not {shape}")
        count, tiles = shape
        archive.require("mines", "biu", shape)
        archive.require("clues", "iu", shape)
        archive.require("starts", "iu", (count,))
        origin = _read_origin(archive)
        tiling_arrays.check(archive, tiles)
        mines = allocate_rows(count, tiles, np.bool_)
        starts = archive.array("starts", "iu", (count,))
        _refuse((starts < 0) | (starts >= tiles), 0, f"start must be from 0 to {tiles - 1}")
        starts = starts.astype(np.int64, copy=False)
        _fill_mines(archive, mines, starts)
        # A large tiling takes many seconds to build, so all that can do without it comes first.
        tiling = tiling_arrays.from_arrays(archive, tiles)
        _check_clues(archive, tiling, mines)
        return Boards._wrap(tiling, mines, starts, origin)


def _read_origin(archive: Archive) -> Origin:
    text = archive.optional("dealing", "U")
    with naming("dealing"):
        dealing = None if text is None else parse_json(text)
    return stored_origin(archive.optional("seed", "iu"), archive.optional("first", "iu"), dealing)


def _fill_mines(archive: Archive, mines: NDArray[np.bool_], starts: NDArray[np.int64]) -> None:
    first = 0
    for stored in archive.rows("mines", rows_per_slice(mines.shape[1])):
        # A stored bool can be any byte.
        values = stored.view(np.uint8) if stored.dtype == np.bool_ else stored
        _refuse(((values < 0) | (values > 1)).any(axis=1), first, "mines must be 0 or 1")
        rows = slice(first, first + len(values))
        masks = mines[rows]
        masks[:] = values
        _refuse(masks[np.arange(len(masks)), starts[rows]], first, "a mine is under the start")
        first = rows.stop


def _check_clues(archive: Archive, tiling: Tiling, mines: NDArray[np.bool_]) -> None:
    first = 0
    for clues in archive.rows("clues", rows_per_slice(len(tiling))):
        wrong = (clues != clues_of(tiling, mines[first : first + len(clues)])).any(axis=1)
        _refuse(wrong, first, "clues do not agree with the mines")
        first += len(clues)


def _refuse(faulty: NDArray[np.bool_] | np.bool_, first: int, fault: str) -> None:
    if faulty.any():
        raise ValueError(f"board {first + int(faulty.argmax())}: {fault}")
