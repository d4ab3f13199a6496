"""Folders of earlier releases. The two sample folders were written by those releases' own code."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from penrose.ui.session.category import Category
from penrose.ui.session.daily_run import DailyTime
from penrose.ui.store import migration
from penrose.ui.store.days import read_days
from penrose.ui.store.profile import Profile
from penrose.ui.store.statistics import Record

from .kills import rows
from .moves import settle, warnings, win

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST, SECOND = SAMPLES / "folder-2a636e1", SAMPLES / "folder-05462d2"
BEGINNER = Category("p3", "beginner")


def copy(source, folder):
    shutil.copytree(source, folder, dirs_exist_ok=True)


def records(folder):
    """As a new window shows them."""
    profile = Profile(folder)
    profile.close()
    return profile.history.records()


def as_written(path):
    found = json.loads(path.read_text())["records"]
    figures = [[row.pop(name) for name in Record._fields[1:-1]] for row in found]
    return [Record(Category(**row), *each) for row, each in zip(found, figures, strict=True)]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_history(folder, results, ids=None, first=0):
    """A history of Beginner games, W for a win and L for a loss. Game n is called "n"."""
    shutil.copyfile(SECOND / "history.sqlite", path := folder / "history.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        game = database.execute("SELECT * FROM games WHERE number = 2").fetchone()
        (save,) = database.execute("SELECT save FROM saves WHERE key = ?", [game[1]]).fetchone()
        database.executescript("DELETE FROM games; DELETE FROM saves; VACUUM")
        for n, result in enumerate(results, first):
            key, game_id = f"{n:032x}", ids[n] if ids else str(n)
            row = (n + 1, key, game_id, 1e9 + n, *game[4:7], result == "W", *game[8:13], key, None)
            database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
            database.execute("INSERT INTO saves VALUES (?, ?)", (key, save))
    return path


def figures_of(results):
    runs = [len(run) for run in results.split("L")]
    return len(results), results.count("W"), runs[-1], max(runs)


def write_statistics(folder, results, ids):
    """Of these games, as they were counted one after another."""
    figures = dict(
        zip(("played", "won", "streak", "best_streak"), figures_of(results), strict=True)
    )
    bests = {"best_seconds": 40.0, "best_bbbv_per_second": None}
    record = {"tiling": "p3", "level": "beginner", "no_guess": True, "logic": None}
    counted = [str(each) for each in ids][::-1][:100]
    document = {"version": 1, "records": [record | figures | bests], "counted": counted}
    (folder / "statistics.json").write_text(json.dumps(document))


def figures(folder):
    (record,) = records(folder)
    return record.played, record.won, record.streak, record.best_streak


@pytest.fixture
def folder(data_dir, launch):
    return data_dir


@pytest.mark.parametrize("name", ["v1", "v2", "boards-v2"])
def test_the_sample_statistics_show_as_they_did(folder, name):
    shutil.copy(sample := SAMPLES / f"statistics-{name}.json", folder / "statistics.json")
    assert records(folder) == records(folder) == as_written(sample)


def test_the_first_releases_folder_and_its_undone_loss(launch, folder):
    copy(FIRST, folder)
    player = launch()
    assert (player.game.status, player.model.clock.elapsed) == ("playing", 7.5)
    assert not win(player).is_counted
    assert warnings(player) == []
    assert records(folder) == as_written(FIRST / "statistics.json")


def with_the_waiting_win():
    hat, beginner, *others = as_written(SECOND / "statistics.json")
    assert beginner[1:4] == (68, 58, 18.5) and beginner.streak == 2
    return [beginner._replace(played=69, won=59, best_seconds=12.25, streak=3), hat, *others]


def test_the_second_releases_folder_comes_whole_with_what_it_had_missed(launch, folder):
    copy(SECOND, folder)
    player = launch()
    assert player.game.status == "ready", "the save's game was won, and waited in a file"
    assert warnings(player) == []
    assert records(folder) == with_the_waiting_win()
    days = player.app.dailies.days
    assert [days[day].win.time for day in sorted(days.by_date)] == [
        DailyTime(1514, ("hint",)),
        DailyTime(999),
    ]
    assert days.streak(date(2027, 3, 1)) == 2, "only the history had the second win"
    assert player.app.lessons.passed == {"corners": False}
    history = player.app.scoreboard.history
    assert len([history.recording(entry.key) for entry in history.everything()]) == 9
    clocks = []
    for _ in range(3):
        player.press("b")
        settle(player)
        clocks.append(player.model.clock.elapsed)
    assert clocks == [4, 3, 4]
    old = {name: data for name, data in files(SECOND).items() if not (folder / name).exists()}
    assert len(old) == 7 and files(folder / "old-files") == old


def test_what_the_games_tell_is_not_stored_again(folder):
    copy(SECOND, folder)
    records(folder)
    assert rows(folder, "SELECT * FROM carried_wins") == []
    carried = rows(folder, "SELECT played, won FROM carried_records ORDER BY played")
    assert carried == [(22, 10), (25, 19), (64, 55)], "those of the first release"


def test_the_sample_database_is_read(launch, folder):
    shutil.copy(SAMPLES / "games-v1.sqlite", folder / "games.sqlite")
    player = launch()
    assert player.app.scoreboard.statistics == with_the_waiting_win()
    assert player.app.dailies.days.best_streak == 2 and player.app.lessons.passed == {
        "corners": False
    }
    history = player.app.scoreboard.history
    assert len([history.recording(entry.key) for entry in history.everything()]) == 9
    player.press("b")
    settle(player)
    assert (player.model.clock.elapsed, warnings(player)) == (4, [])


def test_the_sample_daily_results_and_lessons_are_read(launch, folder):
    for name in ("daily", "lessons"):
        shutil.copy(SAMPLES / f"{name}-v1.json", folder / f"{name}.json")
    records(folder)
    days = Profile(folder).database.read(read_days)
    assert days[date(2027, 3, 1)].win.time == DailyTime(1514, ("hint", "undo"))
    assert days[date(2027, 3, 1)].win.code.startswith("penrose1:3.12.12:120:hqaaaaaaim4ee")
    assert days[date(2027, 3, 2)].tried and days.streak(date(2027, 3, 2)) == 1
    assert len(launch().app.lessons.passed) == 6


PLAYED = "WWLWWWWLWW" * 15


@pytest.mark.parametrize("before", ["", "LWW", "W" * 120])
@pytest.mark.parametrize("count", [8, 150])
@pytest.mark.parametrize("missed", [(), (-1,), (-2,), (-3,), (-1, -3, -6)])
def test_missed_games_are_added_in_their_place(folder, before, count, missed):
    """`before` was played before there was a history."""
    results = PLAYED[-count:]
    write_history(folder, results)
    seen = [n for n in range(count) if n - count not in missed]
    ids = [*(f"early {n}" for n in range(len(before))), *seen]
    write_statistics(folder, shown := before + "".join(results[n] for n in seen), ids)
    *expected, longest = figures_of(before + results)
    assert figures(folder) == (*expected, max(longest, figures_of(shown)[-1]))


@pytest.mark.parametrize("since_reset", [0, 5, 120])
def test_statistics_that_were_reset_come_back_from_the_history(folder, since_reset):
    write_history(folder, PLAYED)
    write_statistics(folder, PLAYED[150 - since_reset :], range(150 - since_reset, 150))
    assert figures(folder) == figures_of(PLAYED)


def test_truncated_statistics_come_back_from_the_history(launch, folder):
    write_history(folder, PLAYED)
    (folder / "statistics.json").write_text('{"version": 1, "rec')
    (told,) = warnings(launch())
    assert told.startswith("statistics.json was damaged") and "old-files" in told
    assert figures(folder) == figures_of(PLAYED)


def test_a_loss_that_was_resumed_and_won_is_one_game(folder):
    write_history(folder, "WLW", ids=["0", "1", "1"])
    write_statistics(folder, "WW", [0, 1])
    assert figures(folder) == (2, 2, 2, 2)


def test_a_game_that_was_counted_twice_brings_no_other_in_twice(folder):
    ids = [*map(str, range(149)), "2"]
    write_history(folder, PLAYED, ids)
    write_statistics(folder, PLAYED, ids)
    assert figures(folder) == figures_of(PLAYED)


def test_games_after_the_last_write_of_the_statistics_were_missed(folder):
    write_history(folder, "W")
    write_statistics(folder, PLAYED, [f"early {n}" for n in range(150)])
    os.utime(folder / "statistics.json", (1e9 - 60, 1e9 - 60))
    assert figures(folder) == figures_of(PLAYED + "W")


@pytest.mark.parametrize("cut", [1, 4096, 5000, 3 * 4096])
def test_a_history_with_its_end_cut_off_gives_what_can_be_read(launch, folder, cut):
    results = "WWLWWWWLWW" * 18
    path = write_history(folder, results)
    write_statistics(folder, results, range(180))
    path.write_bytes(damaged := path.read_bytes()[:-cut])
    (told,) = warnings(launch())
    ((games, with_moves),) = rows(
        folder, "SELECT count(*), count(save) FROM games LEFT JOIN saves USING (key)"
    )
    assert with_moves >= (171 if cut <= 4096 else 140)
    assert f"recovered: {games}" in told and f"Not readable: {180 - games}." in told
    assert (f"({games - with_moves} without the moves)" in told) == (with_moves < games)
    assert figures(folder) == figures_of(results)
    assert (folder / "old-files" / "history.sqlite").read_bytes() == damaged


def test_a_history_that_an_earlier_release_set_aside_is_taken_in(folder):
    path = write_history(folder, PLAYED[:140])
    path.rename(folder / "history.damaged-1.sqlite")
    write_history(folder, PLAYED[140:], first=140)
    write_statistics(folder, PLAYED, range(150))
    assert figures(folder) == figures_of(PLAYED)
    assert rows(folder, "SELECT count(*) FROM games") == [(150,)]


OLD_NAMES = sorted(set(files(SECOND)) - {"game.json", "settings.json"})


@pytest.mark.parametrize("wreck", [b"", b"[]", b'{"version": 1}', b"[" * 100_000], ids=len)
@pytest.mark.parametrize("name", OLD_NAMES)
def test_a_damaged_file_is_named_and_kept_and_spoils_no_other(launch, folder, name, wreck):
    copy(SECOND, folder)
    (folder / name).write_bytes(wreck)
    (told,) = warnings(launch())
    assert told.startswith(f"{Path(name).name} was damaged")
    assert (folder / "old-files" / name).read_bytes() == wreck
    played = {"statistics.json": 6, "waiting": 116}.get(name.split("-")[0], 117)
    assert sum(record.played for record in records(folder)) == played


@pytest.mark.parametrize("name", OLD_NAMES)
def test_a_newer_file_is_left_alone_and_adds_nothing_twice_when_it_can_be_read(
    launch, folder, name
):
    copy(SECOND, folder)
    if name == "history.sqlite":
        with closing(sqlite3.connect(folder / name)) as database:
            database.execute("PRAGMA user_version = 9")
    else:
        (folder / name).write_text('{"version": 9}')
    newer = (folder / name).read_bytes()
    assert warnings(launch()) == [f"{Path(name).name} is from a newer version, and is left alone."]
    assert (folder / name).read_bytes() == newer
    shutil.copy(SECOND / name, folder / name)
    counts = {record[:5] for record in records(folder)}
    assert counts == {record[:5] for record in with_the_waiting_win()}


def test_files_that_stay_or_are_put_back_add_nothing(folder, monkeypatch):
    copy(SECOND, folder)
    with monkeypatch.context() as patch:
        patch.setattr(migration, "_move_aside", lambda *_: None)  # As after a kill.
        records(folder)
    tables = ("games", "saves", "days", "carried_records", "carried_wins", "unfinished")
    before = [rows(folder, f"SELECT * FROM {table}") for table in tables]
    for _ in range(2):
        assert records(folder) == with_the_waiting_win()
        assert [rows(folder, f"SELECT * FROM {table}") for table in tables] == before
        copy(SECOND, folder)
    assert (folder / "old-files" / "statistics.again-1.json").exists()


@pytest.mark.parametrize("release", ["with a history", "without one", "left open"])
def test_an_earlier_release_that_runs_again_adds_its_games_once(folder, release):
    write_history(folder, "WLW")
    write_statistics(folder, "LLWLW", ["a", "b", 0, 1, 2])
    records(folder)
    if release != "without one":
        write_history(folder, "WW", first=3)
    if release == "left open":  # It writes the statistics that it remembers.
        write_statistics(folder, "LLWLWWW", ["a", "b", *range(5)])
    else:
        write_statistics(folder, "WW", [3, 4])
    assert figures(folder)[:2] == (7, 4)


def test_it_adds_them_even_if_its_clock_is_behind(folder):
    copy(SECOND, folder)  # It is from 2027, and the games below are from 2001.
    records(folder)
    write_history(folder, "WW")
    write_statistics(folder, "WW", [0, 1])
    assert records(folder)[0][:3] == (BEGINNER, 71, 61)


def test_a_folder_that_cannot_be_written_still_shows_everything(launch, folder):
    copy(SECOND, folder)
    (folder / ".lock").mkdir()
    player = launch()
    assert player.app.scoreboard.statistics == with_the_waiting_win()
    assert warnings(player)[0].startswith("Cannot save") and files(folder) == files(SECOND)
