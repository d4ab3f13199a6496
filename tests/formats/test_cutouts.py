"""Shapes, patches and wrapped grids in arguments, stored data and commands."""

import json
import pickle
import shlex
import zlib

import numpy as np
import penrose
import pytest
from penrose import Board, Boards, Game, Tiling
from penrose._cli import main

LABELS = {
    "p3:80-2x1": Tiling("p3", 80, shape=(2, 1)),
    "4.8.8:80-9x16": Tiling("4.8.8", 80, shape=(9, 16)),
    "p3-tenfold:80-p7": Tiling("p3-tenfold", 80, patch=7),
    f"hat:80-3x2-p{2**64 - 1}": Tiling("hat", 80, shape=(3, 2), patch=2**64 - 1),
    "voronoi:80-1x1-p2": Tiling("voronoi", 80, seed=5, shape=(1, 1), patch=2),
    "grid:9x8-wrap": Tiling.grid(9, 8, wrap=True),
}
every_tiling = pytest.mark.parametrize(("label", "tiling"), LABELS.items(), ids=LABELS)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    return lambda words: (main(shlex.split(words)), *capsys.readouterr())


def test_proportions_are_kept_in_lowest_terms():
    forms = [(2, 1), [4, 2], np.array([1920, 960]), (np.uint8(2), np.int64(1))]
    (wide,) = {Tiling("p3", 80, shape=form) for form in forms}
    assert (wide.shape, wide.patch, wide.grid_size, wide.wrap) == ((2, 1), 0, None, False)
    assert wide != Tiling("p3", 80) == Tiling("p3", 80, shape="round", patch=0)
    assert Tiling("p3", 80).shape == "round"


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"shape": "wide"}, ValueError, r'"round" or a width and a height such as \(2, 1\)'),
        ({"shape": (1, 2, 3)}, ValueError, "a width and a height"),
        ({"shape": 2}, TypeError, "a width and a height"),
        ({"shape": None}, TypeError, "a width and a height"),
        ({"shape": (1.5, 1)}, TypeError, "whole number"),
        ({"shape": (True, 1)}, TypeError, "whole number"),
        ({"shape": (0, 1)}, ValueError, "from 1 to"),
        ({"shape": (2**70, 1)}, ValueError, "from 1 to"),
        ({"shape": (100, 99)}, ValueError, "from 1 to 32, not 100:99"),
        ({"shape": (1, 9)}, ValueError, "at most 8 times"),
        ({"patch": -1}, ValueError, "patch must be from 0"),
        ({"patch": "random"}, TypeError, "whole number"),
    ],
)
def test_a_bad_shape_or_patch_is_refused(options, kind, cause):
    with pytest.raises(kind, match=cause):
        Tiling("p3", 80, **options)


def test_only_a_tiling_that_never_repeats_has_patches():
    names = Tiling.names()
    for name in names[: names.index("p3")]:
        with pytest.raises(ValueError, match="repeats, so its patch must be 0"):
            Tiling(name, 30, patch=1)
    assert {Tiling(name, 30, patch=1).patch for name in names[names.index("p3") :]} == {1}


@every_tiling
def test_a_code_carries_it_through_a_chat(label, tiling):
    board = penrose.deal(tiling, 8, seed=1)
    assert board.code.startswith(f"penrose2:{label}:")
    assert Board.from_code(f"try **{board.code.upper()}**!") == board
    for cut in range(1, len(board.code)):
        assert Board.from_code(f"> {board.code[:cut]}\r\n> {board.code[cut:]}") == board


@every_tiling
def test_files_and_pickles_carry_it(label, tiling, tmp_path):
    boards = penrose.deal_many(tiling, 8, 2, seed=1)
    for name in ("boards.npz", "boards.jsonl"):
        boards.save(name)
        assert list(Boards.load(name)) == list(boards)
    Game.from_board(boards[0]).save("game.json")
    assert Game.load("game.json").board == boards[0]
    with np.load("boards.npz") as arrays:
        assert arrays["version"] == 2
    for name, version in (("boards.jsonl", 2), ("game.json", 3)):
        assert json.loads((tmp_path / name).read_text().splitlines()[0])["version"] == version
    made = penrose.puzzle(tiling, 15, seed=1)
    assert pickle.loads(pickle.dumps(made)).tiling == eval(repr(tiling)) == tiling


@pytest.mark.parametrize(
    "label",
    [
        "p3:80-",
        "p3:80-wrap",
        "p3:80-p1-2x1",
        "p3:80-0x1",
        "p3:80-p",
        "p3:80-p1-p2",
        "6.6.6:80-p1",
        "grid:10x8-2x1",
        "grid:10x8-p1",
        "grid:40x2-wrap",
        f"p3:80-p{2**64}",
        "graph:80",
    ],
)
def test_a_code_whose_options_do_not_fit_is_refused(label):
    body = f"penrose2:{label}:aaaaaaaacicaaiaaaaace"
    with pytest.raises(ValueError, match=r"mistyped|go together|must"):
        Board.from_code(f"{body}:{zlib.crc32(body.encode()):08x}")


@pytest.mark.parametrize(
    ("words", "tiling"),
    [
        ("--tiling p3 --shape wide", Tiling("p3", 256, shape=(2, 1))),
        ("--tiling p3 --shape ' Round' --patch 0", Tiling("p3", 256)),
        (
            "--tiling hat --tiles 99 --shape 16:9 --patch 12",
            Tiling("hat", 99, shape=(16, 9), patch=12),
        ),
        ("--tiling cairo --shape 3x2", Tiling("cairo", 256, shape=(3, 2))),
        ("--grid 9x8 --wrap", Tiling.grid(9, 8, wrap=True)),
    ],
)
def test_the_commands_take_them(run, words, tiling):
    assert run(f"generate {words} -o boards.npz")[0] == run("solve boards.npz")[0] == 0
    assert Boards.load("boards.npz").tiling == tiling
    assert run(f"render {words}")[:2] == (0, tiling.to_svg())


def test_a_seed_fixes_a_random_patch(run):
    def patch(seed):
        _, out, err = run(f"generate --patch random --tiles 30 --seed {seed}")
        found = Board.from_code(json.loads(out)["code"]).tiling.patch
        assert f"patch {found}" in err
        return found

    patches = [patch(seed) for seed in range(10)]
    assert len({0, *patches}) == 11
    assert patch(3) == patches[3]


@pytest.mark.parametrize("command", ["generate", "render", "booklet -o book.pdf"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--tiling p3 --wrap", "--wrap can only be used with --grid"),
        ("--grid 9x9 --shape wide", "--shape cannot be used with --grid"),
        ("--grid 9x9 --patch random", "--patch cannot be used with --grid"),
        ("--grid 9x3 --wrap", "wrapped grid's height must be from 4"),
        ("--tiling cairo --patch 3", "cairo tiling repeats"),
        ("--tiling p3 --shape 0:1", "from 1 to"),
        ("--tiling p3 --shape 20:1", "at most 8 times"),
        ("--tiling graph", "unknown tiling"),
    ],
)
def test_the_commands_refuse_what_does_not_go_together(run, command, words, cause):
    status, out, err = run(f"{command} {words}")
    assert (status, out, cause in err) == (2, "", True)
