"""Sharing a board by its code or as a web page, and a daily board with its result."""

from penrose import page
from penrose._game import start_of
from penrose.ui.features import Feature
from penrose.ui.features.daily.feature import DailyFeature
from penrose.ui.session.model import Model
from penrose.ui.store.exports import export_folder, write_new
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.messages import WARNING_SECONDS, Messages
from penrose.ui.toolkit.widgets.basic import Option, command
from penrose.ui.toolkit.worker import Worker, cause_of


class SharingFeature(Feature):
    menu_group = "boards"

    def __init__(self, model: Model, host: Host, messages: Messages, daily: DailyFeature) -> None:
        self._model, self._host, self._messages, self._daily = model, host, messages, daily
        self._writer = Worker(host.post)

    def commands(self) -> list[Option]:
        return [
            command("Copy board code", "copy", "ctrl+c", self.copy),
            command("Paste board code", "paste", "ctrl+v", self.paste),
            command("Save as web page", "page", "ctrl+s", self.save_page),
        ]

    def close(self) -> None:
        self._writer.cancel()

    def save_page(self) -> None:
        remark = self._messages.remark
        if (board := start_of(self._model.session.game)) is None:
            return remark("There is no board to save until the first click.")
        stem = f"penrose-{board.tiling.name}"
        remark("Saving the page…")
        self._writer.start(
            lambda: write_new(export_folder(), stem, ".html", str(page(board)).encode()),
            lambda path: remark(f"Saved as {path}", WARNING_SECONDS),
            lambda error: remark(f"Cannot save the page: {cause_of(error)}", WARNING_SECONDS),
        )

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
        self._host.read_clipboard(self._open, self._refuse)

    def _open(self, text: str) -> None:
        if not text:
            self._refuse("the clipboard holds no text")
        elif not self._daily.paste_result(text):
            self._model.builder.open_code(text)

    def _refuse(self, cause: str) -> None:
        self._messages.remark(f"Cannot paste: {cause}", WARNING_SECONDS)
