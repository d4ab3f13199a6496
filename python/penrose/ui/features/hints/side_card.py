"""The frame of a card at the right of the board, for a hint or a lesson."""

from collections.abc import Callable

from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.fonts import Font, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import CONTROL_HEIGHT, GAP, Button, Label
from penrose.ui.toolkit.widgets.column import Column

NARROWEST, WIDEST = 264, 320
PADDING = 14
TITLE = Font(14, bold=True)
LARGE = Font(14.5)


def card_area(window: Rect) -> Rect:
    """As tall as the board. The card takes as much of it as its text needs."""
    return board_area(window).cut_right(min(max(0.29 * window.width, NARROWEST), WIDEST))[0]


def card_column(
    area: Rect, text_width: TextWidth, title: str, close_name: str, close: Callable[[], None]
) -> Column:
    """A column that begins with the title and a close button."""
    column = Column(area.inset(PADDING, GAP), text_width)
    corner, heading = column.take(CONTROL_HEIGHT).cut_right(CONTROL_HEIGHT - GAP)
    cross = Button("", "cross", "quiet", name=close_name, key="escape", action=close)
    cross.rect = corner._replace(width=CONTROL_HEIGHT)
    column.widgets += [Label(title, TITLE, "accent", rect=heading), cross]
    return column
