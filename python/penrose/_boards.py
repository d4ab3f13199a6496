"""A batch of boards, held as arrays."""

import os
import sys
from collections.abc import Iterator
from typing import Any, Never, Self, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import instance, shown, whole, whole_array
from ._board import Board
from ._files import Path
from ._origin import Origin, stored_origin
from ._tiling import Tiling, _kept, _locked

_Scalar = TypeVar("_Scalar", bound=np.generic)

# Bulk work goes in slices of about this many tiles: Ctrl-C gets in between, and copies stay small.
_TILES_PER_SLICE = 1 << 22


def usable_memory() -> int:
    """The machine's memory, or the limit set on this process if that is less."""
    if sys.platform == "win32":
        return 2**40
    import resource

    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return physical if limit == resource.RLIM_INFINITY else min(physical, limit)


def allocate_rows(count: int, tiles: int, dtype: type[_Scalar]) -> NDArray[_Scalar]:
    """A byte for each tile of each board. The system would promise more memory than it has."""
    size = count * tiles
    refusal = MemoryError(
        f"{count:,} boards of {tiles:,} tiles take {size / 2**30:,.1f} GiB, more memory than "
        "there is; deal them in smaller batches with first= and count="
    )
    if size > usable_memory():
        raise refusal
    try:
        return np.zeros((count, tiles), dtype)
    except MemoryError:
        raise refusal from None


def rows_per_slice(tiles: int) -> int:
    return max(1, _TILES_PER_SLICE // tiles)


def clues_of(tiling: Tiling, mines: NDArray[np.bool_]) -> NDArray[np.uint8]:
    clues = allocate_rows(len(mines), len(tiling), np.uint8)
    step = rows_per_slice(len(tiling))
    for first in range(0, len(mines), step):
        rows = slice(first, first + step)
        _core.fill_clues(tiling._core, np.ascontiguousarray(mines[rows]), clues[rows])
    return clues


class Boards:
    """Boards on one tiling, as `deal_many` returns them. Indexing gives a `Board`."""

    _tiling: Tiling
    _origin: Origin
    _mines: NDArray[np.bool_]
    _starts: NDArray[np.int64]

    def __init__(self, *args: Never, **kwargs: Never) -> None:
        raise TypeError("Boards cannot be made directly: use deal_many or Boards.load")

    @classmethod
    def _wrap(
        cls, tiling: Tiling, mines: NDArray[np.bool_], starts: NDArray[np.int64], origin: Origin
    ) -> Self:
        """Takes over arrays that are known to be sound."""
        boards = cls.__new__(cls)
        boards._hold(tiling, mines, starts, origin)
        return boards

    def _hold(
        self, tiling: Tiling, mines: NDArray[np.bool_], starts: NDArray[np.int64], origin: Origin
    ) -> None:
        self._tiling, self._origin = tiling, origin
        self._mines, self._starts = _locked(mines), _locked(starts)

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def seed(self) -> int | None:
        """The seed that the boards were dealt from: the one drawn, if none was given."""
        return self._origin.seed

    @property
    def mines(self) -> NDArray[np.bool_]:
        """Whether each tile of each board is mined, shape (count, N)."""
        return self._mines.view()

    @property
    def starts(self) -> NDArray[np.int64]:
        """Each board's first click."""
        return self._starts.view()

    @property
    @_kept
    def clues(self) -> NDArray[np.uint8]:
        """Each tile's mined neighbors, shape (count, N). Worked out when first asked."""
        return _locked(clues_of(self.tiling, self.mines))

    def save(self, path: Path) -> None:
        """Writes an .npz or a .jsonl file, by its name. It is replaced whole or not at all."""
        from . import _batch_files

        step = rows_per_slice(len(self.tiling))
        chunks = (self[first : first + step] for first in range(0, len(self), step))
        _batch_files.save(path, self, len(self), chunks)

    @staticmethod
    def load(path: Path) -> "Boards":
        """Reads what `save` or `penrose generate` wrote. A damaged file is a ValueError."""
        from . import _batch_files

        return _batch_files.load(path)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> "Boards": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Board | Boards":
        if isinstance(index, slice):
            origin = self._origin.of_rows(range(len(self))[index])
            return Boards._wrap(self.tiling, self.mines[index], self.starts[index], origin)
        row = whole("index", index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no board {shown(row)} in a batch of {len(self):,}")
        mines = np.ascontiguousarray(self.mines[row])
        core = _core.Board(self.tiling._core, mines, int(self.starts[row]))
        return Board._wrap(self.tiling, core)

    def __iter__(self) -> Iterator[Board]:
        return (self[row] for row in range(len(self)))

    def __getstate__(self) -> dict[str, Any]:
        arrays = {"mines": self.mines, "starts": self.starts}
        return {"tiling": self.tiling, **arrays, **self._origin._asdict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        origin = stored_origin(state["seed"], state["first"], state["dealing"])
        tiling = instance("tiling", state["tiling"], Tiling)
        count, tiles = len(instance("starts", state["starts"], np.ndarray)), len(tiling)
        # Both are copied, since a pickle's buffers can belong to whoever loads it.
        starts = whole_array("starts", state["starts"], (count,), 0, tiles - 1).astype(np.int64)
        mines = whole_array("mines", state["mines"], (count, tiles), 0, 1).astype(np.uint8, "C")
        if (mined := mines[np.arange(count), starts]).any():
            raise ValueError(f"board {mined.argmax()}: its start must not be a mine")
        self._hold(tiling, mines.view(np.bool_), starts, origin)

    def __repr__(self) -> str:
        return f"<Boards: {len(self):,} on {self.tiling!r}, seed {self.seed}>"
