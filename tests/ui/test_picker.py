import penrose
import pytest
from penrose.ui.toolkit.graphics.areas import DEFAULT_SIZE, MINIMUM_SIZE
from penrose.ui.toolkit.input.events import Phase, Scroll

from .headless import Player
from .situations import enter, pressed, shown, top, touch


@pytest.fixture
def player():
    return pressed(Player(size=MINIMUM_SIZE), "t")


def board(player):
    return player.game.tiling.name, len(player.game.tiling), player.game.mines


@pytest.mark.slow
@pytest.mark.parametrize("size", [MINIMUM_SIZE, DEFAULT_SIZE])
def test_arrows_reach_every_tiling_and_keep_it_in_view(size):
    player = pressed(Player(size=size), "t")
    picker, names = top(player), {*penrose.Tiling.names(), "grid"}
    reached, pending = {"p3"}, ["p3"]
    while pending:
        start = pending.pop()
        for arrow in ("left", "right", "up", "down"):
            picker.focus_on(top(player).control(start))
            player.press(arrow)
            if picker.focus in names - reached:
                card = top(player).control(picker.focus)
                assert card.clip.y <= card.rect.y < card.rect.bottom <= card.clip.bottom
                reached.add(picker.focus)
                pending.append(picker.focus)
    assert reached == names


@pytest.mark.parametrize("name", [*penrose.Tiling.names(), "grid"])
@pytest.mark.parametrize(("key", "level"), [("1", "beginner"), ("3", "expert")])
def test_the_density_shown_is_the_density_dealt(name, key, level):
    player = pressed(Player(tiling=name), "t", key)
    promised = shown(player)
    player.press("enter")
    assert player.session.spec.preset == level
    assert f"{player.game.mines / len(player.game.tiling):.1%} mine density" in promised


def test_the_wheel_scrolls_and_what_is_out_of_view_cannot_be_clicked(player):
    x, y = player.point("p3")
    player.app.stack.on_scroll(Scroll(x, y, -1))
    assert player.point("p3")[1] < y
    card = top(player).control("p3")
    player.click((x, card.clip.y - 2))
    assert top(player) is not player.app.bar
    player.app.stack.on_scroll(Scroll(x, y, -100))
    player.click("voronoi")
    player.click("Play")
    assert board(player)[0] == "voronoi"


def test_a_drag_scrolls_and_chooses_nothing(player):
    x, y = player.point("p2")
    for phase, dy in ((Phase.DOWN, 0), (Phase.MOVE, -30), (Phase.MOVE, -90), (Phase.UP, -90)):
        player.send(phase, (x, y + dy))
    assert player.point("p2") == (x, y - 90)
    player.click("Play")
    assert board(player)[0] == "p3"


def test_a_custom_game_by_keyboard(player):
    enter(player, "t1009")
    player.press("backspace")
    enter(player, "0m123")
    assert "Custom · 12.3% mine density" in shown(player)
    assert board(pressed(player, "enter")) == ("p3", 1000, 123)
    assert board(pressed(player, "t", "right", "enter"))[1:] == (1000, 123)
    assert board(pressed(player, "t", "1", "enter"))[1] == 80


def test_a_custom_game_by_touch(player):
    for name in (
        "More choices",
        "Tiles",
        "4",
        "0",
        "9",
        "Erase",
        "0",
        "Done",
        "Mines",
        "5",
        "0",
        "Done",
    ):
        touch(player, name)
    for name in ("More mines", "More mines", "Fewer mines", "More tiles", "Play"):
        touch(player, name)
    assert board(player) == ("p3", 480, 54)


def test_the_mines_follow_the_size_until_they_are_set(player):
    mines = penrose.Tiling("p3", 2560).mines_for("intermediate")
    enter(player, "t2560")
    assert board(pressed(player, "enter")) == ("p3", 2560, mines)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("t29", "from 30 to 2,000,000 tiles"),
        ("t99999999999", "from 30 to 2,000,000 tiles"),
        ("m256", "from 1 to 244 mines"),
        ("m0", "from 1 to 244 mines"),
    ],
)
def test_a_bad_number_says_what_is_allowed_and_starts_nothing(player, typed, message):
    game = player.game
    enter(player, typed)
    player.press("enter")
    assert message in shown(player)
    assert player.game is game
    assert top(player).control("Play") is None


def test_steppers_stop_at_the_limits(player):
    assert "30" in shown(pressed(player, *["bracketleft"] * 20)).split()
    assert board(pressed(player, *["plus"] * 40, "enter")) == ("p3", 30, 18)


def test_the_picker_opens_on_the_settings_and_not_on_a_shared_board():
    player = Player(penrose.Game(penrose.Tiling.grid(9, 9), 10))
    assert "Rectangular grid" in shown(player)
    assert board(pressed(player, "t", "enter"))[0] == "p3"
