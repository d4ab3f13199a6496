"""What the player has asked for."""

from bisect import bisect_right
from dataclasses import asdict, dataclass, field, replace
from typing import Any, get_args

from penrose import Game, Impossible, Tiling
from penrose._board import DEFAULT_TIMEOUT
from penrose._reasoning import Logic
from penrose._spec import (
    Difficulty,
    check_some_click_fits,
    former_mines_for,
    fresh_patch,
    mine_counts,
)
from penrose._tiling import LEVEL_TILES

from .boards import GRID, LEVEL_GRIDS, Patch, Shape, Size, has_patches

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
LONG_PRESS_LIMITS = (0.05, 5.0)
#: How long a deal may search before the player is asked how to go on.
DEAL_SECONDS = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Setup:
    """The recipe for a game. `tiles`, `grid` and `mines` override what the level would give."""

    tiling: str = "p3"
    level: str = "intermediate"
    tiles: int | None = None
    mines: int | None = None
    no_guess: bool = True
    #: None takes any level. Plain games ignore it, so that it is still there after them.
    logic: Logic | None = None
    #: Always "classic" beside a level of logic. Plain games ignore it too.
    difficulty: Difficulty = "classic"
    #: Boards that have no shape, or no patches, ignore these in the same way.
    shape: Shape = "round"
    patch: Patch = 0
    #: Only the grid has these, and it has no `tiles`.
    grid: Size | None = None
    wrap: bool = False

    @property
    def grid_size(self) -> Size | None:
        return (self.grid or LEVEL_GRIDS[self.level]) if self.tiling == GRID else None

    @property
    def tile_count(self) -> int:
        if size := self.grid_size:
            return size[0] * size[1]
        return LEVEL_TILES[self.level] if self.tiles is None else self.tiles

    def at_level(self, level: str) -> "Setup":
        return replace(self, level=level, tiles=None, grid=None, mines=None)

    def on_tiling(self, name: str) -> "Setup":
        """A custom size and its mines do not carry over to the grid, or from it."""
        if (name == GRID) == (self.tiling == GRID):
            return replace(self, tiling=name)
        return replace(self.at_level(self.level), tiling=name, wrap=False)

    def new_tiling(self, seed: int | None = None) -> Tiling:
        if size := self.grid_size:
            return Tiling.grid(*size, wrap=self.wrap)
        patch = self.patch if self.patch and has_patches(self.tiling) else 0
        number = fresh_patch(seed) if patch == "random" else patch
        return Tiling(self.tiling, self.tile_count, seed=seed, shape=self.shape, patch=number)

    def new_game(self, seed: int | None = None) -> Game:
        tiling = self.new_tiling(seed)
        mines = tiling.mines_for(self.level) if self.mines is None else self.mines
        return self.game_on(tiling, mines, seed)

    def game_on(self, tiling: Tiling, mines: int, seed: int | None = None) -> Game:
        logic = self.logic if self.no_guess else None
        mines = guess_free_count(tiling, mines) if self.no_guess else mines
        return Game(
            tiling, mines, no_guess=self.no_guess, seed=seed, logic=logic, timeout=DEAL_SECONDS
        )


@dataclass(frozen=True)
class Preferences:
    """Choices that outlast a game and do not affect its board."""

    theme: str = "dark"
    #: Whether a tap or a left click flags.
    flag_mode: bool = False
    long_press_seconds: float = 0.4
    #: A clue is finished when it has as many flags around it as it says.
    dim_finished: bool = True
    mark_overflagged: bool = True
    count_down: bool = False
    click_chords: bool = False
    pencil: bool = True
    motion: bool = True
    #: In logical pixels, once the player has chosen one.
    window_size: tuple[int, int] | None = None


@dataclass(frozen=True)
class Settings:
    setup: Setup = field(default_factory=Setup)
    preferences: Preferences = field(default_factory=Preferences)

    def with_changes(self, before: "Settings", after: "Settings") -> "Settings":
        """These settings, with only those changes that turned `before` into `after`."""
        setup = _differences(before.setup, after.setup)
        # Half of one window's choice and half of another's might be no game at all.
        size = ["level", "tiles", "mines", "grid", "wrap"]
        if GRID in (self.setup.tiling, after.setup.tiling):
            size.append("tiling")
        for choice in (size, ["logic", "difficulty"]):
            if setup.keys() & choice:
                setup |= {name: getattr(after.setup, name) for name in choice}
        return Settings(
            replace(self.setup, **setup),
            replace(self.preferences, **_differences(before.preferences, after.preferences)),
        )


def _differences(before: Setup | Preferences, after: Setup | Preferences) -> dict[str, Any]:
    return {name: value for name, value in asdict(after).items() if value != getattr(before, name)}


def rounded_down(mines: int, counts: range) -> int:
    """The last of `counts` that is at most `mines`, or else the first."""
    return counts[max(bisect_right(counts, mines) - 1, 0)] if counts else 0


def guess_free_count(tiling: Tiling, mines: int) -> int:
    """`mines`, unless it was meant for another tiling or a plain game, and cannot be dealt here."""
    try:
        check_some_click_fits(tiling, mines)
    except Impossible:
        return rounded_down(mines, mine_counts(tiling, tiling.center_tile))
    return mines


def has_custom_tiling(game: Game) -> bool:
    """Such a tiling lives in its game alone. No `Setup` names it, so the settings never need it."""
    return game.tiling.name == "custom"


def level_of(game: Game) -> str:
    """The level that has this game's size and mine count, or once had, or else "custom"."""
    if has_custom_tiling(game):
        return "custom"
    tiling = game.tiling
    for level, tiles in LEVEL_TILES.items():
        counts = tiling.mines_for(level), former_mines_for(tiling, level)
        size = tiling.grid_size
        if (size == LEVEL_GRIDS[level] if size else len(tiling) == tiles) and game.mines in counts:
            return level
    return "custom"


def corrected_mines(game: Game, level: str) -> int | None:
    """The game's mine count, if its level once had another."""
    former = None if level == "custom" else former_mines_for(game.tiling, level)
    return None if former in (None, game.mines) else game.mines
