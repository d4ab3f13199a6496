"""Keys as they are printed on a keyboard."""

import sys

_LEGENDS = {
    "escape": "Esc",
    "comma": ",",
    "minus": "−",
    "equal": "=",
    "bracketleft": "[",
    "bracketright": "]",
}


def key_title(key: str) -> str:
    if sys.platform == "darwin":
        key = key.replace("ctrl+", "cmd+")
    return "+".join(_LEGENDS.get(part, part.title()) for part in key.split("+"))
