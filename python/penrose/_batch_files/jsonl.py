"""JSON Lines: one board a line, each complete in itself."""

import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from .. import _core
from .._arguments import shown
from .._board import Board
from .._boards import Boards
from .._files import naming
from .._json import parse_json
from .._origin import Origin, stored_origin
from .lines import Decoder, Line, read_lines
from .versions import check_version

VERSION = 1

_RECORD = b'{"version":%d,"code":"%b","start":%d,"mines":[%b],"index":%b,%b\n'
# Room for the highest tile number and a comma.
_LABEL_BYTES = 8


def _require_codes(like: Boards) -> None:
    if like.tiling.name == "custom":
        raise ValueError(
            "JSON Lines hold board codes, which a custom tiling does not fit in; "
            "write to an .npz file instead"
        )


def least_bytes(like: Boards, count: int) -> int:
    _require_codes(like)
    if count == 0:
        raise ValueError(
            "a .jsonl file with no boards would not name their tiling, and could not be loaded; "
            "write to an .npz file instead"
        )
    return count * (len(_RECORD) + len(like.tiling) // 5)


def write(file: BinaryIO, like: Boards, chunks: Iterable[Boards]) -> None:
    _require_codes(like)
    tiles, tiling = len(like.tiling), like.tiling._core
    seed, index, dealing = like._origin
    ending = json.dumps({"seed": seed, "dealing": dealing}, separators=(",", ":"))[1:].encode()
    # Looking up each tile's text is many times faster than formatting each mine's number.
    labels = np.strings.add(np.arange(tiles).astype(f"S{_LABEL_BYTES - 1}"), b",")
    for chunk in chunks:
        mines = np.ascontiguousarray(chunk.mines)
        mined = np.flatnonzero(mines)
        padded = labels.take(mined % tiles).tobytes()
        ends = np.searchsorted(mined, np.arange(1, len(mines) + 1) * tiles) * _LABEL_BYTES
        records, begin = [], 0
        for row, start, end in zip(mines, chunk.starts.tolist(), ends.tolist(), strict=True):
            code = _core.Board(tiling, row, start).code().encode()
            listed = padded[begin:end].translate(None, b"\0")[:-1]
            place = b"null" if index is None else b"%d" % index
            records.append(_RECORD % (VERSION, code, start, listed, place, ending))
            begin, index = end, None if index is None else index + 1
        file.writelines(records)
        file.flush()


def read_records(lines: Iterable[Line]) -> Iterator[tuple[int, Board, Origin]]:
    """Each line's number and board, and where the board came from."""
    decode = Decoder()
    for number, line in lines:
        with naming(f"line {number}"):
            board, origin = _parse(line, decode)
        yield number, board, origin


def _parse(line: str, decode: Decoder) -> tuple[Board, Origin]:
    try:
        record = parse_json(line)
    except ValueError as error:
        # The parser saw only this line, and takes it for the first.
        raise ValueError(str(error).replace("line 1 column", "column")) from None
    if not isinstance(record, dict):
        raise ValueError(f"each line must be a JSON object, not {shown(record)}")
    check_version(record.get("version", VERSION), VERSION)
    if not isinstance(code := record.get("code"), str):
        raise ValueError(f'"code" must be a board code, not {shown(code)}')
    board = decode(code)
    start = record.get("start", board.start)
    if type(start) is not int or start != board.start:
        raise ValueError(f'"start" is {shown(start)}, but the code says {board.start}')
    mined = board._core.mines().nonzero()[0].tolist()
    listed = record.get("mines", mined)
    if not (type(listed) is list and set(map(type, listed)) <= {int} and sorted(listed) == mined):
        raise ValueError(f'"mines" is {shown(listed)}, but the code says {shown(mined)}')
    return board, stored_origin(record.get("seed"), record.get("index"), record.get("dealing"))


def read(file: BinaryIO) -> Boards:
    tiling, origin = None, Origin()
    mines, starts = bytearray(), list[int]()
    for number, board, its in read_records(read_lines(file)):
        if tiling is None:
            tiling, origin = board.tiling, its
        elif board.tiling is not tiling:
            raise ValueError(
                f"line {number}: this board is on {board.tiling!r} and those before it are on "
                f"{tiling!r}, but a batch has one tiling"
            )
        elif (its.seed, its.dealing) != (origin.seed, origin.dealing):
            origin = Origin()
        elif origin.first is not None and its.first != origin.first + len(starts):
            origin = origin._replace(first=None)
        mines += board._core.mines().data
        starts.append(board.start)
    if tiling is None:
        raise ValueError("there are no boards in it")
    masks = np.frombuffer(mines, np.bool_).reshape(len(starts), len(tiling))
    return Boards._wrap(tiling, masks, np.array(starts, np.int64), origin)
