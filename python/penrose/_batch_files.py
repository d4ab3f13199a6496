"""Opens the files that hold many boards. Their formats are in Rust."""

import errno
import os
import pathlib
import shutil
import stat
import tempfile
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._files import Path, as_path, naming, read_lines, replacing
from ._memory import usable_memory

BATCH_SUFFIXES = (".npz", ".jsonl")

#: Some boards' mines and starts.
Chunk = tuple[NDArray[np.bool_], NDArray[np.int64]]


def _is_npz(path: Path) -> bool:
    suffix = as_path(path).suffix.lower()
    if suffix not in BATCH_SUFFIXES:
        raise ValueError(f"{path}: the name of a file of boards must end in .npz or .jsonl")
    return suffix == ".npz"


def _check_room(folder: pathlib.Path | None, size: int) -> None:
    if folder and size > (free := shutil.disk_usage(folder).free):
        raise OSError(
            errno.ENOSPC,
            f"these boards need at least {size / 2**30:,.2f} GiB, "
            f"but the disk has {free / 2**30:,.2f} GiB free",
        )


def save(
    path: Path,
    tiling: _core.Tiling,
    provenance: _core.Provenance,
    count: int,
    chunks: Iterable[Chunk],
) -> None:
    """Holds one chunk at a time. A path that will not do is refused before the first."""
    is_npz, target = _is_npz(path), as_path(path)
    size = _core.npz_bytes(tiling, count) if is_npz else _core.jsonl_bytes(tiling, count)
    # The bytes for a pipe or a device end up in no folder.
    folder = None if target.exists() and not target.is_file() else target.resolve().parent
    with replacing(path) as file:
        _check_room(folder, size)
        if is_npz:
            with tempfile.TemporaryFile(dir=folder) as spool:
                _core.write_npz(file, spool, tiling, provenance, count, iter(chunks))
        else:
            write_jsonl(file, tiling, provenance, chunks)


def write_jsonl(
    file: BinaryIO, tiling: _core.Tiling, provenance: _core.Provenance, chunks: Iterable[Chunk]
) -> None:
    _core.jsonl_bytes(tiling, 1)  # Refuses a custom tiling before any board is dealt.
    for chunk in chunks:
        file.write(_core.jsonl_of(tiling, provenance, chunk))
        file.flush()
        provenance = provenance.of_rows(len(chunk[0]), True)


def load(path: Path) -> tuple[_core.Tiling, NDArray[np.bool_], NDArray[np.int64], _core.Provenance]:
    is_npz = _is_npz(path)
    with naming(path), as_path(path).open("rb") as file:
        if not is_npz:
            return _core.read_jsonl(read_lines(file, "JSON Lines or an .npz"), usable_memory())
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise ValueError(
                "an .npz is read from its end, so it must be a file, not a pipe or device"
            )
        return _core.read_npz(file, usable_memory())
