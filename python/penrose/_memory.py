"""Keeps batches, and the threads that work on them, within the machine's memory."""

import os
import sys
from typing import SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole_between
from ._core import useful_threads

_Scalar = TypeVar("_Scalar", bound=np.generic)

MAX_THREADS = 1024
# Files are written in slices of about this many tiles, so that copies stay small.
TILES_PER_SLICE = 1 << 22


def usable_memory() -> int:
    """The machine's memory, or the limit set on this process if that is less."""
    if sys.platform == "win32":
        return 2**40
    import resource

    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return physical if limit == resource.RLIM_INFINITY else min(physical, limit)


def check_rows_fit(count: int, tiles: int, dtype: type[np.generic], advice: str) -> None:
    """Refuses more than the machine has, which Linux would grant and then fail to supply."""
    if count * tiles * np.dtype(dtype).itemsize > usable_memory():
        raise _refusal(count, tiles, dtype, advice)


def allocate_rows(
    count: int,
    tiles: int,
    dtype: type[_Scalar],
    advice: str = "deal them in smaller batches with first= and count=",
) -> NDArray[_Scalar]:
    """An entry for each tile of each board."""
    check_rows_fit(count, tiles, dtype, advice)
    try:
        return np.zeros((count, tiles), dtype)
    except MemoryError:
        raise _refusal(count, tiles, dtype, advice) from None


def _refusal(count: int, tiles: int, dtype: type[np.generic], advice: str) -> MemoryError:
    size = count * tiles * np.dtype(dtype).itemsize
    return MemoryError(
        f"{count:,} boards of {tiles:,} tiles take {size / 2**30:,.1f} GiB, more memory than "
        f"there is; {advice}"
    )


def thread_count(threads: SupportsIndex | None, tiles: int) -> int:
    wanted = None if threads is None else whole_between("threads", threads, 1, MAX_THREADS)
    return useful_threads(wanted, tiles, usable_memory())


def rows_per_slice(tiles: int) -> int:
    return max(1, TILES_PER_SLICE // tiles)
