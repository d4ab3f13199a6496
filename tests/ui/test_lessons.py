"""The lessons: that each board needs its idea, and that a player who does as told gets through."""

from pathlib import Path

import numpy as np
import pytest
from oracles.position import COUNTER, Position
from oracles.reasoning import brute_force, pair, play, sat, sat_without_counter, single
from oracles.rules import PlainGame
from penrose import Board, Game
from penrose.ui.features.lessons.card import LessonCard
from penrose.ui.features.lessons.content import LESSONS
from penrose.ui.scene.looks import Role
from penrose.ui.scene.notes import ROLE
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton
from shapely import Polygon

from .headless import Player
from .kills import rows
from .moves import deal, lose, mined_tiles, safe_tiles, settle, win
from .situations import shown, thought, touch
from .test_legibility import check_sheet

SAMPLES = Path(__file__).parents[1] / "samples"
NUMBERS = {lesson.name: number for number, lesson in enumerate(LESSONS)}
OFFER = "Six tiny lessons"


def board_of(name):
    return Board.from_code(LESSONS[NUMBERS[name]].code)


def position_of(board):
    return Position(board.tiling, PlainGame(board).view, board.mines.sum())


def one_clue(constraints):
    return single(constraints[:-1])


def two_clues(constraints):
    return pair(constraints[:-1])


def test_the_first_board_makes_no_sense_by_edges_alone():
    board, (stage,) = board_of("corners"), LESSONS[0].stages
    game, (clue,), (mine,) = PlainGame(board), stage.clues, stage.marks[Role.MINE]
    shapes = [Polygon(board.tiling.polygon(tile)) for tile in range(len(board.tiling))]
    shared = {t: shapes[clue].buffer(1e-6).intersection(shapes[t]).length for t in game.hidden}
    assert game.clues[clue] == 1 and game.mines == {mine}
    assert [tile for tile, length in shared.items() if length] == [mine]
    assert shared[mine] < 1e-4
    assert play(board, one_clue).status == "won"


@pytest.mark.parametrize("name", ["flags", "chords"])
def test_no_clue_opens_a_tile_until_a_mine_is_marked(name):
    board, (flagging, opening) = board_of(name), LESSONS[NUMBERS[name]].stages
    position, known = position_of(board), frozenset(flagging.tiles)
    assert all(single(position.constraints()).values())
    assert position.follows(flagging.clues, frozenset(), [], known)
    assert not position.follows(opening.clues, frozenset(), opening.tiles, [])
    assert position.follows(opening.clues, known, opening.tiles, [])
    game = PlainGame(board, known)
    before = set(game.hidden)
    assert game.move("chord", *opening.clues) and set(opening.tiles) <= before - game.hidden


@pytest.mark.parametrize(
    ("name", "weaker", "idea", "counts"),
    [
        ("pairs", [single], two_clues, False),
        ("counter", [one_clue, sat_without_counter], brute_force, True),
        ("supposing", [single, pair], sat_without_counter, False),
    ],
)
def test_nothing_weaker_than_its_idea_opens_a_tile(name, weaker, idea, counts):
    board, stages = board_of(name), LESSONS[NUMBERS[name]].stages
    assert play(board, *weaker).hidden == PlainGame(board).hidden
    assert play(board, one_clue, idea).status == "won"
    known = frozenset(tile for stage in stages if stage.task == "flag" for tile in stage.tiles)
    sources, position = [*stages[-1].clues, *[COUNTER] * counts], position_of(board)
    assert position.follows(sources, known, stages[-1].tiles, [])
    for spared in sources:
        others = [each for each in sources if each != spared]
        assert not position.follows(others, known, stages[-1].tiles, [])


def test_each_step_of_the_supposition_follows():
    position, (first, second, third) = position_of(board_of("supposing")), LESSONS[-1].stages
    a, b, c = (position.constraint(clue) for clue in third.clues)
    supposed, safe = set(first.marks[Role.THEN_MINE]), set(first.marks[Role.SUPPOSED_SAFE])
    forced = set(second.marks[Role.THEN_MINE])
    assert a == (supposed | safe, 1)
    assert (b[0] - safe, b[1]) == (forced, 2)
    assert forced <= c[0] and c[1] == 1


def at_lesson(number, **options):
    player = Player(**options)
    player.app.lessons.turn_to(number)
    player.host.advance(1)
    return player


def by_mouse(player, deed, tile):
    for _ in range(2 if deed == "chord" else 1):
        player.click(tile, PointerButton.RIGHT if deed == "flag" else PointerButton.LEFT)


def by_touch(player, deed, tile):
    for phase in (Phase.DOWN, Phase.UP):
        player.app.stack.on_pointer(Pointer(phase, *player.point(tile), finger=1))
        player.host.advance(0.5 if deed == "flag" else 0)


def by_keys(player, deed, tile):
    player.app.board.put_cursor(tile)
    player.press("f" if deed == "flag" else "space")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("act", "go", "flagging"),
    [
        (by_mouse, Player.click, "right-click"),
        (by_touch, touch, "Press and hold"),
        (by_keys, lambda p, name: p.press("f2" if name == "Learn" else "enter"), "and F sets"),
    ],
)
def test_doing_as_told_passes_all_six_and_changes_no_records(launch, data_dir, act, go, flagging):
    player = launch()
    player.app.resize(*MINIMUM_SIZE)
    lessons, told, deeds = player.app.lessons, [], 0
    go(player, "Learn")
    while lessons.lesson:
        player.host.advance(1)
        told.append(shown(player))
        check_sheet(player, player.layer(LessonCard))
        stage, game = lessons.stage, player.game
        if stage.task is None:
            assert game.status != "lost"
            go(player, player.layer(LessonCard).controls[-1].name)
            settle(player)
            continue
        verdicts = sat(Position(game.tiling, game.view, game.mines).constraints())
        left = [tile for tile in stage.tiles if game.view[tile] < 0 and not game.flags[tile]]
        assert all(verdicts[tile] == (stage.task == "flag") for tile in left)
        act(player, stage.task, next(iter(stage.clues)) if stage.task == "chord" else left[0])
        deeds += 1
        assert deeds < 40
    assert any(flagging in words for words in told)
    settle(player)
    assert player.session.attempt.campaign == "Threshold" and OFFER not in shown(player)
    assert not player.scene.states.notes.data[:, ROLE].any()
    assert player.scene.camera.area.width > 600
    player.flush()
    assert launch().app.lessons.passed == dict.fromkeys(NUMBERS, True)
    assert not rows(data_dir, "SELECT * FROM games")


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_any_order_of_play_is_guided_and_any_mine_is_explained(number):
    rng = np.random.default_rng(number)
    player = at_lesson(number, size=MINIMUM_SIZE)
    for _ in range(12):
        while not player.session.is_over:
            assert player.app.lessons.stage.text and player.app.lessons.page
            tile = int(rng.choice(np.flatnonzero(player.game.view < 0)))
            is_flagged = rng.random() < (0.9 if player.game.board.mines[tile] else 0.1)
            moves = player.model.moves
            (moves.flag if is_flagged or player.game.flags[tile] else moves.reveal)(tile)
        check_sheet(player, player.layer(LessonCard))
        if player.game.status == "lost":
            assert "mine" in player.app.lessons.stage.text
        player.press("enter" if player.game.status == "lost" else "r")
        assert (player.app.lessons.number, len(player.game.moves)) == (number, 1)
        assert player.app.lessons.lesson


def test_a_wrong_flag_and_a_chord_on_it_are_explained():
    player = at_lesson(NUMBERS["chords"])
    stage = LESSONS[NUMBERS["chords"]].stages[1]
    player.model.moves.flag(stage.tiles[0])
    assert "has no mine" in shown(player)
    player.model.moves.chord(*stage.clues)
    assert "flag in the wrong place" in shown(player) and "Try again" in shown(player)


@pytest.mark.parametrize("name", ["flags", "chords"])
def test_a_lesson_is_not_passed_without_its_move(name):
    player = at_lesson(NUMBERS[name])
    win(player)
    assert "Try again" in shown(player) and not player.app.lessons.passed


def test_flag_mode_is_minded():
    player = at_lesson(0)
    player.press("m")
    assert "Turn Flag mode off" in shown(player)


def test_the_marks_come_back_after_a_hint():
    player = at_lesson(NUMBERS["pairs"])
    before = shown(player), player.scene.states.notes.data.copy()
    assert "Go on" not in shown(thought(player, "h"))
    player.press("escape")
    assert "Go on" in shown(player)
    assert np.array_equal(player.scene.states.notes.data, before[1])


@pytest.mark.parametrize(
    "answer", [lambda p: p.press("escape"), lambda p: touch(p, "Skip"), Player.begin, "f2"]
)
def test_the_offer_is_made_until_it_is_answered(launch, answer):
    player = launch()
    assert OFFER in shown(player)
    player.press("f2", "escape") if answer == "f2" else answer(player)
    assert OFFER not in shown(player) and not player.app.lessons.lesson
    assert player.game.status == ("playing" if answer is Player.begin else "ready")
    player.flush()
    assert OFFER not in shown(launch())


def test_there_is_no_offer_with_an_option(launch):
    assert OFFER not in shown(launch("--level intermediate"))


@pytest.mark.parametrize("name", ["settings", "statistics", "game"])
def test_somebody_upgrading_is_not_new(launch, data_dir, name):
    (data_dir / f"{name}.json").write_bytes((SAMPLES / f"{name}-v1.json").read_bytes())
    assert OFFER not in shown(launch())


def test_a_folder_that_does_not_exist_yet_is_a_newcomers(launch, tmp_path):
    assert OFFER in shown(launch(folder=tmp_path / "new" / "folder"))


@pytest.mark.parametrize("way", [["Campaign", "Flags"], ["Menu", "Help", "Lessons"]])
def test_they_are_found_again_at_the_first_not_passed(launch, data_dir, way):
    (data_dir / "lessons.json").write_text('{"version": 1, "passed": ["corners", "later"]}')
    player = launch()
    for name in way:
        player.click(name)
    assert player.app.lessons.lesson is LESSONS[1]
    player.press("pagedown")
    assert player.app.lessons.lesson is LESSONS[2]


def test_the_sample_is_read(launch, data_dir):
    (data_dir / "lessons.json").write_bytes((SAMPLES / "lessons-v1.json").read_bytes())
    assert launch().app.lessons.passed == dict.fromkeys(NUMBERS, False)


@pytest.mark.parametrize("way_back", ["escape", "kill", "new game"])
def test_an_unfinished_game_outlasts_the_lessons(launch, way_back):
    player = deal(launch("--level expert"))
    player.model.moves.flag(mined_tiles(player.game)[0])
    player.host.advance(42.5)
    moves, attempt = player.game.moves, player.session.attempt
    player.press("f2")
    win(player)
    player.press("enter")
    player.model.moves.reveal(safe_tiles(player.game)[0])
    if way_back == "kill":
        player.flush()
        player = launch()
    else:
        player.press(*["escape"] if way_back == "escape" else ["n", "b"])
        settle(player)
    assert player.game.moves == moves and player.model.clock.elapsed == 42.5
    assert (player.session.attempt.id, player.session.attempt.unranked) == (attempt.id, None)
    assert player.model.clock.is_running


def test_a_finished_game_gives_way_to_a_new_one():
    player = Player(level="beginner")
    lose(player)
    player.press("f2", "escape")
    assert (player.game.status, len(player.game.tiling)) == ("ready", 80)


def test_a_double_click_on_the_cross_makes_no_move():
    game = Game.from_board(board_of("supposing"))
    player = at_lesson(0, game=game)
    player.click("Leave the lessons")
    player.click(mined_tiles(game)[0])
    assert player.game is game and game.status == "playing"
