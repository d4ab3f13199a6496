"""Shapes and patches, from the picker and the command line to the board and the player's files."""

import json
import shutil

import numpy as np
import pytest
from penrose import Game, Tiling
from penrose._spec import GameSpec
from penrose._tiling import CATALOG
from penrose.ui.features.picker import gallery
from penrose.ui.session.category import Category
from penrose.ui.session.settings import Settings
from penrose.ui.store.settings import merged, read_settings
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .headless import Player
from .moves import deal, settle, win
from .sight import Recorder
from .situations import pressed, shown, top
from .test_storage import SAMPLES, warnings
from .test_views import WAYS, use


def cut(player):
    return player.game.tiling.shape, player.game.tiling.patch


def pictures(player):
    return [scene.tiling for scene in Recorder(player, top(player)).scenes]


def test_a_new_player_gets_a_wide_board_but_not_from_options(launch, tmp_path):
    assert launch().game.tiling == Tiling("p3", 256, shape=(2, 1))
    assert launch("--tiling p3", tmp_path / "other").game.tiling == Tiling("p3", 256)


@pytest.mark.parametrize("way", WAYS)
def test_a_wide_new_patch_is_chosen_kept_by_new_game_and_given_up(way):
    player = pressed(Player(size=MINIMUM_SIZE), "t")
    assert "Wide" not in shown(player)
    for key, name in [("d", "More choices"), ("w", "Wide"), ("n", "New patch"), ("enter", "Play")]:
        use(player, way, key, name)
    shapes, patches = zip(*(cut(pressed(player, "n")) for _ in range(4)), strict=True)
    assert set(shapes) == {(2, 1)} and len({0, *patches}) == 5
    assert player.session.spec.preset == "intermediate"
    tiling = deal(player).game.tiling
    assert pressed(player, "r").game.tiling == tiling
    player.press("t", "d")
    for key, name in [("r", "Round"), ("s", "Center"), ("enter", "Play")]:
        use(player, way, key, name)
    assert player.session.next_spec == GameSpec()


@pytest.mark.slow
def test_patches_are_offered_where_they_differ_and_are_not_new_anyway():
    offered = {
        name
        for name in Tiling.names()
        if top(pressed(Player(tiling=name), "t", "d")).control("Center")
    }
    assert offered == {
        *("p3", "p3-tenfold", "p2", "ammann-beenker", "heptagonal", "dodecagonal"),
        *("hat", "spectre", "pinwheel"),
    }


@pytest.mark.parametrize("visited", ["6.6.6", "voronoi", "grid"])
def test_the_choices_survive_a_visit_to_a_board_without_them(launch, visited):
    player = pressed(launch("--shape wide --patch random"), "t")
    top(player).control(visited).action()
    assert not pressed(player, "enter").game.tiling.patch
    assert player.game.tiling.name == visited
    player.flush()
    shape, patch = cut(launch("--tiling hat"))
    assert shape == (2, 1) and patch


def test_the_pictures_show_the_shape_the_patch_and_the_size():
    player = pressed(Player(size=(1080, 860)), "t", "w", "n", "3")
    *cards, preview = pictures(player)
    assert (preview.name, len(preview), preview.shape) == ("p3", 480, (2, 1)) and preview.patch
    assert len(cards) > 10
    for card in cards:
        assert card.shape == (None if card.name == "grid" else (2, 1))
        assert bool(card.patch) == ("patch" in CATALOG[card.name].options)
    assert pictures(pressed(player, "r", "s"))[-1] == pressed(player, "enter").game.tiling


def test_a_shape_and_a_patch_from_the_command_line_are_shown_until_others_are_chosen(launch):
    player = pressed(launch("--shape 6:4 --patch 7"), "n", "t")
    chosen = {each.name for each in top(player).controls if getattr(each, "chosen", False)}
    assert chosen == {"p3", "Ordinary game", "Medium", "Classic"} and "3:2 · Patch 7" in shown(
        player
    )
    assert pictures(player)[-1] == Tiling("p3", 256, shape=(3, 2), patch=7)
    assert cut(pressed(player, "enter")) == ((3, 2), 7)
    assert "Shape 3:2" in shown(pressed(player, "t", "s"))
    assert "3:2" not in shown(pressed(player, "w"))
    assert cut(pressed(player, "enter")) == ((2, 1), 0)


@pytest.mark.parametrize(("least", "pictured"), [(300, (8, 1)), (10_000, "round")])
def test_a_shape_that_cannot_be_cut_is_a_notice_and_no_crash(monkeypatch, least, pictured):
    def choosy(spec, seed, build=GameSpec.new_tiling):
        if spec.shape != "round" and spec.tile_count < least:
            raise ValueError("try another size")
        return build(spec, seed)

    player = Player(shape=(8, 1), level="expert")
    game = player.game
    gallery.sample.cache_clear()
    monkeypatch.setattr(GameSpec, "new_tiling", choosy)
    shapes = {picture.shape for picture in pictures(pressed(player, "t", "1"))}
    gallery.sample.cache_clear()
    assert shapes - {None} == {pictured}
    assert "Cannot start that game: try another size" in shown(pressed(player, "enter"))
    assert player.game is game


def test_a_seed_fixes_a_random_patch_for_one_game(launch):
    one, two = (launch("--patch random --seed 3") for _ in range(2))
    assert one.game.tiling == two.game.tiling != pressed(two, "n").game.tiling


def test_a_code_and_a_save_carry_them_and_new_game_returns_to_the_settings(launch):
    giver = pressed(deal(launch("--shape wide --patch random")), "ctrl+c")
    giver.flush()
    resumed, taker = launch(), Player()
    taker.host.clipboard = giver.host.clipboard
    settle(pressed(taker, "ctrl+v"))
    assert taker.game.board == resumed.game.board == giver.game.board
    assert win(resumed).is_best
    shape, patch = cut(pressed(resumed, "n"))
    assert shape == (2, 1) and patch not in (0, giver.game.tiling.patch)
    assert cut(pressed(taker, "n")) == ("round", 0)


def test_each_kind_of_board_has_its_own_record_and_all_patches_share_one(launch):
    for words in (
        "--level beginner",
        "--shape wide",
        "--patch random",
        "--patch random",
        "--patch 7",
        "--shape round",
        "--grid 9x9",
        "--grid 9x9 --wrap",
    ):
        player = launch(words)
        win(player)
        player.flush()
    assert {record.category: record.won for record in launch().app.scoreboard.statistics} == {
        Category("p3", "beginner"): 1,
        Category("p3", "beginner", shape="2:1"): 1,
        Category("p3", "beginner", shape="2:1", patch="random"): 3,
        Category("p3", "beginner", patch="random"): 1,
        Category("grid", "beginner"): 1,
        Category("grid", "beginner", wrap=True): 1,
    }
    words = shown(pressed(player, "s"))
    assert "Penrose rhombs Wide · Any patch" in words and "Wrapped grid" in words


def test_the_sample_settings_are_read():
    assert read_settings(SAMPLES / "settings-boards-v2.json").spec == GameSpec(
        tiling="grid",
        level="expert",
        mines=50,
        shape=(2, 1),
        patch="random",
        grid=(24, 12),
        wrap=True,
    )


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"shape": "oval"}, "shape"),
        ({"shape": [2, 0]}, "shape"),
        ({"shape": [1000, 1]}, "shape"),
        ({"patch": -1}, "patch"),
        ({"patch": 2**64}, "patch"),
        ({"wrap": 1}, "wrap"),
        ({"grid": [3, 30]}, "grid"),
        ({"grid": [9000, 9000]}, "grid"),
        ({"grid": [4, 4]}, "50 mines"),
    ],
    ids=str,
)
def test_settings_that_name_no_board_are_damaged(launch, data_dir, fields, named):
    sample = json.loads((SAMPLES / "settings-boards-v2.json").read_text())
    (data_dir / "settings.json").write_text(json.dumps(sample | fields))
    (told,) = warnings(launch())
    assert "damaged" in told and named in told


def test_two_windows_never_mix_a_grids_size_with_another_tiling():
    grid = Settings(GameSpec(tiling="grid"))
    large = Settings(GameSpec(tiling="grid", grid=(40, 40), mines=400, wrap=True))
    other = Settings(GameSpec(tiling="p2"))
    assert merged(large, grid, other) == other
    assert merged(other, grid, large) == large


def test_a_save_on_a_bare_graph_is_not_resumed(launch, data_dir):
    ring = np.arange(40)
    Game(Tiling.from_graph([ring, np.roll(ring, 1)]), 3).save(data_dir / "game.json")
    shutil.copy(data_dir / "game.json", data_dir / "graph.json")
    player = launch()
    (told,) = warnings(player)
    assert "bare graph" in told and player.game.tiling.name == "p3"
    player.app.on_drop([str(data_dir / "graph.json")])
    settle(player)
    assert "graph.json: its board is a bare graph" in shown(player)


@pytest.mark.parametrize(
    ("screen", "shape", "width"), [((1366, 768), "round", 1150), ((1920, 1080), "wide", 1350)]
)
def test_the_first_window_has_room_for_a_wide_board_to_fill(new_desktop, screen, shape, width):
    window = new_desktop(size=screen).play("--level", "expert", "--shape", shape)
    assert width < window.geometry.width <= screen[0] and window.geometry.height <= screen[1]
    window.press("t", "w", "Return")

    def is_filled(picture):
        board = picture[:, 60:-54]
        painted = board[..., 2] > 0.5  # The tiles are blue.
        return min(painted.any(axis=axis).mean() for axis in (0, 1)) > 0.9

    window.wait_for_picture(is_filled)
