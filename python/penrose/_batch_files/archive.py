"""NumPy's zip archives, a piece at a time. `numpy.load` would allocate what a header claims."""

import math
import os
import stat
import tokenize
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, BinaryIO, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

# Compressed boards shrink 4 to 60 times; only a run of equal bytes nears deflate's 1,032.
MAX_EXPANSION, ALWAYS_UNPACKED_BYTES = 200, 64 * 2**20
_MAX_SCALAR_BYTES = 2**16
_KINDS = {"biu": "booleans or whole numbers", "f": "floats", "iu": "whole numbers", "U": "text"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError, tokenize.TokenError)


def write_array(
    archive: zipfile.ZipFile,
    name: str,
    dtype: DTypeLike,
    shape: tuple[int, ...],
    pieces: Iterable[NDArray[Any]],
) -> None:
    header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
    # A bare ZipInfo has a fixed date, so that equal boards give equal files.
    with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
        npy.write_array_header_1_0(member, header)
        for piece in pieces:
            member.write(np.ascontiguousarray(piece, dtype).reshape(-1).view(np.uint8).data)


class _Header(NamedTuple):
    shape: tuple[int, ...]
    by_column: bool
    dtype: np.dtype[Any]


def _read_header(member: IO[bytes]) -> _Header:
    try:
        if npy.read_magic(member) == (1, 0):
            return _Header(*npy.read_array_header_1_0(member))
        return _Header(*npy.read_array_header_2_0(member))
    except (ValueError, TypeError, IndexError):
        raise zipfile.BadZipFile(f"the header of {member.name} cannot be read") from None


class Archive:
    """Arrays whose headers have all been checked against the size of the file."""

    def __init__(self, archive: zipfile.ZipFile, size: int) -> None:
        unpacked = sum(info.file_size for info in archive.infolist())
        if unpacked > max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * size):
            raise ValueError(
                f"its {size:,} bytes claim to unpack to {unpacked:,}, "
                f"and the limit is {MAX_EXPANSION} times a file's size"
            )
        self._archive = archive
        self._headers = {
            info.filename.removesuffix(".npy"): self._checked(info, size)
            for info in archive.infolist()
            if info.filename.endswith(".npy")
        }

    def _checked(self, info: zipfile.ZipInfo, size: int) -> _Header:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{info.filename} is compressed in a way that NumPy does not use")
        if not 0 <= info.header_offset < size:
            raise zipfile.BadZipFile(f"{info.filename} lies outside it")
        with self._archive.open(info) as member:
            header = _read_header(member)
            claimed = member.tell() + math.prod(header.shape) * header.dtype.itemsize
        if header.dtype.hasobject:
            raise ValueError(f"{info.filename} holds pickled objects, which are never loaded")
        beyond_end = info.compress_type == zipfile.ZIP_STORED and claimed > size
        if claimed != info.file_size or beyond_end or min(header.shape, default=0) < 0:
            raise ValueError(f"{info.filename} claims shape {header.shape}, which it does not hold")
        return header

    def __contains__(self, name: str) -> bool:
        return name in self._headers

    def shape(self, name: str) -> tuple[int, ...]:
        if name not in self:
            raise ValueError(f"the array {name!r} is missing")
        return self._headers[name].shape

    def require(self, name: str, kinds: str, shape: tuple[int, ...]) -> None:
        if self.shape(name) != shape:
            raise ValueError(f"{name} must have shape {shape}, not {self.shape(name)}")
        if (dtype := self._headers[name].dtype).kind not in kinds:
            raise ValueError(f"{name} must hold {_KINDS[kinds]}, not {dtype}")

    def array(self, name: str, kinds: str, shape: tuple[int, ...]) -> NDArray[Any]:
        self.require(name, kinds, shape)
        with self._archive.open(f"{name}.npy") as member:
            return np.asarray(npy.read_array(member, allow_pickle=False))

    def scalar(self, name: str, kinds: str) -> Any:
        self.require(name, kinds, ())
        if self._headers[name].dtype.itemsize > _MAX_SCALAR_BYTES:
            raise ValueError(f"{name} is longer than the limit of {_MAX_SCALAR_BYTES:,} bytes")
        return self.array(name, kinds, ()).item()

    def optional(self, name: str, kinds: str) -> Any:
        return self.scalar(name, kinds) if name in self else None

    def rows(self, name: str, step: int) -> Iterator[NDArray[Any]]:
        """A table of numbers, `step` rows at a time."""
        with self._archive.open(f"{name}.npy") as member:
            (count, width), by_column, dtype = _read_header(member)
            if by_column:
                raise ValueError(f"{name} must be stored row by row, not in Fortran order")
            for first in range(0, count, step):
                rows = min(step, count - first)
                data = member.read(rows * width * dtype.itemsize)
                yield np.frombuffer(data, dtype).reshape(rows, width)


@contextmanager
def reading(file: BinaryIO) -> Iterator[Archive]:
    status = os.fstat(file.fileno())
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("an .npz is read from its end, so it must be a file, not a pipe or device")
    try:
        with zipfile.ZipFile(file) as archive:
            yield Archive(archive, status.st_size)
    except _DAMAGE as error:
        raise ValueError(f"this .npz file is damaged or cut short ({error})") from None
