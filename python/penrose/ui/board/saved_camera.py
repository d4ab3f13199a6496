"""Where the camera was before a hint moved it, and when it is safe to put it back."""

from collections.abc import Callable
from typing import NamedTuple

from penrose.ui.scene.camera import Camera
from penrose.ui.toolkit.host import Host

#: After a move, the camera goes back only once the player has been idle for so long.
IDLE_SECONDS = 1.5
#: A press so soon after the camera went back by itself was aimed at the board as it lay before.
REACTION_SECONDS = 0.4


class _Saved(NamedTuple):
    camera: Camera
    x: float
    y: float
    zoom: float
    is_fitted: bool


class SavedCamera:
    def __init__(self, host: Host, on_restore: Callable[[], None]) -> None:
        self._host, self._on_restore = host, on_restore
        self._saved: _Saved | None = None
        self._due_at: float | None = None
        self._has_timer = self._is_pressed = False
        self._restored_at = -REACTION_SECONDS

    @property
    def was_just_restored(self) -> bool:
        return self._host.now() - self._restored_at < REACTION_SECONDS

    def save(self, camera: Camera) -> None:
        """To be called before the camera is moved. The first place is the one to go back to."""
        if self._saved is None:
            self._saved = _Saved(camera, camera.x, camera.y, camera.zoom, camera.is_fitted)

    def postpone(self) -> None:
        """Calls off `restore_when_idle`, since another hint has opened."""
        self._due_at = None

    def restore(self) -> None:
        saved, self._saved, self._due_at = self._saved, None, None
        self._on_restore()
        if saved:
            camera = saved.camera
            camera.zoom = saved.zoom
            camera.look_at(saved.x, saved.y)
            camera.is_fitted = saved.is_fitted
            camera.resize(camera.area)  # The window may have changed.
            self._host.redraw()

    def restore_when_idle(self) -> None:
        if self._saved:
            self._due_at = self._host.now() + IDLE_SECONDS
            self._set_timer(IDLE_SECONDS)

    def on_input(self, *, is_held: bool) -> None:
        self._is_pressed = is_held
        if self._due_at is not None:
            self.restore_when_idle()

    def on_pan_or_zoom(self) -> None:
        """Once the hint is gone, the camera stays where the player puts it."""
        if self._due_at is not None:
            self._saved = None
            self.restore()

    def _set_timer(self, seconds: float) -> None:
        if not self._has_timer:
            self._has_timer = True
            self._host.call_later(seconds, self._on_timer)

    def _on_timer(self) -> None:
        self._has_timer = False
        if self._due_at is None or self._is_pressed:
            return
        if (left := self._due_at - self._host.now()) > 1e-3:
            self._set_timer(left)
        else:
            self._restored_at = self._host.now()
            self.restore()
