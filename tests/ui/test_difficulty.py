"""The difficulty, from the picker and the command line to the board, the save and the records."""

import shutil
import threading

import penrose
import pytest
from oracles.reasoning import least_level, pair, play, single
from penrose._spec import DIFFICULTIES, GameSpec
from penrose.ui.session import prover
from penrose.ui.session.category import Category
from penrose.ui.session.settings import Settings
from penrose.ui.store.settings import merged, read_settings
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE, board_area

from .headless import Player
from .moves import deal, lose, mined_tiles, settle, win
from .situations import enter, pressed, settled, shown, thought, top, touch
from .test_background_jobs import raising
from .test_dealing import coin_flip
from .test_legibility import SIZES, check_sheet
from .test_storage import SAMPLES


def stalls(player):
    return penrose.solve(player.game.board).stalls


def gamble(player):
    """Hits the mine farthest from the first click, which gets the longest verdict."""
    player.model.moves.reveal(mined_tiles(player.game)[-1])


def records(player):
    return {each.category: each.played for each in player.app.scoreboard.statistics}


@pytest.mark.parametrize(
    ("name", "level", "least"),
    [("Easy", "single", 0), ("Hard", "pair", 11), ("Fiendish", "deep", 4)],
)
def test_the_difficulty_picked_is_dealt_and_named(name, level, least):
    player = deal(pressed(Player(), "t", name[0].lower(), "enter"))
    assert stalls(player).get(level, 0) >= least
    assert (least_level(player.game.board) == "single") == (name == "Easy")
    assert f"Medium · {name}" in shown(player) and name in player.host.title
    pressed(player, "t", "c", "enter")
    assert "Medium · Classic" in shown(player) and "Classic" in player.host.title


def test_each_is_described_and_can_be_touched_or_clicked():
    player = pressed(Player(size=MINIMUM_SIZE), "t")
    for name, words in [("Easy", "one clue"), ("Hard", "two clues"), ("Fiendish", "three to five")]:
        assert words not in shown(player)
        assert words in shown(touch(player, name))
    assert touch(player, "Play").session.spec.difficulty == "fiendish"
    for name in ("Choose a board", "Hard", "Play"):
        player.click(name)
    assert player.session.spec.difficulty == "hard"


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("tiling", ["3.12.12", "triakis"])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_it_fits_in_the_bar_and_the_picker(difficulty, tiling, size):
    player = pressed(Player(size=size, tiling=tiling, difficulty=difficulty), "t")
    check_sheet(player, player.app.bar)
    check_sheet(player, top(player))
    check_sheet(pressed(player, "bracketright"), top(player))


def test_the_picker_says_how_many_stalls_to_expect():
    player = pressed(Player(level="expert", difficulty="hard"), "t")
    assert "About 20 on this board" in shown(player)
    enter(player, "t500")
    assert "as many as it can" in shown(player)
    words = shown(pressed(Player(tiling="triakis", level="expert", difficulty="hard"), "t"))
    assert "This tiling gives" in words and "not 20" in words


def test_it_outlasts_new_games_replays_and_plain_games():
    player = deal(Player(level="beginner", difficulty="hard"))
    for keys, difficulty in [("r", "hard"), ("n", "hard"), ("g", None), ("n", None), ("g", "hard")]:
        assert pressed(player, keys).session.spec.difficulty == difficulty, keys
    assert stalls(deal(player))["pair"] >= 3


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_pasted_board_has_the_one_that_its_stalls_make(difficulty):
    player = Player(difficulty="hard")
    player.model.builder.open_code(deal(Player(difficulty=difficulty)).session.code)
    settle(player)
    for key in ("0", "r"):
        assert f"Medium · {difficulty.capitalize()}" in shown(settled(pressed(player, key)))
    assert pressed(player, "n").session.spec.difficulty == "hard"


@pytest.mark.parametrize("tiling", ["p3", "3.4.6.4", "cairo"])
@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_fiendish_stalls_deeply_in_its_first_third_and_once_at_most_on_the_counter(tiling, level):
    board = deal(Player(tiling=tiling, level=level, difficulty="fiendish")).game.board
    stuck = play(board, single, pair)
    assert 3 * (len(stuck.clues) - len(stuck.hidden)) <= len(stuck.clues) - len(stuck.mines)
    steps = penrose.solve(board).steps
    assert sum(step.uses_counter for step in steps if step.logic == "deep") <= 1


@pytest.mark.parametrize(("key", "difficulty"), [("enter", "hard"), ("w", "hard"), ("p", None)])
def test_after_a_failed_deal_only_a_plain_board_drops_it(monkeypatch, key, difficulty):
    with monkeypatch.context() as patch:
        patch.setattr(GameSpec, "deal", raising(penrose.Timeout()))
        player = deal(Player(size=MINIMUM_SIZE, tiles=100, difficulty="hard"))
    assert "No hard board found in time" in shown(player)
    check_sheet(player, player.app.status)
    settle(pressed(player, key))
    assert (player.game.status, player.session.spec.difficulty) == ("playing", difficulty)
    assert not difficulty or stalls(player)["pair"] >= 4


@pytest.mark.parametrize("stage", ["ready", "dealt", "replayed"])
def test_a_resumed_game_keeps_its_own(launch, data_dir, stage):
    first = launch("--difficulty hard --level beginner")
    first.model.moves.flag(79)
    first.model.moves.flag(79)
    if stage != "ready":
        pressed(deal(first), *("r" if stage == "replayed" else ""))
    first.flush()
    (data_dir / "settings.json").write_text('{"version": 1, "logic": "single"}')
    player = launch()
    win(player)
    assert player.session.spec.difficulty == "hard" and stalls(player)["pair"] >= 3
    counted = {Category("p3", "beginner", difficulty="hard"): 1}
    assert records(player) == ({} if stage == "replayed" else counted)


def test_the_option_turns_no_guessing_on_and_outlasts_plain_games(launch):
    for words, difficulty in [
        ("--difficulty easy", "easy"),
        ("--plain", None),
        ("--no-guess", "easy"),
        ("--plain", None),
        ("--difficulty fiendish", "fiendish"),
    ]:
        player = launch(words)
        player.flush()
        assert player.session.spec.difficulty == difficulty, words


def test_two_windows_keep_each_others_choice_of_a_board_and_a_difficulty():
    hat, hard = Settings(GameSpec(tiling="hat")), Settings(GameSpec(difficulty="hard"))
    both = Settings(GameSpec(tiling="hat", difficulty="hard"))
    assert merged(hat, Settings(), hard) == merged(hard, Settings(), hat) == both


@pytest.mark.parametrize("choice", [{}, {"difficulty": "easy"}, {"logic": "single"}], ids=str)
@pytest.mark.parametrize("tiling", ["triakis", "6.6.6"])
def test_a_presets_first_click_opens_at_most_two_thirds(tiling, choice):
    for seed in range(15):
        game = deal(Player(seed=seed, tiling=tiling, level="beginner", **choice)).game
        assert 3 * (game.view >= 0).sum() <= 2 * (80 - game.mines)


def test_classic_goes_on_from_the_old_records_and_the_rest_stay_apart(launch, data_dir):
    shutil.copy(SAMPLES / "statistics-v1.json", data_dir / "statistics.json")
    for words in ("--level beginner", "--difficulty easy"):
        player = launch(words)
        player.app.settings.switch_theme()
        win(player)
        player.flush()
    assert list(records(player).items())[:2] == [
        (Category("p3", "beginner", difficulty="easy"), 1),
        (Category("p3", "beginner"), 8),
    ]
    words = shown(pressed(player, "s"))
    assert all(f"Small · {kind}" in words for kind in ("Classic", "Easy"))


def test_a_triakis_save_with_the_former_count_keeps_its_level_and_its_records(launch, data_dir):
    shutil.copy(SAMPLES / "window-game-triakis-v1.json", data_dir / "game.json")
    player = launch()
    assert (player.game.mines, player.session.spec.preset) == (16, "intermediate")
    assert win(player, 5).is_best
    player.model.builder.new_game(GameSpec(tiling="triakis"))
    assert win(player, 50).is_best
    assert records(player) == {
        Category("triakis", "intermediate"): 1,
        Category("triakis", "intermediate", mines=32): 1,
    }
    player.model.builder.new_game(GameSpec(tiling="triakis", logic="single"))
    win(player)
    player.app.resize(*MINIMUM_SIZE)
    words = shown(pressed(player, "s"))
    assert "Classic · 16 mines" in words and "Classic · 32 mines" in words
    check_sheet(player, top(player))


def test_the_sample_settings_of_version_2_are_read():
    settings = read_settings(SAMPLES / "settings-v2.json")
    assert settings == Settings(GameSpec(tiling="hat", level="beginner", difficulty="fiendish"))


@pytest.mark.parametrize(("size", "keys"), [(size, "r" * (n % 2)) for n, size in enumerate(SIZES)])
@pytest.mark.parametrize("end", [win, lose, gamble])
def test_the_ending_tells_the_stalls_and_hides_nothing(monkeypatch, end, keys, size):
    player = pressed(deal(Player(size=size, level="expert", difficulty="hard")), *keys)
    settle(player)
    told = f"{sum(stalls(player).values())} stalls"
    assert "stall" not in shown(player)
    monkeypatch.setattr(prover, "solve", raising(AssertionError("counted in the last click")))
    end(player)
    words = shown(thought(player))
    assert told in words and (size[0] < 2000 or "where no single clue was enough" in words)
    assert (end is gamble) <= ("An avoidable gamble" in words)
    check_sheet(player, player.app.status)
    board = board_area(player.app.stack.window)
    assert not any(widget.rect.overlaps(board) for widget in player.app.status.widgets)


def test_the_ending_of_a_board_with_no_stall_or_with_a_guess():
    player = Player(size=SIZES[-1], difficulty="easy")
    win(player)
    assert "no stalls: single clues were enough" in shown(player)
    player.model.builder.open_code(coin_flip().code)
    settle(player)
    lose(player)
    assert "no stalls before it needed a guess" in shown(player)


@pytest.mark.parametrize("no_guess", [True, False])
def test_a_large_boards_stalls_are_counted_while_it_is_played(monkeypatch, no_guess):
    may_count, count = threading.Event(), prover._count_stalls
    monkeypatch.setattr(prover, "QUICK_COUNT_TILES", 80)
    monkeypatch.setattr(prover, "_count_stalls", lambda *a: may_count.wait(30) and count(*a))
    player = deal(Player(no_guess=no_guess))
    win(player)
    assert "Cleared" in shown(player) and "stall" not in shown(player)
    may_count.set()
    player.host.run_posted()
    assert f"{sum(stalls(player).values()) or 'no'} stall" in shown(player)


def test_the_help_explains_a_stall_and_the_difficulties():
    player = pressed(Player(), "f1", "end")
    assert all(word in shown(player) for word in ("At a stall", "Easy", "Fiendish"))
