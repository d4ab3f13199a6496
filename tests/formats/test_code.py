import json
import string
import textwrap
import zlib
from pathlib import Path

import numpy as np
import pytest
from oracles import tatham
from penrose import Board, Tiling, deal
from penrose._puzzle import all_in_lines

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
    for slip in slips - {code} - {end for sign in ":.-_=é" for end in (sign + code, code + sign)}:
        with pytest.raises(ValueError):
            Board.from_code(slip)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("hello", "not a board code"),
        ("\udc80", "not a board code"),
        ("a" * 10_000_000, "at most 2000000"),
        (BOARD.code.replace("penrose1", "penrose4"), "newer"),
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
        (f"try {BOARD.code[:-1]} and tell me", "cut short"),
        (f"try {BOARD.code.replace('penrose1', 'penrose4')}!", "newer"),
        (f"{BOARD.code} or {BOARD.code[:30]}", "cut short"),
        (f"{BOARD.code} or 4x4:0,0,u0001", "two different"),
        ("4x4:0,0,u0001\n4x4:0,0,u0002", "two different"),
        ("try 4x4:0,0,u000 and tell me", "4 hex digits, not 3"),
        ("try 4x4:0,0,u00011!", "4 hex digits, not 5"),
        ("4x4:0,0,u000\n4:0,0,u0001", "4 hex digits, not 3"),
        ("see https://example.org/mines.html#9x9n10%231234", "no layout"),
        ("we won 2:1 at 4:1234 or so", "not a board code"),
        ("2x2 board at 10:3", "form"),
        ("12x1\n2:0,0,u0", "36 hex digits"),
        ("4x4:ffff", "no safe tile"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_code(text)


def test_an_unmasked_game_id():
    board = Board.from_code("3x3:2,1,u818")
    assert (board.start, np.flatnonzero(board.mines).tolist()) == (5, [0, 7, 8])


@pytest.mark.linux_only
@pytest.mark.parametrize("size", [(9, 9, 10), (7, 5, 6), (30, 16, 99)])
def test_game_ids_from_tathams_mines(size):
    for game_id in tatham.generate(*size, 5):
        board = Board.from_code(game_id)
        assert board.tiling == Tiling.grid(*size[:2])
        assert board.mines.sum() == size[2]
        assert board.clues[board.start] == 0
        assert board.no_guess


DOTTED = deal(Tiling("3.4.6.4", 60), 6, seed=1)
SMALL = Board(Tiling.grid(4, 4), [0] * 15 + [1], 0)
CHATS = [
    "try this: {}",
    "{}.",
    "Can you beat {}! Bad face, 42",
    "({})",
    "[{}]",
    "{{{}}}",
    "<{}>",
    "**{}**",
    "_{}_",
    "`{}`",
    "> {}",
    "\u200e{}\u200e",
    "\u2068{}\u2069",
    "试试{}吧",
    "[10:24] penrose1: won 2:1 on 9x9, level 3 {} 5 mines",
    "8x2 or {}",
    "level 6: 1 2 3 4 5 6 7 8 9, and {}",
    "Hi!\n```\n{}\n```\nthanks",
    "[{0}](https://example.org/mines.html#{0})",
]


def listed(text):
    return list(all_in_lines(enumerate(text.splitlines(), 1), is_jsonl=False))


@pytest.mark.parametrize("chat", CHATS, ids=ascii)
@pytest.mark.parametrize("code", [DOTTED.code, "4x4:0,0,u0001", "4:0,0,0001"])
def test_a_code_is_found_in_a_chat(chat, code):
    board = DOTTED if code == DOTTED.code else SMALL
    assert Board.from_code(chat.format(code)) == board
    assert listed(f"{chat.format(code)}\n{chat.format(BOARD.code)}") == [board, BOARD]


@pytest.mark.parametrize("margin", ["", "> ", " >> "])
def test_a_code_may_be_wrapped_at_any_width(margin):
    codes = [
        DOTTED.code,
        "12x12n9a:0,0,u" + "0" * 35 + "1",
        "12:0,0," + "0" * 36,
        "2x2:0,0,u1",
        "3x3zz:0,0,u008",
        "4x4:0001",
        BOARD.code,
    ]
    boards = [Board.from_code(code) for code in codes]
    for width in range(1, 60):
        wrapped = [textwrap.indent(textwrap.fill(code, width), margin) for code in codes]
        assert [Board.from_code(text) for text in wrapped] == boards
        assert listed("\n".join(wrapped)) == boards


def test_the_same_code_twice_is_one_board_but_two_lines_of_a_list():
    text = f"{BOARD.code}\n{BOARD.code.upper()}"
    assert (Board.from_code(text), listed(text)) == (BOARD, [BOARD, BOARD])


@pytest.mark.parametrize("code", [DOTTED.code, "9x9:4,4,u" + "0" * 20 + "8"])
def test_a_list_never_passes_over_a_damaged_code(code):
    for damaged in (*(code[:at] for at in range(10, len(code))), code[4:], code[1:], f"x{code}"):
        with pytest.raises(ValueError, match=r"^line 2: "):
            listed(f"{BOARD.code}\n{damaged}\n{BOARD.code}")


@pytest.mark.parametrize(
    "spelling",
    [
        "9:{click},m{masked}",
        "9n10:{click},m{masked}",
        "9x9:{click},{plain}",
        "9x9n10aX4Y4:{click},u{plain}",
        "https://example.org/puzzles/js/mines.html#9x9:{click},m{masked}",
        "https://example.org/puzzles/js/mines.html#9x9%3A{click},m{masked}",
        "mines.html%239x9%3a{escaped}%2Cm{masked}",
        "9x9:m{masked}",
        "try 9:{plain}.",
    ],
)
def test_every_spelling_of_a_game_id(spelling):
    x, y, plain = 4, 4, "c0e00000000000001c0c0"
    mines = np.array([int(bit) for bit in f"{int(plain, 16):084b}"[:81]], bool)
    if "masked" in spelling:
        mines = tatham.decode(f"9x9:{x},{y},m{plain}")[0]
        x, y = np.flatnonzero(~mines)[0] % 9, np.flatnonzero(~mines)[0] // 9
    text = spelling.format(click=f"{x},{y}", escaped=f"{x}%2C{y}", plain=plain, masked=plain)
    board = Board(Tiling.grid(9, 9), mines, y * 9 + x)
    if "click" not in spelling and "escaped" not in spelling:
        board = Board.from_mbf(board.to_mbf())
    assert [Board.from_code(text)] == listed(text) == [board]


def mines_save(**changes):
    records = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", "GAME": "Mines"}
    records |= {"PARAMS": "9x9n10", "CPARAMS": "4x4n1", "DESC": "0,0,u0001", "PRIVDESC": "u0001"}
    records |= {"MOVE": "O0,0", **changes}
    return "".join(f"{key:8}:{len(value)}:{value}\r\n" for key, value in records.items())


def test_a_save_of_mines_gives_its_board():
    assert [Board.from_code(mines_save())] == listed(mines_save()) == [SMALL]


@pytest.mark.parametrize("read", [Board.from_code, listed])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (mines_save(GAME="Net"), '"Net", not of Mines'),
        (mines_save(DESC="r1,u,abcdef"), "no layout"),
        (mines_save().partition("u0001")[0], "DESC is missing or has the wrong length"),
        (mines_save() * 2, "twice"),
    ],
    ids=["other game", "no first click", "cut short", "joined"],
)
def test_a_bad_save_of_mines_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize("separator", [",", ";", '","'])
def test_a_table_of_codes_may_have_digits_in_its_header(separator):
    rows = [("finished", "3bv_per_second", "code"), ("2027-01-01 10:00:00", "1.5", BOARD.code)]
    assert listed("\n".join(map(separator.join, rows))) == [BOARD]
