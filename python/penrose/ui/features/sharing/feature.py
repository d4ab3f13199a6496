"""Sharing a board by its code, and a daily board with its result."""

from penrose.ui.features import Feature
from penrose.ui.features.daily.feature import DailyFeature
from penrose.ui.session.model import Model
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import Option, command


class SharingFeature(Feature):
    menu_group = "boards"

    def __init__(self, model: Model, host: Host, messages: Messages, daily: DailyFeature) -> None:
        self._model, self._host, self._messages, self._daily = model, host, messages, daily

    def commands(self) -> list[Option]:
        return [
            command("Copy board code", "copy", "ctrl+c", self.copy),
            command("Paste board code", "paste", "ctrl+v", self.paste),
        ]

    def copy(self) -> None:
        session = self._model.session
        if not session.game.tiling.has_code:
            self._messages.remark("There is no code: a custom tiling does not fit in one.")
        elif (code := session.code) is None:
            self._messages.remark("The board gets its code at the first click.")
        elif not self._daily.copy_win():
            self._host.set_clipboard(code)
            self._messages.remark("Board code copied.")

    def paste(self) -> None:
        self._messages.drop_remarks()
        try:
            text = self._host.get_clipboard()
        except ValueError as error:  # pyglet takes whatever X11 hands it for UTF-8.
            self._messages.remark(f"Cannot paste: {error}")
            return
        if not self._daily.paste_result(text):
            self._model.builder.open_code(text)
