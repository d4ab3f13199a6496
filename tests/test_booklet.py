"""`penrose booklet`, read back by Poppler."""

import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
import shapely
from oracles import puzzles as oracle
from penrose import Puzzle, Tiling, deal, puzzle, solve
from penrose._cli import main
from PIL import Image

POINTS_PER_MM = 72 / 25.4
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def make(capsys):
    """Gives the exit status and what went to stderr."""

    def run(words, *more):
        status = main(["booklet", "-o", "book.pdf", "--seed", "1", *words.split(), *more])
        return status, capsys.readouterr().err

    return run


def poppler(words):
    done = subprocess.run(words.split(), capture_output=True, encoding="utf-8", check=True)
    assert done.stderr == ""
    return done.stdout


def pages():
    return poppler("pdftotext -raw book.pdf -").split("\f")[:-1]


def shapes_on(page):
    """The tiles and the centers of the mines, in points from the top left."""
    drawing = ET.fromstring(poppler(f"pdftocairo -svg -f {page} -l {page} book.pdf -"))
    drawing.remove(drawing.find(f"{SVG}defs"))
    tiles, dots = [], []
    for path in drawing.iter(f"{SVG}path"):
        numbers = np.array(re.findall(r"-?[\d.]+", path.get("d")), float).reshape(-1, 2)
        matrix = np.array(re.findall(r"-?[\d.]+", path.get("transform", "1 0 0 1 0 0")), float)
        shape = shapely.Polygon(numbers @ matrix[:4].reshape(2, 2) + matrix[4:])
        if "stroke-width" in str(path.attrib):
            tiles.append(shape)
        else:
            dots.append(shape.envelope.centroid)
    # The other dots are on corners.
    return tiles, [dot for dot in dots if not dot.dwithin(shapely.boundary(tiles), 0.1).any()]


def clues_on(page, tiles):
    view = [-1] * len(tiles)
    boxes = poppler(f"pdftotext -bbox -f {page} -l {page} book.pdf -")
    word = r'xMin="(.*)" yMin="(.*)" xMax="(.*)" yMax="(.*)">(\d+)<'
    for *bounds, digits in re.findall(word, boxes):
        for tile in np.flatnonzero(shapely.box(*map(float, bounds)).centroid.within(tiles)):
            view[tile] = int(digits)
    return view


@pytest.mark.linux_only
def test_the_rules_come_first_then_puzzles_from_easy_to_hard_then_answers(make):
    assert make("--tiling p3,hat,cairo --count 9") == (0, "penrose: 9 puzzles, seed 1\n")
    rules, *puzzles, answers, more_answers = pages()
    assert rules.startswith("Minesweeper puzzles\nRules\n") and "seed 1" in rules
    headings = [re.match(r"Puzzle (\d+) \d+ mines\n(\w+) · (.*)", page) for page in puzzles]
    assert [int(heading[1]) for heading in headings] == list(range(1, 10))
    assert [heading[2] for heading in headings] == ["Easy"] * 3 + ["Medium"] * 3 + ["Hard"] * 3
    names = [heading[3] for heading in headings]
    assert names == names[:3] * 3 and len(set(names)) == 3
    assert re.findall(r"Answer (\d+)", answers + more_answers) == list("123456789")


@pytest.mark.linux_only
@pytest.mark.parametrize("logic", ["single", "pair", "deep"])
def test_the_printed_puzzle_has_its_level_and_just_the_printed_answer(make, logic):
    make(f"--tiling hat --count 1 --tiles 60 --mines 15 --logic {logic}")
    (tiles, spoilers), (small_tiles, dots) = shapes_on(2), shapes_on(3)
    assert (len(tiles), len(spoilers), len(dots)) == (60, 0, 15) and "15 mines" in pages()[1]
    around = [set(np.flatnonzero(tile.dwithin(tiles, 0.1)).tolist()) for tile in tiles]
    view, mines = clues_on(2, tiles), [bool(tile.contains(dots).any()) for tile in small_tiles]
    assert oracle.is_the_only_layout(around, view, 15, mines)
    assert oracle.least_level(around, view, 15) == logic


def print_given(*puzzles, options=()):
    return main(["booklet", "-o", "book.pdf", *options, *(each.code for each in puzzles)])


@pytest.mark.linux_only
def test_puzzles_are_printed_from_their_codes_with_just_their_totals():
    tiling = Tiling("p2", 50)
    given = [puzzle(tiling, 12, counter=counter, seed=1) for counter in (True, False, "kinds")]
    assert print_given(*given) == 0
    rules, told, untold, by_kind, _ = pages()
    assert "seed" not in rules and "12 mines" in told and "mines" not in untold
    assert all(f"{mines} in the {name}s" in by_kind for name, mines in given[2].totals.items())
    for page, each in enumerate(given[:2], 2):
        assert clues_on(page, shapes_on(page)[0]) == each.view.tolist()


def test_what_cannot_be_solved_on_paper_is_not_printed(capsys):
    tiling = Tiling("p2", 50)
    made = puzzle(tiling, 12, seed=1)
    for given, options, cause in (
        (puzzle(tiling, 12, reveals=True, seed=1), [], "puzzle 2 is for the screen"),
        (deal(tiling, 8), [], "puzzle 2 is for the screen"),
        (Puzzle(tiling, made.mines, [-1] * 50), [], "puzzle 2 has more than one answer"),
        (made, ["--count", "3"], "--count cannot be used"),
    ):
        assert print_given(made, given, options=options) == 2
        assert cause in capsys.readouterr().err and not Path("book.pdf").exists()


@pytest.mark.linux_only
def test_a_medium_puzzle_has_many_stalls(make):
    make("--tiling hat --count 1 --tiles 60 --mines 15 --logic pair")
    (tiles, _), (small_tiles, dots) = shapes_on(2), shapes_on(3)
    mines = [bool(tile.contains(dots).any()) for tile in small_tiles]
    assert solve(Puzzle(Tiling("hat", 60), mines, clues_on(2, tiles))).stalls["pair"] >= 5


@pytest.mark.slow
@pytest.mark.linux_only
@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_every_tile_of_every_tiling_has_room_for_a_pencil(make, paper, size):
    names = Tiling.names()
    assert (
        "warning" not in make(f"--tiling {','.join(names)} --count {len(names)} --paper {paper}")[1]
    )
    assert "{} x {} pts".format(*size) in poppler("pdfinfo book.pdf")
    printable = shapely.box(0, 0, *size).buffer(-12 * POINTS_PER_MM)
    for page, name in enumerate(names, 2):
        tiles, _ = shapes_on(page)
        assert len(tiles) >= 40 and printable.contains(tiles).all(), name
        assert not shapely.is_empty(shapely.buffer(tiles, -2.95 * POINTS_PER_MM)).any(), name


@pytest.mark.linux_only
def test_it_is_black_on_white_and_carries_its_fonts(make):
    make("--count 1")
    fonts = poppler("pdffonts book.pdf").splitlines()[2:]
    assert fonts and all("yes yes yes" in font for font in fonts)
    poppler("pdftoppm -r 60 -aa no -aaVector no book.pdf page")
    pictures = sorted(Path().glob("page*"))
    assert len(pictures) == 3
    for path in pictures[1:]:  # The rules' example is shaded.
        with Image.open(path) as picture:
            assert {color for _, color in picture.getcolors()} == {(0, 0, 0), (255, 255, 255)}


@pytest.mark.linux_only
@pytest.mark.parametrize(
    "title",
    [
        r"a) Tj (b \ c\\ \051 %%EOF",
        "<b>bold</b> &amp; **stars** __lines__ --dashes-- [a](b) {nb}",
        "two\nlines",
        "Crème brûlée, Łódź, Việt, Сапёр, Ναρκαλιευτής",
        pytest.param("long words " * 40 + "end", id="long"),
        pytest.param("x" * 9000, id="pages long"),
        pytest.param("line\n" * 70 + "end", id="tall"),
    ],
)
def test_the_title_stays_text(make, title):
    assert make("--count 1", f"--title={title}") == (0, "penrose: 1 puzzle, seed 1\n")
    printed = "".join(pages()).partition("Rules\n")[0]
    printed = re.sub(r"Page \d+\n?|Penrose minesweeper .*, seed 1\n?", "", printed).strip()
    assert "".join(printed.split()) == "".join(title.split())
    assert len(title) > 30 or printed == title


@pytest.mark.linux_only
@pytest.mark.parametrize(
    ("title", "printed", "lacking"),
    [
        ("Go 扫雷 💣!", "Go 扫雷 💣!", "扫雷💣"),
        ("a\tb\r\nc 雷\udcff", "a b\nc 雷\ufffd", "雷"),
        ("雷\nnext\n雷 and\nlast", "雷\nnext\n雷 and\nlast", "雷"),
    ],
    ids=["foreign", "untidy", "a line of its own"],
)
def test_what_the_font_lacks_is_a_box_with_a_warning_and_still_text(make, title, printed, lacking):
    status, said = make("--count 1", f"--title={title}")
    assert status == 0 and f"warning: the font lacks '{lacking}'" in said
    assert pages()[0].startswith(f"{printed}\nRules")


@pytest.mark.linux_only
def test_a_title_from_right_to_left_reads_back_in_its_order(make):
    make("--count 1", "--title=שולה מוקשים")
    assert "שולה מוקשים" in poppler("pdftotext book.pdf -")


@pytest.mark.slow
@pytest.mark.system
def test_a_seed_gives_the_same_bytes_in_a_file_or_a_pipe(make):
    words = "--tiling voronoi --count 2 --title 雷"
    make(words)
    first = Path("book.pdf").read_bytes()
    command = [sys.executable, "-m", "penrose", "booklet", *words.split(), "--seed=1", "-o", "-"]
    piped = subprocess.run(command, capture_output=True, check=True)
    assert piped.stdout == first and first.startswith(b"%PDF")
    assert all(line.startswith(b"penrose: ") for line in piped.stderr.splitlines())
    make(f"{words} --seed 2")
    assert Path("book.pdf").read_bytes() != first


def test_small_tiles_get_a_warning(make):
    status, said = make("--count 1 --tiles 500")
    assert status == 0 and re.search(r"warning: some tiles of p3 are only 4\.\d mm wide", said)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("--tiles 1500", 2, "too small for a pencil"),
        ("--tiles 2000000", 2, "too small for a pencil"),
        ("--tiles 5", 2, "tiles must be from 30"),
        ("--count 0", 2, "--count must be from 1 to 1,000"),
        ("--count 1 --tiling p3,hatt", 2, 'did you mean "hat"'),
        ("--tiling p3,", 2, "unknown tiling"),
        ("--tiling grid", 2, "use --grid 30x16"),
        ("--mines 100", 2, "mines must be from 0 to 99"),
        ("--mines 0", 2, "needs just pair logic"),
        ("--paper a3", 2, "invalid choice"),
        ("-o book.svg", 2, "must end in .pdf"),
        ("-o missing/book.pdf", 2, "No such file"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_old_file(make, words, status, cause):
    Path("book.pdf").write_bytes(b"old")
    ended, said = make(words)
    assert ended == status and cause in said and said.count("\n") == 1
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"book.pdf": b"old"}


@pytest.mark.slow
@pytest.mark.linux_only
def test_puzzles_take_a_shape_and_each_a_patch_of_its_own(make):
    assert make("--tiling hat,cairo --count 4 --shape 3:4 --patch random")[0] == 0
    patches = re.findall(r"Hat, patch (\d+)", "".join(pages()))
    assert len(set(patches)) == 2
    for page in (2, 3):
        left, top, right, bottom = shapely.total_bounds(shapes_on(page)[0])
        assert (right - left) / (bottom - top) == pytest.approx(3 / 4, abs=0.12)


@pytest.mark.linux_only
def test_a_puzzle_that_wraps_says_so(make):
    assert make("--grid 8x10 --wrap --count 1")[0] == 0
    assert "A grid that wraps" in pages()[1]
    assert len(shapes_on(2)[0]) == 80
    status, errors = make("--grid 100x100")
    assert (status, "--grid is too large for a page" in errors) == (2, True)
