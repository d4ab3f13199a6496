"""Keys as they are printed on a keyboard."""

import sys

#: Other keys that do what a control's own key does.
SYNONYMS = {
    "z": ("ctrl+z",),
    "y": ("ctrl+y", "ctrl+shift+z"),
    "f1": ("question",),
    "f10": ("menu",),
    "comma": ("ctrl+comma",),
}
_LEGENDS = {
    "escape": "Esc",
    "comma": ",",
    "period": ".",
    "minus": "−",
    "plus": "+",
    "bracketleft": "[",
    "bracketright": "]",
}


def key_title(key: str) -> str:
    if sys.platform == "darwin":
        key = key.replace("ctrl+", "cmd+")
    return "+".join(_LEGENDS.get(part, part.title()) for part in key.split("+"))
