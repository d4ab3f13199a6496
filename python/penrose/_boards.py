"""A batch of boards, held as arrays."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO, Literal, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch_files, _core
from ._arguments import instance, is_many, seed_or_fresh, shown, switch, text, whole, whole_array
from ._arrays import cached_arrays, read_only
from ._board import Board
from ._core import Provenance
from ._files import Path
from ._memory import allocate_rows, rows_per_slice, thread_count
from ._solutions import Solutions
from ._tiling import Tiling

_Picks = Sequence[int] | NDArray[np.integer[Any] | np.bool_]


class Boards:
    """Boards on one tiling, as `deal_many` returns them. An index gives a `Board`, and a slice,
    a list of indices or a mask gives `Boards`.
    """

    _tiling: Tiling
    _provenance: Provenance
    _mines: NDArray[np.bool_]
    _starts: NDArray[np.int64]

    def __init__(self, tiling: Tiling, mines: ArrayLike, starts: ArrayLike) -> None:
        """`mines` has a row for each board, and `starts` each one's first click, which is safe."""
        tiles = len(instance("tiling", tiling, Tiling))
        in_rows = tiling.grid_size and (None, *tiling.grid_size[::-1])
        given = whole_array("mines", mines, (None, tiles), 0, 1, in_rows)
        # Both are copied, so that no later change to them can reach the batch.
        clicks = whole_array("starts", starts, (len(given),), 0, tiles - 1).astype(np.int64)
        masks = allocate_rows(len(given), tiles, np.bool_, "make smaller batches")
        np.not_equal(given, 0, out=masks.reshape(given.shape))
        if (mined := masks[np.arange(len(masks)), clicks]).any():
            raise ValueError(f"board {mined.argmax()}: its start must not be a mine")
        self._hold(tiling, masks, clicks, Provenance(None, None, "null"))

    @staticmethod
    def concat(items: "Iterable[Boards | Board]") -> "Boards":
        """Joins batches or single boards on one tiling. The result has no seed."""
        if not isinstance(items, Iterable):
            raise TypeError(f"items must be a list of batches or boards, not {shown(items)}")
        parts: list[Boards | Board] = []
        for part in items:
            if not isinstance(part, Boards | Board):
                raise TypeError(f"each item must be Boards or a Board, not {shown(part)}")
            if parts and part.tiling != parts[0].tiling:
                raise ValueError(
                    f"item {len(parts)} is on another tiling: {part.tiling!r}, not "
                    f"{parts[0].tiling!r}"
                )
            parts.append(part)
        if not parts:
            raise ValueError("there is nothing to join: give at least one batch or board")
        tiling = parts[0].tiling
        clicks = [it.starts if isinstance(it, Boards) else [it.start] for it in parts]
        starts = np.concatenate(clicks, dtype=np.int64)
        masks = allocate_rows(len(starts), len(tiling), np.bool_, "join fewer")
        np.concatenate([np.atleast_2d(it.mines) for it in parts], out=masks)
        return Boards._wrap(tiling, masks, starts, Provenance(None, None, "null"))

    @classmethod
    def _wrap(
        cls,
        tiling: Tiling,
        mines: NDArray[np.bool_],
        starts: NDArray[np.int64],
        provenance: Provenance,
    ) -> Self:
        """Takes over arrays that are known to be sound."""
        boards = cls.__new__(cls)
        boards._hold(tiling, mines, starts, provenance)
        return boards

    def _hold(
        self,
        tiling: Tiling,
        mines: NDArray[np.bool_],
        starts: NDArray[np.int64],
        provenance: Provenance,
    ) -> None:
        self._tiling, self._provenance = tiling, provenance
        self._mines, self._starts = read_only(mines), read_only(starts)

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def seed(self) -> int | None:
        """The seed that the boards were dealt from: the one drawn, if none was given."""
        return self._provenance.seed

    @property
    def mines(self) -> NDArray[np.bool_]:
        """Whether each tile of each board is mined, shape (count, N)."""
        return self._mines.view()

    @property
    def starts(self) -> NDArray[np.int64]:
        """Each board's first click."""
        return self._starts.view()

    @property
    @cached_arrays
    def clues(self) -> NDArray[np.uint8]:
        """Each tile's mined neighbors, shape (count, N). Worked out when first asked."""
        clues = allocate_rows(len(self), len(self.tiling), np.uint8)
        _core.fill_clues(self.tiling._core, self.mines, clues)
        return read_only(clues)

    def solve(self, *, threads: SupportsIndex | None = None) -> Solutions:
        """Plays each board as far as logic goes.

        threads: the most to use, or None for one per core. The result does not depend on it.
        """
        workers, count = thread_count(threads, len(self.tiling)), len(self)
        found = np.zeros(count, np.bool_), np.zeros(count, np.int64), np.zeros(count, np.int64)
        _core.fill_solutions(self.tiling._core, (self.mines, self.starts), workers, *found)
        return Solutions(*found)

    def views(
        self,
        *,
        seed: SupportsIndex | None = None,
        stalled: bool | Literal["pair", "deep"] = False,
        threads: SupportsIndex | None = None,
    ) -> NDArray[np.int8]:
        """For each board, a position drawn from those that logic plays through, shape (count, N).

        stalled: True draws a stall or a forced guess, and "pair" or "deep" a stall of that level.
            A board that has none is a ValueError; `solve` tells which do.
        threads: the most to use, or None for one per core. The views do not depend on it.
        """
        kind = text("stalled", stalled) if isinstance(stalled, str) else switch("stalled", stalled)
        tiles, first = len(self.tiling), self._provenance.first or 0
        how = first, seed_or_fresh(seed), kind, thread_count(threads, tiles)
        views = allocate_rows(len(self), tiles, np.int8)
        _core.fill_views(self.tiling._core, (self.mines, self.starts), *how, views)
        return views

    def save(self, path: Path) -> None:
        """Writes an .npz or a .jsonl file, by its name. It is replaced whole or not at all."""
        step = rows_per_slice(len(self.tiling))
        slices = (slice(first, first + step) for first in range(0, len(self), step))
        chunks = ((self.mines[rows], self.starts[rows]) for rows in slices)
        _batch_files.save(path, self.tiling._core, self._provenance, len(self), chunks)

    @staticmethod
    def load(path: Path) -> "Boards":
        """Reads what `save` or `penrose generate` wrote. A damaged file is a ValueError."""
        tiling, mines, starts, provenance = _batch_files.load(path)
        return Boards._wrap(Tiling._wrap(tiling), mines, starts, provenance)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: slice | _Picks) -> "Boards": ...
    @overload
    def __getitem__(self, index: SupportsIndex) -> Board: ...
    def __getitem__(self, index: Any) -> "Board | Boards":
        if isinstance(index, slice):
            rows = range(len(self))[index]
            provenance = self._provenance.of_rows(rows.start, rows.step == 1)
            return Boards._wrap(self.tiling, self.mines[index], self.starts[index], provenance)
        if is_many(index) and not isinstance(index, tuple):
            picked = _picked_rows(index, len(self))
            is_unbroken = len(picked) > 0 and bool((np.diff(picked) == 1).all())
            provenance = self._provenance.of_rows(picked[0] if is_unbroken else 0, is_unbroken)
            return Boards._wrap(self.tiling, self.mines[picked], self.starts[picked], provenance)
        row = whole("index", index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no board {shown(row)} in a batch of {len(self):,}")
        mines = np.ascontiguousarray(self.mines[row])
        core = _core.Board(self.tiling._core, mines, int(self.starts[row]))
        return Board._wrap(core, self.tiling)

    def __iter__(self) -> Iterator[Board]:
        return (self[row] for row in range(len(self)))

    def __getstate__(self) -> dict[str, Any]:
        arrays = {"tiling": self.tiling, "mines": self.mines, "starts": self.starts}
        dealing = json.loads(self._provenance.dealing_json)
        return arrays | {"seed": self.seed, "first": self._provenance.first, "dealing": dealing}

    def __setstate__(self, state: dict[str, Any]) -> None:
        provenance = Provenance(state["seed"], state["first"], json.dumps(state["dealing"]))
        Boards.__init__(self, state["tiling"], state["mines"], state["starts"])
        self._provenance = provenance

    def __repr__(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        return f"<Boards: {len(self):,} on {self.tiling!r}{seed}>"


def _picked_rows(index: Any, count: int) -> NDArray[np.int64]:
    """The rows that a list of indices or a mask picks from `count` boards."""
    try:
        # So much of a vast range is enough to run out of the batch.
        rows = np.asarray(index[: 2 * count + 1] if isinstance(index, range) else index)
    except ValueError:
        rows = np.array([None])  # A ragged list.
    if rows.ndim > 1:
        raise IndexError(f"an index must have one dimension, not shape {rows.shape}")
    if rows.size and rows.dtype.kind not in "biu":
        raise TypeError(
            f"an index must hold whole numbers or be a mask of bools, not {shown(index)}"
        )
    if rows.dtype.kind == "b":
        if len(rows) != count:
            raise IndexError(
                f"a mask must have an entry for each board: {count:,}, not {len(rows):,}"
            )
        return np.flatnonzero(rows)
    if len(outside := rows[(rows < -count) | (rows >= count)]):
        raise IndexError(f"there is no board {outside[0]} in a batch of {count:,}")
    return rows.astype(np.int64) % max(count, 1)


def write_chunks(to: Path | BinaryIO, like: Boards, count: int, chunks: Iterable[Boards]) -> None:
    """Writes boards that follow on from `like`: to a named file, or as JSON Lines to a stream."""
    arrays = ((chunk.mines, chunk.starts) for chunk in chunks)
    if isinstance(to, str | os.PathLike):
        _batch_files.save(to, like.tiling._core, like._provenance, count, arrays)
    else:
        _batch_files.write_jsonl(to, like.tiling._core, like._provenance, arrays)
