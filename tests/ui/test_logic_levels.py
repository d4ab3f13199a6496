"""Stored settings and saves that name a level of logic in place of a difficulty."""

import json

import penrose
import pytest
from oracles.reasoning import least_level
from penrose.ui.session.category import Category
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .headless import Player
from .moves import deal, settle, win
from .situations import pressed, shown, top
from .test_legibility import check_sheet


@pytest.mark.parametrize(
    ("logic", "difficulty"), [("single", "easy"), ("pair", "hard"), ("deep", "fiendish")]
)
def test_a_stored_setting_becomes_the_nearest_difficulty(launch, data_dir, logic, difficulty):
    stored = {"version": 1, "tiling": "hat", "logic": logic}
    (data_dir / "settings.json").write_text(json.dumps(stored))
    spec = launch().session.spec
    assert (spec.tiling, spec.logic, spec.difficulty) == ("hat", None, difficulty)


@pytest.mark.parametrize("keys", ["", "r"], ids=["dealt", "replayed"])
def test_a_saved_game_keeps_its_level_and_its_record(launch, data_dir, keys):
    tiling = penrose.Tiling("p3", 256)
    penrose.Game(tiling, tiling.mines_for("intermediate"), logic="deep").save(
        save := data_dir / "game.json"
    )
    window = {"id": "a", "seconds": 0, "no_guess": True, "unranked": None, "logic": None}
    save.write_text(json.dumps(json.loads(save.read_text()) | {"window": window}))
    pressed(deal(launch()), *keys).flush()
    player = launch()
    assert least_level(player.game.board) == "deep"
    assert "Medium · Deep logic" in shown(player)
    win(player)
    counted = [] if keys else [Category("p3", "intermediate", True, "deep")]
    assert [each.category for each in player.app.scoreboard.statistics] == counted
    assert ("Medium · Deep logic" in shown(pressed(player, "n", "s"))) == (not keys)
    check_sheet(player, top(player))


@pytest.mark.parametrize(("key", "logic"), [("enter", "deep"), ("w", "deep"), ("p", None)])
def test_after_a_failed_deal_only_a_plain_board_drops_the_level(key, logic):
    game = penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, logic="deep", seed=1, timeout=0.02)
    player = deal(Player(game, size=MINIMUM_SIZE))
    assert "No deep-logic board found in time" in shown(player)
    check_sheet(player, player.app.status)
    settle(pressed(player, key))
    assert player.game is not game and player.session.spec.logic == logic


@pytest.mark.parametrize("mines", [0, 1])
def test_a_level_that_no_board_has_is_not_searched_for_again(mines):
    # One mine never takes three clues to find.
    game = penrose.Game(penrose.Tiling.grid(9, 9), mines, logic="deep", timeout=None)
    player = deal(Player(game, size=MINIMUM_SIZE))
    assert "No such board exists" in shown(player)
    assert [button.name for button in player.app.status.notice().buttons] == ["Plain board"]
