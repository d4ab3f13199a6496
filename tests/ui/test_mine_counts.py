"""Only counts that can be dealt are offered, and a proof that there is no board is told as such."""

import itertools
import json

import numpy as np
import penrose
import pytest
from custom.shapes import squares
from penrose._spec import GameSpec, check_some_click_fits

from .headless import Player
from .moves import deal, settle
from .situations import enter, pressed, shown, top
from .test_background_jobs import raising


def twins():
    """A strip two squares high. No clue tells the two of a column apart."""
    return penrose.Tiling.grid(20, 2)


def picker(**setup):
    return pressed(Player(tiling="triakis", level="expert", **setup), "t")


def test_an_odd_count_on_twins_is_refused_in_the_picker_unless_the_game_is_plain():
    strict, plain = picker(), picker(no_guess=False)
    for player in (strict, plain):
        enter(player, "m39")
    assert "even number" in shown(strict) and top(strict).control("Play") is None
    assert pressed(plain, "enter").game.mines == 39


@pytest.mark.parametrize(("key", "mines"), [("minus", 38), ("plus", 42)])
def test_a_stepper_leads_from_an_odd_count_to_one_that_is_dealt(key, mines):
    player = picker()
    enter(player, "m39")
    assert deal(pressed(player, key, "enter")).game.board.mines.sum() == mines


@pytest.mark.slow
def test_steppers_and_sizes_never_lead_to_an_odd_count_on_twins():
    player = picker()
    keys = ["bracketleft"] * 9 + ["bracketright"] * 40
    for key in [*keys, "1", *["plus"] * 40, *["minus"] * 40, "3", *["plus"] * 5]:
        assert top(pressed(player, key)).control("Play")
        assert top(player)._form.numbers["mines"].value % 2 == 0


def test_the_picker_builds_no_large_tiling(monkeypatch):
    player, sizes = picker(), []
    build = GameSpec.new_tiling
    monkeypatch.setattr(
        GameSpec,
        "new_tiling",
        lambda spec, seed: sizes.append(spec.tile_count) or build(spec, seed),
    )
    enter(player, "t2000000m1999999")
    assert "from 2 to 1,999,978 mines" in shown(player) and max(sizes, default=0) < 2000


@pytest.mark.parametrize("name", sorted({*penrose.Tiling.names()} - {"voronoi"}))
def test_every_offered_count_leaves_room_for_every_first_click(name):
    for tiles in (30, 81, 480, 9000):
        tiling = penrose.Tiling(name, tiles)
        most_neighbors = max(len(tiling.neighbors(tile)) for tile in range(tiles))
        assert GameSpec(tiling=name, tiles=tiles).mine_counts[-1] + most_neighbors < tiles


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (5, 2), (3, 3), (4, 3), (4, 2)])
def test_a_count_is_refused_only_if_no_layout_and_no_click_give_a_guess_free_board(size):
    tiling, refused = penrose.Tiling.grid(*size), 0
    tiles = np.arange(len(tiling))
    for mines in range(len(tiling)):
        try:
            check_some_click_fits(tiling, mines)
        except penrose.Impossible:
            refused += 1
            for layout, start in itertools.product(itertools.combinations(tiles, mines), tiles):
                around = tiling.neighbors(start)
                may_be_dealt = mines + len(around) >= len(tiling) or not {*around} & {*layout}
                if start not in layout and may_be_dealt:
                    board = penrose.Board(tiling, np.isin(tiles, layout), start)
                    assert not penrose.solve(board).solved
    assert refused or len(tiling) < 9


@pytest.mark.parametrize(
    ("tiling", "mines", "fewer"),
    [(penrose.Tiling("triakis", 480), 372, 296), (twins(), 12, 8), (twins(), 9, 6)],
)
def test_fewer_mines_are_even_on_twins(monkeypatch, tiling, mines, fewer):
    monkeypatch.setattr(GameSpec, "deal", raising(penrose.Timeout()))
    player = deal(Player(penrose.Game(tiling, mines)))
    settle(pressed(player, "w"))
    assert player.game.mines == fewer


def test_fewer_mines_leave_room_for_the_click(monkeypatch):
    monkeypatch.setattr(GameSpec, "deal", raising(penrose.Timeout()))
    tiling = penrose.Tiling("kisrhombille", 30)
    player = deal(Player(penrose.Game(tiling, 27)))
    settle(pressed(player, "w"))
    assert player.game.mines == 29 - len(tiling.neighbors(tiling.center_tile))


@pytest.fixture
def strip(tmp_path):
    path = tmp_path / "strip.json"
    path.write_text(json.dumps(squares(21, 2), default=list))
    return path


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--tiling triakis --level expert --mines 39", "even number"),
        ("--polygons {} --mines 7", "even number"),
        ("--tiling 4.4.4.4 --tiles 80 --mines 78", "no room"),
    ],
)
def test_the_command_refuses_an_impossible_count_unless_the_game_is_plain(
    launch, strip, words, cause
):
    with pytest.raises(penrose.Impossible, match=cause):
        launch(words.format(strip))
    assert launch(f"{words.format(strip)} --plain").game.mines == int(words.split()[-1])


def test_the_command_takes_an_odd_count_where_the_rim_parts_some_twins(launch):
    assert launch("--tiling triakis --tiles 257 --mines 21").game.mines == 21


def test_a_level_gives_an_even_count_on_custom_twins(launch, strip):
    mines = launch(f"--polygons {strip} --level intermediate --no-guess").game.mines
    assert mines > 0 and mines % 2 == 0


def test_a_count_left_over_from_a_plain_game_is_lowered_to_fit():
    player = Player(tiling="triakis", tiles=480, mines=39, no_guess=False)
    for key in "gn":
        assert deal(pressed(player, key)).game.board.mines.sum() == 38


@pytest.mark.parametrize(("mines", "offers_fewer"), [(7, True), (1, False)])
def test_where_no_board_exists_the_window_says_so_and_does_not_offer_to_try_on(mines, offers_fewer):
    player = deal(Player(penrose.Game(twins(), mines)))
    words = shown(player)
    assert "No such board exists" in words and "even number" in words
    assert "Keep trying" not in words and "Will be" not in words
    assert ("Fewer mines" in words) == offers_fewer
    assert not pressed(player, "enter").model.is_waiting
    settle(pressed(player, "p"))
    assert player.game.board.mines.sum() == mines


def test_a_deal_that_ran_out_of_memory_does_not_blame_time(monkeypatch):
    monkeypatch.setattr(GameSpec, "deal", raising(penrose.TooTangled()))
    words = shown(deal(Player()))
    assert "memory" in words and "in time" not in words
