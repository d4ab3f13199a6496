"""The way to the settings dialog."""

from penrose.ui.features import Feature
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.widgets.basic import Option, command
from penrose.ui.toolkit.widgets.layer import LayerStack

from .dialog import SettingsDialog


class PreferencesFeature(Feature):
    def __init__(self, stack: LayerStack, settings: SettingsStore) -> None:
        self._stack, self._settings = stack, settings

    def commands(self) -> list[Option]:
        return [command("Settings", "gear", "comma", self._open)]

    def _open(self) -> None:
        SettingsDialog(self._stack, self._settings).open()
