"""The bar, the menu, the banners and the small dialogs, by key, by mouse and by finger."""

import numpy as np
import penrose
import pytest
from penrose.ui.features.campaign.map import PuzzleCard
from penrose.ui.features.daily.calendar import DayCell
from penrose.ui.features.lessons.card import LessonDot
from penrose.ui.features.records.kinds import Row
from penrose.ui.features.totals.row import Total
from penrose.ui.scene.states import FACE
from penrose.ui.session.time_text import time_text
from penrose.ui.shell.bar import BAR_KEYS
from penrose.ui.toolkit.widgets.keys import key_title

from .headless import Player
from .moves import settle
from .sight import Recorder
from .situations import SITUATIONS, failed, lost, pressed, shown, top, touch, won

WAYS = ["key", "mouse", "finger"]
CARDS = [*penrose.Tiling.names(), "grid", "own"]

# These come in lists, which the arrows or other keys move through.
LISTED = (Row, DayCell, LessonDot, PuzzleCard, Total)


def use(player, way, key, *names):
    if way == "key":
        player.press(key)
    for name in names if way != "key" else ():
        player.click(name) if way == "mouse" else touch(player, name)


def in_mid_game():
    """Zoomed in, with one flag to undo and another to redo."""
    player = Player().begin()
    for mine in np.flatnonzero(player.game.board.mines)[:2].tolist():
        player.model.moves.flag(mine)
    player.model.moves.undo()
    return pressed(player, "plus")


def opened(title):
    return lambda player: getattr(top(player), "title", None) == title


CONTROLS = [
    ("n", ["New game"], lambda p: p.game.status == "ready"),
    ("t", ["Choose a board"], opened("Choose a board")),
    ("g", ["Deal boards that logic alone can clear"], lambda p: "from the next game" in shown(p)),
    ("m", ["Make a click or a tap flag"], lambda p: p.app.settings.preferences.flag_mode),
    ("f3", ["Campaign"], opened("Campaign")),
    ("ctrl+d", ["Daily board"], opened("Daily board")),
    ("f1", ["Menu", "Help"], opened("How to play")),
    ("z", ["Undo"], lambda p: p.game.flags.sum() == 0),
    ("ctrl+z", ["Undo"], lambda p: p.game.flags.sum() == 0),
    ("y", ["Redo"], lambda p: p.game.flags.sum() == 2),
    ("ctrl+y", ["Redo"], lambda p: p.game.flags.sum() == 2),
    ("ctrl+shift+z", ["Redo"], lambda p: p.game.flags.sum() == 2),
    ("p", ["Pause"], lambda p: "Paused" in shown(p)),
    ("r", ["Menu", "Restart"], lambda p: p.session.attempt.unranked == "replay"),
    ("ctrl+c", ["Menu", "Copy board code"], lambda p: "copied" in shown(p)),
    ("ctrl+v", ["Menu", "Paste board code"], lambda p: "Cannot paste" in shown(p)),
    ("0", ["Fit the board"], lambda p: p.scene.camera.is_fitted),
    ("l", ["Menu", "Settings", "Light"], lambda p: p.app.theme.name == "light"),
    ("s", ["Menu", "Statistics and history"], opened("Statistics")),
    ("comma", ["Menu", "Settings"], opened("Settings")),
]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("key", "names", "is_done"), CONTROLS, ids=[row[0] for row in CONTROLS])
def test_a_control_does_its_job(key, names, is_done, way):
    player = in_mid_game()
    assert not is_done(player)
    use(player, way, key, *names)
    while player.model.builder.is_running:
        player.host.run_posted()
    assert is_done(player)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_control_has_a_key_of_its_own_and_shows_it(situation):
    player = SITUATIONS[situation]()
    dialog = top(player) is not player.app.bar
    for sheet in player.app.stack.layers[-1 if dialog else 1 :]:
        controls = [c for c in sheet.controls if c.name not in CARDS and not isinstance(c, LISTED)]
        assert len({control.key for control in controls}) == len(controls)
        for control in controls:
            sheet.hot = control.name
            assert key_title(control.key) in Recorder(player, sheet).words.split()


def test_help_lists_the_keys_of_the_bar():
    bar = top(Player())
    assert sorted(BAR_KEYS.values()) == sorted(control.key for control in bar.controls)


@pytest.mark.parametrize("key", ["t", "f1", "s", "ctrl+h", "comma", "f10"])
def test_tab_goes_round_a_dialog_and_escape_closes_it(key):
    player = pressed(Player().begin(), key)
    dialog = top(player)
    stops = {c.name for c in dialog.controls if c.name not in CARDS}
    visited = [pressed(player, "tab") and dialog.focus for _ in range(len(stops) + 1)]
    assert stops <= set(visited)
    player.press("shift+tab")
    assert dialog.focus == visited[-2]
    player.press("escape")
    assert top(player) is player.app.bar


@pytest.mark.parametrize(("key", "stops"), [("p", True), ("comma", True), ("f10", False)])
def test_the_clock_stops_only_while_the_board_is_hidden(key, stops):
    player = pressed(Player().begin(), key)
    player.host.advance(60)
    assert player.model.clock.elapsed == (1 if stops else 61)
    assert Recorder(player).scenes[-1].states.data[:, FACE].any() != stops


@pytest.mark.parametrize("way", WAYS)
def test_resuming_makes_no_move(way):
    player = pressed(Player().begin(), "p")
    moves = player.game.moves
    use(player, way, "space", int(player.game.board.mines.argmax()))
    assert (player.model.clock.paused, player.game.moves) == (False, moves)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("key", "name", "mines", "no_guess"),
    [
        ("enter", "Keep trying", 1000, True),
        ("w", "Fewer mines", 800, True),
        ("p", "Plain board", 1000, False),
    ],
)
def test_a_failed_deal_offers_three_ways_on(way, key, name, mines, no_guess):
    player = failed()
    assert "No guess-free board found" in shown(player)
    use(player, way, key, name)
    assert player.model.dealer.is_running
    assert (player.game.mines, player.model.prover.no_guess) == (mines, no_guess)


@pytest.mark.parametrize("way", WAYS)
def test_a_slow_deal_can_be_canceled(way):
    player = SITUATIONS["dealing"]()
    use(player, way, "escape", "Cancel")
    assert not player.model.dealer.is_running


def test_a_win_gives_its_figures_and_says_whether_they_count():
    player = won(Player().begin(), 79)
    bbbv = player.game.board.bbbv
    for phrase in ("Cleared in 1:20.0", f"3BV {bbbv} · {bbbv / 80:.2f} 3BV/s", "New best time"):
        assert phrase in shown(player)
    assert "Not counted: the board was restarted" in shown(won(pressed(player, "r")))
    assert "1:20.0" in Recorder(player, top(pressed(player, "s"))).words
    assert pressed(player, "escape", "enter").game.status == "ready"


def test_a_loss_can_be_taken_back():
    player = lost(Player().begin())
    assert "That was a mine" in shown(player)
    player.click("Undo")
    assert player.game.status == "playing"
    assert "That was a mine" not in shown(player)


def test_a_shared_board_that_needs_a_guess_is_labeled_so():
    boards = (penrose.deal(penrose.Tiling("p3", 80), 30, no_guess=False, seed=s) for s in range(99))
    player = Player()
    player.model.builder.open_code(next(b for b in boards if not penrose.solve(b).solved).code)
    settle(player)
    assert "needs a guess" in shown(player)


@pytest.mark.parametrize("way", WAYS)
def test_settings(way):
    player = pressed(Player(), "comma")
    for key, name, theme, seconds in [
        ("l", "Light", "light", 0.4),
        ("plus", "Longer", "light", 0.45),
        ("d", "Dark", "dark", 0.45),
        ("minus", "Shorter", "dark", 0.4),
    ]:
        use(player, way, key, name)
        assert (player.app.theme.name, player.app.settings.preferences.long_press_seconds) == (
            theme,
            seconds,
        )
    assert "0.15 s" in shown(pressed(player, *["minus"] * 20))


@pytest.mark.parametrize("way", WAYS)
def test_help_turns_its_pages_and_scrolls(way):
    player = pressed(Player(size=(640, 480)), "f1")
    assert "corner" in shown(player)
    use(player, way, "2", "Controls")
    assert "Right-click" in shown(player)
    assert "Ctrl+V" in shown(pressed(player, "end", "up"))
    use(player, way, "3", "Tilings")
    assert "never repeats" in shown(player)


def test_the_clock_reads_as_clocks_do():
    assert [time_text(s) for s in (0, 59.99, 60, 3600)] == ["0:00", "0:59", "1:00", "1:00:00"]
    assert time_text(83.49, tenths=True) == "1:23.4"
