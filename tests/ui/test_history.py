"""Every finished game is kept, with its board and the time of each move."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from oracles.rules import clicks_to_clear
from penrose import Board, Game, Tiling, deal, page
from penrose._spec import GameSpec
from penrose.ui.features.records.export import as_text
from penrose.ui.features.records.times_chart import Chart
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.category import Category
from penrose.ui.store.exports import export_folder
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit.widgets.basic import Label

from . import moves
from .headless import Player
from .many_games import fill

SAMPLES = Path(__file__).parents[1] / "samples"
BEGINNER = "--level beginner"


def stored(folder):
    """The games as another process would find them, the oldest first."""
    (profile := Profile(folder)).flush()
    return profile.history.everything()[::-1]


def recording(folder, place=-1):
    return Profile(folder).history.recording(stored(folder)[place].key)


def top(player):
    player.app.stack.arrange()
    return player.app.stack.layers[-1]


def words(player):
    return [each.text for each in top(player).widgets if isinstance(each, Label)]


def wait(player):
    dialog = top(player)
    while dialog.is_busy:
        player.host.run_posted()


def win_slowly(player, pace=1.0):
    if player.game.board is None:
        moves.deal(player)
    while player.game.status == "playing":
        player.host.advance(pace)
        player.model.moves.reveal(moves.safe_tiles(player.game)[0])
    return player.app.scoreboard.result


def test_a_game_is_kept_with_its_board_and_timed_moves(launch, data_dir):
    player = launch(BEGINNER)
    player.model.moves.flag(0)
    player.model.moves.flag(0)
    win_slowly(player, 1.5)
    player.flush()
    (entry,), kept, played = stored(data_dir), recording(data_dir), player.game.moves[2:]
    assert (kept.board, kept.moves) == (player.game.board, played)
    assert kept.times == [1.5 * step for step in range(len(played))]
    assert (entry.is_ranked, entry.counted, entry.seconds) == (True, True, kept.times[-1])
    assert Board.from_code(entry.code) == kept.board
    assert entry.efficiency == clicks_to_clear(kept.board) / len(player.game.moves)


def test_undone_and_idle_clicks_count_and_each_ending_is_kept_once(launch, data_dir):
    player = moves.deal(launch(BEGINNER))
    player.host.advance(2)
    player.model.moves.flag(player.game.board.start)
    moves.lose(player)
    player.press("z", "y", "z")
    win_slowly(player)
    player.flush()
    loss, win = stored(data_dir)
    assert [(each.won, each.counted) for each in (loss, win)] == [(False, True), (True, False)]
    assert (loss.clicks, win.clicks) == (3, len(player.game.moves) + 3)
    assert recording(data_dir).times[:3] == [0, 3, 4]


def test_a_resumed_game_keeps_the_times_of_its_earlier_moves(launch, data_dir):
    player = moves.deal(launch(BEGINNER))
    for seconds, tile in zip((3, 8), moves.mined_tiles(player.game)[1:], strict=False):
        player.host.advance(seconds)
        player.model.moves.flag(tile)
    player.app.close()
    player = launch()
    player.host.advance(1)
    moves.lose(player)
    player.flush()
    assert recording(data_dir).times == [0, 3, 11, 12]
    assert recording(data_dir).longest_thinks() == [2, 1]


@pytest.mark.parametrize(
    "name", ["window-game-v1", "window-game-v2", "game-v1", "custom-game-v1", "map-game-v2"]
)
def test_old_files_carry_over_and_an_untimed_game_replays(launch, data_dir, name):
    shutil.copy(SAMPLES / f"{name}.json", data_dir / "game.json")
    shutil.copy(SAMPLES / "statistics-v1.json", data_dir / "statistics.json")
    player = launch()
    old_moves, old_records = player.game.moves, player.app.scoreboard.statistics
    assert old_moves == Game.load(SAMPLES / f"{name}.json").moves
    player.host.advance(4)
    mine = next(tile for tile in moves.mined_tiles(player.game) if not player.game.flags[tile])
    player.model.moves.reveal(mine)
    player.flush()
    kept, (entry,) = recording(data_dir), stored(data_dir)
    assert kept.board == player.game.board
    assert kept.game_at(kept.last).moves == [*old_moves, ("reveal", mine)]
    assert kept.times == sorted(kept.times) and kept.times[-1] == pytest.approx(entry.seconds, 1e-3)
    assert set(kept.longest_thinks()) <= {kept.last}
    others = {each for each in old_records if each.category != entry.category}
    assert others <= set(Profile(data_dir).history.records())


def test_the_sample_history_is_read_and_added_to(launch, data_dir):
    shutil.copy(SAMPLES / "history-v1.sqlite", data_dir / "history.sqlite")
    player = launch(BEGINNER)
    moves.lose(player)
    player.flush()
    found = [(each.category.tiling, each.won, each.unranked) for each in stored(data_dir)]
    assert found[:3] == [("hat", True, None), ("grid", False, None), ("custom", True, "unknown")]
    for place, entry in enumerate(stored(data_dir)):
        kept = recording(data_dir, place)
        assert kept.game_at(kept.last).status == ("won" if entry.won else "lost")
    assert place == 3
    assert recording(data_dir, 0).times[:3] == [0, 1.5, 3]


def test_the_sample_save_keeps_its_times(launch, data_dir):
    shutil.copy(SAMPLES / "window-game-timed-v1.json", data_dir / "game.json")
    attempt = launch().session.attempt
    assert (attempt.times, attempt.wasted_clicks) == ((2500, 5000), 1)


@pytest.mark.parametrize("how", ["--seed 5", f"--code {deal(Tiling('p3', 80), 12, seed=1).code}"])
def test_only_the_first_finish_of_a_shared_or_seeded_board_counts(launch, how):
    for is_first in (True, False):
        player = launch(how)
        moves.settle(player)
        result = win_slowly(player)
        player.app.close()
        assert (result.is_counted, result.is_ranked) == (is_first, False)
    assert result.why_unranked == "you have finished this board before"
    (record,) = player.app.scoreboard.statistics
    assert (record.played, record.won, record.streak, record.best_seconds) == (1, 1, 1, None)


def test_a_board_is_known_from_any_first_click_and_after_a_loss():
    moves.lose(player := Player(level="beginner"))
    board = player.game.board
    other_start = Board(board.tiling, board.mines, moves.safe_tiles(player.game)[0])
    player.host.clipboard = other_start.code
    player.press("ctrl+v")
    moves.settle(player)
    assert not moves.win(player).is_counted


def test_a_game_that_is_taken_back_after_its_mines_were_shown_is_not_counted():
    player = moves.deal(Player())
    player.press("r")
    moves.lose(player)
    player.press("b")
    result = moves.win(player)
    assert not (result.is_counted or result.is_ranked)


@pytest.mark.parametrize(("reason", "kept"), [("lesson", 0), ("daily", 1), ("replay", 1)])
def test_only_lessons_stay_out(reason, kept):
    player = Player(level="beginner", attempt=Attempt(GameSpec(level="beginner"), Origin(reason)))
    moves.win(player)
    assert len(player.app.scoreboard.history.listing()) == kept


def test_averages_and_the_chart(launch):
    player, results, clicks = launch(BEGINNER), [], 0
    for pace in (1, 3, 2):
        results.append(win_slowly(player, pace))
        clicks += len(player.game.moves)
        player.press("n")
    player.session.mark_assisted("hint")
    unranked = win_slowly(player, 50)
    player.flush()
    seconds, bbbv = (sum(getattr(each, name) for each in results) for name in ("seconds", "bbbv"))
    player.press("s")
    assert f"avg {bbbv / seconds:.2f}" in words(player)
    player.click("Chart 1")
    (chart,) = (each for each in top(player).widgets if isinstance(each, Chart))
    assert [win.seconds for win in chart.wins] == [each.seconds for each in (*results, unranked)]
    assert chart.mean == pytest.approx(seconds / 3)
    assert f"{bbbv / clicks:.0%}" in words(player)


@pytest.mark.slow
def test_a_long_list_builds_only_what_shows_and_reaches_every_game(launch, data_dir):
    fill(data_dir, 1000)
    player = launch()
    player.press("ctrl+h")
    assert len(top(player).widgets) < 200
    player.press(*["down"] * 150)
    assert top(player).focus == "Game 150"
    player.press("end")
    player.click("Game 1000")
    wait(player)
    assert top(player).playback.is_playing


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", 'a",=1', "a\r\n=1", "a;=1", "\0=1"]
)
def test_the_export_keeps_text_as_text(launch, data_dir, text):
    player = moves.deal(launch(BEGINNER))
    player.app.close()
    save = json.loads((data_dir / "game.json").read_text())
    save["window"] |= {"unranked": text, "id": text}
    (data_dir / "game.json").write_text(json.dumps(save))
    player = launch()
    win_slowly(player)
    player.flush()
    player.press("s", "e")
    wait(player)
    (path,) = data_dir.glob("*.csv")
    content = path.read_text("utf-8-sig")
    (row,) = csv.DictReader(content.splitlines())
    assert row["unranked"] == as_text(text)
    assert (row["tiling"], row["result"], row["tiles"]) == ("p3", "won", "80")
    assert Board.from_code(row["code"]) == player.game.board
    for separator in ",;\t":
        for cells in csv.reader(content.splitlines(), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_the_export_overwrites_nothing_and_says_where_it_is(launch, data_dir):
    moves.lose(player := launch(BEGINNER))
    player.press("ctrl+h")
    for _ in range(2):
        for path in data_dir.glob("*.csv"):
            path.write_text("mine")
        player.click("Export CSV")
        wait(player)
    second, first = sorted(data_dir.glob("*.csv"), key=str)
    assert first.read_text() == "mine"
    assert str(second).replace(" ", "") in "".join(words(player)).replace(" ", "")


def test_the_export_goes_to_the_downloads(monkeypatch, tmp_path):
    monkeypatch.delenv("PENROSE_DATA_DIR")
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    assert export_folder() == tmp_path


def test_one_senseless_row_spoils_no_other(launch, data_dir):
    shutil.copy(SAMPLES / "games-v1.sqlite", path := data_dir / "games.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET clicks = 'some', kind = '[' WHERE kind LIKE '%hat%'")
        database.execute("UPDATE saves SET save = x'00'")
    player = launch()
    assert list(player.app.scoreboard.history.totals()) == [Category("p3", "beginner")]
    player.press("ctrl+h", "enter")
    wait(player)
    assert "This game cannot be read." in words(player)
    assert "Cannot open that game" in top(player).remark


def test_the_start_imports_neither_the_migration_nor_the_viewer(data_dir):
    script = "import sys, penrose.ui.shell.app, penrose.ui.store.profile as p; "
    script += "p.Profile(p.Path('.')).flush()"
    script += "; print([m for m in sys.modules if m.endswith(('migration', 'viewer'))])"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=data_dir.parent, text=True)
    assert found.strip() == "[]"


def test_the_board_in_play_is_saved_as_a_page_under_a_new_name(launch, data_dir):
    player = launch("--tiling p3 --level beginner")
    player.press("ctrl+s")
    assert "until the first click" in player.app.messages.current
    player.begin()
    for name in ("penrose-p3.html", "penrose-p3-2.html"):
        player.press("ctrl+s")
        while "Saving" in player.app.messages.current:
            player.host.run_posted()
        assert player.app.messages.current == f"Saved as {data_dir / name}"
        assert (data_dir / name).read_text("utf-8") == str(page(player.model.session.game.board))
