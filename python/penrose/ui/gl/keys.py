"""Names for pyglet's keys."""

import sys

from pyglet.window import key

ARROW_KEYS = (key.LEFT, key.RIGHT, key.UP, key.DOWN)
#: A US keyboard's rows of letters.
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
LETTERS = "".join(_ROWS)
_ALIASES = {"return": "enter"}
if sys.platform == "linux":
    # X11 gives Shift+Tab a symbol that pyglet does not know, so it arrives as the Tab key's code.
    _ALIASES[key.symbol_string(key.user_key(23))] = "tab"
    # So do other alphabets' letters, which stand for those in their places on a US keyboard.
    _ALIASES |= {
        key.symbol_string(key.user_key(code)): letter
        for first, row in zip((24, 38, 52), _ROWS, strict=True)
        for code, letter in enumerate(row, first)
    }


def key_name(symbol: int, modifiers: int) -> str:
    name = key.symbol_string(symbol).lower().removeprefix("_").removeprefix("num_")
    held = [
        ("ctrl+", key.MOD_CTRL | key.MOD_COMMAND),
        ("alt+", key.MOD_ALT),
        ("shift+", key.MOD_SHIFT),
    ]
    return "".join(prefix for prefix, mask in held if modifiers & mask) + _ALIASES.get(name, name)
