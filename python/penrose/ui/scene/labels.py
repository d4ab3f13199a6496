"""The least size of a number on the board, which it keeps even if it has to overhang its tile.

A label's size is the height of a digit between the middles of its strokes. Its ink is a fifth more.
"""

from penrose import Tiling

#: In logical pixels.
LEAST_SIZE = 10.2
#: In board units. On a board too small for `LEAST_SIZE`, labels shrink rather than collide.
LARGEST_LEAST_SIZE = 0.37
#: Only a tile with less room than this can be overhung.
CRAMPED_ROOM = 0.36


def least_size(zoom: float) -> float:
    """In board units."""
    return min(LEAST_SIZE / zoom, LARGEST_LEAST_SIZE)


def most_overhang(tiling: Tiling) -> float:
    """A label's largest size over its tile's room.

    A built-in tiling has large tiles around its small ones, which a map need not.
    """
    return 2.6 if tiling.has_code else 1.3
