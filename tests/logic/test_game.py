import contextlib
import copy
import json
import pickle
import random

import numpy as np
import penrose
import pytest
from oracles.reasoning import play_with_sat
from oracles.rules import PlainGame
from penrose import Game, Tiling, deal_many

from logic.boards import drawn, scattered

GRID = Tiling.grid(9, 9)


@pytest.fixture
def game():
    """Only tile 5, a 1, is revealed. Tiles 0 and 15 are the mines."""
    return Game.from_board(drawn("*... .S.. .... ...*"))


def revealed(game):
    return np.flatnonzero(game.view >= 0).tolist()


def assert_same_state(game, model):
    assert game.view.tolist() == model.view
    assert set(np.flatnonzero(game.flags)) == model.flags
    assert sorted(game.exploded) == sorted(model.exploded)
    assert (game.status, game.mines_left) == (model.status, len(model.mines) - len(model.flags))


def plausible_move(model, rng):
    """Mostly sound moves, so that games last, with enough blunders to lose some."""
    kind = rng.choice(["reveal", "flag", "chord"])
    everything = set(range(len(model.clues)))
    sound = {
        "reveal": model.hidden - model.mines,
        "flag": model.mines ^ model.flags,
        "chord": everything - model.hidden,
    }[kind]
    blunder = rng.random() < (0.4 if kind == "flag" else 0.1)
    return kind, rng.choice(sorted(everything if blunder or not sound else sound))


@pytest.mark.parametrize("name", ["4.4.4.4", "p3", "p2", "3.12.12", "pinwheel", "voronoi"])
def test_random_play_matches_a_plain_model(name):
    rng, endings = random.Random(name), set()
    for board in scattered(Tiling(name, 60, seed=1), 7, 30, opening=False):
        game, model = Game.from_board(board), PlainGame(board)
        moves = list(game.moves)
        for _ in range(120):
            kind, tile = plausible_move(model, rng)
            getattr(game, kind)(tile)
            if model.move(kind, tile):
                moves.append((kind, tile))
            assert_same_state(game, model)
        assert list(game.moves) == moves
        endings.add(model.status)
    assert endings >= {"won", "lost"}


def test_a_new_game_is_ready_and_undealt():
    game = Game(GRID, 10)
    game.chord(40)
    assert (game.status, game.board, game.mines_left, list(game.moves)) == ("ready", None, 10, [])
    assert (game.view.dtype, game.view.tolist()) == (np.int8, [-1] * 81)
    assert (game.flags.dtype, game.flags.tolist()) == (bool, [False] * 81)


@pytest.mark.parametrize("no_guess", [True, False])
def test_the_first_click_opens_an_area_wherever_it_falls(no_guess):
    tiling, endings = Tiling("p3", 80), set()
    for tile in range(80):
        game = Game(tiling, 16, seed=tile, no_guess=no_guess)
        game.reveal(tile)
        assert (game.view[tile], game.board.start, game.board.mines.sum()) == (0, tile, 16)
        assert list(game.moves) == [("reveal", tile)]
        assert_same_state(game, PlainGame(game.board))
        endings.add(play_with_sat(game.board).status)
    assert endings == ({"won"} if no_guess else {"won", "playing"})


def test_the_first_click_is_safe_even_without_room_for_an_opening():
    middle, corner = (Game(GRID, 75, seed=1, no_guess=False) for _ in range(2))
    middle.reveal(40)
    corner.reveal(0)
    assert (middle.status, corner.view[0]) == ("playing", 0)
    assert middle.view[40] > 0


def test_the_board_is_the_first_of_the_stream_that_the_click_does_not_clear():
    skipped = 0
    for seed in range(40):
        game = Game(GRID, 4, seed=seed)
        game.reveal(30)
        stream = list(deal_many(GRID, 4, 30, start=30, seed=seed))
        assert game.board == next(b for b in stream if PlainGame(b).status == "playing")
        assert game.status == "playing"
        skipped += game.board != stream[0]
    assert skipped


def test_the_first_click_wins_if_no_other_layout_is_possible():
    game = Game(GRID, 72, seed=1)
    game.reveal(40)
    assert game.status == "won"


def test_flags_placed_before_the_deal_survive_it_and_stop_the_flood():
    game = Game(GRID, 10, seed=1)
    for tile in (0, 41, 80):
        game.flag(tile)
    game.reveal(41)
    assert (game.status, game.board, game.mines_left) == ("ready", None, 7)
    game.reveal(40)
    assert_same_state(game, PlainGame(game.board, flags=[0, 41, 80]))
    assert list(game.moves) == [("flag", 0), ("flag", 41), ("flag", 80), ("reveal", 40)]


def test_flags_toggle_on_hidden_tiles_and_can_outnumber_the_mines(game):
    for tile in (1, 2, 3, 4, 5, 2):
        game.flag(tile)
    assert (np.flatnonzero(game.flags).tolist(), game.mines_left) == ([1, 3, 4], -1)


@pytest.mark.parametrize("flags", [[], [0, 1]])
def test_a_chord_with_too_few_or_too_many_flags_does_nothing(game, flags):
    for tile in flags:
        game.flag(tile)
    game.chord(5)
    assert revealed(game) == [5]
    assert ("chord", 5) not in game.moves


def test_a_chord_with_the_right_flag_floods_and_can_win(game):
    game.flag(0)
    game.chord(5)
    assert (game.status, revealed(game)) == ("won", list(range(1, 15)))


def test_a_chord_with_a_wrong_flag_loses(game):
    game.flag(1)
    game.chord(5)
    assert (game.status, list(game.exploded), game.view[0]) == ("lost", [0], -1)


def test_nothing_moves_after_a_loss(game):
    game.flag(0)
    game.reveal(15)
    moves = list(game.moves)
    game.reveal(1)
    game.flag(2)
    game.chord(5)
    assert (game.status, list(game.exploded), revealed(game)) == ("lost", [15], [5])
    assert (list(game.moves), game.mines_left) == (moves, 1)


def test_writing_to_arrays_cannot_corrupt_a_game(game):
    for array in (game.view, game.flags):
        with contextlib.suppress(ValueError):
            array[:] = 1
    assert_same_state(game, PlainGame(game.board))


@pytest.mark.parametrize("move", ["reveal", "flag", "chord"])
@pytest.mark.parametrize(("tile", "error"), [(16, IndexError), (-17, IndexError), (1.0, TypeError)])
def test_a_move_needs_a_tile_of_the_board(game, move, tile, error):
    with pytest.raises(error, match=str(tile)):
        getattr(game, move)(tile)


@pytest.mark.parametrize("mines", [-1, 81, 10**30])
def test_an_impossible_mine_count_is_refused_before_the_first_click(mines):
    with pytest.raises(ValueError, match="mines"):
        Game(GRID, mines)


@pytest.mark.parametrize(
    "clone",
    [penrose.Game.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_is_independent(clone):
    fresh = penrose.Game(penrose.Tiling("p3", 80), 9, seed=1)
    game = clone(fresh)
    game.reveal(40)
    assert (fresh.status, fresh.board) == ("ready", None)
    fresh.reveal(40)
    assert fresh.board == game.board
    mine = int(game.board.mines.argmax())
    game.flag(mine)
    game.undo()
    twin = clone(game)
    twin.reveal(mine)
    assert (game.status, twin.status) == ("playing", "lost")
    assert game.redo() and game.flags[mine] and not twin.flags.any()


def test_without_an_opening_only_the_first_click_is_kept_clear(tmp_path):
    grid, clues = penrose.Tiling.grid(9, 9), set()
    for seed in range(30):
        penrose.Game(grid, 20, no_guess=False, opening=False, seed=seed).save(tmp_path / "game")
        game = penrose.Game.load(tmp_path / "game")
        game.reveal(40)
        assert game.board == penrose.deal(
            grid, 20, start=40, no_guess=False, opening=False, seed=seed
        )
        clues.add(game.view[40])
    assert min(clues) >= 0 and len(clues) > 3


@pytest.mark.parametrize(("opening", "stored"), [(True, (3, None)), (False, (3, False))])
def test_every_save_has_the_newest_version(opening, stored, tmp_path):
    penrose.Game(penrose.Tiling.grid(9, 9), 10, opening=opening).save(tmp_path / "game")
    save = json.loads((tmp_path / "game").read_text())
    assert (save["version"], save.get("opening")) == stored


def test_the_first_click_does_nothing_outside_its_timeout(monkeypatch):
    monkeypatch.setattr(penrose._core.Board, "solve", lambda *_: pytest.fail("solved again"))
    game = penrose.Game(penrose.Tiling("p3", 480), 84, seed=1)
    assert len(game.reveal(200))
    with pytest.raises(penrose.Timeout):
        penrose.Game(game.tiling, 84, seed=1, timeout=0).reveal(200)
