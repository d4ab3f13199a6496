"""Saves, results and the clipboard, with the real command under a real X server."""

import json
import signal
import time

import penrose
import pytest
from penrose.ui.store.profile import Profile

from .desktop import RIGHT, wait_for
from .moves import mined_tiles, safe_tiles

TILING = penrose.Tiling("p3", 80)


def saved(data_dir, condition=lambda game: True):
    """The save, once it is there and `condition` holds."""

    def found():
        path = data_dir / "game.json"
        return path.exists() and condition(game := penrose.Game.load(path)) and game

    return wait_for(found, lambda: "the save")


def document(data_dir, name):
    return json.loads((data_dir / f"{name}.json").read_text())


def begin(desktop, data_dir):
    window = desktop.play("--level", "beginner")
    window.press("0")
    window.click(window.points(TILING)[TILING.center_tile])
    return window, saved(data_dir, lambda game: game.status == "playing")


def finish(window, game):
    points = window.points(game.tiling)
    for tile in safe_tiles(game):
        if len(game.reveal(tile)):
            window.click(points[tile])
    window.wait_for_title("Cleared")


def stop(window):
    window.process.terminate()
    assert window.process.wait(10) == 128 + signal.SIGTERM


def test_a_killed_game_resumes_and_can_set_a_best_time(desktop, data_dir):
    window, game = begin(desktop, data_dir)
    window.press("l")
    window.click(window.points(TILING)[mined_tiles(game)[0]], RIGHT)
    game = saved(data_dir, lambda game: len(game.moves) == 2)
    before = document(data_dir, "game")["window"]["seconds"]
    window.process.kill()
    window.process.wait()

    window = desktop.play()
    window.wait_for_title(f"Small - {game.mines - 1} mines left")
    finish(window, game)
    stop(window)
    (record,) = Profile(data_dir).history.records()
    assert (record.category.level, record.played, record.won) == ("beginner", 1, 1)
    assert record.best_seconds > before > 0
    assert document(data_dir, "settings")["theme"] == "light"


def test_a_request_to_quit_saves_the_clock(desktop, data_dir):
    window, _ = begin(desktop, data_dir)
    time.sleep(0.5)
    stop(window)
    assert document(data_dir, "game")["window"]["seconds"] >= 0.5


def test_the_clock_stands_still_while_the_window_is_hidden(desktop, data_dir):
    window, _ = begin(desktop, data_dir)
    desktop.xdotool("windowunmap", "--sync", window.id)
    window.wait_for_title("Paused")
    wait_for(lambda: document(data_dir, "game")["window"]["seconds"], lambda: "the clock")
    hidden_at = document(data_dir, "game")["window"]["seconds"]
    time.sleep(1.2)
    stop(window)
    assert document(data_dir, "game")["window"]["seconds"] == pytest.approx(hidden_at, abs=0.3)


def test_two_windows_share_a_board_by_clipboard_and_only_the_first_counts(desktop, data_dir):
    def raised(window, key):
        desktop.xdotool("windowraise", window.id)
        window.press(key)
        wait_for(lambda: "Paused" not in window.title, lambda: "the pause to end")
        return window

    one, game = begin(desktop, data_dir)
    one.press("ctrl+c")
    two = raised(desktop.play("--level", "expert"), "ctrl+v")
    two.wait_for_title(f"Small - {game.mines} mines left")
    one.wait_for_title("Paused")
    finish(two, penrose.Game.from_board(game.board))
    raised(one, "0").click(one.points(TILING)[mined_tiles(game)[0]])
    one.wait_for_title("Mine hit")
    stop(one)
    stop(two)
    (record,) = Profile(data_dir).history.records()
    assert (record.played, record.won, record.best_seconds) == (1, 1, None)


def test_a_shared_board_is_won_with_nowhere_to_save(desktop, tmp_path):
    (tmp_path / "file").touch()
    desktop.env["PENROSE_DATA_DIR"] = str(tmp_path / "file" / "data")
    board = penrose.deal(TILING, 12, seed=3)
    window = desktop.play("play", "--code", board.code)
    finish(window, penrose.Game.from_board(board))
    stop(window)


def test_the_window_asks_before_it_closes_on_a_game_that_is_not_saved(desktop, data_dir):
    (data_dir / ".lock").mkdir(parents=True)  # Nothing can be written, even by root.
    board = penrose.deal(TILING, 12, seed=3)
    window = desktop.play("play", "--code", board.code)
    finish(window, penrose.Game.from_board(board))
    window.ask_to_close()
    window.press("Escape", "n")
    window.wait_for_title("Ready")
    window.ask_to_close()
    (data_dir / ".lock").rmdir()
    window.press("Return")
    assert window.process.wait(30) == 0
    assert [entry.code for entry in Profile(data_dir).history.everything()] == [board.code]
