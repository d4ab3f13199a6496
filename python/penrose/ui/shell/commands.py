"""The commands that belong to no feature: those of the game itself, and of the view of it."""

from functools import partial

from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.widgets.basic import Option, command

from .pens import PENCIL_KEY

FULL_SCREEN_KEY = "f11"


class GameCommands(Feature):
    menu_group = "game"

    def __init__(self, model: Model) -> None:
        self._model = model

    def commands(self) -> list[Option]:
        has_begun = self._model.session.game.status != "ready"
        return [command("Restart", "replay", "r", self._model.builder.restart, has_begun)]

    def unlisted(self) -> list[Option]:
        moves, clock, game = self._model.moves, self._model.clock, self._model.session.game
        pause, is_playing = partial(clock.set_paused, not clock.paused), game.status == "playing"
        return [
            command("Undo", "undo", "z", moves.undo, moves.can_undo),
            command("Redo", "redo", "y", moves.redo, moves.can_redo),
            command("Resume" if clock.paused else "Pause", "pause", "p", pause, is_playing),
        ]


class ViewCommands(Feature):
    def __init__(self, board: BoardLayer, host: Host, settings: SettingsStore) -> None:
        self._board, self._host, self._settings = board, host, settings

    def commands(self) -> list[Option]:
        return [command("Full screen", "screen", FULL_SCREEN_KEY, self._host.switch_full_screen)]

    def unlisted(self) -> list[Option]:
        pencil = self._board.pencil
        return [
            command("Pencil", "pencil", PENCIL_KEY, pencil.switch, pencil.is_usable),
            command("Fit the board", "fit", "0", self._board.fit),
            command("Light or dark", "contrast", "l", self._settings.switch_theme),
        ]
