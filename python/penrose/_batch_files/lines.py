"""Boards in text, read a line at a time."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from .. import _core
from .._arguments import text
from .._board import Board
from .._files import check_decoded, encoding_of, naming
from .._tiling import Tiling

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

# The largest board's record takes under 20 million characters, and a game on it about 50.
MAX_LINE = 64 * 2**20
_MAX_WRAPPED_CODE = 4 * 2**20

_INVISIBLE = re.compile("[\\s\ufeff\u200b\u2060\xad]")
_BEGINS_CODE = re.compile(r"\W*(penrose\d+:|\d{1,9}x\d{1,9}[^:#]{0,40}(:\d+,|#))", re.IGNORECASE)


def read_lines(file: BinaryIO) -> Iterator[Line]:
    """The lines that are not blank, stripped."""
    head = file.peek(4) if isinstance(file, io.BufferedReader) else b""
    reader = io.TextIOWrapper(file, encoding_of(head), errors="replace")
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


class Decoder:
    """Reads codes, and builds a tiling only when it differs from the last one."""

    def __init__(self) -> None:
        self._tiling: Tiling | None = None

    def __call__(self, code: str) -> Board:
        known = None if self._tiling is None else self._tiling._core
        core = _core.Board.from_code(text("the code", code), known)
        tiling = Tiling._wrap(core.tiling())
        if self._tiling is None or tiling != self._tiling:
            self._tiling = tiling
        return Board._wrap(self._tiling, core)


def read_codes(lines: Iterable[Line]) -> Iterator[Board]:
    """The boards in a list of codes and game IDs. Each begins a line and may run over several."""
    decode = Decoder()
    for group in _grouped(lines):
        (first, opening), (last, _) = group[0], group[-1]
        try:
            with naming(f"line {first}" if first == last else f"lines {first} to {last}"):
                board = decode("".join(line for _, line in group))
        except ValueError as error:
            try:
                board = decode(opening)
            except ValueError:
                raise error from None
            # The first line is a whole code, so the fault is in what follows it.
            yield board
            yield from read_codes(group[1:])
        else:
            yield board


def _grouped(lines: Iterable[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    length = 0
    for number, line in lines:
        if group and (_BEGINS_CODE.match(_INVISIBLE.sub("", line)) or length > _MAX_WRAPPED_CODE):
            yield group
            group, length = [], 0
        group.append((number, line))
        length += len(line)
    if group:
        yield group
