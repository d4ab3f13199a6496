"""How far a press may wander and still be a click. Distances are in logical pixels."""

import math
from dataclasses import dataclass

from .events import Pointer
from .target import GestureTarget

MOUSE_SLOP = 10.0
FINGER_SLOP = 14.0
# A board that fits the window has nothing to bring into view, so a short drag is a slip.
FITTED_PAN_START = 32.0
# Zoomed in, one tile can be wider than a whole drag, which must not open it.
ZOOMED_TILE_SLOP = 60.0


def distance(press: Pointer, event: Pointer) -> float:
    return math.hypot(event.x - press.x, event.y - press.y)


def is_within_slop(press: Pointer, event: Pointer) -> bool:
    """Whether the move is too short to have been meant, whatever the pointer is now over."""
    return distance(press, event) <= (MOUSE_SLOP if press.finger is None else FINGER_SLOP)


@dataclass(frozen=True)
class TilePress:
    """A press on the board that has not become a drag."""

    target: GestureTarget
    start: Pointer
    tile: int | None

    @classmethod
    def at(cls, target: GestureTarget, event: Pointer) -> "TilePress":
        return cls(target, event, target.tile_at(event.x, event.y))

    def tile_for(self, event: Pointer) -> int | None:
        """The pressed tile, if letting go here is a click on it."""
        stays = is_within_slop(self.start, event)
        return self.tile if stays or self.target.tile_at(event.x, event.y) == self.tile else None

    def becomes_drag(self, event: Pointer) -> bool:
        moved, is_on_tile = distance(self.start, event), self.tile_for(event) is not None
        if self.target.is_fitted:
            return not is_on_tile and moved > FITTED_PAN_START
        return moved > ZOOMED_TILE_SLOP if is_on_tile else not is_within_slop(self.start, event)
