"""Key presses on a Mac."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from pyglet.window import key

from .names import Press

#: A US keyboard's characters, by a Mac's key codes. A space is a key of no use here.
_US_KEYBOARD = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj k  , nm."))
_ARROWS = (key.LEFT, key.RIGHT, key.UP, key.DOWN)


def attach(native: Any, on_press: Callable[[Press], None]) -> None:
    views: Any = import_module("pyglet.window.cocoa.pyglet_view")

    def read(event: Any) -> Press:
        held = views.getModifiers(event)
        option = bool(held & key.MOD_OPTION)
        text = event.characters() if option else event.charactersIgnoringModifiers()
        return Press(
            symbol=views.keymap.get(event.keyCode()),
            text=views.cocoapy.cfstring_to_string(text) or "",
            us_text=_US_KEYBOARD.get(event.keyCode(), ""),
            ctrl=bool(held & (key.MOD_CTRL | key.MOD_COMMAND)),
            alt_gr=option,
            shift=bool(held & key.MOD_SHIFT),
        )

    def on_key_press(press: Press | int, modifiers: int) -> bool:
        # Shift and its like do not pass through `read`.
        if isinstance(press, Press) and press.symbol not in _ARROWS:
            on_press(press)
        return True

    def on_motion(motion: int, shift: bool = False) -> None:
        """Arrows are taken from here, because a held key repeats only as a motion."""
        if motion in _ARROWS:
            on_press(Press(symbol=motion, shift=shift))

    views.getSymbol = read  # pyglet hands its result to `on_key_press`, and not the event.
    native.push_handlers(
        on_key_press=on_key_press,
        on_text_motion=on_motion,
        on_text_motion_select=partial(on_motion, shift=True),
    )
