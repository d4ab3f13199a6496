"""NumPy's `.npz`, a zip of named arrays, read and written a slice at a time."""

import errno
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from penrose._arguments import Shape, has_shape
from penrose._memory import TILES_PER_SLICE

# Compressed boards shrink 4 to 60 times; only a run of equal bytes nears deflate's 1,032.
MAX_EXPANSION = 200
ALWAYS_UNPACKED_BYTES = 64 * 2**20
MAX_VALUE_BYTES = 2**16
# Few enough to stay in the processor's cache while they are checked.
_ENTRIES_PER_READ = 2**18

# NumPy's letters for the types that will do.
BITS, WHOLE, FLOATS, TEXT = "biu", "iu", "f", "U"
_WANTED = {
    BITS: "booleans or whole numbers",
    WHOLE: "whole numbers",
    FLOATS: "floats",
    TEXT: "text",
}


def write_array(archive: ZipFile, name: str, value: Any, dtype: DTypeLike | None = None) -> None:
    array = np.asarray(value, dtype)
    write_pieces(archive, name, array.dtype, array.shape, [array])


def write_pieces(
    archive: ZipFile, name: str, dtype: DTypeLike, shape: Shape, pieces: Iterable[NDArray[Any]]
) -> None:
    """One array, from the entries of `pieces` end to end."""
    header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
    # A ZipInfo has a fixed date, so equal boards give equal files.
    with archive.open(ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
        npy.write_array_header_1_0(member, header)
        for entries in map(np.ravel, pieces):
            for part in np.split(entries, range(TILES_PER_SLICE, len(entries), TILES_PER_SLICE)):
                member.write(part.astype(dtype, copy=False).view(np.uint8).data)


class Header(NamedTuple):
    shape: tuple[int, ...]
    is_fortran_order: bool
    dtype: np.dtype[Any]


class Reader:
    """Checks every header against the file's size before any array is given memory.

    `numpy.load` would trust the headers, and reads only whole arrays.
    """

    def __init__(self, file: BinaryIO) -> None:
        with _reporting_damage():
            self._zip = ZipFile(file)
        size = os.fstat(file.fileno()).st_size
        unpacked = sum(member.file_size for member in self._zip.infolist())
        if unpacked > max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * size):
            raise ValueError(
                f"its {size:,} bytes claim to unpack to {unpacked:,}, "
                f"and the limit is {MAX_EXPANSION} times a file's size"
            )
        self._headers: dict[str, Header] = {}
        for member in self._zip.infolist():
            with _reporting_damage():
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise ValueError("it is compressed as NumPy never does")
                stream = self._zip.open(member)
                if not member.filename.endswith(".npy"):
                    continue
                shape, _, dtype = header = _read_header(stream)
            if dtype.hasobject:
                raise ValueError(f"{member.filename} holds pickled objects, which are never loaded")
            claimed = stream.tell() + math.prod(shape) * dtype.itemsize
            if claimed != member.file_size or min(shape, default=0) < 0:
                raise ValueError(f"{member.filename} claims shape {shape}, which it does not hold")
            self._headers[member.filename.removesuffix(".npy")] = header

    def __contains__(self, name: str) -> bool:
        return name in self._headers

    def require(self, name: str, kinds: str, shape: Shape) -> Header:
        if (header := self._headers.get(name)) is None:
            raise ValueError(f"the array {name!r} is missing")
        if not has_shape(header.shape, shape):
            wanted = str(shape).replace("None", "any")
            raise ValueError(f"{name} must have shape {wanted}, not {header.shape}")
        if header.dtype.kind not in kinds:
            raise ValueError(f"{name} must hold {_WANTED[kinds]}, not {header.dtype.name}")
        return header

    def array(self, name: str, kinds: str, shape: Shape) -> NDArray[Any]:
        sides, is_fortran_order, dtype = self.require(name, kinds, shape)
        with _reporting_damage():
            entries = np.frombuffer(self._open(name).read(), dtype)
            return entries.reshape(sides, order="F" if is_fortran_order else "C")

    def value(self, name: str, kinds: str, shape: Shape = ()) -> Any:
        """A number, a text or a short list."""
        if self.require(name, kinds, shape).dtype.itemsize > MAX_VALUE_BYTES:
            raise ValueError(f"{name} is longer than the limit of {MAX_VALUE_BYTES:,} bytes")
        array = self.array(name, kinds, shape)
        if kinds != TEXT:
            return array.tolist()
        with _reporting_damage():
            # NumPy would make a broken string of numbers that are no characters.
            data = array.astype(array.dtype.newbyteorder("<")).tobytes()
            return data.decode("utf-32-le").rstrip("\0")

    def slices(self, name: str) -> Iterator[tuple[slice, NDArray[Any]]]:
        """The rows of a table that `require` has accepted, each run of them with its place."""
        (count, width), is_fortran_order, dtype = self._headers[name]
        if is_fortran_order:
            raise ValueError(f"{name} must be stored row by row, not in Fortran order")
        # As a byte, a bool shows whether it is more than 1.
        dtype = np.dtype(np.uint8) if dtype.kind == "b" else dtype
        step = max(1, _ENTRIES_PER_READ // width)
        with _reporting_damage():
            stream = self._open(name)
            for first in range(0, count, step):
                rows = min(step, count - first)
                entries = np.frombuffer(stream.read(rows * width * dtype.itemsize), dtype)
                yield slice(first, first + rows), entries.reshape(rows, width)

    def _open(self, name: str) -> IO[bytes]:
        """At the array's first entry."""
        _read_header(stream := self._zip.open(f"{name}.npy"))
        return stream


def _read_header(stream: IO[bytes]) -> Header:
    is_short = npy.read_magic(stream) == (1, 0)
    return Header(*(npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0)(stream))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    """zipfile, zlib and NumPy's header parser raise a dozen kinds of error for a damaged file."""
    try:
        yield
    except Exception as error:
        # EINVAL comes of seeking to a damaged offset. Any other OSError is the disk's.
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise
        cause = str(error)[:80] or type(error).__name__
        raise ValueError(f"this .npz file is damaged or cut short ({cause})") from None
