"""Dealing, building and proving boards while the window goes on answering."""

import threading

import numpy as np
import penrose
import pytest
from penrose._game import seed_and_timeout
from penrose._spec import GameSpec
from penrose.ui.session import prover

from .headless import Player
from .moves import deal, settle
from .situations import shown


def coin_flip():
    """A 4x2 grid whose last column holds one mine, in either row for all the clues can tell."""
    return penrose.Board(penrose.Tiling.grid(4, 2), np.arange(8) == 3, 0)


def hopeless(timeout):
    return penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, seed=1, timeout=timeout)


@pytest.fixture
def stuck():
    player = Player(hopeless(timeout=0.01))
    player.model.moves.flag(1999)
    player.model.moves.reveal(7)
    settle(player)
    assert isinstance(player.model.dealer.failure.error, penrose.Timeout)
    assert (player.game.board, player.session.code, player.model.clock.elapsed) == (None, None, 0)
    return player


def test_an_endless_search_leaves_the_window_answering_and_can_be_canceled():
    player = Player(hopeless(timeout=None))
    player.model.moves.reveal(7)
    player.app.settings.switch_theme()
    assert (player.model.dealer.is_running, player.app.settings.preferences.theme) == (
        True,
        "light",
    )
    player.model.stop_waiting()
    player.host.run_posted()  # Only a search that has really stopped gets this far.
    assert (player.game.status, player.model.dealer.failure) == ("ready", None)


def test_keeping_on_searches_longer_and_elsewhere(stuck):
    seed = seed_and_timeout(stuck.game)[0]
    stuck.model.dealer.keep_trying()
    assert stuck.model.dealer.is_running
    assert (seed_and_timeout(stuck.game)[1], stuck.game.mines) == (0.02, 1000)
    assert seed_and_timeout(stuck.game)[0] != seed
    settle(stuck)
    assert (stuck.model.dealer.failure.tile, stuck.game.flags[1999]) == (7, True)


def test_fewer_mines_end_in_a_proven_board_with_the_same_click_and_flags(stuck):
    while stuck.model.dealer.failure:
        stuck.model.dealer.use_fewer_mines()
        settle(stuck)
    assert (stuck.game.board.start, stuck.game.flags[1999]) == (7, True)
    assert stuck.game.mines < 1000
    assert stuck.model.prover.proof == "proven"
    assert penrose.solve(stuck.game.board).solved


def test_a_plain_board_is_for_one_game_and_is_labeled(stuck):
    stuck.model.dealer.play_plain()
    settle(stuck)
    assert (stuck.game.board.start, stuck.game.flags[1999], stuck.game.mines) == (7, True, 1000)
    assert (stuck.model.prover.proof, stuck.session.next_spec.no_guess) == ("plain", True)


@pytest.mark.slow
def test_the_first_click_does_not_clear_a_beginner_board():
    player = Player(level="beginner", tiling="3.3.3.3.3.3")
    for _ in range(200):
        player.model.builder.new_game()
        assert deal(player).game.status == "playing"


def test_a_shared_board_that_needs_a_guess_is_labeled_so_with_no_guess_on():
    player = Player(no_guess=True)
    player.host.clipboard = f' "{coin_flip().code}"\r\n'
    player.press("ctrl+v")
    player.host.run_posted()
    assert (player.game.board, player.model.prover.proof) == (coin_flip(), "pending")
    settle(player)
    assert (player.model.prover.proof, player.model.prover.no_guess) == ("needs_guess", False)
    player.model.builder.new_game()
    assert (player.game.tiling.name, player.model.prover.no_guess) == ("p3", True)


def test_a_copied_code_opens_the_same_board_and_is_proven_afresh():
    giver, taker = deal(Player(tiling="voronoi")), Player(no_guess=False)
    giver.press("ctrl+c")
    taker.host.clipboard = giver.host.clipboard
    taker.press("ctrl+v")
    taker.host.run_posted()
    assert (taker.game.board, taker.model.prover.proof) == (giver.game.board, "pending")
    settle(taker)
    assert taker.model.prover.proof == "proven"


def test_a_proof_that_runs_out_of_time_claims_nothing(monkeypatch):
    monkeypatch.setattr(prover, "PROOF_SECONDS", 0.0)
    player = Player()
    player.model.builder.open_code(penrose.deal(penrose.Tiling("p3", 4000), 500, seed=1).code)
    settle(player)
    assert (player.model.prover.proof, player.model.prover.no_guess) == ("unknown", False)


def test_a_late_verdict_is_not_given_to_the_next_board():
    player = Player(no_guess=False)
    player.model.builder.open_code(deal(Player()).session.code)
    player.host.run_posted()
    player.model.builder.new_game()
    player.host.run_posted()
    assert player.model.prover.proof == "plain"


@pytest.mark.parametrize("text", ["", "hello", "\0é" * 5, "x" * 100_000], ids=len)
def test_pasting_anything_else_says_so_and_keeps_the_game(text):
    player = deal(Player())
    game, player.host.clipboard = player.game, text
    player.press("ctrl+v")
    settle(player)
    assert player.game is game
    assert player.app.messages.current.startswith("Cannot")
    player.host.advance(60)
    assert player.app.messages.current is None


def test_a_good_paste_takes_away_the_error_of_a_bad_one():
    player = Player()
    player.host.clipboard = "hello"
    player.press("ctrl+v", "ctrl+v")
    settle(player)
    assert "Cannot paste" in shown(player)
    player.host.clipboard = coin_flip().code
    player.press("ctrl+v")
    assert "Cannot" not in shown(player)
    settle(player)
    player.host.advance(60)
    assert player.game.board == coin_flip()


@pytest.mark.parametrize("no_guess", [True, False])
def test_a_board_is_solved_only_once(monkeypatch, no_guess):
    solved, solve = [], prover.solve
    monkeypatch.setattr(prover, "solve", lambda it, **o: solved.append(it) or solve(it, **o))
    player = deal(Player(no_guess=no_guess))
    while player.model.prover.stalls is None:
        player.host.run_posted()
    assert solved == [player.game.board]


def test_a_slow_deal_is_announced_though_the_mouse_is_still(monkeypatch):
    player = Player(hopeless(timeout=None))
    host, frames = player.host, []
    monkeypatch.setattr(host, "redraw", lambda: frames.append(player.app.status.notice().headline))
    player.model.moves.reveal(7)
    before = player.app.status.notice().headline
    host.advance(1)
    player.app.close()
    assert (before, frames[-1]) == ("Click any tile to start", "Dealing…")


def test_a_bad_paste_leaves_a_deal_running():
    player = Player(hopeless(timeout=None))
    player.model.moves.reveal(7)
    player.host.clipboard = "hello"
    player.press("ctrl+v")
    player.host.run_posted()
    assert "Cannot paste" in shown(player) and player.model.dealer.is_running
    player.app.close()


def test_a_code_is_pasted_from_the_middle_of_a_chat():
    player = Player()
    player.host.clipboard = f"> Try \u200e**{coin_flip().code}**!"
    player.press("ctrl+v")
    settle(player)
    assert player.game.board == coin_flip()


def test_a_paste_whose_first_click_is_not_found_in_time_says_so(monkeypatch):
    def give_up(text):
        raise penrose.Timeout("no first click was chosen")

    monkeypatch.setattr("penrose.ui.session.builder.from_code", give_up)
    player = Player()
    player.host.clipboard = "a code"
    player.press("ctrl+v")
    settle(player)
    assert "no first click" in player.app.messages.current


def test_copying_before_the_deal_leaves_the_clipboard_alone():
    player = Player()
    player.host.clipboard = "mine"
    player.press("ctrl+c")
    assert player.host.clipboard == "mine"
    assert "first click" in player.app.messages.current


def test_a_large_tiling_is_built_on_another_thread(monkeypatch):
    player, threads, build = Player(), [], GameSpec.new_game
    monkeypatch.setattr(
        GameSpec,
        "new_game",
        lambda spec: threads.append(threading.current_thread()) or build(spec),
    )
    player.model.builder.new_game(GameSpec(tiles=6000))
    player.model.moves.flag(3)
    assert (player.model.builder.is_running, player.game.moves) == (True, [])
    settle(player)
    assert (len(player.game.tiling), player.session.next_spec.tiles) == (6000, 6000)
    assert threads != [threading.current_thread()]


def test_a_canceled_build_is_never_played():
    player = Player()
    player.model.builder.new_game(GameSpec(tiles=6000))
    player.model.stop_waiting()
    player.host.run_posted()
    assert (len(player.game.tiling), player.session.next_spec) == (256, GameSpec())
