"""What the commands that write a stretch of a seed's stream share."""

import argparse
import sys
import time
from collections.abc import Callable, Generator, Sized
from typing import TypeVar

from penrose._arguments import MAX_INDEX, whole_between

from .exits import remark

_Chunk = TypeVar("_Chunk", bound=Sized)

MAX_COUNT = 10**12
_CHUNK_SECONDS = 0.2


def add_stream(parser: argparse.ArgumentParser, unit: str) -> None:
    add = parser.add_argument
    add("--mines", type=int, metavar="M", help="the number of mines, instead of the level's")
    add("--count", type=int, default=1, metavar="N", help=f"how many {unit} (default: 1)")
    fixed = f"fixes the {unit}, a voronoi tiling and a random patch"
    add("--seed", type=int, metavar="S", help=fixed)
    add("--first", type=int, default=0, metavar="I", help="where in the seed's stream to begin")
    add("--threads", type=int, metavar="N", help="how many threads (default: one per core)")


def chosen_indices(arguments: argparse.Namespace) -> range:
    first = whole_between("--first", arguments.first, 0, MAX_INDEX)
    count = whole_between("--count", arguments.count, 0, min(MAX_COUNT, MAX_INDEX - first))
    return range(first, first + count)


def in_chunks(
    make: Callable[..., _Chunk], left: range, sizes: range, *, unit: str, seed: int, output: str
) -> Generator[_Chunk, None, None]:
    """Chunks grow while they come quickly, so that slow ones also appear as they are made."""
    from tqdm import tqdm  # No other command should wait for it to load.

    remark(f"seed {seed}")
    # A bar would garble output that goes to the same screen.
    is_watched = sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty())
    size = sizes.start
    with tqdm(total=len(left), unit=f" {unit}", disable=not is_watched) as bar:
        while left:
            began = time.monotonic()
            chunk = make(min(size, len(left)), first=left.start)
            if time.monotonic() - began < _CHUNK_SECONDS:
                size = max(size, min(2 * size, sizes.stop))
            left = left[len(chunk) :]
            bar.update(len(chunk))
            yield chunk
