"""The level of logic, from the settings and the command line to the board and the records."""

import json

import penrose
import pytest
from oracles.reasoning import least_level
from penrose._game import options_of
from penrose.ui.session.settings import Setup
from penrose.ui.store.statistics import Category
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .headless import Player
from .moves import deal, settle, win
from .situations import pressed, shown, top
from .test_legibility import SIZES, check_sheet


@pytest.mark.parametrize("logic", ["single", "pair", "deep"])
def test_the_level_is_dealt_and_shown_until_a_difficulty_is_picked(logic):
    player = deal(pressed(Player(logic=logic), "t", "enter"))
    assert least_level(player.game.board) == logic
    assert f"Intermediate · {logic.capitalize()} logic" in shown(player)
    assert options_of(pressed(player, "n").game).logic == logic
    assert options_of(pressed(player, "t", "c", "enter").game).logic is None
    assert "logic" not in shown(player)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_picker_shows_the_level_as_the_choice(size):
    player = pressed(Player(size=size, logic="pair"), "t")
    assert "Pair logic: " in shown(player) and not top(player).control("Classic").chosen
    pressed(player, "h")
    assert "Pair logic: " not in shown(player) and top(player).control("Hard").chosen


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("choice", ["single", "pair", "deep", "off"])
def test_the_level_fits_in_the_bar_and_the_picker(choice, size):
    setup = {"no_guess": False} if choice == "off" else {"logic": choice}
    player = pressed(Player(size=size, tiling="3.12.12", **setup), "t")
    check_sheet(player, top(player))
    check_sheet(player, player.app.bar)


def test_the_level_rests_while_no_guessing_is_off():
    player = pressed(Player(logic="deep"), "g", "t", "e")
    assert top(player).control("Easy") is None
    assert "Turn on No guessing" in shown(player)
    assert options_of(pressed(player, "enter").game).logic is None
    assert "Deep" not in shown(player)
    assert options_of(pressed(player, "g").game).logic == "deep"


@pytest.mark.parametrize(("key", "logic"), [("enter", "deep"), ("w", "deep"), ("p", None)])
def test_after_a_failed_deal_only_a_plain_board_drops_the_level(key, logic):
    game = penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, logic="deep", seed=1, timeout=0.02)
    player = deal(Player(game, size=MINIMUM_SIZE, logic="pair"))
    assert "No deep-logic board found in time" in shown(player)
    check_sheet(player, player.app.status)
    settle(pressed(player, key))
    assert player.game is not game
    assert (options_of(player.game).logic, player.session.setup.logic) == (logic, "pair")


@pytest.mark.parametrize("mines", [0, 1])
def test_a_level_that_no_board_has_is_not_searched_for_again(mines):
    # One mine never takes three clues to find.
    game = penrose.Game(penrose.Tiling.grid(9, 9), mines, logic="deep", timeout=None)
    player = deal(Player(game, size=MINIMUM_SIZE))
    assert "No such board exists" in shown(player)
    assert [button.name for button in player.app.status.notice().buttons] == ["Plain board"]


def test_each_level_has_a_best_time_of_its_own():
    player = Player(size=MINIMUM_SIZE)
    for logic, seconds in [(None, 10), ("single", 20), ("deep", 30)]:
        player.model.builder.new_game(Setup(logic=logic))
        assert win(player, seconds).is_best
    assert not win(pressed(player, "n"), 40).is_best
    assert not win(pressed(player, "r"), 1).is_best
    records = {
        each.category.logic: (each.won, each.best_seconds)
        for each in player.app.scoreboard.statistics
    }
    assert records == {None: (1, 10), "single": (1, 20), "deep": (2, 30)}
    assert "Intermediate · Single logic" in shown(pressed(player, "s"))
    check_sheet(player, top(player))


def test_the_option_is_kept_until_any_ends_it(launch, data_dir):
    for words, no_guess, logic, stored in [
        ("--logic pair", True, "pair", "pair"),
        ("--level expert", True, "pair", "pair"),
        ("--plain", False, None, "pair"),
        ("--logic deep", True, "deep", "deep"),
        ("--logic any", True, None, None),
    ]:
        player = launch(words)
        player.flush()
        assert (options_of(player.game).no_guess, options_of(player.game).logic) == (
            no_guess,
            logic,
        ), words
        assert json.loads((data_dir / "settings.json").read_text())["logic"] == stored, words


@pytest.mark.parametrize("keys", ["", "r"], ids=["dealt", "replayed"])
def test_a_resumed_game_keeps_its_own_level(launch, data_dir, keys):
    pressed(deal(launch("--logic deep")), *keys).flush()
    (data_dir / "settings.json").write_text('{"version": 1, "logic": "single"}')
    player = launch()
    win(player)
    assert player.session.logic == "deep"
    counted = [] if keys else [Category("p3", "intermediate", True, "deep")]
    assert [each.category for each in player.app.scoreboard.statistics] == counted
