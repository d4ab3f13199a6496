"""Users' polygons as the flat arrays that the Rust core takes. It checks their geometry."""

import itertools
import numbers
from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import shown, whole_array
from ._core import MAX_POINTS, MAX_TILES


def flatten(polygons: Iterable[ArrayLike]) -> tuple[NDArray[np.float64], list[int]]:
    """All the points, and how many of them each polygon has."""
    if isinstance(polygons, str | bytes | Mapping) or not isinstance(polygons, Iterable):
        raise TypeError(f"polygons must be a list of lists of (x, y), not {shown(polygons)}")
    too_many = f"there can be at most {MAX_TILES:,} polygons and {MAX_POINTS:,} points"
    if isinstance(polygons, Sized) and len(polygons) > MAX_TILES:
        raise ValueError(f"{too_many}, not {len(polygons):,} polygons")
    outlines: list[NDArray[np.float64]] = []
    total = 0
    for index, polygon in enumerate(polygons):
        outlines.append(_points(f"polygon {index}", polygon))
        total += len(outlines[-1])
        if index >= MAX_TILES or total > MAX_POINTS:
            raise ValueError(too_many)
    points = np.concatenate([np.empty((0, 2)), *outlines], dtype=np.float64)
    return np.ascontiguousarray(points), [len(outline) for outline in outlines]


def mesh_arrays(
    vertices: ArrayLike, indptr: ArrayLike, indices: ArrayLike
) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.int64]]:
    ends, corners = (
        whole_array(name, values, (np.size(values),), 0, MAX_POINTS).astype(np.int64)
        for name, values in (("indptr", indptr), ("indices", indices))
    )
    return np.ascontiguousarray(_points("vertices", vertices), np.float64), ends, corners


def _points(name: str, value: Any) -> NDArray[np.float64]:
    if not isinstance(value, range):
        with suppress(ValueError, OverflowError):
            points = np.asarray(value)
            if points.shape[1:] == (2,) and _are_numbers(value, points):
                return points.astype(np.float64) if points.dtype.kind == "O" else points
    raise ValueError(f"{name} must be a list of (x, y) pairs of numbers, not {shown(value)}")


def _are_numbers(value: Any, points: NDArray[Any]) -> bool:
    if points.dtype.kind not in "iufO":
        return False
    if isinstance(value, list | tuple):
        # Among numbers, NumPy takes True for 1 without a trace.
        kinds = set(map(type, itertools.chain.from_iterable(value)))
        if kinds & {bool, np.bool_}:
            return False
    return points.dtype.kind != "O" or all(
        isinstance(entry, numbers.Real) and not isinstance(entry, bool) for entry in points.flat
    )
