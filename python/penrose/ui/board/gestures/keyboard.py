"""Turns keys into moves of the cursor, and moves in the game."""

from typing import NamedTuple

from penrose.ui.session.attempt import PENS
from penrose.ui.toolkit.input.events import ARROWS

from .target import KeyTarget

RUN_SECONDS = 0.5
PAN_PIXELS = 80
ZOOM_STEP = 1.4
CLEAR_KEY = "x"
PEN_KEYS = tuple(str(pen) for pen, _ in enumerate(PENS, 1))

_MOVES = ("space", "enter", "f", "c")
_ZOOMS = {"plus": 1, "minus": -1}


class _Run(NamedTuple):
    """Quick presses of one arrow. They keep in line with the tile that they started from."""

    arrow: str
    start: int
    time: float


class KeyGestures:
    def __init__(self, target: KeyTarget) -> None:
        self._target = target
        self._run: _Run | None = None

    def feed(self, key: str, time: float) -> bool:
        """Answer whether the key was used."""
        run, self._run = self._run, None
        target, unshifted = self._target, key.removeprefix("shift+")
        if key in ARROWS or key in _MOVES or (key in PEN_KEYS and target.has_pencil):
            tile = target.pointed_tile
            if tile is None:
                # No move is made on a tile that the player could not see was chosen.
                target.put_cursor(target.resting_tile())
            elif key in ARROWS:
                goes_on = run and run.arrow == key and time - run.time <= RUN_SECONDS
                start = run.start if run and goes_on else None
                self._run = _Run(key, tile if start is None else start, time)
                target.put_cursor(target.step(tile, key, start))
            else:
                self._play(key, tile)
        elif unshifted in ARROWS:
            across, down = ARROWS[unshifted]
            target.pan(-across * PAN_PIXELS, -down * PAN_PIXELS)
        elif key in _ZOOMS:
            target.zoom(ZOOM_STEP ** _ZOOMS[key], *target.focal_point())
        elif key == "0":
            target.fit()
        elif key == CLEAR_KEY:
            target.clear_marks()
        else:
            return False
        return True

    def _play(self, key: str, tile: int) -> None:
        if not self._target.is_in_view(tile):
            self._target.put_cursor(tile)
        elif key in PEN_KEYS:
            self._target.mark(tile, int(key))
        elif key == "f":
            self._target.flag(tile)
        elif key == "c" or self._target.is_revealed(tile):
            self._target.chord(tile)
        else:
            self._target.reveal(tile)
