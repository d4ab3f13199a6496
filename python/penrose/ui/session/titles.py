"""What the window calls a game: its tiling, level, difficulty and density."""

from penrose import Tiling
from penrose._spec import Size
from penrose._tiling import CATALOG

from .attempt import Origin
from .category import CUSTOM
from .session import Session


def tiling_title(name: str) -> str:
    """A stored record may have any name."""
    if name in Tiling.names():
        return CATALOG[name].title
    return "Custom tiling" if name == CUSTOM else name.capitalize()


def board_title(name: str, wrap: bool | None) -> str:
    return "Wrapped grid" if wrap else tiling_title(name)


def size_text(size: Size) -> str:
    return f"{size[0]:,}×{size[1]:,}"


def level_title(session: Session) -> str:
    if session.attempt.daily_run or session.attempt.origin is Origin.LESSON:
        return "Daily" if session.attempt.daily_run else "Lesson"
    spec = session.spec
    if not session.game.tiling.has_code:
        return f"{spec.tile_count:,} tiles"
    if spec.grid_size and not spec.preset:
        return size_text(spec.grid_size)
    return (spec.preset or CUSTOM).capitalize()


def logic_title(logic: str) -> str:
    return f"{logic.capitalize()} logic"


def difficulty_title(session: Session) -> str | None:
    if session.spec.logic:
        return logic_title(session.spec.logic)
    return session.spec.difficulty and session.spec.difficulty.capitalize()


def density(mines: int, tiles: int) -> str:
    return f"{mines / tiles:.1%} mine density"


def game_summary(session: Session, *, brief: bool) -> str:
    level, mines, tiles = level_title(session), session.game.mines, len(session.game.tiling)
    if (difficulty := difficulty_title(session)) is None:
        return f"{level} · {density(mines, tiles)}"
    if brief:
        return f"{level} · {difficulty.removesuffix(' logic')} · {mines / tiles:.0%} mines"
    return f"{level} · {difficulty} · {mines / tiles:.1%} mines"
