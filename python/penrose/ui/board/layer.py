"""The board as the bottom layer of the window: gestures in, moves and camera changes out."""

from collections.abc import Callable

from penrose._theme import Theme
from penrose.ui.board.gestures.keyboard import KeyGestures
from penrose.ui.board.gestures.mouse import MouseGestures
from penrose.ui.board.gestures.touch import TouchGestures
from penrose.ui.board.gestures.wheel import WheelZoom
from penrose.ui.scene.aids import Aids
from penrose.ui.scene.looks import Highlight
from penrose.ui.scene.scene import Scene
from penrose.ui.session.events import Event, GaveUp, Moved, Penciled, Refused, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.session.settings import Preferences
from penrose.ui.toolkit.graphics.areas import TOTALS_HEIGHT, board_area
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.input.events import Phase, Pinch, Pointer, Scroll
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.layer import Layer

from .move_queue import MoveQueue
from .pencil import Pencil
from .pins import Pins
from .saved_camera import SavedCamera

IGNORE_SECONDS = 0.4


class BoardLayer(Layer):
    def __init__(self, model: Model, host: Host, preferences: Callable[[], Preferences]) -> None:
        self._model, self._session = model, model.session
        self._host = host
        self._preferences = preferences
        self._mouse = MouseGestures(self)
        self._touch = TouchGestures(self, host.call_later)
        self._keys = KeyGestures(self)
        self._wheel = WheelZoom(self, host)
        self._move_queue = MoveQueue(model, host)
        self.pencil = Pencil(model, preferences, host.redraw)
        self.pins = Pins(self._session)
        self.saved_camera = SavedCamera(host, lambda: self.reserve(0))
        self._held: set[object] = set()
        self._ignored_until = 0.0
        self.pointed_tile: int | None = None
        self._pointed_by = Highlight.HOVER
        self._cursor: int | None = None
        self._window, self._reserved = NOWHERE, 0.0
        self._show_game(Scene(self._session.game.tiling, NOWHERE))
        self._session.listen(self._on_event)

    def _on_event(self, event: Event) -> None:
        game = self._session.game
        if isinstance(event, Moved):
            self.scene.aids = Aids.of(self._preferences())
            self.scene.show_move(game, event, self._host.now())
        elif isinstance(event, GaveUp):
            self.scene.show_mines(game, game.exploded[0], self._host.now())
        elif isinstance(event, Refused):
            self.scene.states.highlight(Highlight.REFUSED, event.tiles)
        elif isinstance(event, Penciled):
            self.scene.states.notes.is_under_marks = True
            self.scene.states.bookkeeping.show_marks(self._session.attempt.marks)
        elif isinstance(event, Started | Rewound):
            self.cancel()
            same = game.tiling is self.scene.tiling
            if not same:
                self.pointed_tile = self._cursor = None
            self._show_game(self.scene if same else Scene(game.tiling, self.scene.camera.area))
        if isinstance(event, Started):
            self.pins.clues.clear()
        if isinstance(event, Started | Moved | Rewound):
            self.scene.states.highlight(Highlight.REFUSED, [])
            self.pins.drop_spent()
            self._show_pins()

    def _show_pins(self) -> None:
        self.scene.states.bookkeeping.show_pins(self.pins.tiles)
        self._host.redraw()

    def show_game(self) -> None:
        """As it stands, after the scene has shown something else."""
        game = self._session.game
        self.scene.show_game(game)
        if self._session.has_given_up:
            self.scene.show_mines(game, game.exploded[0])

    def _show_game(self, scene: Scene) -> None:
        self.scene = scene
        # Built now, so that the first hover is as quick as the rest.
        self._index = scene.rim or scene.index
        self.show_game()
        scene.states.bookkeeping.show_marks(self._session.attempt.marks)

    # As a layer

    def arrange(self, window: Rect) -> None:
        self._window = window
        self.scene.aids = Aids.of(self._preferences())
        self.scene.camera.resize(self.area_beside(self._reserved))

    def area_beside(self, strip: float) -> Rect:
        """Where the board fits, with a strip at the right kept free. Any totals stand above it."""
        has_totals = isinstance(self._session.game.totals, dict)
        return board_area(self._window).cut_right(strip)[1].cut_top(TOTALS_HEIGHT * has_totals)[1]

    def reserve(self, width: float) -> None:
        """Keep a strip at the right free for a card. A fitted board moves over to make room."""
        if width != self._reserved:
            if not self.scene.camera.is_fitted:
                self.scene.camera.pan((width - self._reserved) / 2, 0)
            self._reserved = width
            self.arrange(self._window)

    def ignore_next_click(self) -> None:
        """For a moment, so that a double click on a button that opens a game makes no move."""
        self._ignored_until = self._host.now() + IGNORE_SECONDS

    def covers(self, x: float, y: float) -> bool:
        return True

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        now = self._host.now()
        canvas.scene(self.scene, theme, now)
        if now < self.scene.states.settled_at:
            self._host.redraw()

    def on_pointer(self, event: Pointer) -> None:
        if event.phase is Phase.DOWN:
            if self.saved_camera.was_just_restored or self._host.now() < self._ignored_until:
                return
            self._held.add((event.finger, event.button))
        elif event.phase is Phase.UP:
            self._held.discard((event.finger, event.button))
        elif event.phase is Phase.CANCEL:
            self._held.clear()
        self.saved_camera.on_input(is_held=bool(self._held))
        if event.phase in (Phase.DOWN, Phase.CANCEL):
            self._wheel.stop()
        if event.finger is not None or event.phase is Phase.CANCEL:
            self._touch.feed(event)
        if event.finger is None:
            self._mouse.feed(event)

    def on_scroll(self, event: Scroll) -> None:
        self._wheel.feed(event)

    def on_pinch(self, event: Pinch) -> None:
        self.pan(event.dx, event.dy)
        self.zoom(event.factor, event.x, event.y)

    def on_key(self, key: str) -> bool:
        self.saved_camera.on_input(is_held=bool(self._held))
        if key == "escape" and self.pencil.is_in_hand:
            self.pencil.switch()
            return True
        if key == "escape" and self.pins.clues:
            self.pins.clues.clear()
            self._show_pins()
            return True
        return self._keys.feed(key, self._host.now())

    # As a gesture target

    @property
    def flag_mode(self) -> bool:
        return self._preferences().flag_mode and not self.pencil.is_in_hand

    @property
    def click_chords(self) -> bool:
        return self._preferences().click_chords

    @property
    def has_motion(self) -> bool:
        return self._preferences().motion

    @property
    def has_pencil(self) -> bool:
        return self.pencil.is_usable

    @property
    def holds_pencil(self) -> bool:
        return self.pencil.is_in_hand

    @property
    def long_press_seconds(self) -> float:
        return self._preferences().long_press_seconds

    @property
    def is_fitted(self) -> bool:
        return self.scene.camera.is_fitted

    def tile_at(self, x: float, y: float) -> int | None:
        return self._index.tile_at(*self.scene.camera.to_board(x, y))

    def is_revealed(self, tile: int) -> bool:
        return self._session.is_revealed(tile)

    def hover(self, tile: int | None) -> None:
        if tile is not None or self._pointed_by is Highlight.HOVER:
            self._point_at(tile, Highlight.HOVER)

    def preview(self, tile: int | None, *, chord: bool = False) -> None:
        tiles = [] if tile is None or self.pencil.is_in_hand else [tile]
        if tile is not None and chord:
            tiles = self._neighbors(tile) if self.is_revealed(tile) else []
        if self.scene.states.highlight(
            Highlight.PRESSED, list(filter(self._session.can_open, tiles))
        ):
            self._host.redraw()

    def reveal(self, tile: int) -> None:
        move = self.pencil.mark if self.pencil.is_in_hand else self._model.moves.reveal
        self._move_queue.make(move, tile)

    def mark(self, tile: int, pen: int) -> None:
        self.pencil.choose(pen)
        self._move_queue.make(self.pencil.mark, tile)

    def has_marked(self, tile: int) -> bool:
        return self.pencil.has_marked(tile)

    def paint(self, tiles: list[int], *, erases: bool) -> None:
        self.pencil.paint(tiles, erases=erases)

    def clear_marks(self) -> None:
        self.pencil.clear()

    def flag(self, tile: int) -> None:
        if self.is_revealed(tile):
            self.pins.switch(tile)
            self._show_pins()
        else:
            self._move_queue.make(self._model.moves.flag, tile)

    def chord(self, tile: int) -> None:
        self._move_queue.make(self._model.moves.chord, tile)

    def pan(self, dx: float, dy: float) -> None:
        self.saved_camera.on_pan_or_zoom()
        self.scene.camera.pan(dx, dy)
        self._host.redraw()

    def zoom(self, factor: float, x: float, y: float) -> None:
        self.saved_camera.on_pan_or_zoom()
        self.scene.camera.zoom_about(factor, x, y)
        self._host.redraw()

    def fit(self) -> None:
        self._wheel.stop()
        self.saved_camera.on_pan_or_zoom()
        self.reserve(0)
        self.scene.camera.fit()
        self._host.redraw()

    def resting_tile(self) -> int:
        if self._cursor is not None and self.is_in_view(self._cursor):
            return self._cursor
        camera = self.scene.camera
        if camera.is_fitted:
            return self._session.game.tiling.center_tile
        return self.scene.compass.nearest(camera.x, camera.y)

    def step(self, tile: int, arrow: str, in_line_with: int | None) -> int:
        if self.scene.rim:
            return self.scene.rim.step(tile, arrow)
        return self.scene.compass.step(tile, arrow, in_line_with)

    def put_cursor(self, tile: int) -> None:
        self._cursor = tile
        self._point_at(tile, Highlight.CURSOR)
        x, y = self.scene.measures.centers[tile].tolist()
        self.scene.camera.follow(x, y, float(self.scene.measures.closeness[tile]))
        self._host.redraw()

    def is_in_view(self, tile: int) -> bool:
        hovered = tile == self.pointed_tile and self._pointed_by is Highlight.HOVER
        return hovered or self.scene.camera.area.contains(*self._on_screen(tile))

    def focal_point(self) -> tuple[float, float]:
        if self.pointed_tile is not None and self.is_in_view(self.pointed_tile):
            return self._on_screen(self.pointed_tile)
        return self.scene.camera.area.center

    def _on_screen(self, tile: int) -> tuple[float, float]:
        return self.scene.camera.to_screen(*self.scene.measures.centers[tile].tolist())

    def _point_at(self, tile: int | None, highlight: Highlight) -> None:
        if (tile, highlight) == (self.pointed_tile, self._pointed_by):
            return
        states = self.scene.states
        if highlight is not self._pointed_by:
            states.highlight(self._pointed_by, [])
        self.pointed_tile, self._pointed_by = tile, highlight
        states.highlight(highlight, [] if tile is None else [tile])
        states.highlight(Highlight.NEIGHBOR, [] if tile is None else self._neighbors(tile))
        self._host.redraw()

    def _neighbors(self, tile: int) -> list[int]:
        return list(self._session.game.tiling.neighbors(tile).tolist())
