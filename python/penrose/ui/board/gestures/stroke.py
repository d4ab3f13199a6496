"""A drag with the pencil, which marks every tile on its way."""

import numpy as np

from penrose.ui.toolkit.input.events import Pointer

from .press import TilePress

# A quick drag comes as a few long steps, which are looked at every so many pixels.
STEP_PIXELS = 3.0


class Stroke:
    """It erases instead if it begins on such a mark."""

    def __init__(self, press: TilePress) -> None:
        self._target, self._last = press.target, press.start
        self._erases = press.tile is not None and press.target.has_marked(press.tile)

    @classmethod
    def begun(cls, press: TilePress, event: Pointer) -> "Stroke | None":
        """Once a press with the pencil has left its tile."""
        has_left = press.tile is not None and press.tile_for(event) is None
        return cls(press) if has_left and press.target.holds_pencil else None

    def extend(self, event: Pointer) -> None:
        last, self._last = self._last, event
        steps = 2 + int(last.distance_to(event) / STEP_PIXELS)
        points = np.linspace((last.x, last.y), (event.x, event.y), steps).tolist()
        tiles = (self._target.tile_at(x, y) for x, y in points)
        self._target.paint([tile for tile in tiles if tile is not None], erases=self._erases)
