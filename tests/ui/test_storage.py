"""What is kept between runs, on real files."""

import errno
import json
import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import penrose
import pytest
from penrose._spec import GameSpec
from penrose.ui.session.settings import Preferences, Settings
from penrose.ui.store.settings import read_settings

from .moves import deal, lose, mined_tiles, safe_tiles, settle, warnings, win

SAMPLES = Path(__file__).parents[1] / "samples"
FILES = ("game.json", "settings.json")


def test_the_sample_settings_are_read():
    settings = read_settings(SAMPLES / "settings-v1.json")
    assert settings == Settings(
        GameSpec(tiling="p2", level="expert", tiles=600, mines=70, no_guess=False),
        Preferences("light", True, 0.75),
    )


def test_settings_edited_by_hand_may_be_partial_and_from_notepad(launch, data_dir):
    text = '{"version": 1,\r\n"theme": "light"}\r\n'
    (data_dir / "settings.json").write_bytes(text.encode("utf-8-sig"))
    player = launch()
    assert (player.app.settings.preferences, warnings(player)) == (Preferences(theme="light"), [])


def test_a_game_resumes_with_its_time_history_and_standing(launch):
    first = deal(launch("--tiling voronoi"))
    for mine in mined_tiles(first.game)[:3]:
        first.host.advance(1)
        first.model.moves.flag(mine)
    first.model.moves.undo()
    first.flush()
    second = launch()
    assert (second.game.board, second.game.moves) == (first.game.board, first.game.moves)
    assert (second.model.clock.elapsed, second.model.prover.proof) == (3, "pending")
    settle(second)
    assert (second.model.prover.proof, second.model.moves.can_redo) == ("proven", True)
    assert "undone" in win(second).why_unranked


def test_a_resumed_game_can_still_set_a_best_time(launch):
    first = deal(launch())
    first.host.advance(2.5)
    first.app.close()
    result = win(launch(), 4)
    assert (result.seconds, result.is_best) == (6.5, True)


def test_a_long_think_is_on_the_clock_after_a_kill(launch):
    first = deal(launch())
    first.host.advance(100)
    first.flush()
    assert 94 < launch().model.clock.elapsed <= 100


def test_a_seeded_game_stays_unranked_across_a_restart(launch):
    first = launch("--seed 5")
    first.model.moves.flag(255)
    first.flush()
    second = launch()
    second.model.moves.flag(255)
    assert "seed" in win(second).why_unranked


def test_a_save_from_the_library_resumes_unranked(launch, data_dir):
    game = penrose.Game.from_board(penrose.deal(penrose.Tiling("p3", 256), 34, seed=1))
    game.save(data_dir / "game.json")
    player = launch()
    assert player.game.board == game.board
    assert "not saved" in win(player).why_unranked


def test_a_finished_game_gives_way_to_a_new_one(launch):
    first = launch("--level beginner")
    win(first)
    first.app.close()
    second = launch()
    assert (second.game.status, len(second.game.tiling)) == ("ready", 80)
    assert [record.played for record in second.app.scoreboard.statistics] == [1]


def test_an_option_starts_a_new_game_that_replaces_the_save_at_its_first_move(launch, data_dir):
    deal(launch()).app.close()
    second = launch("--level expert")
    second.flush()
    assert (second.game.status, penrose.Game.load(data_dir / FILES[0]).status) == (
        "ready",
        "playing",
    )
    second.model.moves.flag(4)
    second.flush()
    assert penrose.Game.load(data_dir / FILES[0]).moves == [("flag", 4)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", GameSpec(tiling="p2", level="expert", tiles=600, mines=70, no_guess=False)),
        (
            "--tiling p3 --no-guess",
            GameSpec(tiling="p3", level="expert", tiles=600, mines=70, no_guess=True),
        ),
        (
            "--level beginner",
            GameSpec(tiling="p2", level="beginner", tiles=None, mines=None, no_guess=False),
        ),
        (
            "--level expert --mines 9",
            GameSpec(tiling="p2", level="expert", tiles=None, mines=9, no_guess=False),
        ),
        ("--tiles 50", GameSpec(tiling="p2", level="expert", tiles=50, mines=None, no_guess=False)),
        ("--mines 0", GameSpec(tiling="p2", level="expert", tiles=600, mines=0, no_guess=False)),
    ],
)
def test_options_left_out_come_from_the_settings(launch, data_dir, words, expected):
    shutil.copy(SAMPLES / "settings-v1.json", data_dir / "settings.json")
    player = launch(words)
    assert (player.session.next_spec, len(player.game.tiling)) == (expected, expected.tile_count)
    player.flush()
    assert launch().session.next_spec == expected


def test_a_code_on_the_command_line_is_saved_and_unranked(launch):
    board = penrose.deal(penrose.Tiling("p2", 100), 12, seed=1)
    launch(f"--code {board.code} --no-guess").flush()
    resumed = launch()
    assert resumed.game.board == board
    assert "shared" in win(resumed).why_unranked
    with pytest.raises(ValueError, match="--mines cannot be used with --code"):
        launch(f"--code {board.code} --mines 3")


def play_and_change_everything(player):
    player.app.settings.switch_theme()
    win(player, 1)
    return warnings(player)


@pytest.mark.parametrize("words", ["", "--level beginner"])
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_set_aside_under_a_fresh_name(launch, data_dir, name, words):
    wrecks = [b"", b'{"version": 1, "rec', b"\xff\x00", b"[" * 100_000, b"null", b"{}"]
    for wreck in wrecks:
        (data_dir / name).write_bytes(wreck)
        (told,) = play_and_change_everything(launch(words))
        assert (data_dir / told.split()[-1].rstrip(".")).read_bytes() == wreck
        assert json.loads((data_dir / name).read_text())["version"] == 2 + (name == "game.json")
    assert [path.read_bytes() for path in sorted(data_dir.glob("*damaged*"))] == wrecks


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('"light"', '"mauve"', "theme"),
        ('"light"', '"light", "logic": "hard"', "logic"),
        ('"light"', '"light", "difficulty": "deep"', "difficulty"),
        ('"p2"', '["p2"]', "tiling"),
        ("70", "600", "600"),
        ("0.75", "99", "long_press_seconds"),
        ("0.75", "1e999", "range"),
        ("true", '"no"', "flag_mode"),
        (": 1,", ": true,", "version"),
    ],
)
def test_an_impossible_value_is_damage_and_is_named(launch, data_dir, old, new, key):
    text = (SAMPLES / "settings-v1.json").read_text().replace(old, new)
    (data_dir / "settings.json").write_text(text)
    told = launch().app.messages.current
    assert told.startswith("settings.json was damaged (") and key in told
    assert (data_dir / "settings.damaged-1.json").read_text() == text


@pytest.mark.parametrize("words", ["", "--level beginner"])
@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_alone(launch, data_dir, name, words):
    play_and_change_everything(launch())
    text = json.dumps(json.loads((data_dir / name).read_text()) | {"version": 99})
    (data_dir / name).write_text(text)
    (told,) = play_and_change_everything(launch(words))
    assert f"{name} is from a newer version" in told
    assert (data_dir / name).read_text() == text
    assert not list(data_dir.glob("*damaged*"))


def test_two_windows_keep_each_others_results_and_settings(launch):
    one, two = launch(), launch()
    one.app.settings.switch_theme()
    two.app.settings.set_preferences(replace(two.app.settings.preferences, flag_mode=True))
    one.session.set_no_guess(False)
    one.session.set_no_guess(True)
    win(one, 10)
    one.flush()
    assert not win(two, 20).is_best
    two.model.builder.new_game(GameSpec(tiling="p2"))
    two.app.close()
    one.app.close()
    third = launch()
    assert [(record.won, record.best_seconds) for record in third.app.scoreboard.statistics] == [
        (2, 10)
    ]
    assert third.app.settings.preferences == Preferences(theme="light", flag_mode=True)
    assert third.session.next_spec == GameSpec(tiling="p2")


def test_a_game_finished_in_two_windows_counts_once(launch):
    one = deal(launch())
    one.flush()
    two = launch()
    lose(two)
    two.flush()
    assert not win(one).is_best
    one.flush()
    assert [(record.played, record.won) for record in launch().app.scoreboard.statistics] == [
        (1, 0)
    ]


def test_a_folder_that_cannot_be_written_gives_one_notice(launch, data_dir):
    (data_dir / "file").touch()
    player = launch(folder=data_dir / "file" / "data")
    (told,) = play_and_change_everything(player)
    assert told.startswith("Cannot save")
    player.model.builder.new_game()
    assert play_and_change_everything(player) == []
    assert [record.won for record in player.app.scoreboard.statistics] == [2]


def test_a_full_disk_harms_no_file_and_results_wait_for_room(launch, data_dir, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch()
    play_and_change_everything(player)
    before = {path: path.read_bytes() for path in data_dir.glob("*.json")}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        player.model.builder.new_game()
        (told,) = play_and_change_everything(player)
    assert "No space left" in told
    files = (path for path in data_dir.iterdir() if "json" in path.name)
    assert {path: path.read_bytes() for path in files} == before
    player.app.close()
    assert [record.won for record in launch().app.scoreboard.statistics] == [2]


def test_moves_do_not_wait_for_a_slow_disk_and_the_last_is_saved(launch, data_dir, monkeypatch):
    disk_is_ready, writes = threading.Event(), []
    monkeypatch.setattr(os, "fsync", lambda _: writes.append(disk_is_ready.wait(30)))
    player = deal(launch("--tiling p3"))
    for tile in safe_tiles(player.game)[:20]:
        player.model.moves.flag(tile)
    disk_is_ready.set()
    player.app.close()
    assert writes in ([True], [True, True])
    assert penrose.Game.load(data_dir / "game.json").moves == player.game.moves
