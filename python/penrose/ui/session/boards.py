"""What sets one board apart from another of its tiling, beyond its size."""

from functools import cache
from typing import Literal

from penrose import Tiling
from penrose._core import MAX_TILES, MIN_TILES
from penrose._tiling import catalog

Size = tuple[int, int]
Shape = Literal["round"] | Size
#: "random" is another one for every game.
Patch = int | Literal["random"]

GRID = "grid"
LEVEL_GRIDS: dict[str, Size] = {"beginner": (9, 9), "intermediate": (16, 16), "expert": (30, 16)}


@cache
def has_patches(name: str) -> bool:
    """A tiling that is drawn from a seed is new every game anyway."""
    is_aperiodic = any(entry.aperiodic for entry in catalog() if entry.name == name)
    return is_aperiodic and Tiling(name, MIN_TILES, seed=0).seed is None


def grid_sides(other_side: int, wrap: bool) -> range:
    """The lengths that one side of a grid can have."""
    least = 4 if wrap else 2
    return range(least, max(least, MAX_TILES // max(other_side, least)) + 1)


def proportions(shape: Shape | None) -> str | None:
    """Such as "2:1", for a board that is cut as a rectangle."""
    return "{}:{}".format(*shape) if isinstance(shape, tuple) else None


def check_drawable(tiling: Tiling) -> None:
    if tiling.name == "graph":
        raise ValueError("its board is a bare graph, which has no tiles to draw")
