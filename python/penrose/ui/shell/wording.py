"""Phrases that more than one view uses."""

from datetime import date
from functools import cache

from penrose._arguments import counted
from penrose._tiling import CatalogEntry, catalog
from penrose.ui.session.boards import Size
from penrose.ui.session.contest import Time
from penrose.ui.session.events import BuildFailed
from penrose.ui.session.model import Model
from penrose.ui.session.session import Session
from penrose.ui.session.settings import has_custom_tiling
from penrose.ui.store.statistics import Result
from penrose.ui.toolkit.worker import cause_of

# In English like the rest of the window, whatever the locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def day_title(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {day.day}"


@cache
def tiling_title(name: str) -> str:
    titles = {"custom": "Custom tiling"} | {entry.name: entry.title for entry in catalog()}
    return titles.get(name, name.capitalize())


def board_title(name: str, wrap: bool | None) -> str:
    return "Wrapped grid" if wrap else tiling_title(name)


def size_text(size: Size) -> str:
    return f"{size[0]:,}×{size[1]:,}"


def level_title(session: Session) -> str:
    if session.attempt.contest or session.attempt.unranked == "lesson":
        return "Daily" if session.attempt.contest else "Lesson"
    if has_custom_tiling(session.game):
        return f"{len(session.game.tiling):,} tiles"
    size = session.game.tiling.grid_size
    return size_text(size) if size and session.level == "custom" else session.level.capitalize()


def logic_title(logic: str) -> str:
    return f"{logic.capitalize()} logic"


def difficulty_title(session: Session) -> str | None:
    if session.logic:
        return logic_title(session.logic)
    return session.difficulty and session.difficulty.capitalize()


def density(mines: int, tiles: int) -> str:
    return f"{mines / tiles:.1%} mine density"


def game_summary(session: Session, *, brief: bool) -> str:
    level, mines, tiles = level_title(session), session.game.mines, len(session.game.tiling)
    if (difficulty := difficulty_title(session)) is None:
        return f"{level} · {density(mines, tiles)}"
    if brief:
        return f"{level} · {difficulty.removesuffix(' logic')} · {mines / tiles:.0%} mines"
    return f"{level} · {difficulty} · {mines / tiles:.1%} mines"


def neighbors(entry: CatalogEntry) -> str:
    return f"{round(entry.mean_neighbors, 1):g} neighbors a tile, on average"


def time_text(seconds: float, *, tenths: bool = False) -> str:
    clock = Time(int(seconds * 10)).clock
    return clock if tenths else clock.partition(".")[0]


def gap_text(tenths: int) -> str:
    """How far apart two times are, whichever is ahead."""
    return f"{abs(tenths) / 10:.1f} s" if abs(tenths) < 600 else Time(abs(tenths)).clock


def against_best(result: Result) -> tuple[str, str]:
    """A win's time beside the best before it, in full and in brief."""
    if result.best_before is None:
        return ("New best time", "New best") if result.is_best else ("", "")
    # Between the times as they are shown, so that the player's own subtraction agrees.
    tenths = int(result.seconds * 10) - int(result.best_before * 10)
    if tenths == 0:
        tie = "New best time", "New best"
        return tie if result.is_best else ("Level with your best", "Level with best")
    gap = gap_text(tenths)
    if result.is_best:
        return f"New best time by {gap}", f"Best by {gap}"
    way = "behind" if tenths > 0 else "ahead"
    return f"{gap} {'behind' if tenths > 0 else 'ahead of'} your best", f"{gap} {way}"


def refusal(failure: BuildFailed) -> str:
    cause = cause_of(failure.error)
    if failure.source == "file" and isinstance(failure.error, ValueError):
        return f"Cannot open {cause}"  # It begins with the file's name.
    deed = {
        "setup": "start that game",
        "code": "paste",
        "file": "open that file",
        "shelf": "take that game back",
        "daily": "open the daily board",
    }[failure.source]
    return f"Cannot {deed}: {cause}"


def window_title(model: Model) -> str:
    session, game = model.session, model.session.game
    if model.builder.is_running:
        state = "Building"
    elif model.dealer.is_running:
        state = "Dealing"
    elif model.dealer.failure:
        state = "No board found"
    else:
        endings = {"ready": "Ready", "won": "Cleared", "lost": "Mine hit"}
        state = endings.get(game.status) or f"{counted(session.mines_left, 'mine')} left"
    board = f"{board_title(game.tiling.name, game.tiling.wrap)}, {level_title(session)}"
    paused = "Paused" if model.clock.paused else None
    parts = ["Penrose Minesweeper", difficulty_title(session), board, state, paused]
    return " - ".join(filter(None, parts))
