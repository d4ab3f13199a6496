"""Under any cap on memory, a call works or raises MemoryError."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from penrose import Tiling, analyze_many

pytestmark = pytest.mark.linux_only  # It uses Linux's memory limit.

BOARD = """
from penrose.gym import MinesweeperVectorEnv
grid = Tiling.grid({side}, {side})
mines = len(grid) // 6
boards = deal_many(grid, mines, 1, seed=1)
board, view = boards[0], boards.views(seed=1)[0]
game, code = Game.from_board(board), board.code
"""
# Clues on every other tile of every other row: the hardest kind of position to count.
TANGLE = """
grid = Tiling.grid({side}, {side})
mined = np.random.RandomState({seed}).permutation(len(grid)) < (mines := len(grid) // 4)
board = Board(grid, mined, mined.argmin())
lattice = (np.indices(({side}, {side})) % 2).all(axis=0).ravel() & ~board.mines
view = np.where(lattice, board.clues.astype(int), -1)
"""


def endings(mode, setup, calls):
    """For each call, how it ended with each amount of memory to spare."""
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("capped.py"), mode, setup, *calls],
        # The linear algebra library would start threads, which do not mix with a fork.
        # A panic that lacks the memory for its backtrace would hang.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, "")
    found = dict(map(json.loads, done.stdout.splitlines()))
    assert list(found) == calls
    return found


def check_ladders(setup, calls):
    for call, by_spare in endings("ladder", setup, calls).items():
        *short, enough = by_spare.values()
        assert (set(short), enough) == ({"MemoryError"}, "works"), (call, by_spare)


@pytest.mark.slow
def test_large_boards_under_a_ladder_of_caps():
    check_ladders(
        BOARD.format(side=600) + "edges = grid.edge_index\nsaved = pickle.dumps(game)",
        [
            "Tiling.grid(1000, 1000)",
            "Tiling('p3', 300_000)",
            "Tiling.grid(1000, 500).edge_index",
            "grid.to_svg()",
            "deal(grid, mines, seed=1) == board",
            "deal_many(grid, mines, 2, seed=1, threads=2)[0] == board",
            "np.array_equal(boards.views(seed=1)[0], view)",
            "solve(board).solved",
            "bool(boards.solve().solved[0])",
            "Tiling.from_graph(edges[:, (edges < 100_000).all(axis=0)]).mines_for('expert')",
            "analyze(grid, view, mines)",
            "explain(grid, view, mines, timeout=None)",
            "Board.from_code(code) == board",
            "Game.from_puzzle(Puzzle.from_code(Puzzle(grid, board.mines, view).code))",
            "pickle.loads(saved)",
            "MinesweeperVectorEnv(40, tiling=grid, mines=mines, no_guess=False).reset(seed=1)",
        ],
    )


@pytest.mark.slow
def test_the_steps_of_a_solution_under_a_ladder_of_caps():
    check_ladders(BOARD.format(side=200), ["solve(board, timeout=None).steps"])


@pytest.mark.slow
def test_counting_under_a_ladder_of_caps_and_on_threads():
    check_ladders(
        TANGLE.format(side=27, seed=1)
        + "odds = analyze(grid, view, mines, timeout=None).probabilities",
        [
            "analyze(grid, view, mines, timeout=None).sample(2)",
            "bool((analyze_many(grid, [view] * 2, mines, threads=2, timeout=None) == odds).all())",
        ],
    )


@pytest.mark.slow
def test_small_results_that_use_up_the_memory_between_them():
    calls = [
        "Tiling.grid(30, 16)",
        "grid.to_svg()",
        "deal(grid, mines, seed=1)",
        "boards[0].clues",
        "boards[0].code",
        "solve(board).steps",
        "analyze(grid, view, mines)",
        "explain(grid, view, mines)",
        "game.copy()",
        "game.view",
        "game.moves",
        "game.status",
        "(repr(grid), grid.name, grid.kind_names, Tiling.names())",
        "pickle.dumps(game)",
        "envs.reset(seed=1)",
    ]
    setup = BOARD.format(side=20) + "envs = MinesweeperVectorEnv(4, tiling=grid, mines=mines)"
    for call, by_spare in endings("hoards", setup, calls).items():
        assert set(by_spare.values()) == {"works"}, (call, by_spare)


@pytest.mark.parametrize("shape", [(480,), (16, 30)])
def test_too_many_views_are_refused_before_their_entries_are_checked(shape):
    # No view may hold 99, so a check of the entries would be a ValueError.
    views = np.broadcast_to(np.int8(99), (10**10, *shape))
    with pytest.raises(MemoryError, match="analyze fewer at a time"):
        analyze_many(Tiling.grid(30, 16), views, 99)
