"""JSON from files that anyone may have written."""

import json
from collections import Counter
from typing import NoReturn

import numpy as np

from ._arguments import shown

MAX_DEPTH = 100

_STEPS = bytes.maketrans(b'[{]}"', b"\x01\x01\xff\xff\x00")
_UNMARKED = bytes(set(range(256)) - set(b'[{]}"'))


def check_depth(text: str) -> None:
    """Python's parser recurses, and only a setting that programs may raise keeps it in bounds."""
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    steps = np.frombuffer(unescaped.translate(_STEPS, _UNMARKED), np.int8)
    quoted = np.logical_xor.accumulate(steps == 0)
    # A byte is enough, since only the first depth that is out of range counts.
    depths = np.cumsum(steps * ~quoted, dtype=np.int8)
    if depths[(depths.view(np.uint8) > MAX_DEPTH).argmax()] > MAX_DEPTH:
        raise ValueError(f"the JSON is nested too deeply: the limit is {MAX_DEPTH} levels")


class _Refused(ValueError):
    """Valid to Python's parser, but not to us."""


def _refuse_constant(name: str) -> NoReturn:
    raise _Refused(f"{name} is not allowed: numbers must be finite")


def _unambiguous(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(fields := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _Refused(f"the key {shown(key)} is given more than once")
    return fields


def parse_json(text: str, *, allow_nan: bool = False) -> object:
    check_depth(text)
    constant = float if allow_nan else _refuse_constant
    try:
        return json.loads(text, parse_constant=constant, object_pairs_hook=_unambiguous)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON: {error}") from None
    except _Refused as error:
        raise ValueError(str(error)) from None
    except ValueError:
        raise ValueError("a number in the JSON has thousands of digits") from None
