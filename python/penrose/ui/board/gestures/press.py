"""Tells a click on a tile from a drag of the board. Distances are in logical pixels."""

from dataclasses import dataclass

from penrose.ui.toolkit.input.events import Pointer

from .target import GestureTarget

# A board that fits the window has nothing to bring into view, so a short drag is a slip.
FITTED_PAN_START = 32.0
# Zoomed in, one tile can be wider than a whole drag, which must not open it.
ZOOMED_PAN_START = 60.0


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
        stays = self.start.is_near(event)
        return self.tile if stays or self.target.tile_at(event.x, event.y) == self.tile else None

    def becomes_drag(self, event: Pointer) -> bool:
        moved, is_on_tile = self.start.distance_to(event), self.tile_for(event) is not None
        if self.target.is_fitted:
            return not is_on_tile and moved > FITTED_PAN_START
        return moved > ZOOMED_PAN_START if is_on_tile else not self.start.is_near(event)
