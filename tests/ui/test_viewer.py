"""Watching a finished game."""

import numpy as np
import pytest
from penrose import Game, analyze, best_move
from penrose.ui.features.replay.viewer import Viewer
from penrose.ui.scene.looks import Face, Role
from penrose.ui.scene.states import FACE
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton

from . import moves
from .desktop import wait_for
from .headless import Player
from .test_hints import corner, marked
from .test_history import BEGINNER, stored, top, wait, win_slowly, words


def watching(player):
    win_slowly(player)
    player.model.moves.give_up()
    player.click("Watch this game")
    return graded(player)


def graded(player):
    viewer = top(player)
    while viewer.grader.is_running or viewer.odds.is_thinking:
        player.host.run_posted()
    return viewer


def assert_shows(viewer, game, step):
    twin = Game.from_board(game.board)
    for _, tile in game.moves[1 : step + 1]:
        twin.reveal(tile)
    assert viewer.playback.step == step
    assert np.array_equal(viewer.board.scene.states.data[:, FACE] == Face.REVEALED, twin.view >= 0)


def test_it_plays_in_time_pauses_steps_and_changes_speed():
    viewer = watching(player := Player())
    last = len(player.game.moves) - 1
    script = [([], 2.5, 2), (["space"], 9, 2), (["right"] * 3, 9, 5), (["left"], 9, 4)]
    script += [(["up", "up", "space"], 1.1, 8), (["end"], 1, last), (["space"], 0.3, 1)]
    for keys, seconds, step in [*script, ([], 999, last), (["home", "left"], 1, 0)]:
        player.press(*keys)
        player.host.advance(seconds)
        assert_shows(viewer, player.game, step)
    frames = player.host.redraws
    player.host.advance(60)
    assert player.host.redraws == frames


@pytest.mark.parametrize("finger", [None, 1])
def test_a_drag_scrubs_even_off_the_slider(finger):
    viewer = watching(player := Player(size=(640, 480)))
    (x, y), last = viewer.timeline.rect.center, len(player.game.moves) - 1
    drag = [(Phase.DOWN, x + 0.1, y, last // 2), (Phase.MOVE, 900, 99, last), (Phase.UP, -9, 0, 0)]
    for phase, x, y, step in drag:
        player.app.stack.on_pointer(Pointer(phase, x, y, finger=finger))
        assert_shows(viewer, player.game, step)
    player.click("Step forward")
    assert_shows(viewer, player.game, 1)


def test_a_gamble_and_a_long_think_are_marked():
    player = moves.deal(Player())
    game = player.game
    analysis = analyze(game.tiling, game.view, game.mines)
    player.host.advance(12)
    player.model.moves.reveal(int(analysis.safe[0]))
    odds = analyze(game.tiling, game.view, game.mines).probabilities
    player.host.advance(1)
    player.model.moves.reveal(next(tile for tile in moves.safe_tiles(game) if odds[tile] > 0))
    watching(player)
    player.press("bracketright")
    assert {"Click: proved", "Long think, 12.0 s"} <= set(words(player))
    player.press("bracketright")
    assert any(text.startswith("Click: a needless gamble") for text in words(player))


@pytest.mark.parametrize("is_best", [True, False])
def test_a_guess_is_graded_against_the_best_move(is_best):
    player = corner()
    best = best_move(player.game.tiling, player.game.view, 2).tile
    for tile in (best if is_best else 4, 1):
        player.model.moves.reveal(tile)
    viewer = watching(player)
    graded(player)
    viewer.playback.pause()
    viewer.playback.go_to(1)
    verdict = "Click: a best guess" if is_best else "Click: not the best guess, 33% risk"
    assert any(text.startswith(verdict) for text in words(player))
    assert marked(viewer.board, Role.GUESS) == ([] if is_best else [best])
    viewer.playback.go_to(0)
    assert words(player) and not marked(viewer.board, Role.GUESS)


def test_watching_changes_no_file_and_not_the_game_in_play(launch, data_dir):
    player = launch(BEGINNER)
    win_slowly(player)
    player.press("n")
    moves.deal(player).host.advance(3)
    player.press("ctrl+h")
    player.flush()

    def everything():
        files = {path: path.read_bytes() for path in data_dir.rglob("*.*") if path.name != ".lock"}
        return files, player.game.moves, player.session.attempt, player.model.clock.elapsed

    before = everything()
    player.press("enter")
    wait(player)
    player.press("o")
    viewer = graded(player)
    assert viewer.odds.is_shown
    assert "touches no clue" in viewer.odds.behind and viewer.odds.behind in words(player)
    for tile in range(80):
        point = viewer.board.scene.camera.to_screen(*viewer.board.scene.measures.centers[tile])
        player.click(point, list(PointerButton)[tile % 3])
    player.press("n", "r", "z", "f", "h", "b", "1")
    assert viewer.board.scene.states.data[:, FACE].max() == Face.REVEALED
    player.host.advance(500)
    assert viewer.playback.step == viewer.playback.recording.last
    player.press("home", "escape", "escape")
    player.app.close()
    assert everything() == before


def test_taking_over_is_uncounted_and_keeps_the_game_in_play(launch, data_dir):
    player = launch()
    win_slowly(player)
    watched, statistics = player.game, player.app.scoreboard.statistics
    player.press("n")
    unfinished = moves.deal(player).game
    player.press("ctrl+h", "enter")
    wait(player)
    player.press(*["right"] * 4, "t")
    assert player.game.moves == watched.moves[:5] and not player.game.can_redo
    assert (player.model.clock.elapsed, player.model.clock.is_running) == (4, True)
    result = win_slowly(player)
    assert not result.is_counted and not result.is_ranked
    assert player.app.scoreboard.statistics == statistics
    player.press("b")
    player.flush()
    assert player.game is unfinished
    assert [entry.counted for entry in stored(data_dir)] == [True, False]


def test_taking_over_at_the_end_gives_the_last_move_back():
    moves.lose(player := Player())
    player.press("w", "end")
    assert isinstance(top(player), Viewer)
    player.click("Take over")
    assert (player.game.status, len(player.game.moves)) == ("playing", 1)


def test_on_a_real_x_server(desktop, data_dir):
    window = desktop.play("play", "--level", "beginner")
    window.press("space", "space")
    window.wait_for_title("mines left")
    wait_for(lambda: (data_dir / "game.json").exists(), lambda: "the save")
    game = Game.load(data_dir / "game.json")
    points, mines = window.points(game.tiling), moves.mined_tiles(game)
    for tile in mines[1:4]:
        window.click(points[tile], 3)
    window.wait_for_title(f"{game.mines - 3} mines left")
    window.press("n", "n")
    window.wait_for_title("Ready")
    window.press("b")
    window.wait_for_title(f"{game.mines - 3} mines left")
    window.click(points[mines[0]])
    window.wait_for_title("Mine hit")
    wait_for(lambda: stored(data_dir), lambda: "the history")
    window.press("w")
    # A quick drag from the middle of the slider to beyond its start, then one step.
    _, _, width, height = window.geometry
    slide = ["mousedown", 1, "mousemove", "--window", window.id, 1, height - 200, "mouseup", 1]
    window.mouse((width // 2, height - 52), *slide)
    window.press("Right", "t")
    window.wait_for_title(f"{game.mines - 1} mines left")
