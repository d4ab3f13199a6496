"""How the window is shared among the bar, the board and the status line."""

from .rect import Rect

DEFAULT_SIZE = (1080, 860)
MINIMUM_SIZE = (640, 480)
BAR_HEIGHT = 56
STATUS_HEIGHT = 52
BOARD_MARGIN = 16
TOTALS_HEIGHT = 36


def bar_area(window: Rect) -> Rect:
    return window.cut_top(BAR_HEIGHT)[0]


def status_area(window: Rect) -> Rect:
    return window.cut_bottom(STATUS_HEIGHT)[0]


def board_area(window: Rect) -> Rect:
    """Where a fitted board lies. A zoomed one spreads beneath the bar and the status line."""
    below_bar = window.cut_top(BAR_HEIGHT + BOARD_MARGIN)[1]
    return below_bar.cut_bottom(STATUS_HEIGHT)[1].inset(BOARD_MARGIN, 0)


def width_to_fit(aspect: float, height: float) -> int:
    """The width of a window in which a board of these proportions fills its area."""
    return round(aspect * board_area(Rect(0, 0, 0, height)).height + 2 * BOARD_MARGIN)
