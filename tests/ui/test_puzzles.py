"""Puzzles in the window, and the proof rule, checked by a SAT solver."""

import json
import random
import shutil

import numpy as np
import penrose
import pytest
from oracles.position import Position
from oracles.reasoning import sat
from penrose._spec import LEVELS
from penrose.ui.features.totals.row import TotalsRow
from penrose.ui.scene.looks import Face, Highlight, Role
from penrose.ui.scene.states import FACE, HIGHLIGHT
from penrose.ui.session import referee
from penrose.ui.session.category import Category
from penrose.ui.toolkit.input.events import Phase

from .headless import Player
from .moves import deal, in_order_of_proof, mined_tiles, safe_tiles, settle, warnings, win
from .situations import bricks, mistaken, pressed, settled, shown, thought, top, touch
from .test_app import having
from .test_hints import marked
from .test_storage import SAMPLES


def puzzling(tiling="p2", **options):
    return settled(Player(tiling=tiling, puzzle=True, **{"level": "beginner"} | options))


def pasted(puzzle):
    player = Player()
    player.host.clipboard = puzzle.code
    return settled(pressed(player, "ctrl+v"))


def verdicts(game):
    return sat(Position(game.tiling, game.view, game.totals).constraints())


def unproved(game):
    proved = verdicts(game)
    return [tile for tile in safe_tiles(game) if tile not in proved]


@pytest.mark.parametrize(("key", "logic"), [("e", "single"), ("h", "pair"), ("f", "deep")])
@pytest.mark.parametrize(("size", "tiles"), [("1", 40), ("2", 64), ("3", 100)])
def test_the_picker_makes_three_sizes_and_three_difficulties(key, logic, size, tiles):
    player = pressed(Player(tiling="cairo"), "t", "p", key, size)
    assert not top(player).control("Classic")
    first = settled(pressed(player, "enter")).game.puzzle
    assert (len(first.tiling), first.logic, first.totals) == (tiles, logic, tiles // 3)
    assert settled(pressed(player, "n")).game.puzzle not in (None, first)
    assert settled(pressed(player, "t", "o", "enter")).game.status == "ready"


@pytest.mark.slow
@pytest.mark.parametrize("name", [*penrose.Tiling.names(), "grid"])
def test_every_tiling_has_them(name):
    for level, shape in zip(LEVELS, ["round", (2, 1), (2, 1)], strict=True):
        player = puzzling(name, level=level, shape=shape)
        assert (player.game.puzzle.logic, player.session.spec.preset) == ("pair", level)


def test_a_dropped_drawing_becomes_one_unless_it_is_too_large(tmp_path):
    player = puzzling()
    for rows, columns in [(6, 7), (30, 30), (1, 2)]:
        tiling = bricks(rows, columns)
        polygons = [tiling.polygon(tile).tolist() for tile in range(len(tiling))]
        (tmp_path / "wall.json").write_text(json.dumps(polygons))
        player.app.on_drop([str(tmp_path / "wall.json")])
        for _ in range(2):
            assert len(settled(player).game.tiling) == rows * columns
            assert (player.game.puzzle is not None) == (rows == 6)
            assert ("an ordinary game, since" in shown(player)) == (rows != 6)
            player.press("n")


@pytest.mark.parametrize("seed", range(6))
def test_a_move_is_made_just_if_it_is_proved_whatever_the_flags(seed):
    rng, difficulty = random.Random(seed), ["hard", "fiendish"][seed % 2]
    player = puzzling(["p2", "cairo", "3.4.6.4"][seed % 3], seed=seed, difficulty=difficulty)
    game, moves, mistakes, last = player.game, player.model.moves, 0, None
    while game.status == "playing":
        view, proved = game.view, verdicts(game)
        hidden = np.flatnonzero(view == penrose.HIDDEN).tolist()
        tile = rng.choice(rng.choice([hidden, [t for t in proved if not proved[t]]]))
        if game.flags[tile] or rng.random() < 0.2:
            moves.flag(tile)
            last = None
            continue
        moves.reveal(tile)
        is_proved = proved.get(tile) is False
        assert np.array_equal(game.view, view) != is_proved
        mistakes, last = mistakes + (not is_proved and tile != last), None if is_proved else tile
        assert player.session.attempt.mistakes == mistakes
    assert game.status == "won" and mistakes and not player.app.scoreboard.result.is_clean


def test_a_mistake_looks_the_same_on_a_mine_and_on_a_safe_tile():
    seen = []
    for pick in (mined_tiles, unproved):
        player = puzzling()
        player.click(tile := pick(player.game)[0])
        assert having(player, HIGHLIGHT, Highlight.REFUSED) == [tile]
        seen.append((shown(player), player.host.title, player.scene.states.data[:, :3].tolist()))
    assert seen[0] == seen[1] and "1 mistake so far" in seen[0][0]


def test_a_mistake_closes_a_hint_and_says_so():
    assert "Not proved safe" in shown(mistaken(thought(puzzling(), "h")))


def test_a_chord_is_judged_whole():
    """The 1 at tile 4 puts the mine on 0 or 5, so the chord's 2 and 6 are safe, but not its 5."""
    view, mines = [-1, 1, -1, -1, 1, -1, -1, -1], np.arange(8) == 0
    player = pasted(penrose.Puzzle(penrose.Tiling.grid(4, 2), mines, view, mute=[False] * 8))
    player.model.moves.flag(0)
    player.model.moves.chord(1)
    assert len(player.game.moves) == 1 and player.session.attempt.mistakes == 1


@pytest.mark.parametrize("counter", [True, False, "kinds"])
def test_why_shows_a_layout_that_fits_and_has_a_mine_there(counter):
    tiling = penrose.Tiling("p2", 40)
    player = pasted(penrose.puzzle(tiling, 13, reveals=True, counter=counter, seed=1))
    game = player.game
    for tile in [*unproved(game)[:4], *mined_tiles(game)[:4]]:
        player.model.moves.reveal(tile)
        assert marked(thought(player, "w"), Role.THEN_MINE) == [tile]
        layout = {tile, *marked(player, Role.SUPPOSED_MINE)}
        for tiles, mines in Position(tiling, game.view, game.totals).constraints():
            assert len(tiles & layout) == mines
        player.press("escape")


def test_why_does_not_depend_on_the_mines():
    tiling, view, layouts = penrose.Tiling.grid(5, 2), [0, 1, -1, -1, -1] * 2, []
    for mines in ([2, 4], [7, 9]):
        made = penrose.Puzzle(tiling, np.isin(range(10), mines), view, mute=[False] * 10)
        player = Player(penrose.Game.from_puzzle(made))
        player.app.hints.ask_why((3,))
        layouts.append(marked(thought(player), Role.SUPPOSED_MINE))
    assert layouts[0] == layouts[1] != []


def test_a_move_that_cannot_be_judged_in_time_opens_nothing_and_is_no_mistake(monkeypatch):
    player, judge = puzzling(), referee.soundness
    tile = in_order_of_proof(player.game)[0]

    def slow(*position):
        if position[-1] < patience:
            raise penrose.Timeout("late")
        return judge(*position)

    monkeypatch.setattr(referee, "soundness", slow)
    for patience in (1000, 1):
        player.model.moves.reveal(tile)
        assert settled(player).session.is_revealed(tile) == (patience == 1)
        assert ("no mistake" in shown(player)) == (patience == 1000)
    assert player.session.attempt.is_clean


def test_where_nothing_can_be_proved_a_guess_is_allowed():
    tiling, mines = penrose.Tiling.grid(3, 2), np.arange(6) == 2
    player = pasted(penrose.Puzzle(tiling, mines, [0, 1, -1] * 2, mute=[False] * 6))
    assert "needs a guess" in shown(player) and "have to guess" in shown(thought(player, "h"))
    player.model.moves.reveal(5)
    assert player.game.status == "won" and not player.app.scoreboard.result.is_clean


@pytest.mark.parametrize(
    ("deed", "is_clean"),
    [
        (lambda p: None, True),
        (lambda p: (p.model.moves.reveal(in_order_of_proof(p.game)[0]), p.press("z")), True),
        (lambda p: (p.model.moves.flag(safe_tiles(p.game)[0]), mistaken(p), p.press("z")), False),
        (lambda p: thought(p, "h", "escape"), False),
        (lambda p: thought(p, "o", "o"), False),
        (lambda p: p.press("r"), False),
        (lambda p: settle(pressed(p, "ctrl+c", "ctrl+v")), False),
    ],
)
def test_what_is_clean_outlasts_the_window_and_is_marked(launch, deed, is_clean):
    first = launch("--puzzle --level beginner")
    deed(first)
    first.app.close()
    player = launch()
    assert player.game.puzzle == first.game.puzzle and win(player).is_clean == is_clean
    assert (", clean" in shown(player)) == is_clean
    assert player.app.scoreboard.history.everything()[0].clean == is_clean
    assert sum(record.clean for record in player.app.scoreboard.statistics) == is_clean


def test_records_are_apart_and_the_replay_can_be_taken_over():
    player = puzzling(difficulty="fiendish")
    start = player.game.view
    assert win(player).is_best
    (record,) = player.app.scoreboard.statistics
    assert record.category == Category("p2", "beginner", difficulty="fiendish", puzzle=True)
    assert "Small puzzle · Fiendish" in shown(pressed(player, "s"))
    viewer = top(pressed(player, "escape", "w", "home"))
    while viewer.grader.is_running:
        player.host.run_posted()
    assert {grade.verdict for grade in viewer.grader.grades[1:]} == {"proved"}
    assert np.array_equal(pressed(player, "t").game.view, start) and not win(player).is_clean


def test_mute_tiles_show_a_question_mark():
    player = puzzling(level="expert")
    win(player)
    assert having(player, FACE, Face.MUTE) == np.flatnonzero(player.game.puzzle.mute).tolist() != []


def test_totals_count_down_and_light_their_tiles():
    player = puzzling()
    game, name = player.game, "Mines left among the darts"
    darts = np.flatnonzero((game.tiling.kinds == 1) & (game.view == penrose.HIDDEN)).tolist()
    player.model.moves.flag(darts.pop())
    shown(player)
    left = [total.left for total in player.layer(TotalsRow).widgets]
    assert left == [str(game.totals["kite"]), str(game.totals["dart"] - 1)]
    for light, unlight in [
        (lambda: player.send(Phase.MOVE, name), lambda: player.send(Phase.MOVE, (1, 400))),
        (lambda: touch(player, name), lambda: touch(player, name)),
        (lambda: player.press("k", "k"), lambda: player.press("k")),
    ]:
        for deed, lit in ((light, darts), (unlight, [])):
            deed()
            shown(player)
            assert having(player, HIGHLIGHT, Highlight.COUNTED) == lit


def test_a_count_that_is_not_told_shows_nowhere():
    tiling = penrose.Tiling("p3", 64)
    player = pasted(penrose.puzzle(tiling, 21, reveals=True, counter=False, seed=1))
    for keys in ("", "o", "h"):
        words = shown(thought(player, *keys)) + player.host.title
        assert "21" not in words and "% mines" not in words and "Medium" not in words


@pytest.mark.parametrize("reveals", [True, False])
def test_hints_alone_win_one(reveals):
    tiling = penrose.Tiling("3.4.6.4", 40)
    player = pasted(
        penrose.puzzle(tiling, 12, logic="deep", reveals=reveals, counter="kinds", seed=2)
    )
    while thought(player, "h").game.status == "playing":
        shown(player)
    assert (player.game.status, player.session.attempt.mistakes) == ("won", 0)


@pytest.mark.parametrize(("no_guess", "is_refused"), [(True, True), (False, False)])
def test_the_setting_brings_the_rule_to_guess_free_boards(no_guess, is_refused):
    player = deal(pressed(Player(no_guess=no_guess), "comma", "a", "escape"))
    mistaken(player)
    assert (player.game.status, player.session.attempt.mistakes) == (
        ("playing", 1) if is_refused else ("lost", 0)
    )


@pytest.mark.parametrize(("difficulty", "is_ranked"), [("classic", True), ("hard", False)])
def test_without_it_a_win_counts_its_gambles(difficulty, is_ranked):
    player = deal(Player(level="beginner", difficulty=difficulty))
    player.model.moves.reveal(unproved(player.game)[0])
    result = win(player)
    assert (result.is_ranked, result.is_clean) == (is_ranked, False)
    assert "1 gamble" in shown(player)


def test_a_save_from_before_moves_were_judged_claims_nothing(launch, data_dir):
    shutil.copy(SAMPLES / "window-game-v2.json", data_dir / "game.json")
    player = launch()
    assert not win(player).is_clean and "gamble" not in shown(player)


def test_the_sample_folder_is_read(launch, data_dir):
    shutil.copytree(SAMPLES / "folder-puzzles", data_dir, dirs_exist_ok=True)
    player = launch()
    attempt, games = player.session.attempt, player.app.scoreboard.history.everything()
    assert (attempt.campaign, attempt.mistakes, attempt.is_clean) == ("Honeycomb", 1, False)
    assert [(game.campaign, game.clean, game.mistakes) for game in games] == [
        ("Threshold", True, 0),
        (None, False, 1),
    ]
    assert player.session.next_spec.puzzle and player.app.settings.preferences.proof_rule
    assert player.app.lessons.passed == {"corners": True} and warnings(player) == []
