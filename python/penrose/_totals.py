"""What a player is told of the mines: their number, one for each shape of tile, or nothing."""

from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np

from ._arguments import shown, whole_between
from ._tiling import Tiling

Totals = int | dict[str, int] | None
GivenTotals = SupportsIndex | Mapping[str, SupportsIndex] | None
#: A list has an entry for each of the tiling's kinds.
CoreTotals = int | list[int] | None


def core_totals(tiling: Tiling, mines: GivenTotals) -> CoreTotals:
    if mines is None:
        return None
    if type(mines) is int or not isinstance(mines, Mapping):
        return whole_between("mines", mines, 0, len(tiling))
    names = tiling.kind_names
    sizes = dict(zip(names, np.bincount(tiling.kinds, minlength=len(names)).tolist(), strict=True))
    # A kind that has no tile may be left out.
    if not {name for name in names if sizes[name]} <= mines.keys() <= sizes.keys():
        raise ValueError(
            f"mines must have a total for each of the kinds {names}, not {shown(tuple(mines))}"
        )
    return [whole_between(f"mines[{it!r}]", mines.get(it, 0), 0, sizes[it]) for it in names]


def named_totals(tiling: Tiling, totals: CoreTotals) -> Totals:
    return dict(zip(tiling.kind_names, totals, strict=True)) if isinstance(totals, list) else totals


def mines_in_all(totals: Totals) -> int | None:
    return sum(totals.values()) if isinstance(totals, dict) else totals
