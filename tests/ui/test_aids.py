"""The aids, the pencil, the board's way back from a hint, and the end of a win."""

import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import penrose
import pytest
from penrose._game import snapshot
from penrose.ui.board.saved_camera import IDLE_SECONDS
from penrose.ui.features.preferences.dialog import SWITCHES
from penrose.ui.scene.aids import FLAGS_AROUND, PEN
from penrose.ui.scene.looks import Role
from penrose.ui.scene.notes import BEHIND
from penrose.ui.session.settings import Preferences, Settings
from penrose.ui.store.saves import frozen_save, load_save, read_save
from penrose.ui.store.settings import dump_settings, read_settings
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from penrose.ui.toolkit.input.events import Phase, PointerButton, Scroll

from .headless import Player
from .moves import deal, mined_tiles, safe_tiles, settle, win
from .sight import Recorder
from .situations import pressed, shown, thought, touch
from .test_hints import corner, marked, on_grid

SAMPLES = Path(__file__).parents[1] / "samples"


def preferring(player, **choices):
    player.app.settings.set_preferences(replace(player.app.settings.preferences, **choices))
    return player


def marks(player):
    """As they are drawn, which must be as they are kept."""
    pens = player.scene.states.bookkeeping.data[:, PEN]
    drawn = {tile: int(pens[tile]) for tile in np.flatnonzero(pens).tolist()}
    assert drawn == dict(player.session.attempt.marks)
    return drawn


def view_of(player):
    player.app.stack.arrange()
    camera = player.scene.camera
    return camera.is_fitted, *np.round([camera.zoom, *camera.to_screen(0, 0)], 6)


@pytest.mark.parametrize("name", SWITCHES)
def test_each_aid_is_a_setting_that_lasts(launch, data_dir, name):
    title, _, key = SWITCHES[name]
    player = pressed(launch(), "comma", key)
    player.flush()
    stored = json.loads((data_dir / "settings.json").read_text())
    assert [each for each in SWITCHES if stored[each] != getattr(Preferences, each)] == [name]
    assert getattr(launch().app.settings.preferences, name) != getattr(Preferences, name)
    player.click(title)
    assert player.app.settings.preferences == Preferences()


def test_the_samples_are_read_and_written_back():
    path = SAMPLES / "settings-aids-v1.json"
    settings = read_settings(path)
    chosen = Preferences(count_down=True, motion=False, window_size=(900, 600))
    assert settings == Settings(preferences=chosen)
    assert json.loads(dump_settings(settings))["window_size"] == [900, 600]
    path = SAMPLES / "window-game-marks-v1.json"
    game, attempt = read_save(path)
    assert attempt.marks == ((0, 1), (1, 4))
    written = json.loads(frozen_save(game, attempt)())["window"]
    assert {"logic": None} | written == json.loads(path.read_text())["window"]


@pytest.mark.parametrize("setup", [{"tiling": "triakis"}, {"tiling": "grid", "wrap": True}])
def test_the_counts_follow_the_flags_through_undo_and_new_games(setup):
    player, rng = deal(Player(level="beginner", **setup)), random.Random(1)
    for _ in range(200):
        if rng.random() < 0.7:
            player.model.moves.flag(rng.randrange(80))
        else:
            player.press(rng.choice("zzzzyyr"))
            settle(player)
        flags, tiling = player.game.flags, player.game.tiling
        expected = [flags[tiling.neighbors(tile)].sum() for tile in range(len(tiling))]
        assert player.scene.states.bookkeeping.data[:, FLAGS_AROUND].tolist() == expected


def test_aids_and_marks_leave_a_game_ranked():
    player = deal(preferring(Player(level="beginner"), count_down=True, click_chords=True))
    player.app.board.mark(safe_tiles(player.game)[0], 2)
    assert win(player).is_ranked


@pytest.mark.parametrize("click_chords", [False, True])
def test_one_click_chords_a_finished_clue_if_asked_to(click_chords):
    player = preferring(corner(), click_chords=click_chords)
    player.click(0)
    assert (player.game.view >= 0).sum() == 1
    player.click(1, PointerButton.RIGHT)
    player.click(0)
    assert (player.game.view[[4, 5]] >= 0).all() == click_chords


def test_a_double_click_on_a_hidden_tile_does_not_chord_it():
    player = preferring(corner(), click_chords=True)
    player.click(1, PointerButton.RIGHT)
    player.click(4)
    player.click(4)
    assert player.game.view[8] < 0
    player.host.advance(1)
    player.click(4)
    assert player.game.view[8] == 0


@pytest.mark.parametrize("press", [Player.click, touch])
def test_the_pencil_marks_by_mouse_and_by_finger(press):
    player = preferring(corner(), flag_mode=True)
    for where in ("Pencil", 1, 2, "Triangle", 2, 3, 5, 5, 0):
        press(player, where)
    assert marks(player) == {1: 1, 2: 3, 3: 3}
    assert len(player.game.moves) == 1
    for where in ("Erase", "Done", 1):
        press(player, where)
    assert marks(player) == {} and player.game.flags[1]


def test_keys_mark_and_one_clears():
    player = corner()
    player.send(Phase.MOVE, 1)
    player.press("2", "right", "4", "right", "d", "space", "escape")
    assert marks(player) == {1: 2, 2: 4, 3: 4}
    assert pressed(player, "space").game.view[3] >= 0, "a mark is no bar to a move"
    assert marks(pressed(player, "p", "x", "p")) and not marks(pressed(player, "x"))
    assert not marks(pressed(preferring(player, pencil=False), "left", "left", "1", "d"))
    assert not player.app.board.pencil.is_in_hand


def test_marks_are_saved_hidden_in_a_pause_and_stay_with_their_game(launch):
    player = deal(launch("--level beginner --seed 1"))
    tile = mined_tiles(player.game)[0]
    player.app.board.mark(tile, 3)
    player.flush()
    again = launch()
    assert marks(again) == {tile: 3}
    assert not Recorder(pressed(again, "p")).scenes[-1].states.bookkeeping.data.any()
    settle(pressed(again, "p", "n"))
    assert marks(again) == {}
    settle(pressed(again, "b"))
    assert marks(again) == {tile: 3}


@pytest.mark.parametrize("bad", [7, [[1]], [[1, 9]], [[-1, 1]], [[[], 1]], [[99999, 1]], None])
def test_bad_marks_cost_nothing_else(bad):
    extras = {"id": "a", "seconds": 5, "no_guess": True, "unranked": None, "marks": bad}
    game, attempt = load_save(snapshot(Player().game).to_json(json.dumps(extras)).decode())
    player = Player(game, attempt=attempt)
    assert player.model.clock.elapsed == 5 and not player.scene.states.bookkeeping.data.any()


def test_the_chance_behind_the_frontier_is_told_once():
    player = thought(corner(), "o")
    behind = np.flatnonzero(player.scene.states.notes.data[:, BEHIND]).tolist()
    assert behind == [2, 3, 6, 7, 8, 9, 10, 11]
    assert "touches no clue: 12%" in shown(player)
    assert "touches no clue: safe" in shown(thought(on_grid("S*..", "....", "...."), "o"))


def test_a_hint_that_can_be_read_where_it_is_moves_nothing():
    player = deal(Player(size=(1228, 690), level="expert", shape=(2, 1)))
    before = view_of(player)
    for key in ("h", "h", "end", "escape"):
        assert view_of(thought(player, key)) == before
        assert key == "escape" or player.app.hints.page.groups


@pytest.mark.parametrize("steering", [(), ("plus",), ("plus",) * 7 + ("shift+left",) * 9])
@pytest.mark.parametrize("ending", [("escape",), ("end", "h", "h")])
def test_a_hint_puts_the_board_back_whatever_its_zoom(steering, ending):
    player = pressed(deal(Player(size=MINIMUM_SIZE, level="expert")), *steering)
    before = view_of(player)
    assert view_of(thought(player, "h")) != before
    assert view_of(thought(player, *ending)) == before and not player.app.hints.page


def after_a_move_by_hand():
    player = deal(Player(size=MINIMUM_SIZE, level="expert"))
    home = view_of(player)
    player.click(marked(thought(player, "h", "end"), Role.SAFE)[0])
    return player, home


def test_after_a_move_the_board_goes_back_only_once_it_is_left_alone():
    player, home = after_a_move_by_hand()
    away = view_of(player)
    for _ in range(5):
        player.host.advance(IDLE_SECONDS - 0.1)
        player.send(Phase.MOVE, (200, 200))
    assert view_of(player) == away != home
    player.host.advance(IDLE_SECONDS + 0.1)
    assert view_of(player) == home
    player.click(mined_tiles(player.game)[0])
    assert player.game.status == "playing", "that click was aimed at the board as it lay before"


def test_a_view_chosen_after_the_hint_is_kept():
    player, _ = after_a_move_by_hand()
    chosen = view_of(pressed(player, "plus"))
    player.host.advance(10)
    assert view_of(player) == chosen


def test_a_win_is_timed_against_the_best():
    player = Player(level="beginner")
    for seconds, words in [
        (20, "New best time"),
        (23.5, "3.5 s behind your best"),
        (12, "New best time by 8.0 s"),
        (12, "Level with your best"),
        (85, "1:13.0 behind your best"),
    ]:
        win(player, seconds)
        assert player.app.status.notice().detail.startswith(f"{words} ·")
        settle(pressed(player, "n"))
    deal(player).session.mark_assisted("hint")
    win(player, 10)
    assert "2.0 s ahead" in shown(player) and "Not ranked" in shown(player)


@pytest.mark.parametrize("motion", [True, False])
def test_a_wave_is_short_and_nothing_moves_with_motion_off(motion):
    player = preferring(Player(level="beginner"), motion=motion)
    win(player)
    left = player.scene.states.settled_at - player.host.time
    assert player.scene.states.wave and (0.5 < left < 1.5 if motion else left < 0)
    player.app.stack.on_scroll(Scroll(400, 400, 3))
    at_once = view_of(player)
    player.host.advance(1)
    assert (view_of(player) != at_once) == motion
    assert not pressed(player, "z").scene.states.wave


def test_a_game_that_is_won_at_its_first_click_has_its_wave():
    assert deal(Player(penrose.Game(penrose.Tiling.grid(2, 2), 0))).scene.states.wave


def test_full_screen_is_in_the_menu_and_its_key_works_in_a_dialog():
    player = touch(touch(Player(), "Menu"), "Full screen")
    assert player.host.is_full_screen
    assert not pressed(player, "t", "f11").host.is_full_screen
