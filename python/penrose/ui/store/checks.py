"""Tests of the values in a stored JSON object."""

from collections.abc import Callable, Collection
from typing import Any

from penrose._arguments import shown

Check = Callable[[Any], bool]


def of_type(kind: type) -> Check:
    return lambda value: type(value) is kind


def whole(low: int = 0, high: int = 2**53) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def number(low: float = 0, high: float = 1e15) -> Check:
    return lambda value: type(value) in (int, float) and low <= value <= high


def one_of(names: Collection[str]) -> Check:
    return lambda value: type(value) is str and value in names


def or_null(check: Check) -> Check:
    return lambda value: value is None or check(value)


def checked(source: object, checks: dict[str, Check], *, partial: bool = False) -> dict[str, Any]:
    if not isinstance(source, dict):
        raise ValueError(f"expected an object, not {shown(source)}")
    for name, check in checks.items():
        if not (check(source[name]) if name in source else partial):
            fault = f"cannot be {shown(source[name])}" if name in source else "is missing"
            raise ValueError(f"{name} {fault}")
    return {name: source[name] for name in checks if name in source}
