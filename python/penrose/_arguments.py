"""Turns what callers pass into the plain values that the Rust core takes."""

import math
import numbers
import operator
import reprlib
import secrets
from typing import SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Kind = TypeVar("_Kind")

MAX_SEED = 2**64 - 1


def shown(value: object) -> str:
    """A repr that is short enough for an error message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    return reprlib.repr(value)


def whole(name: str, value: SupportsIndex) -> int:
    """`value` as an int. Floats and bools are refused, since they are usually slips."""
    if isinstance(value, bool | np.bool_) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {shown(value)}")
    return operator.index(value)


def whole_between(name: str, value: SupportsIndex, low: int, high: int) -> int:
    number = whole(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {shown(number)}")
    return number


def tile_index(value: SupportsIndex, tiles: int, name: str = "tile") -> int:
    index = whole(name, value)
    if not 0 <= index < tiles:
        raise IndexError(f"{name} must be from 0 to {tiles - 1}, not {shown(index)}")
    return index


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    # A fresh seed has 53 bits, so that every JSON reader keeps it exactly.
    return secrets.randbits(53) if seed is None else whole_between("seed", seed, 0, MAX_SEED)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {shown(value)}")
    # Lone surrogates, as from undecodable command lines, cannot be passed to Rust.
    return value if value.isascii() else value.encode(errors="replace").decode()


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def switch(name: str, value: object) -> bool:
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def instance(name: str, value: object, kind: type[_Kind]) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value


def distance(name: str, value: object) -> float:
    """A number from 0 up, infinity included."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number or None, not {shown(value)}")
    try:
        number = float(value)
    except OverflowError:
        number = -math.inf if value < 0 else math.inf
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more, or None, not {shown(value)}")
    return number


def seconds(timeout: object) -> float | None:
    return None if timeout is None else distance("timeout", timeout)


def per_tile(name: str, values: ArrayLike, tiles: int, low: int, high: int) -> NDArray[np.int8]:
    """A fresh array of one whole number per tile. Nothing is rounded or wrapped on the way."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must be a flat array of {tiles} numbers") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be an array of numbers, not {shown(values)}")
    if array.shape != (tiles,):
        raise ValueError(f"{name} must have shape ({tiles},), one entry a tile, not {array.shape}")
    fits = (array >= low) & (array <= high)
    if array.dtype.kind == "f":
        fits &= array == np.floor(array)
    if not fits.all():
        tile = int(fits.argmin())
        raise ValueError(
            f"{name} must hold whole numbers from {low} to {high}, not {array[tile]} (tile {tile})"
        )
    return array.astype(np.int8)
