"""Polygons as other programs might export them, and their neighbors according to shapely."""

import numpy as np
import shapely
from penrose import Tiling


def box(x, y, width=1, height=1):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]


def squares(columns, rows):
    return [box(x, y) for y in range(rows) for x in range(columns)]


def bricks(columns=8, rows=12):
    return [box(2 * x + y % 2, y, 2, 1) for y in range(rows) for x in range(columns)]


def chairs(columns=6, rows=4):
    """Pairs of concave L shapes, each pair filling a 2x3 rectangle."""
    lower = np.array([[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]])
    pair = lower, (2, 3) - lower
    return [
        (each + np.array([2 * x, 3 * y])).tolist()
        for y in range(rows)
        for x in range(columns)
        for each in pair
    ]


def shrinking(levels=9):
    """Squares that halve in size toward one corner."""
    sides = [2.0**-level for level in range(levels)]
    return [
        box(x * s, y * s, s, s) for s in sides for x in range(4) for y in range(4) if max(x, y) > 1
    ]


def coins(columns=7, rows=6, corners=96):
    """Nearly round tiles that touch at points, with holes between them."""
    turns = np.exp(2j * np.pi * np.arange(corners) / corners) / 2
    ring = np.column_stack([turns.real, turns.imag])
    return [(ring + np.array([x, y])).tolist() for y in range(rows) for x in range(columns)]


def staircase(steps=40):
    return [box(step, step) for step in range(steps)]


def exported(tiling):
    return [tiling.polygon(tile).tolist() for tile in range(len(tiling))]


def moved(polygons, scale=1.0, offset=0.0, decimals=None):
    arrays = (np.array(polygon) * scale + offset for polygon in polygons)
    return [(each if decimals is None else each.round(decimals)).tolist() for each in arrays]


def touching(polygons):
    shapes = [shapely.Polygon(polygon) for polygon in polygons]
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", 1e-9).T.tolist()
    return {(a, b) for a, b in pairs if a != b}


def neighbors(tiling):
    return set(map(tuple, tiling.edge_index.T.tolist()))


SHAPES = {
    "bricks": bricks(),
    "chairs": chairs(),
    "shrinking": shrinking(),
    "coins": coins(),
    "staircase": staircase(),
    "kites": exported(Tiling("p2", 80)),
}
PLACES = [(1e-6, 0), (1, 0), (1e9, 3e12), (1, -1e9), (1e-50, 0), (1e50, 0)]
