"""The game that the picker is putting together. Unlike a `Setup`, it may be unplayable."""

from dataclasses import replace
from functools import cache, lru_cache

from ... import Tiling
from ..._internal import LEVEL_TILES, MAX_TILES, MIN_TILES, Difficulty, mine_counts_ahead
from ..model.settings import Setup, rounded_down
from ..widgets.number import EditedNumber
from .wording import density

_ROUND_SIZES = {step * 10**power for step in (10, 15, 20, 30, 50, 75) for power in range(6)}
SIZES = sorted(n for n in _ROUND_SIZES | {*LEVEL_TILES.values()} if MIN_TILES <= n <= MAX_TILES)


@cache
def _level_density(name: str, level: str) -> float:
    tiling = Tiling(name, LEVEL_TILES[level], seed=0)
    return tiling.mines_for(level) / len(tiling)


_guess_free_counts = lru_cache(maxsize=64)(mine_counts_ahead)


class Draft:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.tiling = setup.tiling if setup.tiling in Tiling.names() else Setup().tiling
        self.level = setup.level
        self.logic, self.difficulty = setup.logic, setup.difficulty
        self.no_guess = setup.no_guess
        self.tiles = EditedNumber(LEVEL_TILES[setup.level] if setup.tiles is None else setup.tiles)
        self.mines = EditedNumber(setup.mines)
        # The mines follow the size and the tiling until the player sets them.
        self._own_mines = setup.mines is not None
        self._follow()

    @property
    def is_custom(self) -> bool:
        return (self.tiles.value, self.mines.value) != (LEVEL_TILES[self.level], self._usual_mines)

    @property
    def fault(self) -> tuple[EditedNumber, str] | None:
        """The first number that is wrong, and what it should be."""
        tiles, mines = self.tiles.value or 0, self.mines.value or 0
        if not MIN_TILES <= tiles <= MAX_TILES:
            return self.tiles, f"Choose from {MIN_TILES} to {MAX_TILES:,} tiles."
        counts = self._counts
        if not counts[0] <= mines <= counts[-1]:
            return self.mines, f"Choose from {counts[0]} to {counts[-1]:,} mines."
        if mines not in counts:
            return self.mines, "Choose an even number: these tiles come in twins."
        return None

    @property
    def summary(self) -> str:
        custom = "Custom · " if self.is_custom else ""
        return custom + density(self.mines.value or 0, self.tiles.value or 1)

    def setup(self) -> Setup:
        setup = replace(
            self._setup, tiling=self.tiling, logic=self.logic, difficulty=self.difficulty
        )
        setup = setup.at_level(self.level)
        if self.is_custom:
            return replace(setup, tiles=self.tiles.value, mines=self.mines.value)
        return setup

    def choose_tiling(self, name: str) -> None:
        self.tiling = name
        self._follow()

    def choose_level(self, level: str) -> None:
        self.level, self.tiles.value, self._own_mines = level, LEVEL_TILES[level], False
        self._follow()

    def choose_difficulty(self, difficulty: Difficulty) -> None:
        self.logic, self.difficulty = None, difficulty

    def edited(self, number: EditedNumber) -> None:
        self._own_mines |= number is self.mines
        self._follow()

    def step(self, number: EditedNumber, way: int) -> None:
        """To the next round size, or by about a point of density."""
        tiles = self.tiles.value or 0
        if number is self.tiles:
            ahead = [size for size in SIZES[::way] if (size - tiles) * way > 0]
            number.value = ahead[0] if ahead else SIZES[::way][-1]
        else:
            counts, mines = self._counts, number.value or 0
            stride = max(1, tiles // 100 // counts.step) * counts.step
            # From a count that is not offered, the first step down is to the one below it.
            goal = mines + way * stride if mines in counts or way > 0 else mines
            number.value = rounded_down(goal, counts)
        number.selected = True
        self.edited(number)

    @property
    def _counts(self) -> range:
        tiles = min(max(self.tiles.value or 0, MIN_TILES), MAX_TILES)
        return _guess_free_counts(self.tiling, tiles) if self.no_guess else range(1, tiles)

    @property
    def _usual_mines(self) -> int:
        usual = round((self.tiles.value or 0) * _level_density(self.tiling, self.level))
        return rounded_down(usual, self._counts)

    def _follow(self) -> None:
        if not self._own_mines:
            self.mines.value = self._usual_mines
