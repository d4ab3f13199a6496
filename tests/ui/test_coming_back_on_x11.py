"""The lessons and the daily board in the real command, under a real X server."""

import json
from datetime import date

from penrose import Board, Game
from penrose.ui.features.daily.schedule import board_of
from penrose.ui.features.lessons.content import LESSONS
from penrose.ui.session.daily_run import DailyTime, result_line
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .desktop import RIGHT, wait_for
from .headless import Player
from .kills import rows
from .moves import in_order_of_proof, safe_tiles
from .test_dialogs_on_x11 import smallest


def test_a_new_player_takes_two_lessons_and_then_plays(desktop, data_dir):
    window, twin = smallest(desktop), Player(size=MINIMUM_SIZE)
    twin.app.lessons.is_offered = True

    def click(where, button=1):
        twin.app.stack.arrange()
        window.click([round(each) for each in twin.point(where)], button)

    click("Learn")
    for number, title in enumerate(["Kites and darts, Lesson", "Cairo, Lesson"]):
        window.wait_for_title(title)
        twin.app.lessons.turn_to(number)
        desktop.xdotool("sleep", 0.5)  # Sooner, it would be taken for half of a double click.
        board = Board.from_code(LESSONS[number].code)
        click(int(board.mines.argmax()), RIGHT)
        for tile in safe_tiles(twin.game):
            click(tile)
        window.wait_for_title("Cleared")
        window.press("Return")
    window.wait_for_title("Rhombitrihexagonal, Lesson")
    window.press("Escape")
    window.wait_for_title("Medium - Ready")
    window.ask_to_close()
    window.process.wait(30)
    assert rows(data_dir, "SELECT name FROM lessons ORDER BY name") == [("corners",), ("flags",)]


def test_a_fast_player_wins_the_daily_and_another_pastes_the_result(desktop, data_dir):
    past = date(2026, 12, 23)
    window = smallest(desktop, "--code", result_line(past, DailyTime(9999), board_of(past).code))
    wait_for((data_dir / "game.json").exists, lambda: "the save")
    game = Game.load(data_dir / "game.json")
    window.resize(1200, 960)
    window.wait_for_picture(lambda picture: picture[-20, 20].sum() > 0.2)
    points, words = window.points(game.tiling), []
    while safe := in_order_of_proof(game):
        game.reveal(safe[0])
        words += ["mousemove", "--window", window.id, *points[safe[0]], "mousedown", 1]
        words += ["mousemove_relative", 2, 1, "mouseup", 1]
    desktop.xdotool(*words)
    window.wait_for_title("Daily - Cleared")
    window.press("ctrl+c")
    other = desktop.play("play", "--tiling", "hat")
    other.wait_for_picture(lambda picture: picture.std() > 0.05)
    other.press("ctrl+v")
    other.wait_for_title("Daily")
    other.ask_to_close()
    other.process.wait(30)
    ((code, seconds),) = rows(data_dir, "SELECT code, seconds FROM games WHERE day NOT NULL")
    daily_run = json.loads((data_dir / "game.json").read_text())["window"]["contest"]
    assert code == game.board.code and daily_run["to_beat"] == {
        "tenths": int(10 * seconds),
        "aids": [],
        "is_clean": True,
    }
