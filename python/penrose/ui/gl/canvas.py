"""The `Canvas` that draws with OpenGL. Logical pixels become device pixels here."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyglet import gl

from penrose._theme import Color, Theme
from penrose.ui.scene.scene import Scene
from penrose.ui.toolkit.graphics import symbols
from penrose.ui.toolkit.graphics.fonts import Font
from penrose.ui.toolkit.graphics.rect import Align, Rect

from .board_cache import BoardCache
from .resources import Program, SymbolTexture, Texture
from .scenes import ScenePainter
from .text import TextPainter, device_width


class GLCanvas:
    def __init__(self) -> None:
        self._symbols = SymbolTexture()
        self._shapes = Program("shape")
        self._scenes = ScenePainter(self._symbols)
        self._text = TextPainter()
        self._board_cache = BoardCache()
        #: The color to clear the window to, until something is drawn in this frame.
        self._blank: Color | None = None
        self._size = (1, 1)
        self._scale = 1.0

    @contextmanager
    def painting(self, size: tuple[int, int], scale: float, background: Color) -> Iterator[None]:
        self._size, self._scale = size, scale
        gl.glViewport(0, 0, *size)
        self._blank = background
        yield
        self._clear_if_blank()
        self._scenes.end_frame()
        self._text.end_frame()

    def box(self, rect: Rect, color: Color, radius: float = 0, *, blur: float = 0) -> None:
        self._shape(rect, color, (radius * self._scale, 0, blur * self._scale, -1))

    def frame(self, rect: Rect, color: Color, radius: float = 0, width: float = 1) -> None:
        self._shape(rect, color, (radius * self._scale, width * self._scale, 0, -1))

    def symbol(self, name: str, rect: Rect, color: Color) -> None:
        self._shape(rect, color, (0, 0, 0, symbols.INDEX[name]))

    def text(self, text: str, rect: Rect, font: Font, color: Color, align: Align = "left") -> None:
        if text:
            self._clear_if_blank()
            x = rect.aligned(self.text_width(text, font), align).x * self._scale
            y = self._size[1] - rect.center[1] * self._scale
            self._text.draw(text, x, y, font, color, self._scale)

    def text_width(self, text: str, font: Font) -> float:
        return device_width(text, font, self._scale) / self._scale

    def clip(self, rect: Rect | None) -> None:
        if rect is None:
            gl.glDisable(gl.GL_SCISSOR_TEST)
        else:
            x, y, width, height = (max(0, round(length * self._scale)) for length in rect)
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(x, self._size[1] - y - height, width, height)

    def scene(self, scene: Scene, theme: Theme, now: float = 0) -> None:
        def paint() -> None:
            self._clear_if_blank()
            self._scenes.draw(scene, theme, now, self._size, self._scale, upside_down=True)

        if self._blank is None:
            self._scenes.draw(scene, theme, now, self._size, self._scale)
            return
        # With nothing beneath it, the picture depends on these alone.
        camera, states = scene.camera, scene.states
        view = (camera.x, camera.y, camera.zoom, camera.area, self._scale)
        moment = (states.revision, states.notes.revision, min(now, states.settled_at))
        aids = (scene.aids, states.bookkeeping.revision, states.wave)
        self._scenes.keep(scene)
        self._board_cache.show((scene, view, moment, aids, theme, self._blank), self._size, paint)
        self._blank = None

    def _clear_if_blank(self) -> None:
        if self._blank is not None:
            # Blending must not make the window itself translucent, where it has an alpha channel.
            gl.glColorMask(True, True, True, True)
            gl.glClearColor(*self._blank)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            gl.glColorMask(True, True, True, False)
            self._blank = None

    def _shape(self, rect: Rect, color: Color, style: tuple[float, float, float, float]) -> None:
        self._clear_if_blank()
        # Edges on whole device pixels stay crisp at fractional scales.
        snapped = tuple(round(length * self._scale) for length in rect)
        textures: dict[str, Texture] = {"symbols": self._symbols}
        self._shapes.draw(
            1, textures, framebuffer=self._size, rect=snapped, color=color, style=style
        )
