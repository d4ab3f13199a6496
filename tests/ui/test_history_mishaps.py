"""Kills, several windows, a full disk, and a database that is damaged, newer or locked."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from penrose.ui.store import database, schema, sql
from penrose.ui.store.profile import Profile

from . import moves
from .kills import rows
from .many_games import fill
from .moves import warnings
from .situations import shown
from .test_history import BEGINNER, recording, stored, top

DATABASE, BACKUP = "games.sqlite", "games.backup.sqlite"


def codes(folder):
    assert rows(folder, "PRAGMA integrity_check") == [("ok",)]
    query = "SELECT code FROM games JOIN saves USING (key) ORDER BY number"
    return [code for (code,) in rows(folder, query)]


def lose(player):
    player.press("n")
    moves.lose(player)
    player.flush()
    return player.session.code


def counts(player):
    return [(record.played, record.won) for record in player.app.scoreboard.statistics]


@contextmanager
def killed_before_the_save(player, folder):
    player.flush()
    before = (folder / "game.json").read_bytes()
    yield
    player.flush()
    (folder / "game.json").write_bytes(before)


@contextmanager
def locked(folder, monkeypatch):
    monkeypatch.setattr(sql, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(folder / DATABASE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


# Endings


@pytest.mark.parametrize("kills", [6, pytest.param(36, marks=pytest.mark.slow)])
def test_three_windows_that_are_killed_leave_each_game_once(kills):
    command = [sys.executable, "-m", "ui.kills", str(kills)]
    told = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    assert f"kills: {kills}\n" in told


@pytest.mark.parametrize("words", ["", "--level expert"])
@pytest.mark.parametrize("was_undone", [False, True])
def test_a_save_from_before_its_ending_does_not_come_back(launch, data_dir, words, was_undone):
    player = moves.deal(launch(BEGINNER))
    if was_undone:
        moves.lose(player)
        player.press("z")
    with killed_before_the_save(player, data_dir):
        player.model.moves.reveal(moves.mined_tiles(player.game)[1])
    player = launch(words)
    player.flush()
    assert (player.game.status, player.app.take_back.is_possible) == ("ready", False)
    assert counts(player) == [(1, 0)]


def test_a_daily_win_is_in_the_calendar_whatever_became_of_its_save(launch, data_dir):
    player = launch("--daily")
    with killed_before_the_save(player, data_dir):
        moves.win(player)
    player = launch()
    assert (player.game.status, player.app.dailies.days.best_streak) == ("ready", 1)


@pytest.mark.parametrize("way_back", [[], ["n"]])
def test_an_undone_loss_comes_back_and_stays_one_game(launch, way_back):
    moves.lose(player := launch(BEGINNER))
    board = player.game.board
    player.press("z", *way_back)
    player.app.close()
    player = launch()
    player.press("b")
    moves.settle(player)
    assert player.game.board == board and not moves.win(player).is_counted
    assert counts(player) == [(1, 0)]


@pytest.mark.slow
def test_a_game_counts_once_however_many_end_in_between(launch):
    moves.lose(player := launch(BEGINNER))
    player.press("z")
    for _ in range(101):
        player.press("n")
        moves.lose(player)
    player.press("b")
    moves.settle(player)
    assert not moves.win(player).is_counted
    player.app.close()
    assert counts(launch()) == [(102, 0)]


def test_the_transaction_decides_between_windows_that_end_one_game(launch, data_dir, monkeypatch):
    moves.deal(launch(BEGINNER)).app.close()
    first, second = launch(), launch()
    monkeypatch.setattr(database.Database, "catch_up", lambda _: None)  # As at the same instant.
    moves.lose(first)
    first.flush()
    assert moves.win(second).is_best
    assert warnings(second) == []
    assert "Not counted: this game has been finished before" in shown(second)
    assert rows(data_dir, "SELECT won, counted FROM games ORDER BY number") == [(0, 1), (1, 0)]
    assert counts(second) == [(1, 0)]


def test_an_ending_takes_its_unfinished_copy_with_it(launch, data_dir):
    first = moves.deal(launch(BEGINNER))
    first.flush()
    moves.deal(launch("--level expert")).flush()
    assert (first.session.attempt.id,) in rows(data_dir, "SELECT game_id FROM unfinished")
    moves.lose(first)
    first.flush()
    assert (first.session.attempt.id,) not in rows(data_dir, "SELECT game_id FROM unfinished")
    assert len(rows(data_dir, "SELECT key FROM saves")) == 2


def test_an_ending_that_fails_halfway_leaves_nothing_until_it_is_tried_again(launch, data_dir):
    player = launch(BEGINNER)
    played = [lose(player)]
    rows(data_dir, "CREATE TRIGGER full AFTER INSERT ON games BEGIN SELECT zeroblob(2e9); END")
    played.append(lose(player))
    assert rows(data_dir, "SELECT count(*) FROM games UNION SELECT count(*) FROM saves") == [(1,)]
    rows(data_dir, "DROP TRIGGER full")
    player.flush()
    assert codes(data_dir) == played


def test_a_kill_in_the_middle_of_a_write_is_rolled_back(launch, data_dir):
    code = lose(launch(BEGINNER))
    script = (
        "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA cache_size=1');"
        "c.execute('DELETE FROM games'); c.execute('UPDATE saves SET save = randomblob(999999)');"
        "print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, data_dir / DATABASE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert (data_dir / f"{DATABASE}-journal").exists()
    assert recording(data_dir).board.code == code


# When nothing can be written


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

    @pytest.mark.parametrize("room", [0, 4000])
    def test_games_that_find_no_room_show_and_are_written_at_the_next_move(launch, data_dir, room):
        player = launch(BEGINNER)
        played = [lose(player)]
        with files_up_to(room):
            played += [lose(player), lose(player)]
            (told,) = warnings(player)
        history = player.app.scoreboard.history
        assert history.recording(history.listing().at(0).key).board.code == played[-1]
        assert told.startswith("Cannot save") and counts(player) == [(3, 0)]
        assert codes(data_dir) == played[:1]
        player.press("n")
        player.app._profile._folder.writer.flush()
        assert codes(data_dir) == played


def test_no_move_waits_for_another_windows_lock(launch, data_dir, monkeypatch):
    player = launch(BEGINNER)
    played = [lose(player)]
    with locked(data_dir, monkeypatch):
        monkeypatch.setattr(sql, "BUSY_SECONDS", 3600)
        player.press("n")
        assert moves.win(player).is_best and counts(player) == [(2, 1)]
    assert warnings(player) == []
    assert codes(data_dir) == [*played, player.session.code]


def test_closing_asks_first_while_an_ending_cannot_be_written(launch, data_dir, monkeypatch):
    player, left = launch(BEGINNER), []
    played = [lose(player)]
    assert player.app.may_close(lambda: left.append(True))
    with locked(data_dir, monkeypatch):
        played += [lose(player), lose(player)]
        player.press("n")
        moves.deal(player)
        assert not player.app.may_close(lambda: left.append(True))
        assert "you lose 2 finished games and the game in play" in shown(player)
        assert "database is locked" in shown(player)
        player.click("Try again")
        assert "It failed again" in shown(player) and not left
        player.click("Close anyway")
        assert left == [True]
    player.press("enter")
    assert left == [True, True] and codes(data_dir) == played


def test_a_newer_database_is_left_alone(launch, data_dir):
    lose(launch(BEGINNER))
    rows(data_dir, "PRAGMA user_version = 99")
    before, player = (data_dir / DATABASE).read_bytes(), launch(BEGINNER)
    assert warnings(player) == [f"{DATABASE} is from a newer version, and is left alone."]
    moves.win(player)
    player.press("ctrl+h")
    assert "newer version" in top(player).remark and len(top(player).listing) == 1
    assert not player.app.may_close(print) and "you lose 1 finished game" in shown(player)
    player.app.close()
    assert (data_dir / DATABASE).read_bytes() == before


def test_a_new_step_of_the_schema_keeps_the_games(launch, data_dir, monkeypatch):
    (player := launch(BEGINNER)).app.close()
    code = lose(player)
    player.app.close()
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, ("CREATE TABLE solved (name TEXT)",)))
    profile = Profile(data_dir)
    profile.database.execute("INSERT INTO solved VALUES (?)", "kites")
    profile.close()
    assert (codes(data_dir), rows(data_dir, "SELECT * FROM solved")) == ([code], [("kites",)])


# Damage


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("not a database" * 20),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "pages": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(99_999, b"\xff")),
    "foreign": foreign,
    "no table": lambda path: rows(path.parent, "DROP TABLE saves"),
}


@pytest.mark.parametrize("is_in_play", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_kept_and_its_games_come_back(launch, data_dir, damage, is_in_play):
    player = launch(BEGINNER)
    played = [lose(player), lose(player)]
    player.app.close()
    DAMAGE[damage](data_dir / DATABASE)
    before = (data_dir / DATABASE).read_bytes()
    player = player if is_in_play else launch()
    played.append(lose(player))
    (told,) = warnings(player)
    assert "kept as games.damaged-1.sqlite. Games recovered: 2." in told
    assert (data_dir / "games.damaged-1.sqlite").read_bytes() == before
    assert codes(data_dir) == played


def test_a_file_of_no_bytes_gives_a_warning(launch, data_dir):
    (data_dir / DATABASE).touch()
    (told,) = warnings(launch())
    assert told.endswith("Games recovered: 0. Not readable: unknown.")


@pytest.mark.slow
def test_every_page_that_is_lost_costs_only_its_own_rows(data_dir):
    fill(data_dir, 60)
    rows(data_dir, "VACUUM")  # No page is then free.
    (data_dir / BACKUP).unlink()
    whole, everything = (data_dir / DATABASE).read_bytes(), set(stored(data_dir))
    kept = []
    for start in range(4096, len(whole), 4096):
        (data_dir / DATABASE).write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        profile = Profile(data_dir)
        profile.flush()
        (told,) = profile.send_warnings_to(print)
        kept.append(len(games := set(profile.history.everything())))
        assert games <= everything and told.endswith(f"Not readable: {60 - len(games)}.")
    # The table's root loses them all, and its leaves lose each of them once.
    assert sum(60 - count for count in kept) == 2 * 60


@pytest.mark.parametrize("backed_up", [0, 175, 180])
def test_a_database_with_its_end_cut_off_is_salvaged_with_its_backup(launch, data_dir, backed_up):
    fill(data_dir, 180)
    path = data_dir / DATABASE
    with closing(sqlite3.connect(shutil.copyfile(path, data_dir / BACKUP))) as backup, backup:
        backup.execute("DELETE FROM games WHERE number > ?", [backed_up])
        backup.execute("DELETE FROM saves WHERE key NOT IN (SELECT key FROM games)")
    path.write_bytes(path.read_bytes()[:-4096])
    (told,) = warnings(launch())
    games, with_moves = len(stored(data_dir)), len(codes(data_dir))
    assert with_moves >= max(171, backed_up) and f"Not readable: {180 - games}." in told


def test_a_garbled_save_comes_back_from_the_backup_and_does_not_get_into_it(launch, data_dir):
    fill(data_dir, 1)
    ((save,),) = rows(data_dir, "SELECT save FROM saves")
    path = data_dir / DATABASE
    path.write_bytes(path.read_bytes().replace(save[50:70], bytes(20)))
    lose(player := launch(BEGINNER))
    player.app.close()
    assert warnings(player)[0].endswith("Games recovered: 2. Not readable: 0.")
    assert in_backup(data_dir) == 2
    assert (save,) in rows(data_dir, "SELECT save FROM saves")


def test_a_missing_database_comes_back_from_its_backup(launch, data_dir):
    player = launch(BEGINNER)
    played = [lose(player), lose(player)]
    player.app.close()
    (data_dir / DATABASE).unlink()
    assert warnings(launch()) == [f"{DATABASE} was missing, and its backup gave back 2 games."]
    assert codes(data_dir) == played


def in_backup(folder):
    with closing(sqlite3.connect(folder / BACKUP)) as backup:
        return backup.execute("SELECT count(*) FROM games").fetchone()[0]


def test_the_backup_follows_every_few_minutes(launch, data_dir, monkeypatch):
    player, found = launch(BEGINNER), []
    for seconds in (300, 300, -1):
        monkeypatch.setattr(database, "BACKUP_SECONDS", seconds)
        lose(player)
        found.append(in_backup(data_dir))
    assert found == [1, 1, 3]


def test_an_emptier_database_does_not_replace_the_backup(launch, data_dir):
    fill(data_dir, 1)
    fewer = (data_dir / DATABASE).read_bytes()
    player = launch(BEGINNER)
    lose(player), lose(player)
    player.app.close()
    (data_dir / DATABASE).write_bytes(fewer)
    lose(player := launch())
    player.app.close()
    assert (len(codes(data_dir)), in_backup(data_dir)) == (2, 3)
