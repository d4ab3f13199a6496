"""Valid drawings with details finer than the tolerance."""

import numpy as np
import shapely

from .shapes import box


def points(numbers):
    return np.column_stack([numbers.real, numbers.imag])


def turned(polygons, angle):
    return [points(np.array(each) @ [1, 1j] * np.exp(1j * angle)) for each in polygons]


def wavy(side, corners):
    """Squares whose sides are a sine's full wave."""
    steps = np.arange(corners // 4 + 1) / (corners // 4)
    wave = steps + 0.1j * np.sin(2 * np.pi * steps)
    sides = wave[:-1], 1 + 1j * wave[:-1], 1j + wave[:0:-1], 1j * wave[:0:-1]
    ring = np.concatenate(sides)
    return [points(ring + x + 1j * y) for y in range(side) for x in range(side)]


def scales(side, corners):
    """Fish scales: each ends in a cusp between the two below it."""
    arc = np.exp(0.5j * np.pi * np.arange(corners // 4) / (corners // 4))
    ring = np.concatenate([arc, 1j * arc, -1 - 1j + 1j / arc, 1 - 1j - 1 / arc])
    return [points(ring + 2 * x + y % 2 + 1j * y) for y in range(side) for x in range(side)]


def combs(pairs, corners):
    """Pairs of interlocking combs with long, slanted teeth."""
    teeth = corners - 3
    zigzag = [[step / (teeth - 1), 0.1 + 0.8 * (step % 2)] for step in range(teeth)]
    pair = [[1, 0], [0, 0], *zigzag], [[1, 1], [0, 1], *zigzag]
    return turned([np.add(comb, [x, 0]) for x in range(pairs) for comb in pair], 0.8)


def needle(width):
    """The first tile runs out in a needle along the edge that it shares with the second."""
    return [[[0, 0], [4, 0], [3, width], [1, width], [0, 2]], box(0, -2, 4, 2)]


def shards(rng):
    """The pieces between random lines, which often run side by side or nearly meet."""
    lines = [shapely.box(0, 0, 1, 1).exterior]
    for _ in range(rng.integers(2, 5)):
        path = np.column_stack([[-0.1, *np.sort(rng.random(2)), 1.1], rng.random(4)])
        path = path[:, :: rng.choice([1, -1])]
        twin = path + rng.normal(size=path.shape) * 10 ** rng.uniform(-6, -1)
        lines += [shapely.LineString(path), shapely.LineString(twin)][: rng.integers(1, 3)]
    pieces = shapely.polygonize(shapely.get_parts(shapely.union_all(lines))).geoms
    return [shapely.get_coordinates(piece.exterior) for piece in pieces]


def counties(rng):
    """Random triangles merged into ragged regions, with many sharp corners."""
    sites = shapely.multipoints(rng.random((rng.integers(8, 60), 2)) ** rng.integers(1, 4))
    regions = list(shapely.delaunay_triangles(sites).geoms)
    for _ in range(2 * len(regions)):
        a, b = rng.integers(len(regions), size=2)
        if len(regions) > 3 and regions[a].touches(regions[b]):
            both = regions[a] | regions[b]
            if both.geom_type == "Polygon" and not both.interiors:
                regions[a] = both
                del regions[b]
    return [shapely.get_coordinates(region.exterior) for region in regions]


def splinters(rng):
    """A triangle split again and again, from a corner to a point on the slanted edge across.

    The coordinates have few enough bits for each such point to be exactly on its edge.
    """
    triangles = [np.array([[0.0, 0], [7, 2], [3, 9]])]
    for _ in range(rng.integers(2, 9)):
        a, b, c = np.roll(triangles.pop(rng.integers(len(triangles))), rng.integers(3), axis=0)
        foot = b + (c - b) * rng.choice([1, 2, 16, 31]) / 32
        triangles += [np.array([a, b, foot]), np.array([a, foot, c])]
    return triangles
