"""The pyglet window: it hands events to the app, and is the app's `Host`."""

import gc
import sys
import time
from collections.abc import Callable

import pyglet
from pyglet.window import key, mouse

from penrose import Game
from penrose._spec import GameSpec
from penrose.ui.session.attempt import Attempt
from penrose.ui.shell.app import App
from penrose.ui.store.profile import Profile
from penrose.ui.toolkit.graphics.fonts import Font
from penrose.ui.toolkit.input.events import Phase, Pinch, Pointer, PointerButton, Scroll

from . import loop, macos
from .canvas import GLCanvas
from .clipboard import Clipboard, PygletClipboard
from .icon import set_icon, use_own_taskbar_icon
from .keys import listen_for_keys
from .placement import first_size, keep_clear_of_taskbar, limit_size
from .size_keeper import SizeKeeper
from .text import device_width
from .touch import listen_for_touch

FRAME_SECONDS = 1 / 120
ICON_DELAY_SECONDS = 0.05
# X11 moves the mouse pointer to a finger, and may say so only after the finger has lifted.
TOUCH_ECHO_SECONDS = 0.25

_BUTTONS = {
    mouse.LEFT: PointerButton.LEFT,
    mouse.MIDDLE: PointerButton.MIDDLE,
    mouse.RIGHT: PointerButton.RIGHT,
}


def open_native_window(
    aspect: float = 1, last_size: tuple[int, int] | None = None
) -> pyglet.window.BaseWindow:
    use_own_taskbar_icon()
    screen = pyglet.display.get_display().get_default_screen()
    # The shaders antialias everything, so there is no call for multisampling.
    config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
    window: pyglet.window.BaseWindow = pyglet.window.Window(
        *first_size(screen, aspect, last_size),
        "Penrose",
        resizable=True,
        visible=False,
        config=config,
        file_drops=True,
    )
    if sys.platform == "linux":
        from . import xdnd

        xdnd.attach(window)
    limit_size(window)
    keep_clear_of_taskbar(window)
    return window


class GameWindow:
    def __init__(
        self,
        native: pyglet.window.BaseWindow,
        next_spec: GameSpec,
        game: Game,
        profile: Profile | None = None,
        attempt: Attempt | None = None,
    ) -> None:
        self.native = native
        self._opened_at = time.perf_counter()
        self._drawn_at = -FRAME_SECONDS
        self._frame_is_due = False
        self._title = native.caption
        self._touched_at = -TOUCH_ECHO_SECONDS
        self._canvas = GLCanvas()
        self._pressed_as: dict[int, PointerButton] = {}
        self._clipboard = self._open_clipboard()
        self.app = App(self, next_spec, game, profile, attempt)
        self._size_keeper = SizeKeeper(native, self, self.app.settings)
        self._has_icon = False
        self._resize()
        native.push_handlers(self)
        listen_for_keys(native, self.app.on_key)
        listen_for_touch(native, self)
        if sys.platform == "darwin":
            macos.adapt(may_quit=self._close_if_saved)

    def run(self) -> None:
        gc.freeze()  # Otherwise a click sometimes waits for a full garbage collection.
        try:
            loop.run(self._show)
        finally:
            self._close()

    def _open_clipboard(self) -> Clipboard:
        if sys.platform == "linux":
            from .clipboard.x11 import X11Clipboard

            return X11Clipboard(self.native.display, self.call_later)
        return PygletClipboard(self.native)

    def _close_if_saved(self) -> bool:
        if may_close := self.app.may_close(pyglet.app.exit):
            self._close()
        return may_close

    def _close(self) -> None:
        try:
            self._size_keeper.keep()
        finally:
            self.app.close()
        self._clipboard.close()

    def to_logical(self, x: float, y: float) -> tuple[float, float]:
        """From pyglet's pixels, which count from the bottom, to the middle of that pixel."""
        scale = self.native.scale
        return (x + 0.5) / scale, (self.native.height - y - 0.5) / scale

    # As the host

    def now(self) -> float:
        return time.perf_counter() - self._opened_at

    def redraw(self) -> None:
        if not self._frame_is_due:
            self._frame_is_due = True
            # Never at once: the delay lets waiting input be handled between frames.
            wait = max(0.001, self._drawn_at + FRAME_SECONDS - self.now())
            self.call_later(wait, self._draw_frame)

    def call_later(self, delay: float, action: Callable[[], None]) -> None:
        due = pyglet.clock.get_default().time() + delay

        # pyglet counts a delay from its clock's last tick, which can be 0.2 s ago.
        def act_if_due(_: float) -> None:
            if (left := due - pyglet.clock.get_default().time()) > 0:
                pyglet.clock.schedule_once(act_if_due, left)
            else:
                action()

        pyglet.clock.schedule_once(act_if_due, delay)

    def post(self, action: Callable[[], None]) -> None:
        loop.post(action)

    def set_title(self, title: str) -> None:
        # It goes out with the next frame, as it takes several round trips to an X server.
        self._title = title
        self.redraw()

    def switch_full_screen(self) -> None:
        self._size_keeper.switch_full_screen()

    def read_clipboard(self, then: Callable[[str], None], fail: Callable[[str], None]) -> None:
        self._clipboard.read(then, fail)

    def set_clipboard(self, text: str) -> None:
        self._clipboard.write(text)

    def text_width(self, text: str, font: Font) -> float:
        return device_width(text, font, self.native.scale) / self.native.scale

    # As the sink for touches

    def touch(self, phase: Phase, finger: int, x: float, y: float) -> None:
        scale = self.native.scale
        self._touched_at = self.now()
        self._send(Pointer(phase, x / scale, y / scale, time=self._touched_at, finger=finger))

    def pinch(self, x: float, y: float, factor: float, dx: float = 0, dy: float = 0) -> None:
        scale = self.native.scale
        self.app.stack.on_pinch(Pinch(x / scale, y / scale, factor, dx / scale, dy / scale))

    # pyglet's events

    def on_draw(self) -> None:
        size, scale = self.native.get_framebuffer_size(), self.native.scale
        with self._canvas.painting(size, scale, self.app.theme.background):
            self.app.draw(self._canvas)

    def on_resize(self, width: int, height: int) -> None:
        self._resize()
        self._size_keeper.on_resize()

    def on_scale(self, scale: float, dpi: int) -> None:
        limit_size(self.native)
        self._resize()

    def on_expose(self) -> None:
        self.redraw()

    def on_deactivate(self) -> None:
        self.app.on_focus(False)

    def on_activate(self) -> None:
        self.app.on_focus(True)

    def on_hide(self) -> None:
        self.app.on_visible(False)

    def on_show(self) -> None:
        self.app.on_visible(True)

    def on_close(self) -> bool:
        if self.app.may_close(pyglet.app.exit):
            pyglet.app.exit()
        return True

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        if self.now() - self._touched_at >= TOUCH_ECHO_SECONDS:
            self._point(Phase.MOVE, x, y)

    on_mouse_drag = on_mouse_enter = on_mouse_motion

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._point(Phase.LEAVE, x, y)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            control_click = sys.platform == "darwin" and modifiers & key.MOD_CTRL
            self._pressed_as[button] = PointerButton.RIGHT if control_click else _BUTTONS[button]
            self._point(Phase.DOWN, x, y, self._pressed_as[button])

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in self._pressed_as:
            self._point(Phase.UP, x, y, self._pressed_as.pop(button))

    def on_mouse_scroll(self, x: float, y: float, across: float, steps: float) -> None:
        self.app.stack.on_scroll(Scroll(*self.to_logical(x, y), steps))

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self.app.on_drop(paths)

    def _show(self) -> None:
        self.native.set_visible()
        # On X11, keys and focus are lost until pyglet's request for them has gone out.
        self.native.dispatch_events()
        self._size_keeper.begin()

    def _point(
        self, phase: Phase, x: float, y: float, button: PointerButton = PointerButton.LEFT
    ) -> None:
        self._send(Pointer(phase, *self.to_logical(x, y), button, self.now()))

    def _send(self, event: Pointer) -> None:
        self.app.stack.on_pointer(event, is_arranged=not self._frame_is_due)

    def _resize(self) -> None:
        width, height = self.native.get_framebuffer_size()
        self.app.resize(width / self.native.scale, height / self.native.scale)

    def _draw_frame(self) -> None:
        self._frame_is_due = False
        self._drawn_at = self.now()
        if self._title != self.native.caption:
            self.native.set_caption(self._title)
        self.native.draw(0)
        if not self._has_icon:  # Only now, so that the first frame does not wait for it.
            self._has_icon = True
            self.call_later(ICON_DELAY_SECONDS, lambda: set_icon(self.native))
