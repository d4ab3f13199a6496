"""The clock, and what counts as a result."""

import penrose
import pytest
from penrose.ui.scene.looks import Face
from penrose.ui.scene.states import FACE
from penrose.ui.session.category import Category
from penrose.ui.store.statistics import Record

from .headless import Player
from .moves import deal, lose, mined_tiles, safe_tiles, settle, win
from .situations import pressed, shown

BEGINNER = Category("p3", "beginner", no_guess=True, logic=None)


@pytest.fixture
def player():
    return Player(level="beginner")


def test_the_clock_runs_from_the_first_reveal_to_the_end(player):
    player.model.moves.flag(79)
    player.model.moves.flag(79)
    player.host.advance(100)
    result = win(player, 12.5)
    player.host.advance(100)
    assert (player.model.clock.elapsed, result.seconds) == (12.5, 12.5)
    assert result.bbbv_per_second == player.game.board.bbbv / 12.5


STOPS = {
    "pause": (
        lambda app: app.model.clock.set_paused(True),
        lambda app: app.model.clock.set_paused(False),
    ),
    "focus": (lambda app: app.on_focus(False), lambda app: app.on_focus(True)),
    "minimize": (lambda app: app.on_visible(False), lambda app: app.on_visible(True)),
    "dialog": (lambda app: app.on_key("t"), lambda app: app.stack.layers[-1].close()),
}


@pytest.mark.parametrize("how", STOPS)
def test_a_stopped_clock_is_a_pause_in_which_nothing_moves_or_wakes(player, how):
    stop, go_on = STOPS[how]
    deal(player).host.advance(3)
    stop(player.app)
    redraws, tile = player.host.redraws, safe_tiles(player.game)[0]
    player.host.advance(100)
    player.model.moves.reveal(tile)
    player.model.moves.flag(tile)
    assert (player.model.clock.elapsed, player.model.clock.paused) == (3, True)
    assert (len(player.game.moves), player.host.redraws) == (1, redraws)
    assert "Paused" in player.host.title
    go_on(player.app)
    player.host.advance(2)
    assert (player.model.clock.elapsed, player.model.clock.paused) == (
        pytest.approx(5, abs=0.2),
        False,
    )


def test_coming_back_does_not_end_a_pause_that_the_player_asked_for(player):
    deal(player).model.clock.set_paused(True)
    player.app.on_focus(False)
    player.app.on_focus(True)
    player.host.advance(5)
    assert (player.model.clock.paused, player.model.clock.elapsed) == (True, 0)
    player.model.builder.new_game()
    assert not deal(player).model.clock.paused


def test_the_click_that_brings_the_window_back_hits_no_mine(player):
    deal(player).app.on_focus(False)
    player.app.on_focus(True)
    player.click(mined_tiles(player.game)[0])
    assert player.game.status == "playing"


def test_a_deal_that_ends_while_the_player_is_away_starts_no_clock(player):
    player.model.moves.reveal(0)
    player.app.on_focus(False)
    settle(player)
    player.host.advance(50)
    assert (player.game.status, player.model.clock.elapsed) == ("playing", 0)


def test_the_clock_wakes_the_window_once_a_second(player):
    deal(player)
    for _ in range(7):
        player.model.moves.flag(mined_tiles(player.game)[0])
    player.host.advance(0.5)
    redraws = player.host.redraws
    player.host.advance(60)
    assert player.host.redraws - redraws == 60


def test_records_add_up(player):
    bests, rates = [], []
    for seconds in (20, 30, None, 10):
        result = lose(player) if seconds is None else win(player, seconds)
        bests.append(result.is_best)
        rates.append(player.game.board.bbbv / seconds if seconds else 0)
        player.model.builder.new_game()
        assert player.app.scoreboard.result is None
    assert bests == [True, False, False, True]
    assert list(player.app.scoreboard.statistics) == [
        Record(BEGINNER, 4, 3, 10, max(rates), 1, 2, 3)
    ]


def test_plain_and_guess_free_games_have_their_own_records(player):
    win(player, 5)
    player.session.set_no_guess(False)
    player.model.builder.new_game()
    assert win(player, 50).is_best
    assert {r.category.no_guess: r.best_seconds for r in player.app.scoreboard.statistics} == {
        True: 5,
        False: 50,
    }


def with_undo(player):
    player.model.moves.flag(mined_tiles(player.game)[0])
    player.model.moves.undo()


def with_a_custom_size(player):
    player.session.start(penrose.Game(penrose.Tiling("p3", 80), 6))


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (with_undo, "undone"),
        (with_a_custom_size, "custom"),
        (lambda player: player.session.mark_assisted("hint"), "hint"),
    ],
)
def test_some_wins_set_no_best_time(player, spoil, word):
    spoil(deal(player))
    result = win(player)
    (record,) = player.app.scoreboard.statistics
    assert word in result.why_unranked and "Not ranked" in shown(player)
    assert (result.is_best, record.won) == (False, 1)
    assert (record.best_seconds, record.best_bbbv_per_second) == (None, None)
    player.model.builder.new_game()
    assert win(player, 99).is_best


@pytest.mark.parametrize("keys", [["r"], ["ctrl+c", "ctrl+v"]])
def test_a_replay_adds_no_win_no_loss_and_no_streak(player, keys):
    lose(player)
    for end in (win, win, lose, win):
        player.press(*keys)
        settle(player)
        result = end(player)
    assert "restarted" in result.why_unranked
    assert list(player.app.scoreboard.statistics) == [Record(BEGINNER, played=1)]


def test_the_code_of_an_earlier_board_adds_nothing_and_ends_no_streak(player):
    win(player)
    code, before = player.session.code, player.app.scoreboard.statistics
    for end in (win, lose, win):
        player.press("n")
        player.model.builder.open_code(code)
        settle(player)
        end(player)
    assert "Not counted: you have finished this board before" in shown(player)
    assert player.app.scoreboard.statistics == before
    win(pressed(player, "n"))
    assert [record.streak for record in player.app.scoreboard.statistics] == [2]


@pytest.mark.parametrize("how", ["--seed", "--code", "a save from the library"])
def test_a_board_that_can_be_asked_for_again_counts_at_most_once(launch, data_dir, how):
    board = penrose.deal(penrose.Tiling("p3", 80), 8, seed=1)
    words = {"--seed": "--level beginner --seed 5", "--code": f"--code {board.code}"}
    for end in (lose, win, win):
        penrose.Game.from_board(board).save(data_dir / "game.json")
        first = deal(launch(words.get(how, "")))
        with_undo(first)  # Neither a later reason nor a restart hides the first reason.
        first.app.close()
        player = launch()
        end(player)
        player.app.close()
    assert "Not counted" in shown(player)
    counted = [(each.played, each.won) for each in launch().app.scoreboard.statistics]
    assert counted == ([(1, 0)] if how in words else [])


def test_an_undone_loss_stays_one_lost_game(player):
    assert not lose(player).is_best
    player.model.moves.undo()
    assert (player.game.status, player.app.scoreboard.result) == ("playing", None)
    assert not (player.scene.states.data[:, FACE] == Face.MINE).any()
    player.model.moves.redo()
    assert not player.app.scoreboard.result.won
    player.model.moves.undo()
    assert win(player, 4).seconds == 4
    assert "Not counted: this game has been finished before" in shown(player)
    assert list(player.app.scoreboard.statistics) == [Record(BEGINNER, played=1)]


def test_undo_and_redo_are_offered_only_when_they_would_work(player):
    model = deal(player).model
    model.moves.undo()
    assert (model.moves.can_undo, model.moves.can_redo, player.session.attempt.unranked) == (
        False,
        False,
        None,
    )
    model.moves.reveal(safe_tiles(player.game)[0])
    assert (model.moves.can_undo, model.moves.can_redo) == (True, False)
    model.moves.undo()
    assert (model.moves.can_undo, model.moves.can_redo) == (False, True)


def test_a_replay_is_the_same_board_from_its_first_click_and_zero(player):
    board, view = deal(player).game.board, player.game.view
    win(player)
    player.model.builder.restart()
    assert (player.game.board, player.model.clock.elapsed) == (board, 0)
    assert (player.game.view == view).all()
