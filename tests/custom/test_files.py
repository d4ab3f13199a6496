"""Custom tilings in files, pictures, commands and the Gymnasium environment."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from penrose import Boards, Game, Tiling, deal, deal_many, solve
from penrose._cli import main
from penrose.gym import MinesweeperEnv

from .shapes import PLACES, SHAPES, box, bricks, moved, neighbors, touching

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def wall():
    return Tiling.from_polygons(bricks())


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wall.json").write_text(json.dumps(bricks()))
    return lambda words: (main(words.split()), *capsys.readouterr())


@pytest.mark.parametrize("name", SHAPES)
def test_batches_and_saves_carry_the_polygons(tmp_path, name):
    tiling = Tiling.from_polygons(moved(SHAPES[name], 1 / 3, 1e6))
    boards = deal_many(tiling, 4, 5, seed=1, no_guess=False)
    boards.save(tmp_path / "b.npz")
    assert list(Boards.load(tmp_path / "b.npz")) == list(boards)
    Game.from_board(boards[0]).save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").board == boards[0]


def test_the_samples_stay_readable():
    boards = Boards.load(SAMPLES / "custom-v1.npz")
    game = Game.load(SAMPLES / "custom-game-v1.json")
    assert boards.tiling == game.tiling and game.board == boards[0]
    assert neighbors(boards.tiling) == touching(bricks(4, 5))
    assert boards.mines.sum(axis=1).tolist() == [3, 3]


@pytest.mark.parametrize("name", ["vertices", "corner_indptr", "corner_indices", "edge_index"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda array: array[:-1],
        lambda array: array[:0],
        lambda array: array.flat[0],
        lambda array: array * 0,
        lambda array: array.astype(str),
        lambda array: np.roll(array, 1),
        lambda array: np.where(array == array.flat[5], 2**40, array.astype(np.int64)),
    ],
)
def test_damaged_geometry_is_refused(tmp_path, name, damage):
    with np.load(SAMPLES / "custom-v1.npz") as file:
        np.savez(tmp_path / "bad.npz", **{**file, name: damage(file[name])})
    with pytest.raises(ValueError, match=r"bad\.npz: "):
        Boards.load(tmp_path / "bad.npz")


def test_what_needs_a_code_says_so_and_writes_nothing(tmp_path, wall):
    boards = deal_many(wall, 10, 2, seed=1)
    with pytest.raises(ValueError, match=r"custom.*\.npz"):
        boards.save(tmp_path / "b.jsonl")
    with pytest.raises(ValueError, match="custom"):
        _ = boards[0].code
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("scale", "offset"), PLACES)
def test_pictures_do_not_depend_on_scale_or_offset(wall, scale, offset):
    def pictures(tiling):
        numbers = re.findall(r"\d+", deal(tiling, 10, start=9, seed=1).to_svg(solution=True))
        env = MinesweeperEnv(tiling, render_mode="rgb_array")
        env.reset(seed=1)
        return np.array(numbers, int), env.render().shape

    numbers, shape = pictures(Tiling.from_polygons(moved(bricks(), scale, offset)))
    usual_numbers, usual_shape = pictures(wall)
    assert abs(numbers - usual_numbers).max() <= 1 and shape == usual_shape


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize("name", ["bricks", "chairs", "shrinking", "coins"])
def test_an_episode_can_be_won(name, mode):
    env = MinesweeperEnv(Tiling.from_polygons(moved(SHAPES[name], 1e-6)), mines=9, render_mode=mode)
    view, _ = env.reset(seed=1)
    first = env.render()
    for tile in np.flatnonzero((view < 0) & ~env._game.board.mines):
        if view[tile] < 0:
            view, *_ = env.step(tile)
    assert env._game.status == "won" and not np.array_equal(env.render(), first)


def test_generate_then_solve_and_render(run, wall):
    assert run("generate --polygons wall.json --level expert --count 3 --seed 1 -o b.npz")[0] == 0
    boards = deal_many(wall, wall.mines_for("expert"), 3, seed=1)
    assert list(Boards.load("b.npz")) == list(boards) and solve(boards[0]).solved
    Game.from_board(boards[0]).save("game.json")
    for source, count in (("b.npz", 3), ("game.json", 1)):
        status, out, _ = run(f"solve {source}")
        assert (status, out.count("guess-free")) == (0, count)
        assert run(f"render {source}") == (0, boards[0].to_svg(), "")
    assert run("render --polygons wall.json") == (0, wall.to_svg(), "")


def test_the_tolerance_reaches_the_tiling(run):
    Path("gap.json").write_text(json.dumps([box(0, 0), box(1.1, 0)]), encoding="utf-16")
    assert run("render --polygons gap.json")[0] == 2
    assert run("render --polygons gap.json --tolerance 0.15")[1].count("<polygon") == 2


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("generate --polygons wall.json", ".npz"),
        ("generate --polygons wall.json --count 999999999999 -o b.jsonl", ".npz"),
        ("generate --polygons wall.json -o b.mbf", "grid"),
        ("generate --polygons wall.json --tiles 50", "--tiles"),
        ("generate --polygons wall.json --grid 9x9", "--grid"),
        ("generate --tiling custom", "unknown tiling"),
        ("generate --tolerance 1", "--polygons"),
        ("render --polygons wall.json --tolerance nan", "nan"),
        ("render b.npz --polygons wall.json", "--polygons"),
        ("render --polygons absent.json", "absent.json"),
        ("play --polygons wall.json --tiling p3", "--tiling"),
        ("play --polygons wall.json --code x", "--code"),
        ("play --polygons wall.json --mines 96", "96"),
        ("play --tolerance 1", "--polygons"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_dealing(run, monkeypatch, words, named):
    monkeypatch.setenv("PENROSE_DATA_DIR", "data")
    status, out, err = run(words)
    assert (status, out, err.count("\n")) == (2, "", 1) and named in err
    assert not list(Path().glob("*b.*"))


@pytest.mark.parametrize(
    ("second", "named"),
    [
        ("[[0, 0], [1, 0], [1, 1]]", "overlap"),
        ("[[1, 0], [2, 0], [NaN, 1]]", "polygon 1"),
        ("[[1, 0], [2, 0], [1e999, 1]]", "polygon 1"),
        ("[[1, 0], [2, 0], [null, 1]]", "polygon 1"),
        ('[[1, 0], [2, 0], ["two", 1]]', "polygon 1"),
        ('[{"x": 1, "y": 0}]', "polygon 1"),
        ("[1, 0, 2, 0, 2, 1]", "polygon 1"),
        ("null", "polygon 1"),
        ("[[1, 0], [2, 0]", "line 1"),
    ],
)
def test_a_bad_file_is_named_with_its_polygon(run, second, named):
    Path("bad.json").write_text(f"[{box(0, 0)}, {second}]")
    status, _, err = run("render --polygons bad.json")
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("penrose: bad.json: ") and named in err


def test_shapes_with_as_many_corners_are_tinted_by_size():
    svg = Tiling.from_polygons(SHAPES["kites"]).to_svg()
    fills = re.findall(r'<polygon [^>]*fill="(#\w+)"', svg)
    assert len(set(fills)) == len(set(zip(fills, Tiling("p2", 80).kinds, strict=True))) == 2
