"""What the player has asked for."""

from dataclasses import dataclass, replace

from .. import Game, Tiling
from .._tiling import LEVEL_TILES


@dataclass(frozen=True)
class Setup:
    """The recipe for a game. `tiles` and `mines` override what the level would give."""

    tiling: str = "p3"
    level: str = "intermediate"
    tiles: int | None = None
    mines: int | None = None
    no_guess: bool = True

    @property
    def is_custom(self) -> bool:
        return self.tiles is not None or self.mines is not None

    @property
    def level_title(self) -> str:
        return "Custom" if self.is_custom else self.level.capitalize()

    def at_level(self, level: str) -> "Setup":
        return replace(self, level=level, tiles=None, mines=None)

    def new_game(self, seed: int | None = None) -> Game:
        tiles = LEVEL_TILES[self.level] if self.tiles is None else self.tiles
        tiling = Tiling(self.tiling, tiles, seed=seed)
        mines = tiling.mines_for(self.level) if self.mines is None else self.mines
        return Game(tiling, mines, no_guess=self.no_guess, seed=seed)


@dataclass(frozen=True)
class Preferences:
    """Choices that outlast a game and do not affect its board."""

    theme: str = "dark"
