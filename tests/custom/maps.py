"""Untidy maps, and what shapely says of them."""

import json
import warnings

import numpy as np
import shapely
from penrose import Tiling
from shapely import affinity
from shapely.geometry import MultiPolygon, Polygon, mapping


def collection(geometries, names=None, **members):
    """Each geometry is shapely's, or already GeoJSON."""
    features = [
        {
            "type": "Feature",
            "properties": {"NAME": names[index]} if names else None,
            "geometry": mapping(each) if isinstance(each, shapely.Geometry) else each,
        }
        for index, each in enumerate(geometries)
    ]
    return {"type": "FeatureCollection", "features": features, **members}


def read(path, content, **options):
    """The tiling, and the text of its warnings."""
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tiling = Tiling.from_file(path, **options)
    assert all(each.category is UserWarning and each.filename == __file__ for each in caught)
    return tiling, "\n".join(str(each.message) for each in caught)


def largest(geometry):
    parts = shapely.get_parts(shapely.get_parts(geometry))
    valid = shapely.make_valid(parts, method="structure")
    return max(shapely.get_parts(valid), key=lambda part: part.area)


def intersecting(geometries):
    parts = np.array([largest(each) for each in geometries])
    meets = shapely.intersects(parts[:, None], parts) & ~np.eye(len(parts), dtype=bool)
    return [np.flatnonzero(row).tolist() for row in meets]


def neighbor_lists(tiling):
    return [tiling.neighbors(tile).tolist() for tile in range(len(tiling))]


def counties(seed, count=60):
    """Cells near 80°W 38°N with cities in them, offshore parts, slivers and twisted rings."""
    rng = np.random.default_rng(seed)
    state = shapely.box(-83, 36, -77, 40)
    seats = shapely.MultiPoint(rng.uniform((-83, 36), (-77, 40), (count, 2)))
    cells = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(seats)), state)
    cells = list(shapely.transform(cells, lambda points: points.round(4)))
    cities = []
    for index, cell in enumerate(cells):
        middle, ring = cell.centroid, list(cell.exterior.coords)
        city = affinity.scale(cell, 0.3, 0.3, origin=middle)
        match index % 8:
            case 0:
                cities.append(city)
            case 1:
                cities.append(city)
                cells[index] = cell.difference(city)
            case 2:
                cells[index] = MultiPolygon([affinity.translate(city, 9), cell])
            case 3:
                cells[index] = affinity.scale(cell, 1.01, 1.01, origin=middle)
            case 4:
                a, b = np.array(ring[:2])
                along, across = (b - a) / 50, (b - a)[::-1] * (1, -1) / 500
                twist = np.array([26 * along, 25 * along + across, 26 * along + 2 * across])
                cells[index] = Polygon([a, *(a + twist), a + 24.5 * along - across, *ring[1:]])
            case 5:
                cities.append(affinity.scale(cell, 0.3, 0.3, origin=ring[0]))
    everything = cells + cities
    return [everything[index] for index in rng.permutation(len(everything))]


def host_and_enclaves():
    """An enclave before its host, a host with a hole and a lake, and plain tiles around them."""
    host = shapely.box(4, 0, 8, 4) - shapely.box(5, 1, 7, 3) - shapely.box(7.2, 3.2, 7.8, 3.8)
    rim = [shapely.box(x, y, x + 2, y + 2) for y in (-2, 4) for x in range(0, 8, 2)]
    return [shapely.box(1, 1, 3, 3), shapely.box(0, 0, 4, 4), host, shapely.box(5, 1, 7, 3), *rim]
