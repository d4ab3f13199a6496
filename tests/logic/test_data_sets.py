"""`Boards.views` gives positions of real play, and `analyze_many` labels them as `analyze` does."""

import pickle
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import penrose
import pytest
from oracles import counting, reasoning
from oracles.position import Position
from oracles.rules import PlainGame
from penrose import Boards, Game, Tiling, analyze, analyze_many, deal_many, solve
from scipy.stats import chisquare

from logic.boards import peeked, scattered, seen

GRID = Tiling.grid(9, 8)
BOARDS = deal_many(GRID, 14, 600, no_guess=False, start="random", seed=1)
VIEWS = BOARDS.views(seed=1)
ODDS = analyze_many(GRID, VIEWS, 14)


def with_a_stall(boards):
    found = boards.solve()
    return boards[~found.solved | (found.stalls["pair"] + found.stalls["deep"] > 0)]


def replayed(board, view):
    """The game after clicks on the view's tiles, each made only once it is provably safe."""
    game = Game.from_board(board)
    while (left := (view >= 0) & (game.view < 0)).any():
        provable = analyze(board.tiling, game.view, game.mines).safe
        assert left[provable].any()
        for tile in provable[left[provable]]:
            game.reveal(tile)
    return game


@pytest.mark.parametrize("stalled", [False, True])
@pytest.mark.parametrize("options", [{"no_guess": False, "opening": False}, {}, {"logic": "deep"}])
@pytest.mark.parametrize("tiling", [GRID, Tiling("hat", 80)], ids=repr)
def test_logic_reaches_each_view_in_a_real_game(tiling, options, stalled):
    boards = deal_many(tiling, 13, 30, seed=2, **options)
    boards = with_a_stall(boards) if stalled else boards
    views = boards.views(seed=3, stalled=stalled)
    assert len(boards) > 3 and (views.dtype, views.shape) == (np.int8, (len(boards), len(tiling)))
    for board, view in zip(boards, views, strict=True):
        game = replayed(board, view)
        assert (game.view == view).all()
        assert game.status == Game.from_board(board).status


def test_a_batch_is_solved_as_the_oracle_solves_each_board():
    boards = BOARDS[:60]
    found = boards.solve()
    assert found.solved.tolist() == [reasoning.play_with_sat(it).status == "won" for it in boards]
    counts = [reasoning.count_stalls(board) for board in boards]
    for level, stalls in found.stalls.items():
        assert stalls.any() and stalls.tolist() == [count[level] for count in counts]
    assert 0 < found.solved.sum() < 60


def test_solutions_are_values_that_do_not_depend_on_threads():
    found = BOARDS.solve(threads=1)
    assert found.solved.tolist() == [solve(board).solved for board in BOARDS]
    copies = [BOARDS.solve(threads=4), pickle.loads(pickle.dumps(found))]
    assert {found, *copies} == {found} and found != BOARDS[::-1].solve()
    assert (BOARDS[::-3].solve().stalls["pair"] == found.stalls["pair"][::-3]).all()
    for each in copies:
        assert not any(array.flags.writeable for array in (each.solved, *each.stalls.values()))
    assert repr(BOARDS[:0].solve()) == "<Solutions: 0 of 0 solved>"


def stalls_on_the_way(board):
    """By the oracle, each view at which `single` logic is stuck, with the level that leads on."""
    game, found = PlainGame(board), set()
    levels = {"single": reasoning.single, "pair": reasoning.pair, "deep": reasoning.sat}
    while game.status == "playing":
        constraints = seen(board, game.view).constraints(game.flags)
        tried = ((level, rule(constraints)) for level, rule in levels.items())
        level, verdicts = next((it for it in tried if it[1]), ("guess", {}))
        found.add((level, tuple(game.view)))
        if not verdicts:
            break
        game.flags.update(tile for tile, mined in verdicts.items() if mined)
        game.open(tile for tile, mined in verdicts.items() if not mined)
    return found


@pytest.mark.parametrize(
    ("stalled", "levels"),
    [(True, ["pair", "deep", "guess"]), ("pair", ["pair"]), ("deep", ["deep"])],
)
def test_a_stalled_view_is_a_stall_and_the_error_shows_how_to_keep_those(stalled, levels):
    with pytest.raises(ValueError, match=r"^board \d+ has no such stall") as caught:
        BOARDS.views(stalled=stalled)
    names = {"boards": BOARDS}
    exec(str(caught.value).partition(": ")[2], names)
    kept = names["boards"]
    views = kept.views(seed=1, stalled=stalled)
    assert 20 < len(kept) < len(BOARDS)
    for board, view in zip(kept[:20], views, strict=False):
        assert {(level, tuple(view)) for level in levels} & stalls_on_the_way(board)
        assert seen(board, view).least_level() != "single"
    first = next(row for row, board in enumerate(BOARDS) if board not in set(kept[: row + 1]))
    assert str(caught.value).startswith(f"board {first} ")
    assert not {level for level, _ in stalls_on_the_way(BOARDS[first])} & set(levels)


def test_each_position_of_a_board_is_as_likely_as_any_other():
    board = deal_many(GRID, 14, 1, logic="pair", stalls=4, seed=1)
    for stalled, least in ((False, 15), (True, 3)):
        views = board[[0] * 3000].views(seed=1, stalled=stalled)
        distinct, counts = np.unique(views, axis=0, return_counts=True)
        assert len(distinct) >= least and chisquare(counts).pvalue > 1e-3
    first_stall = reasoning.play(board[0], reasoning.single).view
    assert (distinct == first_stall).all(axis=1).any()


def test_a_view_depends_on_the_seed_and_not_on_threads_or_slices(tmp_path):
    for threads in (1, 2, 4):
        assert (BOARDS.views(seed=1, threads=threads) == VIEWS).all()
    shard = deal_many(GRID, 14, 50, first=200, no_guess=False, start="random", seed=1)
    shard.save(tmp_path / "shard.npz")
    for same in (BOARDS[200:250], BOARDS[range(200, 250)], Boards.load(tmp_path / "shard.npz")):
        assert (same.views(seed=1) == VIEWS[200:250]).all()
    assert (BOARDS.views(seed=2) != VIEWS).any() and (BOARDS.views() != BOARDS.views()).any()
    assert BOARDS[:0].views().shape == (0, 72)
    backward = BOARDS[::-3]
    views = backward.views()
    assert ((views == backward.clues) & ~backward.mines)[views >= 0].all()


def test_the_labels_are_those_of_analyze_on_any_threads():
    expected = [analyze(GRID, view, 14).probabilities for view in VIEWS]
    for threads in (1, 2, 4):
        found = analyze_many(GRID, VIEWS, 14, threads=threads)
        assert found.dtype == np.float64 and (found == expected).all()
    for nothing in ([], VIEWS[:0]):
        assert analyze_many(GRID, nothing, 14).shape == analyze_many(GRID, nothing, []).shape


def test_each_view_may_have_its_own_count_and_equals_brute_force():
    tiling, counts = Tiling.grid(4, 3), range(1, 10)
    positions = [peeked(next(scattered(tiling, n, 1, opening=False)), 0.4) for n in counts]
    found = analyze_many(tiling, [position.view for position in positions], counts)
    for position, odds in zip(positions, found, strict=True):
        chances = counting.by_brute_force(Position(*position.arguments))
        np.testing.assert_allclose(odds, [float(chances.get(tile, 0)) for tile in range(12)])


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "f4", "f8"])
def test_views_of_any_type_and_layout_take_at_most_two_more_bytes_a_tile(dtype):
    views = VIEWS.astype(dtype)
    rows = views.reshape(-1, 8, 9)
    for spelling in (views, rows, np.asfortranarray(rows), np.repeat(views, 2, axis=1)[:, ::2]):
        tracemalloc.start()
        found = analyze_many(GRID, spelling, 14)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (found == ODDS).all() and peak < found.nbytes + 2.5 * VIEWS.size


def test_unaligned_and_reversed_views_are_read_too():
    unaligned = np.frombuffer(b"x" + VIEWS.astype("i4").tobytes(), "i4", offset=1)
    assert (analyze_many(GRID, unaligned.reshape(VIEWS.shape)[::-1], 14) == ODDS[::-1]).all()


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_the_first_impossible_view_is_named(threads):
    views = VIEWS.copy()
    views[74:] = 0
    with pytest.raises(ValueError, match=r"^view 74: no layout of 14 mines fits"):
        analyze_many(GRID, views, 14, threads=threads)


@pytest.mark.slow
def test_a_view_that_is_too_tangled_or_too_slow_is_named():
    (board,) = scattered(Tiling.grid(101, 101), 4000, 1)
    rows, columns = np.divmod(np.arange(101 * 101), 101)
    lattice = (rows % 2 == 1) & (columns % 2 == 1) & ~board.mines
    views = [np.full(101 * 101, -1), np.where(lattice, board.clues.astype(int), -1)]
    with pytest.raises(penrose.TooTangled, match=r"^view 1: this position is too tangled"):
        analyze_many(board.tiling, views, 4000, timeout=None)
    with pytest.raises(penrose.Timeout, match=r"^view 0: .* out of time"):
        analyze_many(GRID, VIEWS, 14, threads=1, timeout=0)


@pytest.mark.parametrize(
    ("views", "mines", "words"),
    [
        (VIEWS[0], 14, r"views must have shape \(count, 72\) or \(count, 8, 9\), not \(72,\)"),
        (VIEWS.reshape(-1, 9, 8), 14, "views must have shape"),
        ([VIEWS[0], [-3] * 72], 14, r"not -3 \(at index 1, 0\)"),
        (VIEWS, [14, 14], r"mines must have shape \(600,\)"),
        (VIEWS[:2], [14, 73], r"not 73 \(at index 1\)"),
    ],
)
def test_bad_arguments_are_named(views, mines, words):
    with pytest.raises(ValueError, match=words):
        analyze_many(GRID, views, mines)


@pytest.mark.slow
def test_the_example_learns_to_play():
    example = Path(__file__).parents[2] / "examples" / "learn_odds.py"
    command = [sys.executable, example, "--steps", "400", "--games", "60"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rates = {name: float(rate) for name, rate in re.findall(r"  (.+): ([\d.]+)%", said)}
    # So short a run is noisy, but an untrained network wins no game at all.
    assert rates["exact odds"] > rates["rule of thumb"] > 15 and rates["network"] > 15
