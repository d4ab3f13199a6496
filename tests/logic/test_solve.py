"""The solver stops exactly where logic does, by the verdict of solvers that are not ours."""

from collections import Counter

import numpy as np
import penrose
import pytest
from cases import VARIED
from oracles import reasoning, tatham
from penrose import Board, Tiling, solve

from logic.boards import described, drawn, scattered


def assert_ends_like(game, board):
    solution = solve(board)
    assert solution.view.tolist() == game.view, described(board)
    assert solution.solved == board.no_guess == (game.status == "won"), described(board)
    return game.status


@pytest.mark.parametrize("name", VARIED)
def test_solve_stops_where_a_sat_solver_stops(name):
    endings = set()
    for tiles, level, crowding, count in [
        (40, "expert", 1.3, 30),
        (80, "beginner", 0.4, 10),
        (80, "beginner", 1, 15),
        (80, "expert", 1, 30),
        (256, "intermediate", 1, 4),
    ]:
        tiling = Tiling(name, tiles, seed=1)
        for board in scattered(tiling, round(tiling.mines_for(level) * crowding), count):
            endings.add(assert_ends_like(reasoning.play_with_sat(board), board))
    # Scattered mines all but never fall in the pairs that a win on triakis takes.
    dealt = penrose.deal(tiling, tiling.mines_for("intermediate"), seed=1)
    endings.add(assert_ends_like(reasoning.play_with_sat(dealt), dealt))
    assert endings == {"won", "playing"}


@pytest.mark.slow
def test_solve_stops_where_a_sat_solver_stops_on_classic_expert():
    boards = scattered(Tiling.grid(30, 16), 99, 40)
    endings = {assert_ends_like(reasoning.play_with_sat(board), board) for board in boards}
    assert endings == {"won", "playing"}


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 6), (3, 3), (3, 5), (4, 4)])
def test_solve_stops_where_brute_force_stops_at_every_density(width, height):
    grid = Tiling.grid(width, height)
    for mines in range(len(grid)):
        for board in scattered(grid, mines, 40 if mines < 6 else 5, opening=False):
            assert_ends_like(reasoning.play(board, reasoning.brute_force), board)


@pytest.mark.parametrize("name", ["6.6.6", "3.4.6.4", "p3"])
def test_logic_is_the_least_level_that_clears_the_board(name):
    levels = Counter()
    for tiles, count in [(36, 200), (80, 80)]:
        tiling = Tiling(name, tiles)
        for board in scattered(tiling, tiling.mines_for("expert") * 7 // 8, count):
            level = reasoning.least_level(board)
            assert solve(board).logic == level, described(board)
            levels[level] += 1
    assert set(levels) == {"single", "pair", "deep", None}


@pytest.mark.slow
def test_endings_that_only_the_counter_decides_are_found():
    levels = set()
    for board in scattered(Tiling.grid(6, 5), 6, 1200):
        stuck = reasoning.play(board, reasoning.single, reasoning.sat_without_counter)
        if stuck.status != "won":
            level = reasoning.least_level(board)
            assert solve(board).logic == level, described(board)
            levels.add(level)
    assert levels == {"pair", "deep", None}


def test_the_counter_opens_a_tile_that_no_clue_touches():
    solution = solve(drawn("S.... ..... ..... ...** ...*."))
    assert (solution.solved, solution.logic) == (True, "single")
    assert solution.view[-1] == 3


def test_a_coin_flip_stays_hidden():
    solution = solve(drawn("S..* ...."))
    assert (solution.solved, solution.logic) == (False, None)
    assert solution.view.tolist() == [0, 0, 1, -1, 0, 0, 1, -1]
    assert solution.view.dtype == np.int8


@pytest.mark.slow
@pytest.mark.linux_only
@pytest.mark.skipif(not tatham.PROGRAM, reason="needs sgt-mines, from sgt-puzzles")
@pytest.mark.parametrize(
    ("width", "height", "mines", "count"),
    [(9, 9, 10, 100), (9, 9, 35, 100), (16, 16, 99, 30), (30, 16, 99, 100), (30, 16, 170, 30)],
)
def test_every_board_from_tathams_mines_is_cleared(width, height, mines, count):
    game_ids = tatham.generate(width, height, mines, count)
    assert len(game_ids) == count
    for game_id in game_ids:
        board = Board(Tiling.grid(width, height), *tatham.decode(game_id))
        assert board.mines.sum() == mines
        assert solve(board).solved, game_id


def test_solve_raises_when_time_is_up():
    board = penrose.deal(Tiling.grid(500, 400), 20_000, seed=1, no_guess=False)
    with pytest.raises(penrose.Timeout):
        solve(board, timeout=1e-6)
