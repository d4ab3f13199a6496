"""Checks what a picture is to show on its tiles, and puts it as `svg/marks.rs` takes it."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Shape, shaped, shown, tile_index

Labels = bool | Collection[object] | Mapping[int, object]
_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@runtime_checkable
class Deduction(Protocol):
    """A `Step`, which lies above tilings."""

    @property
    def text(self) -> str: ...

    def _marks(self) -> dict[str, list[int]]: ...


def odds_marks(odds: ArrayLike, shape: Shape, or_shape: Shape | None) -> dict[str, Any]:
    chances = shaped("odds", odds, shape, or_shape).astype(float).ravel()
    if len(wrong := np.flatnonzero((chances < 0) | (chances > 1))):
        raise ValueError(
            f"odds must be from 0 to 1, or NaN, not {chances[wrong[0]]} (at index {wrong[0]})"
        )
    return {"odds": chances.tolist()}


def step_marks(step: object, tiles: int) -> dict[str, Any]:
    if not isinstance(step, Deduction):
        raise TypeError(f"step must be a Step, not {shown(step)}")
    marks = step._marks()
    if not all(0 <= tile < tiles for each in marks.values() for tile in each):
        raise ValueError(f"this step is about another tiling: it names a tile past {tiles - 1}")
    return {**marks, "text": _NOT_IN_XML.sub(" ", step.text)}


def label_marks(labels: Labels, tiles: int) -> dict[str, Any]:
    texts: Iterable[object]
    if isinstance(labels, bool | np.bool_):
        texts = range(tiles if labels else 0)
    elif isinstance(labels, Mapping):
        given = {tile_index(tile, tiles, "a label's tile"): it for tile, it in labels.items()}
        texts = map(given.get, range(tiles))
    elif isinstance(labels, str | bytes | set) or not isinstance(labels, Collection):
        raise TypeError(f"labels must be True, a list of texts or a dict, not {shown(labels)}")
    else:
        texts = labels.ravel() if isinstance(labels, np.ndarray) else labels
        if len(texts) != tiles:
            raise ValueError(f"labels must have {tiles} entries, not {len(texts)}")
    return {"labels": ["" if it is None else _NOT_IN_XML.sub(" ", str(it)) for it in texts]}
