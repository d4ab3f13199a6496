"""The layers and the session together, driven by abstract events."""

import numpy as np
import penrose
import pytest
from penrose.ui.features.picker.dialog import Picker
from penrose.ui.scene.looks import Face, Highlight
from penrose.ui.scene.scene import Scene
from penrose.ui.scene.states import FACE, HIGHLIGHT, NUMBER
from penrose.ui.shell.notices import proof_label
from penrose.ui.toolkit.input.events import Phase, PointerButton, Scroll

from .headless import Player
from .situations import pressed, thought

RIGHT, MIDDLE = PointerButton.RIGHT, PointerButton.MIDDLE


def having(player, column, value):
    return np.flatnonzero(player.scene.states.data[:, column] == value).tolist()


def hidden_safe(game):
    return np.flatnonzero((game.view < 0) & ~game.board.mines)


def test_flags_and_the_counter_survive_the_deal():
    player = Player()
    player.click(200, RIGHT)
    player.press("g", "g")
    player.begin()
    assert np.flatnonzero(player.game.flags).tolist() == having(player, FACE, Face.FLAG) == [200]
    assert f"{player.game.mines - 1} mines left" in player.host.title


def test_hover_marks_a_tile_and_exactly_its_neighbors():
    player = Player()
    for tile in (5, 6, 90):
        player.send(Phase.MOVE, tile)
        assert having(player, HIGHLIGHT, Highlight.HOVER) == [tile]
        assert (
            having(player, HIGHLIGHT, Highlight.NEIGHBOR)
            == player.game.tiling.neighbors(tile).tolist()
        )
    redraws = player.host.redraws
    player.send(Phase.MOVE, 90)
    assert player.host.redraws == redraws
    player.send(Phase.MOVE, "New game")
    assert not player.scene.states.data[:, HIGHLIGHT].any()


def test_a_held_chord_previews_the_unflagged_hidden_neighbors():
    player = Player().begin()
    view, neighbors = player.game.view, player.game.tiling.neighbors
    number = max(np.flatnonzero(view > 0), key=lambda tile: (view[neighbors(tile)] < 0).sum())
    flagged, *rest = [tile for tile in neighbors(number) if view[tile] < 0]
    player.click(flagged, RIGHT)
    player.send(Phase.DOWN, number, MIDDLE)
    assert having(player, HIGHLIGHT, Highlight.PRESSED) == rest != []


def test_losing_focus_cancels_a_press():
    player = Player().begin()
    tile = hidden_safe(player.game)[0]
    player.send(Phase.DOWN, tile)
    player.app.on_focus(False)
    player.send(Phase.UP, tile)
    assert not player.session.is_revealed(tile)


def test_a_loss_shows_only_the_hit_mine_until_the_player_gives_up():
    player = Player().begin()
    hit, found, *missed = np.flatnonzero(player.game.board.mines)
    wrong = hidden_safe(player.game)[0]
    player.click(found, RIGHT)
    player.click(wrong, RIGHT)
    player.click(hit)
    faces = (Face.EXPLODED, Face.FLAG, Face.WRONG_FLAG, Face.MINE)
    before = [[hit], sorted([found, wrong]), [], []]
    assert [having(player, FACE, face) for face in faces] == before
    viewer = pressed(player, "w", "end").app.stack.layers[-1]
    assert Face.MINE not in viewer.board.scene.states.data[:, FACE]
    pressed(player, "escape").click("Give up")
    for keys in ("", "z", ["h", "escape"]):
        thought(player, *keys)
        assert [having(player, FACE, face) for face in faces] == [[hit], [found], [wrong], missed]


def test_the_screen_keeps_in_step_with_the_game():
    player = Player(level="beginner").begin()
    while player.game.status == "playing":
        player.click(hidden_safe(player.game)[0])
        view, data = player.game.view, player.scene.states.data
        assert ((data[:, FACE] == Face.REVEALED) == (view >= 0)).all()
        assert (data[view > 0, NUMBER] == view[view > 0]).all()
    assert having(player, FACE, Face.FLAG) == np.flatnonzero(player.game.board.mines).tolist()
    fresh = Scene(player.game.tiling, player.scene.camera.area)
    fresh.show_game(player.game)
    assert (fresh.states.data[:, [FACE, NUMBER]] == data[:, [FACE, NUMBER]]).all()


def test_clicks_land_after_zooming_and_panning():
    player = Player()
    player.app.stack.on_scroll(Scroll(*player.point(40), 6))
    x, y = player.point(40)
    player.send(Phase.DOWN, (x, y))
    player.send(Phase.MOVE, (x + 70, y - 30))
    player.send(Phase.UP, (x + 70, y - 30))
    player.click((x + 70, y - 30), RIGHT)
    assert player.game.moves == [("flag", 40)]


def test_the_switch_does_not_relabel_a_board_that_is_already_dealt():
    player = Player(no_guess=False).begin()
    player.press("g")
    assert proof_label(player.model).detail == "not proven"
    player.press("n")
    player.begin()
    assert proof_label(player.model).headline == "Proven"
    assert penrose.solve(player.game.board).solved


@pytest.mark.parametrize("key", ["escape", "n"])
def test_a_canceled_deal_is_never_played(key):
    player = Player()
    player.click(0)
    player.host.advance(1)
    player.press(key)
    player.host.run_posted()
    assert (player.game.status, player.model.dealer.failure) == ("ready", None)
    assert player.begin().game.status == "playing"


def test_a_deal_that_times_out_says_so_and_offers_a_plain_board():
    game = penrose.Game(penrose.Tiling("3.12.12", 2000), 1000, seed=1, timeout=0.01)
    player = Player(game).begin()
    assert player.game.status == "ready"
    assert "No guess-free board" in player.app.status.notice().headline
    player.press("p")
    player.host.run_posted()
    assert (player.game.status, player.model.prover.no_guess) == ("playing", False)


def test_a_button_acts_only_if_released_where_it_was_pressed():
    player = Player()
    game = player.game
    for start, end in (("New game", 0), (0, "New game")):
        player.send(Phase.DOWN, start)
        player.send(Phase.MOVE, end)
        player.send(Phase.UP, end)
    assert player.game is game
    assert not player.model.dealer.is_running
    player.click("New game")
    assert player.game is not game


def test_the_picker_starts_the_chosen_game():
    player = Player()
    for name in ("Choose a board", "6.6.6", "Large", "Play"):
        player.click(name)
    assert (player.game.tiling, player.game.mines) == (penrose.Tiling("6.6.6", 480), 132)
    assert not isinstance(player.app.stack.layers[-1], Picker)


def test_a_dialog_keeps_input_from_the_game():
    player = Player()
    game = player.game
    player.press("t", "n")
    player.click((2, 400))
    assert not isinstance(player.app.stack.layers[-1], Picker)
    assert player.game is game
    assert not player.model.dealer.is_running


def test_voronoi_is_a_new_tiling_every_game():
    player = Player(tiling="voronoi")
    before = player.game.tiling
    player.press("n")
    assert player.scene.tiling == player.game.tiling != before
