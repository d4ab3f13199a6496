"""A tiling as it appears on screen, kept in step with a game."""

from functools import cached_property

import numpy as np

from penrose import Game, Tiling
from penrose._game import seen, start_of
from penrose._tiling import measure
from penrose._views import MUTE, is_open
from penrose.ui.session.events import Moved
from penrose.ui.session.settings import Preferences
from penrose.ui.toolkit.graphics.rect import Rect

from .aids import Aids
from .camera import Camera
from .compass import Compass
from .labels import CRAMPED_ROOM
from .looks import Face
from .picking import TileIndex
from .rim import WIDTH as RIM_WIDTH
from .rim import Rim
from .states import CREST_SECONDS, LONG_AGO, NO_NUMBER, TileStates, Wave

RIPPLE_SECONDS_PER_TILE = 0.03
FLOOD_SECONDS = 0.3
ENDING_SECONDS = 0.6
WAVE_SECONDS = 0.9


class Scene:
    def __init__(self, tiling: Tiling, area: Rect) -> None:
        self.tiling = tiling
        self.measures = measure(tiling)
        size = tiling.grid_size
        self.rim = Rim(self.measures, size) if size and tiling.wrap else None
        self.camera = Camera(self.measures, area, RIM_WIDTH if self.rim else 0)
        self.states = TileStates(len(tiling))
        self.aids = Aids.of(Preferences())
        self._points = self.measures.centers.astype(np.float32).view(np.complex64).ravel()

    @cached_property
    def index(self) -> TileIndex:
        return TileIndex(self.measures)

    @cached_property
    def compass(self) -> Compass:
        return Compass(self.measures.centers)

    @cached_property
    def cramped(self) -> np.ndarray:
        """The tiles whose labels may overhang them."""
        return np.flatnonzero(self.measures.room < CRAMPED_ROOM)

    @cached_property
    def least_room(self) -> float:
        return float(self.measures.room.min())

    def show_game(self, game: Game) -> None:
        """Show the whole game as it stands, at once."""
        self.show_view(game.view, game.flags)
        self._show_ending(game, 0, LONG_AGO)

    def show_view(self, view: np.ndarray, flags: np.ndarray) -> None:
        self.states.show(np.arange(len(self.measures)), Face.HIDDEN)
        self.states.show(np.flatnonzero(flags), Face.FLAG)
        self.states.bookkeeping.count(self.tiling, flags)
        self.states.wave = None
        self._show_revealed(view, np.flatnonzero(is_open(view)), 0, LONG_AGO)

    def frame(self, *choices: np.ndarray) -> None:
        """Bring into view the first of these sets of tiles that is not too spread out to read."""
        for chosen in (*choices, choices[-1][:1]):
            if self.camera.frame(*self._extent(chosen)):
                return

    def shows(self, tiles: np.ndarray, cover: Rect) -> bool:
        """Whether these tiles can be read where they are, with `cover` over the board."""
        if not self.camera.shows(*self._extent(tiles)):
            return False
        (left, top), (right, bottom) = (
            self.camera.to_board(*corner) for corner in (cover[:2], (cover.right, cover.bottom))
        )
        low, high = self._boxes(tiles)
        return not ((high > (left, bottom)) & (low < (right, top))).all(axis=1).any()

    def _boxes(self, tiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        centers, boxes = self.measures.centers[tiles], self.measures.boxes[tiles]
        return centers + boxes[:, :2], centers + boxes[:, 2:]

    def _extent(self, tiles: np.ndarray) -> tuple[float, float, float, float, float]:
        low, high = self._boxes(tiles)
        (left, bottom), (right, top) = low.min(axis=0).tolist(), high.max(axis=0).tolist()
        return left, bottom, right, top, float(self.measures.closeness[tiles].max())

    def show_move(self, game: Game, move: Moved, now: float) -> None:
        if not self.aids.motion:
            now = LONG_AGO
        if move.kind == "flag":
            flagged = seen(game, move.tile)[1]
            self.states.show([move.tile], Face.FLAG if flagged else Face.HIDDEN, at=now)
            self.states.bookkeeping.flag(self.tiling, move.tile, flagged)
        else:
            self._show_revealed(game.view, move.opened, move.tile, now)
            self._show_ending(game, move.tile, now)

    def _show_revealed(self, view: np.ndarray, tiles: np.ndarray, origin: int, now: float) -> None:
        if not len(tiles):
            return
        clues = view[tiles]
        times = now + self._ripple(tiles, origin, FLOOD_SECONDS)
        self.states.show(tiles, Face.REVEALED, np.where(clues > 0, clues, NO_NUMBER), times)
        if (is_mute := clues == MUTE).any():
            self.states.show(tiles[is_mute], Face.MUTE, at=times[is_mute])

    def _show_ending(self, game: Game, origin: int, now: float) -> None:
        """A loss shows no mine but those that were hit, since it can be undone."""
        if game.status == "lost":
            self.states.show(game.exploded, Face.EXPLODED, at=now)
        elif game.status == "won":
            self.show_mines(game, origin, now)
            self._start_wave(origin, now)

    def show_mines(self, game: Game, origin: int, now: float = LONG_AGO) -> None:
        start = start_of(game)
        assert start is not None
        now = now if self.aids.motion else LONG_AGO
        missed = np.setdiff1d(np.flatnonzero(start.mines & ~game.flags), game.exploded, True)
        times = now + self._ripple(missed, origin, ENDING_SECONDS)
        self.states.show(missed, Face.FLAG if game.status == "won" else Face.MINE, at=times)
        self.states.show(np.flatnonzero(game.flags & ~start.mines), Face.WRONG_FLAG, at=now)

    def _start_wave(self, origin: int, now: float) -> None:
        center, measures = self.measures.centers[origin], self.measures
        farthest = float(np.hypot(*np.maximum(center - measures.low, measures.high - center)))
        x, y = center.tolist()
        self.states.wave = Wave(x, y, now, WAVE_SECONDS / farthest)
        self.states.settled_at = max(self.states.settled_at, now + WAVE_SECONDS + CREST_SECONDS)

    def _ripple(self, tiles: np.ndarray, origin: int, longest: float) -> np.ndarray:
        """How long a wave from `origin` takes to reach each tile."""
        distances = np.abs(self._points.take(tiles) - self._points[origin])
        pace = min(RIPPLE_SECONDS_PER_TILE, longest / distances.max(initial=1))
        return np.asarray(distances * pace)
