"""Reading files as people keep them, and writing them so that nothing is ever half written."""

import io
import os
import pathlib
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, BinaryIO

import msgspec

from ._arguments import printable, shown
from ._core import NewerFormat, TextDecoder

Path = str | os.PathLike[str]

# A finished game on the largest board takes about 50 MiB.
MAX_TEXT_BYTES = 256 * 2**20
# The largest board's record takes under 20 million characters.
MAX_LINE = 64 * 2**20

_REPLAY_SUFFIXES = (".avf", ".evf", ".mvf", ".rmv", ".rawvf")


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
        raise kind(printable(f"{place}: {error}")) from None


def refuse_replay(text: str, name: object = "") -> None:
    """Other programs' replays are known by their names, or by the start of the one that is text."""
    is_raw = text[:100].lstrip("\ufeff \t\r\n").startswith("RawVF_Version")
    if is_raw or str(name).lower().endswith(_REPLAY_SUFFIXES):
        raise ValueError("replays are not read; save its board as .mbf, or type a position from it")


def _pieces(file: Any, limit: int | None = None) -> Iterator[bytes]:
    """A binary file's bytes as they arrive. A pipe or a device has no size to check beforehand."""
    size = 0
    while piece := file.read1(2**20):
        if limit is not None and (size := size + len(piece)) > limit:
            raise ValueError(f"it is larger than the limit of {limit:,} bytes")
        yield piece


def _decoded(file: BinaryIO, limit: int | None = None) -> Iterator[str]:
    """With every line ending as a line feed, so that errors count lines as editors do."""
    decoder = io.IncrementalNewlineDecoder(TextDecoder(), translate=True)  # type: ignore[arg-type]
    texts = map(decoder.decode, _pieces(file, limit))
    first = next(texts, "")
    refuse_replay(first, getattr(file, "name", ""))
    yield first
    yield from texts
    yield decoder.decode(b"", final=True)


def read_bytes(path: Path, limit: int) -> bytes:
    with as_path(path).open("rb") as file:
        return b"".join(_pieces(file, limit))


def read_text(path: Path) -> str:
    with as_path(path).open("rb") as file:
        return read_all_text(file)


def read_all_text(file: BinaryIO) -> str:
    # An editor that does not know byte-order marks keeps the old one behind its own.
    return "".join(_decoded(file, MAX_TEXT_BYTES)).lstrip("\ufeff")


def read_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, each with its number."""
    line, number = "", 1
    for text in chain(_decoded(file), "\n"):
        for part in io.StringIO(text):
            line += part
            if len(line) > MAX_LINE:
                raise ValueError(f"line {number} is longer than {MAX_LINE:,} characters")
            if line.endswith("\n"):
                # Files that were joined end to end keep their byte-order marks.
                if stripped := line.lstrip("\ufeff").strip():
                    yield number, stripped
                line, number = "", number + 1


def parse_json(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"this is not valid JSON: {error}") from None


def read_json(path: Path) -> object:
    with naming(path):
        return parse_json(read_text(path))


def is_written_in_place(path: pathlib.Path) -> bool:
    """A pipe or a device must be written to, not replaced. A folder is refused by `open`."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and else leaves no trace."""
    given, suffix = as_path(path), f".{secrets.token_hex(4)}.tmp"
    try:
        with given.open("wb") if is_written_in_place(given) else _draft(given, suffix) as file:
            yield file
    except OSError as error:
        if error.errno and (error.filename is None or str(error.filename).endswith(suffix)):
            raise OSError(error.errno, error.strerror, str(given)) from None
        raise


@contextmanager
def _draft(path: pathlib.Path, suffix: str) -> Iterator[BinaryIO]:
    target = path.resolve()
    # Not `tempfile`, whose files ignore the umask.
    draft = target.with_name(f".{target.name[:40]}{suffix}")
    try:
        with draft.open("xb") as file:
            # On Windows a mode says only "read-only", and such a draft could not be deleted.
            if os.name == "posix":
                with suppress(OSError):
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
