"""Boards made without the dealer."""

import numpy as np
from penrose import Board, Tiling


def drawn(picture):
    """A grid board from rows of `*` (mine), `.` (safe) and one `S` (the first click)."""
    rows = picture.split()
    cells = "".join(rows)
    grid = Tiling.grid(len(rows[0]), len(rows))
    return Board(grid, np.array(list(cells)) == "*", cells.index("S"))


def scattered(tiling, mines, count, *, opening=True):
    """`count` boards with random mines and a random first click, the same in every run."""
    rng = np.random.default_rng([len(tiling), mines])
    for _ in range(count):
        start = rng.integers(len(tiling))
        clear = [start, *tiling.neighbors(start)] if opening else [start]
        mask = np.zeros(len(tiling), bool)
        mask[rng.choice(np.setdiff1d(range(len(tiling)), clear), mines, replace=False)] = True
        yield Board(tiling, mask, start)


def described(board):
    """Enough to rebuild a board that fails a test."""
    return f"{board.tiling!r}, mines {np.flatnonzero(board.mines).tolist()}, start {board.start}"
