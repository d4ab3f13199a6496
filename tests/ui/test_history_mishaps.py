"""Two windows, a kill, a full disk, and a database that is damaged, newer or locked."""

import errno
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from penrose.ui.store import database
from penrose.ui.store.folder import Folder
from penrose.ui.store.profile import Profile

from . import moves
from .test_history import BEGINNER, SAMPLES, recording, stored, top


def finishing(folder, games):
    command = [sys.executable, "-m", "ui.finishing", str(folder), str(games)]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True
    )


def codes(folder):
    return [entry.code for entry in stored(folder)]


def in_database(folder):
    with closing(sqlite3.connect(folder / "history.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT code FROM games JOIN saves USING (key) ORDER BY finished"
        return [code for (code,) in connection.execute(query)]


def lose(player):
    player.press("n")
    moves.lose(player)
    player.flush()
    return player.session.code


def warning(player):
    while not player.app.messages.current:
        player.host.run_posted()
    return player.app.messages.current


def test_two_processes_lose_no_game(data_dir):
    processes = [finishing(data_dir, 25) for _ in range(2)]
    told = [code for process in processes for code in process.communicate()[0].split()]
    assert len(told) == 50
    assert sorted(codes(data_dir)) == sorted(told)
    assert sum(record.played for record in Profile(data_dir).statistics.value) == 50


def test_a_kill_loses_no_game_that_was_written_or_counted(data_dir):
    told = []
    for turn in range(6):
        with finishing(data_dir, 10_000) as process:
            told.append(process.stdout.readline().strip())
            time.sleep(0.011 * turn)
            process.kill()
            told += process.stdout.read().split()
        kept = codes(data_dir)
        assert set(told) <= set(kept)
        assert sum(record.played for record in Profile(data_dir).statistics.value) <= len(kept)
        assert in_database(data_dir) == kept


def test_a_kill_in_the_middle_of_a_write_is_rolled_back(launch, data_dir):
    code = lose(launch(BEGINNER))
    script = (
        "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA cache_size=1');"
        "c.execute('DELETE FROM games'); c.execute('UPDATE saves SET save = randomblob(999999)');"
        "print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, data_dir / "history.sqlite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert (data_dir / "history.sqlite-journal").exists()
    assert recording(data_dir).board.code == code


if sys.platform != "win32":  # It has no such limit.
    import resource

    @contextmanager
    def files_up_to(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    def test_a_game_that_nothing_can_hold_is_written_at_the_next_move(launch, data_dir):
        player = launch(BEGINNER)
        played = [lose(player)]
        with files_up_to(0):
            played += [lose(player), lose(player)]
            listed = len(player.app.scoreboard.history.listing())
            player.flush()  # The listing tries again, and must not outlast the limit.
        assert "Cannot save" in warning(player)
        assert (listed, in_database(data_dir)) == (3, played[:1])
        player.press("n")
        player.flush()
        assert in_database(data_dir) == played

    def test_a_game_that_the_database_cannot_hold_outlasts_the_window(launch, data_dir):
        player = launch(BEGINNER)
        played = [lose(player)]
        with files_up_to(4000):
            played += [lose(player), lose(player)]
            player.app.close()
        assert "cannot be written" in warning(player)
        assert (in_database(data_dir), codes(data_dir)) == (played[:1], played)
        assert recording(data_dir).board.code == played[-1]
        launch().app.close()
        assert in_database(data_dir) == played
        assert not list(data_dir.glob("waiting*"))


def test_a_full_disk_gets_the_reserve(launch, data_dir, monkeypatch):
    player, write = launch(BEGINNER), Folder.write
    played = [lose(player)]

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def write_if_room(*arguments):
        (full if (data_dir / ".reserve").exists() else write)(*arguments)

    monkeypatch.setattr(database.Database, "add", full)
    monkeypatch.setattr(Folder, "write", write_if_room)
    played.append(lose(player))
    assert codes(data_dir) == played


def test_a_locked_database_gets_the_game_later(launch, data_dir, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    player = launch(BEGINNER)
    played = [lose(player)]
    with closing(sqlite3.connect(data_dir / "history.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        played.append(lose(player))
    player.flush()
    assert in_database(data_dir) == played


def test_a_newer_database_is_left_alone(launch, data_dir):
    shutil.copy(SAMPLES / "history-v1.sqlite", path := data_dir / "history.sqlite")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    player = launch(f"{BEGINNER} --seed 1")
    assert not moves.win(player).is_counted  # It may be in there.
    player.press("ctrl+h")
    player.flush()
    assert "newer version" in top(player).remark and len(top(player).listing) == 1
    assert path.read_bytes() == before


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


DAMAGE = {
    "text": lambda path: path.write_text("not a database" * 20),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "pages": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(32768, b"\xff")),
    "foreign": foreign,
}


@pytest.mark.parametrize("is_read_first", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside(launch, data_dir, damage, is_read_first):
    shutil.copy(SAMPLES / "history-v1.sqlite", path := data_dir / "history.sqlite")
    DAMAGE[damage](path)
    before, player = path.read_bytes(), launch(BEGINNER)
    if is_read_first:
        player.press("ctrl+h", "escape")
    code = lose(player)
    assert "history.damaged-1.sqlite" in warning(player)
    assert (data_dir / "history.damaged-1.sqlite").read_bytes() == before
    assert in_database(data_dir) == [code]
