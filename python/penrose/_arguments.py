"""Turns what callers pass into the plain values that the Rust core takes."""

import math
import numbers
import operator
import secrets
from contextlib import suppress
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from ._core import shown as shown
from ._core import whole_array as whole_array

_Kind = TypeVar("_Kind")

MAX_SEED = 2**64 - 1
MAX_INDEX = 2**63 - 1


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def is_many(value: object) -> bool:
    """Whether it is a list or an array of values, rather than one."""
    return getattr(value, "ndim", isinstance(value, list | tuple | range)) > 0


def whole(name: str, value: SupportsIndex) -> int:
    """`value` as an int. Floats and bools are refused, since they are usually slips."""
    if type(value) is int:
        return value
    if not isinstance(value, bool | np.bool_):
        with suppress(TypeError):
            return operator.index(value)
    raise TypeError(f"{name} must be a whole number, not {shown(value)}")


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


def stall_count(stalls: SupportsIndex | None) -> int | None:
    return None if stalls is None else whole_between("stalls", stalls, 0, 2**32 - 1)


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


def distance(name: str, value: object) -> float | None:
    """A number from 0 up, infinity included, or None."""
    if value is None or (type(value) is float and value >= 0):
        return value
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
    return distance("timeout", timeout)


def proportions(shape: Any) -> tuple[int, int] | None:
    """A rectangle's width and height, or None for "round"."""
    wanted = f'shape must be "round" or a width and a height such as (2, 1), not {shown(shape)}'
    if isinstance(shape, str):
        if shape == "round":
            return None
        raise ValueError(wanted)
    if not isinstance(shape, list | tuple) and np.ndim(shape) != 1:
        raise TypeError(wanted)
    if len(shape) != 2:
        raise ValueError(wanted)
    width, height = (whole_between("each side of shape", side, 1, 2**32 - 1) for side in shape)
    return width, height
