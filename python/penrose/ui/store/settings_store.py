"""This window's settings, which follow the session's choice of the next game."""

from collections.abc import Callable
from dataclasses import replace

from penrose.ui.session.events import Event, NextSpecChanged, Started
from penrose.ui.session.session import Session
from penrose.ui.session.settings import Preferences

from .profile import Profile


class SettingsStore:
    def __init__(self, profile: Profile, session: Session, redraw: Callable[[], None]) -> None:
        self._file, self._session, self._redraw = profile.settings, session, redraw
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def preferences(self) -> Preferences:
        return self._file.value.preferences

    def set_preferences(self, preferences: Preferences) -> None:
        self._file.set(replace(self._file.value, preferences=preferences))
        self._redraw()

    def switch_theme(self) -> None:
        other = "light" if self.preferences.theme == "dark" else "dark"
        self.set_preferences(replace(self.preferences, theme=other))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | NextSpecChanged):
            self._file.set(replace(self._file.value, spec=self._session.next_spec))
