"""The files that hold many boards: `.npz`, and JSON Lines, whose format is in Rust."""

import errno
import os
import pathlib
import shutil
import stat
import tempfile
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, BinaryIO

from penrose._core import Provenance, Tiling, jsonl_bytes, jsonl_of, read_jsonl
from penrose._files import Path, as_path, is_written_in_place, naming, read_lines, replacing
from penrose._memory import usable_memory

from . import npz
from .npz import Batch, Chunk

BATCH_SUFFIXES = (".npz", ".jsonl")


def _is_npz(path: Path) -> bool:
    suffix = as_path(path).suffix.lower()
    if suffix not in BATCH_SUFFIXES:
        with naming(path):
            raise ValueError("the name of a file of boards must end in .npz or .jsonl")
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
    tiling: Tiling,
    provenance: Provenance,
    count: int,
    chunks: Iterable[Chunk],
) -> None:
    """Holds one chunk at a time. A path that will not do is refused before the first."""
    is_npz, target = _is_npz(path), as_path(path)
    size = npz.least_bytes(len(tiling), count) if is_npz else jsonl_bytes(tiling, count)
    # The bytes for a pipe or a device end up in no folder.
    folder = None if is_written_in_place(target) else target.resolve().parent
    with replacing(path) as file:
        _check_room(folder, size)
        if is_npz:
            # A device such as /dev/null only pretends to seek, which would mislead zipfile.
            sink: Any = file if folder else SimpleNamespace(write=file.write, flush=file.flush)
            with tempfile.TemporaryFile(dir=folder) as spool:
                npz.write(sink, spool, tiling, provenance, count, chunks)
        else:
            write_jsonl(file, tiling, provenance, chunks)


def write_jsonl(
    file: BinaryIO, tiling: Tiling, provenance: Provenance, chunks: Iterable[Chunk]
) -> None:
    jsonl_bytes(tiling, 1)  # Refuses a custom tiling before any board is dealt.
    for chunk in chunks:
        file.write(jsonl_of(tiling, provenance, chunk))
        file.flush()
        provenance = provenance.of_rows(len(chunk[0]), True)


def load(path: Path) -> Batch:
    is_npz = _is_npz(path)
    with naming(path), as_path(path).open("rb") as file:
        if not is_npz:
            return read_jsonl(read_lines(file), usable_memory())
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise ValueError(
                "an .npz is read from its end, so it must be a file, not a pipe or device"
            )
        return npz.read(file)
