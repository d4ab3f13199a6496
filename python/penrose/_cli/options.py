"""Options that several commands share."""

import argparse
import math
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from penrose import Tiling
from penrose._board import DEFAULT_TIMEOUT
from penrose._spec import DEFAULT, LEVELS, WIDE, GameSpec
from penrose._tiling import CATALOG, read_tiling

from .exits import remark

#: All that `add_tiling` adds.
TILING_OPTIONS = (
    "tiling",
    "grid",
    "wrap",
    "polygons",
    "tolerance",
    "shape",
    "patch",
    "level",
    "tiles",
)

#: Those that cut a board from a built-in tiling, and what they decide.
_CUT_OPTIONS = {"tiles": "the size", "shape": "the shape", "patch": "every tile"}

SOURCES = (
    "the code of a board or a puzzle, a game ID of Simon Tatham's Mines, - for standard input, or "
    "an .npz, .jsonl, .mbf or .abf file, a saved game, a save of Simon Tatham's Mines, or text "
    "with codes or game IDs"
)


def add_examples(parser: argparse.ArgumentParser, text: str) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = text


def _grid_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.strip().lower())):
        raise argparse.ArgumentTypeError(f"must be a width and height such as 30x16, not {text!r}")
    return int(match[1]), int(match[2])


def _shape(text: str) -> str | tuple[int, int]:
    word = text.strip().lower()
    if match := re.fullmatch(r"(\d{1,9})\s*[:x×]\s*(\d{1,9})", word):
        return int(match[1]), int(match[2])
    if word not in ("round", "wide"):
        raise argparse.ArgumentTypeError(
            f"must be round, wide or proportions such as 3:2, not {text!r}"
        )
    return WIDE if word == "wide" else word


def _patch(text: str) -> int | str:
    word = text.strip().lower()
    if word != "random" and not re.fullmatch(r"\d{1,20}", word):
        raise argparse.ArgumentTypeError(f"must be a number from 0 up, or random, not {text!r}")
    return word if word == "random" else int(word)


def add_cutout(parser: argparse.ArgumentParser) -> None:
    """Both options are None unless they are given."""
    parser.add_argument(
        "--shape", type=_shape, metavar="S", help="round, wide (2:1) or proportions W:H"
    )
    parser.add_argument(
        "--patch",
        type=_patch,
        metavar="N",
        help="a part of a tiling that never repeats: 0 for its center, another number, or random",
    )


def add_grid(parser: argparse.ArgumentParser, add_choice: Callable[..., object]) -> None:
    """`add_choice` adds to the group of options that each choose the tiling."""
    add_choice(
        "--grid", type=_grid_size, metavar="WxH", help="the classic rectangle, such as 30x16"
    )
    parser.add_argument(
        "--wrap", action="store_const", const=True, help="join the opposite sides of --grid"
    )


def _tolerance(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (distance := float(text)) < math.inf:
            return distance
    raise argparse.ArgumentTypeError(f"must be a distance of 0 or more, not {text!r}")


def add_polygons(parser: argparse.ArgumentParser, add_choice: Callable[..., object]) -> None:
    add_choice(
        "--polygons",
        metavar="FILE",
        help="your own tiles: an SVG, GeoJSON, or a JSON list of polygons of [x, y] points",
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
    tiling, notes = read_tiling(path, arguments.tolerance)
    for note in notes:
        remark(f"warning: {note}")
    return tiling


def add_tiling(parser: argparse.ArgumentParser, note: str = "") -> None:
    """Each option is None unless it is given."""
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--tiling", metavar="T", help=f"a name from `penrose list`{note}")
    add_grid(parser, choice)
    add_polygons(parser, choice)
    add_cutout(parser)
    add = parser.add_argument
    add("--level", choices=LEVELS, help=f"size and density (default: {DEFAULT.level})")
    add("--tiles", type=int, metavar="N", help="the number of tiles, instead of the level's")


def given_options(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def chosen_spec(options: dict[str, Any], last: GameSpec = DEFAULT) -> GameSpec:
    """`last` with these options. One that the tiling has no use for is refused."""
    if "polygons" in options:
        _refuse_all_but(options, [], "--polygons")
        # The size and the mines stay those of the other tilings.
        options = {name: options[name] for name in options.keys() & {"no_guess", "difficulty"}}
    elif "grid" in options:
        _refuse_all_but(options, CATALOG["grid"].options, "--grid")
        options = {"tiling": "grid", "wrap": False} | options
    elif "tiling" not in options and last.grid_size:
        _refuse_all_but(options, last.entry.options, "the last game's grid (add a --tiling)")
    elif GameSpec(tiling=options.get("tiling", last.tiling)).grid_size:
        raise ValueError("a grid needs a size: use --grid 30x16 in place of --tiling")
    else:
        _refuse_all_but(options, _CUT_OPTIONS, "--tiling")
    return last.changed(**{name: options[name] for name in options.keys() & last.fields.keys()})


def _refuse_all_but(options: dict[str, Any], allowed: Collection[str], chooser: str) -> None:
    if "wrap" in options and "wrap" not in allowed:
        raise ValueError("--wrap can only be used with --grid")
    for name, what in _CUT_OPTIONS.items():
        if name in options and name not in allowed:
            raise ValueError(f"--{name} cannot be used with {chooser}, which sets {what}")


def chosen_tiling(arguments: argparse.Namespace, seed: int | None) -> Tiling:
    spec = chosen_spec(given_options(arguments, TILING_OPTIONS))
    if (custom := custom_tiling(arguments)) is not None:
        return custom
    tiling = spec.new_tiling(seed)
    if spec.patch == "random":
        remark(f"patch {tiling.patch}")
    return tiling


def _seconds(text: str) -> float | None:
    try:
        seconds = math.inf if text.lower() == "none" else float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise argparse.ArgumentTypeError(f"must be 0 seconds or more, or none, not {text!r}")
    return None if seconds == math.inf else seconds


def add_timeout(parser: argparse.ArgumentParser, what: str = "each board") -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"the time allowed for {what}, or none (default: %(default)g)",
    )


def suffix_of(output: str, what: str, *suffixes: str) -> str:
    """Which of these an output's name ends in. With none at all, it is the first."""
    suffix = PurePath(output).suffix.lower() or suffixes[0]
    if suffix not in suffixes:
        raise ValueError(f"{output}: the name of {what} must end in {' or '.join(suffixes)}")
    return suffix
