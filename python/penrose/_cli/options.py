"""Options that several commands share."""

import argparse
import math
import re
from collections.abc import Callable
from contextlib import suppress

from .. import Tiling
from .._internal import DEFAULT_TIMEOUT, LEVEL_TILES, read_polygons

DEFAULT_TILING = "p3"
DEFAULT_LEVEL = "intermediate"

MBF_SUFFIXES = (".mbf", ".abf")
FILE_KINDS = (
    "an .npz, .jsonl, .mbf or .abf file, a saved game, a save of Simon Tatham's Mines, "
    "or text with codes or game IDs"
)
SOURCES = f"a board code, a game ID of Simon Tatham's Mines, - for standard input, or {FILE_KINDS}"


def add_examples(parser: argparse.ArgumentParser, text: str) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = text


def _grid_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.strip().lower())):
        raise argparse.ArgumentTypeError(f"must be a width and height such as 30x16, not {text!r}")
    return int(match[1]), int(match[2])


def _tolerance(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (distance := float(text)) < math.inf:
            return distance
    raise argparse.ArgumentTypeError(f"must be a distance of 0 or more, not {text!r}")


def add_polygons(parser: argparse.ArgumentParser, add_shape: Callable[..., object]) -> None:
    """`add_shape` adds to the group of options that each choose the tiling."""
    add_shape(
        "--polygons",
        metavar="FILE",
        help="your own tiles: a JSON list of polygons, each a list of [x, y] points",
    )
    parser.add_argument(
        "--tolerance",
        type=_tolerance,
        metavar="D",
        help="points of --polygons this close count as one (default: set by the tiles' size)",
    )


def custom_tiling(arguments: argparse.Namespace) -> Tiling | None:
    """The tiling of --polygons, if that was given."""
    if (path := arguments.polygons) is None:
        if arguments.tolerance is not None:
            raise ValueError("--tolerance can only be used with --polygons")
        return None
    if arguments.tiles is not None:
        raise ValueError("--tiles cannot be used with --polygons, which sets the size")
    return read_polygons(path, arguments.tolerance)


def add_tiling(parser: argparse.ArgumentParser, default: str = "") -> None:
    shape = parser.add_mutually_exclusive_group().add_argument
    shape("--tiling", metavar="T", help=f"a name from `penrose list`{default}")
    shape("--grid", type=_grid_size, metavar="WxH", help="the classic rectangle, such as 30x16")
    add_polygons(parser, shape)
    add = parser.add_argument
    add("--level", choices=list(LEVEL_TILES), help=f"size and density (default: {DEFAULT_LEVEL})")
    add("--tiles", type=int, metavar="N", help="the number of tiles, instead of the level's")


def refuse_custom(name: str | None) -> None:
    if name == "custom":
        raise ValueError(
            "a custom tiling needs its tiles: use --polygons FILE in place of --tiling"
        )


def chosen_tiling(arguments: argparse.Namespace, seed: int | None) -> Tiling:
    if (custom := custom_tiling(arguments)) is not None:
        return custom
    if arguments.grid:
        if arguments.tiles is not None:
            raise ValueError("--tiles cannot be used with --grid, which sets the size")
        return Tiling.grid(*arguments.grid)
    name = DEFAULT_TILING if arguments.tiling is None else arguments.tiling
    if name == "grid":
        raise ValueError("a grid needs a size: use --grid 30x16 in place of --tiling")
    refuse_custom(name)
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
