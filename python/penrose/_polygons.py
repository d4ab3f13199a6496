"""Users' polygons in the forms that the Rust core takes. It checks their geometry."""

import json
import numbers
from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import distance, shown, whole_array
from ._core import MAX_POINTS, MAX_TILES, Tiling, tiling_of_geometries, tiling_of_polygons

_BOOLS = {bool, np.bool_}


def core_of_polygons(polygons: Any, tolerance: float | None) -> tuple[Tiling, list[str]]:
    """The tiling, and warnings about what was left out of it."""
    reach = distance("tolerance", tolerance)
    if (whole := _geo_interface(polygons)) is not None:
        if whole["type"] != "FeatureCollection":
            return tiling_of_geometries(_feature("the geometry", whole), reach)
        polygons = whole.get("features", ())
    if isinstance(polygons, str | bytes | Mapping) or not isinstance(polygons, Iterable):
        raise TypeError(f"polygons must be a list of lists of (x, y), not {shown(polygons)}")
    too_many = f"there can be at most {MAX_TILES:,} polygons and {MAX_POINTS:,} points"
    if isinstance(polygons, Sized) and len(polygons) > MAX_TILES:
        raise ValueError(f"{too_many}, not {len(polygons):,} polygons")
    items: list[Any] = []
    total, has_geometries = 0, False
    for index, polygon in enumerate(polygons):
        if type(polygon) is np.ndarray and polygon.dtype == float and polygon.shape[1:] == (2,):
            items.append(polygon)  # The usual case, which needs none of the slow checks.
            total += len(polygon)
        elif type(polygon) is not list and (geometry := _geo_interface(polygon)) is not None:
            items.append(_feature(f"polygon {index}", geometry))
            total, has_geometries = total + items[-1].count("["), True
        elif polygon is None:
            items.append(None)
        else:
            items.append(_points(f"polygon {index}", polygon))
            total += len(items[-1])
        if index >= MAX_TILES or total > MAX_POINTS:
            raise ValueError(too_many)
    if has_geometries:
        features = ",".join(map(_as_feature, range(len(items)), items))
        collection = f'{{"type":"FeatureCollection","features":[{features}]}}'
        return tiling_of_geometries(collection, reach)
    outlines = [_points(f"polygon {i}", it) if it is None else it for i, it in enumerate(items)]
    points = np.concatenate([np.empty((0, 2)), *outlines], dtype=np.float64).ravel()
    return tiling_of_polygons(points, list(map(len, outlines)), reach), []


def _geo_interface(value: object) -> Mapping[str, Any] | None:
    value = getattr(value, "__geo_interface__", value)
    return value if isinstance(value, Mapping) and "type" in value else None


def _as_feature(index: int, item: str | NDArray[np.float64] | None) -> str:
    if isinstance(item, np.ndarray):
        return _feature(f"polygon {index}", {"type": "Polygon", "coordinates": [item]})
    return item or "null"


def _feature(name: str, given: Mapping[str, Any]) -> str:
    """As GeoJSON. Of the properties, which can be anything, only text can name a tile."""
    kept = {key: given.get(key) for key in ("type", "geometry", "geometries", "coordinates")}
    if isinstance(known_as := given.get("id"), str | int):
        kept["id"] = known_as
    if isinstance(properties := given.get("properties"), Mapping):
        kept["properties"] = {str(k): v for k, v in properties.items() if isinstance(v, str)}
    try:
        return json.dumps(kept, allow_nan=False, default=_plain)
    except (TypeError, ValueError, RecursionError):
        raise ValueError(f"{name} must have finite numbers for coordinates") from None


def _plain(value: Any) -> object:
    """What JSON can write in place of a value that it does not know."""
    if (geometry := _geo_interface(value)) is not None:
        return dict(geometry)
    return list(value) if isinstance(value, Iterable) else float(value)


def core_of_spec(spec: dict[str, Any], mesh: Sequence[ArrayLike] | None) -> Tiling:
    """From a stored spec, and for a custom tiling its `vertices` and `corners`."""
    if mesh is None:
        return Tiling.from_spec_json(json.dumps(spec), None)
    vertices, *corners = mesh
    indptr, indices = (
        whole_array(name, values, (np.size(values),), 0, MAX_POINTS).astype(np.int64)
        for name, values in zip(("indptr", "indices"), corners, strict=True)
    )
    points = _points("vertices", vertices).astype(np.float64).ravel()
    return Tiling.from_spec_json(json.dumps(spec), (points, indptr, indices))


def _points(name: str, value: Any) -> NDArray[np.float64]:
    try:
        points = np.asarray(() if isinstance(value, range) else value)
        if points.shape[1:] == (2,) and _are_numbers(value, points):
            return points.astype(np.float64) if points.dtype.kind == "O" else points
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a list of (x, y) pairs of numbers, not {shown(value)}")


def _are_numbers(value: Any, points: NDArray[Any]) -> bool:
    if points.dtype.kind not in "iufO":
        return False
    # Among numbers, NumPy takes True for 1 without a trace.
    entries = chain.from_iterable(value) if isinstance(value, (list, tuple)) else ()
    if not _BOOLS.isdisjoint(map(type, entries)):
        return False
    return points.dtype.kind != "O" or all(
        isinstance(entry, numbers.Real) and not isinstance(entry, bool) for entry in points.flat
    )
