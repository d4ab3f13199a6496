"""Lays widgets out from the top down."""

from penrose.ui.toolkit.graphics.fonts import BODY, STRONG, Font, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect

from .basic import Label, Paragraph, Tone, Widget


class Column:
    def __init__(self, area: Rect, text_width: TextWidth) -> None:
        self.rest = area
        self.widgets: list[Widget] = []
        self._text_width = text_width

    def take(self, height: float) -> Rect:
        strip, self.rest = self.rest.cut_top(height)
        return strip

    def add(self, widget: Widget, height: float) -> None:
        widget.rect = self.take(height)
        self.widgets.append(widget)

    def heading(self, text: str) -> None:
        self.take(10 if self.widgets else 0)
        self.add(Label(text, STRONG, "accent"), 26)

    def paragraph(self, text: str, font: Font = BODY, tone: Tone = "text") -> None:
        paragraph = Paragraph(text, font, tone)
        self.add(paragraph, paragraph.height(self.rest.width, self._text_width))

    def term(self, term: str, meaning: str, indent: float) -> None:
        """A line of a two-column list. Either side wraps."""
        left, right = Paragraph(term), Paragraph(meaning, tone="muted")
        height = max(
            left.height(indent - 12, self._text_width),
            right.height(self.rest.width - indent, self._text_width),
        )
        left.rect, right.rect = self.take(height + 6).cut_left(indent)
        left.rect = left.rect.cut_right(12)[1]
        self.widgets += [left, right]
