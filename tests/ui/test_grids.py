"""The classic grid in the window, flat and wrapped."""

import itertools

import numpy as np
import penrose
import pytest
from penrose import Tiling
from penrose._spec import DIFFICULTIES, GameSpec, mine_counts
from penrose.ui.features.picker.form import Form
from penrose.ui.scene.looks import Highlight
from penrose.ui.scene.states import HIGHLIGHT
from penrose.ui.session.titles import size_title
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from penrose.ui.toolkit.input.events import Phase, PointerButton

from .desktop import RIGHT
from .headless import Player
from .moves import deal, open_as_preset, settle
from .situations import enter, pressed, shown, thought, top, touch
from .test_resuming import finish
from .test_views import WAYS, use

CLASSIC = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}


def board(player):
    return *player.game.tiling.grid_size, player.game.mines


def picking(**options):
    return pressed(Player(size=MINIMUM_SIZE, tiling="grid", **options), "t")


def around(tile, width, height):
    row, column = divmod(tile, width)
    steps = itertools.product((-1, 0, 1), repeat=2)
    return {(row + y) % height * width + (column + x) % width for y, x in steps} - {tile}


def marked(player, mark):
    return set(np.flatnonzero(player.scene.states.data[:, HIGHLIGHT] == mark).tolist())


@pytest.mark.parametrize(("key", "level"), list(zip("123", CLASSIC, strict=True)))
def test_the_levels_are_the_classic_ones_and_new_game_keeps_them(key, level):
    player = pressed(Player(), "t", key)
    player.click("grid")
    assert all(size in shown(player) for size in ("9×9", "16×16", "30×16"))
    for again in ("enter", "n"):
        assert board(pressed(player, again)) == CLASSIC[level]
    assert f"Rectangular grid, {size_title(level)}" in player.host.title


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("level", CLASSIC)
def test_a_preset_has_the_stalls_promised_and_does_not_open_too_much(level, difficulty, wrap):
    player = picking(level=level, difficulty=difficulty, wrap=wrap)
    aim, promised = player.session.spec.stalls[0], shown(player)
    game = deal(pressed(player, "escape")).game
    assert 3 * (game.view >= 0).sum() <= 2 * (len(game.tiling) - game.mines)
    stalls = penrose.solve(game.board).stalls
    assert stalls["deep" if difficulty == "fiendish" else "pair"] >= aim
    assert (f"About {aim} on this board" in promised) == (aim > 0)
    assert difficulty != "easy" or not any(stalls.values())


@pytest.mark.parametrize("way", WAYS)
def test_any_size_can_be_stepped_to_and_wrapped(way):
    player = picking(level="beginner")
    for key, name in [
        ("d", "More choices"),
        *[("bracketright", "More columns")] * 4,
        ("bracketleft", "Fewer columns"),
        *[("comma", "Fewer rows")] * 3,
        ("period", "More rows"),
        ("w", "Wrapped"),
        ("enter", "Play"),
    ]:
        use(player, way, key, name)
    assert pressed(player, "n").game.tiling == Tiling.grid(12, 7, wrap=True)
    assert "Wrapped grid, 12×7" in player.host.title and "opposite edges" in shown(player)
    player.press("t")
    use(player, way, "r", "Flat")
    assert pressed(player, "enter").game.tiling == Tiling.grid(12, 7)


def test_a_size_is_typed_or_tapped_in():
    player = picking()
    enter(player, "x40y8")
    assert board(pressed(player, "enter")) == (40, 8, 50)
    player.press("t")
    for name in ("Height", "1", "0", "Done", "Mines", "7", "Done", "Play"):
        touch(player, name)
    assert board(player) == (40, 10, 7)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("x1", "from 2 to 1,000,000 columns"),
        ("x3w", "from 4 to 500,000 columns"),
        ("x5000y5000", "from 2 to 400 rows"),
        ("x3y3", "no room for mines"),
        ("x2y20m5", "an even number"),
        ("m248", "from 1 to 247 mines"),
    ],
)
def test_a_bad_size_says_what_is_allowed_and_starts_nothing(typed, message):
    player = picking()
    enter(player, typed)
    assert message in shown(pressed(player, "enter")) and top(player).control("Play") is None


@pytest.mark.parametrize("wrap", [False, True])
def test_the_mine_counts_on_offer_are_those_that_the_library_allows_any_click(wrap):
    for size in itertools.product(range(4 if wrap else 2, 7), range(4, 8)):
        tiling = Tiling.grid(*size, wrap=wrap)
        allowed = set.intersection(*(set(mine_counts(tiling, at)) for at in range(len(tiling))))
        forms = (
            Form(GameSpec(tiling="grid", grid=size, wrap=wrap, mines=n), None)
            for n in range(len(tiling))
        )
        assert {form.spec.mine_count for form in forms if form.fault is None} == allowed, size


def test_a_custom_size_stays_with_its_own_kind_of_board():
    player = pressed(Player(tiles=1000, mines=300), "t")
    player.click("grid")
    player.press("w")
    player.click("p3")
    assert "30.0% mine density" in shown(player)
    player.click("grid")
    assert pressed(player, "enter").session.next_spec == GameSpec(tiling="grid", wrap=True)


@pytest.mark.parametrize(
    ("earlier", "words", "expected"),
    [
        ("--tiles 99 --mines 9", "--grid 30x16", GameSpec(tiling="grid", level="expert")),
        ("", "--grid 9x9 --wrap", GameSpec(tiling="grid", level="beginner", wrap=True)),
        ("", "--grid 30x16 --mines 170", GameSpec(tiling="grid", level="expert", mines=170)),
        (
            "",
            "--grid 30x16 --level beginner",
            GameSpec(tiling="grid", level="beginner", grid=(30, 16)),
        ),
        (
            "--grid 9x9 --wrap --mines 5",
            "--grid 20x10",
            GameSpec(tiling="grid", level="beginner", grid=(20, 10)),
        ),
        ("--grid 20x10", "--wrap", GameSpec(tiling="grid", grid=(20, 10), wrap=True)),
        (
            "--grid 20x10 --wrap",
            "--level expert",
            GameSpec(tiling="grid", level="expert", wrap=True),
        ),
        ("--grid 40x40 --wrap --mines 300", "--tiling p2", GameSpec(tiling="p2")),
    ],
)
def test_the_command_line_chooses_a_grid_and_the_settings_keep_it(launch, earlier, words, expected):
    launch(earlier or "--shape round").flush()
    launch(words).flush()
    player = launch()
    assert (player.session.next_spec, player.game.tiling) == (expected, expected.new_tiling())


@pytest.mark.parametrize("option", ["--tiles 100", "--shape wide", "--patch 3"])
def test_an_option_that_a_grid_lacks_says_where_the_grid_came_from(launch, option):
    launch("--grid 9x9").flush()
    with pytest.raises(ValueError, match=f"{option.split()[0]} .* last game.* --tiling"):
        launch(option)


def test_new_game_follows_the_settings_after_a_resumed_or_a_pasted_grid(launch):
    first = deal(launch("--grid 12x5 --wrap --mines 7"))
    first.flush()
    player = launch()
    assert player.game.board == first.game.board
    player.model.builder.open_code(penrose.deal(Tiling.grid(9, 9), 10).code)
    settle(player)
    assert (board(player), player.session.spec.preset) == ((9, 9, 10), "beginner")
    assert (pressed(player, "n").game.tiling, player.game.mines) == (first.game.tiling, 7)


def test_hover_and_the_cursor_outline_the_neighbors_across_the_edge():
    player = Player(tiling="grid", grid=(6, 4), wrap=True)
    for tile in range(24):
        player.send(Phase.MOVE, tile)
        assert marked(player, Highlight.NEIGHBOR) == around(tile, 6, 4)
    for arrow, tile in [("right", 18), ("down", 0), ("left", 5), ("up", 23), ("up", 17)]:
        player.press(arrow)
        assert marked(player, Highlight.CURSOR) == {tile}
        assert marked(player, Highlight.NEIGHBOR) == around(tile, 6, 4)


def test_a_chord_is_previewed_and_hints_clear_the_board_across_the_edge():
    player = deal(Player(tiling="grid", level="beginner", wrap=True))
    crossings = 0
    for _ in range(1000):
        game = player.game
        if game.status != "playing":
            break
        for tile in [tile for tile in range(9) if game.view[tile] > 0 > game.view[tile + 72]][:1]:
            player.send(Phase.DOWN, tile, PointerButton.MIDDLE)
            hidden = {each for each in around(tile, 9, 9) if player.session.can_open(each)}
            assert marked(player, Highlight.PRESSED) == hidden
            crossings += any(each >= 72 for each in hidden)
            player.app.stack.cancel()
        thought(player, "h")
    assert player.game.status == "won" and crossings


def test_the_ring_around_a_wrapped_grid_is_in_view_and_can_be_played():
    player = Player(size=MINIMUM_SIZE, tiling="grid", grid=(6, 4), wrap=True)
    camera, echoes = player.scene.camera, player.scene.rim.echoes()
    places = set()
    for tile, *shift in echoes:
        x, y = player.scene.measures.centers[int(tile)] + shift
        assert camera.area.inset(0.49 * camera.zoom).contains(*camera.to_screen(x, y))
        assert player.app.board.tile_at(*camera.to_screen(x, y)) == tile
        places.add((round(x, 6), round(y, 6)))
    assert len(places) == len(player.scene.rim) == 8 * 6 - 6 * 4
    assert player.app.board.tile_at(*camera.to_screen(4.2, 0)) is None


def test_a_wrapped_grid_is_seen_to_wrap_and_is_won_in_a_real_window(desktop):
    desktop.xdotool("mousemove", 1279, 999)  # Or it would point at a tile from the start.
    window = desktop.play("--grid", "9x9", "--wrap", "--seed", 1)
    window.wait_for_title("Wrapped grid, Small - Ready")
    tiling = Tiling.grid(9, 9, wrap=True)
    points = window.points(tiling)
    echo = points[36] - (points[37] - points[36]) * 8 // 7  # Of tile 44, at the far end of its row.
    inside = (points[1] - points[0]) // 3

    def differ(first, second):
        return abs(first - second).max() > 0.03

    before = window.wait_for_picture(lambda seen: seen[*echo][2] > 0.3 > seen[2, echo[1]][2])
    window.mouse(points[0])
    lit = {0, *around(0, 9, 9)}
    window.wait_for_picture(
        lambda seen: (
            {i for i, at in enumerate(points + inside) if differ(seen[*at], before[*at])} == lit
        )
    )
    for count in (9, 10):
        window.click(echo, RIGHT)
        window.wait_for_picture(
            lambda seen, n=count: (seen[*points[44] + inside][0] > 0.7) == (n == 9)
        )
    twin = penrose.Game(tiling, 10, seed=1)
    open_as_preset(twin, 44)
    window.click(echo)
    window.wait_for_title("10 mines left")
    finish(window, twin)
