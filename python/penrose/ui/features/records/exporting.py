"""What the history and the statistics share: a footer with the export, and a line to answer in."""

from penrose.ui.store.exports import export_folder
from penrose.ui.store.history import History
from penrose.ui.toolkit.graphics.fonts import CAPTION, TextWidth, wrapped
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import CONTROL_HEIGHT, Button, Label, Widget, row
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.worker import Worker, cause_of

from .export import export


class ExportingDialog(Dialog):
    def __init__(self, stack: LayerStack, messages: Messages, history: History) -> None:
        super().__init__(stack)
        self._messages, self.history = messages, history
        #: Takes the place of the footnote.
        self.remark = ""
        self._exporter = Worker(self.host.post)

    @property
    def is_busy(self) -> bool:
        return self._exporter.is_running

    def say(self, sentence: str) -> None:
        self.remark = "".join(c if c.isprintable() else "?" for c in sentence)
        self.host.redraw()

    def export_button(self, enabled: bool) -> Button:
        name = "Export CSV"
        return Button(
            name, None, "filled", True, name=name, key="e", action=self._export, enabled=enabled
        )

    def footer(self, area: Rect, note: str, buttons: list[Widget]) -> tuple[list[Widget], Rect]:
        """Its widgets, and the room above them."""
        text_width = self.host.text_width
        row(buttons, area.cut_bottom(CONTROL_HEIGHT)[0], text_width, "right")
        width = buttons[0].rect.x - area.x - 12
        lines = _broken(self.remark or note, width, text_width)
        strip, rest = area.cut_bottom(max(CONTROL_HEIGHT, len(lines) * CAPTION.line_height))
        words = strip.centered(strip.width, len(lines) * CAPTION.line_height)._replace(width=width)
        labels: list[Widget] = []
        for text in lines:
            line, words = words.cut_top(CAPTION.line_height)
            labels.append(Label(text, CAPTION, "text" if self.remark else "muted", rect=line))
        return [*labels, *buttons], rest.cut_bottom(8)[1]

    def _export(self) -> None:
        def tell(sentence: str) -> None:
            self.say(sentence)
            if self not in self.stack.layers:
                self._messages.warn(sentence)

        if not self._exporter.is_running:
            self.say("Exporting…")
            self._exporter.start(
                lambda: export(self.history.everything(), export_folder()),
                lambda path: tell(f"Saved as {path}"),
                lambda error: tell(f"Cannot export: {cause_of(error)}"),
            )


def _broken(text: str, width: float, text_width: TextWidth) -> list[str]:
    """Wrapped, and within a word too: a path must be shown whole."""
    lines = []
    for line in wrapped(text, CAPTION, width, text_width):
        while line:
            end = len(line)
            while end > 1 and text_width(line[:end], CAPTION) > width:
                end = end * 9 // 10
            lines.append(line[:end])
            line = line[end:]
    return lines
