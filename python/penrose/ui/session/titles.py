"""What the window calls a game: its tiling, level, difficulty and density."""

from functools import cache

from penrose._tiling import catalog

from .boards import Size
from .session import Session
from .settings import has_custom_tiling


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
