"""Turns what callers pass into the plain values that the Rust core takes."""

import operator
import reprlib
import secrets
from typing import SupportsIndex

import numpy as np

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
    return value
