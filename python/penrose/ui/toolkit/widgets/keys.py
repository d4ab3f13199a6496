"""Keys as they are printed on a keyboard."""

import sys

#: Other keys that do what a control's own key does.
SYNONYMS = {
    "z": ("ctrl+z",),
    "y": ("ctrl+y", "ctrl+shift+z"),
    "f10": ("menu",),
    "comma": ("ctrl+comma",),
    "equal": ("plus", "shift+plus", "shift+equal", "add"),
    "minus": ("subtract",),
}
_LEGENDS = {
    "escape": "Esc",
    "comma": ",",
    "period": ".",
    "minus": "−",
    "equal": "+",
    "bracketleft": "[",
    "bracketright": "]",
}


def key_title(key: str) -> str:
    if sys.platform == "darwin":
        key = key.replace("ctrl+", "cmd+")
    return "+".join(_LEGENDS.get(part, part.title()) for part in key.split("+"))
