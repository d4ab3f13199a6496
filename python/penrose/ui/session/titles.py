"""What the window calls a game: its tiling, size, difficulty and density."""

from penrose._arguments import counted
from penrose._spec import LEVELS, Size
from penrose._tiling import CATALOG

from .attempt import Attempt
from .category import CUSTOM
from .session import Session

#: To a player a level is a size, so that Easy to Fiendish is the only scale of difficulty.
_SIZE_TITLES = dict(zip(LEVELS, ("Small", "Medium", "Large"), strict=True))


def tiling_title(name: str) -> str:
    """A stored record may have any name."""
    if name in CATALOG:
        return CATALOG[name].title
    return "Custom tiling" if name == CUSTOM else name.capitalize()


def board_title(name: str, wrap: bool | None) -> str:
    return "Wrapped grid" if wrap else tiling_title(name)


def size_text(size: Size) -> str:
    return f"{size[0]:,}×{size[1]:,}"


def size_title(level: str) -> str:
    return _SIZE_TITLES.get(level) or level.capitalize()


def level_title(session: Session) -> str:
    attempt, spec = session.attempt, session.spec
    if attempt.daily_run or attempt.origin.is_set_piece:
        return "Daily" if attempt.daily_run else attempt.origin.name.capitalize()
    if spec.puzzle:  # A preset would tell the number of mines.
        return f"{size_title(spec.preset)} puzzle" if spec.preset and session.mines else "Puzzle"
    if not session.game.tiling.has_code:
        return f"{spec.tile_count:,} tiles"
    if spec.grid_size and not spec.preset:
        return size_text(spec.grid_size)
    return size_title(spec.preset or CUSTOM)


def logic_title(logic: str) -> str:
    return f"{logic.capitalize()} logic"


def difficulty_title(session: Session) -> str | None:
    if session.spec.logic:
        return logic_title(session.spec.logic)
    return session.spec.difficulty and session.spec.difficulty.capitalize()


def density(mines: int, tiles: int) -> str:
    return f"{mines / tiles:.1%} mine density"


def game_summary(session: Session, *, brief: bool) -> str:
    level, mines, tiles = level_title(session), session.mines, len(session.game.tiling)
    difficulty = difficulty_title(session)
    if brief and level.endswith(" puzzle"):
        level = "Puzzle"
    if mines is None:
        return " · ".join(filter(None, [level, difficulty, "mines not told"]))
    if difficulty is None:
        return f"{level} · {density(mines, tiles)}"
    if brief:
        return f"{level} · {difficulty.removesuffix(' logic')} · {mines / tiles:.0%} mines"
    return f"{level} · {difficulty} · {mines / tiles:.1%} mines"


def slips_text(attempt: Attempt) -> str:
    """The mistakes and gambles of a game that was not clean, as far as they are known."""
    if attempt.is_clean:
        return ""
    counts = {"mistake": attempt.mistakes, "gamble": attempt.gambles}
    slips = ", ".join(counted(count, word) for word, count in counts.items() if count)
    return slips or ("No gambles" if attempt.gambles == 0 and not attempt.spec.puzzle else "")
