"""Measurements of a tiling, taken from its drawn coordinates with shapely and NumPy."""

from collections import defaultdict
from functools import cache, cached_property

import numpy as np
import penrose
import shapely

from tilings.facts import shape

EPSILON = 1e-6


def owners(indptr):
    """The row of each entry of a CSR table."""
    return np.repeat(np.arange(len(indptr) - 1), np.diff(indptr))


def pairs(first, second):
    return set(zip(first.tolist(), second.tolist(), strict=True))


def necklace(beads):
    """One spelling for a cyclic sequence, wherever it starts and whichever way it runs."""
    beads = tuple(beads)
    return min(way[i:] + way[:i] for way in (beads, beads[::-1]) for i in range(len(way)))


class Patch:
    """A tiling with its measurements. Those of corners run parallel to `tiling.corners`."""

    def __init__(self, tiling):
        self.tiling = tiling
        indptr, self.corner_vertex = (np.asarray(part, np.int64) for part in tiling.corners)
        self.corner_tile = owners(indptr)
        self.cuts = indptr[1:-1]
        points = tiling.vertices[self.corner_vertex]
        self.polygons = shapely.polygons(shapely.linearrings(points, indices=self.corner_tile))

        first, sides = indptr[self.corner_tile], np.diff(indptr)[self.corner_tile]
        place = np.arange(len(points)) - first
        spots = points @ [1, 1j]
        self.edge_out = spots[first + (place + 1) % sides] - spots
        self.edge_back = spots[first + (place - 1) % sides] - spots
        self.angles = np.angle(self.edge_back / self.edge_out, deg=True) % 360

    @cached_property
    def outline(self):
        return shapely.union_all(self.polygons)

    @cached_property
    def tree(self):
        return shapely.STRtree(self.polygons)

    def touching(self, geometries):
        """Pairs of an index into `geometries` and a tile that it touches."""
        return pairs(*self.tree.query(geometries, "dwithin", EPSILON))

    @cached_property
    def centroids(self):
        return shapely.get_coordinates(shapely.centroid(self.polygons)) @ [1, 1j]

    @cached_property
    def inner(self):
        """A mask of the tiles in a disk that stays clear of the rim."""
        radius = abs(self.centroids)
        return radius < 0.85 * radius.max()

    @cached_property
    def shapes(self):
        return [
            shape(*(angle for angle in angles.tolist() if abs(angle - 180) > EPSILON))
            for angles in np.split(self.angles, self.cuts)
        ]

    def stars(self, labels):
        """The arrangements of corner `labels` around the vertices that tiles surround fully."""
        surrounded = np.bincount(self.corner_vertex, self.angles) > 360 - EPSILON
        around = defaultdict(list)
        for corner in np.argsort(np.angle(self.edge_out)):
            around[self.corner_vertex[corner]].append(labels[corner])
        seen = {tuple(beads) for vertex, beads in around.items() if surrounded[vertex]}
        return {necklace(beads) for beads in seen}

    def without_image(self, motion):
        """A mask of the tiles that `motion`, a map of complex numbers, does not put on a tile."""

        def move(points):
            moved = motion(points @ [1, 1j])
            return np.column_stack([moved.real, moved.imag])

        images = shapely.transform(self.polygons, move)
        image, tile = self.tree.query(shapely.point_on_surface(images), "within")
        fits = shapely.hausdorff_distance(images[image], self.polygons[tile]) < EPSILON
        return ~np.isin(np.arange(len(images)), image[fits])


@cache
def patch_of(name, tiles, seed=1, shape="round", patch=0):
    return Patch(penrose.Tiling(name, tiles, seed=seed, shape=shape, patch=patch))
