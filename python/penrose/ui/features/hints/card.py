"""The card beside the board that holds a page of a hint or a review."""

from dataclasses import dataclass

from penrose._theme import Theme
from penrose.ui.scene.looks import HATCHES, Hatch, Role, role_styles
from penrose.ui.session.clock import Clock
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, Font
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    GAP,
    Button,
    Label,
    Panel,
    Widget,
    keyed_button,
    row,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

from .hints import THINKING, Hints
from .pages import Page
from .side_card import LARGE, PADDING, card_area, card_column

HINT_KEY = "h"
SWATCH = 18
_HATCH_SYMBOLS = ("rising", "falling", "dots", "level", "upright")


@dataclass
class Swatch(Widget):
    look: Role | Hatch

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        square = self.rect.centered(SWATCH, SWATCH)
        if isinstance(self.look, Hatch):
            number = HATCHES.index(self.look)
            canvas.box(square, theme.under_hatches, 3)
            canvas.symbol(_HATCH_SYMBOLS[number], square, theme.hatches[number])
            return
        style = role_styles(theme)[self.look]
        canvas.box(square, style.fill, 3)
        canvas.frame(square, style.outline, 3, min(style.width, 2.5))
        if style.symbol:
            canvas.symbol(style.symbol, square.inset(2), style.ink)


class HintCard(WidgetLayer):
    def __init__(self, hints: Hints, clock: Clock, host: Host, settings: SettingsStore) -> None:
        super().__init__(host)
        self._hints, self._clock, self._settings = hints, clock, settings
        self._framed = (0, NOWHERE)

    def build(self) -> list[Widget]:
        page = self._hints.page
        if page is None or self._clock.paused:
            return []
        room = card_area(self.window)
        for font in (LARGE, BODY, CAPTION):
            widgets = self._laid_out(page, room, font)
            if widgets[0].rect.height <= room.height:
                break
        if self._framed != (self._hints.page_turns, self.window):
            self._framed = (self._hints.page_turns, self.window)
            self._hints.bring_into_view(widgets[0].rect.inset(-GAP), room.width + GAP)
        return widgets

    def on_key(self, key: str) -> bool:
        if key == "end" and self.widgets:
            self._hints.skip()
            return True
        if key == "escape" and not self.widgets and self._hints.is_thinking:
            self._hints.close()
        return super().on_key(key)

    def _laid_out(self, page: Page, room: Rect, font: Font) -> list[Widget]:
        """The buttons come before the text, so that they stay put from page to page."""
        column = card_column(room, self.host.text_width, page.title, "Close", self._hints.close)
        column.take(2)
        column.widgets += self._buttons(page, column.take(CONTROL_HEIGHT - 2))
        column.take(12)
        column.paragraph(page.text, font)
        column.take(GAP if page.groups else 0)
        legend = self._legend(page, column)
        if page.groups and self._settings.preferences.count_down:
            column.paragraph("In a hint, clues do not count down.", CAPTION, "muted")
        panel = room._replace(height=column.rest.y - room.y + PADDING - 2)
        return [Panel(rect=panel), *column.widgets, *legend]

    def _legend(self, page: Page, column: Column) -> list[Widget]:
        widgets: list[Widget] = []
        rest = NOWHERE
        for group in page.groups:
            caption = Label(group.caption, CAPTION, "muted")
            needed = SWATCH + 6 + caption.width(self.host.text_width)
            if needed > rest.width:
                rest = column.take(SWATCH + 6)
            entry, rest = rest.cut_left(max(needed + GAP, column.rest.width / 2))
            slot, words = entry.cut_left(SWATCH)
            caption.rect = words.cut_left(6)[1]
            widgets += [Swatch(group.look, rect=slot), caption]
        return widgets

    def _buttons(self, page: Page, line: Rect) -> list[Widget]:
        hints = self._hints
        if page is THINKING:
            return [Button("Cancel", name="Cancel", action=hints.close, rect=line)]
        words = "Done" if hints.is_on_last_page and not page.move else page.next_label
        forward = keyed_button(words, HINT_KEY, hints.advance, primary=True)
        if hints.is_on_first_page and hints.is_on_last_page:
            forward.rect = line
            return [forward]
        back = Button("", "back", name="Back", key="b", action=hints.back)
        skip = Button("", "skip", name="Skip to the last step", key="end", action=hints.skip)
        back.enabled, skip.enabled = not hints.is_on_first_page, hints.can_skip
        forward.rect = line.inset(CONTROL_HEIGHT + 6, 0)
        text_width = self.host.text_width
        return [*row([back], line, text_width), forward, *row([skip], line, text_width, "right")]
