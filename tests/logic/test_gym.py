import copy
import pickle
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import penrose
import pytest
import shapely
from cases import VARIED, in_turn
from gymnasium.utils.env_checker import check_env, data_equivalence
from penrose import Tiling
from penrose._core import Raster, as_text
from penrose._tiling import measure
from penrose.gym import MinesweeperEnv

ID = "penrose/Minesweeper-v1"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def secret(env):
    return env.unwrapped._game.board


@pytest.mark.parametrize(
    ("tiling", "no_guess"), in_turn([*VARIED, Tiling.grid(9, 5)], [True, False]), ids=str
)
def test_check_env_has_no_complaint(tiling, no_guess):
    check_env(gymnasium.make(ID, tiling=tiling, no_guess=no_guess).unwrapped)


def test_the_arguments_shape_the_boards():
    env = MinesweeperEnv("4.4.4.4", "expert", logic="pair")
    env.reset(seed=1)
    assert (env.action_space.n, env.mines, secret(env).mines.sum()) == (480, 99, 99)
    assert penrose.solve(secret(env)).logic == "pair"
    env = MinesweeperEnv(Tiling("p2", 50), mines=7)
    assert (env.action_space.n, env.mines) == (50, 7)
    assert np.array_equal(env.edge_index, Tiling("p2", 50).edge_index)


def test_a_size_a_start_and_no_opening_can_be_asked_for():
    arguments = {"tiles": 150, "start": 7, "opening": False, "no_guess": False}
    env = gymnasium.make(ID, **arguments).unwrapped
    assert (env.tiling, env.mines) == (Tiling("p3", 150), Tiling("p3", 150).mines_for("beginner"))
    clues = {env.reset(seed=seed)[0][7] for seed in range(60)}
    assert secret(env).start == 7 and min(clues) == 0 < max(clues)


@pytest.mark.parametrize("start", [None, 3, "random"])
@pytest.mark.parametrize("opening", [True, False])
def test_boards_are_those_that_deal_gives(start, opening):
    options = {"start": start, "opening": opening}
    env, seeds = MinesweeperEnv("p2", "expert", **options), np.random.default_rng(4)
    for seed in (4, None, None):
        env.reset(seed=seed)
        index = seeds.integers(2**63)
        dealt = penrose.deal_many(env.tiling, env.mines, 1, seed=0, first=index, **options)
        assert secret(env) == dealt[0]


@pytest.mark.parametrize("mines", [1, 2, 9])
def test_an_episode_passes_over_boards_that_one_click_clears(mines):
    env = gymnasium.make(ID, tiling=Tiling.grid(4, 3), mines=mines, no_guess=False).unwrapped
    options = {"no_guess": False, "opening": mines < 9, "seed": 0}
    for seed in range(30):
        index = np.random.default_rng(seed).integers(2**63)
        boards = penrose.deal_many(env.tiling, mines, 100, first=index, **options)
        playable = (it for it in boards if penrose.Game.from_board(it).status == "playing")
        env.reset(seed=seed)
        assert secret(env) == next(playable)


def test_a_given_board_is_played_once():
    env = MinesweeperEnv(Tiling.grid(5, 4), mines=3)
    board = penrose.Board(Tiling.grid(5, 4), np.arange(20) == 1, 0)
    view, _ = env.reset(seed=1, options={"board": board})
    assert (view.tolist(), env.mines) == ([1] + [-1] * 19, 1)
    assert env.step(5)[1] == 1 / 19
    with pytest.raises(ValueError, match="must be on"):
        env.reset(options={"board": penrose.deal(Tiling.grid(4, 5), 3)})
    with pytest.warns(UserWarning, match="reset_mask"):
        env.reset(options={"reset_mask": [True]})
    assert env.mines == secret(env).mines.sum() == 3


def test_rewards_and_masks_follow_the_tiles_opened():
    env = gymnasium.make(ID, level="intermediate")
    view, info = env.reset(seed=2)
    safe = np.flatnonzero(~secret(env).mines)
    assert view[env.unwrapped.tiling.center_tile] == 0
    while True:
        before, tile = view, safe[view[safe] < 0][0]
        view, reward, ended, truncated, info = env.step(tile)
        assert ended == info["is_success"] == (view[safe] >= 0).all()
        assert reward == pytest.approx(np.count_nonzero(view != before) / len(safe) + ended)
        assert np.array_equal(info["action_mask"], view == -1)
        assert np.array_equal(env.get_wrapper_attr("action_masks")(), view == -1)
        assert view[env.action_space.sample(info["action_mask"])] == -1
        assert not truncated
        if ended:
            break
    assert env.step(0)[1:3] == (0, True)


def test_a_mine_ends_the_episode():
    env = MinesweeperEnv(render_mode="ansi")
    before, _ = env.reset(seed=1)
    view, reward, ended, _, info = env.step(secret(env).mines.argmax())
    assert (reward, ended, info["is_success"]) == (-1, True, False)
    assert np.array_equal(view, before)
    assert env.render().count("*") == 1


def test_a_revealed_tile_counts_as_a_mine_does():
    env = MinesweeperEnv()
    before, _ = env.reset(seed=1)
    safe = np.flatnonzero((before < 0) & ~secret(env).mines)[0]
    view, reward, ended, truncated, info = env.step(before.argmax())
    assert (reward, ended, truncated, info["is_success"]) == (-1, True, False, False)
    for each in (env, pickle.loads(pickle.dumps(env))):
        view, reward, ended, *_ = each.step(safe)
        assert (reward, ended, view.tolist()) == (0, True, before.tolist())
    env.reset(seed=1)
    assert env.step(safe)[1] > 0


def test_an_episode_that_is_won_at_reset_earns_nothing():
    env = MinesweeperEnv(Tiling.grid(3, 4), mines=3, start=4)
    assert env.reset(seed=1)[1]["is_success"]
    assert env.step(4)[1:3] == (0, True)


def test_no_episode_begins_already_won():
    env = MinesweeperEnv(Tiling.grid(5, 5), mines=2)
    assert not any(env.reset(seed=seed)[1]["is_success"] for seed in range(100))


def test_a_seed_repeats_a_run_of_different_boards():
    def run(seed):
        env = MinesweeperEnv("voronoi")
        return [(env.reset(seed=each), secret(env))[1] for each in (seed, None, None)]

    assert run(1) == run(1)
    assert len({*run(1), *run(2)}) == 6


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_apart(clone):
    env = clone(gymnasium.make(ID, tiling="voronoi", level="intermediate", render_mode="rgb_array"))
    view, _ = env.reset(seed=1)
    first, *_, last = np.flatnonzero((view < 0) & ~secret(env).mines)
    env.step(first)
    frame = env.render()
    twin = clone(env)
    outcome = twin.step(last)
    assert np.array_equal(env.render(), frame)
    assert data_equivalence(env.step(last), outcome)
    assert data_equivalence(env.reset(), twin.reset())


@pytest.mark.slow
def test_vector_environments_agree():
    runs = []
    for mode, options in (("sync", {}), ("async", {"context": "spawn"})):
        envs = gymnasium.make_vec(ID, 2, mode, options, tiling="voronoi")
        runs.append([envs.reset(seed=1), *(envs.step(np.array([i, 79 - i])) for i in range(40))])
        envs.close()
    assert data_equivalence(*runs)
    assert any(ended.any() for _, _, ended, _, _ in runs[0][1:])


@pytest.mark.parametrize("tiling", ["p3", "3.12.12", "pinwheel", Tiling.grid(7, 5)], ids=str)
def test_text_shows_every_tile(tiling):
    env = MinesweeperEnv(tiling, "expert", render_mode="ansi")
    view, _ = env.reset(seed=1)
    marks = env.render().replace("#", "-1").replace(".", "0")
    assert Counter(map(int, marks.split())) == Counter(view.tolist())
    if env.tiling.name == "grid":
        assert np.array_equal(np.loadtxt(marks.splitlines()), view.reshape(5, 7))


def marks_in(tiling, clue):
    """The line of each mark, and the column in which it ends."""
    lines = as_text(tiling._core, np.full(len(tiling), clue, np.int8), []).splitlines()
    return [(row, it.end()) for row, line in enumerate(lines) for it in re.finditer(r"\S+", line)]


@pytest.mark.parametrize("name", Tiling.names())
def test_no_clue_moves_its_neighbors_in_the_text(name):
    tiling = Tiling(name, 200, seed=1)
    widest = np.diff(tiling.adjacency[0]).max()
    assert marks_in(tiling, widest) == marks_in(tiling, -1)
    assert len(marks_in(tiling, widest)) == 200


@pytest.mark.parametrize("tiles", [80, 256, 480])
@pytest.mark.parametrize("name", ["4.4.4.4", "6.6.6"])
def test_a_lattice_keeps_its_rows_and_columns_in_the_text(name, tiles):
    tiling = Tiling(name, tiles)
    x, y = (tiling.centers * (1, -1)).round(6).T
    order = np.lexsort((x, y))
    for drawn, true in zip(np.transpose(marks_in(tiling, -1)), (y[order], x[order]), strict=True):
        ranks = (np.unique(it, return_inverse=True)[1] for it in (drawn, true))
        assert np.array_equal(*ranks)


@pytest.mark.parametrize(("width", "height"), [(2, 2), (7, 5), (30, 16), (49, 3), (3, 107)])
def test_the_text_of_a_grid_is_a_table(width, height):
    view = np.arange(width * height, dtype=np.int8) % 8 + 1
    table = "".join("  ".join(map(str, row)) + "\n" for row in view.reshape(height, width))
    assert as_text(Tiling.grid(width, height)._core, view, []) == table


@pytest.mark.parametrize("name", ["p2", "pinwheel", "voronoi"])
def test_pixels_belong_to_the_tile_that_holds_them(name):
    tiling = Tiling(name, 40, seed=1)
    raster, measures = Raster(tiling._core), measure(tiling)
    blank = raster.draw(np.zeros(40, np.int8), [])
    on_line = (blank != 255).any(axis=2)
    y, x = np.indices(on_line.shape)
    places = (np.dstack([x, y]) - np.divide(x.shape[::-1], 2)) * (1, -1)
    places = places * np.median(measures.room) / 12 + (measures.low + measures.high) / 2
    assert 0 < on_line.mean() < 0.15
    for tile in range(40):
        view = np.where(np.arange(40) == tile, -1, 0).astype(np.int8)
        tinted = (raster.draw(view, []) != blank).any(axis=2)
        polygon = shapely.Polygon(tiling.polygon(tile))
        # A pixel that falls exactly on a side may go either way.
        surely, maybe = (
            shapely.contains_xy(polygon.buffer(by), *places.T).T for by in (-1e-9, 1e-9)
        )
        assert tinted.any() and tinted[surely & ~on_line].all() and maybe[tinted].all()


def test_every_clue_has_its_own_picture():
    raster = MinesweeperEnv("3.12.12")._raster
    frames = {raster.draw(np.full(80, clue, np.int8), []).tobytes() for clue in range(-1, 65)}
    assert len(frames) == 66


@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        ({"tiling": "p4"}, ValueError, "did you mean"),
        ({"tiling": 3}, TypeError, "a name or a Tiling"),
        ({"level": "exprt"}, ValueError, "expert"),
        ({"mines": 0}, ValueError, "from 1 to 78"),
        ({"logic": "depe"}, ValueError, "deep"),
        ({"tiles": 29}, ValueError, "tiles must be from 30"),
        ({"tiling": Tiling.grid(9, 9), "tiles": 81}, ValueError, "only with a tiling's name"),
        ({"start": 80}, IndexError, "start"),
        ({"start": "corner"}, ValueError, "random"),
        ({"opening": None}, TypeError, "opening"),
        ({"no_guess": "no"}, TypeError, "no_guess"),
        ({"render_mode": "human"}, ValueError, "rgb_array"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, complaint):
    with pytest.raises(error, match=complaint):
        MinesweeperEnv(**arguments)


def test_bad_steps_are_refused():
    env = MinesweeperEnv()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for action, error in ((-1, IndexError), (80, IndexError), (1.5, TypeError)):
        with pytest.raises(error, match="action"):
            env.step(action)


def test_without_gymnasium_the_error_names_the_extra():
    script = "import sys; sys.modules['gymnasium'] = None; import penrose.gym"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "penrose-minesweeper[gym]" in run.stderr.splitlines()[-1]


@pytest.mark.slow
def test_the_example_agent_wins_every_guess_free_board():
    example = Path(__file__).parents[2] / "examples" / "agent.py"
    output = subprocess.check_output([sys.executable, example], text=True)
    assert re.fullmatch(r"guess-free: won 10 of 10\nplain: won \d+ of 10\n", output)
