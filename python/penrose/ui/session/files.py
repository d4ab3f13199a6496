"""What a file that is dropped on the window holds: tiles, a board, a puzzle or a saved game."""

import re
import stat
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from penrose import Game, Tiling
from penrose._board import MBF_SUFFIXES, read_mbf
from penrose._core import has_code
from penrose._files import read_lines, read_text
from penrose._game import game_on, start_of
from penrose._puzzle import from_code
from penrose._tiling import read_tiling

KINDS = "SVG, GeoJSON, a JSON list of polygons, a saved game, a board code or MBF"

_HEAD_LINES = 100
# XML, a JSON object, or a list of polygons, but not a code in brackets.
_DRAWING = re.compile(r"<|{|\[\s*[][{]")


class Drawing(NamedTuple):
    tiling: Tiling
    #: What was left out.
    warnings: list[str]


def check_drawable(game: Game) -> None:
    if not game.tiling.has_geometry:
        raise ValueError("its board is a bare graph, which has no tiles to draw")


def read_dropped(path: Path) -> Drawing | Game:
    """Whatever is wrong with the file is a ValueError that begins with its name."""
    try:
        return _read(path)
    except OSError as error:
        raise ValueError(f"{path.name or path}: {(error.strerror or str(error)).lower()}") from None
    except ValueError as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise ValueError(f"{path.name or path}: {cause}") from None


def _read(path: Path) -> Drawing | Game:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):  # Reading a pipe could not be canceled.
        raise ValueError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    if path.suffix.lower() in MBF_SUFFIXES:
        return Game.from_board(read_mbf(path))
    head = _head(path)
    if not head:
        raise ValueError("it is empty")
    if head.startswith("{") and '"penrose-game"' in head:
        return _saved_game(path)
    if _DRAWING.match(head) and path.suffix.lower() != ".jsonl":
        tiling, warnings = read_tiling(path, None)
        return Drawing(tiling, [warning.removeprefix(f"{path}: ") for warning in warnings])
    if has_code(head):
        return game_on(from_code(read_text(path)))
    raise ValueError(f"this kind of file is not read; give {KINDS}")


def _head(path: Path) -> str:
    with path.open("rb") as file:
        return "\n".join(line[:10_000] for _, line in islice(read_lines(file), _HEAD_LINES))


def _saved_game(path: Path) -> Game:
    """Where it was left, or from its first click if it is over."""
    game = Game.load(path)
    check_drawable(game)
    start = start_of(game)
    return game if start is None or game.status == "playing" else game_on(start)
