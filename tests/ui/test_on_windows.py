"""The real window on Windows, or under Wine. It moves the mouse, so run one test at a time."""

import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import penrose
import pytest
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from PIL import Image

from .desktop import PATIENCE, wait_for
from .moves import open_as_preset
from .test_window import shows
from .watcher import Watcher
from .win32_window import Win32Window, children, close, find, text_of, user32

pytestmark = pytest.mark.windows_only

LAUNCHER = Path(sysconfig.get_path("scripts")) / "penrose-game.exe"
OPTIONS = ("--tiling", "p3", "--level", "beginner", "--seed", "7")
TILING = penrose.Tiling("p3", 80, seed=7)


@pytest.fixture(autouse=True)
def quiet_desktop():
    # Or Wine would start the desktop from the game, and it would hold the game's pipes open.
    user32().GetDesktopWindow()
    # Under Wine, a pointer that rests on the window keeps waking its loop.
    user32().SetCursorPos(10_000, 10_000)


@pytest.fixture
def game():
    with Watcher(*OPTIONS) as watcher:
        watcher.wait_until_idle()
        yield watcher


@contextmanager
def launched(*arguments):
    """As from a shortcut: with no console and no streams."""
    process = subprocess.Popen([LAUNCHER, *arguments], creationflags=subprocess.DETACHED_PROCESS)
    try:
        yield process
    finally:
        process.kill()


def test_a_whole_game_is_won_with_the_mouse(game, tmp_path):
    window = Win32Window()
    twin = penrose.Game(TILING, TILING.mines_for("beginner"), seed=7)
    points = window.points(TILING)

    def picture(name):
        game.ask(f"save_picture({str(tmp_path / name)!r})")
        with Image.open(tmp_path / name) as image:
            return np.asarray(image, np.float32).swapaxes(0, 1) / 255

    open_as_preset(twin, TILING.center_tile)
    window.click(points[TILING.center_tile])
    window.wait_for_title(f"{twin.mines} mines left")
    window.right_click(points[np.flatnonzero(twin.board.mines)[0]])
    window.wait_for_title(f"{twin.mines - 1} mines left")
    window.mouse((1, 300))
    wait_for(lambda: shows(twin, points)(picture("playing.png")), lambda: "the opened tiles")
    while twin.status == "playing":
        tile = np.flatnonzero((twin.view < 0) & ~twin.board.mines)[0]
        twin.reveal(tile)
        window.click(points[tile])
    window.wait_for_title("Cleared")
    game.wait_until_idle()
    picture("won.png")
    close(window.id)
    assert game.process.wait(PATIENCE) == 0


def test_keys_are_named_and_only_arrows_repeat(game):
    shift, ctrl, escape, left, equals, comma, add = 0x10, 0x11, 0x1B, 0x25, 0xBB, 0xBC, 0x6B
    n, z = b"NZ"
    game.ask("setattr(seen, 'keys', [])")
    Win32Window().press(
        [n, n], [left, left], [shift, equals], [ctrl, shift, z], [ctrl, comma], [add], [escape]
    )
    game.wait_for("'escape' in seen.keys")
    assert " ".join(game.ask("seen.keys")) == "n left left plus ctrl+shift+z ctrl+comma plus escape"


def test_an_idle_game_draws_nothing_until_a_thread_reports_back(game):
    game.check_that_a_posted_timer_rings()


def test_ctrl_c_ends_an_idle_game(game):
    assert game.status_after("send_signal('SIGINT')") == 130


def test_the_window_fits_the_screen_and_keeps_its_least_size(game):
    window = Win32Window()
    frame, room = window.frame, window.work_area
    assert room.x <= frame.x and frame.right <= room.right
    assert room.y <= frame.y and frame.bottom <= room.bottom

    window.resize(1, 1)
    width, height = (side * window.desktop.scale for side in MINIMUM_SIZE)
    assert window.geometry.width == width
    assert window.geometry.height == height or window.frame.height == room.height
    assert window.frame.height <= room.height


def test_full_screen_comes_back_to_the_same_place(game):
    window = Win32Window()
    window.resize(1100, 800)
    before = window.frame
    game.ask("game.app.on_key('f11')")
    screen = (0, 0, *map(user32().GetSystemMetrics, (0, 1)))
    wait_for(lambda: window.geometry == screen, lambda: f"the screen, not {window.geometry}")
    assert game.ask("list(game.app.stack.window)")[2] == screen[2] / window.desktop.scale
    game.ask("game.app.on_key('f11')")
    wait_for(lambda: window.frame == before, lambda: f"{before}, not {window.frame}")


def test_the_launcher_plays_and_saves_without_a_console(data_dir):
    image = LAUNCHER.read_bytes()
    subsystem = image[int.from_bytes(image[0x3C:0x40], "little") + 0x5C]
    assert subsystem == 2  # IMAGE_SUBSYSTEM_WINDOWS_GUI
    with launched(*OPTIONS) as process:
        window = Win32Window()
        window.click(window.points(TILING)[TILING.center_tile])
        window.wait_for_title("mines left")
        close(window.id)
        assert process.wait(PATIENCE) == 0
    assert len(penrose.Game.load(data_dir / "game.json").moves) == 1


def test_the_launcher_shows_an_error_in_a_box():
    with launched("--tiling", "nonesuch") as process:
        box = find("Penrose")
        assert any("nonesuch" in text_of(part) for part in children(box))
        close(box)
        assert process.wait(PATIENCE) == 2
