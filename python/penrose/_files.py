"""Reading files as people keep them, and writing them so that nothing is ever half written."""

import codecs
import json
import os
import pathlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NoReturn

from ._arguments import shown
from ._core import NewerFormat

Path = str | os.PathLike[str]

# A finished game on the largest board takes about 50 MiB.
MAX_TEXT_BYTES = 256 * 2**20


def as_path(path: Path) -> pathlib.Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a path, not {shown(path)}")
    return pathlib.Path(path)


@contextmanager
def naming(place: Path) -> Iterator[None]:
    """Puts a file's name, or a line's, in front of any ValueError about its contents."""
    try:
        yield
    except ValueError as error:
        kind = NewerFormat if isinstance(error, NewerFormat) else ValueError
        raise kind(f"{place}: {error}") from None


def encoding_of(head: bytes) -> str:
    """UTF-8, unless a byte-order mark says UTF-16, as Windows PowerShell writes."""
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_bytes(path: Path, limit: int) -> bytes:
    with as_path(path).open("rb") as file:
        # A pipe or a device has no size to check beforehand.
        if os.fstat(file.fileno()).st_size <= limit and len(data := file.read(limit + 1)) <= limit:
            return data
    raise ValueError(f"the file is larger than the limit of {limit:,} bytes")


def read_text(path: Path) -> str:
    data = read_bytes(path, MAX_TEXT_BYTES)
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text") from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not allowed: numbers must be finite")


def parse_json(text: str, *, allow_nan: bool = False) -> object:
    try:
        return json.loads(text, parse_constant=float if allow_nan else _refuse_constant)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON: {error}") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def read_json(path: Path, *, allow_nan: bool = False) -> object:
    with naming(path):
        return parse_json(read_text(path), allow_nan=allow_nan)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and else leaves no trace."""
    given = as_path(path)
    if given.exists() and not given.is_file():
        # A pipe or a device must be written to, not replaced; a folder is refused by `open`.
        with given.open("wb") as file:
            yield file
        return
    target = given.resolve()
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(given)) from None
        raise
