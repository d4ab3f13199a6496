"""Finds the boards and puzzles in whatever a command was given."""

import itertools
import os
import pathlib
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

from penrose import Board, Boards, Puzzle
from penrose._board import MBF_SUFFIXES, read_mbf
from penrose._core import has_code
from penrose._files import MAX_TEXT_BYTES, naming, read_lines
from penrose._game import parse_save, start_of
from penrose._puzzle import all_in_lines, from_code


def boards_in(source: str) -> Iterator[Board | Puzzle]:
    """At least one board or puzzle, or an error."""
    path = pathlib.Path(source)
    if source == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        with naming("standard input"):
            yield from _in_text(sys.stdin.buffer)
    elif not is_path(source):
        yield from_code(source)
    elif path.suffix.lower() == ".npz":
        if not (boards := Boards.load(path)):
            raise ValueError(f"{path}: there are no boards in it")
        yield from boards
    elif path.suffix.lower() in MBF_SUFFIXES:
        yield read_mbf(path)
    else:
        with naming(path), path.open("rb") as file:
            yield from _in_text(file, path.suffix.lower() == ".jsonl")


def is_path(source: str) -> bool:
    """A mistyped file name is reported as a missing file, and a mistyped code as a bad code."""
    if os.path.lexists(source):
        return True
    return any(mark in source for mark in "./\\") and not has_code(
        source.encode(errors="replace").decode()
    )


def _in_text(file: BinaryIO, is_jsonl: bool = False) -> Iterator[Board | Puzzle]:
    rest = read_lines(file)
    if (first := next(rest, None)) is None:
        raise ValueError("there are no boards in it")
    lines, opening = itertools.chain([first], rest), first[1]
    if not (is_jsonl or re.match(r'{\s*("|}|$)', opening)):
        yield from all_in_lines(lines, is_jsonl=False)
    elif is_jsonl or '"code"' in opening or (opening.endswith("}") and '"format"' not in opening):
        yield from all_in_lines(lines, is_jsonl=True)
    else:
        yield _in_saved_game(lines)


def _in_saved_game(lines: Iterator[tuple[int, str]]) -> Board | Puzzle:
    text, last = bytearray(), 1
    for number, line in lines:
        # Blank lines are put back, so that an error names the right one.
        text += b"\n" * (number - last) + line.encode()
        last = number
        if len(text) > MAX_TEXT_BYTES:
            raise ValueError(f"a saved game has at most {MAX_TEXT_BYTES:,} bytes")
    game = parse_save(text.decode())[0]
    if (board := start_of(game)) is None:
        raise ValueError("this game has no board yet: one is dealt at the first click")
    return board
