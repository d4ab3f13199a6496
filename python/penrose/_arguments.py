"""Turns what callers pass into the plain values that the Rust core takes."""

import math
import numbers
import operator
import reprlib
import secrets
from contextlib import suppress
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Kind = TypeVar("_Kind")

MAX_SEED = 2**64 - 1
MAX_INDEX = 2**63 - 1


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() <= 128 else f"a {x.bit_length()}-bit number"


def shown(value: object) -> str:
    """A repr that is short enough for an error message, on one line."""
    brief = _Brief()
    brief.maxlevel = 3
    return " ".join(line.strip() for line in brief.repr(value).splitlines())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def whole(name: str, value: SupportsIndex) -> int:
    """`value` as an int. Floats and bools are refused, since they are usually slips."""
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


def whole_array(
    name: str,
    values: ArrayLike,
    shape: tuple[int, ...],
    low: int,
    high: int,
    or_shape: tuple[int, ...] | None = None,
) -> NDArray[Any]:
    """The values in any type, once it is sure that converting them will not round or wrap."""
    # NumPy would first spell out something lazy, such as a vast range.
    if isinstance(values, range) and values[shape[0] :]:
        raise ValueError(f"{name} must have shape {shape}, not that of {shown(values)}")
    if hasattr(values, "_mask") and np.ma.is_masked(values):
        raise ValueError(f"{name} must have no masked entries; fill them in first")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have shape {shape}, not a ragged one") from None
    if array.dtype.kind not in "biufO" or (array.dtype.kind == "O" and not array.shape):
        raise TypeError(f"{name} must be an array of numbers, not {shown(values)}")
    if array.shape not in (shape, or_shape):
        other = f" or {or_shape}" if or_shape else ""
        raise ValueError(f"{name} must have shape {shape}{other}, not {array.shape}")
    if array.dtype.kind == "O":
        for entry in array.flat:
            if not isinstance(entry, numbers.Real | np.bool_):
                raise TypeError(f"{name} must hold numbers, not {shown(entry)}")
    if array.dtype.kind == "b" and low <= 0 < high:
        return array
    with np.errstate(invalid="ignore"):
        fits = (array >= low) & (array <= high)
        if array.dtype.kind in "fO":
            fits &= array % 1 == 0
    if not fits.all():
        at = int(fits.argmin())
        place = ", ".join(map(str, np.unravel_index(at, array.shape)))
        wrapped = low < 0 and array.dtype.kind == "u" and not ~array.flat[at]
        cause = f"; -1 wraps to that in {array.dtype}, so use .astype(int) first" if wrapped else ""
        raise ValueError(
            f"{name} must hold whole numbers from {low} to {high}, "
            f"not {shown(array.item(at))} (at index {place}){cause}"
        )
    return array
