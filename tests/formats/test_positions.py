"""`read_position`: `.mine` files, and positions as people type and paste them."""

import itertools
import re

import numpy as np
import pytest
from penrose import Game, Tiling, deal, read_position

ROWS = ["001F?", "002??", "001??", "11111", "?1000"]


def plainly(text, **options):
    """What was read, with 0 for a zero and ? for a hidden tile."""
    tiling, view, _, flags = read_position(text, **options)
    width, height = tiling.grid_size
    assert tiling == Tiling.grid(width, height) and not (view[flags] >= 0).any()
    signs = np.where(flags, "F", np.where(view < 0, "?", view.astype(str)))
    return ["".join(row) for row in signs.reshape(height, width)]


def typed(rows, hidden="?", zero="0", flag="F", between=""):
    signs = str.maketrans({"?": hidden, "0": zero, "F": flag})
    return [between.join(row).translate(signs) for row in rows]


def test_a_mine_file_gives_its_total_unless_another_is_given():
    text = "3x2x2\nHFH\n121\n"
    tiling, view, mines, flags = read_position(text)
    assert (tiling, mines, view.dtype, flags.dtype) == (Tiling.grid(3, 2), 2, np.int8, bool)
    assert view.tolist() == [-1, -1, -1, 1, 2, 1] and flags.nonzero()[0].tolist() == [1]
    assert read_position(text, mines=np.int64(0))[2] == 0
    assert read_position("?F?\n121")[2] is None and read_position("?F?\n121", mines=2)[2] == 2


def test_any_other_sign_in_a_mine_file_is_hidden():
    assert plainly("4x3x2\n.*9 \né1F0\n    ") == ["????", "?1F0", "????"]


@pytest.mark.parametrize("between", ["", " ", "  ", ",", ", ", ";", "\t", "\xa0"])
def test_every_usual_way_to_type_a_position(between):
    for hidden, zero, flag in itertools.product("?#HhxX.", "0 .", "Ff*"):
        if hidden != zero:
            lines = typed(ROWS, hidden, zero, flag, between)
            assert plainly("\n".join(lines)) == ROWS, lines


PASTED = {
    "crlf": lambda lines: "\r\n".join(lines) + "\r\n",
    "cr": "\r".join,
    "bom": lambda lines: "\ufeff" + "\n".join(lines),
    "blank lines around": lambda lines: "\n\n" + "\n".join(lines) + "\n \n\n",
    "double spaced": "\n\n".join,
    "fence": lambda lines: "I'm stuck:\n```text\n" + "\n".join(lines) + "\n```\nAny ideas?",
    "half a fence": lambda lines: "\n".join(lines) + "\n```\n",
    "indented": lambda lines: "\n".join("    " + line for line in lines),
    "tabbed": lambda lines: "\n".join("\t" + line for line in lines),
    "trailing spaces": lambda lines: "\n".join(line + "  " for line in lines),
    "trimmed": lambda lines: "\n".join(line.rstrip() for line in lines),
    "no-break spaces": lambda lines: "\n".join(lines).replace(" ", "\xa0"),
    "zero-width spaces": lambda lines: "\u200b\n".join(lines),
    "ellipsis": lambda lines: "\n".join(lines).replace("...", "…"),
}


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_what_pasting_adds_makes_no_difference(paste):
    for zero, between in itertools.product("0 .", ["", " ", ","]):
        lines = typed(ROWS, zero=zero, between=between)
        assert plainly(paste(lines)) == ROWS, lines
    assert plainly(paste(["5x5x4", *typed(ROWS, "H")])) == ROWS


def test_spreadsheets():
    quoted = [",".join(f'"{sign}"' for sign in row) for row in ROWS]
    for lines in (
        quoted,
        [re.sub(r"\d", r"\g<0>.0", line) for line in typed(ROWS, between=",")],
        ["sep=;", *typed(ROWS, between=";")],
        ["5x5x4,,,,", *typed(ROWS, "H", between=","), ",,,,"],
        [",,,,,,", *(f",{row}," for row in typed(ROWS, between=","))],
        typed(ROWS, zero="", between=","),
        typed(ROWS, zero="", between="\t"),
    ):
        assert plainly("\n".join(lines)) == ROWS, lines


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("...\n121", ["???", "121"]),
        ("\uff1f\uff11\u3000\n\uff11\uff11\u3000", ["?10", "110"]),
        ("?1.\n11.", ["?10", "110"]),
        (" 1?\n 11\n   ", ["01?", "011", "000"]),
        ("?1 \n11 ", ["?10", "110"]),
        ("  ???\n  121", ["???", "121"]),
        ("???\n    121", ["???", "121"]),
        ("?1\n11\n\n  11\n  1?", ["?100", "1100", "0000", "0011", "001?"]),
        ("?  1 0\n 1 1  0", ["?10", "110"]),
        ("?1 00\n11 00", ["?100", "1100"]),
        ("1x2x1\n11211", ["1?2?1", "11211"]),
    ],
)
def test_dots_and_spaces(text, rows):
    assert plainly(text) == rows


def test_games_in_progress_are_read_back_with_spaces_for_zeros():
    tiling = Tiling.grid(9, 7)
    for seed in range(300):
        view = Game.from_board(deal(tiling, 3 + seed % 9, start="random", seed=seed)).view
        rows = ["".join(row) for row in np.where(view < 0, "?", view.astype(str)).reshape(7, 9)]
        for between in ("", " ", ",", "\t"):
            assert plainly("\n".join(typed(rows, zero=" ", between=between))) == rows, rows


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "there is no position"),
        ("```\n```", "there is no position"),
        ("01?\n\n01\n01?", "line 3 has 2 tiles, but line 1 has 3"),
        ("????\n121\n???", "line 1 has 4 tiles, but line 2 has 3"),
        ("???\n121\n11", "line 3 has 2 tiles, but line 1 has 3"),
        ("? ? ?\n1 2\n? ? ?", "line 2 has 2 tiles"),
        ("?,?,?\n1,2\n?,?,?", "line 2 has 2 tiles"),
        ("?1 1?\n?1 1\n?1 1?", "line 2 is shorter"),
        ("?,?\n12,1", "line 2 has several signs in one cell"),
        ("???\n1Z1", "line 2: unknown sign 'Z'"),
        ("```\n???\n191\n```", "line 3: unknown sign '9'"),
        ("```\n??\n11\n```\n```\n??\n11\n```", "line 5 begins a second code block"),
        ("1?1", "at least 2×2"),
        ("3x2x2\nHHH\n12", "line 3 has 2 tiles, but line 1 announces rows of 3"),
        ("3x2x2\nHHH", "line 1 announces 2 rows, but the text ends after 1"),
        ("3x2x2\nHHH\n121\n000", "line 4 is past the 2 rows"),
        ("3x2x7\nHHH\n121", "7 mines do not fit on a 3×2 grid"),
        ("99999x99999x1\nH", "line 1: a grid must"),
        pytest.param("1 1" * 10**4 + "\n1" * 10**4, "at most 2000000 tiles", id="padded"),
        # Each of these names both readings.
        (" ???\n121 ", "zeros of a 4×2 board, or only spacing in a 3×2 one"),
        ("?1\n11\n\n11\n?1", "line 3 may be a row of zeros, or only a blank line"),
        ("1,,1\n0,0,0", "line 1: an empty cell may be a zero or a hidden tile"),
        (",,\n1,2,1\n0,0,0", "line 1: an empty cell may be a zero or a hidden tile"),
        ("5x2x3\nxxxxx\n11211", "header of a 5×2 board, or the first row of a 5×3 one"),
    ],
)
def test_a_refusal_names_its_cause(text, complaint):
    with pytest.raises(ValueError, match=re.escape(complaint)):
        read_position(text)


def test_bad_arguments():
    with pytest.raises(TypeError, match="text"):
        read_position(b"??\n11")
    with pytest.raises(TypeError, match="mines"):
        read_position("??\n11", mines=1.5)
    with pytest.raises(ValueError, match="mines"):
        read_position("??\n11", mines=-1)
