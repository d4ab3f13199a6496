"""The game that the picker is putting together. Unlike a `Setup`, it may be unplayable."""

from dataclasses import replace
from functools import cache, lru_cache

from penrose import Tiling
from penrose._core import MAX_TILES, MIN_TILES
from penrose._spec import Difficulty, mine_counts_ahead
from penrose._tiling import LEVEL_TILES
from penrose.ui.session.boards import GRID, LEVEL_GRIDS, Size, grid_sides, has_patches
from penrose.ui.session.settings import Setup, rounded_down
from penrose.ui.session.titles import density
from penrose.ui.toolkit.widgets.number import EditedNumber

_ROUND_SIZES = {step * 10**power for step in (10, 15, 20, 30, 50, 75) for power in range(6)}
SIZES = sorted(n for n in _ROUND_SIZES | {*LEVEL_TILES.values()} if MIN_TILES <= n <= MAX_TILES)
SIDES = sorted({*range(2, 50), *(n for n in _ROUND_SIZES if n >= 50)})
# In a picture of more than this, the tiles could not be told apart.
PREVIEW_TILES = 480
PREVIEW_SIDE = 48


@cache
def _level_density(name: str, level: str) -> float:
    tiling = Setup(name, level).new_tiling(seed=0)
    return tiling.mines_for(level) / len(tiling)


_guess_free_counts = lru_cache(maxsize=64)(mine_counts_ahead)


def _guess_free_grid_counts(width: int, height: int) -> range:
    step = 2 if min(width, height) == 2 else 1  # Two rows make every column a pair of twins.
    return range(step, width * height - min(width, 3) * min(height, 3) + 1, step)


def _within(value: int | None, allowed: range) -> int:
    return min(max(value or 0, allowed[0]), allowed[-1])


class Draft:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.tiling = setup.tiling if setup.tiling in (*Tiling.names(), GRID) else Setup().tiling
        self.level = setup.level
        self.logic, self.difficulty = setup.logic, setup.difficulty
        self.no_guess = setup.no_guess
        self.shape, self.patch, self.wrap = setup.shape, setup.patch, setup.wrap
        self.tiles = EditedNumber(LEVEL_TILES[setup.level] if setup.tiles is None else setup.tiles)
        self.width, self.height = map(EditedNumber, setup.grid or LEVEL_GRIDS[setup.level])
        self.mines = EditedNumber(setup.mines)
        # The mines follow the size and the tiling until the player sets them. A count for the grid
        # is no count for the other tilings, whose size is another, so each side has its own.
        self._own_mines = {} if setup.mines is None else {self.is_grid: self.mines.value}
        self._follow()

    @property
    def is_grid(self) -> bool:
        return self.tiling == GRID

    @property
    def is_custom(self) -> bool:
        if self.is_grid:
            is_usual_size = (self.width.value, self.height.value) == LEVEL_GRIDS[self.level]
        else:
            is_usual_size = self.tiles.value == LEVEL_TILES[self.level]
        return not is_usual_size or self.mines.value != self._usual_mines

    @property
    def fault(self) -> tuple[EditedNumber, str] | None:
        """The first number that is wrong, and what it should be."""
        for number, allowed, unit in self._size_limits:
            if (number.value or 0) not in allowed:
                return number, f"Choose from {allowed[0]} to {allowed[-1]:,} {unit}."
        counts, mines = self._counts, self.mines.value or 0
        if not counts:
            return self.width, "This leaves no room for mines around a first click."
        if not counts[0] <= mines <= counts[-1]:
            return self.mines, f"Choose from {counts[0]} to {counts[-1]:,} mines."
        if mines not in counts:
            return self.mines, "Choose an even number: these tiles come in twins."
        return None

    @property
    def summary(self) -> str:
        custom = "Custom · " if self.is_custom else ""
        return custom + density(self.mines.value or 0, self._tile_count)

    def setup(self) -> Setup:
        setup = replace(
            self._setup.at_level(self.level),
            tiling=self.tiling,
            logic=self.logic,
            difficulty=self.difficulty,
            shape=self.shape,
            patch=self.patch,
            wrap=self.wrap and self.is_grid,
        )
        if not self.is_custom:
            return setup
        if self.is_grid:
            return replace(setup, grid=self._grid_size, mines=self.mines.value)
        return replace(setup, tiles=self.tiles.value, mines=self.mines.value)

    def thumbnail(self, name: str, tiles: int) -> Setup:
        """For a small picture of a tiling, cut as it would be played."""
        if name == GRID:
            return Setup(GRID, "beginner", wrap=self.wrap)
        patch = self.patch if self.patch and has_patches(name) else 0
        return Setup(name, tiles=tiles, shape=self.shape, patch=patch)

    def preview(self, name: str) -> Setup:
        """For a picture of the board itself, or of a smaller one like it."""
        small = self.thumbnail(name, _within(self.tiles.value, range(MIN_TILES, PREVIEW_TILES + 1)))
        if name != GRID:
            return small
        width, height = self._grid_size
        scale, sides = min(1, PREVIEW_SIDE / max(width, height)), grid_sides(0, self.wrap)
        size = _within(round(width * scale), sides), _within(round(height * scale), sides)
        return replace(small, grid=size)

    def choose_tiling(self, name: str) -> None:
        self.tiling = name
        self._follow()

    def choose(self, field: str, value: object) -> None:
        """For `shape`, `patch` and `wrap`."""
        setattr(self, field, value)
        self._follow()

    def choose_level(self, level: str) -> None:
        self.level, self.tiles.value, self._own_mines = level, LEVEL_TILES[level], {}
        self.width.value, self.height.value = LEVEL_GRIDS[level]
        self._follow()

    def choose_difficulty(self, difficulty: Difficulty) -> None:
        self.logic, self.difficulty = None, difficulty

    def edited(self, number: EditedNumber) -> None:
        if number is self.mines:
            self._own_mines[self.is_grid] = number.value
        self._follow()

    def step(self, number: EditedNumber, way: int) -> None:
        """To the next round size, or by about a point of density."""
        now = number.value or 0
        if number is self.mines:
            counts = self._counts
            stride = max(1, self._tile_count // 100 // counts.step) * counts.step
            # From a count that is not offered, the first step down is to the one below it.
            goal = now + way * stride if now in counts or way > 0 else now
            number.value = rounded_down(goal, counts)
        else:
            allowed = next(limits for each, limits, _ in self._size_limits if each is number)
            stops = [n for n in (SIDES if self.is_grid else SIZES)[::way] if n in allowed]
            number.value = next((n for n in stops if (n - now) * way > 0), stops[-1])
        number.selected = True
        self.edited(number)

    @property
    def _size_limits(self) -> list[tuple[EditedNumber, range, str]]:
        if not self.is_grid:
            return [(self.tiles, range(MIN_TILES, MAX_TILES + 1), "tiles")]
        return [
            (self.width, grid_sides(0, self.wrap), "columns"),
            (self.height, grid_sides(self._grid_size[0], self.wrap), "rows"),
        ]

    @property
    def _grid_size(self) -> Size:
        """The nearest that can be built, as is `_tile_count`."""
        width = _within(self.width.value, grid_sides(0, self.wrap))
        return width, _within(self.height.value, grid_sides(width, self.wrap))

    @property
    def _tile_count(self) -> int:
        if self.is_grid:
            return self._grid_size[0] * self._grid_size[1]
        return _within(self.tiles.value, range(MIN_TILES, MAX_TILES + 1))

    @property
    def _counts(self) -> range:
        if not self.no_guess:
            return range(1, self._tile_count)
        if self.is_grid:
            return _guess_free_grid_counts(*self._grid_size)
        return _guess_free_counts(self.tiling, self._tile_count)

    @property
    def _usual_mines(self) -> int:
        usual = round(self._tile_count * _level_density(self.tiling, self.level))
        return rounded_down(usual, self._counts)

    def _follow(self) -> None:
        self.mines.value = self._own_mines.get(self.is_grid, self._usual_mines)
