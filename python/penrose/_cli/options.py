"""Options that several commands share."""

import argparse
import math
import re

from .. import Tiling
from .._board import DEFAULT_TIMEOUT
from .._tiling import LEVEL_TILES

DEFAULT_TILING = "p3"
DEFAULT_LEVEL = "intermediate"

SOURCES = (
    "a board code, a game ID of Simon Tatham's Mines, - for standard input, or a file: "
    ".npz, .jsonl, .mbf, a saved game, or text with a code or ID on each line"
)


def add_examples(parser: argparse.ArgumentParser, text: str) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = text


def _grid_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.strip().lower())):
        raise argparse.ArgumentTypeError(f"must be a width and height such as 30x16, not {text!r}")
    return int(match[1]), int(match[2])


def add_tiling(parser: argparse.ArgumentParser, default: str = "") -> None:
    shape = parser.add_mutually_exclusive_group().add_argument
    shape("--tiling", metavar="T", help=f"a name from `penrose list`{default}")
    shape("--grid", type=_grid_size, metavar="WxH", help="the classic rectangle, such as 30x16")
    add = parser.add_argument
    add("--level", choices=list(LEVEL_TILES), help=f"size and density (default: {DEFAULT_LEVEL})")
    add("--tiles", type=int, metavar="N", help="the number of tiles, instead of the level's")


def chosen_tiling(arguments: argparse.Namespace, seed: int | None) -> Tiling:
    if arguments.grid:
        if arguments.tiles is not None:
            raise ValueError("--tiles cannot be used with --grid, which sets the size")
        return Tiling.grid(*arguments.grid)
    name = DEFAULT_TILING if arguments.tiling is None else arguments.tiling
    if name == "grid":
        raise ValueError("a grid needs a size: use --grid 30x16 in place of --tiling")
    usual = LEVEL_TILES[arguments.level or DEFAULT_LEVEL]
    return Tiling(name, usual if arguments.tiles is None else arguments.tiles, seed=seed)


def _seconds(text: str) -> float | None:
    try:
        seconds = math.inf if text.lower() == "none" else float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise argparse.ArgumentTypeError(f"must be 0 seconds or more, or none, not {text!r}")
    return None if seconds == math.inf else seconds


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the time allowed for each board, or none (default: %(default)g)",
    )
