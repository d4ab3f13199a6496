"""The touch recognizer, event by event, on the strip of tiles that the mouse is tested on."""

import numpy as np
import pytest
from penrose.ui.board.gestures.touch import TouchGestures
from penrose.ui.toolkit.input.events import Phase, Pointer

from .headless import FakeHost
from .test_mouse import SLOW_DRAG, Strip

PHASES = {"+": Phase.DOWN, "-": Phase.UP}


class TouchStrip(Strip):
    long_press_seconds = 0.4
    zoomed = 1

    def zoom(self, factor, x, y):
        self.zoomed *= factor


def run(script, **settings):
    """`a+150` puts finger a down, `a160` moves it and `a-` lifts it. `0.5s` lets time pass."""
    strip, host, places = TouchStrip(), FakeHost(), {}
    vars(strip).update(settings)
    touch = TouchGestures(strip, host.call_later)
    for word in script.split():
        if word == "CANCEL":
            touch.feed(Pointer(Phase.CANCEL))
        elif word.endswith("s"):
            host.advance(float(word[:-1]))
        else:
            finger = ord(word[0])
            places[finger] = int(word[1:].lstrip("+-") or places[finger])
            phase = PHASES.get(word[1], Phase.MOVE)
            touch.feed(Pointer(phase, places[finger], 0, time=host.time, finger=finger))
    return strip


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        ("a+150", []),
        ("a+150 a- 1s", ["reveal 1"]),
        ("a+195 a203 a-", ["reveal 1"]),
        ("a+50 a-", ["chord 0"]),
        ("a+150 a- 0.1s a+150 a-", ["reveal 1"]),
        ("a+150 a- 1s a+150 a-", ["reveal 1", "chord 1"]),
        ("a+150 0.39s", []),
        ("a+150 0.41s", ["flag 1"]),
        ("a+150 a153 5s a-", ["flag 1"]),
        ("a+150 a170 1s a175 a-", ["flag 1"]),
        ("a+50 1s a-", ["flag 0"]),
        ("a+150 a- 0.3s a+250 0.3s a-", ["reveal 1", "reveal 2"]),
        ("a+150 a250 1s a150 a-", []),
        (f"a+150 {' '.join('a' + x for x in SLOW_DRAG.split())} a-", []),
        ("a+150 b+250 1s b- a-", []),
        ("a+150 b+250 a- 1s b-", []),
        ("a+150 b+250 a- a+350 a- b-", []),
        ("a+150 b+250 a- b- a+350 a-", ["reveal 3"]),
        ("a+150 CANCEL 1s a160 a-", []),
        ("a+150 CANCEL b+250 a- b-", ["reveal 2"]),
    ],
)
def test_moves(script, moves):
    assert run(script).moves == moves


def test_the_delay_is_a_setting():
    assert run("a+150 0.7s a- a+250 0.9s", long_press_seconds=0.8).moves == ["reveal 1", "flag 2"]


def test_in_flag_mode_a_tap_flags_and_a_number_still_chords():
    assert run("a+150 a- a+50 a-", flag_mode=True).moves == ["flag 1", "chord 0"]


@pytest.mark.parametrize(
    ("script", "panned", "zoomed"),
    [
        ("a+150 a158 a-", 0, 1),
        ("a+150 a158 a210 a120 a-", -30, 1),
        ("a+100 b+200 a50 b250", 0, 2),
        ("a+100 b+200 a130 b230", 30, 1),
        ("a+100 b+200 b300 b- a110", 60, 2),
        ("a+100 b+100 b101", 0.5, 1),
    ],
)
def test_the_board_stays_under_the_fingers(script, panned, zoomed):
    strip = run(script)
    np.testing.assert_allclose((strip.panned, strip.zoomed), (panned, zoomed), atol=1e-9)


@pytest.mark.parametrize(
    ("script", "hovered", "previewed"),
    [
        ("a+150", 1, (1, False)),
        ("a+50", 0, (0, True)),
        ("a+50 1s", 0, None),
        ("a+50 a-", None, None),
        ("a+50 b+150", None, None),
        ("a+50 CANCEL", None, None),
    ],
)
def test_what_a_finger_shows(script, hovered, previewed):
    strip = run(script)
    assert (strip.hovered, strip.previewed) == (hovered, previewed)
