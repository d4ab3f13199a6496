"""A tiling as it appears on screen, kept in step with a game."""

from functools import cached_property

import numpy as np

from ... import Game, Tiling
from ..._internal import measure, seen
from ..graphics.rect import Rect
from ..model.events import Moved
from .camera import Camera
from .compass import Compass
from .looks import Face
from .picking import TileIndex
from .rim import WIDTH as RIM_WIDTH
from .rim import Rim
from .states import LONG_AGO, NO_NUMBER, TileStates

RIPPLE_SECONDS_PER_TILE = 0.03
FLOOD_SECONDS = 0.3
ENDING_SECONDS = 0.6


class Scene:
    def __init__(self, tiling: Tiling, area: Rect) -> None:
        self.tiling = tiling
        self.measures = measure(tiling)
        size = tiling.grid_size
        self.rim = Rim(self.measures, size) if size and tiling.wrap else None
        self.camera = Camera(self.measures, area, RIM_WIDTH if self.rim else 0)
        self.states = TileStates(len(tiling))
        self._points = self.measures.centers.astype(np.float32).view(np.complex64).ravel()

    @cached_property
    def index(self) -> TileIndex:
        return TileIndex(self.measures)

    @cached_property
    def compass(self) -> Compass:
        return Compass(self.measures.centers)

    def show_game(self, game: Game) -> None:
        """Show the whole game as it stands, at once."""
        self.show_view(game.view, game.flags)
        self._show_ending(game, 0, LONG_AGO)

    def show_view(self, view: np.ndarray, flags: np.ndarray) -> None:
        self.states.show(np.arange(len(self.measures)), Face.HIDDEN)
        self.states.show(np.flatnonzero(flags), Face.FLAG)
        self._show_revealed(view, np.flatnonzero(view >= 0), 0, LONG_AGO)

    def frame(self, *choices: np.ndarray) -> None:
        """Bring into view the first of these sets of tiles that is not too spread out to read."""
        for chosen in (*choices, choices[-1][:1]):
            centers, boxes = self.measures.centers[chosen], self.measures.boxes[chosen]
            low, high = (centers + boxes[:, :2]).min(axis=0), (centers + boxes[:, 2:]).max(axis=0)
            closeness = float(self.measures.closeness[chosen].max())
            (left, bottom), (right, top) = low.tolist(), high.tolist()
            if self.camera.frame(left, bottom, right, top, closeness):
                return

    def show_move(self, game: Game, move: Moved, now: float) -> None:
        if move.kind == "flag":
            face = Face.FLAG if seen(game, move.tile)[1] else Face.HIDDEN
            self.states.show([move.tile], face, at=now)
        else:
            self._show_revealed(game.view, move.opened, move.tile, now)
            self._show_ending(game, move.tile, now)

    def _show_revealed(self, view: np.ndarray, tiles: np.ndarray, origin: int, now: float) -> None:
        if not len(tiles):
            return
        clues = view[tiles]
        times = now + self._ripple(tiles, origin, FLOOD_SECONDS)
        self.states.show(tiles, Face.REVEALED, np.where(clues > 0, clues, NO_NUMBER), times)

    def _show_ending(self, game: Game, origin: int, now: float) -> None:
        if game.board is None or game.status == "playing":
            return
        mines, flags = game.board.mines, game.flags
        missed = np.flatnonzero(mines & ~flags)
        times = now + self._ripple(missed, origin, ENDING_SECONDS)
        self.states.show(missed, Face.FLAG if game.status == "won" else Face.MINE, at=times)
        self.states.show(np.flatnonzero(flags & ~mines), Face.WRONG_FLAG, at=now)
        self.states.show(game.exploded, Face.EXPLODED, at=now)

    def _ripple(self, tiles: np.ndarray, origin: int, longest: float) -> np.ndarray:
        """How long a wave from `origin` takes to reach each tile."""
        distances = np.abs(self._points.take(tiles) - self._points[origin])
        pace = min(RIPPLE_SECONDS_PER_TILE, longest / distances.max(initial=1))
        return np.asarray(distances * pace)
