"""What the game makes of real key codes, on four layouts. One window follows them all."""

import time
from string import ascii_lowercase

import pytest

from .keyboard import Keyboard
from .watcher import Watcher

DIGITS = " ".join("1234567890")
SHIFTED_DIGITS = " ".join(f"shift+{digit}" for digit in DIGITS.split())
SIGNS = "bracketleft bracketright comma period minus plus question"
#: Where a layout prints the letters that are not in their US places, the digits and the signs.
#: Russian has no brackets and no Latin letters, so they are taken from a US keyboard.
LAYOUTS = {
    "us": ({}, DIGITS, "[ ] , . - shift+= shift+/"),
    "fr": (
        {"a": "q", "q": "a", "z": "w", "w": "z", "m": ";"},
        SHIFTED_DIGITS,
        "altgr+5 altgr+- m shift+, 6 shift+= shift+m",
    ),
    "de": ({"y": "z", "z": "y"}, DIGITS, "altgr+8 altgr+9 , . / ] shift+-"),
    "ru": ({}, DIGITS, "[ ] shift+/ / - shift+= shift+7"),
}
NAMED = (
    "space enter tab shift+tab backspace delete home end pageup pagedown f1 f2 f10 f11 menu"
    " left right up down shift+left shift+right shift+up shift+down"
)
KEYPAD = " ".join(f"kp{digit}" for digit in DIGITS.split())


class Typist(Keyboard):
    def __init__(self, desktop, game):
        super().__init__(desktop)
        self.game, self.focus = game, lambda window: desktop.xdotool("windowfocus", window)

    def heard(self):
        """The keys since the last call. Escape marks their end."""
        self.type("esc")
        self.game.wait_for("'escape' in seen.keys")
        return " ".join(self.game.ask("[seen.keys[:-1], seen.keys.clear()][0]"))

    def check(self, strokes, names):
        self.type(strokes)
        assert self.heard() == names


@pytest.fixture
def typist(desktop):
    with Watcher("--level", "beginner", env=desktop.env) as game, Typist(desktop, game) as typist:
        game.wait_for("seen.frames")
        game.ask("setattr(seen, 'keys', [])")
        typist.focus(game.ask("game.native._window"))
        yield typist


def check_layout(typist, layout):
    moved, digits, signs = LAYOUTS[layout]
    letters = [moved.get(letter, letter) for letter in ascii_lowercase]
    names = " ".join(ascii_lowercase)
    typist.check(" ".join(letters), names)
    typist.check(" ".join(["caps", *letters, "caps"]), names)
    for held in ("ctrl+", "ctrl+shift+"):
        typist.check(" ".join(held + key for key in letters), held + names.replace(" ", f" {held}"))
    typist.check(digits, DIGITS)
    typist.check(signs, SIGNS)
    typist.check(f"caps {digits} {signs} caps", f"{DIGITS} {SIGNS}")
    typist.check(NAMED, NAMED)
    typist.check(f"numlock {KEYPAD} kpplus kp- kpenter numlock", f"{DIGITS} plus minus enter")
    typist.check(f"{KEYPAD} kp.", "end down pagedown left right home up pageup delete")
    typist.check("alt+n alt+1", "alt+n alt+1")


def test_every_key_works_on_each_layout_and_as_layouts_change(typist):
    for layout in LAYOUTS:
        typist.use(layout)
        check_layout(typist, layout)
    typist.check(", . ctrl+,", "comma period ctrl+comma")

    typist.use("fr")
    typist.check("1 2 3 4 0", "1 2 3 4 0")
    typist.check("[ e", "bracketleft e")  # A dead key does not swallow the next.
    typist.check("altgr+e", "alt+e")  # The euro sign.
    typist.use("us(dvorak)")
    typist.check("z / ctrl+/", "z ctrl+z")

    typist.use("de,ru", "grp:sclk_toggle")
    typist.check("z", "y")
    typist.type("scroll")
    check_layout(typist, "ru")
    typist.check("scroll z", "y")

    typist.game.ask("setattr(seen, 'keys', None)")
    for layout, mines in [("fr", 21), ("ru", 34), ("de", 17)]:
        moved, digits, signs = LAYOUTS[layout]
        number = " ".join(digits.split()[int(digit) - 1] for digit in str(mines))
        typist.use(layout)
        typist.type(f"t {moved.get('m', 'm')} {number} {signs.split()[5]} enter")
        typist.game.wait_for(f"game.app.model.session.game.mines == {mines + 1}")


def test_every_press_counts_and_only_arrows_repeat(typist):
    for _ in range(3):
        typist.down("shift", "=")
        typist.up("shift", "=")
    assert typist.heard() == "plus plus plus"

    window = typist.game.ask("game.native._window")
    root = typist.game.ask("game.native._get_root()")
    typist.desktop.xdotool("mousemove", 1279, 999)
    typist.down("f")
    typist.focus(root)
    typist.up("f")
    typist.focus(window)
    typist.check("f", "f f")

    typist.down("left")
    typist.game.wait_for("len(seen.keys) > 2")
    typist.up("left")
    assert set(typist.heard().split()) == {"left"}

    typist.down("shift", "=")
    typist.up("shift")
    typist.focus(root)
    typist.focus(window)
    time.sleep(1)  # The server repeats after 0.66 s.
    typist.up("=")
    assert typist.heard() == "plus"
