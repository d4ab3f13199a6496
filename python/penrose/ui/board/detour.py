"""Where the board was before a hint moved it, and when it is safe to put it back."""

from collections.abc import Callable
from typing import NamedTuple

from penrose.ui.scene.camera import Camera
from penrose.ui.toolkit.host import Host

#: After a move on the board, it waits until the player has left it alone for so long.
REST_SECONDS = 1.5
#: A press so soon after that was aimed at the board as it lay before.
SURPRISE_SECONDS = 0.4


class _Home(NamedTuple):
    camera: Camera
    x: float
    y: float
    zoom: float
    is_fitted: bool


class Detour:
    def __init__(self, host: Host, free_the_strip: Callable[[], None]) -> None:
        self._host, self._free_the_strip = host, free_the_strip
        self._home: _Home | None = None
        self._ends_at: float | None = None
        self._is_timed = self._is_held = False
        self._surprised_at = -SURPRISE_SECONDS

    @property
    def has_just_ended(self) -> bool:
        return self._host.now() - self._surprised_at < SURPRISE_SECONDS

    def begin(self, camera: Camera) -> None:
        """To be called before the board is moved. The first place is the one to go back to."""
        self._home = self._home or _Home(camera, camera.x, camera.y, camera.zoom, camera.is_fitted)

    def stay(self) -> None:
        """Another hint has opened."""
        self._ends_at = None

    def end(self) -> None:
        home, self._home, self._ends_at = self._home, None, None
        self._free_the_strip()
        if home:
            camera = home.camera
            camera.zoom = home.zoom
            camera.look_at(home.x, home.y)
            camera.is_fitted = home.is_fitted
            camera.resize(camera.area)  # The window may have changed.
            self._host.redraw()

    def end_at_rest(self) -> None:
        if self._home:
            self._ends_at = self._host.now() + REST_SECONDS
            self._set_timer(REST_SECONDS)

    def notice_input(self, *, is_held: bool) -> None:
        self._is_held = is_held
        if self._ends_at is not None:
            self.end_at_rest()

    def notice_steering(self) -> None:
        """Once the hint is gone, a view that the player chooses is the one to keep."""
        if self._ends_at is not None:
            self._home = None
            self.end()

    def _set_timer(self, seconds: float) -> None:
        if not self._is_timed:
            self._is_timed = True
            self._host.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._is_timed = False
        if self._ends_at is None or self._is_held:
            return
        if (left := self._ends_at - self._host.now()) > 1e-3:
            self._set_timer(left)
        else:
            self._surprised_at = self._host.now()
            self.end()
