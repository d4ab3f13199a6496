"""Boards made without the dealer."""

import numpy as np
from oracles.position import Position
from oracles.reasoning import play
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


def seen(board, view):
    return Position(board.tiling, view, board.mines.sum())


def stuck(boards, *rules):
    """Where these rules stop, on each board that they do not clear."""
    for board in boards:
        game = play(board, *rules)
        if game.status == "playing":
            yield seen(board, game.view)


def peeked(board, share):
    """A view that play need not reach: about this share of the safe tiles, anywhere."""
    chosen = np.random.default_rng(np.flatnonzero(board.mines)).random(len(board.mines)) < share
    return seen(board, np.where(chosen & ~board.mines, board.clues.astype(int), -1))


def walk(board, steps, logic=None):
    """Each step of a solution, after the position and the proved mines that it starts from."""
    view, known = np.full(len(board.mines), -1), set()
    view[board.start] = board.clues[board.start]
    for step in steps:
        if logic in (None, step.logic):
            yield seen(board, view), known, step
        view[step.safe] = board.clues[step.safe]
        known = known | set(step.mined.tolist())
