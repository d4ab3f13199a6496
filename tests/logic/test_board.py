import contextlib
import pickle

import ms_toollib
import numpy as np
import pytest
from oracles.rules import PlainGame, clicks_to_clear
from penrose import Board, Tiling, deal_many

from logic.boards import described, drawn, scattered

GRID = Tiling.grid(3, 3)
CORNER_MINE = [False] * 8 + [True]


@pytest.mark.parametrize("name", Tiling.names())
def test_clues_and_bbbv_match_plain_counting(name):
    for mines in (0, 8, 25, 79):
        for board in scattered(Tiling(name, 80, seed=1), mines, 3, opening=False):
            assert board.clues.tolist() == PlainGame(board).clues, described(board)
            assert board.bbbv == clicks_to_clear(board), described(board)


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 10), (30, 16, 99), (7, 20, 60)])
def test_bbbv_matches_ms_toollib(width, height, mines):
    for board in scattered(Tiling.grid(width, height), mines, 50):
        rows = np.where(board.mines, -1, board.clues.astype(int)).reshape(height, width)
        assert board.bbbv == ms_toollib.cal_bbbv(rows.tolist()), described(board)


def test_boards_compare_by_value():
    board = drawn("S.. ... ..*")
    assert board == Board(GRID, CORNER_MINE, np.int8(0))
    assert hash(board) == hash(Board(GRID, CORNER_MINE, 0))
    assert board not in [drawn(".S. ... ..*"), drawn("S.. ... .*."), None]
    assert drawn("S.. ..*") != drawn("S. .. .*")


@pytest.mark.parametrize("no_guess", [True, False])
def test_a_pickled_board_is_equal_and_gets_the_same_verdict(no_guess):
    for board in deal_many(Tiling("voronoi", 80, seed=1), 22, 5, seed=1, no_guess=no_guess):
        copy = pickle.loads(pickle.dumps(board))
        assert (copy, copy.no_guess, copy.bbbv) == (board, board.no_guess, board.bbbv)


def test_writing_to_arrays_cannot_corrupt_a_board():
    mask = np.array(CORNER_MINE)
    board = Board(GRID, mask, 0)
    for array in (mask, board.mines, board.clues):
        with contextlib.suppress(ValueError):
            array[:] = 1
    assert board.mines.tolist() == CORNER_MINE
    assert board.clues.tolist() == [0, 0, 0, 0, 1, 1, 0, 1, 0]


def test_a_mask_may_be_strided_or_made_of_zeros_and_ones():
    for mask in (np.repeat(CORNER_MINE, 2)[::2], np.array(CORNER_MINE, int), tuple(CORNER_MINE)):
        assert Board(GRID, mask, 0).mines.tolist() == CORNER_MINE


@pytest.mark.parametrize(
    ("mask", "start", "error"),
    [
        (CORNER_MINE, 8, ValueError),
        (CORNER_MINE, 9, (IndexError, ValueError)),
        (CORNER_MINE[1:], 0, ValueError),
        ([CORNER_MINE], 0, ValueError),
        ([0] * 8 + [2], 0, (TypeError, ValueError)),
        ([0] * 8 + [0.5], 0, (TypeError, ValueError)),
        (None, 0, (TypeError, ValueError)),
    ],
)
def test_bad_layouts_are_refused(mask, start, error):
    with pytest.raises(error):
        Board(GRID, mask, start)
