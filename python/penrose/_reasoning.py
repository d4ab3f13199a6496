"""What logic can tell about a board or a view."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, SupportsIndex, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import (
    MAX_INDEX,
    counted,
    instance,
    is_many,
    seconds,
    seed_or_fresh,
    shown,
    tile_index,
    whole_array,
    whole_between,
)
from ._arrays import read_only
from ._board import DEFAULT_TIMEOUT, Board
from ._memory import allocate_rows, check_rows_fit, thread_count
from ._puzzle import Puzzle
from ._tiling import Tiling
from ._totals import CoreTotals, GivenTotals, core_totals
from ._views import ENTRY_RANGE, is_open

Logic = Literal["single", "pair", "deep"]
LOGIC_LEVELS: tuple[Logic, ...] = get_args(Logic)
Soundness = Literal["proved", "gamble", "guess"]
Tiles = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Step:
    """One deduction. It needs every clue that it cites, and the mines that earlier steps proved."""

    safe: Tiles
    """The tiles that it proves safe."""
    mined: Tiles
    """The tiles that it proves mined."""
    clues: Tiles
    """The revealed tiles that it reads, which `text` calls A, B, C and so on."""
    uses_counter: bool
    """Whether it needs the board's mine count."""
    text: str
    """The reasoning in plain English."""
    totals: tuple[str, ...] = ()
    """The kinds of tile whose own totals it reads."""

    # Its lines, as JSON. It is no field, since a step that is made by hand has none.
    _argument = "[]"

    @classmethod
    def _told(cls, *fields: Any) -> "Step":
        step = cls(*fields[:-1])
        vars(step)["_argument"] = fields[-1]
        return step

    def __post_init__(self) -> None:
        for tiles in (self.safe, self.mined, self.clues):
            tiles.flags.writeable = False

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @property
    def logic(self) -> Logic:
        """Its own level, by how many clues it reads. Each total counts as one."""
        size = len(self.clues) + self.uses_counter + len(self.totals)
        return "deep" if size > 2 else "pair" if size == 2 else "single"

    def describe(self, name: Callable[[int], object] = str) -> str:
        """The reason in words that stand without a picture: each tile is called `name(tile)`."""
        if not callable(name):
            raise TypeError(f"name must be a function of a tile, not {type(name).__name__}")
        if words := " ".join(line["words"] for line in json.loads(self._argument)):
            return re.sub(r"\{(\d+)\}", lambda tile: str(name(int(tile[1]))), words)
        parts = zip(("Safe", "Mines", "Clues"), self._value(), strict=False)
        lists = (f" {a}: {', '.join(str(name(tile)) for tile in b)}." for a, b in parts if b)
        return self.text + "".join(lists)

    def _marks(self) -> dict[str, list[int]]:
        """The tiles that a picture must show, for `text` to make sense."""
        lines = json.loads(self._argument)
        return {
            "clues": self.clues.tolist(),
            "safe": sorted(self.safe.tolist()),
            "mined": sorted(self.mined.tolist()),
            "marked": [line["tile"] for line in lines if line["kind"] == "conclude"],
            "outlined": [it["tile"] for it in lines if it["kind"] == "case" and it["mine"]],
        }

    def _value(self) -> tuple[Any, ...]:
        tiles = (tuple(each.tolist()) for each in (self.safe, self.mined, self.clues))
        return *tiles, self.uses_counter, self.text, self.totals

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Step) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Where logic ends on a board or a puzzle."""

    logic: Logic | None
    """The least level that clears the board, or None if it needs a guess."""
    view: NDArray[np.int8]
    """What the player sees at the end: each tile's clue, or `HIDDEN` or `MUTE`."""
    _board: Board | Puzzle
    _timeout: float | None

    @property
    def solved(self) -> bool:
        return self.logic is not None

    @cached_property
    def steps(self) -> list[Step]:
        """Every deduction after the first click; each reveals its safe tiles for those that follow.

        They are worked out when first asked for, with the same timeout as the solve.
        """
        return [Step._told(*fields) for fields in self._board._core.walkthrough(self._timeout)]

    @property
    def stalls(self) -> dict[str, int]:
        """How often `single` logic gets stuck, by the level that leads on: "pair" or "deep"."""
        return dict(zip(("pair", "deep"), self._stalls, strict=True))

    @cached_property
    def _stalls(self) -> tuple[int, int]:
        return self._board._core.stalls(self._timeout)

    def __repr__(self) -> str:
        outcome = f"solved by {self.logic} logic" if self.solved else "needs a guess"
        revealed = counted(int(np.count_nonzero(is_open(self.view))), "tile")
        return f"<Solution: {outcome}, {revealed} revealed>"


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """What holds over all the layouts that fit a view."""

    safe: Tiles
    """The hidden tiles that are safe in every layout."""
    mined: Tiles
    """The tiles that are mined in every layout."""
    probabilities: NDArray[np.float64]
    """Each tile's chance of being a mine. It is 0 or 1 only where that is certain.

    With no mine total, it is NaN wherever the clues leave it open.
    """

    @property
    def log_layouts(self) -> float:
        """The natural logarithm of the number of layouts that fit."""
        return float(self._counted("_log_layouts"))

    def clue_probabilities(self, tile: SupportsIndex) -> NDArray[np.float64]:
        """The chance that this hidden tile is safe and shows 0, 1, 2 and so on."""
        tiling, view, mines, timeout = self._counted("_position")
        index = tile_index(tile, len(tiling))
        return _core.clue_probabilities(tiling._core, view, mines, timeout, index)

    def sample(
        self, count: SupportsIndex, *, seed: SupportsIndex | None = None
    ) -> NDArray[np.bool_]:
        """Layouts that fit, shape (count, N). Each is drawn afresh, and all are equally likely."""
        tiling, view, mines, timeout = self._counted("_position")
        rows, stream = whole_between("count", count, 0, MAX_INDEX), seed_or_fresh(seed)
        layouts = allocate_rows(rows, len(tiling), np.bool_, "draw fewer at a time")
        _core.fill_sample(tiling._core, view, mines, timeout, stream, layouts)
        return layouts

    def _counted(self, name: str) -> Any:
        """What `analyze` keeps beside the fields."""
        if name not in vars(self):
            raise ValueError(
                "this Analysis does not know its position, as it was made by hand or by an "
                "earlier release; get one from analyze"
            )
        if vars(self)["_position"][2] is None:
            raise ValueError("layouts cannot be counted without a total: give analyze the mines")
        return vars(self)[name]

    def __repr__(self) -> str:
        return f"<Analysis: {len(self.safe)} safe, {len(self.mined)} mined>"


def solve(board: Board | Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solution:
    """Plays a board from its first click, or a puzzle from its start, as far as logic goes."""
    if not isinstance(board, Board | Puzzle):
        raise TypeError(f"board must be a Board or a Puzzle, not {shown(board)}")
    logic, view = board._core.solve(limit := seconds(timeout))
    return Solution(logic, read_only(view), board, limit)


def analyze(
    tiling: Tiling,
    view: ArrayLike,
    mines: GivenTotals,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Analysis:
    """The exact odds of every tile. `mines` is the total, or a dict with one for each kind of tile.

    With None for `mines`, it tells only what the clues decide. A view that no layout fits is a
    ValueError.
    """
    core, clues, total = _with_totals(tiling, view, mines)
    safe, mined, odds, log_layouts = _core.analyze(core, clues, total, limit := seconds(timeout))
    analysis = Analysis(safe, mined, odds)
    vars(analysis).update(_log_layouts=log_layouts, _position=(tiling, clues, total, limit))
    return analysis


def analyze_many(
    tiling: Tiling,
    views: ArrayLike,
    mines: SupportsIndex | ArrayLike,
    *,
    threads: SupportsIndex | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> NDArray[np.float64]:
    """The probabilities that `analyze` gives for each row of `views`, shape (count, N).

    mines: one total for all the views, or one for each.
    threads: the most to use, or None for one per core. The result does not depend on it.
    timeout: for each view. An error names the row of its view.
    """
    tiles, limit = len(instance("tiling", tiling, Tiling)), seconds(timeout)
    advice = "analyze fewer at a time"
    # This comes first, since checking every entry of so many views would take long.
    check_rows_fit(_count_of_views(views, tiles), tiles, np.float64, advice)
    in_rows = tiling.grid_size and (None, *tiling.grid_size[::-1])
    clues = whole_array("views", views, (None, tiles), *ENTRY_RANGE, in_rows)
    if is_many(mines):
        totals = whole_array("mines", mines, (len(clues),), 0, tiles)
    else:
        totals = np.array([whole_between("mines", cast(SupportsIndex, mines), 0, tiles)])
    odds = allocate_rows(len(clues), tiles, np.float64, advice)
    rows = clues.astype(np.int8, copy=False).reshape(odds.shape), totals.astype(np.uint32)
    _core.fill_probabilities(tiling._core, *rows, thread_count(threads, tiles), limit, odds)
    return odds


def _count_of_views(views: Any, tiles: int) -> int:
    """Judged by the first view alone: 0 unless that has the right size."""
    with suppress(TypeError, ValueError, LookupError, NotImplementedError):
        first = views[0]
        if (first.size if isinstance(first, np.ndarray) else len(first)) == tiles:
            return len(views)
    return 0


def explain(
    tiling: Tiling,
    view: ArrayLike,
    mines: GivenTotals,
    *,
    flags: ArrayLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Step]:
    """The simplest proof found that some tile is safe, or no steps if none is provably safe.

    The last step proves it; those before it prove the mines that it rests on. `mines` is as for
    `analyze`. `flags` are no evidence, but one that logic of the proof's level proves needs no
    step.
    """
    return explain_tile(tiling, view, mines, None, seconds(timeout), flags)


def checked_position(
    tiling: Tiling, view: ArrayLike, mines: SupportsIndex
) -> tuple[_core.Tiling, NDArray[np.int8], int]:
    clues = instance("tiling", tiling, Tiling)._per_tile("view", view, *ENTRY_RANGE)
    return tiling._core, clues, whole_between("mines", mines, 0, len(clues))


def _with_totals(
    tiling: Tiling, view: ArrayLike, mines: GivenTotals
) -> tuple[_core.Tiling, NDArray[np.int8], CoreTotals]:
    clues = instance("tiling", tiling, Tiling)._per_tile("view", view, *ENTRY_RANGE)
    return tiling._core, clues, core_totals(tiling, mines)


def stalls_of(board: Board | Puzzle, timeout: float) -> tuple[int, int]:
    """The pair and deep counts of `Solution.stalls`, without solving the board first."""
    return board._core.stalls(timeout)


def explain_tile(
    tiling: Tiling,
    view: ArrayLike,
    mines: GivenTotals,
    tile: int | None,
    timeout: float | None,
    flags: ArrayLike | None = None,
) -> list[Step]:
    """Like `explain`, but given a tile, the proof is that this very one is safe or mined."""
    position = _with_totals(tiling, view, mines)
    mask = None if flags is None else tiling._per_tile("flags", flags, 0, 1).view(np.bool_)
    return [Step._told(*fields) for fields in _core.explain(*position, tile, mask, timeout)]


def certainties(
    tiling: Tiling, view: NDArray[np.int8], mines: GivenTotals, timeout: float | None
) -> tuple[list[int], list[int], bool] | None:
    """The safe tiles, the mines and whether those are all, or None if no layout fits."""
    return _core.certainties(tiling._core, view, core_totals(tiling, mines), timeout)


def soundness(
    tiling: Tiling, view: NDArray[np.int8], mines: GivenTotals, tiles: list[int], timeout: float
) -> Soundness:
    """Of a move that opens these tiles, as in `position/soundness.rs`."""
    return _core.soundness(tiling._core, view, core_totals(tiling, mines), tiles, timeout)


def counterexample(
    tiling: Tiling, view: NDArray[np.int8], mines: GivenTotals, tiles: list[int], timeout: float
) -> NDArray[np.bool_]:
    """A layout that fits, with a mine on one of these tiles. They must not all be safe."""
    return _core.counterexample(tiling._core, view, core_totals(tiling, mines), tiles, timeout)


def clash(
    tiling: Tiling, view: NDArray[np.int8], mines: int | None, timeout: float | None
) -> tuple[list[int] | None, bool, list[int] | None]:
    """Why no layout fits, as in `position/clash.rs`."""
    return _core.clash(tiling._core, view, mines, timeout)


def argument_of(step: Step) -> list[dict[str, Any]]:
    """Its lines, as in `explain/line.rs`, each with its share of the `text`."""
    return list(json.loads(step._argument))
