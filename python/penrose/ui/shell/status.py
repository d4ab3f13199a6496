"""The strip under the board: whether it is proven, how the game stands, and undo and redo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from penrose._theme import Theme
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features import Feature, Notice
from penrose.ui.session.events import DealChanged, Event
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.delay import Delay
from penrose.ui.toolkit.graphics.areas import status_area
from penrose.ui.toolkit.graphics.fonts import CAPTION, STRONG, Font, shortened, wrapped
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import GAP, Button, Icon, Label, Panel, Widget, row, row_width
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

from .notices import failed_deal, invitation, proof_label, waiting
from .pens import pen_buttons

# Most deals take a few milliseconds, and a message about those would only flicker.
SLOW_DEAL_SECONDS = 0.25
HEIGHT = 44
BUTTON_HEIGHT = 32
INSET = (HEIGHT - BUTTON_HEIGHT) / 2
WIDEST_BANNER = 680
WIDEST_ENDING = 860
MOST_LINES = 5


@dataclass
class Backing(Widget):
    """Invisible on the background, but keeps text legible over a board that is zoomed in."""

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.background, 12)


class StatusLine(WidgetLayer):
    def __init__(
        self,
        model: Model,
        board: BoardLayer,
        host: Host,
        settings: SettingsStore,
        messages: Messages,
        features: Sequence[Feature],
    ) -> None:
        super().__init__(host)
        self._model, self._board, self._settings, self._messages = model, board, settings, messages
        self._features = features
        self._wait = Delay(host, SLOW_DEAL_SECONDS)
        model.session.listen(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, DealChanged) and self._model.is_waiting:
            self._wait.start()

    def notice(self) -> Notice:
        model, pencil = self._model, self._board.pencil
        if model.is_waiting and self._wait.is_over:
            return waiting(model)
        if model.dealer.failure:
            return failed_deal(model, model.dealer.failure)
        if pencil.is_in_hand:
            has_marks = bool(model.session.attempt.marks)
            return Notice("Pencil", buttons=pen_buttons(pencil, has_marks=has_marks))
        notice = invitation(model.session, self._settings.preferences.flag_mode)
        for feature in self._features:
            notice = feature.notice(notice)
        return notice

    def on_key(self, key: str) -> bool:
        if key == "escape" and self._model.is_waiting:
            self._model.stop_waiting()
            return True
        return super().on_key(key)

    def build(self) -> list[Widget]:
        strip = status_area(self.window)
        line = strip.inset(GAP, 0).cut_top(HEIGHT + 2)[0].cut_bottom(HEIGHT)[0]
        proof, tools = self._proof(line), self._tools(line)
        notice, is_over = self.notice(), self._model.session.is_over
        wide = line if is_over else line.cut_right(tools[0].rect.width + 4)[1]
        beside_proof = wide.cut_left(proof[0].rect.width + 4)[1]
        # Rather than cover the board, a banner takes the place of the label, or says less.
        for wording, room in product(_wordings(notice), (beside_proof, wide)):
            banner = self._banner(wording, room) if notice.headline else []
            if not banner or (banner[0].rect.height <= HEIGHT and banner[0].rect.x >= room.x):
                break
        if self._model.dealer.failure:  # Its banner is always tall.
            room, banner = beside_proof, self._banner(notice, beside_proof)
        proof = proof if room is beside_proof else []
        if self._messages.current:
            # A message never displaces a banner, whose buttons may be the only way on.
            above = room._replace(y=banner[0].rect.y - HEIGHT - 6) if banner else room
            banner += self._banner(Notice(detail=self._messages.current), above)
        crowded = is_over and any(widget.rect.overlaps(tools[0].rect) for widget in banner)
        return [*proof, *banner, *([] if crowded else tools)]

    def _proof(self, line: Rect) -> list[Widget]:
        label, text_width = proof_label(self._model), self.host.text_width
        lines = [label.headline, label.detail]
        if line.width > 900:
            lines = [" ".join(lines)]
        area = line.cut_left(max(text_width(text, CAPTION) for text in lines) + 40)[0]
        slot, words = area.inset(GAP, 0).cut_left(24)
        icon = Icon(label.symbol or "", label.tone, 18, rect=slot.cut_left(18)[0])
        texts = [Label(text, CAPTION, label.tone) for text in lines]
        return [Backing(rect=area), icon, *_stacked(texts, words)]

    def _tools(self, line: Rect) -> list[Widget]:
        symbols = (
            {"undo", "redo", "pause"} if self._model.session.game.status == "playing" else set()
        )
        pencil = self._board.pencil
        if symbols and pencil.is_usable and not pencil.is_in_hand:
            symbols.add("pencil")
        if not self._board.scene.camera.is_fitted:
            symbols.add("fit")
        tools: list[Widget] = [
            Button(
                "", c.symbol, "quiet", name=c.name, key=c.key, action=c.action, enabled=c.enabled
            )
            for feature in reversed(self._features)
            for c in feature.unlisted()
            if c.symbol in symbols
        ]
        if not tools:
            return [Backing()]
        row(tools, line.inset(4, 5), self.host.text_width, "right", gap=2)
        return [Backing(rect=line.cut_right(line.right - tools[0].rect.x + 4)[0]), *tools]

    def _banner(self, notice: Notice, room: Rect) -> list[Widget]:
        """As near the middle as `room` allows. It grows upward if one row will not hold it."""
        text_width = self.host.text_width
        buttons: list[Widget] = [*notice.buttons]
        lead = 42 if notice.symbol else 16
        buttons_width = row_width(buttons, text_width, 6) if buttons else 0
        beside = not self._model.dealer.failure
        tail = 14 + buttons_width + INSET if buttons and beside else 16
        widest = WIDEST_ENDING if notice.brief else WIDEST_BANNER
        most = min(room.width, widest) - lead - tail
        texts = self._lines(notice, most)
        words_width = max(text.width(text_width) for text in texts)
        below = 0 if beside or not buttons else BUTTON_HEIGHT + 14
        width = max(lead + words_width + tail, buttons_width + 24)
        words_height = max(HEIGHT, _height(texts) + (16 if below else 8))
        x = min(max(self.window.center[0] - width / 2, room.x), room.right - width)
        panel = Rect(x, room.bottom - words_height - below, width, words_height + below)
        upper, lower = panel.cut_top(words_height)
        slot, words = upper.cut_left(lead)
        button_row = lower.cut_top(BUTTON_HEIGHT + 2)[0] if below else upper
        button_row = button_row.centered(button_row.width - 2 * INSET, BUTTON_HEIGHT)
        icon = [Icon(notice.symbol, notice.tone, 22, rect=slot)] if notice.symbol else []
        return [
            Panel(12, rect=panel),
            *icon,
            *_stacked(texts, words._replace(width=words_width)),
            *row(buttons, button_row, text_width, "center" if below else "right", gap=6),
        ]

    def _lines(self, notice: Notice, width: float) -> list[Label]:
        text_width = self.host.text_width
        font = CAPTION if notice.headline else Font(12.5)
        first, _, second = notice.detail.partition("\n")
        headline = notice.headline
        if second and text_width(f"{headline} · {first}", STRONG) <= width:
            headline, first = f"{headline} · {first}", ""
        lines = [
            *wrapped(first, font, width, text_width),
            *wrapped(second, font, width, text_width),
        ]
        details = [
            Label(shortened(text, font, width, text_width), font, "muted" if headline else "text")
            for text in lines[:MOST_LINES]
        ]
        return [Label(headline, STRONG), *details] if headline else details


def _wordings(notice: Notice) -> Iterator[Notice]:
    """From the fullest to the shortest."""
    yield notice
    if notice.brief:
        buttons = [replace(button, shows_key=False) for button in notice.buttons]
        yield replace(notice, buttons=buttons)
        brief = replace(notice, headline=notice.brief[0], detail=notice.brief[1], buttons=buttons)
        yield brief
        yield replace(brief, buttons=[each for each in buttons if each.name != notice.spare_button])


def _height(labels: list[Label]) -> float:
    return sum(label.font.line_height for label in labels)


def _stacked(labels: list[Label], area: Rect) -> list[Label]:
    rest = area.centered(area.width, _height(labels))
    for label in labels:
        label.rect, rest = rest.cut_top(label.font.line_height)
    return labels
