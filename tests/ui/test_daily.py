"""The daily board: its dealing, its calendar, its file and its line of text."""

import json
import os
import subprocess
import sys
import textwrap
import zlib
from collections import Counter
from datetime import date, datetime, timedelta, timezone
from itertools import pairwise
from pathlib import Path

import penrose
import pytest
from oracles.reasoning import count_stalls
from oracles.rules import PlainGame
from penrose._cli import _parser, main
from penrose._cli.play import choose_opening
from penrose.ui.features.daily import schedule as daily
from penrose.ui.session.daily_run import AIDS, DailyRun, DailyTime, read_result, result_line
from penrose.ui.store.days import Day, Days, Win, read_days
from penrose.ui.store.profile import Profile
from penrose.ui.store.shelf import MOST_GAMES
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE, board_area
from penrose.ui.toolkit.local_time import local_text
from properties.storm import Canvas

from .headless import Player
from .moves import deal, lose, mined_tiles, safe_tiles, settle, win
from .situations import pressed, shown, thought, top, touch
from .test_legibility import check_sheet

SAMPLES = Path(__file__).parents[1] / "samples"
MONDAY = date(2027, 3, 1)
DAY = timedelta(1)
TODAY = MONDAY + 2 * DAY


@pytest.fixture(autouse=True)
def set_date(monkeypatch):
    def to(day):
        monkeypatch.setattr(daily, "today", lambda: day)

    to(TODAY)
    return to


def opened(player, *keys):
    player.press("ctrl+d", *keys, "enter")
    settle(player)
    shown(player)
    player.model.clock.note_drawn()
    return player


def pasted(player, text):
    player.host.clipboard = text
    player.press("ctrl+v")
    settle(player)
    player.model.clock.note_drawn()
    return player


def line_for(day, tenths=1000, aids=()):
    return result_line(day, DailyTime(tenths, aids), daily.board_of(day).code)


def streak(player):
    return player.app.dailies.days.streak(daily.today())


# Dealing


def test_every_platform_deals_these_boards():
    """A release may change them, but then it must do so everywhere."""
    codes = " ".join(daily.board_of(MONDAY + n * DAY).code for n in range(7))
    assert zlib.crc32(codes.encode()) == 0xD4152CC7


def test_the_locale_and_the_hash_seed_make_no_difference():
    script = "from penrose.ui.features.daily.schedule import *; "
    script += "print(board_of(date(2027, 3, 3)).code)"
    changes = {"PYTHONHASHSEED": "77", "LC_ALL": "C", "TZ": "XYZ-14"}
    code = subprocess.check_output([sys.executable, "-c", script], env=os.environ | changes)
    assert code.decode().strip() == daily.board_of(TODAY).code


def test_tilings_rotate_and_the_two_soft_ones_keep_to_mondays():
    days = [MONDAY + n * DAY for n in range(29 * 7 * 4)]
    names = [daily.tiling_of(day) for day in days]
    assert Counter(names) == dict.fromkeys(penrose.Tiling.names(), 28)
    assert all(len(set(names[n : n + 14])) == 14 for n in range(len(names) - 14))
    soft = {day.weekday() for day in days if daily.tiling_of(day) in ("rhombille", "triakis")}
    assert soft == {0}


@pytest.mark.slow
def test_boards_and_puzzles_take_turns_and_each_grow_harder():
    """`benches/daily.py` does this for a whole year."""
    means = []
    for weekday in range(7):
        boards = [daily.board_of(MONDAY + (7 * week + weekday) * DAY) for week in range(5)]
        solutions = [penrose.solve(board) for board in boards]
        assert all(solution.solved for solution in solutions)
        for board in boards:
            assert isinstance(board, penrose.Puzzle) == (weekday in (1, 3, 5))
            if isinstance(board, penrose.Board):
                game = PlainGame(board)
                assert 3 * (len(game.clues) - len(game.hidden)) <= len(game.clues) - len(game.mines)
        means.append([sum(s.stalls[kind] for s in solutions) / 5 for kind in ("deep", "pair")])
    assert means[0] == [0, 0] and means[5][0] >= 2 and means[6][0] >= 3
    assert all(a < b for a, b in [*pairwise(means[::2]), *pairwise(means[1::2])])
    assert count_stalls(daily.board_of(TODAY))["pair"] >= 8


# Playing


def test_the_clock_waits_for_the_first_frame_that_shows_the_board(launch):
    player = launch("--daily")
    assert (player.game.board, len(player.game.moves)) == (daily.board_of(TODAY), 1)
    player.host.advance(3)
    player.app.on_visible(False)
    player.app.draw(Canvas(player.host))
    player.app.on_visible(True)
    player.host.advance(3)
    assert player.model.clock.elapsed == 0
    player.app.draw(Canvas(player.host))
    player.host.advance(2)
    assert player.model.clock.elapsed == 2


def test_a_win_is_kept_apart_from_the_statistics_and_the_settings(launch, data_dir):
    player = opened(launch("--tiling hat --plain"))
    setup = player.session.next_spec
    win(player, 61.25)
    assert "Cleared in 1:01.2" in shown(player) and "Streak: 1 day" in shown(player)
    player.click("Copy result")
    assert player.host.clipboard == (
        f"Penrose daily 2027-03-03, cleared in 1:01.2, clean. {player.game.board.code}"
    )
    player.flush()
    profile = Profile(data_dir)
    assert not profile.history.records() and profile.settings.value.spec == setup
    assert profile.database.read(read_days)[TODAY].win.time == DailyTime(612, is_clean=True)


@pytest.mark.parametrize(
    ("aid", "words"),
    [
        (lambda p: thought(p, "h").press("escape"), "with hints"),
        (lambda p: thought(p, "o"), "with the odds"),
        (lambda p: (lose(p), p.press("z")), "with undo and gambles"),
        (lambda p: (lose(p), p.click("Try again")), "with a restart and gambles"),
        (lambda p: (lose(p), p.press("n"), opened(p)), "with a restart"),
        (
            lambda p: (lose(p), p.press("z"), thought(p, "h", "escape")),
            "with hints, undo and gambles",
        ),
    ],
)
def test_a_time_says_what_helped(aid, words):
    player = opened(Player())
    aid(player)
    win(player)
    player.press("ctrl+c")
    assert f" {words}. penrose" in player.host.clipboard
    assert words.split()[1].strip(",") in shown(player).lower() and streak(player) == 1


@pytest.mark.parametrize(("errs", "words"), [(False, ", clean"), (True, " with mistakes")])
def test_a_daily_puzzle_is_shared_and_marked_as_clean_or_not(set_date, errs, words):
    set_date(day := MONDAY + DAY)
    player = opened(Player())
    if errs:
        player.model.moves.reveal(mined_tiles(player.game)[0])
    win(player, 90)
    line = pressed(player, "ctrl+c").host.clipboard
    assert line == f"Penrose daily {day}, cleared in 1:30.0{words}. {daily.board_of(day).code}"
    assert f"1:30.0{words}." in shown(pressed(player, "ctrl+d"))
    friend = pasted(Player(), line)
    assert friend.game.puzzle == player.game.puzzle
    assert friend.session.attempt.daily_run.to_beat == player.app.dailies.days[day].win.time


def test_odds_that_were_on_are_not_held_against_the_daily():
    player = thought(opened(thought(Player().begin(), "o")))
    assert player.session.attempt.daily_run.aids == ()


def test_the_first_result_stands():
    player = opened(Player())
    win(player, 90)
    win(opened(player), 5)
    assert player.app.dailies.days[TODAY].win.time == DailyTime(900, is_clean=True)
    assert "first result stands" in shown(player)


@pytest.mark.parametrize("way", ["", "--daily", "new game", "other options"])
def test_an_unfinished_daily_comes_back_as_the_daily(launch, way):
    player = opened(launch())
    player.model.moves.flag(mined_tiles(player.game)[0])
    player.host.advance(20)
    thought(player, "h", "escape")
    moves = player.game.moves
    if way == "new game":
        player.press("n")
    player.app.close()
    if way == "other options":
        player = launch("--tiling hat").begin()
        player.flush()
        opened(player)
    else:
        player = opened(launch()) if way == "new game" else launch(way)
    assert player.game.moves == moves and player.model.clock.elapsed == 20
    win(player, 0)
    assert player.app.dailies.days[TODAY].win.time == DailyTime(200, ("hint",))


def test_an_unfinished_daily_outlasts_any_number_of_other_games(launch):
    player = opened(launch("--level beginner"))
    player.model.moves.flag(mined_tiles(player.game)[0])
    moves = player.game.moves
    for _ in range(MOST_GAMES + 2):
        deal(pressed(player, "n"))
    player.app.close()
    assert opened(launch()).game.moves == moves


def test_the_daily_option_keeps_another_unfinished_game(launch):
    first = launch("--level expert").begin()
    first.app.close()
    player = launch("--daily")
    player.flush()
    player.press("b")
    settle(player)
    assert player.game.board == first.game.board


def test_the_daily_option_fixes_the_board(capsys):
    assert main(["play", "--daily", "--tiling", "hat"]) == 2
    assert "--tiling cannot be used with --daily" in capsys.readouterr().err


def test_a_double_click_in_the_calendar_makes_no_move():
    player = Player()
    player.press("ctrl+d")
    player.click(TODAY.isoformat())
    settle(player)
    player.click(mined_tiles(player.game)[0])
    player.host.advance(0.5)
    player.click(safe_tiles(player.game)[0])
    assert (player.game.status, len(player.game.moves)) == ("playing", 2)


# The calendar and the streak


def test_a_past_day_is_played_but_joins_no_streak():
    player = Player()
    player.press("ctrl+d")
    touch(player, MONDAY.isoformat())
    assert "does not count toward your streak" in shown(player)
    touch(player, "Play")
    settle(player)
    win(player)
    assert player.game.board == daily.board_of(MONDAY)
    assert streak(player) == 0 and "not part of a streak" in shown(player)
    player.press("ctrl+d", "left", "left", "ctrl+c")
    assert read_result(player.host.clipboard).day == MONDAY


def test_no_future_day_can_be_chosen(set_date):
    player = Player()
    player.press("ctrl+d", "right", "down", "pagedown")
    assert top(player).chosen == TODAY and not top(player).control((TODAY + DAY).isoformat())
    player.press("pageup", "up")
    assert top(player).chosen == date(2027, 1, 27)
    player.press("home")
    set_date(MONDAY)
    assert top(player).chosen == MONDAY
    set_date(TODAY + DAY)
    assert top(player).control((TODAY + DAY).isoformat())


@pytest.mark.parametrize(("late", "expected"), [(0, 1), (1, 1), (2, 0)])
def test_midnight_does_not_cut_a_game_short(set_date, late, expected):
    player = opened(Player())
    set_date(TODAY + late * DAY)
    win(player)
    assert player.app.dailies.days.best_streak == expected


def test_a_streak_lasts_through_today_and_survives_a_clock_set_back():
    done = {n: Day(win=Win(DailyTime(1), "", on_time=n != 4)) for n in range(7)}
    days = Days({MONDAY + n * DAY: each for n, each in done.items()})
    assert [days.streak(MONDAY + n * DAY) for n in (-9, 2, 3, 4, 6, 7, 8)] == [0, 4, 4, 4, 2, 2, 0]
    assert days.best_streak == 4


def test_a_streak_stands_while_yesterdays_board_can_still_count(set_date):
    win(player := opened(Player()))
    set_date(TODAY + DAY)
    opened(player)
    assert [player.app.dailies.days.streak(TODAY + n * DAY) for n in (1, 2, 3)] == [1, 1, 0]
    set_date(TODAY + 2 * DAY)
    assert "Streak: 1 day" in shown(pressed(player, "ctrl+d"))
    win(pressed(player, "escape"))
    assert "Streak: 2 days" in shown(player)


def test_an_open_calendar_is_drawn_anew_at_midnight(set_date):
    player = pressed(Player(), "ctrl+d")
    before = player.host.redraws
    player.host.advance(5)
    assert player.host.redraws == before
    set_date(TODAY + DAY)
    player.host.advance(1)
    assert player.host.redraws > before


@pytest.mark.system
def test_today_follows_the_time_zone_while_the_game_runs(monkeypatch):
    monkeypatch.undo()
    with monkeypatch.context() as patch:
        for zone, hours in [("AAA-14", 14), ("BBB12", -12)]:  # Never on the same date.
            patch.setenv("TZ", zone)
            there = timezone(timedelta(hours=hours))
            before, found, after = datetime.now(there), daily.today(), datetime.now(there)
            assert before.date() <= found <= after.date()
            assert local_text("%H", 0) == f"{hours % 24:02}"
    daily.today()  # Back to the machine's zone.


# The file


def test_two_windows_keep_each_others_days(launch, data_dir):
    first, second, third = opened(launch()), opened(launch(), "left"), opened(launch())
    for player, seconds in ((first, 30), (second, 20), (third, 10)):
        win(player, seconds)
        player.flush()
    days = Profile(data_dir).database.read(read_days)
    assert [days[day].win.time.tenths for day in (TODAY, TODAY - DAY)] == [300, 200]


def test_the_sample_save_is_read(launch, data_dir):
    (data_dir / "game.json").write_bytes((SAMPLES / "daily-game-v2.json").read_bytes())
    attempt = launch().session.attempt
    assert attempt.daily_run == DailyRun(MONDAY + DAY, ("hint",), DailyTime(1000, ("undo",)))
    assert attempt.unranked == "daily"


@pytest.mark.parametrize(
    "row",
    [7, {}, {"day": "2027-02-30"}, {"win": 1}, {"win": {"code": "", "on_time": True}}, {"game": 1}],
)
def test_a_damaged_file_is_set_aside(launch, data_dir, row):
    sound = json.loads((SAMPLES / "daily-v1.json").read_text())["days"][0]
    row = sound | row if row and row != 7 else row
    (data_dir / "daily.json").write_text(json.dumps({"version": 1, "days": [row]}))
    player = pressed(launch(), "ctrl+d")
    assert "Streak: 0" in shown(player)
    player.flush()
    assert (data_dir / "old-files" / "daily.json").exists()


# The line


@pytest.mark.parametrize(
    "chat",
    [
        lambda line: line,
        lambda line: f"[10:32:07] Ann: beat this!! {line} :)\n[10:33] Bo: 1:02.3?",
        lambda line: textwrap.indent(textwrap.fill(line, 24), "> ").replace("\n", "\r\n"),
        lambda line: f"“{line.upper()}”",
        lambda line: line.replace(" ", "\xa0").replace("1:02:03.4", "**1:02:03.4**"),
        lambda line: f"```\n{line}\n```\n> {line.replace('1:02:', '2:02:')}",
    ],
)
def test_a_line_is_read_as_a_chat_delivers_it(chat):
    time = DailyTime(37234, tuple(AIDS))
    text = chat(line_for(MONDAY, time.tenths, time.aids))
    assert read_result(text) == DailyRun(MONDAY, (), time)
    assert penrose.Board.from_code(text) == daily.board_of(MONDAY)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(90, "10.0 s faster than"), (100.05, "A tie with"), (200, "1:40.0 slower than")],
)
def test_the_ending_compares_with_the_pasted_time(seconds, words):
    player = pasted(Player(), line_for(TODAY, aids=("undo",)))
    assert "To beat: 1:40.0 Set with undo" in shown(player)
    win(player, seconds)
    assert f"{words} 1:40.0 with undo" in shown(player) and streak(player) == 1


def test_a_line_pasted_in_mid_game_only_sets_the_time_to_beat():
    player = opened(Player())
    player.model.moves.flag(mined_tiles(player.game)[0])
    game = player.game
    assert pasted(player, line_for(TODAY)).game is game
    assert player.session.attempt.daily_run == DailyRun(TODAY, (), DailyTime(1000))


@pytest.mark.parametrize("day", [TODAY, TODAY + DAY])
def test_tomorrows_board_or_another_releases_is_only_shared(day):
    board = daily.board_of(TODAY + DAY)
    player = pasted(Player(), result_line(day, DailyTime(1000), board.code))
    win(player)
    assert player.game.puzzle == board and "faster than 1:40.0" in shown(player)
    assert player.app.dailies.days == Days()


def test_a_damaged_line_leaves_the_game_and_a_damaged_date_leaves_the_board():
    player = Player()
    assert "Cannot paste" in shown(pasted(player, line_for(TODAY)[:-3]))
    assert player.game.status == "ready"
    pasted(player, line_for(TODAY).replace("03-03", "02-30"))
    assert (player.game.board, player.session.attempt.daily_run) == (daily.board_of(TODAY), None)


def test_the_command_plays_a_line():
    arguments = _parser().parse_args(["play", "--code", line_for(TODAY)])
    _, game, attempt = choose_opening(arguments, Profile())
    assert (game.board, attempt.daily_run.to_beat) == (daily.board_of(TODAY), DailyTime(1000))


@pytest.mark.slow
@pytest.mark.parametrize("aids", [(), ("retry",), tuple(AIDS)])
def test_the_smallest_window_has_room_for_it_all(aids):
    player = pasted(Player(size=MINIMUM_SIZE), line_for(TODAY, 9999, aids))
    for aid in aids:
        player.session.mark_assisted(aid)
    for step in (shown, lose, lambda p: p.press("z"), lambda p: win(p, 754)):
        step(player)
        check_sheet(player, player.app.status)
        board = board_area(player.app.stack.window)
        assert not any(widget.rect.overlaps(board) for widget in player.app.status.widgets)
    player.press("ctrl+d")
    for _ in range(35):
        check_sheet(player, top(player))
        player.press("left")
