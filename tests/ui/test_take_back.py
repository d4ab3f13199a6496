"""An unfinished game survives whatever starts another."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from formats.test_save import state
from penrose import Tiling, deal
from penrose._spec import GameSpec
from penrose.ui.features.take_back.feature import NAME
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.store.shelf import MOST_GAMES

from . import moves
from .headless import Player
from .kills import rows
from .test_history_mishaps import locked

CODE = deal(Tiling("hat", 80), 12, seed=3).code


def under_way(player):
    moves.deal(player).host.advance(7)
    for tile in moves.mined_tiles(player.game)[:3]:
        player.model.moves.flag(tile)
    return player


def whole(player):
    attempt = replace(player.session.attempt, seconds=player.model.clock.elapsed)
    return state(player.game), player.game.board, player.game.can_redo, attempt


def take_back(player):
    player.press("b")
    moves.settle(player)
    return whole(player)


def paste(player):
    player.host.clipboard = CODE
    player.press("ctrl+v")
    moves.settle(player)


STARTS = {
    "new": lambda player: player.press("n"),
    "replay": lambda player: player.press("r"),
    "paste": paste,
    "picker": lambda player: player.press("t", "1", "enter"),
}


@pytest.mark.parametrize("times", [1, 3])
@pytest.mark.parametrize("start", STARTS)
def test_the_game_comes_back_whole_and_ranked(launch, start, times):
    player = under_way(launch())
    before = whole(player)
    for _ in range(times):
        STARTS[start](player)
        player.host.advance(1)
    assert whole(player) != before
    player.click(NAME)
    moves.settle(player)
    assert whole(player) == before
    assert not player.app.take_back.is_possible
    assert moves.win(player, 3).is_best


def test_it_outlasts_the_window_with_its_undo_history(launch, data_dir):
    player = under_way(launch())
    player.press("z")
    before = whole(player)
    player.press("n", "n")
    player.app.close()
    player = launch()
    assert take_back(player) == before
    player.flush()
    assert rows(data_dir, "SELECT key FROM unfinished UNION SELECT key FROM saves") == []


@pytest.mark.parametrize("options", ["--level expert", f"--code {CODE}"])
def test_options_on_the_command_line_shelve_the_save(launch, options):
    player = under_way(launch())
    before = whole(player)
    player.app.close()
    player = launch(options)
    player.flush()
    while not player.app.take_back.is_offered:
        player.host.run_posted()
    assert take_back(player) == before


def test_two_windows_keep_both_games(launch):
    games = []
    for player in (launch("--tiling hat"), launch("--tiling p2")):
        games.append(whole(under_way(player)))
        player.app.close()
    player = launch()
    assert [take_back(player), take_back(player)] == games


def test_taking_back_again_goes_round_the_latest_games(launch, data_dir):
    player, boards = launch(), []
    for _ in range(MOST_GAMES + 2):
        boards.append(under_way(player).game.board)
        player.press("n")
    player.flush()
    assert len(rows(data_dir, "SELECT key FROM saves")) == MOST_GAMES
    found = [take_back(player)[1] for _ in range(2 * MOST_GAMES)]
    assert found == 2 * boards[::-1][:MOST_GAMES]


def test_the_offer_ends_at_the_next_move_but_the_menu_keeps_it():
    player = under_way(Player())
    before = whole(player)
    player.press("n")
    moves.deal(player)
    assert not player.app.status.notice().buttons
    player.press("f10")
    player.click(NAME)
    assert whole(player) == before


def test_finished_games_and_lessons_are_not_kept():
    lesson = under_way(Player(attempt=Attempt(GameSpec(), Origin.LESSON)))
    moves.lose(lost := Player())
    for player in (lesson, lost):
        player.press("n")
        assert not player.app.take_back.is_possible


def test_the_odds_of_another_game_do_not_cost_the_rank():
    player = under_way(Player())
    player.press("n", "o", "b")
    assert player.game.status == "playing"
    assert not player.app.odds.is_thinking


def test_the_save_is_not_replaced_while_the_game_cannot_be_shelved(launch, data_dir, monkeypatch):
    moves.lose(player := launch())
    player.press("n")
    before = whole(under_way(player))
    player.flush()
    with locked(data_dir, monkeypatch):
        player.press("n")
        player.app.close()
    assert whole(launch()) == before


def test_a_damaged_game_is_passed_over(launch, data_dir):
    player = under_way(launch())
    player.press("n")
    player.app.close()
    with closing(sqlite3.connect(data_dir / "games.sqlite")) as database, database:
        database.execute("UPDATE saves SET save = x'00'")
    player = launch()
    take_back(player)
    assert "Cannot return to that game" in player.app.messages.current
    assert not player.app.take_back.is_possible
