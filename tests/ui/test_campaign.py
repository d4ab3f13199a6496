"""The campaign: its puzzles, its map, and what it keeps."""

import zlib
from itertools import pairwise

import numpy as np
import penrose
import pytest
from oracles.puzzles import level_and_stalls
from penrose._theme import DARK
from penrose.ui.features.campaign.chapters import chapters, entries
from penrose.ui.features.campaign.map import PuzzleCard
from penrose.ui.store.shelf import MOST_GAMES
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE, board_area
from penrose.ui.toolkit.graphics.rect import Rect

from .desktop import GameWindow, wait_for
from .headless import Player
from .moves import deal, win
from .situations import mistaken, pressed, settled, shown, top, touch
from .test_legibility import check_sheet
from .test_window import near
from .watcher import Watcher

PUZZLES = [entry for entry in entries() if entry.lesson is None]


def opened(player, entry):
    player.app.campaign.open(entry)
    return settled(player)


def cards(player):
    found = [each for each in top(pressed(player, "f3")).widgets if isinstance(each, PuzzleCard)]
    player.press("escape")
    return found


def marks(player):
    return {card.name: card.mark for card in cards(player) if card.mark}


def test_released_puzzles_stay_as_they_are():
    """Progress is stored by name. New puzzles may follow."""
    assert len({entry.name for entry in entries()}) == len(entries())
    text = " ".join(f"{entry.name} {entry.code}" for entry in PUZZLES[:60])
    assert zlib.crc32(text.encode()) == 0x77862A75


@pytest.mark.slow
@pytest.mark.parametrize("entry", PUZZLES[5::6], ids=lambda entry: entry.name)
def test_a_sat_solver_finds_what_ours_does(entry):
    puzzle = penrose.Puzzle.from_code(entry.code)
    assert level_and_stalls(puzzle) == (puzzle.logic, penrose.solve(puzzle).stalls)


def test_each_has_short_proofs_and_the_chapters_rise():
    def effort(entry):
        solution = penrose.solve(penrose.Puzzle.from_code(entry.code))
        sizes = [len(s.clues) + len(s.totals) + s.uses_counter for s in solution.steps]
        assert solution.solved and max(sizes) <= 5
        return sum(size**2 for size in sizes)

    efforts = [sum(map(effort, chapter.entries)) for chapter in chapters()[1:]]
    assert all(easier < harder for easier, harder in zip(efforts, efforts[2:], strict=False))
    assert all(easier < harder for easier, harder in pairwise(efforts[-4:]))


@pytest.mark.parametrize("way", ["mouse", "touch", "keys"])
def test_the_map_opens_a_puzzle_and_a_win_leads_on(way):
    player = Player(size=MINIMUM_SIZE)
    if way == "keys":
        player.press("f3", "down", "down", "enter")
    for name in ("Campaign", "Threshold") if way != "keys" else ():
        player.click(name) if way == "mouse" else touch(player, name)
    assert "Threshold, Campaign" in settled(player).host.title
    win(player)
    assert "Honeycomb, Campaign" in settled(pressed(player, "enter")).host.title
    assert marks(player) == {"Threshold": "gem"} and not player.app.scoreboard.statistics


@pytest.mark.parametrize("keys", ["", "r"])
def test_leaving_wipes_no_mistake_but_a_later_solve_can_be_clean(launch, keys):
    player = pressed(mistaken(opened(launch("--level beginner"), PUZZLES[0])), *keys)
    for _ in range(MOST_GAMES + 1):
        deal(pressed(player, "n"))
    player.app.close()
    player = launch()
    for mark in ("check", "gem"):
        win(opened(player, PUZZLES[0]))
        assert marks(player) == {"Threshold": mark}
    win(mistaken(opened(player, PUZZLES[0])))
    assert marks(player) == {"Threshold": "gem"}


@pytest.mark.slow
def test_there_is_more_than_one_way_on_to_the_very_end():
    player = Player(size=MINIMUM_SIZE)
    campaign, board = player.app.campaign, board_area(player.app.stack.window)
    for solved in range(len(entries())):
        ways = campaign.ways_on()
        assert len(ways) > 1 and not campaign.is_solved(ways[0])
        opened(player, ways[0])
        for step in (shown, lambda p: p.session.mark_assisted("hint"), win):
            step(player)
            player.app.stack.arrange()
            assert not any(widget.rect.overlaps(board) for widget in player.app.status.widgets)
        if ways[0].lesson == 1 or ways[0].lesson == 2:  # These two want a flag and a chord.
            player.app._profile.database.execute(
                "INSERT INTO lessons VALUES (?, 0)", player.app.lessons.lesson.name
            )
        check_sheet(player, player.app.bar)
        assert sum(map(campaign.is_solved, entries())) == solved + 1
    assert top(pressed(player, "enter")).title == "Campaign"


def play_by_the_hints_pictures(watcher, window, look=lambda: None):
    """Clicks the tiles on which the last page of each hint paints a dark check on green."""
    scene, game = "game.app.board.scene", "game.app.model.session.game"
    where = f"[{scene}.camera.to_screen(*c) for c in {scene}.measures.centers.tolist()]"

    def checked(picture):
        area = Rect(*watcher.ask(f"{scene}.camera.area"))
        for x, y in np.array(watcher.ask(where), int).tolist():
            patch = picture[x - 5 : x + 6, y - 5 : y + 6]
            is_green = patch[..., 1] > patch[..., [0, 2]].max(axis=-1) + 0.05
            if area.contains(x, y) and is_green.all() and near(patch, DARK.on_safe).any():
                yield x, y

    while watcher.ask(f"{game}.status") == "playing":
        while watcher.ask("getattr(game.app.hints.page, 'title', '')") != "The move":
            turns = watcher.ask("game.app.hints.page_turns")
            window.press("h")
            watcher.wait_for(f"game.app.hints.page_turns > {turns}")
            frames = watcher.ask("[seen.frames, game.post(game.redraw)][0]")
            watcher.wait_for(f"seen.frames > {frames}")
            look()
        points = wait_for(lambda: [*checked(window.wait_for_picture(len))], lambda: "a check")
        tiles = watcher.ask(f"[game.app.board.tile_at(*point) for point in {points}]")
        for point in points:
            window.click(point)
        watcher.wait_for(f"-1 not in {game}.view[{tiles}] and not game.app.hints.page")


def test_the_first_puzzle_is_won_in_a_real_window_by_the_hints_pictures(desktop):
    with Watcher("--tiling", "p3", env=desktop.env) as watcher:
        watcher.wait_until_idle()
        window = GameWindow(desktop, watcher.process, desktop._windows().pop())
        window.press("F3", "Down", "Down", "Return")
        watcher.wait_for_title("Threshold")
        watcher.wait_for("game.now() > game.app.board._ignored_until")
        play_by_the_hints_pictures(watcher, window)
        assert watcher.ask("game.app.model.session.attempt.mistakes") == 0
