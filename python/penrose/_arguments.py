"""Turns what callers pass into the plain values that the Rust core takes."""

import math
import numbers
import operator
import re
import reprlib
import secrets
from contextlib import suppress
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

_Kind = TypeVar("_Kind")

MAX_SEED = 2**64 - 1
MAX_INDEX = 2**63 - 1

#: A side that is None may have any length.
Shape = tuple[int | None, ...]
_ENTRIES_AT_ONCE = 2**20


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell out a vast number.
        return repr(x) if x.bit_length() <= 128 else f"a {x.bit_length()}-bit number"


def shown(value: object) -> str:
    """A repr that is short enough for an error message, on one line."""
    brief = _Brief()
    brief.maxlevel = 3
    return " ".join(line.strip() for line in brief.repr(value).splitlines())


def printable(text: object) -> str:
    """With escapes for the characters that would drive a terminal or reorder its line."""
    controls = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda control: ascii(control[0])[1:-1], str(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_series(words: list[str]) -> str:
    """Such as "hints, undo and a restart"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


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


def has_shape(actual: tuple[int, ...], wanted: Shape | None) -> bool:
    if wanted is None or len(actual) != len(wanted):
        return False
    return all(side in (None, given) for side, given in zip(wanted, actual, strict=True))


def whole_array(
    name: str, values: object, shape: Shape, low: int, high: int, or_shape: Shape | None = None
) -> NDArray[Any]:
    """The values in any type, once it is sure that converting them will not round or wrap."""
    if type(values) is np.ndarray and values.shape == shape and values.dtype.kind in "biuf":
        array = values
    else:
        array = shaped(name, values, shape, or_shape)
    kind = array.dtype.kind
    # On a small array, these are several times as quick as `min` and `max`.
    if (
        kind in "biu"
        and 0 < array.size <= _ENTRIES_AT_ONCE
        and low <= array.item(array.argmin())
        and array.item(array.argmax()) <= high
    ):
        return array
    step = max(1, _ENTRIES_AT_ONCE // max(1, math.prod(array.shape[1:])))
    for first in range(0, len(array), step):
        if not (fits := _fit(name, array[first:][:step], low, high)).all():
            row, *rest = np.unravel_index(fits.argmin(), fits.shape)
            place = (first + row, *rest)
            wraps = low < 0 and kind == "u" and not ~array[place]
            advice = f"; -1 wraps to that in {array.dtype}, so use .astype(int) first" * wraps
            raise ValueError(
                f"{name} must hold whole numbers from {low} to {high}, not "
                f"{shown(array.item(place))} (at index {', '.join(map(str, place))}){advice}"
            )
    return array


def shaped(name: str, values: object, shape: Shape, or_shape: Shape | None) -> NDArray[Any]:
    def refusal(found: object) -> ValueError:
        wanted = f"{shape} or {or_shape}" if or_shape and isinstance(found, tuple) else str(shape)
        return ValueError(f"{name} must have shape {wanted.replace('None', 'count')}, not {found}")

    # NumPy would first spell out something lazy, such as a vast range.
    if isinstance(values, range) and values[shape[0] :]:
        raise refusal(f"that of {shown(values)}")
    if hasattr(values, "_mask") and np.ma.is_masked(values):
        raise ValueError(f"{name} must have no masked entries; fill them in first")
    try:
        array = np.asarray(values)
    except ValueError:
        raise refusal("a ragged one") from None
    if array.dtype.kind not in ("biufO" if array.shape else "biuf"):
        raise TypeError(f"{name} must be an array of numbers, not {shown(values)}")
    if array.shape == (0,) and shape[0] is None:
        # An empty list cannot say how long its rows would be.
        array = array.reshape(0, *(side or 0 for side in shape[1:]))
    if not has_shape(array.shape, shape) and not has_shape(array.shape, or_shape):
        raise refusal(array.shape)
    return array


def _fit(name: str, entries: NDArray[Any], low: int, high: int) -> NDArray[np.bool_]:
    if entries.dtype.kind == "O":
        for entry in entries.flat:
            if not isinstance(entry, numbers.Real | np.bool_):
                raise TypeError(f"{name} must hold numbers, not {shown(entry)}")
    with np.errstate(invalid="ignore", over="ignore"):
        fits = (entries >= low) & (entries <= high)
        return fits & (entries % 1 == 0) if entries.dtype.kind in "fO" else fits
