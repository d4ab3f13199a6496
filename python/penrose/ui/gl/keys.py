"""Names for pyglet's keys."""

from pyglet.window import key

ARROW_KEYS = (key.LEFT, key.RIGHT, key.UP, key.DOWN)
_ALIASES = {"return": "enter"}


def key_name(symbol: int, modifiers: int) -> str:
    name = key.symbol_string(symbol).lower().removeprefix("_").removeprefix("num_")
    held = [
        ("ctrl+", key.MOD_CTRL | key.MOD_COMMAND),
        ("alt+", key.MOD_ALT),
        ("shift+", key.MOD_SHIFT),
    ]
    return "".join(prefix for prefix, mask in held if modifiers & mask) + _ALIASES.get(name, name)
