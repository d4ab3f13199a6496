"""What the dealer hands out."""

import pickle
from collections import Counter
from math import comb, sqrt

import numpy as np
import pytest
from cases import in_turn
from oracles.reasoning import play_with_sat
from oracles.rules import PlainGame
from penrose import Tiling, deal, deal_many
from tilings.facts import LEVELS

from logic.boards import described

EXPERT_GRID = Tiling.grid(30, 16)


def assert_guess_free(board, mines):
    assert board.mines.sum() == mines
    assert play_with_sat(board).status == "won", described(board)


def layouts(boards):
    return [(board.start, board.mines.tobytes()) for board in boards]


@pytest.mark.parametrize(("name", "level"), in_turn(Tiling.names(), LEVELS))
def test_a_sat_solver_clears_presets_from_the_middle_the_rim_and_anywhere(name, level):
    tiling = Tiling(name, LEVELS[level][0], seed=1)
    mines = tiling.mines_for(level)
    loneliest = np.diff(tiling.adjacency[0]).argmin()
    for start, expected in [(None, tiling.center_tile), (loneliest, loneliest), ("random", None)]:
        for board in deal_many(tiling, mines, 2, start=start, seed=7):
            assert expected is None or board.start == expected
            assert board.clues[board.start] == 0
            assert_guess_free(board, mines)


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 35), (30, 16, 170), (5, 5, 16)])
def test_a_sat_solver_clears_dense_boards(width, height, mines):
    for board in deal_many(Tiling.grid(width, height), mines, 8, seed=2):
        assert_guess_free(board, mines)


@pytest.mark.parametrize("name", ["4.4.4.4", "p3", "6.6.6"])
def test_without_an_opening_the_first_click_can_be_a_number(name):
    boards = deal_many(Tiling(name, 80), 12, 60, start="random", opening=False, seed=3)
    for board in boards:
        assert_guess_free(board, 12)
    plain = deal_many(Tiling(name, 80), 12, 60, opening=False, no_guess=False, seed=3)
    assert any(board.clues[board.start] for board in plain)


def test_the_fewest_and_the_most_mines():
    grid = Tiling.grid(9, 9)
    assert_guess_free(deal(grid, 0), 0)
    assert_guess_free(deal(grid, 72), 72)
    assert_guess_free(deal(grid, 77, start=0), 77)
    assert_guess_free(deal(grid, 80, opening=False), 80)


@pytest.mark.parametrize("options", [{}, {"no_guess": False}, {"start": "random"}], ids=str)
def test_a_board_depends_only_on_the_seed_and_its_place_in_the_stream(options):
    def stream(count, seed=11, **batch):
        return layouts(deal_many(Tiling("p3", 256), 44, count, seed=seed, **batch, **options))

    whole = stream(300, threads=1)
    assert len(set(whole)) == 300
    assert stream(300) == stream(300, threads=3) == whole
    assert stream(100, first=200) == whole[200:]
    assert stream(1, first=77) == [whole[77]]
    assert layouts([deal(Tiling("p3", 256), 44, seed=11, **options)]) == whole[:1]
    assert set(stream(300, seed=12)).isdisjoint(whole)


def test_a_batch_without_a_seed_draws_one_and_tells_it():
    one, other = (deal_many(EXPERT_GRID, 99, 3) for _ in range(2))
    assert layouts(one) != layouts(other)
    assert layouts(one) == layouts(deal_many(EXPERT_GRID, 99, 3, seed=one.seed))


def test_random_starts_reach_every_tile():
    boards = deal_many(Tiling("p2", 40), 4, 1000, start="random", seed=1)
    assert set(boards.starts.tolist()) == set(range(40))


def test_random_starts_keep_to_tiles_that_leave_room_for_the_mines():
    boards = deal_many(Tiling.grid(9, 9), 76, 100, start="random", seed=1)
    assert set(boards.starts.tolist()) == {0, 8, 72, 80}


@pytest.mark.parametrize(("opening", "free_tiles"), [(True, 12), (False, 15)])
def test_plain_boards_are_uniform(opening, free_tiles):
    possible, each = comb(free_tiles, 3), 100
    boards = deal_many(
        Tiling.grid(4, 4), 3, possible * each, start=0, seed=1, no_guess=False, opening=opening
    )
    seen = Counter(map(bytes, boards.mines))
    assert len(seen) == possible
    chi_squared = sum((count - each) ** 2 / each for count in seen.values())
    assert abs(chi_squared - possible) < 4 * sqrt(2 * possible)


def mean_bbbv(mines, **options):
    boards = deal_many(EXPERT_GRID, mines, 200, seed=1, **options)
    return np.mean([board.bbbv for board in boards])


def test_dense_boards_are_not_easier_than_sparse_ones():
    assert mean_bbbv(40) < mean_bbbv(99) < mean_bbbv(130) < mean_bbbv(170)


def test_dense_boards_take_nearly_as_many_clicks_as_random_ones():
    assert mean_bbbv(170) > 0.9 * mean_bbbv(170, no_guess=False)


@pytest.mark.parametrize(
    ("name", "tiles", "mines"), [("4.4.4.4", 480, 160), ("p3", 480, 130), ("6.6.6", 480, 150)]
)
def test_dense_mines_reach_the_rim_as_well_as_the_middle(name, tiles, mines):
    tiling = Tiling(name, tiles)
    share = deal_many(tiling, mines, 100, start="random", seed=1).mines.mean(axis=0)
    for ring in np.array_split(np.hypot(*tiling.centers.T).argsort(), 6):
        assert share[ring].mean() == pytest.approx(mines / tiles, rel=0.25)


def test_a_batch_is_arrays_and_a_sequence_of_boards():
    tiling = Tiling("p2", 80)
    boards = deal_many(tiling, 11, 5, start="random", seed=4)
    assert (len(boards), boards.tiling, boards.seed) == (5, tiling, 4)
    assert (boards.mines.shape, boards.mines.dtype) == ((5, 80), bool)
    assert (boards.clues.shape, boards.clues.dtype) == ((5, 80), np.uint8)
    assert boards.mines.tolist() == [board.mines.tolist() for board in boards]
    assert boards.clues.tolist() == [PlainGame(board).clues for board in boards]
    assert boards.starts.tolist() == [board.start for board in boards]
    assert boards[-1] == boards[np.int8(4)] == list(boards)[4]
    with pytest.raises(IndexError):
        boards[5]

    copy = pickle.loads(pickle.dumps(boards))
    assert (list(copy), copy.seed) == (list(boards), 4)


def test_an_empty_batch_keeps_its_width():
    assert deal_many(EXPERT_GRID, 99, 0).mines.shape == (0, 480)
