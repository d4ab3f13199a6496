"""Pinned clues, and painting with the pencil."""

import numpy as np
import pytest
from penrose.ui.scene.aids import PINNED
from penrose.ui.toolkit.input.events import Phase, Pointer

from .moves import win
from .situations import pressed
from .test_aids import marks
from .test_hints import corner
from .test_lessons import by_keys, by_mouse, by_touch
from .test_puzzles import puzzling


def check_pins(player, hatches):
    game, expected = player.game, np.zeros(len(player.game.tiling))
    for clue, bit in hatches.items():
        around = game.tiling.neighbors(clue)
        expected[[clue, *around[game.view[around] == -1]]] += bit
    assert player.scene.states.bookkeeping.data[:, PINNED].tolist() == expected.tolist()


@pytest.mark.parametrize("act", [by_mouse, by_touch, by_keys])
def test_three_clues_can_be_pinned_and_a_fourth_replaces_the_oldest(act):
    player = puzzling(level="intermediate")
    a, b, c, d, *_ = np.flatnonzero(player.game.view > 0).tolist()
    for clue in (a, b, c):
        act(player, "flag", clue)
    check_pins(player, {a: 1, b: 2, c: 4})
    act(player, "flag", d)
    act(player, "flag", b)
    check_pins(player, {d: 1, c: 4})
    assert player.session.attempt.is_clean and not player.game.moves
    check_pins(pressed(player, "escape"), {})


def test_a_pin_goes_when_its_clue_is_spent():
    player = corner()
    player.app.board.flag(0)
    player.model.moves.reveal(4)
    check_pins(player, {0: 1})
    player.model.moves.reveal(5)
    player.model.moves.flag(1)
    check_pins(player, {})
    win(player)


@pytest.mark.parametrize("finger", [None, 1])
def test_a_drag_with_the_pencil_paints_or_erases_and_pans_nothing(finger):
    player = pressed(corner(), "d")

    def drag(*tiles):
        phases = [Phase.DOWN, *[Phase.MOVE] * (len(tiles) - 1), Phase.UP]
        for phase, tile in zip(phases, [*tiles, tiles[-1]], strict=True):
            player.app.stack.on_pointer(Pointer(phase, *player.point(tile), finger=finger))

    drag(0, 3, 11)
    assert marks(player) == dict.fromkeys([1, 2, 3, 7, 11], 1)
    drag(2, 3, 7)
    assert marks(player) == {1: 1, 11: 1}
    assert player.scene.camera.is_fitted and len(player.game.moves) == 1
