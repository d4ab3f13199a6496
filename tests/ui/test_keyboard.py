"""The cursor: where the arrows lead, and a game played with keys alone."""

from itertools import cycle

import numpy as np
import penrose
import pytest
from penrose.ui.scene.compass import DIRECTIONS, Compass
from penrose.ui.scene.looks import Highlight
from penrose.ui.scene.states import HIGHLIGHT
from penrose.ui.toolkit.input.events import Phase

from .desktop import wait_for
from .headless import Player
from .moves import open_as_preset
from .test_app import having


def routes(steps, start):
    """The arrows that lead from `start` to each tile that they reach."""
    found, queue = {start: []}, [start]
    for tile in queue:
        for arrow, following in steps[tile]:
            if following not in found:
                found[following] = [*found[tile], arrow]
                queue.append(following)
    return found


def all_steps(centers):
    compass = Compass(centers)
    return [[(a, compass.step(tile, a)) for a in DIRECTIONS] for tile in range(len(centers))]


def assert_every_tile_leads_to_every_other(centers):
    steps, backward = all_steps(centers), [[] for _ in centers]
    for tile, ways in enumerate(steps):
        for arrow, following in ways:
            backward[following].append((arrow, tile))
    assert len(routes(steps, 0)) == len(routes(backward, 0)) == len(centers)


@pytest.mark.parametrize("name", penrose.Tiling.names())
def test_the_arrows_reach_every_tile(name):
    assert_every_tile_leads_to_every_other(penrose.Tiling(name, 256, seed=256).centers)


@pytest.mark.parametrize("seed", range(8))
def test_the_arrows_reach_every_tile_wherever_the_centers_are(seed):
    random = np.random.default_rng(seed)
    clumps = random.normal(size=(60, 2)) * 10.0 ** random.integers(-2, 3, (60, 1))
    lattice = np.unique(random.integers(0, 9, (30, 2)), axis=0).astype(float)
    for centers in (clumps, lattice):
        assert_every_tile_leads_to_every_other(centers)


def test_on_a_grid_the_arrows_go_by_rows_and_columns():
    compass = Compass(penrose.Tiling.grid(5, 5).centers)
    assert [compass.step(12, a) for a in ("left", "right", "up", "down")] == [11, 13, 7, 17]


@pytest.mark.parametrize(("name", "arrow"), [*zip(penrose.Tiling.names(), cycle(["right", "up"]))])
def test_a_run_of_presses_keeps_a_line_and_the_view_follows(name, arrow):
    player = Player(tiling=name, tiles=3000, size=(640, 480))
    player.press("plus", "plus", "plus", "plus", arrow)
    start = complex(*player.game.tiling.centers[player.app.board.pointed_tile])
    for _ in range(15):
        player.press(arrow)
        tile = player.app.board.pointed_tile
        gone = (complex(*player.game.tiling.centers[tile]) - start) / DIRECTIONS[arrow]
        assert abs(gone.imag) < 2
        assert player.scene.camera.area.contains(*player.point(tile))
    assert gone.real > 7


def test_the_first_key_only_shows_the_cursor_and_its_neighbors():
    player = Player()
    player.press("space")
    middle = player.game.tiling.center_tile
    assert not player.model.dealer.is_running
    assert having(player, HIGHLIGHT, Highlight.CURSOR) == [middle]
    assert (
        having(player, HIGHLIGHT, Highlight.NEIGHBOR)
        == player.game.tiling.neighbors(middle).tolist()
    )


def test_keys_act_on_the_tile_under_the_mouse_once_it_moves():
    player = Player()
    player.press("left")
    player.send(Phase.MOVE, 90)
    player.press("f")
    assert (player.game.moves, having(player, HIGHLIGHT, Highlight.CURSOR)) == ([("flag", 90)], [])


def test_no_move_is_made_on_a_tile_that_was_panned_out_of_view():
    player = Player()
    player.press("left", *["plus"] * 4, *["shift+right"] * 12, "f")
    assert player.game.moves == []
    player.press("f")
    assert player.game.moves == [("flag", player.game.tiling.center_tile)]


def test_the_cursor_survives_a_new_game_on_a_smaller_board():
    player = Player(level="expert")
    player.press(*["left"] * 30)
    player.model.builder.new_game(player.session.next_spec.changed(level="beginner"))
    player.press("f", "f")
    assert player.game.moves == [("flag", player.game.tiling.center_tile)]


def test_a_whole_game_is_won_with_keys_alone(desktop):
    desktop.xdotool("mousemove", 1279, 999)  # Or the keys would act where it points.
    window = desktop.play("play", "--tiling", "p2", "--level", "beginner", "--seed", 7)
    tiling = penrose.Tiling("p2", 80)
    twin = penrose.Game(tiling, tiling.mines_for("beginner"), seed=7)
    steps, cursor = all_steps(tiling.centers), tiling.center_tile
    window.press("space", "Return")
    open_as_preset(twin, cursor)
    window.wait_for_title(f"{twin.mines} mines left")

    def play(tile, key):
        nonlocal cursor
        # Any other key ends a run of arrows, so the route does not depend on timing.
        route = [k for arrow in routes(steps, cursor)[tile] for k in (arrow.title(), "F9")]
        window.press("--delay", 1, *route, key)
        cursor = tile

    for mine in np.flatnonzero(twin.board.mines):
        twin.flag(mine)
        play(mine, "f")
    window.wait_for_title("- 0 mines left")
    hidden = np.flatnonzero((twin.view < 0) & ~twin.flags)[0]
    twin.reveal(hidden)
    play(hidden, "space")
    while twin.status == "playing":
        number = next(tile for tile in np.flatnonzero(twin.view > 0) if len(twin.chord(tile)))
        play(number, ("c", "space", "Return")[len(twin.moves) % 3])
    window.wait_for_title("Cleared")


def test_a_held_arrow_repeats(desktop):
    window = desktop.play("play", "--tiling", "4.4.4.4", "--level", "beginner")
    points = window.points(penrose.Tiling("4.4.4.4", 80))
    window.mouse((1, 300))
    window.press("0")
    before = window.wait_for_picture(lambda picture: picture[*points.T].std() > 0.01)
    rim = points[points[:, 0] == points[:, 0].max()]

    def cursor_is_at_the_rim():
        picture = window.wait_for_picture(lambda _: True)
        return np.abs(picture - before)[*rim.T].max() > 0.02

    desktop.xdotool("keydown", "Right")
    wait_for(cursor_is_at_the_rim, lambda: "the cursor")
