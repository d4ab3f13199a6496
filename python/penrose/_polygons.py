"""Users' polygons as the flat arrays that the Rust core takes. It checks their geometry."""

import itertools
import numbers
from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import shown

Flat = tuple[NDArray[np.float64], list[int]]

MAX_POINTS = 32_000_000


def flatten(polygons: Iterable[ArrayLike], most: int) -> Flat:
    """All the points, and how many of them each polygon has."""
    if isinstance(polygons, str | bytes | Mapping) or not isinstance(polygons, Iterable):
        raise TypeError(f"polygons must be a list of lists of (x, y), not {shown(polygons)}")
    too_many = f"there can be at most {most:,} polygons and {MAX_POINTS:,} points"
    if isinstance(polygons, Sized) and len(polygons) > most:
        raise ValueError(f"{too_many}, not {len(polygons):,} polygons")
    outlines: list[NDArray[np.float64]] = []
    total = 0
    for index, polygon in enumerate(polygons):
        outlines.append(_points(f"polygon {index}", polygon))
        total += len(outlines[-1])
        if index >= most or total > MAX_POINTS:
            raise ValueError(too_many)
    points = np.concatenate([np.empty((0, 2)), *outlines], dtype=np.float64)
    return np.ascontiguousarray(points), [len(outline) for outline in outlines]


def unflatten(vertices: ArrayLike, indptr: ArrayLike, indices: ArrayLike) -> Flat:
    points, ends, corners = _points("vertices", vertices), np.asarray(indptr), np.asarray(indices)
    if not (
        all(
            array.ndim == 1 and array.size and array.dtype.kind in "iu" for array in (ends, corners)
        )
        and (ends[0], ends[-1]) == (0, len(corners))
        and (ends[:-1] <= ends[1:]).all()
        and 0 <= corners.min() <= corners.max() < len(points)
    ):
        raise ValueError("the corners do not describe polygons among the vertices")
    return np.ascontiguousarray(points[corners], np.float64), np.diff(ends).tolist()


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
