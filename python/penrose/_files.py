"""Reading files as people keep them, and writing them so that nothing is ever half written."""

import io
import json
import os
import pathlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ._arguments import shown
from ._core import NewerFormat, check_decoded, check_json, decoded, encoding_of
from ._drafts import draft_of, is_draft

Path = str | os.PathLike[str]

# A finished game on the largest board takes about 50 MiB.
MAX_TEXT_BYTES = 256 * 2**20
# The largest board's record takes under 20 million characters.
MAX_LINE = 64 * 2**20


def as_path(path: Path) -> pathlib.Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a path, not {shown(path)}")
    return pathlib.Path(path)


@contextmanager
def naming(place: Path) -> Iterator[None]:
    """Puts a file's name in front of any ValueError about its contents."""
    try:
        yield
    except ValueError as error:
        kind = NewerFormat if isinstance(error, NewerFormat) else ValueError
        raise kind(f"{place}: {error}") from None


def read_bytes(path: Path, limit: int) -> bytearray:
    with as_path(path).open("rb") as file:
        # A pipe or a device has no size to check beforehand.
        data, size = bytearray(), os.fstat(file.fileno()).st_size
        while max(size, len(data)) <= limit:
            if not (piece := file.read(2**20)):
                return data
            data += piece
    raise ValueError(f"the file is larger than the limit of {limit:,} bytes")


def read_text(path: Path, wanted: str, lax_after: tuple[str, ...] = ()) -> str:
    """With every line ending as a line feed, so that errors count lines as editors do.

    Text that starts with one of `lax_after` may have bytes that were not decoded.
    """
    return decoded(read_bytes(path, MAX_TEXT_BYTES), wanted, lax_after)


def read_lines(file: BinaryIO, wanted: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, each with its number."""
    head = file.peek(4) if isinstance(file, io.BufferedReader) else b""
    reader = io.TextIOWrapper(file, encoding_of(head, wanted), errors="replace")
    try:
        for number, line in enumerate(iter(lambda: reader.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise ValueError(f"line {number} is longer than {MAX_LINE:,} characters")
            check_decoded(line, number)
            # Files that were joined end to end keep their byte-order marks.
            if stripped := line.lstrip("\ufeff").strip():
                yield number, stripped
    finally:
        if not file.closed:
            reader.detach()


def read_json(path: Path) -> object:
    with naming(path):
        check_json(text := read_text(path, "JSON"))
        return json.loads(text)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and else leaves no trace."""
    given = as_path(path)
    # A pipe or a device must be written to, not replaced; a folder is refused by `open`.
    in_place = given.exists() and not given.is_file()
    try:
        with given.open("wb") if in_place else draft_of(given.resolve()) as file:
            yield file
    except OSError as error:
        if error.errno and (error.filename is None or is_draft(error.filename)):
            raise OSError(error.errno, error.strerror, str(given)) from None
        raise
