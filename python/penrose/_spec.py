"""Which game is this? The limits, the presets and what carries over are all in `rust/spec`."""

import json
from bisect import bisect_right
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Literal, Self

from . import _core
from ._arguments import seed_or_fresh
from ._board import DEFAULT_TIMEOUT, Board
from ._game import Game
from ._puzzle import Counter, Puzzle, puzzle
from ._reasoning import LOGIC_LEVELS
from ._tiling import CATALOG, CatalogEntry, Tiling

Size = tuple[int, int]

WIDE = (2, 1)
LEVELS: tuple[str, ...] = tuple(_core.GameSpec.levels())
#: With what each means, from the easiest.
DIFFICULTIES: dict[str, str] = dict(_core.GameSpec.difficulties())
# More totals than this are a chore to keep track of.
_MOST_TOTALS = 3
#: How long a puzzle is sought at one level of logic.
_PUZZLE_SECONDS = 3.0


class GameSpec:
    """A game's tiling, size, mines and difficulty. It never changes, and is within the limits."""

    tiling: str
    #: Whether it is a puzzle, or an ordinary game that is dealt at the first click.
    puzzle: bool
    level: str
    #: These three are None where the level decides.
    tiles: int | None
    grid: Size | None
    mines: int | None
    wrap: bool
    shape: Literal["round"] | Size
    patch: Literal["random"] | int
    no_guess: bool
    difficulty: str | None
    logic: str | None

    def __init__(self, _base: _core.GameSpec | None = None, /, **fields: object) -> None:
        self._core = (_base or _core.GameSpec()).changed(json.dumps(fields))
        #: All of the above, by name.
        self.fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in json.loads(self._core.fields()).items()
        }
        vars(self).update(self.fields)

    @classmethod
    def of(cls, game: Game, **known: object) -> Self:
        """`known` is what the game cannot tell, such as the difficulty that it was dealt for."""
        return cls(game._core.spec(), **known).in_effect

    def changed(self, **fields: object) -> Self:
        return type(self)(self._core, **fields)

    @cached_property
    def in_effect(self) -> Self:
        """Without the choices that are only kept for later, such as a plain game's difficulty."""
        return type(self)(self._core.in_effect())

    @property
    def entry(self) -> CatalogEntry:
        """Its tiling, unless that is custom."""
        return CATALOG[self.tiling]

    @property
    def grid_size(self) -> Size | None:
        return self._core.grid_size

    @property
    def tile_count(self) -> int:
        return self._core.tile_count

    @property
    def mine_count(self) -> int:
        return self._core.mine_count

    @property
    def preset(self) -> str | None:
        """The level that has just this size and these mines."""
        return self._core.preset

    @property
    def former_mines(self) -> int | None:
        """The other count that stored games of this preset can have."""
        return self._core.former_mines

    @property
    def stalls(self) -> tuple[int, int]:
        """How many the difficulty aims for, and how many this level usually gets."""
        return self._core.stalls

    def sizes(self, name: str) -> range:
        """The values that "tiles", "width" or "height" can have."""
        return range(*self._core.sizes(name))

    @cached_property
    def mine_counts(self) -> range:
        """The counts to offer, wherever the first click falls."""
        return range(*self._core.mine_counts())

    def new_tiling(self, seed: int | None = None) -> Tiling:
        return Tiling._wrap(self._core.new_tiling(seed_or_fresh(seed)))

    def new_game(self, seed: int | None = None) -> Game:
        return self.game_on(self.in_effect.new_tiling(seed), self.mine_count, seed)

    def rated(self, pair: int, deep: int) -> Self:
        """With the difficulty that these stalls make."""
        return type(self)(self._core.rated(pair, deep))

    def mines_on(self, own: Tiling, level: str | None = None) -> int:
        """For a user's own tiles."""
        if self.puzzle:
            return _core.GameSpec.puzzle_mines(len(own))
        return own.mines_for(level or self.level)

    def puzzle_on(
        self,
        tiling: Tiling,
        mines: int,
        seed: int | None = None,
        timeout: float | None = _PUZZLE_SECONDS,
    ) -> Puzzle:
        """Of this difficulty, or of an easier one where the tiles do not allow that."""
        shapes = {tiling.kind_names[kind] for kind in set(tiling.kinds.tolist())}
        # On a map, where most tiles are "other", the rest have their shapes by chance.
        is_by_shape = 1 < len(shapes) <= _MOST_TOTALS and "other" not in shapes
        counter: Counter = "kinds" if is_by_shape else True
        make = partial(puzzle, tiling, mines, counter=counter, reveals=True, seed=seed)
        for logic in LOGIC_LEVELS[LOGIC_LEVELS.index(self._core.puzzle_logic) : 0 : -1]:
            with suppress(_core.Impossible, _core.Timeout):
                return make(logic=logic, timeout=timeout)
        return make(logic=LOGIC_LEVELS[0], timeout=timeout)

    def game_on(
        self,
        tiling: Tiling,
        mines: int,
        seed: int | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> Game:
        """A count that was meant for another tiling or a plain game is lowered to fit."""
        if self.puzzle:
            return Game.from_puzzle(self.puzzle_on(tiling, mines, seed))
        if self.no_guess:
            try:
                check_some_click_fits(tiling, mines)
            except _core.Impossible:
                mines = rounded_down(mines, mine_counts(tiling, tiling.center_tile))
        logic = self.in_effect.logic
        return Game(tiling, mines, no_guess=self.no_guess, logic=logic, seed=seed, timeout=timeout)

    def deal(self, game: Game, tile: int, *, as_preset: bool = False) -> Board:
        """The board for a first click. It changes nothing, so any thread may call it.

        A preset's first click opens at most two thirds, and its search has no timeout.
        """
        board = game._core.deal(tile, self.difficulty, as_preset or self.preset is not None)
        return Board._wrap(board, game.tiling)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameSpec) and self.fields == other.fields

    def __hash__(self) -> int:
        return hash(tuple(self.fields.values()))

    def __repr__(self) -> str:
        return f"GameSpec(**{self.fields})"


DEFAULT = GameSpec()


def shape_text(shape: Size) -> str:
    return f"{shape[0]}:{shape[1]}"


def mine_counts(tiling: Tiling, start: int) -> range:
    """The counts to offer for a guess-free game whose first click is on `start`."""
    return range(*_core.mine_counts(tiling._core, start))


def check_some_click_fits(tiling: Tiling, mines: int) -> None:
    """Raises Impossible if it is plain that no guess-free game has so many mines."""
    _core.check_some_click_fits(tiling._core, mines)


def rounded_down(mines: int, counts: range) -> int:
    """The last of `counts` that is at most `mines`, or else the first."""
    return counts[max(bisect_right(counts, mines) - 1, 0)] if counts else 0
