import json

import numpy as np
import pytest
import shapely
from custom.shapes import PLACES, SHAPES, box, bricks, moved, squares, staircase
from penrose import Game, Tiling
from penrose._spec import GameSpec
from penrose.ui.scene.scene import Scene
from penrose.ui.store.settings import read_settings
from penrose.ui.toolkit.graphics.rect import NOWHERE

from .desktop import wait_for
from .headless import Player
from .moves import deal, safe_tiles, settle, win
from .situations import pressed
from .test_hints import thought


@pytest.fixture
def wall(tmp_path):
    """As many tiles as the intermediate level has."""
    path = tmp_path / "wall.json"
    path.write_text(json.dumps(moved(bricks(16, 16), 1e-6, 1)))
    return path


def playing(polygons, mines=4):
    return Player(Game(Tiling.from_polygons(polygons), mines, seed=1))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize(("scale", "offset"), PLACES)
def test_clicks_land_on_the_tile_that_shapely_finds(name, scale, offset):
    player = playing(moved(SHAPES[name], scale, offset))
    shapes, area = np.array([shapely.Polygon(p) for p in SHAPES[name]]), player.scene.camera.area
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    zoom = min(area[2:] / (high - low))
    for point in np.random.default_rng(0).uniform(low, high, (100, 2)):
        holders = np.flatnonzero(shapely.contains_xy(shapes, *point)).tolist() or [None]
        on_screen = (point - (low + high) / 2) * (zoom, -zoom) + area.center
        assert player.app.board.tile_at(*on_screen) == holders[0]


@pytest.mark.parametrize("polygons", [staircase(20_000), [*squares(30, 30), box(30, 0, 500, 500)]])
def test_picking_copes_with_empty_and_crowded_cells(polygons):
    scene = Scene(Tiling.from_polygons(polygons), NOWHERE)
    tiles = range(0, len(polygons), 100)
    assert [scene.index.tile_at(*scene.measures.centers[tile]) for tile in tiles] == list(tiles)


def test_the_cursor_and_the_zoom_reach_the_smallest_tile():
    player = playing(SHAPES["shrinking"])
    room, camera = player.scene.measures.room, player.scene.camera
    player.app.board.put_cursor(int(room.argmin()))
    assert camera.zoom * room.min() > 2 and camera.area.contains(*player.point(room.argmin()))
    camera.zoom_about(1e9, *camera.area.center)
    assert camera.zoom * room.min() > 30


@pytest.mark.parametrize("name", ["bricks", "chairs", "shrinking", "coins"])
def test_hints_clear_the_board(name):
    player = deal(playing(moved(SHAPES[name], 1e9, 1e12), mines=10))
    for _ in range(2000):
        if thought(player, "h").game.status != "playing":
            break
    assert player.game.status == "won"


def test_new_games_keep_the_tiling_until_another_is_picked(launch, wall):
    player = launch(f"--polygons {wall} --mines 30")
    tiling = player.game.tiling
    assert "Custom tiling, 256 tiles - Ready" in player.host.title
    for key, no_guess in zip("gngrn", [False, False, False, False, True], strict=True):
        player.press(key)
        assert (player.game.tiling, player.game.mines) == (tiling, 30)
        assert player.session.spec.no_guess == no_guess
        deal(player)
    player.press("t", "escape", "n")
    assert player.game.tiling == tiling
    settle(pressed(player, "t", "h", "enter"))
    assert (player.game.tiling, player.session.spec.difficulty) == (tiling, "hard")
    for name in ("Choose a board", "p3", "Play"):
        player.click(name)
    player.press("n")
    assert player.game.tiling == Tiling("p3", 256)


def test_it_resumes_without_the_file_and_leaves_the_settings_alone(launch, wall, data_dir):
    launch("--tiling p2 --tiles 40 --mines 5").flush()
    first = deal(launch(f"--polygons {wall} --level expert --plain"))
    assert first.game.mines == first.game.tiling.mines_for("expert")
    first.flush()
    wall.unlink()
    second = launch()
    settle(second)
    assert second.game.board == first.game.board and second.app.messages.current is None
    second.press("n")
    second.flush()
    assert second.game.tiling == first.game.tiling
    saved = read_settings(data_dir / "settings.json").spec
    assert saved == GameSpec(tiling="p2", tiles=40, mines=5, no_guess=False)


def test_a_win_counts_but_sets_no_best_time(launch, wall, data_dir):
    player = launch(f"--polygons {wall}")
    assert win(player).why_unranked == "the tiling is custom"
    player.flush()
    (record,) = launch().app.scoreboard.statistics
    assert (record.category.tiling, record.won, record.best_seconds) == ("custom", 1, None)


def test_copying_a_code_explains_itself():
    player = playing(bricks())
    for _ in range(2):
        player.press("ctrl+c")
        assert "custom tiling" in player.app.messages.current and player.host.clipboard == ""
        deal(player)


def test_it_plays_in_a_real_window(desktop, wall, data_dir):
    window = desktop.play("play", "--polygons", wall, "--seed", 1, "--mines", 8)
    window.wait_for_title("Custom tiling")
    points = window.points(Tiling.from_polygons(bricks(16, 16)))
    window.click(points[100])
    window.wait_for_title("mines left")
    save = data_dir / "game.json"
    game = wait_for(lambda: save.exists() and Game.load(save), lambda: "the save")
    assert game.board.start == 100
    blank, hidden = points[game.view == 0][0], points[game.view < 0][0]
    window.wait_for_picture(lambda seen: abs(seen[*blank] - seen[*hidden]).max() > 0.2)
    for tile in safe_tiles(game):
        window.click(points[tile])
    window.wait_for_title("Cleared")
