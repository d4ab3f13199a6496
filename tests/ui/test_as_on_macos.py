"""The game on pyglet's real Cocoa loops and view. Apple's side of them is only `appkit.py`."""

import signal
from string import ascii_lowercase, digits

import pytest
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit.widgets.scroller import WHEEL_STEP

from .watcher import Watcher

SPACE_KEY = 0x31


@pytest.fixture
def game(desktop, request):
    env = desktop.env | {"PRETEND_MAC": getattr(request, "param", "other")}
    with Watcher("--level", "beginner", "--seed", 7, env=env) as watcher:
        yield watcher


def make_first_move(game):
    for _ in range(2):  # The first press only shows the cursor.
        game.ask(f"mac.press({SPACE_KEY}, ' ')")
    game.wait_for_title("mines left")


@pytest.mark.parametrize("game", ["other", "m1"], indirect=True)
def test_an_idle_game_draws_nothing_until_a_thread_reports_back_and_ctrl_c_ends_it(game):
    game.check_that_a_posted_timer_rings()
    game.wait_until_idle()
    assert game.status_after("send_signal('SIGINT')") == 130


@pytest.mark.parametrize(
    ("game", "how", "status"),
    [("other", "mac.quit()", 0), ("m1", "send_signal('SIGTERM')", 128 + signal.SIGTERM)],
    indirect=["game"],
)
def test_quitting_saves_the_clock(game, data_dir, how, status):
    make_first_move(game)
    played = game.wait_for("(seconds := game.app.model.clock.elapsed) > 1 and seconds")
    assert game.status_after(how) == status
    _, attempt = Profile(data_dir).resume()
    assert attempt.seconds >= played - 0.01


def test_a_notch_is_one_step_and_a_trackpad_scrolls_as_far_as_the_fingers(game):
    for arguments in [(0.1, False), (-7.5, False), (0, False), (14, True), (-28, True)]:
        game.ask(f"mac.scroll{arguments}")
    game.wait_for("len(seen.scrolls) == 5")
    assert game.ask("seen.scrolls") == [1, -1, 0, 14 / WHEEL_STEP, -28 / WHEEL_STEP]


def test_a_key_goes_by_what_it_types_or_else_by_its_place(game):
    codes = game.ask(
        "{k[3:]: v for k, v in vars(sys.modules['pyglet.libs.darwin.quartzkey']).items()"
        " if k.startswith('QZ_')}"
    )
    signs = {"MINUS": "minus", "EQUALS": "plus", "COMMA": "comma", "PERIOD": "period"}
    signs |= {"LEFTBRACKET": "bracketleft", "RIGHTBRACKET": "bracketright"}
    places = {key: key for key in ascii_lowercase + digits} | signs
    cases = [((place, "ж"), name) for place, name in places.items()] + [
        (("w", "Z", "Shift Command"), "ctrl+shift+z"),
        (("2", "2", "Shift"), "2"),
        (("COMMA", ".", "Shift"), "period"),
        (("5", "5", "Shift Alternate", "["), "bracketleft"),
        (("z", "z", "Alternate", "Ω"), "alt+z"),
        (("LEFTBRACKET", ""), "bracketleft"),  # A dead key.
        (("SEMICOLON", "ö"), None),
        (("KP_PLUS", "+"), "plus"),
        (("KP_ENTER", "\x03"), "enter"),
        (("TAB", "\x19", "Shift"), "shift+tab"),
        (("ESCAPE", "\x1b"), "escape"),
    ]
    game.ask("setattr(seen, 'keys', [])")
    for (place, *rest), _ in cases:
        game.ask(f"mac.press{(codes[place], *rest)!a}")
    game.wait_for("'escape' in seen.keys")
    assert game.ask("seen.keys") == [name for _, name in cases if name]
