"""What a page's script is told of a board. `rules.js` gives the types."""

import hashlib
import json
from itertools import pairwise
from typing import Any

import numpy as np

from penrose._board import Board
from penrose._core import Measures, kind_noun
from penrose._game import game_on
from penrose._puzzle import Puzzle
from penrose._reasoning import Step, solve
from penrose._tiling import Tiling, measure
from penrose._totals import Totals
from penrose._views import MUTE, is_open

Record = dict[str, Any]

#: Of what the browser keeps. It is part of the key, so that pages of any age can share a browser.
PROGRESS_VERSION = 1
SECONDS_TO_SOLVE = 60
_MINE = -1
# A typical tile has so many units of room about its center.
_ROOM = 100
# Between a torus and its echoes, in tiles.
_GAP = 0.14


def record_of(item: Board | Puzzle) -> Record:
    tiling, game = item.tiling, game_on(item)
    indptr, indices = tiling.adjacency
    shows = np.add.reduceat(item.mines[indices].astype(int), indptr[:-1])
    shows[item.mines] = _MINE
    if isinstance(item, Puzzle):
        shows[item.mute] = MUTE
    tiles, box, echoes = _geometry(tiling)
    for tile, record in enumerate(tiles):
        record.update(near=tiling.neighbors(tile).tolist(), shows=int(shows[tile]))
    totals, opened = _totals(tiling, game.totals), np.flatnonzero(is_open(game.view)).tolist()
    identity = json.dumps([indices.tolist(), shows.tolist(), opened, game.totals]).encode()
    steps = solve(item, timeout=SECONDS_TO_SOLVE).steps
    first = [item.start] if isinstance(item, Board) else np.flatnonzero(is_open(item.view)).tolist()
    return {
        "key": f"penrose-{PROGRESS_VERSION}-{hashlib.sha256(identity).hexdigest()[:24]}",
        "tiles": tiles,
        "box": box,
        "columns": tiling.grid_size[0] if tiling.grid_size else 0,
        "echoes": echoes,
        "given": first,
        "open": opened,
        "totals": list(totals.values()),
        "steps": [_step(step, list(totals)) for step in steps],
    }


def _totals(tiling: Tiling, totals: Totals) -> dict[str | None, Record]:
    """By the name of their kind, which the counter lacks."""
    if totals is None:
        return {}
    if isinstance(totals, int):
        return {None: {"mines": totals, "kind": None, "noun": ""}}
    present = {tiling.kind_names[kind]: kind for kind in np.unique(tiling.kinds).tolist()}
    return _totals(tiling, sum(totals.values())) | {
        name: {"mines": totals[name], "kind": kind, "noun": kind_noun(name)}
        for name, kind in present.items()
    }


def _step(step: Step, totals: list[str | None]) -> Record:
    read = [*step.totals, *([None] if step.uses_counter else [])]
    return {"text": step.text, **step._marks(), "totals": list(map(totals.index, read))}


def _geometry(tiling: Tiling) -> tuple[list[Record], list[int], list[list[int]]]:
    measures = measure(tiling)
    scale = _ROOM / np.median(measures.room)
    # Whole numbers are short, but a map's smallest tiles need more.
    digits = None if measures.room.min() * scale > 20 else 2
    centers = (measures.centers * [scale, -scale]).tolist()
    rooms = np.clip(measures.room * scale, 0.01, 3 * _ROOM).tolist()
    columns = centers, rooms, _outlines(measures, scale, digits), measures.tints, tiling.kinds
    tiles = [
        {
            "x": round(x, digits),
            "y": round(y, digits),
            "room": round(room, digits),
            "outline": outline,
            "tint": round(float(tint), 2),
            "kind": int(kind),
        }
        for (x, y), room, outline, tint, kind in zip(*columns, strict=True)
    ]
    (left, bottom), (right, top) = measures.low * scale, measures.high * scale
    margin = _ROOM + tiling.wrap * (1 + _GAP) * scale
    box = [left - margin, -top - margin, right - left + 2 * margin, top - bottom + 2 * margin]
    return tiles, list(map(round, box)), _echoes(tiling, scale)


def _outlines(measures: Measures, scale: float, digits: int | None) -> list[str]:
    starts, ends = (
        np.round(points * [scale, -scale], digits or 0).tolist()
        for points in (measures.corners, measures.next_corners)
    )
    outlines = []
    for first, last in pairwise(measures.indptr.tolist()):
        path, at = "", [0.0, 0.0]
        for start, end in zip(starts[first:last], ends[first:last], strict=True):
            for letter, to in (("m", start), ("l", end)):
                if to != at:
                    path += f"{letter}{round(to[0] - at[0], digits)} {round(to[1] - at[1], digits)}"
                    at = to
        outlines.append(path)
    return outlines


def _echoes(tiling: Tiling, scale: float) -> list[list[int]]:
    if not tiling.wrap or tiling.grid_size is None:
        return []
    width, height = tiling.grid_size
    return [
        [
            row % height * width + column % width,
            round(column // width * (width + _GAP) * scale),
            round(row // height * (height + _GAP) * scale),
        ]
        for row in range(-1, height + 1)
        for column in (range(-1, width + 1) if row in (-1, height) else (-1, width))
    ]
