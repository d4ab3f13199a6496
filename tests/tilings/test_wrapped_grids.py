"""Grids whose opposite sides are joined, and what every grid takes in rows."""

import itertools

import numpy as np
import penrose
import pytest
from oracles.reasoning import LADDERS, play
from penrose import Board, Tiling

STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]


@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 7), (5, 4), (9, 9), (30, 16)])
def test_clues_on_a_torus_are_those_of_a_rolled_array(width, height):
    torus = Tiling.grid(width, height, wrap=True)
    mines = np.random.default_rng(width).random((height, width)) < 0.3
    board = Board(torus, mines, mines.argmin())
    expected = sum(np.roll(mines, step, (0, 1)).astype(int) for step in STEPS)
    assert board.clues.tolist() == expected.ravel().tolist()
    assert set(np.diff(torus.adjacency[0])) == {8}


def test_a_torus_is_another_tiling_with_the_same_squares():
    torus, flat = Tiling.grid(5, 4, wrap=True), Tiling.grid(5, 4)
    assert (torus.wrap, torus.grid_size, torus.shape, torus.patch) == (True, (5, 4), None, 0)
    assert (torus != flat, flat.wrap) == (True, False)
    assert np.array_equal(torus.vertices, flat.vertices)
    assert repr(torus) == "Tiling.grid(5, 4, wrap=True)"


@pytest.mark.parametrize("size", [(3, 4), (4, 3), (2, 50)])
def test_a_narrow_torus_is_refused(size):
    with pytest.raises(ValueError, match="wraps must be at least 4×4"):
        Tiling.grid(*size, wrap=True)


@pytest.mark.parametrize(("size", "mines"), [((9, 9), 10), ((16, 16), 40), ((30, 16), 99)])
def test_a_sat_solver_clears_boards_on_a_torus(size, mines):
    for board in penrose.deal_many(Tiling.grid(*size, wrap=True), mines, 3, seed=1, start="random"):
        assert play(board, *LADDERS["deep"]).status == "won"


def test_a_torus_never_passes_for_a_flat_grid():
    torus = Tiling.grid(9, 9, wrap=True)
    board = penrose.deal(torus, 10, seed=1)
    with pytest.raises(ValueError, match="MBF cannot hold a grid that wraps"):
        board.to_mbf()
    assert ">10 mines, wraps around<" in board.to_svg()
    assert ">wraps around<" in penrose.puzzle(torus, 15, counter=False, seed=1).to_svg()


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_grid_takes_views_and_masks_in_rows(order):
    grid = Tiling.grid(7, 5)
    board = penrose.deal(grid, 6, seed=2)
    view = penrose.Game.from_board(board).view
    rows, mask = (np.array(flat.reshape(5, 7), order=order) for flat in (view, board.mines))
    assert Board(grid, mask, board.start) == Board(grid, mask.tolist(), board.start) == board
    assert board.to_svg(view=rows) == board.to_svg(view=view)
    assert penrose.explain(grid, rows, 6) == penrose.explain(grid, view, 6)
    odds = [penrose.analyze(grid, each, 6).probabilities for each in (rows, view)]
    assert np.array_equal(*odds)


def test_rows_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match=r"\(35,\) or \(5, 7\), not \(7, 5\)"):
        penrose.analyze(Tiling.grid(7, 5), np.full((7, 5), -1), 6)
    with pytest.raises(ValueError, match=r"not 99 \(at index 1, 2\)"):
        penrose.analyze(Tiling.grid(3, 2), [[-1, -1, -1], [-1, -1, 99]], 1)
    with pytest.raises(ValueError, match=r"shape \(36,\), not \(6, 6\)"):
        penrose.analyze(Tiling("4.4.4.4", 36), np.full((6, 6), -1), 6)
