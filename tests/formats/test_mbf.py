import numpy as np
import penrose
import pytest
from penrose import Board, Tiling

# Four columns and three rows, with mines at the top right and the bottom left.
SAMPLE = bytes([4, 3, 0, 2, 3, 0, 0, 2])


def test_the_sample_reads_and_writes():
    board = Board(Tiling.grid(4, 3), np.isin(range(12), [3, 8]), 5)
    assert board.to_mbf() == SAMPLE
    for kind in (bytes, bytearray, memoryview):
        assert Board.from_mbf(kind(SAMPLE), np.int8(5)) == board
    assert Board.from_mbf(SAMPLE[:4] + SAMPLE[6:] + SAMPLE[4:6], 5) == board


def test_the_largest_grid_keeps_its_mines_and_stays_guess_free():
    board = penrose.deal(Tiling.grid(255, 255), 10_000, seed=1)
    data = board.to_mbf()
    assert data[:4] == b"\xff\xff\x27\x10"
    read = Board.from_mbf(data)
    assert np.array_equal(read.mines, board.mines)
    assert read.no_guess


@pytest.mark.parametrize(
    ("width", "height", "mines"), [(9, 7, 12), (5, 4, 5), (3, 3, 2), (2, 5, 2)]
)
def test_the_chosen_click_gets_as_far_as_any(width, height, mines):
    grid = Tiling.grid(width, height)
    plain = {"no_guess": False, "opening": False, "start": "random", "seed": 1}
    for board in penrose.deal_many(grid, mines, 150, **plain):
        safe = ~board.mines
        zeros = safe & (board.clues == 0)
        reach = {
            tile: np.count_nonzero(penrose.solve(Board(grid, board.mines, tile)).view >= 0)
            for tile in np.flatnonzero(zeros if zeros.any() else safe)
        }
        assert reach[Board.from_mbf(board.to_mbf()).start] == max(reach.values())


def test_without_an_opening_the_lowest_clue_is_chosen():
    mines = np.ones((255, 255), bool)
    mines[1::2, 1::2] = mines[100, 101] = False
    board = Board.from_mbf(Board(Tiling.grid(255, 255), mines.ravel(), 256).to_mbf())
    assert board.start == 100 * 255 + 101


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        *((SAMPLE[:length], "cut short") for length in range(len(SAMPLE))),
        (SAMPLE + b"\0", "too long.* 8 bytes, not 9"),
        (bytes([0, 3, 0, 0]), "not 0x3"),
        (bytes([9, 1, 0, 0]), "not 9x1"),
        (bytes([2, 2, 0, 4, 0, 0, 0, 1, 1, 0, 1, 1]), "at most 3 mines, not 4"),
        (bytes([4, 3, 0, 2, 3, 1, 3, 1]), "3,1 twice"),
        (bytes([4, 3, 0, 1, 4, 0]), "4,0, which is outside 4x3"),
        (bytes([4, 3, 0, 1, 0, 3]), "0,3, which is outside 4x3"),
    ],
)
def test_damaged_data_is_refused(data, complaint):
    with pytest.raises(ValueError, match=complaint):
        Board.from_mbf(data)


@pytest.mark.parametrize(
    ("data", "start", "error"),
    [
        ("board.mbf", None, TypeError),
        (8, None, TypeError),
        (SAMPLE, 1.0, TypeError),
        (SAMPLE, 3, ValueError),
        (SAMPLE, 12, IndexError),
        (SAMPLE, -1, IndexError),
        (SAMPLE, 2**70, IndexError),
    ],
)
def test_bad_arguments_are_refused(data, start, error):
    with pytest.raises(error):
        Board.from_mbf(data, start)


@pytest.mark.parametrize(
    ("tiling", "complaint"),
    [
        (Tiling("4.4.4.4", 81), "not on the 4.4.4.4 tiling"),
        (Tiling.grid(256, 2), "not 256x2"),
        (Tiling.grid(2, 256), "not 2x256"),
    ],
)
def test_only_small_grids_are_written(tiling, complaint):
    with pytest.raises(ValueError, match=complaint):
        penrose.deal(tiling, 1, no_guess=False).to_mbf()
