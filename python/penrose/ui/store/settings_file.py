"""`settings.json` on the disk. Only this window's changes are written, so others keep theirs."""

from contextlib import suppress

from penrose.ui.session.settings import Settings

from .folder import Folder, UnreadableFile
from .settings import dump_settings, merged, read_settings

SETTINGS = "settings.json"


class SettingsFile:
    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        self.value = Settings()
        with suppress(UnreadableFile):
            self.value = (folder and folder.read(SETTINGS, read_settings)) or self.value
        self._last_written = self.value

    def set(self, settings: Settings) -> None:
        if settings != self.value:
            self.value = settings
            self._save()

    def retry(self) -> None:
        if self.value != self._last_written:
            self._save()

    def _save(self) -> None:
        def write(folder: Folder) -> None:
            before, after = self._last_written, self.value
            stored = folder.read(SETTINGS, read_settings) or before
            folder.write(SETTINGS, dump_settings(merged(stored, before, after)))
            self._last_written = after

        if folder := self._folder:
            folder.update(SETTINGS, lambda: write(folder))
