"""A list of indices or a mask picks from `Boards` what it picks from an array."""

import pickle

import numpy as np
import pytest
from penrose import Board, Boards, Tiling, deal_many

BOARDS = deal_many(Tiling("p3", 40), 6, 8, first=100, start="random", seed=1)
MASK = np.arange(8) % 3 == 0


@pytest.mark.parametrize(
    "index",
    [
        *([1, 5], [5, 1, 5], [-1, -8], [3], [], range(6, 0, -2), MASK, MASK.tolist()),
        *(np.zeros(8, bool), np.array([7, 0], np.uint64), np.array([-2, 2], ">i2")[::-1]),
    ],
    ids=str,
)
def test_it_picks_as_numpy_does(index, tmp_path):
    picked, rows = BOARDS[index], np.arange(8)[index]
    picked.save(tmp_path / "picked.npz")
    for same in (picked, pickle.loads(pickle.dumps(picked)), Boards.load(tmp_path / "picked.npz")):
        assert (type(same), same.tiling, same.seed) == (Boards, BOARDS.tiling, 1)
        assert list(same) == [BOARDS[row] for row in rows]
        assert np.array_equal(same.clues, BOARDS.clues[rows])
        assert not same.mines.flags.writeable and not same.starts.flags.writeable


@pytest.mark.parametrize(
    ("index", "first"),
    [([2, 3, 4], 102), ([-1], 107), ([True] * 8, 100), ([2, 4], None), ([-1, 0], None), ([], None)],
)
def test_a_file_gives_a_place_in_the_stream_only_where_that_is_true(index, first):
    assert BOARDS[index].__getstate__()["first"] == first


def test_one_number_of_any_type_still_gives_a_board():
    assert type(BOARDS[np.array(2)]) is Board and BOARDS[np.int8(-6)] == BOARDS[2]


@pytest.mark.parametrize(
    ("index", "error", "words"),
    [
        ([0, 8], IndexError, "no board 8 in a batch of 8"),
        ([-9], IndexError, "no board -9"),
        (np.array([2**64 - 1], np.uint64), IndexError, "no board 18446744073709551615"),
        (range(10**15), IndexError, "no board 8"),
        (MASK[1:], IndexError, "an entry for each board: 8, not 7"),
        ([[1, 2]], IndexError, r"one dimension, not shape \(1, 2\)"),
        ([1.0], TypeError, "whole numbers or be a mask"),
        (["1"], TypeError, "whole numbers or be a mask"),
        ([[1], [1, 2]], TypeError, "whole numbers or be a mask"),
        ((1, 2), TypeError, "index must be a whole number"),
        (True, TypeError, "index must be a whole number"),
    ],
)
def test_a_bad_index_is_named(index, error, words):
    with pytest.raises(error, match=words):
        BOARDS[index]
