"""Times as the window writes them."""

from .daily_run import DailyTime


def time_text(seconds: float, *, tenths: bool = False) -> str:
    clock = DailyTime(int(seconds * 10)).clock
    return clock if tenths else clock.partition(".")[0]


def gap_text(tenths: int) -> str:
    """How far apart two times are, whichever is ahead."""
    return f"{abs(tenths) / 10:.1f} s" if abs(tenths) < 600 else DailyTime(abs(tenths)).clock
