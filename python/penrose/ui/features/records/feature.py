"""The notice of an ending, and the ways into the records. Their dialogs are imported on demand."""

from collections.abc import Callable

from penrose.ui.features import Feature, Notice
from penrose.ui.session.model import Model
from penrose.ui.session.recording import Recording
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import Option, command
from penrose.ui.toolkit.widgets.layer import LayerStack

from .ending import ending_notice
from .scoreboard import Scoreboard


class RecordsFeature(Feature):
    def __init__(
        self,
        scoreboard: Scoreboard,
        model: Model,
        stack: LayerStack,
        messages: Messages,
        watch: Callable[[Recording], None],
    ) -> None:
        self._scoreboard, self._model = scoreboard, model
        self._stack, self._messages, self._watch = stack, messages, watch

    def commands(self) -> list[Option]:
        return [command("Statistics and history", "chart", "s", self._open_statistics)]

    def unlisted(self) -> list[Option]:
        return [command("History", "clock", "ctrl+h", self._open_history)]

    def notice(self, usual: Notice) -> Notice:
        result = self._scoreboard.result
        return ending_notice(self._model, result) if result else usual

    def _open_statistics(self) -> None:
        from .dialog import StatisticsDialog

        StatisticsDialog(self._stack, self._messages, self._scoreboard, self._open_history).open()

    def _open_history(self) -> None:
        from .history_list import HistoryDialog

        HistoryDialog(self._stack, self._messages, self._scoreboard.history, self._watch).open()
