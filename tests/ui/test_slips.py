"""A hand that moves a little while it clicks, and one that means to drag."""

import numpy as np
import pytest
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton

from . import desktop as x11
from .headless import Player
from .situations import pressed, top
from .test_window import begin, shows

LEFT, MIDDLE, RIGHT = PointerButton
#: Each one's buttons, its finger, and the move that it makes.
HANDS = {
    "left": ([LEFT], None, "reveal"),
    "right": ([RIGHT], None, "flag"),
    "middle": ([MIDDLE], None, "chord"),
    "both": ([LEFT, RIGHT], None, "chord"),
    "tap": ([LEFT], 1, "reveal"),
    "tap on a number": ([LEFT], 1, "chord"),
}
#: The number of tiles, and how far in the board is zoomed.
BOARDS = {
    "fitted, large": (80, 1),
    "fitted, small": (4900, 1),
    "zoomed, large": (80, 3),
    "zoomed, small": (4900, 1.2),
}


def stroke(player, point, shift, buttons=(LEFT,), finger=None):
    def send(phase, share, button=LEFT):
        x, y = np.add(point, np.multiply(share, shift)).tolist()
        player.app.stack.on_pointer(Pointer(phase, x, y, button, player.host.time, finger))

    for button in buttons:
        send(Phase.DOWN, 0, button)
    for share in (0.25, 0.5, 0.75, 1):
        send(Phase.MOVE, share)
    for button in buttons:
        send(Phase.UP, 1, button)


def ready_for(move, board):
    """A player, and a tile near the middle on which this move changes the game."""
    tiles, zoom = BOARDS[board]
    player = Player(tiling="4.4.4.4", tiles=tiles, mines=tiles // 5).begin()
    game = player.game
    for tile in np.argsort(np.hypot(*game.tiling.centers.T)).tolist():
        around = game.tiling.neighbors(tile)
        unopened = (game.view < 0) & ~game.board.mines
        if game.view[tile] > 0 and unopened[around].any() if move == "chord" else unopened[tile]:
            break
    if move == "chord":
        for mine in around[game.board.mines[around]].tolist():
            player.model.moves.flag(mine)
    player.app.board.zoom(zoom, *player.point(tile))
    assert player.scene.camera.is_fitted == (zoom == 1)
    return player, tile


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("hand", HANDS)
def test_a_press_that_slips_is_a_click_and_moves_no_board(hand, board):
    buttons, finger, move = HANDS[hand]
    for shift in [(7, 0), (0, -9), *[(-18, 18)] * board.endswith("large")]:
        player, tile = ready_for(move, board)
        point = player.point(tile)
        stroke(player, point, shift, buttons, finger)
        assert (player.game.moves[-1], player.point(tile)) == ((move, tile), point)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("hand", ["left", "right", "middle", "tap"])
def test_a_drag_pans_exactly_and_makes_no_move(hand, board):
    buttons, finger, move = HANDS[hand]
    player, tile = ready_for(move, board)
    moves, (x, y) = player.game.moves, player.point(tile)
    stroke(player, (x, y), (80, 0), buttons, finger)
    assert (player.game.moves, player.point(tile)) == (moves, pytest.approx((x + 80, y)))


@pytest.mark.parametrize("finger", [None, 1])
@pytest.mark.parametrize(("board", "panned"), [("fitted, small", 0), ("zoomed, small", 25)])
def test_a_short_move_to_another_tile_pans_only_a_zoomed_board(board, panned, finger):
    player, tile = ready_for("reveal", board)
    moves, (x, y) = player.game.moves, player.point(tile)
    stroke(player, (x, y), (25, 0), finger=finger)
    assert (player.game.moves, player.point(tile)) == (moves, pytest.approx((x + panned, y)))


@pytest.mark.parametrize("finger", [None, 1])
@pytest.mark.parametrize(("slip", "is_click"), [(7, True), (40, False)])
def test_a_press_may_slip_just_off_a_button(finger, slip, is_click):
    player = pressed(Player(), "t", "3")
    button = top(player).control("Play").rect
    stroke(player, (button.x + 1, button.center[1]), (-slip, 0), finger=finger)
    assert (player.session.spec.preset == "expert") == is_click


@pytest.mark.parametrize("finger", [None, 1])
def test_a_press_that_slips_in_a_list_chooses_and_does_not_scroll(finger):
    player = pressed(Player(size=MINIMUM_SIZE), "t")
    point = player.point("p2")
    stroke(player, point, (0, -15), finger=finger)
    assert player.point("p2") == point
    assert pressed(player, "enter").game.tiling.name == "p2"


def test_a_game_is_won_by_a_real_mouse_that_never_holds_still(desktop):
    window, twin, points = begin(desktop)

    def slip(tile, button):
        moved = ("mousemove_relative", 7, 0)
        window.mouse(points[tile], "mousedown", button, *moved, "mouseup", button)

    for mine in np.flatnonzero(twin.board.mines):
        twin.flag(mine)
        slip(mine, x11.RIGHT)
    window.wait_for_title("- 0 mines left")
    slip(next(tile for tile in np.flatnonzero(twin.view > 0) if len(twin.chord(tile))), x11.MIDDLE)
    window.mouse((1, 300))
    window.wait_for_picture(shows(twin, points))
    assert twin.status == "playing"
    while twin.status == "playing":
        tile = np.flatnonzero((twin.view < 0) & ~twin.flags)[0]
        twin.reveal(tile)
        slip(tile, x11.LEFT)
    window.wait_for_title("Cleared")
