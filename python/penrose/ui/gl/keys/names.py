"""Names a key press: by what it types if the game uses that, and else as on a US keyboard."""

from dataclasses import dataclass
from string import ascii_lowercase, digits, punctuation

from penrose.ui.toolkit.input.events import ARROWS

_US_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl", 44: "zxcvbnm,."}
#: A US keyboard's characters, by the scan codes of a PC.
US_KEYBOARD = {
    code: text for first, row in _US_ROWS.items() for code, text in enumerate(row, first)
}

_LETTERS = {letter: letter for letter in ascii_lowercase}
_SIGNS = {digit: digit for digit in digits} | {
    "[": "bracketleft",
    "]": "bracketright",
    ",": "comma",
    ".": "period",
    "-": "minus",
    "+": "plus",
    "=": "plus",
    "?": "question",
}
#: X11's symbols, which are pyglet's on every system. The second is the keypad's, or Shift+Tab's.
_SYMBOLS = {
    "space": [0x20],
    "backspace": [0xFF08],
    "tab": [0xFF09, 0xFE20],
    "enter": [0xFF0D, 0xFF8D],
    "escape": [0xFF1B],
    "home": [0xFF50, 0xFF95],
    "left": [0xFF51, 0xFF96],
    "up": [0xFF52, 0xFF97],
    "right": [0xFF53, 0xFF98],
    "down": [0xFF54, 0xFF99],
    "pageup": [0xFF55, 0xFF9A],
    "pagedown": [0xFF56, 0xFF9B],
    "end": [0xFF57, 0xFF9C],
    "menu": [0xFF67],
    "delete": [0xFFFF, 0xFF9F],
} | {f"f{number}": [0xFFBD + number] for number in range(1, 13)}
_NAMED_KEYS = {symbol: name for name, symbols in _SYMBOLS.items() for symbol in symbols}


@dataclass(frozen=True, kw_only=True)
class Press:
    #: pyglet's symbol for the key, which matters only if it is not a character.
    symbol: int | None
    #: What it types with Shift, AltGr and Caps Lock as they are, but without Ctrl.
    text: str = ""
    #: The character in its place on a US keyboard.
    us_text: str = ""
    ctrl: bool = False
    alt: bool = False
    #: Option on a Mac.
    alt_gr: bool = False
    shift: bool = False
    is_repeat: bool = False


def key_name(press: Press) -> str | None:
    """Such as "ctrl+shift+z", or None for a key that the game has no name for."""
    name: str | None
    shift, alt = press.shift, press.alt or press.alt_gr
    if press.symbol in _NAMED_KEYS:
        name = _NAMED_KEYS[press.symbol]
    elif press.text in _SIGNS:
        # Shift or AltGr may be what it takes to type it.
        name, shift, alt = _SIGNS[press.text], False, press.alt
    elif press.text.lower() in _LETTERS:
        name = press.text.lower()
    elif press.text in set(punctuation):
        # It stands for no letter, or Dvorak's semicolon would undo a move.
        name = _SIGNS.get(press.us_text)
    else:
        name = (_SIGNS | _LETTERS).get(press.us_text)
    return name and "ctrl+" * press.ctrl + "alt+" * alt + "shift+" * shift + name


def repeats(name: str) -> bool:
    """Whether the key acts again while it is held."""
    return name.removeprefix("shift+") in ARROWS
