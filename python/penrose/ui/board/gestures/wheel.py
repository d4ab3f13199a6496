"""Turns scrolling into zoom. A trackpad's fractions apply at once, and whole notches glide."""

from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.input.events import Scroll

from .target import GestureTarget

NOTCH_ZOOM = 1.18
_MOST_NOTCHES = 10
_TICK_SECONDS = 1 / 120
_HALF_LIFE_SECONDS = 0.025
_NEGLIGIBLE_NOTCHES = 0.03


class WheelZoom:
    def __init__(self, target: GestureTarget, host: Host) -> None:
        self._target = target
        self._host = host
        self._owed = 0.0
        self._about = (0.0, 0.0)
        self._ticked_at: float | None = None

    def feed(self, event: Scroll) -> None:
        notches = max(-_MOST_NOTCHES, min(event.steps, _MOST_NOTCHES))
        self._about = (event.x, event.y)
        if notches != round(notches) or not self._target.has_motion:
            self._target.zoom(NOTCH_ZOOM**notches, *self._about)
            return
        self._owed += notches
        if self._ticked_at is None:
            self._ticked_at = self._host.now() - _TICK_SECONDS
            self._tick()

    def stop(self) -> None:
        """Hold the board still, so that it does not slide from under a press."""
        self._owed = 0.0

    def _tick(self) -> None:
        then, self._ticked_at = self._ticked_at, None
        if then is None or not self._owed:
            return
        now = self._host.now()
        left = self._owed * 0.5 ** ((now - then) / _HALF_LIFE_SECONDS)
        if abs(left) < _NEGLIGIBLE_NOTCHES:
            left = 0
        self._target.zoom(NOTCH_ZOOM ** (self._owed - left), *self._about)
        self._owed, self._ticked_at = left, now
        self._host.call_later(_TICK_SECONDS, self._tick)
