"""The shape of a board: its polygons, and who neighbors whom."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import (
    MAX_SEED,
    distance,
    printable,
    proportions,
    seed_or_fresh,
    switch,
    text,
    tile_index,
    whole_array,
    whole_between,
)
from ._arrays import cached_arrays, read_only
from ._core import MAX_TILES, MIN_TILES, Measures, as_svg, tiling_in_file
from ._core import Tiling as _CoreTiling
from ._files import Path, naming, read_text
from ._graphs import core_of_graph
from ._marks import Deduction, Labels, label_marks, odds_marks, step_marks
from ._polygons import core_of_polygons, core_of_spec
from ._views import ENTRY_RANGE

_Rows = tuple[NDArray[np.int32], NDArray[np.int32]]

# A larger picture would stall a notebook, which then shows the repr instead.
_NOTEBOOK_TILES = 10_000


class HasGeometry(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


class CatalogEntry(NamedTuple):
    """What can be said of a tiling without building it."""

    name: str
    title: str
    group: str
    description: str
    mean_neighbors: float
    aperiodic: bool
    #: The fields of a `GameSpec` that make a difference on it.
    options: list[str]


#: The tilings that a game can ask for by name: the built-in ones, and the grid.
CATALOG = {facts["name"]: CatalogEntry(**facts) for facts in json.loads(_CoreTiling.catalog())}


def core_of_file(path: Path, tolerance: float | None) -> tuple[_CoreTiling, list[str]]:
    """The tiling, and warnings about what was left out of it."""
    reach = distance("tolerance", tolerance)
    with naming(path):
        return tiling_in_file(read_text(path), reach)


class Tiling:
    """A board of exactly `tiles` tiles. Tiles that share a corner are neighbors.

    `shape` is "round", or a rectangle's proportions such as (2, 1), width first. On a tiling that
    never repeats, a `patch` other than 0 is another part of the plane, with no symmetry.

    Only "voronoi" depends on `seed`, and it draws a fresh one for None. A tiling never changes,
    and its arrays are read-only.
    """

    _core: _CoreTiling

    def __init__(
        self,
        name: str,
        tiles: SupportsIndex = 256,
        *,
        seed: SupportsIndex | None = None,
        shape: str | Sequence[SupportsIndex] = "round",
        patch: SupportsIndex = 0,
    ) -> None:
        count = whole_between("tiles", tiles, MIN_TILES, MAX_TILES)
        cutout = seed_or_fresh(seed), proportions(shape), whole_between("patch", patch, 0, MAX_SEED)
        vars(self)["_core"] = _CoreTiling(text("name", name), count, *cutout)

    @classmethod
    def _wrap(cls, core: _CoreTiling) -> Self:
        tiling = cls.__new__(cls)
        vars(tiling)["_core"] = core
        return tiling

    @classmethod
    def grid(cls, width: SupportsIndex, height: SupportsIndex, *, wrap: bool = False) -> Self:
        """The classic rectangle. Tile `y * width + x` is in row `y`, and row 0 is on top.

        `wrap` joins opposite sides, which makes a torus. That takes at least 4×4.
        """
        columns = whole_between("width", width, 2, MAX_TILES // 2)
        rows = whole_between("height", height, 2, MAX_TILES // 2)
        return cls._wrap(_CoreTiling.grid(columns, rows, switch("wrap", wrap)))

    @classmethod
    def from_polygons(
        cls, polygons: Iterable[Any] | HasGeometry, *, tolerance: float | None = None
    ) -> Self:
        """A tiling named "custom" of your own tiles, each a list of (x, y), in the order given.

        They may run either way round, repeat their first point or not, and be concave. They must
        not overlap, and must form one piece in which no tile has more than 64 neighbors.

        Points within `tolerance` of each other become one corner, and a corner within it of
        another tile's edge becomes a corner of both. The default is a hundredth of the median
        tile's radius, taken as twice its area over its perimeter, or a quarter of the smallest
        radius or shortest edge if that is less.

        Shapely's polygons and anything else with `__geo_interface__`, one by one or as a
        collection, are tidied as a map is by `from_file`, but keep their coordinates.
        """
        return cls._warning(*core_of_polygons(polygons, tolerance))

    @classmethod
    def from_file(cls, path: Path, *, tolerance: float | None = None) -> Self:
        """As `from_polygons`, from an SVG, GeoJSON or a JSON list of polygons.

        A map or a drawing may have enclaves and slivers of overlap. Its islands and duplicates are
        left out with a warning, and `sources` tells which shapes remain.
        """
        return cls._warning(*core_of_file(path, tolerance))

    @classmethod
    def _warning(cls, core: _CoreTiling, notes: list[str]) -> Self:
        for note in notes:
            warnings.warn(printable(note), stacklevel=3)
        return cls._wrap(core)

    @classmethod
    def from_graph(cls, edges: Any) -> Self:
        """A tiling named "graph" that has neighbors and no geometry, so it cannot be drawn.

        `edges` is a list of pairs or an array of shape (2, E), in one or both directions, a SciPy
        sparse matrix, or a networkx graph, whose nodes keep its order. It must be in one piece,
        with no loops and at most 64 neighbors for a node.
        """
        return cls._wrap(core_of_graph(edges))

    @staticmethod
    def names() -> list[str]:
        """The names of the built-in tilings."""
        return _CoreTiling.names()

    @property
    def name(self) -> str:
        return self._core.name

    @property
    def seed(self) -> int | None:
        """The seed, or None if this tiling does not depend on one."""
        return self._core.seed

    @property
    def shape(self) -> Literal["round"] | tuple[int, int] | None:
        """Either "round" or proportions in lowest terms, or None if this tiling is not built in."""
        return self._core.proportions or ("round" if self._core.is_built_in else None)

    @property
    def patch(self) -> int:
        """Which part of the plane this is: 0 for the center."""
        return self._core.patch

    @property
    def grid_size(self) -> tuple[int, int] | None:
        """A grid's width and height, or None on any other tiling."""
        return self._core.grid_size

    @property
    def wrap(self) -> bool:
        """Whether this is a grid whose opposite sides are joined."""
        return self._core.wraps

    @property
    def has_geometry(self) -> bool:
        """Whether it has polygons, and so can be drawn."""
        return self._core.has_geometry

    @property
    def has_code(self) -> bool:
        """Whether a code can name it, so that its boards have one."""
        return self._core.has_code

    @property
    def center_tile(self) -> int:
        """The tile nearest the middle of the board, or a central node of a graph."""
        return self._core.center_tile

    @property
    def kind_names(self) -> tuple[str, ...]:
        """The names of the shapes, such as ("fat", "thin")."""
        return tuple(self._core.kind_names)

    @property
    @cached_arrays
    def kinds(self) -> NDArray[np.uint8]:
        """Each tile's shape, as an index into `kind_names`."""
        return read_only(self._core.kinds())

    @property
    @cached_arrays
    def sources(self) -> NDArray[np.int64]:
        """Each tile's place among its file's features or shapes, some of which may be left out."""
        return read_only(self._core.sources())

    @property
    @cached_arrays
    def centers(self) -> NDArray[np.float64]:
        """A point well inside each tile, shape (N, 2)."""
        return read_only(self._core.centers())

    @property
    @cached_arrays
    def vertices(self) -> NDArray[np.float64]:
        """Every distinct corner, shape (V, 2), with y up."""
        return read_only(self._core.vertices())

    @property
    @cached_arrays
    def corners(self) -> _Rows:
        """`(indptr, indices)` of each tile's corners in `vertices`, counter-clockwise."""
        indptr, indices = self._core.corners()
        return read_only(indptr), read_only(indices)

    @property
    @cached_arrays
    def adjacency(self) -> _Rows:
        """`(indptr, indices)` of each tile's neighbors, as SciPy's CSR format takes them."""
        indptr, indices = self._core.adjacency()
        return indptr.view(np.int32), indices.view(np.int32)

    @property
    @cached_arrays
    def edge_index(self) -> NDArray[np.int64]:
        """Every pair of neighbors in both directions, shape (2, E), for PyTorch Geometric."""
        return read_only(self._core.edge_index())

    def polygon(self, tile: SupportsIndex) -> NDArray[np.float64]:
        """A tile's corners, shape (k, 2), counter-clockwise. The first is not repeated."""
        return self.vertices[self._row(self.corners, tile)]

    def neighbors(self, tile: SupportsIndex) -> NDArray[np.int32]:
        """The tiles that touch this one, in ascending order."""
        return self._row(self.adjacency, tile)

    def mines_for(self, level: str) -> int:
        """The mine count of "beginner", "intermediate" or "expert" on this board.

        On a graph or a custom tiling, it is lowered until guess-free boards deal quickly.
        """
        return self._core.mines_for(text("level", level))

    def to_svg(
        self,
        *,
        view: ArrayLike | None = None,
        flags: ArrayLike | None = None,
        odds: ArrayLike | None = None,
        step: Deduction | None = None,
        labels: Labels | None = None,
    ) -> str:
        """A picture of the tiles, tinted by shape, or of a position on them.

        odds: each hidden tile's chance of a mine, or NaN for none.
        step: a `Step`, with its lettered clues, its verdicts and its words.
        labels: a text for each tile, a dict for some, or True for their numbers.
        """
        clues = None if view is None else self._per_tile("view", view, *ENTRY_RANGE)
        marks: dict[str, Any] = {}
        if flags is not None:
            marks["flags"] = self._per_tile("flags", flags, 0, 1).view(np.bool_).tolist()
        marks |= {} if odds is None else odds_marks(odds, *self._shapes)
        marks |= {} if step is None else step_marks(step, len(self))
        marks |= {} if labels is None else label_marks(labels, len(self))
        return as_svg(self._core, clues, None, marks)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._suits_notebook() else None

    def _suits_notebook(self) -> bool:
        return self.has_geometry and len(self) <= _NOTEBOOK_TILES

    def _per_tile(self, name: str, values: ArrayLike, low: int, high: int) -> NDArray[np.int8]:
        """A fresh array of one whole number for each tile. A grid also takes them in rows."""
        shape, rows = self._shapes
        return whole_array(name, values, shape, low, high, rows).astype(np.int8, "C").ravel()

    @cached_property
    def _shapes(self) -> tuple[tuple[int], tuple[int, int] | None]:
        size = self.grid_size
        return (len(self),), size and (size[1], size[0])

    def _row(self, rows: _Rows, tile: SupportsIndex) -> NDArray[np.int32]:
        indptr, indices = rows
        index = tile_index(tile, len(self))
        return indices[indptr[index] : indptr[index + 1]]

    def __len__(self) -> int:
        return len(self._core)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return self._core == other._core

    def __hash__(self) -> int:
        return hash(self._core)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot set {name!r}: a Tiling never changes")

    def __getstate__(self) -> dict[str, Any]:
        if not self.has_geometry:
            return {"edges": self.edge_index[:, np.less(*self.edge_index)].astype(np.int32)}
        mesh = {"mesh": (self.vertices, *self.corners)} if self._core.is_custom else {}
        return {"seed": None, **json.loads(self._core.spec_json()), **mesh}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "edges" in state:
            vars(self)["_core"] = self.from_graph(state["edges"])._core
            return
        fields = dict(state)
        mesh = fields.pop("mesh", None)
        vars(self)["_core"] = core_of_spec(fields, mesh)

    def __repr__(self) -> str:
        return repr(self._core)


def measure(tiling: Tiling) -> Measures:
    return Measures(tiling._core)


def read_tiling(path: Path, tolerance: float | None) -> tuple[Tiling, list[str]]:
    """As `Tiling.from_file`, but it returns the warnings, which no thread can safely catch."""
    core, notes = core_of_file(path, tolerance)
    return Tiling._wrap(core), notes
