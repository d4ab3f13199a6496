"""Turns fingers on the board into moves: tap, long press, drag and pinch."""

from collections.abc import Callable

from penrose.ui.toolkit.input.events import Phase, Pointer

from .press import TilePress
from .stroke import Stroke
from .target import GestureTarget

DOUBLE_TAP_SECONDS = 0.3
# Between fingers closer than this, a pixel of jitter would be a leap in zoom.
_LEAST_SPREAD = 10.0


class TouchGestures:
    def __init__(
        self, target: GestureTarget, call_later: Callable[[float, Callable[[], None]], None]
    ) -> None:
        self._target = target
        self._call_later = call_later
        self._fingers: dict[int | None, complex] = {}
        #: A lone finger that has not begun to drag, and the tile that lifting it would act on.
        self._press: TilePress | None = None
        self._tile: int | None = None
        self._stroke: Stroke | None = None
        self._is_held = False
        self._last_reveal: tuple[int | None, float] = (None, 0)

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
        if len(self._fingers) > 1:
            self._drop_press()
            return
        press = self._press = TilePress.at(self._target, event)
        self._is_held = False
        self._aim_at(press.tile)
        self._call_later(self._target.long_press_seconds, lambda: self._hold(press))

    def _aim_at(self, tile: int | None) -> None:
        self._tile = tile
        self._target.hover(tile)
        if tile is not None and self._target.is_revealed(tile):
            self._target.preview(tile, chord=True)
        else:
            self._target.preview(None if self._target.flag_mode else tile)

    def _hold(self, press: TilePress) -> None:
        if press is self._press:
            # The neighbors stay outlined: holding is how a finger hovers.
            tile, self._tile, self._is_held = self._tile, None, True
            self._target.preview(None)
            if tile is not None:
                self._target.flag(tile)

    def _move(self, event: Pointer) -> None:
        point = complex(event.x, event.y)
        if self._press and not self._is_held and (stroke := Stroke.begun(self._press, event)):
            self._drop_press()
            self._stroke = stroke
        if self._stroke:
            self._fingers[event.finger] = point
            self._stroke.extend(event)
            return
        if press := self._press:
            if not press.becomes_drag(event):
                if not self._is_held:
                    self._aim_at(press.tile_for(event))
                return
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
        press, tile = self._press, self._tile
        self._drop_press()
        if press is None or tile is None:
            return
        if self._target.is_revealed(tile):
            # The second half of a double tap must not chord the number that the first revealed.
            last_tile, revealed_at = self._last_reveal
            if last_tile != tile or press.start.time - revealed_at > DOUBLE_TAP_SECONDS:
                self._target.chord(tile)
        elif self._target.flag_mode:
            self._target.flag(tile)
        else:
            self._last_reveal = (tile, event.time)
            self._target.reveal(tile)

    def _drop_press(self) -> None:
        self._press = self._tile = self._stroke = None
        self._target.preview(None)
        self._target.hover(None)
