"""Files that hold many boards."""

import errno
import pathlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from .._boards import Boards
from .._files import Path, as_path, naming, replacing
from . import jsonl, npz

SUFFIXES = (".npz", ".jsonl")


def _is_npz(path: Path) -> bool:
    suffix = as_path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"{path}: the name of a file of boards must end in .npz or .jsonl")
    return suffix == ".npz"


def _folder_of(path: Path) -> pathlib.Path | None:
    """Where the bytes end up: nowhere for a pipe or a device."""
    target = as_path(path)
    return None if target.exists() and not target.is_file() else target.resolve().parent


@contextmanager
def _with_room(path: Path, size: int) -> Iterator[BinaryIO]:
    with replacing(path) as file:
        folder = _folder_of(path)
        if folder and size > (free := shutil.disk_usage(folder).free):
            raise OSError(
                errno.ENOSPC,
                f"these boards need at least {size / 2**30:,.2f} GiB, "
                f"but the disk has {free / 2**30:,.2f} GiB free",
            )
        yield file


def save(path: Path, like: Boards, count: int, chunks: Iterator[Boards]) -> None:
    """Writes `count` boards with the tiling and origin of `like`, one chunk in memory at a time.

    A path that will not do is refused before the first chunk is asked for.
    """
    if _is_npz(path):
        with _with_room(path, npz.least_bytes(like, count)) as file:
            npz.write(file, like, count, chunks, _folder_of(path))
    else:
        with _with_room(path, jsonl.least_bytes(like, count)) as file:
            jsonl.write(file, like, chunks)


def load(path: Path) -> Boards:
    read = npz.read if _is_npz(path) else jsonl.read
    with naming(path), as_path(path).open("rb") as file:
        return read(file)
