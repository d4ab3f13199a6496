"""Real touches and pinches, from an X server to the game."""

import os
import shutil

import numpy as np
import pytest
from penrose.ui.layout import board_area
from penrose.ui.rect import Rect

from .desktop import RIGHT
from .headless import Player
from .test_window import begin, shows
from .touch_rig import BEGIN, DRIVERS, END, UPDATE, TouchDesktop


@pytest.fixture
def touch_desktop(tmp_path, request):
    if not (shutil.which("Xorg") and all(driver.exists() for driver in DRIVERS)):
        pytest.skip("needs Xorg with the dummy and inputtest drivers")
    if os.geteuid():
        pytest.skip("Xorg takes a configuration file only from root")
    desktop = TouchDesktop(tmp_path / "data", dpi=getattr(request, "param", None))
    yield desktop
    assert desktop.close() == ""


class Hand:
    """Touches a window at points that count from its top left."""

    def __init__(self, window):
        self._desktop = window.desktop
        self._corner = np.array(window.geometry[:2])

    def __call__(self, stage, point, finger=1):
        self._desktop.touch(stage, finger, self._corner + point)

    def tap(self, point):
        self(BEGIN, point)
        self(END, point)


@pytest.mark.parametrize("touch_desktop", [None, 120, 192], indirect=True)
def test_a_game_is_won_by_long_presses_and_taps(touch_desktop):
    window, twin, points = begin(touch_desktop)
    hand = Hand(window)
    first, *others = np.flatnonzero(twin.board.mines)
    hand(BEGIN, points[first])
    window.wait_for_title(f"- {len(others)} mines left")  # With the finger still down.
    hand(END, points[first])
    for mine in others:
        window.click(points[mine], RIGHT)
    window.wait_for_title("- 0 mines left")
    for mine in (first, *others):
        twin.flag(mine)
    hidden = np.flatnonzero((twin.view < 0) & ~twin.flags)[0]
    twin.reveal(hidden)
    hand.tap(points[hidden])
    window.mouse((1, 300))
    window.wait_for_picture(shows(twin, points))
    while twin.status == "playing":
        numbers = sorted(np.flatnonzero(twin.view > 0), key=lambda tile: tile == hidden)
        hand.tap(points[next(tile for tile in numbers if len(twin.chord(tile)))])
    window.wait_for_title("Cleared")


def test_two_fingers_zoom_and_one_pans_without_making_a_move(touch_desktop):
    window, twin, points = begin(touch_desktop)
    hand, middle = Hand(window), points[twin.tiling.center_tile]
    reach, shift = np.array([150, 0]), np.array([40, -30])
    for stage, spread in ((BEGIN, 1), (UPDATE, 1.1), (UPDATE, 1.2), (END, 1.2)):
        hand(stage, middle - spread * reach, finger=1)
        hand(stage, middle + spread * reach, finger=2)
    for stage, share in ((BEGIN, 0), (UPDATE, 0.5), (UPDATE, 1), (END, 1)):
        hand(stage, middle + share * shift)
    assert_the_board_is_at(window, twin, middle + 1.2 * (points - middle) + shift)


def test_a_touchpad_pinch_zooms_about_the_pointer(touch_desktop):
    window, twin, points = begin(touch_desktop)
    pointer = np.array([1, 300])
    touch_desktop.pinch(1.1, 1.2)
    touch_desktop.pinch(1.05, 1.1)
    assert_the_board_is_at(window, twin, pointer + 1.32 * (points - pointer))


def assert_the_board_is_at(window, twin, points):
    """Taps where the safe tiles in view should be, and checks that those are what opened."""
    area = board_area(Rect(0, 0, *window.geometry[2:])).inset(10)
    in_view = np.array([area.contains(*point) for point in points])
    hand = Hand(window)
    tiles = np.flatnonzero(in_view & (twin.view < 0) & ~twin.board.mines)
    assert len(tiles) > 3
    for tile in tiles:
        if len(twin.reveal(tile)):
            hand.tap(points[tile])
    window.press("0")
    window.wait_for_picture(shows(twin, window.points(twin.tiling)))
    assert "Mine hit" not in window.title


def test_the_bar_and_a_dialog_take_touches(touch_desktop):
    window, _, _ = begin(touch_desktop)
    layout = Player(size=window.geometry[2:], level="beginner").begin()
    hand = Hand(window)
    for name in ("Choose a tiling and level", "480 tiles", "Play"):
        hand.tap(layout.point(name))
        layout.click(name)
    window.wait_for_title("Expert - Ready")
