"""The board as the bottom layer of the window: gestures in, moves and camera changes out."""

from ..host import Host
from ..input.events import Pointer, Scroll
from ..input.mouse import MouseGestures
from ..layout import board_area
from ..rect import NOWHERE, Rect
from ..session import Event, Moved, Session, Started
from ..theme import Theme
from ..widgets.canvas import Canvas
from ..widgets.layer import Layer
from .looks import Mark
from .scene import Scene

SCROLL_ZOOM = 1.18
KEY_ZOOM = {"equal": 1.4, "plus": 1.4, "shift+plus": 1.4, "shift+equal": 1.4, "minus": 1 / 1.4}


class BoardLayer(Layer):
    def __init__(self, session: Session, host: Host) -> None:
        self._session = session
        self._host = host
        self._mouse = MouseGestures(self)
        self._show_game(Scene(session.game.tiling, NOWHERE))
        session.listen(self._on_event)

    def _on_event(self, event: Event) -> None:
        game = self._session.game
        if isinstance(event, Moved):
            self.scene.show_move(game, event, self._host.now())
        elif isinstance(event, Started):
            self.cancel()
            same = game.tiling is self.scene.mesh.tiling
            self._show_game(self.scene if same else Scene(game.tiling, self.scene.camera.area))

    def _show_game(self, scene: Scene) -> None:
        self.scene = scene
        self._index = scene.index  # Built now, so that the first hover is as quick as the rest.
        scene.show_game(self._session.game)

    # As a layer

    def arrange(self, window: Rect) -> None:
        self.scene.camera.resize(board_area(window))

    def covers(self, x: float, y: float) -> bool:
        return True

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        now = self._host.now()
        canvas.scene(self.scene, theme, now)
        if now < self.scene.states.settled_at:
            self._host.redraw()

    def on_pointer(self, event: Pointer) -> None:
        self._mouse.feed(event)

    def on_scroll(self, event: Scroll) -> None:
        self.zoom(SCROLL_ZOOM ** max(-10, min(event.steps, 10)), event.x, event.y)

    def on_key(self, key: str) -> bool:
        if key in KEY_ZOOM:
            self.zoom(KEY_ZOOM[key], *self.scene.camera.area.center)
        elif key == "0":
            self.fit()
        else:
            return False
        return True

    # As a gesture target

    def tile_at(self, x: float, y: float) -> int | None:
        return self._index.tile_at(*self.scene.camera.to_board(x, y))

    def is_revealed(self, tile: int) -> bool:
        return self._session.is_revealed(tile)

    def hover(self, tile: int | None) -> None:
        if self.scene.states.mark(Mark.HOVER, [] if tile is None else [tile]):
            self.scene.states.mark(Mark.NEIGHBOR, [] if tile is None else self._neighbors(tile))
            self._host.redraw()

    def preview(self, tile: int | None, *, chord: bool = False) -> None:
        tiles = [] if tile is None else [tile]
        if tile is not None and chord:
            tiles = self._neighbors(tile) if self.is_revealed(tile) else []
        if self.scene.states.mark(Mark.PRESSED, list(filter(self._session.can_open, tiles))):
            self._host.redraw()

    def reveal(self, tile: int) -> None:
        self._session.reveal(tile)

    def flag(self, tile: int) -> None:
        self._session.flag(tile)

    def chord(self, tile: int) -> None:
        self._session.chord(tile)

    def pan(self, dx: float, dy: float) -> None:
        self.scene.camera.pan(dx, dy)
        self._host.redraw()

    def zoom(self, factor: float, x: float, y: float) -> None:
        self.scene.camera.zoom_about(factor, x, y)
        self._host.redraw()

    def fit(self) -> None:
        self.scene.camera.fit()
        self._host.redraw()

    def _neighbors(self, tile: int) -> list[int]:
        return list(self._session.game.tiling.neighbors(tile).tolist())
