"""Seeded positions through every form in which people paste them. None may be misread."""

import itertools
import json
import random
import re
from string import ascii_lowercase

import numpy as np
import pytest
from penrose import read_position

from formats.test_positions import plainly

SIZES = [(2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (3, 4), (5, 4), (9, 9), (12, 11), (30, 4)]


def position(rng, width, height):
    """Rows of a game in progress, with a clue and a hidden tile. Some flags are wrong."""
    tiles = list(itertools.product(range(height), range(width)))

    def around(y, x):
        near = itertools.product(range(y - 1, y + 2), range(x - 1, x + 2))
        return [(b, a) for b, a in near if 0 <= b < height and 0 <= a < width]

    mines = rng.sample(tiles, max(1, int(len(tiles) * rng.uniform(0.05, 0.4))))
    safe = [tile for tile in tiles if tile not in mines]
    signs, clicks = {}, rng.sample(safe, rng.randint(1, len(safe)))
    while clicks:
        if (tile := clicks.pop()) not in signs:
            signs[tile] = str(sum(near in mines for near in around(*tile)))
            clicks += around(*tile) if signs[tile] == "0" else []
    for tile in tiles:
        signs.setdefault(tile, "F" if tile != mines[0] and rng.random() < 0.15 else "?")
    return ["".join(signs[y, x] for x in range(width)) for y in range(height)]


def positions(count):
    rng = random.Random(1)
    return [position(rng, *size) for size in SIZES for _ in range(count)]


POSITIONS = positions(3)
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
KEYCAPS = {str(clue): f"{clue}\ufe0f\u20e3" for clue in range(9)}
NAMES = {str(clue): f":{word}:" for clue, word in enumerate(WORDS)}
#: These leave no doubt.
SIGNS = [{}, {"?": "."}, {"?": "#", "0": "."}, {"?": "x", "F": "*"}]
#: With these, a small board may fit two readings.
DOUBTFUL_SIGNS = [
    {"?": "-"},
    {"0": "-"},
    {"0": " "},
    {"?": "-", "0": " "},
    {"?": "-", "0": "."},
    {"?": "■", "0": "□"},
    {"?": "⬜", "F": "🚩", **KEYCAPS},
    {"?": "⬛", "F": "🚩", **KEYCAPS, "0": "🟦"},
]
SCHEMES = {
    "0": lambda count: [str(at) for at in range(count)],
    "1": lambda count: [str(at + 1) for at in range(count)],
    "a": lambda count: [*ascii_lowercase, "aa", "ab", "ac", "ad"][:count],
    "upward": lambda count: [str(count - at) for at in range(count)],
}
#: The ends of a row, what stands between its tiles, and the sign of its rules.
FRAMES = {
    "none": ("", "", " ", ""),
    "wide": (" ", "", "  ", ""),
    "tight": ("", "", "", ""),
    "csv": ("", "", ",", ""),
    "tabs": ("", "", "\t", ""),
    "ascii": ("| ", " |", " ", "+"),
    "dashes": ("| ", " |", " ", "-"),
    "tight box": ("│", "│", "", "─"),
    "grid": ("║ ", " ║", " │ ", "═"),
    "markdown": ("| ", " |", " | ", ""),
}


def drawn(rows, signs, frame, columns=None, labels=None, sides="tl"):
    opening, closing, between, stroke = FRAMES[frame]
    width = len(rows[0])
    heads = SCHEMES[columns](width) if columns else []
    if not between:
        heads = [head[-1] for head in heads]
    size = max(map(len, heads), default=1) if " " in between else 1
    names = SCHEMES[labels](len(rows)) if labels else [""] * len(rows)
    margin = max(map(len, names))

    def line(name, cells, is_header=False):
        left, right = ([name.rjust(margin)] * bool(labels and side in sides) for side in "lr")
        if frame in ("csv", "tabs", "markdown"):
            return opening + between.join([*left, *cells, *right]) + closing
        ends = [" " * len(end) if is_header else end for end in (opening, closing)]
        return " ".join([*left, between.join(cells).join(ends), *right])

    body = [[" " * (size - 1) + signs.get(sign, sign) for sign in row] for row in rows]
    lines = list(map(line, names, body))
    if stroke:
        rule = ("-" if stroke == "+" else stroke) * (width * (size + len(between)) + 1)
        rule = f"+{rule}+" if stroke == "+" else rule
        lines = [rule, *(f"\n{rule}\n".join(lines).split("\n") if frame == "grid" else lines), rule]
    header = [line("", [head.rjust(size) for head in heads], True)] * bool(columns)
    lines = header * ("t" in sides) + lines + header * ("b" in sides)
    if frame == "markdown":
        lines.insert(1, "|---" * (lines[0].count("|") - 1) + "|")
    return "\n".join(lines)


def labelings(rng, rows, frame):
    """With no labels, and with some of the ways to have them."""
    yield None, None, ""
    for _ in range(4):
        columns, labels = rng.choice([None, "0", "1", "a"]), rng.choice([None, *SCHEMES])
        # Too few to be told from a slip, or too many for one character each.
        is_unfit = len(rows[0]) < 4 and not labels if columns != "a" else len(rows[0]) > 26
        if not (is_unfit and not FRAMES[frame][2]):
            yield columns, labels, rng.choice(["tl", "tl", "tblr", "br", "bl", "tlr"])


def outcomes(all_signs, frame, cases=POSITIONS):
    rng = random.Random(frame)
    for rows, signs in itertools.product(cases, all_signs):
        for labeling in labelings(rng, rows, frame):
            text = drawn(rows, signs, frame, *labeling)
            try:
                yield text, rows, plainly(text)
            except ValueError as error:
                yield text, rows, str(error)


@pytest.mark.parametrize("frame", FRAMES)
def test_labels_and_frames(frame):
    for text, rows, found in outcomes(SIGNS, frame):
        # With no zero on it, a board does not show that its zeros are not spaces.
        assert found == rows or ("margin is padding" in found and "0" not in "".join(rows)), text


@pytest.mark.parametrize("frame", FRAMES)
def test_doubtful_signs_are_read_right_or_refused(frame):
    results = list(outcomes(DOUBTFUL_SIGNS, frame))
    for text, rows, found in results:
        assert found == rows or re.search("two ways|may be", str(found)), text
    assert np.mean([found == rows for _, rows, found in results]) > 0.9


def test_no_position_has_an_edge_that_counts():
    """So the smallest boards, all of whose clues could be labels, are read as they stand."""
    for width, height in [(2, 2), (3, 2), (2, 3), (3, 3)]:
        rng = random.Random(width * height)
        for rows in {tuple(position(rng, width, height)) for _ in range(300)}:
            for frame in ("none", "csv", "tight"):
                assert plainly(drawn(rows, {}, frame)) == list(rows)
            for columns, labels in itertools.product([None, "0", "1"], repeat=2):
                assert plainly(drawn(rows, {}, "csv", columns, labels)) == list(rows)


PRINTS = {
    "list": lambda view: str(view.tolist()),
    "json": lambda view: json.dumps(view.tolist(), indent=1),
    "row by row": lambda view: "\n".join(map(str, view.tolist())),
    "scalars": lambda view: str([list(row) for row in view]),
    "str": str,
    "repr": repr,
    "floats": lambda view: repr(view.astype(np.float32)),
    "prompt": lambda view: f">>> view\n{view!r}\n>>> ",
    "assigned": lambda view: f"view = np.array({view.tolist()})",
    "csv": lambda view: "\n".join(",".join(map(str, row)) for row in view),
    "savetxt": lambda view: "\n".join(" ".join(f"{it:.18e}" for it in row) for row in view),
    "data frame": lambda view: "\n".join(
        "".join(f"{it:>4}" for it in row)
        for row in [["", *range(view.shape[1])], *([at, *row] for at, row in enumerate(view))]
    ),
}


@pytest.mark.parametrize("form", PRINTS)
def test_views_as_they_are_printed(form):
    for flagged in POSITIONS:
        rows = [row.replace("F", "?") for row in flagged]
        view = np.array([[-1 if it == "?" else int(it) for it in row] for row in rows], np.int8)
        assert plainly(PRINTS[form](view)) == rows


def test_lists_of_signs():
    for rows in POSITIONS:
        tiles = [list(row) for row in rows]
        for text in (str(rows), json.dumps(tiles), str(tiles), str(np.array(tiles))):
            assert plainly(text) == rows


@pytest.mark.parametrize("between", ["", " "])
def test_discord(between):
    plain = {"?": ":white_large_square:", "F": ":triangular_flag_on_post:"}
    for rows in POSITIONS:
        for signs in (NAMES | {"?": "||:bomb:||"}, KEYCAPS | {"?": "|| :one: ||"}, NAMES | plain):
            if "0" in "".join(rows) or "F" not in "".join(rows) or "||" in signs["?"]:
                text = "\n".join(between.join(signs.get(it, it) for it in row) for row in rows)
                assert plainly(text) == rows


@pytest.mark.parametrize(
    "text",
    [
        "1 ? ? ?\n2 1 2 1\n3 0 0 0",
        "1: ???\n2: 121\n3: 000",
        "y\\x 01 02 03\n01   ?  ?  ?\n02   1  2  1\n03   0  0  0",
        "0 1 2 3\n1 ? ? ?\n2 1 2 1\n3 0 0 0",
        "1 2 3\n1  ? ? ?\n2  1 2 1\n3  . . .",
        "  123\n  ---\n1 ???\n2 121\n3 000",
        "-  -  -\n?  ?  ?\n1  2  1\n0  0  0\n-  -  -",
        ",Column1,Column2,Column3\nr1,?,?,?\nr2,1,2,1\nr3,,,",
        "| | | |\n|-|-|-|\n|?|?|?|\n|1|2|1|\n|0|0|0|",
        "|   | **A** | **B** | **C** |\n|--|:-:|:-:|:-:|\n|**1**|`?`|`?`|`?`|\n|2|1|2|1|\n|3||||",
        "⬛🇦\u200b🇧\u200b🇨\n1️⃣⬜⬜⬜\n2️⃣1️⃣2️⃣1️⃣\n3️⃣0️⃣0️⃣0️⃣",
        "Which tile is safe?\n  a b c\n1 ? ? ?\n2 1 2 1\n3\nThanks!",
        ",0.0,1.0,2.0\n0.0,?,?,?\n1.0,1.0,2.0,1.0\n2.0,0.0,0.0,0.0",
        ",,\na,b,c\n?,?,?\n1,2,1\n,,",
        "--  --  -\n-1  -1  ?\n 1   2  1\n 0   0  0\n--  --  -",
        "- ? -\n1 2 1\n0 0 0",
        "[[None, None, None], [1, 2, 1], [0, 0, 0]]",
    ],
)
def test_other_habits(text):
    assert plainly(text) == ["???", "121", "000"]


@pytest.mark.parametrize("number", ["{:.0E}", "{:.2E}", "{:.18e}", "{:.1f}"])
@pytest.mark.parametrize("between", ["  ", ",", "\t"])
def test_labels_that_are_written_as_floats(number, between):
    for rows in POSITIONS:
        view = [[int(sign) if sign.isdigit() else -1 for sign in row] for row in rows]
        if len(rows[0]) <= 9:
            table = [range(len(rows[0])), *view]
            text = "\n".join(between.join(map(number.format, row)) for row in table)
            assert read_position(text)[1].tolist() == np.ravel(view).tolist()


def test_rules_that_look_like_hidden_rows_are_not_taken_for_them():
    with pytest.raises(ValueError, match=r"two ways.*line 1 is a row.*line 1 is part of a frame"):
        read_position("-  -  -\n1  -  -\n-  2  -\n-  -  -")


def test_tens_above_units():
    text = "           11\n  12345678901\n1 ???????????\n2 11111111111"
    assert plainly(text) == ["?" * 11, "1" * 11]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "⬜⬜⬜\n1️⃣2️⃣1️⃣\n⬛⬛⬛",
            "if ⬜ is zero, as the 3×3 board 000/121/???; "
            "or if ⬛ is zero, as the 3×3 board ???/121/000",
        ),
        ("-1F\n-11", "if - is zero, as the 3×2 board 01F/011; or if - is hidden, as the 3×2 board"),
        ("| 1?1 |\n| 111 |", "padding, as the 3×2 board 1?1/111; or if the margin is zeros"),
        ("|1|1|\n|-|-|\n|-|-|", "if line 2 is a row"),
        ("  a b c\n1 ? ? ?\n2 1 2\n3 0 0 0", "line 3 has 2 tiles, but line 1 labels 3 columns"),
        ("  a b c\n1 ? ? ?\n2 1 2 1\n4 0 0 0", "has 4 tiles, but line 1 labels 3 columns"),
        ("  a b c\n1\n2 1 2 1\n3 0 0 0", "may be a zero or a hidden tile"),
        ("  a b\n1 ? ?\n2 1 1\nand then\n  a b\n1 ? ?\n2 1 1", "line 5 begins a second board"),
        ("Help please\n???\n121", "line 1: unknown sign"),
        ("? 1 | 1 ?\n1 1 | 1 1", "line 1 has bars between some of its tiles"),
        (str(np.full((40, 40), -1)), 'line 1: the print leaves out tiles at "..."'),
        ("   0  1 ...  8  9\n0 -1 -1 ... -1 -1\n1 -1 -1 ... -1 -1", "leaves out tiles"),
        ("[-1, -1, 1, 1]", "a flat list does not tell where its rows end"),
        ("[[-1, -1], [1, 1]", "a ] is missing"),
        ("[[-1, -1], [1]]", "row 2 of the list has 1 tile, but its first has 2"),
        ("[[-1, -2], [1, 1]]", '"-2" is no tile'),
        ("-1 -2\n 1  1", '"-2" is no tile'),
        ("[[True, False], [False, False]]", '"True" is no tile'),
        ("[[[-1, -1], [1, 1]]]", "three dimensions"),
        ("[[-1, -1], [1, 1]]\n[[-1, -1], [1, 1]]", "line 2 begins a second list"),
        ("RawVF_Version: Rev6\nWidth: 4", "replays are not read"),
    ],
)
def test_a_refusal_names_its_cause(text, complaint):
    with pytest.raises(ValueError, match=re.escape(complaint)):
        read_position(text)
