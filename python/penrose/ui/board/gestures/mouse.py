"""Turns mouse events into moves. Moves are made on release, when the gesture is beyond doubt."""

from enum import Enum, auto

from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton

from .press import TilePress
from .stroke import Stroke
from .target import GestureTarget

DOUBLE_CLICK_SECONDS = 0.4


class _State(Enum):
    IDLE = auto()
    REVEAL = auto()
    FLAG = auto()
    CHORD = auto()
    DRAG = auto()
    PAINT = auto()
    SPENT = auto()  # The move is made, but a button is still down.


class MouseGestures:
    def __init__(self, target: GestureTarget) -> None:
        self._target = target
        self._state = _State.IDLE
        self._held: set[PointerButton] = set()
        self._pressed = TilePress(target, Pointer(Phase.DOWN), None)
        self._anchor = (0.0, 0.0)
        self._stroke = Stroke(self._pressed)
        #: What letting go would act on.
        self._tile: int | None = None
        self._clicked_number: tuple[int, float] | None = None
        self._last_reveal: tuple[int | None, float] = (None, 0)

    def feed(self, event: Pointer) -> None:
        match event.phase:
            case Phase.DOWN:
                self._press(event)
            case Phase.MOVE:
                self._move(event)
            case Phase.UP:
                self._release(event)
            case Phase.LEAVE:
                self._target.hover(None)
            case Phase.CANCEL:
                self._held.clear()
                self._clicked_number = None
                self._enter(_State.IDLE)
                self._target.hover(None)

    def _press(self, event: Pointer) -> None:
        self._held.add(event.button)
        if self._state in (_State.DRAG, _State.PAINT):
            return
        self._anchor = (event.x, event.y)
        # The second button of a chord often nudges the mouse.
        if len(self._held) == 1 or not self._pressed.start.is_near(event):
            self._pressed = TilePress.at(self._target, event)
        self._tile = self._pressed.tile
        if len(self._held) > 1 or event.button is PointerButton.MIDDLE:
            self._enter(_State.CHORD)
        elif event.button is PointerButton.RIGHT:
            self._enter(_State.FLAG)
        else:
            chords = self._is_second_click(event.time) or self._is_chording_click(event.time)
            self._enter(_State.CHORD if chords else _State.REVEAL)
        self._clicked_number = None

    def _is_chording_click(self, time: float) -> bool:
        if self._tile is None or not self._target.click_chords:
            return False
        # The second half of a double click must not chord the number that the first revealed.
        tile, revealed_at = self._last_reveal
        is_fresh = tile == self._tile and time - revealed_at <= DOUBLE_CLICK_SECONDS
        return self._target.is_revealed(self._tile) and not is_fresh

    def _is_second_click(self, time: float) -> bool:
        if self._clicked_number is None:
            return False
        tile, clicked_at = self._clicked_number
        return tile == self._tile and time - clicked_at <= DOUBLE_CLICK_SECONDS

    def _move(self, event: Pointer) -> None:
        pressed = self._pressed
        if self._state is _State.REVEAL and (stroke := Stroke.begun(pressed, event)):
            self._state, self._stroke = _State.PAINT, stroke
        if self._state is _State.PAINT:
            self._stroke.extend(event)
        elif self._state in (_State.IDLE, _State.SPENT):
            self._target.hover(self._target.tile_at(event.x, event.y))
        elif self._state is _State.CHORD and len(self._held) > 1:
            # With both buttons down the chord slides along, as in the classic game.
            stays = pressed.start.is_near(event)
            self._tile = pressed.tile if stays else self._target.tile_at(event.x, event.y)
            self._target.hover(self._tile)
            self._enter(_State.CHORD)
        elif self._state is _State.DRAG or pressed.becomes_drag(event):
            (x, y), self._anchor = self._anchor, (event.x, event.y)
            self._enter(_State.DRAG)
            self._target.pan(event.x - x, event.y - y)
        else:
            self._tile = pressed.tile_for(event)
            self._enter(self._state)

    def _release(self, event: Pointer) -> None:
        if event.button not in self._held:
            return
        self._held.remove(event.button)
        state, tile = self._state, self._tile
        self._enter(_State.SPENT if self._held else _State.IDLE)
        if tile is not None:
            if state is _State.CHORD:
                self._target.chord(tile)
            elif state is _State.FLAG:
                self._target.flag(tile)
            elif state is _State.REVEAL and self._target.is_revealed(tile):
                self._clicked_number = (tile, event.time)
            elif state is _State.REVEAL and self._target.flag_mode:
                self._target.flag(tile)
            elif state is _State.REVEAL:
                self._last_reveal = (tile, event.time)
                self._target.reveal(tile)
        self._target.hover(self._target.tile_at(event.x, event.y))

    def _enter(self, state: _State) -> None:
        self._state = state
        opens = state is _State.CHORD or (state is _State.REVEAL and not self._target.flag_mode)
        self._target.preview(self._tile if opens else None, chord=state is _State.CHORD)
