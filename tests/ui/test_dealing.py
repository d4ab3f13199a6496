"""Dealing, building and proving boards while the window goes on answering."""

import threading

import numpy as np
import penrose
import pytest
from penrose.ui.model import session as session_module
from penrose.ui.model.settings import Setup

from .headless import Player
from .moves import deal, settle


def coin_flip():
    """A 4x2 grid whose last column holds one mine, in either row for all the clues can tell."""
    return penrose.Board(penrose.Tiling.grid(4, 2), np.arange(8) == 3, 0)


def hopeless(timeout):
    return penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, seed=1, timeout=timeout)


@pytest.fixture
def stuck():
    player = Player(hopeless(timeout=0.01))
    player.session.flag(1999)
    player.session.reveal(7)
    settle(player)
    assert isinstance(player.session.failed_deal.error, penrose.Timeout)
    assert (player.game.board, player.session.code, player.session.elapsed) == (None, None, 0)
    return player


def test_an_endless_search_leaves_the_window_answering_and_can_be_canceled():
    player = Player(hopeless(timeout=None))
    player.session.reveal(7)
    player.app.switch_theme()
    assert (player.session.is_dealing, player.app.preferences.theme) == (True, "light")
    player.session.cancel_deal()
    player.host.run_posted()  # Only a search that has really stopped gets this far.
    assert (player.game.status, player.session.failed_deal) == ("ready", None)


def test_keeping_on_searches_longer_and_elsewhere(stuck):
    seed = stuck.game._seed
    stuck.session.keep_trying()
    assert stuck.session.is_dealing
    assert (stuck.game._timeout, stuck.game.mines) == (0.02, 1000)
    assert stuck.game._seed != seed
    settle(stuck)
    assert (stuck.session.failed_deal.tile, stuck.game.flags[1999]) == (7, True)


def test_fewer_mines_end_in_a_proven_board_with_the_same_click_and_flags(stuck):
    while stuck.session.failed_deal:
        stuck.session.use_fewer_mines()
        settle(stuck)
    assert (stuck.game.board.start, stuck.game.flags[1999]) == (7, True)
    assert stuck.game.mines < 1000
    assert stuck.session.proof == "proven"
    assert penrose.solve(stuck.game.board).solved


def test_a_plain_board_is_for_one_game_and_is_labeled(stuck):
    stuck.session.play_plain()
    settle(stuck)
    assert (stuck.game.board.start, stuck.game.flags[1999], stuck.game.mines) == (7, True, 1000)
    assert (stuck.session.proof, stuck.session.setup.no_guess) == ("plain", True)


def test_more_mines_than_tiles_are_refused_at_once():
    player = Player()
    game = player.game
    with pytest.raises(ValueError, match="80"):
        player.session.new_game(Setup(tiles=80, mines=80))
    assert (player.game, player.session.setup) == (game, Setup())


def test_the_first_click_does_not_clear_a_beginner_board():
    player = Player(level="beginner", tiling="3.3.3.3.3.3")
    for _ in range(200):
        player.session.new_game()
        assert deal(player).game.status == "playing"


def test_a_shared_board_that_needs_a_guess_is_labeled_so_with_no_guess_on():
    player = Player(no_guess=True)
    player.host.clipboard = f' "{coin_flip().code}"\r\n'
    player.app.paste_code()
    assert (player.game.board, player.session.proof) == (coin_flip(), "pending")
    settle(player)
    assert (player.session.proof, player.session.no_guess) == ("needs_guess", False)
    player.session.new_game()
    assert (player.game.tiling.name, player.session.no_guess) == ("p3", True)


def test_a_copied_code_opens_the_same_board_and_is_proven_afresh():
    giver, taker = deal(Player(tiling="voronoi")), Player(no_guess=False)
    giver.app.copy_code()
    taker.host.clipboard = giver.host.clipboard
    taker.app.paste_code()
    assert (taker.game.board, taker.session.proof) == (giver.game.board, "pending")
    settle(taker)
    assert taker.session.proof == "proven"


def test_a_proof_that_runs_out_of_time_claims_nothing(monkeypatch):
    monkeypatch.setattr(session_module, "PROOF_SECONDS", 0.0)
    player = Player()
    player.session.open_code(penrose.deal(penrose.Tiling("p3", 4000), 500, seed=1).code)
    settle(player)
    assert (player.session.proof, player.session.no_guess) == ("unknown", False)


def test_a_late_verdict_is_not_given_to_the_next_board():
    player = Player(no_guess=False)
    player.session.open_code(deal(Player()).session.code)
    player.session.new_game()
    player.host.run_posted()
    assert player.session.proof == "plain"


@pytest.mark.parametrize("text", ["", "hello", "\0é" * 5, "x" * 100_000], ids=len)
def test_pasting_anything_else_says_so_and_keeps_the_game(text):
    player = deal(Player())
    game, player.host.clipboard = player.game, text
    player.app.paste_code()
    settle(player)
    assert player.game is game
    assert player.app.message.startswith("Cannot")
    player.host.advance(60)
    assert player.app.message is None


def test_copying_before_the_deal_leaves_the_clipboard_alone():
    player = Player()
    player.host.clipboard = "mine"
    player.app.copy_code()
    assert player.host.clipboard == "mine"
    assert "first click" in player.app.message


def test_a_large_tiling_is_built_on_another_thread(monkeypatch):
    player, threads, build = Player(), [], Setup.new_game
    monkeypatch.setattr(
        Setup, "new_game", lambda setup: threads.append(threading.current_thread()) or build(setup)
    )
    player.session.new_game(Setup(tiles=6000))
    player.session.flag(3)
    assert (player.session.is_building, player.game.moves) == (True, [])
    settle(player)
    assert (len(player.game.tiling), player.session.setup.tiles) == (6000, 6000)
    assert threads != [threading.current_thread()]


def test_a_canceled_build_is_never_played():
    player = Player()
    player.session.new_game(Setup(tiles=6000))
    player.session.cancel_deal()
    player.host.run_posted()
    assert (len(player.game.tiling), player.session.setup) == (256, Setup())
