"""This window's settings. Only what changes here is written, so other windows keep theirs."""

from collections.abc import Callable
from dataclasses import replace

from penrose.ui.session.events import Event, NextSpecChanged, Started
from penrose.ui.session.session import Session
from penrose.ui.session.settings import Preferences, Settings

from .profile import Profile
from .settings import merged


class SettingsStore:
    def __init__(self, profile: Profile, session: Session, redraw: Callable[[], None]) -> None:
        self._file, self._session, self._redraw = profile.settings, session, redraw
        self._settings = profile.settings.value
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def preferences(self) -> Preferences:
        return self._settings.preferences

    def set_preferences(self, preferences: Preferences) -> None:
        self._change_to(replace(self._settings, preferences=preferences))
        self._redraw()

    def switch_theme(self) -> None:
        other = "light" if self.preferences.theme == "dark" else "dark"
        self.set_preferences(replace(self.preferences, theme=other))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | NextSpecChanged):
            self._change_to(replace(self._settings, spec=self._session.next_spec))

    def _change_to(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if settings != before:
            self._file.change(lambda stored: merged(stored, before, settings))
