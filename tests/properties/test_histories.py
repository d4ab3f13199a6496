"""After any moves, undos, redos and reloads, a game is what its moves make of its board."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from logic.test_game import assert_same_state
from oracles.rules import PlainGame
from penrose import Game

from .strategies import seeded, seeds, tilings

STEPS = ["reveal", "safe reveal", "flag", "right flag", "chord", "undo", "redo", "reload"]


def assert_follows_from_its_moves(game):
    moves, flags = game.moves, set()
    while moves and moves[0][0] == "flag":
        flags ^= {moves.pop(0)[1]}
    if game.board is None:
        assert (game.status, moves, game.view.max()) == ("ready", [], -1)
        assert set(np.flatnonzero(game.flags)) == flags
        return
    assert moves.pop(0) == ("reveal", game.board.start)
    model = PlainGame(game.board, flags)
    assert all(model.move(*move) for move in moves)
    assert_same_state(game, model)


def aim(game, step, number):
    """Blind moves alone would lose at once."""
    tiles = np.arange(len(game.tiling))
    if game.board is not None:
        wanted = {
            "safe reveal": (game.view < 0) & ~game.board.mines,
            "right flag": game.board.mines ^ game.flags,
            "chord": game.view > 0,
        }.get(step)
        tiles = tiles[wanted] if wanted is not None and wanted.any() else tiles
    return tiles[number % len(tiles)]


@pytest.mark.slow
@settings(seeded, max_examples=40)
@given(
    tilings,
    st.integers(0, 40),
    seeds,
    st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 143)), min_size=20, max_size=60),
)
def test_any_history(tmp_path_factory, tiling, percent, seed, steps):
    path = tmp_path_factory.getbasetemp() / "history.json"
    game = Game(tiling, len(tiling) * percent // 100, seed=seed, no_guess=False)
    undone = []
    for step, number in steps:
        board, moves = game.board, game.moves
        if step == "undo":
            possible = bool(moves) and (board is None or moves[-1] != ("reveal", board.start))
            assert game.undo() == possible
            undone += [moves.pop()] if possible else []
        elif step == "redo":
            assert game.redo() == bool(undone)
            moves += [undone.pop()] if undone else []
        elif step == "reload":
            game.save(path)
            game = Game.load(path)
        else:
            kind, tile = step.split()[-1], aim(game, step, number)
            getattr(game, kind)(tile)
            if game.moves != moves:
                moves, undone = [*moves, (kind, tile)], []
        assert (game.moves, game.tiling) == (moves, tiling)
        assert board is None or game.board == board
        assert_follows_from_its_moves(game)
