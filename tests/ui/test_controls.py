"""Fingers, flag mode, scrolling and quick hands, through the whole app."""

import signal
import threading
from dataclasses import replace

import numpy as np
import pytest
from penrose.ui.board.gestures.wheel import NOTCH_ZOOM
from penrose.ui.gl.interrupt import deferred_interrupt
from penrose.ui.toolkit.input.events import Phase, Pinch, Pointer, PointerButton, Scroll

from .headless import Player


def touch(player, where, *phases):
    point = player.point(where)
    for phase in phases:
        player.app.stack.on_pointer(Pointer(phase, *point, time=player.host.time, finger=7))


def prefer(player, **choices):
    player.app.settings.set_preferences(replace(player.app.settings.preferences, **choices))


def test_flag_mode_makes_a_click_and_a_tap_flag():
    player = Player()
    prefer(player, flag_mode=True)
    player.click(3)
    touch(player, 4, Phase.DOWN, Phase.UP)
    assert player.game.moves == [("flag", 3), ("flag", 4)]


def test_a_long_press_takes_as_long_as_the_setting_says():
    player = Player()
    prefer(player, long_press_seconds=0.8)
    touch(player, 4, Phase.DOWN)
    player.host.advance(0.79)
    assert player.game.moves == []
    player.host.advance(0.02)
    assert player.game.moves == [("flag", 4)]


@pytest.mark.parametrize("interrupt", ["focus", "t", "n"])
def test_a_touch_comes_to_nothing_if_the_board_goes_away(interrupt):
    player = Player()
    touch(player, 4, Phase.DOWN)
    player.app.on_focus(False) if interrupt == "focus" else player.press(interrupt)
    player.host.advance(2)
    touch(player, 4, Phase.UP)
    assert (player.game.moves, player.model.dealer.is_running) == ([], False)


def finish_deal(player):
    while player.model.dealer.is_running:
        player.host.run_posted()
    player.host.advance(0.01)


@pytest.mark.parametrize(("delay", "kept"), [(0.1, True), (2, False)])
def test_clicks_ahead_of_the_deal_count_unless_it_is_slow(delay, kept):
    twin = Player().begin().game
    first = twin.tiling.center_tile
    safe, flagged = np.flatnonzero((twin.view < 0) & ~twin.board.mines)[[0, -1]]
    player = Player()
    player.click(first)
    player.click(first)
    player.click(flagged, PointerButton.RIGHT)
    player.click(safe)
    player.host.advance(delay)
    finish_deal(player)
    later = [("flag", flagged), ("reveal", safe)] if kept else []
    assert player.game.moves == [("reveal", first), *later]


def test_clicks_ahead_of_a_canceled_deal_are_forgotten():
    player = Player()
    player.click(0)
    player.click(200, PointerButton.RIGHT)
    player.model.stop_waiting()
    player.click(1)
    finish_deal(player)
    assert player.game.moves == [("reveal", 1)]


def test_a_notch_glides_to_its_zoom_and_a_fraction_is_there_at_once():
    player = Player()
    camera, point = player.scene.camera, player.point(40)
    fitted = camera.zoom
    player.app.stack.on_scroll(Scroll(*point, 2))
    assert fitted < camera.zoom < fitted * NOTCH_ZOOM
    player.host.advance(0.3)
    redraws = player.host.redraws
    player.host.advance(1)
    assert player.host.redraws == redraws
    player.app.stack.on_scroll(Scroll(*point, 0.25))
    assert camera.zoom == pytest.approx(fitted * NOTCH_ZOOM**2.25)
    assert player.point(40) == pytest.approx(point)


def test_a_pinch_zooms_the_board_but_not_through_a_dialog():
    player = Player()
    fitted = player.scene.camera.zoom
    player.app.stack.on_pinch(Pinch(500, 400, 2))
    player.press("t")
    player.app.stack.on_pinch(Pinch(500, 400, 2))
    assert player.scene.camera.zoom == pytest.approx(2 * fitted)


def test_an_interrupt_inside_a_finalizer_is_not_lost():
    class Buffer:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    stopped = threading.Event()
    with pytest.raises(KeyboardInterrupt), deferred_interrupt(stopped.set):
        Buffer()
        stopped.wait(10)
    assert stopped.is_set()
