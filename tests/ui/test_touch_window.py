"""Real touches and pinches, from an X server to the game."""

import os
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from penrose._theme import DARK
from penrose.ui.session.titles import tiling_title
from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.input.events import Phase, Pointer

from .desktop import RIGHT
from .headless import Player
from .test_window import begin, near, shows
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


@pytest.mark.parametrize("touch_desktop", [120], indirect=True)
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
    """Sees the clues at these points, and that a finger that rolls on one of the tiles taps it."""
    area = board_area(Rect(0, 0, *window.geometry[2:])).inset(10)
    in_view = np.array([area.contains(*point) for point in points])
    assert (in_view & (twin.view > 0)).sum() > 10
    seen = SimpleNamespace(view=twin.view[in_view])
    window.wait_for_picture(shows(seen, points[in_view].round().astype(int)))
    assert f"{twin.mines} mines left" in window.title
    hand, mine = Hand(window), points[np.flatnonzero(in_view & twin.board.mines)[0]]
    for stage, shift in ((BEGIN, -8), (UPDATE, 8), (END, 8)):
        hand(stage, mine + np.array([shift, 0]))
    window.wait_for_title("Mine hit")


def test_a_finger_opens_a_dialog_from_the_bar_and_scrolls_it(touch_desktop):
    window, _, _ = begin(touch_desktop)
    window.resize(640, 480)
    layout, hand = Player(size=(640, 480), level="beginner").begin(), Hand(window)
    hand.tap(layout.point("Choose a board"))
    layout.press("t")
    window.wait_for_picture(lambda picture: near(picture[14, 240], DARK.surface))
    before = np.array(layout.point("p3"))
    stages = ((BEGIN, Phase.DOWN), *[(UPDATE, Phase.MOVE)] * 2, (END, Phase.UP))
    for (stage, phase), rise in zip(stages, (0, 60, 150, 150), strict=True):
        point = before + np.array([0, 150 - rise])
        hand(stage, point)
        layout.app.stack.on_pointer(Pointer(phase, *point, finger=1))
    assert layout.point("p3")[1] < before[1] - 80
    card = next(c for c in layout.app.stack.layers[-1].controls if c.contains(*before))
    hand.tap(before)
    hand.tap(layout.point("Large"))
    hand.tap(layout.point("Play"))
    assert card.name != "p3"
    window.wait_for_title(f"{tiling_title(card.name)}, Large - Ready")
