"""Remembers the size that the player gives the window."""

from dataclasses import replace
from typing import Any

from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.host import Host

from .full_screen import full_screen_of
from .placement import covers_screen, logical_size

# A drag of the frame, or a Mac's way into full screen, passes through many sizes.
SETTLE_SECONDS = 1.0


class SizeKeeper:
    """Only a change is stored, so a window that is left alone never undoes another's size."""

    def __init__(self, native: Any, host: Host, settings: SettingsStore) -> None:
        self._native, self._host, self._settings = native, host, settings
        self._full_screen = full_screen_of(native)
        self._known: tuple[int, int] | None = None
        self._changes = 0
        self._switched_at = -SETTLE_SECONDS

    def begin(self) -> None:
        """The window is on screen, at whatever size the system let it have."""
        self._known = logical_size(self._native)

    def on_resize(self) -> None:
        if self._known is None:
            return
        self._changes += 1
        change = self._changes
        self._host.call_later(SETTLE_SECONDS, lambda: self._keep_if_latest(change))

    def switch_full_screen(self) -> None:
        self.keep()
        self._switched_at = self._host.now()
        self._full_screen.switch()

    def keep(self) -> None:
        size = logical_size(self._native)
        if self._known in (None, size) or self._host.now() - self._switched_at < SETTLE_SECONDS:
            return
        if min(size) > 0 and not (self._full_screen.is_on or covers_screen(self._native)):
            self._known = size
            self._settings.set_preferences(replace(self._settings.preferences, window_size=size))

    def _keep_if_latest(self, change: int) -> None:
        if change == self._changes:
            self.keep()
