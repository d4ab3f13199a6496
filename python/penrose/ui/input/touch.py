"""Turns fingers on the board into moves: tap, long press, drag and pinch."""

from collections.abc import Callable
from dataclasses import dataclass

from .events import Phase, Pointer
from .target import GestureTarget

TAP_SLOP = 12.0
DOUBLE_TAP_SECONDS = 0.3
# Between fingers closer than this, a pixel of jitter would be a leap in zoom.
_LEAST_SPREAD = 10.0


@dataclass(frozen=True)
class _Press:
    """One finger that has not moved yet, and so may still make a move."""

    tile: int | None
    time: float


class TouchGestures:
    def __init__(
        self, target: GestureTarget, call_later: Callable[[float, Callable[[], None]], None]
    ) -> None:
        self._target = target
        self._call_later = call_later
        self._fingers: dict[int | None, complex] = {}
        self._press: _Press | None = None
        self._is_moving = False
        self._last_reveal = _Press(None, 0)

    def feed(self, event: Pointer) -> None:
        if event.phase is Phase.CANCEL:
            self._fingers.clear()
            self._drop_press()
        elif event.phase is Phase.DOWN:
            self._land(event)
        elif event.finger not in self._fingers:
            return
        elif event.phase is Phase.MOVE:
            self._move(event)
        elif event.phase is Phase.UP:
            self._lift(event)

    def _land(self, event: Pointer) -> None:
        self._fingers[event.finger] = complex(event.x, event.y)
        self._is_moving = len(self._fingers) > 1
        if self._is_moving:
            self._drop_press()
            return
        tile = self._target.tile_at(event.x, event.y)
        press = self._press = _Press(tile, event.time)
        self._target.hover(tile)
        if tile is not None and self._target.is_revealed(tile):
            self._target.preview(tile, chord=True)
        elif not self._target.flag_mode:
            self._target.preview(tile)
        self._call_later(self._target.long_press_seconds, lambda: self._hold(press))

    def _hold(self, press: _Press) -> None:
        if press is self._press:
            # The neighbors stay outlined: holding is how a finger hovers.
            self._press = None
            self._target.preview(None)
            if press.tile is not None and not self._target.is_revealed(press.tile):
                self._target.flag(press.tile)

    def _move(self, event: Pointer) -> None:
        point = complex(event.x, event.y)
        if not self._is_moving:
            if abs(point - self._fingers[event.finger]) <= TAP_SLOP:
                return
            self._is_moving = True
            self._drop_press()
        middle, spread = self._grip()
        self._fingers[event.finger] = point
        new_middle, new_spread = self._grip()
        shift = new_middle - middle
        self._target.pan(shift.real, shift.imag)
        if len(self._fingers) > 1:
            self._target.zoom(new_spread / spread, new_middle.real, new_middle.imag)

    def _grip(self) -> tuple[complex, float]:
        """The middle of the fingers, and their mean distance from it."""
        points = self._fingers.values()
        middle = sum(points) / len(points)
        spread = sum(abs(point - middle) for point in points) / len(points)
        return middle, max(spread, _LEAST_SPREAD)

    def _lift(self, event: Pointer) -> None:
        del self._fingers[event.finger]
        press = self._press
        self._drop_press()
        if press is None or press.tile is None:
            return
        if self._target.is_revealed(press.tile):
            # The second half of a double tap must not chord the number that the first revealed.
            last = self._last_reveal
            if last.tile != press.tile or press.time - last.time > DOUBLE_TAP_SECONDS:
                self._target.chord(press.tile)
        elif self._target.flag_mode:
            self._target.flag(press.tile)
        else:
            self._last_reveal = _Press(press.tile, event.time)
            self._target.reveal(press.tile)

    def _drop_press(self) -> None:
        self._press = None
        self._target.preview(None)
        self._target.hover(None)
