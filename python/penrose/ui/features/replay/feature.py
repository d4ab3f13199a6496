"""The ways into the viewer, which is imported on demand."""

from dataclasses import replace

from penrose.ui.features import ROOM_FOR_WORDS, Feature, Notice
from penrose.ui.session.model import Model
from penrose.ui.session.recording import Recording
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.widgets.basic import Button, Option, command
from penrose.ui.toolkit.widgets.layer import LayerStack

WATCH = "Watch this game"


class ReplayFeature(Feature):
    def __init__(self, model: Model, stack: LayerStack, settings: SettingsStore) -> None:
        self._model, self._stack, self._settings = model, stack, settings

    def unlisted(self) -> list[Option]:
        return [command(WATCH, "play", "w", self._watch_this_game, self._model.session.is_over)]

    def notice(self, usual: Notice) -> Notice:
        session = self._model.session
        if session.game.status != "won" and not session.has_given_up:
            return usual
        watch = Button("", "play", name=WATCH, key="w", action=self._watch_this_game)
        if self._stack.window.width >= ROOM_FOR_WORDS:
            watch = replace(watch, text="Watch", symbol=None, shows_key=True)
        *others, new_game = usual.buttons
        return replace(usual, buttons=[*others, watch, new_game], spare_button=WATCH)

    def watch(self, recording: Recording) -> None:
        from .viewer import Viewer

        Viewer(self._stack, self._model.session, self._settings, recording).open()

    def _watch_this_game(self) -> None:
        session = self._model.session
        attempt = replace(session.attempt, seconds=self._model.clock.elapsed)
        self.watch(Recording(session.game, attempt))
