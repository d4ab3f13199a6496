import json
import string
import zlib
from pathlib import Path

import numpy as np
import pytest
from oracles import tatham
from penrose import Board, Tiling, deal

SAMPLES = Path(__file__).parents[1] / "samples"
BOARD = deal(Tiling("p3", 80), 9, seed=1)


def signed(body):
    return f"{body}:{zlib.crc32(body.encode()):08x}"


@pytest.mark.parametrize("name", Tiling.names())
@pytest.mark.parametrize("tiles", [30, 333])
def test_a_code_gives_the_board_back(name, tiles):
    board = deal(Tiling(name, tiles, seed=2**64 - 1), 4, seed=2, start="random", no_guess=False)
    assert Board.from_code(board.code) == board


def test_version_1_codes_still_open():
    for line in (SAMPLES / "codes-v1.jsonl").read_text().splitlines():
        sample = json.loads(line)
        board = Board.from_code(sample["code"])
        assert (repr(board.tiling), board.start) == (sample["tiling"], sample["start"])
        assert np.flatnonzero(board.mines).tolist() == sample["mines"]


@pytest.mark.parametrize(
    "mangle",
    [
        str.upper,
        " ".join,
        "\r\n".join,
        '"{}"'.format,
        " '{}'\n".format,
        "“{}”".format,
        "```\n{}\n```".format,
        "\ufeff{}\u00a0".format,
    ],
)
def test_case_quotes_and_whitespace_make_no_difference(mangle):
    assert Board.from_code(mangle(BOARD.code)) == BOARD


@pytest.mark.parametrize("tiling", [Tiling("voronoi", 31, seed=1), Tiling.grid(9, 9)], ids=repr)
def test_every_truncation_and_slip_is_refused(tiling):
    code = deal(tiling, 5, seed=1).code
    slips = set()
    for at in range(len(code)):
        head, tail = code[:at], code[at + 1 :]
        slips |= {head, tail, head + tail, head + tail[:1] + code[at] + tail[1:]}
        for char in string.ascii_lowercase + string.digits + ":.-_=é":
            slips |= {head + char + tail, head + char + code[at:], code + char}
    for slip in slips - {code}:
        with pytest.raises(ValueError):
            Board.from_code(slip)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("hello", "not a board code"),
        ("\udc80", "not a board code"),
        ("a" * 10_000_000, "at most 2000000"),
        (BOARD.code.replace("penrose1", "penrose2"), "newer"),
        (signed("penrose1:p4:30:aaaaaaaaaaaa"), "did you mean"),
        (signed("penrose1:p3:2000000:aaaaaaaaaaaa"), "cut short"),
        (signed("penrose1:p3:30:777qaaaaaaaa"), "starts on tile"),
        (signed("penrose1:p3:30:aaaabaaaaaaa"), "must not be a mine"),
        ("30x16n99#1", "no layout"),
        ("9x9:r10,u,abcdef", "no layout"),
        ("4x4:9,0,u0000", "outside"),
        ("4x4:0,0,u000", "4 hex digits"),
        ("4x4:0,0,u00zz", "form"),
        ("4000000000x4000000000:0,0,u0", "hex digits"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_code(text)


def test_an_unmasked_game_id():
    board = Board.from_code("3x3:2,1,u818")
    assert (board.start, np.flatnonzero(board.mines).tolist()) == (5, [0, 7, 8])


@pytest.mark.parametrize("size", [(9, 9, 10), (7, 5, 6), (30, 16, 99)])
def test_game_ids_from_tathams_mines(size):
    for game_id in tatham.generate(*size, 5):
        board = Board.from_code(game_id)
        assert board.tiling == Tiling.grid(*size[:2])
        assert board.mines.sum() == size[2]
        assert board.clues[board.start] == 0
        assert board.no_guess
