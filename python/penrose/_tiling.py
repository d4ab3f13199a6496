"""The shape of a board: its polygons, and who neighbors whom."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import distance, seed_or_fresh, text, tile_index, whole_between
from ._core import Tiling as _CoreTiling
from ._polygons import flatten, unflatten

_Scalar = TypeVar("_Scalar", bound=np.generic)
_Arrays = TypeVar("_Arrays", bound=NDArray[Any] | tuple[NDArray[Any], NDArray[Any]])
_Rows = tuple[NDArray[np.int32], NDArray[np.int32]]

LEVEL_TILES: dict[str, int] = dict(_CoreTiling.levels())
MIN_TILES, MAX_TILES = _CoreTiling.size_limits()
# A larger picture would stall a notebook, which then shows the repr instead.
NOTEBOOK_TILES = 10_000


class CatalogEntry(NamedTuple):
    name: str
    title: str
    group: str
    description: str
    mean_neighbors: float


def catalog() -> tuple[CatalogEntry, ...]:
    """What can be said of each built-in tiling without building it."""
    return tuple(CatalogEntry(*row) for row in _CoreTiling.catalog())


def _locked(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """A read-only view whose flag cannot be set back, since its base is read-only too."""
    for owner in (array.base, array):
        if isinstance(owner, np.ndarray):
            owner.flags.writeable = False
    return array.view()


def _kept(make: Callable[[Any], _Arrays]) -> Callable[[Any], _Arrays]:
    """Makes a property's arrays once, and hands out views, whose shapes callers may set."""
    key = f"_kept_{make.__name__}"

    @wraps(make)
    def views(self: object) -> Any:
        if (kept := vars(self).get(key)) is None:
            kept = vars(self)[key] = make(self)
        return (kept[0].view(), kept[1].view()) if isinstance(kept, tuple) else kept.view()

    return views


class Tiling:
    """A round board of exactly `tiles` tiles. Tiles that share a corner are neighbors.

    Only "voronoi" depends on `seed`, and it draws a fresh one for None. A tiling never changes,
    and its arrays are read-only.
    """

    _core: _CoreTiling

    def __init__(
        self, name: str, tiles: SupportsIndex = 256, *, seed: SupportsIndex | None = None
    ) -> None:
        count = whole_between("tiles", tiles, MIN_TILES, MAX_TILES)
        vars(self)["_core"] = _CoreTiling(text("name", name), count, seed_or_fresh(seed))

    @classmethod
    def _wrap(cls, core: _CoreTiling) -> Self:
        tiling = cls.__new__(cls)
        vars(tiling)["_core"] = core
        return tiling

    @classmethod
    def grid(cls, width: SupportsIndex, height: SupportsIndex) -> Self:
        """The classic rectangle. Tile `y * width + x` is in row `y`, and row 0 is on top."""
        columns = whole_between("width", width, 2, MAX_TILES // 2)
        rows = whole_between("height", height, 2, MAX_TILES // 2)
        return cls._wrap(_CoreTiling.grid(columns, rows))

    @classmethod
    def from_polygons(
        cls, polygons: Iterable[ArrayLike], *, tolerance: float | None = None
    ) -> Self:
        """A tiling named "custom" of your own tiles, each a list of (x, y), in the order given.

        They may run either way round, repeat their first point or not, and be concave. They must
        not overlap, and must form one piece in which no tile has more than 64 neighbors.

        Points within `tolerance` of each other become one corner, and a corner within it of
        another tile's edge becomes a corner of both. The default is a hundredth of the median
        tile's radius, taken as twice its area over its perimeter, or a quarter of the smallest
        radius or shortest edge if that is less.
        """
        reach = None if tolerance is None else distance("tolerance", tolerance)
        return cls._wrap(_CoreTiling.from_polygons(*flatten(polygons, MAX_TILES), reach))

    @classmethod
    def _from_mesh(cls, vertices: ArrayLike, indptr: ArrayLike, indices: ArrayLike) -> Self:
        """The custom tiling that has these `vertices` and `corners`."""
        return cls._wrap(_CoreTiling.from_polygons(*unflatten(vertices, indptr, indices), 0.0))

    @staticmethod
    def names() -> list[str]:
        """The names of the built-in tilings."""
        return [entry.name for entry in catalog()]

    @property
    def name(self) -> str:
        return self._core.name

    @property
    def seed(self) -> int | None:
        """The seed, or None if this tiling does not depend on one."""
        return self._core.seed

    @property
    def _grid_size(self) -> tuple[int, int] | None:
        return self._core.grid_size

    @property
    def center_tile(self) -> int:
        """The tile nearest the middle of the board."""
        return self._core.center_tile

    @property
    def kind_names(self) -> tuple[str, ...]:
        """The names of the shapes, such as ("fat", "thin")."""
        return tuple(self._core.kind_names)

    @property
    @_kept
    def kinds(self) -> NDArray[np.uint8]:
        """Each tile's shape, as an index into `kind_names`."""
        return _locked(self._core.kinds())

    @property
    @_kept
    def centers(self) -> NDArray[np.float64]:
        """A point well inside each tile, shape (N, 2)."""
        return _locked(self._core.centers())

    @property
    @_kept
    def vertices(self) -> NDArray[np.float64]:
        """Every distinct corner, shape (V, 2), with y up."""
        return _locked(self._core.vertices())

    @property
    @_kept
    def corners(self) -> _Rows:
        """`(indptr, indices)` of each tile's corners in `vertices`, counter-clockwise."""
        indptr, indices = self._core.corners()
        return _locked(indptr), _locked(indices)

    @property
    @_kept
    def adjacency(self) -> _Rows:
        """`(indptr, indices)` of each tile's neighbors, as SciPy's CSR format takes them."""
        indptr, indices = self._core.adjacency()
        return _locked(indptr), _locked(indices)

    @property
    @_kept
    def edge_index(self) -> NDArray[np.int64]:
        """Every pair of neighbors in both directions, shape (2, E), for PyTorch Geometric."""
        indptr, targets = self.adjacency
        sources = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(indptr))
        return _locked(np.stack([sources, targets], dtype=np.int64))

    def polygon(self, tile: SupportsIndex) -> NDArray[np.float64]:
        """A tile's corners, shape (k, 2), counter-clockwise. The first is not repeated."""
        return self.vertices[self._row(self.corners, tile)]

    def neighbors(self, tile: SupportsIndex) -> NDArray[np.int32]:
        """The tiles that touch this one, in ascending order."""
        return self._row(self.adjacency, tile)

    def mines_for(self, level: str) -> int:
        """The mine count of "beginner", "intermediate" or "expert" on this board."""
        return self._core.mines_for(text("level", level))

    def to_svg(self) -> str:
        """A picture of the tiles, tinted by shape."""
        from ._svg import draw

        return draw(self)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self) <= NOTEBOOK_TILES else None

    def _row(self, rows: _Rows, tile: SupportsIndex) -> NDArray[np.int32]:
        indptr, indices = rows
        index = tile_index(tile, len(self))
        return indices[indptr[index] : indptr[index + 1]]

    def _identity(self) -> tuple[object, ...]:
        if self.name == "custom":
            return tuple(array.tobytes() for array in (self.vertices, *self.corners))
        return self.name, len(self), self.seed, self._grid_size

    def __len__(self) -> int:
        return len(self._core)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot set {name!r}: a Tiling never changes")

    def __getstate__(self) -> dict[str, Any]:
        if self.name == "custom":
            return {"mesh": (self.vertices, *self.corners)}
        if self._grid_size:
            return {"grid": self._grid_size}
        return {"name": self.name, "tiles": len(self), "seed": self.seed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "mesh" in state:
            built = Tiling._from_mesh(*state["mesh"])
        elif "grid" in state:
            built = Tiling.grid(*state["grid"])
        else:
            built = Tiling(state["name"], state["tiles"], seed=state["seed"])
        vars(self)["_core"] = built._core

    def __repr__(self) -> str:
        if self.name == "custom":
            return f"<Tiling: {len(self):,} custom polygons>"
        if self._grid_size:
            return f"Tiling.grid{self._grid_size}"
        seed = "" if self.seed is None else f", seed={self.seed}"
        return f"Tiling({self.name!r}, {len(self)}{seed})"
